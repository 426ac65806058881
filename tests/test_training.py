import itertools

import krippendorff
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import corpus_rows, exported, numbers_of, project_with, rate, write_csv
from vaglio import api
from vaglio.analysis.training import discord
from vaglio.domain import errors
from vaglio.domain.names import class_list

CLASS = ["Anna", "Bruno", "Carla", "Dora"]
REASON = "A dropped deadline changes the meaning."


@pytest.fixture
def school(tmp_path):
    with project_with(tmp_path, corpus_rows(8)) as opened:
        yield opened


def vote(project, level, folder, raters=CLASS, **kind):
    """`level` is given a rater's number and a task."""
    issue = api.start_round(project, raters, project.path.with_name(folder), **kind)
    for number, issued in enumerate(issue.files):
        api.merge(project, rate(issued.file, lambda task, n=number: level(n, task)))
    return issue


def split_on_doc1(rater, task):
    return (1, 5, 1, 5)[rater] if numbers_of(task) == (1, 0, 1) else (3, 3, 3, 4)[rater]


@pytest.fixture
def calibrated(school):
    vote(school, split_on_doc1, "calibration", calibration=True, documents=["doc0", "doc1"])
    return school


@pytest.fixture
def harmonised(calibrated):
    item = api.topics(calibrated)[0].item
    api.agree(calibrated, item, "accuracy", "2", reason=REASON)
    return calibrated


def test_topics_run_from_most_to_least_disputed_and_name_nobody(calibrated):
    first, *others = api.topics(calibrated)
    assert first.output == "Rewrite 1 0 1" and first.votes["accuracy"] == {"1": 2, "5": 2}
    assert first.discord["accuracy"] == pytest.approx(4 / 6)
    assert [topic.discord["accuracy"] for topic in others] == pytest.approx([3 / 4 / 6] * 3)
    assert not any(name in repr([first, *others]) for name in [*CLASS, "Quercia", "Betulla"])


@given(st.lists(st.integers(0, 4), max_size=12))
def test_discord_is_the_mean_distance_between_two_raters(levels):
    criterion = api.read_grid("clarity").criteria[0]
    counts = np.bincount(np.array(levels, int), minlength=len(criterion.options))
    gaps = [abs(a - b) / 4 for a, b in itertools.combinations(levels, 2)]
    assert discord(criterion, counts[None]) == pytest.approx([np.mean(gaps) if gaps else 0])


def test_an_agreed_answer_can_be_changed_and_withdrawn(harmonised):
    topic = api.topics(harmonised)[0]
    assert topic.agreed["accuracy"][:2] == ("2", REASON)
    api.agree(harmonised, topic.item, "accuracy", "3")
    assert api.topics(harmonised)[0].agreed["accuracy"].value == "3"
    api.agree(harmonised, topic.item, "accuracy", None)
    assert not api.topics(harmonised)[0].agreed


@pytest.mark.parametrize(
    ("answer", "cause"),
    [((5, "accuracy", "2"), "1–4"), ((1, "beauty", "2"), "beauty"), ((1, "accuracy", "6"), "“6”")],
)
def test_an_impossible_agreed_answer_is_refused(calibrated, answer, cause):
    with pytest.raises(api.VaglioError, match=cause):
        api.agree(calibrated, *answer)


def test_a_second_vote_compares_only_the_answers_given_both_times(calibrated):
    with pytest.raises(errors.NoSecondVote):
        api.progression(calibrated)

    def calmer(rater, task):
        return 1 + numbers_of(task)[0] + numbers_of(task)[2] + (rater == 0)

    vote(calibrated, calmer, "again", ["Carla", "Bruno", "Anna", "Elia"], second_vote=True)
    row = api.progression(calibrated)[0]
    before = [[3, 3, 3, 1], [3, 3, 3, 5], [3, 3, 3, 1]]
    after = [[1, 2, 2, 3], [1, 2, 2, 3], [2, 3, 3, 4]]
    expected = [krippendorff.alpha(v, level_of_measurement="ordinal") for v in (before, after)]
    assert (row.raters, row.items) == (3, 4)
    assert [row.alpha_before, row.alpha_after] == pytest.approx(expected)


def test_calibration_never_enters_the_main_results(harmonised):
    issue = vote(harmonised, lambda *_: 4, "main", controls=1)
    tasks = api.RaterSession(issue.files[0].file).tasks
    trained_on = [numbers_of(task) for task in tasks if numbers_of(task)[0] < 2]
    assert len(tasks) == 13 and trained_on == [(1, 0, 1)]
    api.close_round(harmonised)
    assert {row.items for row in api.agreement(harmonised)[:5]} == {12}
    assert not {"doc0", "doc1"} & {row["document"] for row in exported(harmonised)}
    assert {row["value"] for row in exported(harmonised)} == {"4"}


