from itertools import combinations
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader
from scipy.stats import linregress, t

from support import (
    KEYS,
    PASS_FAIL_GRID,
    SYSTEMS,
    code_of,
    corpus_rows,
    exported,
    faults_of,
    judge,
    numbers_of,
    pdf_text,
    project_with,
    rate,
    review,
)
from users import Coordinator
from vaglio import api
from vaglio.actions import training
from vaglio.actions.backups import list_backups
from vaglio.actions.diagnostics import rater_diagnostics
from vaglio.actions.exclusion import exclude_rater, readmit_rater
from vaglio.actions.feedback import write_feedback
from vaglio.actions.issuing import mark_absent
from vaglio.actions.projects import built_in_grids
from vaglio.analysis.deviations import Deviations
from vaglio.analysis.ratings import Ratings
from vaglio.domain import errors
from vaglio.domain.backups import Step
from vaglio.domain.diagnostics import Flag
from vaglio.domain.grid import Range
from vaglio.gui import ask
from vaglio.gui.coordinator.figures import Table
from vaglio.gui.coordinator.pages.agreement_page import AgreementPage

NAMES = ["Anna", "Bruno", "Carla", "Dario", "Elena"]
SCORE = built_in_grids()["clarity"].criteria[0].with_range(Range())


def usual(task):
    document, _, system = numbers_of(task)
    return 3 + (document + system) % 3


def run_class(project, odd=None, seconds=None, names=NAMES, folder="out", **settings):
    """Everybody gives the `usual` level in a minute, but for `odd` and `seconds`, by name."""
    issue = api.start_round(project, names, project.path.with_name(folder), seed="s", **settings)
    for issued in issue.files:
        session, level = api.RaterSession(issued.file), (odd or {}).get(issued.rater, usual)
        spent = (seconds or {}).get(issued.rater, 60) * 1000
        for task in session.tasks:
            for key in task.criteria if level else ():
                share = spent // len(task.criteria)
                session.answer(task.position, key, str(level(task)), active_ms=share)
        if level:
            session.comment(0, f"Remark {names.index(issued.rater)}")
            session.save()
            api.merge(project, issued.file)
    return issue


def by_rater(project, **settings):
    return {row.rater: row for row in rater_diagnostics(project, **settings) if not row.criterion}


def calibrated(project):
    """The class agrees on 1 for everything about the first original."""
    run_class(project, folder="first", calibration=True, documents=["doc0"])
    for item in (1, 2):
        for key in KEYS:
            training.agree(project, item, key, "1", reason="As Bruno said of Quercia")


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


@given(
    st.dictionaries(st.tuples(st.integers(0, 3), st.integers(0, 4)), st.integers(0, 100)),
    st.lists(st.booleans(), min_size=5, max_size=5),
)
def test_deviations_equal_their_definitions(answers, counted):
    item, rater = np.array(list(answers), int).reshape(-1, 2).T
    ratings = Ratings(item, item, rater, np.array(list(answers.values()), int))
    found = Deviations.of(SCORE, ratings, ratings.where(item < 0), np.array(counted))
    for n, ((own_item, own), x) in enumerate(answers.items()):
        rest = [y for (i, r), y in answers.items() if i == own_item and r != own and counted[r]]
        expected = [
            [x - y for y in rest],
            [abs(x - y) for y in rest],
            [abs(y - z) for y, z in combinations(rest, 2)],
            [x != y for y in rest],
        ]
        assert [found.gap[n], found.distance[n], found.among[n], found.differing[n]] == (
            pytest.approx([mean(each) if each else np.nan for each in expected], nan_ok=True)
        )


