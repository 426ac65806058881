import math
import sys

import openpyxl
import pytest
from scipy import stats

from support import PASS_FAIL_GRID, corpus_rows, exported, numbers_of, project_with, rate
from vaglio import api
from vaglio.domain import errors


def run_study(project, *levels, keys=("accuracy",)):
    """One rater for each level, or function from a task to a level."""
    folder = project.path.parent / "files"
    issue = api.start_round(project, [f"R{n}" for n in range(len(levels))], folder)
    api.merge(
        project, [rate(f.file, level, keys) for f, level in zip(issue.files, levels, strict=True)]
    )
    return api.close_round(project)


def test_systems_stay_hidden_until_the_round_is_closed(stocked, files, tmp_path):
    with pytest.raises(errors.NoAnswers):
        api.close_round(stocked)
    api.merge(stocked, rate(files["Anna"], 3))
    api.close_round(stocked, dry_run=True)
    with pytest.raises(errors.RoundOpen):
        api.results(stocked)
    with pytest.raises(errors.RoundOpen):
        api.write_report(stocked, tmp_path / "report.pdf")
    assert {row["system"] for row in exported(stocked)} == {""}


def test_every_rater_has_a_row_in_the_export_and_a_share_in_the_mean(tmp_path):
    with project_with(tmp_path, corpus_rows(1, ["Quercia"])) as project:
        run_study(project, 3, 4, 5)
        assert [(r["system"], r["value"]) for r in exported(project)] == [
            ("Quercia", v) for v in "345"
        ]
        (mean,) = api.results(project).means
    assert (mean.value, mean.n, mean.ratings, mean.low) == (4, 1, 3, None)


def test_an_unfinished_rater_does_not_shift_the_mix_of_items(tmp_path):
    with project_with(tmp_path, corpus_rows(2, ["Quercia"])) as project:
        run_study(
            project, lambda t: [5, 1][numbers_of(t)[0]], lambda t: [5, None][numbers_of(t)[0]]
        )
        (mean,) = api.results(project).means
    reach = 2 * math.sqrt(1 - 1 / (1 + stats.norm.ppf(0.975) ** 2))  # Wilson's, for a half of one.
    assert (mean.value, mean.low, mean.high) == pytest.approx((3, 3 - reach, 3 + reach))


def test_a_difference_is_paired_by_original(tmp_path):
    levels = [(5, 4), (3, 1), (4, 4), (2, 1), (5, 3), (3, 2)]
    with project_with(tmp_path, corpus_rows(6)) as project:
        run_study(project, lambda task: levels[numbers_of(task)[0]][numbers_of(task)[2]])
        (found,) = api.results(project).differences
    quercia, betulla = zip(*levels, strict=True)
    expected = stats.ttest_rel(betulla, quercia)
    assert (found.system, found.other, found.value) == ("Betulla", "Quercia", pytest.approx(-7 / 6))
    assert (found.low, found.high, found.p_holm) == pytest.approx(
        (*expected.confidence_interval(), expected.pvalue)
    )


def test_an_identical_output_counts_once_in_agreement_and_for_each_system_in_results(tmp_path):
    rows = corpus_rows(2)
    rows[2] = (*rows[2][:4], rows[1][4])
    with project_with(tmp_path, rows) as project:
        agreement = run_study(project, *[lambda task: 1 + sum(numbers_of(task))] * 2)
        means = {mean.system: (mean.n, mean.value) for mean in api.results(project).means}
        exported(project)
    assert agreement[0].items == 3
    assert means == {"Quercia": (2, 1.5), "Betulla": (2, 2)}
    assert api.RatingsTable(tmp_path / "answers-export.csv", "ordinal").agreement()[0].items == 3


