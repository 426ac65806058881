import numpy as np
import pytest
from scipy import stats

from support import exported, legal_rows, pdf_text, project_with, review
from vaglio import api
from vaglio.analysis.intervals import (
    cautious_mean,
    difference_interval,
    rate_interval,
    t_interval,
    two_sided_p,
    wilson,
)


def rates(project, system="Quercia", direction="de-it", sector=None):
    rows = api.results(project).rates
    return {
        r.measure: r
        for r in rows
        if (r.system, r.direction, r.sector) == (system, direction, sector)
    }


@pytest.mark.parametrize(
    ("count", "n", "low", "high"),
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_wilson_matches_newcombe_1998(count, n, low, high):
    assert wilson(count / n, n) == pytest.approx((low, high), abs=5e-5)


def test_failures_that_cluster_in_documents_widen_the_interval():
    documents, failures = np.repeat(np.arange(5), 10), np.zeros(50)
    failures[:8] = failures[[10, 20]] = 1
    left_out = [failures[documents != d].mean() for d in range(5)]
    size = 0.2 * 0.8 / (4 * np.var(left_out)) * (stats.norm.ppf(0.975) / stats.t.ppf(0.975, 4)) ** 2
    assert size < 5 and rate_interval(failures, documents) == pytest.approx(wilson(0.2, size))
    assert rate_interval(np.tile([1.0] + [0] * 9, 5), documents) == wilson(0.1, 50)


def test_no_failure_in_a_few_long_documents_leaves_room_for_a_bad_one():
    documents = np.repeat(np.arange(10), 21)
    assert rate_interval(np.zeros(210), documents) == pytest.approx(wilson(0, 70))
    assert rate_interval(np.ones(210), documents) == pytest.approx(wilson(1, 70))


@pytest.mark.parametrize("documents", [np.zeros(40, int), np.arange(40)])
def test_rare_failures_among_independent_items_get_no_allowance(documents):
    size = 39 * (stats.norm.ppf(0.975) / stats.t.ppf(0.975, 39)) ** 2
    assert rate_interval(np.zeros(40), documents) == wilson(0, 40)
    assert rate_interval(np.eye(40)[0], documents) == pytest.approx(wilson(1 / 40, size))


def test_rare_gaps_stretch_only_the_end_away_from_nought():
    gaps, documents = np.zeros(200), np.repeat(np.arange(10), 20)
    gaps[[0, 1, 2, 20, 21, 40, 41, 60, 61, 80]] = 1
    value, error, clusters = cautious_mean(gaps, documents)
    plain = t_interval(value, error, clusters)
    low, high = difference_interval(gaps, documents, error, clusters)
    assert low == plain[0] > 0 and two_sided_p(value, error, clusters) < 0.05
    assert high > plain[1] + 0.01
    assert difference_interval(-gaps, documents, error, clusters) == (-high, -low)


def test_severities_are_counted_apart_and_not_applicable_leaves_the_denominator(legal):
    review(
        legal,
        {
            (0, 0, 0): {"reference": "fail", "integrity": "fail", "numbers": "minor"},
            (0, 1, 0): {"terminology": "fail", "reference": "na"},
            (2, 0, 0): {"reference": "na"},
            (1, 0, 0): {"authorities": "fail"},
        },
    )
    found = {measure: (row.count, row.n) for measure, row in rates(legal).items()}
    assert found == {
        "disqualifying": (1, 6),
        "to_correct": (2, 6),
        "reference": (1, 4),
        "terminology": (1, 6),
        "authorities": (0, 6),
        "numbers": (1, 6),
        "integrity": (1, 6),
        "consistency": (0, 2),
    }
    assert {row.direction for row in api.results(legal).rates} == {"de-it", "it-de"}


def test_an_undetermined_segment_is_never_passed(legal):
    first = {(0, 0, 0): {"reference": "fail"}, (0, 1, 0): {"reference": "fail", "numbers": "fail"}}
    second = {(0, 1, 0): {"numbers": "fail"}}
    unanswered = {(2, 0, 0): {"integrity": None}}
    review(legal, first | unanswered, second | unanswered)
    row = rates(legal)["disqualifying"]
    assert (row.count, row.n, row.undetermined, row.least, row.most) == (1, 4, 2, 1 / 6, 3 / 6)
    gap = api.results(legal).differences[0]
    assert (gap.measure, gap.undetermined, gap.p) == ("disqualifying", 2, None)
    assert "1/4 +2? will be 17–50%" in pdf_text(legal) and "2 disputes are still open" in pdf_text(
        legal
    )


def test_controls_are_reported_apart(tmp_path):
    with project_with(tmp_path, legal_rows(), "swiss-legal") as project:
        api.describe_documents(project, ["doc0"], control=True)
        review(project, {(0, 0, 0): {"reference": "fail"}})
        rows = [
            rates(project, sector=s)["disqualifying"] for s in (None, "contracts", "(controls)")
        ]
        assert [(row.count, row.n, row.control) for row in rows] == [(0, 3, False)] * 2 + [
            (1, 3, True)
        ]
        assert api.results(project).differences[0].n == 3


def test_every_figure_opens_its_own_items(legal_demo):
    with api.open_project(legal_demo.project) as project:
        for row in api.results(project).rates[::7]:
            cases = api.cases_behind(
                project, row.system, row.measure, direction=row.direction, sector=row.sector
            )
            assert [case.counted for case in cases] == ["failed"] * row.count + ["passed"] * (
                row.n - row.count
            )


def test_nothing_is_told_by_system_before_closing(legal, tmp_path):
    issue = review(legal, {})
    api.start_round(legal, ["Carla"], tmp_path / "again")
    for ask in (
        api.results,
        api.report_limits,
        lambda p: api.cases_behind(p, "Quercia", "numbers"),
    ):
        with pytest.raises(api.VaglioError, match="still open"):
            ask(legal)
    assert api.results(legal, round=issue.round).rates and exported(legal, "verdicts") == []


def test_the_sample_report_has_the_methods_seven_parts(legal_demo):
    with api.open_project(legal_demo.project) as project:
        text = pdf_text(project)
    for part in [
        *("frozen as version 1", "Model-written for this sample", "2026-09-07 09:10 no glossary"),
        *("What counts as a failure", "from before any arbitration", "A correct synonym still"),
        *("Rates by severity", "Share identical", "Agreement with self", "Thin cells"),
        "the article numbers are unchecked",
    ]:
        assert part in text
    assert "Simulated 01" not in text


def test_documents_that_happen_to_agree_do_not_narrow_a_difference():
    gaps = np.array([1, 1, -1, 0, 0] * 8 + [1, 1, -1, 1, 0], float)
    value, error, clusters = cautious_mean(gaps, np.repeat(np.arange(9), 5))
    assert two_sided_p(value, error, clusters) == pytest.approx(stats.ttest_1samp(gaps, 0).pvalue)


def test_a_missing_output_is_mentioned_beside_the_rates(tmp_path):
    with project_with(tmp_path, legal_rows()[:-1], "swiss-legal") as project:
        review(project, {})
        assert "Betulla has no output for 1 segment. It is left out" in pdf_text(project)


def test_a_round_can_take_corrected_facts(legal):
    review(legal, {(0, 0, 0): {"reference": "fail"}})
    api.describe_documents(legal, ["doc0"], direction="it-de")
    assert rates(legal)["reference"].count == 1 and "since been corrected" in pdf_text(legal)
    api.describe_documents(legal, ["doc0"], direction="it-de", for_round=1)
    assert [rates(legal, direction=d)["reference"].count for d in ("de-it", "it-de")] == [0, 1]
    assert "had been seen: Documents’ facts taken from version 2" in pdf_text(legal)


def test_a_missing_direction_is_asked_for(legal):
    review(legal, {})
    with pytest.raises(api.VaglioError, match=r"more than one direction\. Choose from: de-it"):
        api.cases_behind(legal, "Quercia", "numbers")