def test_severe_hurried_and_unvarying_raters_are_flagged(stocked):
    odd = {"Anna": lambda task: usual(task) - 2, "Bruno": lambda task: 4}
    run_class(stocked, odd, {"Carla": 10}, [*NAMES, "Fabio", "Gina"])
    found = by_rater(stocked)
    assert found["Anna"].flags == (Flag.DISTANT, Flag.LOWER)
    assert found["Anna"].bias == pytest.approx(-2 - 1 / 48)
    assert Flag.IDENTICAL in found["Bruno"].flags
    assert (found["Carla"].flags, found["Carla"].median_seconds) == ((Flag.HURRIED,), 10)
    assert found["Dario"].flags == ()
    effects = {(row.rater, row.criterion): row.bias for row in api.rater_effects(stocked)}
    rows = [row for row in rater_diagnostics(stocked) if row.criterion]
    assert {(row.rater, row.criterion): row.bias for row in rows} == pytest.approx(effects)


def test_all_fives_are_no_fault_where_everyone_gives_them(stocked, files):
    api.merge(stocked, [rate(file, 5) for file in files.values()])
    for row in by_rater(stocked).values():
        assert (row.identical, row.flags, row.distance) == (True, (), 0)
        assert (row.median_seconds, row.drift, row.drift_low) == (None, 0, None)


def test_drift_is_the_regression_on_the_raters_own_order(stocked):
    levels = [5, 5, 4, 4, 3, 2, 2, 1]
    odd = dict.fromkeys(NAMES, lambda task: 3) | {"Anna": lambda task: levels[task.position]}
    run_class(stocked, odd)
    found, fit = by_rater(stocked)["Anna"], linregress(np.linspace(0, 1, 8), levels)
    assert found.drift == pytest.approx(fit.slope)
    assert found.drift_high == pytest.approx(fit.slope + t.ppf(0.975, 6) * fit.stderr)
    assert Flag.DRIFTING in found.flags


def test_two_raters_differ_in_outcomes_and_neither_is_blamed(legal):
    failing = {(d, s, 0): {"numbers": "fail"} for d in range(4) for s in range(3)}
    review(legal, failing | {(0, 0, 1): {"numbers": "na"}}, {(0, 0, 0): {"numbers": "minor"}})
    anna, bruno = (row for row in rater_diagnostics(legal) if row.criterion == "numbers")
    assert (anna.items, anna.others_distance) == (23, None)
    assert (anna.distance, anna.bias, bruno.bias) == pytest.approx((11 / 23, 11 / 23, -11 / 23))
    assert not any(set(row.flags) - {Flag.DRIFTING} for row in rater_diagnostics(legal))


def test_hidden_controls_are_compared_only_with_their_agreed_answers(stocked):
    calibrated(stocked)
    assert by_rater(stocked)["Anna"].reference_bias == 2.5
    odd = {"Anna": lambda task: usual(task) if numbers_of(task)[0] else 1}
    run_class(stocked, odd, controls=2, minutes=30)
    anna, bruno, *_ = by_rater(stocked).values()
    assert (anna.items, anna.distance, anna.reference_items) == (6, 0, 2)
    assert (anna.reference_distance, bruno.reference_distance) == (0, 2.5)
    api.close_round(stocked)
    text = pdf_text(stocked)
    for told in ("5 raters gave 150 answers", "corpus has 3 documents", "2 hidden control items"):
        assert told in text
    assert "time limit was 30 minutes" in text
    assert "1 further original served for calibration" in text