def test_directions_are_never_pooled(tmp_path):
    header, *rows = corpus_rows(4, ["Quercia"])
    facets = [("de", "it", "tax"), ("de", "it", "civil"), ("it", "de", "tax"), ("IT", "DE", "tax")]
    table = [(*header, "source_lang", "target_lang", "sector"), *map(tuple.__add__, rows, facets)]
    with project_with(tmp_path, table) as project:
        run_study(project, lambda task: 1 + numbers_of(task)[0])
        means = {(m.direction, m.sector): m.value for m in api.results(project).means}
    assert means == {
        ("de-it", None): 1.5,
        ("de-it", "civil"): 2,
        ("de-it", "tax"): 1,
        ("it-de", None): 3.5,
        ("it-de", "tax"): 3.5,
    }


def by_document(*codes):
    return lambda task: codes[numbers_of(task)[0]]


def test_not_applicable_is_left_out_and_the_level_stays(tmp_path):
    with project_with(tmp_path, corpus_rows(4, ["Quercia"]), PASS_FAIL_GRID) as project:
        style = run_study(
            project, by_document(1, 2, 3, 3), by_document(1, 2, 3, "na"), keys=["style"]
        )[1]
        assert api.results(project).means[0].value == 2.25
    assert (style.level, style.alpha, style.items, style.applies_agreement) == (
        "ordinal",
        1,
        3,
        0.75,
    )


def test_pass_fail_agreement_is_on_the_outcome(tmp_path):
    first, second = by_document("pass", "minor", "pass"), by_document("pass", "fail", "pass")
    with project_with(tmp_path, corpus_rows(3, ["Quercia"]), PASS_FAIL_GRID) as project:
        numbers = run_study(project, first, second, keys=["numbers"])[0]
        api.write_report(project, tmp_path / "report.pdf")
    assert (numbers.alpha, numbers.prevalence) == (1, pytest.approx(1 / 3))


def test_rounds_keep_their_answers_apart(stocked, files, tmp_path):
    second = api.start_round(stocked, ["anna"], tmp_path / "second")
    assert (second.files[0].rater, "still open" in second.warnings[0]) == ("Anna", True)
    api.merge(stocked, [rate(files["Anna"], 3), rate(second.files[0].file, 4, ["clarity"])])
    assert [api.status(stocked, round=n)[0].answered for n in (1, 2, None)] == [40, 8, 8]


def test_no_text_becomes_a_formula(tmp_path):
    with project_with(
        tmp_path, [("document", "source", "output"), ("a", "=1+1", "@SUM(A1)")]
    ) as project:
        (row,) = exported(project, "corpus")
        api.export(project, "corpus", tmp_path / "corpus.xlsx")
    assert (row["source"], row["output"]) == ("'=1+1", "'@SUM(A1)")
    cell = openpyxl.load_workbook(tmp_path / "corpus.xlsx").active["C2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_failed_statement_leaves_no_transaction_open(project):
    with pytest.raises(Exception, match="UNIQUE"):
        project.db.execute("INSERT INTO corpora (version) VALUES (1)")
    with pytest.raises(Exception, match="UNIQUE"):
        list(project.db.query("INSERT INTO corpora (version) VALUES (1) RETURNING version"))
    assert not project.connection.in_transaction
    assert sys.modules["sqlite_utils.utils"].sqlite3.__name__ == "sqlcipher3.dbapi2"


def test_unlike_categories_are_not_pooled(tmp_path):
    grid = 'key = "k"\ntitle = "K"\n' + "".join(
        f'[[criteria]]\nkey = "{key}"\nlabel = "{key}"\nlevel = "nominal"\n'
        f'options = [{{code = "a"}}, {{code = "{key}"}}]\n'
        for key in ("tone", "error")
    )
    with project_with(tmp_path, corpus_rows(2), grid) as project:
        for issued in api.start_round(project, ["A", "B"], tmp_path).files:
            api.merge(project, rate(issued.file, "a", ["tone", "error"]))
        assert [row.criterion for row in api.agreement(project)] == ["tone", "error"]
