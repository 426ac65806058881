import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QTextEdit

from support import (
    answer,
    copy,
    corpus_rows,
    faults_of,
    judge,
    legal_rows,
    numbers_of,
    pdf_text,
    project_with,
    rate,
    review,
    write_csv,
)
from vaglio import api
from vaglio.gui import ask
from vaglio.gui.coordinator.figures import Table


def test_a_whole_study_with_no_terminal(open_window, tmp_path, monkeypatch):
    user = open_window()
    user.click("New project…")
    user.form.title.setText("Class 3/B")
    user.click("Create")
    user.drop(write_csv(tmp_path / "corpus.csv", corpus_rows(6)))
    assert "6 new originals and 12 new outputs" in user.text
    user.click("Import")
    user.click("Go to Raters")
    user.click("Issue rater files…")
    user.form.names.setPlainText("Anna\nanna")
    user.click("Write the rater files")
    assert "would be the same rater" in user.text
    user.form.names.setPlainText("Anna\nRossi, Bruno\n\nCarla\nDora\n")
    user.form.in_groups.click()
    user.click("Write the rater files")
    folder = tmp_path / "Class 3 B - round 1"
    for file in folder.iterdir():
        rate(file, lambda task: 1 + numbers_of(task)[0] % 3 + numbers_of(task)[2])
    user.drop(folder)
    assert "4 files merged, with 120 new entries" in user.text and "Rossi, Bruno" in user.text
    user.click("Results")
    assert "Systems are still hidden" in user.text
    user.click("Go to Agreement")
    assert "1.000" in user.text and "Quercia" not in user.text
    user.click("Close the round…")
    assert "Quercia\n2.00" in user.text and "Betulla\n3.00" in user.text
    user.click("Go to Report")
    monkeypatch.setattr(ask, "file_to_save", lambda parent, title, proposed, replace: proposed)
    user.click("Save the PDF…")
    user.click("CSV…")
    assert (tmp_path / "Class 3 B.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "Class 3 B corpus.csv").exists()


def test_columns_are_chosen_in_the_preview(open_window, project, tmp_path):
    user = open_window(project.path)
    user.drop(write_csv(tmp_path / "c.csv", [("<b>prima</b>", "dopo"), ("<i>Uno</i>", "Due")]))
    assert "No column was recognised" in user.text and not user.form.confirm.isEnabled()
    assert {label.textFormat() for label in user.visible(QLabel)} == {Qt.TextFormat.PlainText}
    for header, role in [("<b>prima</b>", "source"), ("dopo", "output")]:
        box = user.form.roles.boxes[header]
        box.setCurrentIndex(box.findData(role))
        box.activated.emit(0)
        user.settle()
    user.click("Import")
    assert [segment.source for segment in api.read_corpus(project).segments.values()] == [
        "<i>Uno</i>"
    ]


def test_refusals_conflicts_and_late_answers(open_window, stocked, files):
    answer(copy(files["Anna"], "again.vrate"), "2")
    answer(files["Anna"], "4")
    files["Carla"].write_bytes(b"junk")
    user = open_window(stocked.path)
    user.drop(files["Anna"].parent)
    assert "is not a Vaglio rater file" in user.text and "Anna, item 1: Accuracy" in user.text
    user.click("Keep 4")
    api.close_round(stocked)
    user.drop(answer(files["Bruno"], "1"))
    user.click("Admit late answers…")
    assert [(r.answered, r.conflicts, r.late) for r in api.status(stocked)[:2]] == [(1, 0, 0)] * 2


def test_adding_a_rater_and_reissuing_a_file(open_window, stocked, files, tmp_path, monkeypatch):
    monkeypatch.setattr(ask, "folder", lambda *arguments: tmp_path / "again")
    user = open_window(stocked.path)
    user.click("Raters")
    user.click("Add raters…")
    user.form.names.setPlainText("Dora, Elia")
    user.click("Write the rater files")
    user.click("Reissue a lost file…")
    assert (tmp_path / "out" / "Elia.vrate").exists() and (
        tmp_path / "again" / "Anna.vrate"
    ).exists()


@pytest.mark.parametrize(("ticked", "tasks"), [(False, 32), (True, 64)])
def test_later_runs_are_rated_only_when_ticked(open_window, tmp_path, ticked, tasks):
    with project_with(tmp_path, legal_rows(), "swiss-legal") as project:
        later = [
            [str(cell).replace("Rewrite", "Later") for cell in row] for row in legal_rows(run="2")
        ]
        api.import_corpus(project, write_csv(tmp_path / "later.csv", later))
        user = open_window(project.path)
        user.click("Raters")
        user.click("Issue rater files…")
        user.form.names.setPlainText("Anna, Bruno")
        if ticked:
            user.click("Rate later runs too, as if they were systems")
        user.click("Write the rater files")
        assert [rater.tasks for rater in api.status(project)] == [tasks] * 2


def test_long_work_shows_progress_and_can_be_cancelled(open_window, project, qtbot):
    def endless(project, progress):
        assert threading.current_thread() is not threading.main_thread()
        while True:
            progress(1, 4)
            threading.Event().wait(0.01)

    user = open_window(project.path)
    user.window.project.desk.change("Sieving…", endless, pytest.fail)
    qtbot.waitUntil(lambda: "Sieving…" in user.text)
    user.click("Cancel")
    assert "Cancelled." in user.text and not user.window.jobs.isVisible()


def test_every_page_of_the_sample_paints_and_fits_a_small_screen(open_window, demo):
    user = open_window(demo.project)
    for page in user.window.project.pages.values():
        user.click(page.name)
        for tab in range(page.tabs.count() if hasattr(page, "tabs") else 1):
            if tab:
                page.tabs.setCurrentIndex(tab)
            user.settle()
            assert not user.window.grab().isNull()
            assert "simulated answers" in user.text and "Computing" not in user.text
            assert all(table.horizontalScrollBar().maximum() == 0 for table in user.visible(Table))
    assert user.window.size().toTuple() == (1366, 697)


def test_long_system_names_leave_every_result_in_sight(open_window, tmp_path):
    header, *rows = legal_rows()
    system = header.index("system")
    named = [
        (
            *row[:system],
            f"{row[system]} Federal Translator Professional 4.1 on premises",
            *row[system + 1 :],
        )
        for row in rows
    ]
    with project_with(tmp_path, [header, *named], "swiss-legal") as project:
        review(project, {})
    user = open_window(project.path)
    user.click("Results")
    assert {table.horizontalScrollBar().maximum() for table in user.visible(Table)} == {0}
    assert user.visible(Table)[0].horizontalHeader().height() > 32


def test_agreement_for_a_dropped_table(open_window, tmp_path):
    user = open_window()
    user.drop(
        write_csv(tmp_path / "r.csv", [("Anna", "Bruno"), *zip("12455", "22554", strict=True)])
    )
    assert "Choose the level" in user.text
    user.window.view.level.setCurrentIndex(2)
    user.window.view.level.activated.emit(2)
    user.settle()
    assert "ordinal\n0.736" in user.text


def test_a_file_that_is_no_project_leads_to_the_start_screen(open_window, tmp_path):
    (tmp_path / "x.vaglio").write_text("not a database " * 50, encoding="utf-8")
    user = open_window(tmp_path / "x.vaglio")
    assert "is not a Vaglio project" in user.text and "Prepare a study" in user.text


def test_cancelling_a_form_stops_its_work(open_window, stocked, tmp_path):
    user, busy = open_window(stocked.path), threading.Event()
    user.click("Go to Raters")
    user.click("Issue rater files…")
    form = user.form
    form.names.setPlainText("Anna")
    user.window.jobs.worker.submit(busy.wait, lambda _: None, print)
    form.confirm.setEnabled(False)
    form.write(lambda project, _: api.start_round(project, ["Anna"], tmp_path))
    form.reject()
    busy.set()
    user.settle()
    assert api.list_rounds(stocked) == []


def test_a_legal_review_with_no_terminal(open_window, legal, tmp_path, monkeypatch):
    user = open_window(legal.path)
    pages = user.window.project.pages

    def rate_and_close(folder, first):
        files = sorted(tmp_path.glob(f"*{folder}/*.vrate"))
        user.drop(judge(files[0], faults_of(first)), judge(files[1]))
        user.click("Agreement")
        user.click("Close the round…")

    pages["corpus"].tabs.setCurrentIndex(1)
    user.settle()
    user.click("Describe…")
    user.form.boxes["sector"].setEditText("litigation")
    user.click("Save")
    user.click("Raters")
    user.click("Issue rater files…")
    user.form.names.setPlainText("Anna\nBruno")
    user.click("Write the rater files")
    rate_and_close("round 1", {(0, 0, 0): {"reference": "fail"}})
    user.click("Send to an arbiter…")
    user.form.name.setText("Anna")
    user.click("Write the file")
    assert "cannot arbitrate" in user.text
    user.form.name.setText("Carla")
    user.click("Write the file")
    user.drop(judge(next(tmp_path.glob("*/Carla.vrate")), lambda task: {"reference": "fail"}))
    user.click("Go to Results")
    table = user.visible(Table)[0]
    place = next(at for at, rate in table.table.links.items() if rate.count and rate.sector)
    table.open(table.model().index(*place))
    user.settle()
    assert (
        "Disqualifying, de-it, litigation" in user.text and "3 items, 1 with a failure" in user.text
    )
    user.click("Close")

    later = write_csv(tmp_path / "later.csv", [row[:5] for row in legal_rows()])
    monkeypatch.setattr(ask, "files_to_open", lambda *question: [later])
    user.click("Replication")
    user.click("Import…")
    user.click("Import")
    user.click("Issue rater files…")
    user.click("Write the rater files")
    rate_and_close("round 3", {})
    user.click("Replication")
    assert "Agreement with self" in user.visible(Table)[1].table.headers
    user.click("Report")
    user.click("Limits…")
    assert "Empty cells" in user.text
    user.form.own.setPlainText("No <letters>.")
    user.click("Save")
    assert "Added by the coordinator • No <letters>." in pdf_text(legal)


def test_low_agreement_leads_to_its_items_and_a_revised_grid(open_window, legal):
    review(legal, {(0, 0, 0): {"numbers": "fail"}}, {(1, 1, 1): {"numbers": "minor"}})
    user = open_window(legal.path)
    user.click("See those items")
    assert "Raters differ on 2 items" in user.text and "Conforms / Fails" in user.text
    assert "Quercia" not in user.text
    user.click("Go to Grid, to revise it")
    user.click("Edit…")
    user.form.outline.list.setCurrentRow(4)
    user.form.area.findChild(QTextEdit).setPlainText("Are the figures right?")
    user.click("Save")
    assert "Numbers: The question changes from" in user.text
    old, new = api.list_rounds(legal)[0].grid, api.project_grid(legal)
    assert new.version == 2 and new.criteria[3].question == "Are the figures right?"
    assert (new.criteria[:3], new.instructions) == (old.criteria[:3], old.instructions)


def test_every_warning_comes_once_and_before_the_files(open_window, stocked, tmp_path, monkeypatch):
    warnings = api.start_round(stocked, ["Anna"], tmp_path / "plan", dry_run=True).warnings
    user, asked = open_window(stocked.path), []
    monkeypatch.setattr(ask, "confirm", lambda _, text, __: asked.append(text) or True)
    user.click("Go to Raters")
    user.click("Issue rater files…")
    user.form.names.setPlainText("Anna")
    user.click("Write the rater files")
    assert warnings and all(each in asked[0] and each not in user.text for each in warnings)