def test_an_exclusion_reaches_every_figure_and_can_be_undone(stocked):
    run_class(stocked, {"Anna": lambda task: 1, "Elena": None})
    mark_absent(stocked, "Elena")
    api.close_round(stocked)
    before = api.agreement(stocked), api.results(stocked)
    (warning,) = exclude_rater(stocked, "anna ", "Anna copied from Bruno")
    assert "have been seen" in warning
    assert list_backups(stocked)[0].step == Step.AMEND
    assert {row.alpha for row in api.agreement(stocked)} == {1}
    assert api.disputes(stocked) == []
    cases = api.cases_behind(stocked, SYSTEMS[0], "clarity")
    cases += api.cases_behind(stocked, SYSTEMS[1], "clarity")
    assert {text for case in cases for text in case.remarks} == {f"Remark {n}" for n in (1, 2, 3)}
    api.export(stocked, "matrix", matrix := stocked.path.with_name("m.csv"), criterion="clarity")
    assert matrix.read_text().splitlines()[0].count(",") == 2
    assert {row["rater"] for row in exported(stocked) if row["excluded"] == "TRUE"} == {"Anna"}
    table = api.RatingsTable([stocked.path.with_name("answers-export.csv")], "ordinal")
    assert {row.alpha for row in table.agreement()} == {1}
    assert (by_rater(stocked)["Bruno"].distance, by_rater(stocked)["Anna"].bias) == (0, -2.875)
    everybody = {"with_excluded": True}
    assert (api.agreement(stocked, **everybody), api.results(stocked, **everybody)) == before
    text = pdf_text(stocked)
    assert "after results by system had been seen. Reason given: “[…] copied from […]”" in text
    assert f"Accuracy 1.000 {before[0][0].alpha:.3f}".replace("-", "−") in text
    assert f"{code_of(stocked, 'Elena')} was absent" in text
    assert not any(name in text for name in NAMES)
    readmit_rater(stocked, "Anna")
    assert (api.agreement(stocked), api.results(stocked)) == before
    assert f"had been seen: Rater {code_of(stocked, 'Anna')} counted again" in pdf_text(stocked)


def test_a_verdict_lapses_with_an_exclusion_and_returns(legal, tmp_path):
    review(legal, {(0, 0, 0): {"numbers": "fail"}}, {})
    (issued,) = api.arbitrate(legal, "Carla", tmp_path / "arbiter").files
    api.merge(legal, judge(issued.file, faults_of({(0, 0, 0): {"numbers": "fail"}})))
    assert "1 arbiter’s verdict lapses" in " ".join(exclude_rater(legal, "Anna", "Ill"))
    assert not any(row.count for row in api.results(legal).rates)
    assert "before results by system had been seen" in pdf_text(legal)
    with pytest.raises(errors.NobodyLeft):
        exclude_rater(legal, "Bruno", "Ill too")
    with pytest.raises(errors.ArbitrationRound):
        exclude_rater(legal, "Carla", "Ill too", round=2)
    readmit_rater(legal, "Anna")
    assert any(row.count for row in api.results(legal).rates)


def test_a_group_can_be_left_with_nobody(stocked):
    run_class(stocked, names=NAMES[:3], groups=2)
    api.close_round(stocked)
    warnings = exclude_rater(stocked, "Bruno", "Left early")
    assert warnings[0] == "Group B is left with no answers."
    assert warnings[1].startswith("4 items are left with no answer")
    assert {row.n for row in api.results(stocked).means} == {2}
    assert "4 items have no answer" in pdf_text(stocked)


def test_exclusions_are_refused_with_a_cause(stocked, files):
    assert rater_diagnostics(stocked) == []
    api.merge(stocked, rate(files["Anna"], usual))
    exclude_rater(stocked, "Anna", "Left early")
    assert {row.items for row in api.agreement(stocked)} == {0}
    for refusal, step in [
        (errors.NoReason, lambda: exclude_rater(stocked, "Bruno", " \n")),
        (errors.UnknownChoice, lambda: exclude_rater(stocked, "Zeno", "Who?")),
        (errors.ExcludedAlready, lambda: exclude_rater(stocked, "Anna", "Again")),
        (errors.NotExcluded, lambda: readmit_rater(stocked, "Bruno")),
        (errors.NoAnswers, lambda: api.close_round(stocked)),
    ]:
        with pytest.raises(refusal):
            step()


def test_feedback_names_nobody_else_and_keeps_an_open_rounds_secrets(stocked, tmp_path):
    calibrated(stocked)
    run_class(stocked, {"Anna": lambda task: usual(task) - 1}, controls=2)
    with pytest.raises(errors.FeedbackTooEarly):
        write_feedback(stocked, tmp_path / "early.pdf")
    write_feedback(stocked, tmp_path / "early.pdf", allow_open=True)
    early = " ".join(pages_of(tmp_path / "early.pdf")).lower()
    assert "agreed" not in early
    assert "original 0" not in early
    assert "Round 2 is open" in write_feedback(stocked, tmp_path / "one.pdf", round=1).warnings[-1]
    api.close_round(stocked)
    assert write_feedback(stocked, tmp_path / "pages").pages == 5
    (page,) = pages_of(tmp_path / "pages" / "Anna.pdf")
    assert "score below the class: 3.0 against 4.0" in page
    assert "As […] said of […]" in page
    assert not any(name in page for name in (*NAMES[1:], *SYSTEMS))