def test_a_corrected_original_stays_out_of_the_results(calibrated, tmp_path):
    header, *rows = corpus_rows(8)
    mended = [(*row[:2], row[2] + " mended", *row[3:]) for row in rows]
    api.import_corpus(calibrated, write_csv(tmp_path / "m.csv", [header, *mended]), correct=True)
    assert api.start_round(calibrated, ["Anna"], tmp_path / "main").files[0].tasks == 12
    with pytest.raises(errors.CalibrationTooLate):
        api.start_round(calibrated, CLASS, tmp_path / "late", calibration=True)


def test_references_travel_in_practice_files_alone(harmonised, tmp_path):
    def file_of(folder, **kind):
        return api.start_round(harmonised, ["Anna"], tmp_path / folder, **kind).files[0].file

    practice = file_of("practice", practice=True)
    assert [task.output for task in api.RaterSession(practice).tasks] == ["Rewrite 1 0 1"]
    assert REASON.encode() in practice.read_bytes()
    for file in file_of("again", second_vote=True), file_of("main", controls=1):
        assert REASON.encode() not in file.read_bytes()
        assert not any(task.context for task in api.RaterSession(file).tasks)


def test_a_rule_guides_later_rounds_with_systems_masked(calibrated, tmp_path):
    api.agree(
        calibrated, 1, "clarity", "2", reason="Quercia’s lists are not clearer.", is_rule=True
    )
    file = api.start_round(calibrated, ["Anna"], tmp_path / "main").files[0].file
    assert b"lists are not clearer" in file.read_bytes() and b"Quercia" not in file.read_bytes()
    with pytest.raises(errors.NoControlItems):
        api.start_round(calibrated, ["Anna"], tmp_path / "controlled", controls=1)


def test_a_students_name_is_masked_but_not_the_same_word(calibrated, tmp_path):
    api.agree(calibrated, 1, "clarity", "2", reason="Chiara: non è chiara", is_rule=True)
    api.start_round(calibrated, ["Chiara Neri"], tmp_path / "one")
    file = api.start_round(calibrated, ["Anna"], tmp_path / "two").files[0].file
    assert api.RaterSession(file).cover.grid.criterion("clarity").rules == ("[…]: non è chiara",)


@pytest.mark.parametrize(
    "kind",
    [
        {"practice": True},
        {"second_vote": True},
        {"controls": 1},
        {"calibration": True, "originals": 9},
        {"calibration": True, "documents": ["doc99"]},
        {"calibration": True, "practice": True},
        {"originals": 2},
    ],
)
def test_a_round_that_cannot_be_made_leaves_nothing(school, tmp_path, kind):
    with pytest.raises(api.VaglioError):
        api.start_round(school, CLASS, tmp_path / "out", **kind)
    assert not api.list_rounds(school) and not list(tmp_path.glob("out/*"))


def test_a_latecomer_takes_the_place_of_someone_absent(school, tmp_path):
    issue = api.start_round(school, CLASS, tmp_path / "out", groups=2)
    files = {issued.rater: issued.file.read_bytes() for issued in issue.files}
    for absent in issue.files[1], issue.files[0]:
        api.mark_absent(school, absent.rater.upper())
        late = api.add_raters(school, [f"For {absent.rater}"], tmp_path / "out")
        assert late.files[0].group == absent.group
    assert files == {issued.rater: issued.file.read_bytes() for issued in issue.files}


@pytest.mark.parametrize(
    "pasted",
    [
        "Rossi Anna\nNeri Bruno",
        "\r\n  Rossi   Anna \r\n\r\nNeri Bruno\r\n",
        "1. Rossi Anna\n2. Neri Bruno",
        "1 Rossi Anna <anna@example.org>\n2 Neri Bruno, bruno@example.org",
        "Cognome,Nome,Email\nRossi,Anna,a@example.org\nNeri,Bruno,b@example.org",
        "Nom de famille\tPrénom\nRossi\tAnna\nNeri\tBruno",
        "Student name\tID\nRossi Anna\ts1\nNeri Bruno\ts2",
        "Cognome\tNome\nRossi\tAnna\nNeri\tBruno",
        "1\tRossi\tAnna\tanna@example.org\n2\tNeri\tBruno\tbruno@example.org",
    ],
)
def test_a_class_list_as_teachers_paste_it(pasted):
    assert class_list(pasted) == ["Rossi Anna", "Neri Bruno"]


def test_training_from_the_command_line(calibrated, vaglio):
    item = vaglio("topics own.vaglio --json")[0]["item"]
    vaglio(f"agree own.vaglio {item} accuracy 2 --reason Deadline --rule")
    assert api.topics(calibrated)[0].agreed["accuracy"] == ("2", "Deadline", True)
    assert "voted twice" in vaglio("progression own.vaglio", code=1)
