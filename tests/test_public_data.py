"""Against public data sets with known answers, where a copy lies beside the checkout."""

import json

import pytest

from support import PUBLIC_DATA, needs_public_data, read_csv
from vaglio import api

pytestmark = needs_public_data

COEFFICIENTS = {
    "fleiss_kappa": "fleiss_kappa",
    "gwet_ac1": "ac1",
    "gwet_ac1_se": "ac1_se",
    "gwet_ac2_quadratic": "ac2",
    "gwet_ac2_quadratic_se": "ac2_se",
    **{f"icc_{model}_{raters}": f"icc_{model}_{raters}" for model in "123" for raters in "1k"},
}
KAPPAS = {"cohen_kappa": "kappa", "cohen_kappa_quadratic": "kappa_quadratic"}
ALPHAS = {f"alpha_{level}": level for level in ("nominal", "ordinal", "interval", "ratio")}


def expected(name):
    return json.loads((PUBLIC_DATA / name / "expected.json").read_text(encoding="utf-8"))


def test_published_examples():
    cases = [
        c
        for c in expected("published")["cases"]
        if c["statistic"] in COEFFICIENTS | KAPPAS | ALPHAS
    ]
    assert len(cases) >= 30
    for case in cases:
        name, file = case["statistic"], PUBLIC_DATA / "published" / case["file"]
        needs_order = "quadratic" in name or "icc" in name
        table = api.RatingsTable(file, ALPHAS.get(name, "interval" if needs_order else "nominal"))
        if name in ALPHAS:
            found = table.agreement()[0].alpha
        elif name in KAPPAS:
            found = getattr(table.pair_kappas()[0], KAPPAS[name])
        else:
            found = getattr(table.coefficients()[0], COEFFICIENTS[name])
        assert found == pytest.approx(case["precise"], abs=1e-9), case


def compare(table, criteria, level):
    rows = {row.criterion: row for row in table.agreement()}
    for key, right in criteria.items():
        assert rows[key].alpha == pytest.approx(right[f"alpha_{level}"], abs=1e-9)
        assert rows[key].raw_agreement == pytest.approx(right["pairwise_agreement"], abs=1e-9)
        assert (rows[key].items, rows[key].ratings) == (right["units"], right["ratings"])


def test_jurists():
    files = sorted((PUBLIC_DATA / "jurists").glob("before_meeting_*.csv"))
    table = api.RatingsTable(files, "nominal", columns={"value": ["q1", "q2", "q3", "q4"]})
    compare(table, expected("jurists")["criteria"], "nominal")


@pytest.mark.parametrize("level", ["nominal", "ordinal", "interval"])
@pytest.mark.parametrize(
    ("panel", "names"), [("humans", ["humans"]), ("humans_plus_gpt4", ["humans", "gpt4"])]
)
def test_sottana(level, panel, names):
    files = [PUBLIC_DATA / "sottana" / f"{name}.csv" for name in names]
    compare(api.RatingsTable(files, level), expected("sottana")[panel], level)


def test_sitaist_is_joined_by_key_and_stays_blind(project, tmp_path):
    files = sorted((PUBLIC_DATA / "sitaist").glob("*.csv"))
    outcome = api.import_corpus(project, files)
    assert (outcome.new_segments, outcome.new_outputs) == (619, 3714)
    runs = api.read_corpus(project).runs
    for file in files:
        for row in read_csv(file):
            output = runs[file.stem, "1"][row["document"], row["paragraph_index"]]
            assert output.text == row["simplified_text"].replace("\r\n", "\n")
    (issued,) = api.start_round(project, ["Anna"], tmp_path).files
    assert issued.tasks <= 3714 - 333
    assert not any(
        file.stem.encode() in issued.file.read_bytes() for file in files if len(file.stem) > 4
    )