def test_feedback_never_shows_a_lone_classmate(sealed, tmp_path):
    review(sealed, {}, {(0, 0, 0): {"numbers": "fail"}})
    done = write_feedback(sealed, tmp_path / "anna.pdf", rater="Anna")
    (page,) = pages_of(tmp_path / "anna.pdf")
    assert "Too few classmates" in page
    assert "Original 0 0" not in page
    assert "not encrypted" in done.warnings[-1]


def test_feedback_is_one_page_on_the_longest_grid(tmp_path):
    criterion = PASS_FAIL_GRID.split("[[criteria]]")[2].replace("Style", "Wide words " * 9)
    criteria = (f"[[criteria]]{criterion}".replace("style", f"c{n}") for n in range(20))
    header, *rows = corpus_rows(2)
    rows = [(*row[:2], "Long " * 900 + row[2], row[3], "<b> " * 900 + row[4]) for row in rows]
    grid = 'key = "long"\ntitle = "Long"\n' + "".join(criteria)
    with project_with(tmp_path, [header, *rows], grid) as project:
        odd = dict.fromkeys(NAMES, lambda task: 3) | {"Anna": lambda task: 1}
        run_class(project, odd, calibration=True)
        write_feedback(project, tmp_path / "all.pdf")
    pages = pages_of(tmp_path / "all.pdf")
    assert [page.split()[2] for page in pages] == NAMES
    assert all(page.endswith("answer the same today?") for page in pages)


def test_the_commands(stocked, vaglio):
    run_class(stocked, {"Anna": lambda task: 1})
    assert "scores low" in vaglio("raters study.vaglio")
    assert len(vaglio("raters study.vaglio --by-criterion --json")) == 25
    assert "still open" in vaglio("feedback study.vaglio --out pages", 1)
    vaglio("exclude study.vaglio Anna --reason Bored")
    assert vaglio("raters study.vaglio --json")[0]["excluded"] == "Bored"
    vaglio("close study.vaglio")
    for command in ("agreement", "results"):
        without = vaglio(f"{command} study.vaglio --json")[0]
        everybody = vaglio(f"{command} study.vaglio --json --with-excluded")[0]
        assert f"excluded:{code_of(stocked, 'Anna')}" in without.pop("signature")
        assert "excluded:none" in everybody.pop("signature")
        assert without != everybody
    assert "counts again" in vaglio("exclude study.vaglio Anna --undo")
    assert "Wrote 5 pages" in vaglio("feedback study.vaglio --out pages")


def test_the_window_excludes_and_gives_feedback(stocked, qtbot, themed, monkeypatch, tmp_path):
    run_class(stocked, {"Anna": lambda task: 1})
    monkeypatch.setattr(ask, "file_to_save", lambda *_, **__: tmp_path / "class.pdf")
    user = Coordinator(qtbot, stocked.path)
    user.click("Go to Agreement")
    user.visible(AgreementPage)[0].tabs.setCurrentIndex(5)
    user.settle()
    assert "1 rater is worth a look" in user.text
    user.visible(Table)[0].selectRow(0)
    user.click("Exclude a rater…")
    user.form.reason.setText("Bored")
    user.click("Exclude")
    assert "Anna is excluded: Bored" in user.text
    user.click("Count again")
    assert api.status(stocked)[0].excluded is None
    user.click("Feedback for students…")
    assert not user.form.confirm.isEnabled()
    user.click("Write them although the round is open")
    user.click("Save…")
    assert len(pages_of(tmp_path / "class.pdf")) == 5
    user.window.close()
