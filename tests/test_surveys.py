"""Answers from web forms, and Prolific's statuses. The exports are model-written imitations."""

import csv

import pytest

from support import exported, pdf_text
from vaglio import api
from vaglio.actions import panel_rounds
from vaglio.domain import errors
from vaglio.domain.form_titles import COMMENT_KEY, PARTICIPANT_MARK, marked
from vaglio.domain.rating_import import PARTICIPANT
from vaglio.domain.rounds import Way
from vaglio.gui.coordinator.importing.ratings_import import import_ratings
from vaglio.report.round_views import status_table

IDS = [f"5f{n:022x}" for n in range(5)]
QUESTIONS = ["Prolific ID", "Age", "Is it accurate?", "Why?", "Is it accurate?", ""]
ANSWERS = [
    [IDS[0], "31", "5", "No", "2 - x", "Ask me@example.org"],
    [IDS[1], "40", "4. y", "", "1", ""],
]
BLOCKS = ["accuracy", "comment"], ["a,x", "a, y"]
QUALTRICS = [
    ["StartDate", "EndDate", "Status", "ResponseId", *(f"Q{n}" for n in range(6))],
    ["Start Date", "End Date", "Response Type", "Response ID", *QUESTIONS],
    [f'{{"ImportId":"{n}"}}' for n in range(10)],
    ["1", "2", "Survey Preview", "R_0", "test", "1", "1", "", "1", ""],
    *(["1", "2", "IP Address", "R_1", *row] for row in ANSWERS),
]


def export_of(added):
    return [[*added, *QUESTIONS], *([*("7" for _ in added), *row] for row in ANSWERS)]


EXPORTS = {
    "Google Forms": export_of(["Informazioni cronologiche"]),
    "Microsoft Forms": export_of(["ID", "Start time", "Completion time", "Email", "Name"]),
    "LimeSurvey": export_of(["id", "submitdate", "lastpage", "startlanguage", "seed"]),
    "Qualtrics": QUALTRICS,
}


def saved(project, rows, name="form.csv"):
    path = project.path.with_name(name)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def prolific(project, *statuses):
    rows = [["s", own, status, "600", "Narnia"] for own, status in zip(IDS, statuses, strict=False)]
    headers = ["Submission id", "Participant id", "Status", "Time taken", "Nationality"]
    return saved(project, [headers, *rows], "prolific.csv")


def values(project):
    return sorted((row["system"], row["value"]) for row in exported(project))


@pytest.mark.parametrize("tool", EXPORTS)
def test_a_form_is_read_by_position(project, tool):
    file = saved(project, EXPORTS[tool])
    with pytest.raises(errors.BadInput, match="needs a mapping"):
        api.import_ratings(project, file, panel="crowd")
    proposal = api.propose_mapping(project, file)
    assert [question.header for question in proposal] == QUESTIONS
    with pytest.raises(errors.BlocksDoNotFit):
        api.in_blocks(proposal, *BLOCKS)
    mapping = api.in_blocks(proposal, *BLOCKS, proposal[2].column)
    outcome = api.import_ratings(project, file, panel="crowd", mapping=mapping)
    assert values(project) == [("x", "4"), ("x", "5"), ("y", "1"), ("y", "2")]
    assert outcome.readings == [f"form.csv: from {tool}."]
    assert "form.csv: not read: Age." in outcome.warnings
    assert ("1 preview" in outcome.warnings[0]) == (tool == "Qualtrics")
    assert {row["comment"] for row in exported(project)} == {"", "No", "Ask […]"}


def test_a_mapping_is_edited_as_a_table(vaglio, project):
    saved(project, EXPORTS["Google Forms"])
    line = "import ratings study.vaglio form.csv"
    vaglio(f"{line} --propose blank.csv")
    vaglio(f"{line} --panel crowd --mapping blank.csv", 1)
    vaglio(f"{line} --propose map.csv --block accuracy,- --item a,x --item a,y --from-column 4")
    vaglio(f"{line} --propose map.csv", 1)
    vaglio(f"{line} --panel crowd --mapping map.csv")
    assert values(project) == [("x", "4"), ("x", "5"), ("y", "1"), ("y", "2")]
    shifted = saved(project, [[row[0], "new", *row[1:]] for row in EXPORTS["Google Forms"]])
    with pytest.raises(errors.BadInput, match="the mapping expects"):
        api.import_ratings(project, shifted, panel="b", mapping=shifted.with_name("map.csv"))


def test_a_mapping_that_contradicts_a_header_is_pointed_out(project):
    file = saved(project, [["Timestamp", "Text 1 [Clarity]"], ["1", "4"]])
    assert api.propose_mapping(project, file)[0].asks == "clarity"
    mapping = api.in_blocks(api.propose_mapping(project, file), ["accuracy"], ["a,x"])
    outcome = api.import_ratings(project, file, panel="crowd", mapping=mapping)
    assert "another criterion than the mapping: 2." in outcome.warnings[0]


