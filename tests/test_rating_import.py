"""Answers from spreadsheets and annotation tools."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import (
    PUBLIC_DATA,
    corpus_rows,
    exported,
    needs_public_data,
    pdf_text,
    project_with,
    review,
    write_csv,
)
from vaglio import api
from vaglio.domain import errors
from vaglio.domain.rating_import import RatingsImport
from vaglio.formats.submissions import Gathering
from vaglio.formats.table import Table
from vaglio.gui import ask
from vaglio.gui.coordinator.importing.ratings_import import import_ratings

LONG = "document,system,rater,criterion,value\n"
ROWS = "a,x,Anna,accuracy,5\na,y,Anna,accuracy,2\na,x,Bruno,accuracy,4\na,y,Bruno,accuracy,1\n"
GIVEN = {("a", "x", "Anna", "5"), ("a", "y", "Anna", "2"), ("a", "x", "Bruno", "4")}
GIVEN |= {("a", "y", "Bruno", "1")}


def saved(project, text, name="ratings.csv"):
    path = project.path.with_name(name)
    path.write_text(text if isinstance(text, str) else json.dumps(text), encoding="utf-8")
    return path


def answers(project, *keys):
    keys = keys or ("document", "system", "rater", "value")
    return {tuple(row[key] for key in keys) for row in exported(project)}


@pytest.mark.parametrize(
    "text",
    [
        LONG + ROWS,
        "Documento;Sistema;Valutatore;Criterio;Voto\n" + ROWS.replace(",", ";"),
        "document,system,rater,Accuracy\na,x,Anna,5.0\na,y,anna ,2-x\na,x,Bruno,4. y\na,y,Bruno,1",
        "document,system,criterion,Anna,Bruno,Mean\na,x,accuracy,5,4,4.5\na,y,accuracy,2,1,1.5\n",
    ],
)
def test_layouts_give_the_same_answers(project, text):
    outcome = api.import_ratings(project, saved(project, text), panel="experts")
    assert (outcome.new, outcome.items, outcome.closed) == (4, 2, True)
    assert answers(project) == GIVEN


def test_a_dispute_about_an_item_without_texts_names_no_system(project):
    api.import_ratings(project, saved(project, LONG + ROWS), panel="experts")
    assert [(case.source, case.output) for case in api.disputes(project)] == [("", "")] * 2


def test_a_project_without_texts_is_analysed_and_hands_nothing_out(project, tmp_path):
    api.import_ratings(project, saved(project, LONG + ROWS), panel="experts")
    assert {m.system: m.value for m in api.results(project).means if m.n} == {"x": 4.5, "y": 1.5}
    assert api.agreement(project)[0].items == 2
    assert "4.50" in pdf_text(project)
    with pytest.raises(errors.NoTexts):
        api.start_round(project, ["Carla"], tmp_path / "out")
    with pytest.raises(errors.NoTexts):
        api.arbitrate(project, "Carla", tmp_path / "out")
    rows = [["document", "source", "system", "output"], *(["a", "Old.", s, s * 3] for s in "xy")]
    api.import_corpus(project, write_csv(tmp_path / "texts.csv", rows), correct=True)
    assert api.start_round(project, ["Carla"], tmp_path / "out").files[0].tasks == 2


def test_a_later_panel_can_name_more_items(project):
    api.import_ratings(project, saved(project, LONG + ROWS), panel="experts")
    more = saved(project, LONG + "b,x,C,accuracy,3\na,y,C,accuracy,3\na,z,C,accuracy,1\n")
    assert api.import_ratings(project, more, panel="crowd").items == 3
    assert {m.system: m.value for m in api.results(project, round=1).means if m.n}["x"] == 4.5
    with pytest.raises(errors.PanelExists):
        api.import_ratings(project, more, panel="Crowd")


def test_every_problem_is_named_and_nothing_is_written(stocked):
    row = dict(zip(*corpus_rows(1)[:2], strict=True))
    item = f"{row['document']},{row['system']}"
    rows = [f"{item},A,accuracy,7", f"{item},A,style,3", f"{item},,clarity,3"]
    rows += [f"{item},A,language,3", f"{item},A,language,4", f"nowhere,{row['system']},A,clarity,3"]
    file = saved(stocked, LONG + "\n".join([*rows, f"{row['document']},nobody,A,clarity,3"]))
    with pytest.raises(errors.BadInput) as refusal:
        api.import_ratings(stocked, file, panel="experts")
    assert sorted(finding.row for finding in refusal.value.findings) == [2, 3, 4, 6, 7, 8]
    assert api.import_ratings(stocked, file, dry_run=True).findings == refusal.value.findings
    assert api.list_rounds(stocked) == []


@pytest.mark.parametrize("with_texts", [True, False])
def test_the_answers_export_is_read_back(legal, tmp_path, with_texts):
    review(legal, {}, {})
    api.exclude_rater(legal, api.status(legal)[0].rater, "Rushed")
    api.close_round(legal)
    api.export(legal, "answers", file := tmp_path / "answers.xlsx")
    keys = ("document", "segment", "system", "rater", "criterion", "value", "comment", "excluded")
    before, rates = answers(legal, *keys), api.results(legal).rates
    with api.new_project(tmp_path / "bare.vaglio", "swiss-legal", encrypt=False) as bare:
        target = legal if with_texts else bare
        outcome = api.import_ratings(target, file, panel="again")
        assert answers(target, *keys) == before
        assert [rater.excluded is None for rater in outcome.raters] == [False, True]
        assert not with_texts or api.results(target).rates == rates


@pytest.mark.parametrize(("second", "items"), [("4", 1), ("2", 2)])
def test_equal_outputs_are_one_item_unless_rated_differently(tmp_path, second, items):
    rows = [["document", "source", "system", "output"], *(["a", "Old.", s, "New."] for s in "xy")]
    with project_with(tmp_path, rows) as project:
        file = saved(project, f"{LONG}a,x,A,accuracy,4\na,y,A,accuracy,{second}\n")
        assert api.import_ratings(project, file, panel="experts").items == items
        assert answers(project, "system", "value") == {("x", "4"), ("y", second)}


def test_a_rater_of_two_groups_counts_in_each(project):
    text = "document,system,group,rater,accuracy\na,x,A,judge,4\na,y,B,judge,3\n"
    outcome = api.import_ratings(project, saved(project, text), panel="model")
    assert [(r.rater, r.group) for r in outcome.raters] == [("judge (A)", "A"), ("judge (B)", "B")]


RAW_IDS = ["PID5fc4ca4238a0b923820dcc50", "5fc81e728d9d4c2f636f067", "A2XK9QWERTY123"]


def test_ids_of_any_known_shape_leave_no_trace(project):
    rows = [f"a,x,{own},4,I am {own}." for own in RAW_IDS] + ["a,x,ANNOTATOR001,4,AMMINISTRATORE"]
    file = saved(project, "\n".join(["document,system,rater,accuracy,comment", *rows]))
    outcome = api.import_ratings(project, file, panel="crowd")
    assert [rater.rater[:2] for rater in outcome.raters] == ["P-", "P-", "P-", "AN"]
    assert answers(project, "comment") == {("I am […].",), ("AMMINISTRATORE",)}
    assert not any(own.encode() in project.path.read_bytes() for own in RAW_IDS)


def test_two_spellings_of_an_id_are_one_rater(project):
    rows = f"a,x,{RAW_IDS[0]},accuracy,4\na,y,{RAW_IDS[0][3:]},accuracy,3\n"
    outcome = api.import_ratings(project, saved(project, LONG + rows), panel="crowd")
    assert [rater.answers for rater in outcome.raters] == [2]


@pytest.mark.parametrize("header", ["PROLIFIC_PID", "participant id", "WorkerId"])
def test_a_column_of_ids_is_the_rater_and_is_coded(project, header):
    file = saved(project, LONG.replace("rater", header) + ROWS)
    outcome = api.import_ratings(project, file, panel="crowd")
    assert [rater.rater[:2] for rater in outcome.raters] == ["P-", "P-"]
    assert b"Bruno" not in project.path.read_bytes()


def test_unnamed_raters_who_agree_are_not_merged(project):
    text = "document,system,who,accuracy\na,x,Anna,4\n"
    with pytest.raises(errors.BadInput, match="no column names the rater"):
        api.import_ratings(project, saved(project, text + "a,x,Bruno,4\n"), panel="crowd")
    assert api.import_ratings(project, saved(project, text + "a,y,Anna,4\n"), panel="one").new == 2


def test_a_misspelt_panel_is_pointed_out_and_replaced(vaglio, project):
    api.import_ratings(project, saved(project, LONG + ROWS), panel="experts")
    wrong = saved(project, LONG + ROWS.replace(",y,", ",why,") + "b,x,Anna,accuracy,3\n")
    warning = api.import_ratings(project, wrong, panel="crowd").warnings[-1]
    assert all(part in warning for part in ("1 of 3", "systems: why (", "documents: b ("))
    right = saved(project, LONG + ROWS)
    with pytest.raises(errors.PanelExists, match="--replace"):
        api.import_ratings(project, right, panel="crowd")
    preview = api.import_ratings(project, right, panel="crowd", replace=True, dry_run=True)
    assert ["replace round 2" in each for each in preview.warnings] == [True]
    vaglio("import ratings study.vaglio ratings.csv --panel Crowd --replace")
    compared = [(each.name, each.round.number) for each in api.compare_panels(project).panels]
    assert compared == [("experts", 1), ("crowd", 3)]


def test_only_an_imported_panel_is_replaced(legal, tmp_path):
    review(legal, {}, {})
    panel = api.list_rounds(legal)[0].panel
    api.close_round(legal)
    api.export(legal, "answers", file := tmp_path / "answers.csv")
    with pytest.raises(errors.PanelExists):
        api.import_ratings(legal, file, panel=panel, replace=True)


def test_the_window_asks_before_it_replaces(project, open_window, monkeypatch):
    api.import_ratings(project, file := saved(project, LONG + ROWS), panel="ratings")
    user = open_window(project.path)
    import_ratings(user.window.project, user.window.project.desk, [file])
    user.settle()
    for agrees, count in ((False, 1), (True, 2)):
        monkeypatch.setattr(ask, "confirm", lambda *_, agrees=agrees: agrees)
        user.click("Import")
        user.settle()
        assert len(api.list_rounds(project)) == count


def test_label_studio(project):
    def annotation(user, value, **more):
        result = [{"from_name": "accuracy", "type": "rating", "value": {"rating": value}}]
        result.append({"from_name": "comment", "type": "textarea", "value": {"text": ["Why"]}})
        return {"completed_by": user, "result": result, **more}

    own = [annotation(1, 4), annotation({"id": 2, "email": "b@example.org"}, 2)]
    own.append(annotation(3, 1, was_cancelled=True))
    tasks = [{"id": 9, "data": {"document": "a", "system": "x"}, "annotations": own}]
    outcome = api.import_ratings(project, saved(project, tasks, "full.json"), panel="full")
    assert "1 skipped annotation" in outcome.warnings[0]
    assert answers(project, "segment", "value", "comment") == {("1", "4", "Why"), ("1", "2", "Why")}
    row = {"id": 9, "document": "a", "system": "x", "annotator": "b@example.org"}
    row |= {"annotation_id": 1, "accuracy": '[{"rating": 3}]', "clarity": "5"}
    brief = write_csv(project.path.with_name("min.csv"), [row, row.values()])
    api.import_ratings(project, brief, panel="brief")
    assert answers(project, "criterion", "value") == {("accuracy", "3"), ("clarity", "5")}
    assert b"example.org" not in project.path.read_bytes()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("all.tsv", "user\tinstance_id\taccuracy:::scale_2\taccuracy:::scale_4\nAnna\tq7\t\t4\n"),
        ("all.csv", "instance_id,user_id,accuracy.4,accuracy.2\nq7,Anna,4,\n"),
        ("all.jsonl", {"instance_id": "q7", "user_id": "Anna", "labels": {"accuracy": {"4": "4"}}}),
        ("Anna.jsonl", {"id": "q7", "label_annotations": {"accuracy": {"slider": "4"}}}),
    ],
)
def test_potato_with_a_key(project, name, text):
    key = saved(project, "id,document,system\nq7,a,x\n", "key.csv")
    api.import_ratings(project, saved(project, text, name), panel="experts", key=key)
    assert answers(project) == {("a", "x", "Anna", "4")}


@given(st.text("12345 -.,;:()=aN/", max_size=9))
def test_a_cell_is_an_option_only_if_it_names_it(demo, cell):
    with api.open_project(demo.project) as project:
        gathering, given = Gathering(api.project_grid(project), RatingsImport()), {}
    gathering.answer(given, "accuracy", Table("t", ["value"], [[cell]], [2]), 0, 0)
    assert not given or (
        cell.strip().startswith(given["accuracy"]) and not gathering.outcome.findings
    )


def test_the_command(vaglio, tmp_path):
    (tmp_path / "r.csv").write_text(LONG.replace("rater", "Who") + ROWS)
    vaglio("new p.vaglio --grid clarity")
    line = "import ratings p.vaglio r.csv --column rater=Who"
    vaglio(line, 1)
    vaglio(f"{line} --panel experts --dry-run")
    vaglio(f"{line} --panel experts")
    with api.open_project(tmp_path / "p.vaglio") as project:
        assert answers(project) == GIVEN


def test_the_window_imports_and_shows_every_page(project, open_window):
    file = saved(project, LONG.replace("rater", "Who") + ROWS, "experts.csv")
    user = open_window(project.path)
    view = user.window.project
    import_ratings(view, view.desk, [file])
    user.settle()
    assert "no column names the rater" in user.text
    assert not user.form.confirm.isEnabled()
    box = user.form.columns["rater"]
    box.setCurrentIndex(box.findData("Who"))
    box.activated.emit(box.currentIndex())
    user.settle()
    user.click("Import")
    assert "Panel “experts”, round 1: 4 new answers" in user.text
    for page in ("corpus", "raters", "answers", "agreement", "report", "results"):
        view.show_page(page)
        user.settle()
    assert "4.50" in user.text


@needs_public_data
def test_the_clarity_studys_panels(project):
    for name, count in {"experts": 80, "trained": 470, "chatgpt": 80}.items():
        outcome = api.import_ratings(project, PUBLIC_DATA / "pisa" / f"{name}.csv", panel=name)
        assert (outcome.new, outcome.items) == (count, 16)