@pytest.mark.parametrize("cell", ["4.5", "4-5", "4 - x;5 - y", "1 - {top}"])
def test_a_doubtful_choice_is_refused(project, cell):
    top = api.project_grid(project).criteria[0].option("5").label
    file = saved(project, [["Timestamp", "Q"], ["1", cell.format(top=top)]])
    mapping = api.in_blocks(api.propose_mapping(project, file), ["accuracy"], ["a,x"])
    with pytest.raises(errors.BadInput, match="row 2"):
        api.import_ratings(project, file, panel="crowd", mapping=mapping)


def two_items(project, rows):
    file = saved(project, rows)
    proposal = api.propose_mapping(project, file)
    mapping = api.in_blocks(proposal, ["accuracy"], ["a,x", "a,y"])
    return api.import_ratings(project, file, panel="crowd", mapping=mapping)


@pytest.mark.parametrize(
    ("added", "unfinished", "finished"),
    [
        (["StartDate", "EndDate", "Finished"], ["1", "2", "False"], ["1", "2", "True"]),
        (["id", "submitdate", "seed"], ["1", "", "2"], ["1", "1980-01-01", "2"]),
    ],
)
def test_the_first_finished_or_else_fullest_submission_counts(project, added, unfinished, finished):
    rows = [[*unfinished, IDS[0], "1", ""], [*finished, IDS[0], "4", "4"]]
    rows += [[*finished, IDS[0], "2", "2"]]
    rows += [[*unfinished, IDS[1], "1", ""], [*unfinished, IDS[1], "5", "5"]]
    outcome = two_items(project, [[*added, "PROLIFIC_PID", "Q1", "Q2"], *rows])
    assert [rater.row for rater in outcome.raters] == [3, 6]
    assert values(project) == [("x", "4"), ("x", "5"), ("y", "4"), ("y", "5")]


@pytest.mark.parametrize("status", ["Spam", "8"])
def test_spam_is_left_out_and_counted(project, status):
    rows = [["1", "2", "0", "4", "4"], ["1", "2", status, "1", "1"]]
    outcome = two_items(project, [["StartDate", "EndDate", "Status", "Q1", "Q2"], *rows])
    assert (outcome.new, "1 row that Qualtrics marks as spam" in outcome.warnings[0]) == (2, True)


@pytest.mark.parametrize(
    ("columns", "taken"),
    [
        ({"Did you come from Prolific?": ["Yes"] * 5, "Your ID": IDS}, ["Your ID"]),
        ({"Have you a Prolific ID?": ["Yes", "No", "Yes", "No", "Yes"]}, []),
        ({"Study": IDS[:1] * 5, "SESSION_ID": IDS, "Paste it here": IDS}, ["Paste it here"]),
        ({"Email": [f"{n}@example.org" for n in "abcde"], "Your ID": "abcde"}, ["Your ID"]),
        ({"Email": [f"{n}@example.org" for n in "abcde"], "Q": "12345"}, ["Email"]),
    ],
)
def test_the_participants_column_is_told_by_its_cells_too(project, columns, taken):
    rows = [["Timestamp", *columns], *zip("12345", *columns.values(), strict=True)]
    proposal = api.propose_mapping(project, saved(project, rows))
    assert [each.header for each in proposal if each.asks == "(participant)"] == taken


def test_only_ratings_are_given_as_examples(project):
    rows = [["Timestamp", "Name", "Years", "Q"], ["1", "Mario Rossi", "31", "4 - x"]]
    proposal = api.propose_mapping(project, saved(project, rows))
    assert [each.example for each in proposal] == ["", "", "4 - x"]


class OwnForms:
    def __init__(self, project):
        self.project = project
        with project.transaction():
            round = panel_rounds.open_panel(project, "crowd", Way.FORM, groups=2)
            self.codes = panel_rounds.form_codes(project, round)

    def export(self, *submissions, group="A"):
        codes = [code for code, place in self.codes.items() if place[0] == group]
        titles = [marked("Q", code, key) for code in codes for key in ("accuracy", COMMENT_KEY)]
        rows = [["9:00", own, *[value, ""] * len(codes)] for own, value in submissions]
        headers = ["Timestamp", f"Your id {PARTICIPANT_MARK}", *titles]
        return saved(self.project, [headers, *rows], f"{group}.csv")


@pytest.fixture
def forms(stocked):
    return OwnForms(stocked)


def test_a_longer_export_adds_only_what_is_new(stocked, forms):
    first = [(IDS[0], "4 - x"), ("", "3")]
    assert api.import_ratings(stocked, forms.export(*first)).new == 8
    assert api.import_ratings(stocked, forms.export(*first)).new == 0
    longer = forms.export(*first, (f" {IDS[0].upper()}@email.prolific.com", "1"), (IDS[1], "5"))
    outcome = api.import_ratings(stocked, [longer, forms.export((IDS[2], "2"), group="B")])
    assert (outcome.new, outcome.closed) == (8, False)
    assert "participant’s counts: row 4 of A.csv" in outcome.warnings[0]
    for group in "AB":
        again = api.import_ratings(stocked, forms.export((IDS[0], "1"), group=group))
        assert (again.new, len(again.warnings)) == (0, 1)
    assert [(r.group, r.answered) for r in api.status(stocked)] == [("A", 4)] * 3 + [("B", 4)]
    api.close_round(stocked)
    assert {value for _, value in values(stocked)} == {"2", "3", "4", "5"}
    with pytest.raises(errors.FormsClosed):
        api.import_ratings(stocked, longer)


def test_another_projects_form_is_refused(forms, tmp_path):
    with api.new_project(tmp_path / "other.vaglio") as other:
        outcome = api.import_ratings(other, forms.export((IDS[0], "4")), dry_run=True)
    assert "another project" in str(outcome.findings[0])


def test_prolific_decides_who_counts_and_leaves_no_trace(stocked, forms):
    form = forms.export(*((own, "4") for own in IDS[:4]))
    statuses = prolific(stocked, "APPROVED", "AWAITING REVIEW", "RETURNED")
    every = api.import_ratings(stocked, [form, statuses], any_status=True, dry_run=True)
    assert not any(rater.excluded for rater in every.raters)
    outcome = api.import_ratings(stocked, [form, statuses])
    reasons = [None, None, "Prolific: RETURNED", "Prolific: not listed"]
    assert (
        [r.excluded for r in outcome.raters] == [r.excluded for r in api.status(stocked)] == reasons
    )
    table = status_table(api.status(stocked))
    assert table.rows[0][table.headers.index("Minutes taken")] == "10.0"
    api.readmit_rater(stocked, outcome.raters[3].rater)
    api.import_ratings(stocked, [form, prolific(stocked, "APPROVED", "APPROVED", "APPROVED")])
    api.import_ratings(stocked, prolific(stocked, "APPROVED", "REJECTED"))
    assert [r.excluded for r in api.status(stocked)] == [None, "Prolific: REJECTED", None, None]
    api.close_round(stocked)
    kept = stocked.path.read_bytes().decode("latin-1") + pdf_text(stocked) + str(exported(stocked))
    assert not any(secret in kept for secret in [*IDS, "Narnia"])


def test_another_studys_statuses_exclude_nobody(stocked, forms):
    with pytest.raises(errors.BadInput, match="lists none of these"):
        api.import_ratings(stocked, [forms.export((IDS[3], "4")), prolific(stocked, "APPROVED")])


def test_an_encrypted_project_says_that_its_mapping_is_not(sealed):
    file = saved(sealed, [["Timestamp", "Q", "Q"], ["1", "pass", "fail"]])
    proposal = api.propose_mapping(sealed, file)
    original, run = next(iter((corpus := api.read_corpus(sealed)).segments)), corpus.systems[0]
    mapping = api.in_blocks(proposal, ["numbers", "consistency"], [",".join([*original, run])])
    assert api.write_mapping(sealed, mapping, out := file.with_name("map.xlsx"))
    assert api.import_ratings(sealed, file, panel="crowd", mapping=out).items == 2


def test_the_window_maps_a_regular_form(project, open_window):
    user = open_window(project.path)
    view = user.window.project
    import_ratings(view, view.desk, [saved(project, QUALTRICS)])
    user.settle()
    editor = user.form.mapping
    editor.block.setText("accuracy, comment")
    editor.items.setPlainText("a, x\na, z")
    editor.start.setValue(7)
    user.click("Fill the table")
    for line in (4, 5):
        editor.table.item(line, 6).setText("y")
    user.qtbot.waitUntil(user.form.confirm.isEnabled)
    user.click("Import")
    assert values(project) == [("x", "4"), ("x", "5"), ("y", "1"), ("y", "2")]


def test_the_window_takes_an_own_form_as_it_is(stocked, forms, open_window):
    user = open_window(stocked.path)
    view = user.window.project
    import_ratings(view, view.desk, [forms.export((IDS[0], "4"))])
    user.settle()
    user.click("Import")
    assert "Panel “crowd”, round 1: 4 new answers" in user.text


def test_a_form_that_starts_with_an_address_knows_its_raters_by_it(project):
    headers = ["Email Address", "Is it accurate?", "Is it accurate?"]
    rows = [headers, ["anna@example.org", "5", "2"], ["bruno@example.org", "4", "1"]]
    proposal = api.propose_mapping(project, saved(project, rows))
    assert (proposal[0].column, proposal[0].asks) == (1, PARTICIPANT)
    mapping = api.in_blocks(proposal, ["accuracy"], ["a,x", "a,y"])
    api.import_ratings(project, saved(project, rows), panel="crowd", mapping=mapping)
    assert values(project) == [("x", "4"), ("x", "5"), ("y", "1"), ("y", "2")]
    assert "example.org" not in str(exported(project))
