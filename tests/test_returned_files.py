"""A folder as it comes back: sheets, ZIP files and other things among the rater files."""

import subprocess
import sys
import zipfile

import openpyxl
import pytest
from lxml import etree
from PySide6.QtWidgets import QComboBox

from support import PASSPHRASE, answer, copy, corpus_rows, project_with, rate, write_csv
from vaglio import api
from vaglio.actions.copying import html_table
from vaglio.gui import ask, windows
from vaglio.report.round_views import merge_table
from vaglio.report.tables import TextTable


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "returned").mkdir()
    return path


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content if isinstance(content, bytes) else content.read_bytes())
    return path


def sheet_of(file, path, value):
    api.write_sheet(api.RaterSession(file), path)
    book = openpyxl.load_workbook(path)
    book.active["E2"] = value
    book.save(path)
    return path


def answered(project):
    return [rater.answered for rater in api.status(project)]


def test_sheets_and_zip_files_are_merged_with_the_rest(stocked, files, folder):
    (folder / "Anna.vrate (1)").write_bytes(rate(files["Anna"], 3).read_bytes())
    zipped(folder / "mail.zip", {"é/B.vrate": rate(files["Bruno"], 3), "__MACOSX/._B.vrate": b"x"})
    sheet_of(files["Carla"], folder / "Carla.xlsx", 4)
    write_csv(folder / "corpus.csv", corpus_rows(2))
    zipped(folder / "photos.zip", {"class.jpg": b"x"})
    for litter in ("~$Carla.xlsx", "._Anna.vrate", "Anna.vrate-journal", "notes.txt"):
        (folder / litter).write_bytes(b"x")
    rows = api.merge(stocked, folder)
    assert [(row.file.relative_to(folder).as_posix(), row.rater, row.new) for row in rows] == [
        ("Anna.vrate (1)", "Anna", 40),
        ("mail.zip/é/B.vrate", "Bruno", 40),
        ("Carla.xlsx", "Carla", 1),
    ]
    assert [(row.new, row.refused) for row in api.merge(stocked, folder)] == [(0, None)] * 3
    assert answered(stocked) == [40, 40, 1]
    assert "no rater files" in api.merge(stocked, folder / "photos.zip")[0].refused


def test_what_may_hold_answers_and_is_not_merged_is_named(stocked, files, folder, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    with project_with(elsewhere, corpus_rows(2)) as other:
        (issued,) = api.start_round(other, ["Zoe"], elsewhere / "out").files
    sheet_of(issued.file, folder / "foreign.xlsx", 4)
    for name in ("cut.zip", "cut.xlsx", "mail.eml", "files.7z", "Anna.numbers"):
        (folder / name).write_bytes(b"PK\3\4")
    bad = sheet_of(files["Anna"], tmp_path / "bad.xlsx", 9)
    zipped(folder / "mail.zip", {"cut.vrate": b"SQLite", "inner.zip": b"x", "bad.xlsx": bad})
    rows = api.merge(stocked, folder)
    assert len(rows) == 9 and all(row.file.name in row.refused for row in rows)


def test_a_zip_file_leaves_nothing_behind_wherever_its_names_point(stocked, files, folder):
    archive = zipped(folder / "mail.zip", {"../../A.vrate": rate(files["Anna"], 3)})
    before = set(folder.parent.iterdir())
    assert api.merge(stocked, archive, dry_run=True)[0].new == 40
    assert set(folder.parent.iterdir()) == before and list(folder.iterdir()) == [archive]


def test_a_sheet_never_overrules_its_raters_file(stocked, files, folder):
    sheet = sheet_of(files["Anna"], folder / "A.xlsx", 2)
    merged, refused = api.merge(stocked, [sheet, rate(files["Anna"], 3)])
    assert merged.new == 40 and refused.file == sheet and "Merge sheets" in refused.refused


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_namesakes_in_a_zip_file_are_all_merged(stocked, files, folder):
    with zipfile.ZipFile(folder / "mail.zip", "w") as archive:
        for name, file in zip(["a.vrate", "A.vrate", "a.vrate"], files.values(), strict=True):
            archive.write(rate(file, 3), name)
    api.merge(stocked, folder)
    assert answered(stocked) == [40, 40, 40]


def test_a_member_past_the_limit_stops_no_other(stocked, files, folder):
    zipped(folder / "mail.zip", {"a.vrate": bytes(20_000_000), "b.vrate": rate(files["Anna"], 3)})
    refused, merged = api.merge(stocked, folder)
    assert "unpacks to more than" in refused.refused and merged.new == 40


def test_a_sheet_in_an_earlier_zip_file_still_comes_after_its_raters_file(stocked, files, folder):
    zipped(folder / "a.zip", {"A.xlsx": sheet_of(files["Anna"], folder.parent / "A.xlsx", 2)})
    zipped(folder / "b.zip", {"A.vrate": rate(files["Anna"], 3)})
    merged, refused = api.merge(stocked, folder)
    assert merged.new == 40 and "Merge sheets" in refused.refused and not api.conflicts(stocked)


def test_a_file_that_makes_no_table_is_refused_only_if_it_lists_tasks(stocked, files, folder):
    api.merge(stocked, rate(files["Anna"], 3))
    api.export(stocked, "marks", folder / "marks.xlsx")
    book = openpyxl.Workbook()
    for page in (book.active, book.create_sheet()):
        page.append(["source", "output"])
        page.append(["One text.", "Another."])
    book.save(folder / "corpus.xlsx")
    (folder / "notes.csv").write_bytes(b"a,b\n\0")
    sheet_of(files["Bruno"], folder / "Bruno.xlsx", "=1+2")
    api.write_sheet(api.RaterSession(files["Carla"]), sheet := folder / "Carla.csv")
    sheet.write_bytes(sheet.read_bytes() + b"\0")
    rows = api.merge(stocked, folder)
    assert [row.file.name for row in rows] == ["Bruno.xlsx", "Carla.csv"]
    assert all(row.refused for row in rows)


@pytest.mark.parametrize("step", ["receiving.merge_file", "paper.SheetReader.record"])
def test_a_killed_merge_leaves_nothing_in_the_clear_or_for_good(sealed, folder, tmp_path, step):
    (issued,) = api.start_round(sealed, ["Anna"], tmp_path / "out").files
    api.write_sheets(sealed, tmp_path / "sheets")
    members = {"A.vrate": issued.file, "A.xlsx": tmp_path / "sheets" / "Anna.xlsx"}
    archive = zipped(folder / "mail.zip", members)
    script = f"""import os, sys
from vaglio import api
from vaglio.actions import paper, receiving
{step} = lambda *_, **__: os._exit(9)
api.merge(api.open_project(*sys.argv[1:3]), sys.argv[3], dry_run=True)"""
    before = set(tmp_path.rglob("*"))
    killed = subprocess.run([sys.executable, "-c", script, sealed.path, PASSPHRASE, archive])
    left = set(tmp_path.rglob("*")) - before
    assert killed.returncode == 9 and left
    assert not any(file.read_bytes().startswith((b"PK\3\4", b"SQLite")) for file in left)
    assert [row.rater for row in api.merge(sealed, archive)] == ["Anna", "Anna"]
    assert not any(file.exists() for file in left)


def test_a_dry_run_foretells_copies_and_conflicts(stocked, files):
    other = answer(copy(files["Anna"], "other.vrate"), "2")
    returned = [answer(files["Anna"], "5"), copy(files["Anna"], "same.vrate"), other]
    foretold = api.merge(stocked, returned, dry_run=True)
    assert [(row.new, row.conflicts) for row in foretold] == [(1, 0), (0, 0), (1, 1)]
    assert foretold == api.merge(stocked, returned)


def test_namesakes_are_told_apart(stocked, files, folder):
    archive = zipped(folder / "mail.zip", {"Anna.vrate": files["Anna"]})
    table = merge_table(api.merge(stocked, [files["Anna"], files["Bruno"], archive]))
    names = [row[0].replace("\\", "/") for row in table.rows]
    assert names == ["out/Anna.vrate", "Bruno.vrate", "mail.zip/Anna.vrate"]


def test_a_dropped_folder_of_zip_files_is_merged_and_every_refusal_stays(
    stocked, files, folder, open_window
):
    zipped(folder / "mail.zip", {"Anna.vrate": rate(files["Anna"], 3)})
    for number in range(7):
        (folder / f"{number}.rar").write_bytes(b"x")
    user = open_window(stocked.path)
    user.drop(folder)
    user.click("Corpus")
    user.click("Answers")
    assert answered(stocked) == [40, 0, 0] and "6.rar”" in user.text


def test_a_conflict_is_offered_in_the_grids_words(legal, tmp_path, open_window):
    file = api.start_round(legal, ["Anna", "Bruno"], tmp_path / "out").files[0].file
    paths = file, copy(file, "other.vrate")
    criterion = api.project_grid(legal).criterion(api.RaterSession(file).tasks[0].criteria[0])
    for path, option in zip(paths, criterion.options, strict=False):
        session = api.RaterSession(path)
        session.answer(0, criterion.key, option.code)
        session.save()
    api.merge(legal, paths)
    open_window(legal.path).click(f"Keep {criterion.options[1].label}")
    assert not api.conflicts(legal)


@pytest.mark.parametrize("table", ["answers", "marks", "verdicts"])
def test_an_export_says_that_it_is_of_a_training_round(stocked, tmp_path, table):
    issue = api.start_round(stocked, ["Anna", "Bruno"], tmp_path / "out", calibration=True)
    api.merge(stocked, [rate(issued.file, 3) for issued in issue.files])
    warnings = api.export(stocked, table, tmp_path / "table.csv")
    assert warnings == ["This table is from round 1, which is for training."]


def test_restoring_a_damaged_project_says_that_later_steps_are_lost(stocked, files):
    api.merge(stocked, rate(files["Anna"], 3))
    latest = api.list_backups(stocked)[0].file
    stocked.close()
    stocked.path.write_bytes(stocked.path.read_bytes()[:5000])
    assert "Merge the returned files again" in api.restore(stocked.path, latest).warnings[0]


def test_copied_figures_carry_their_values_in_any_language(monkeypatch):
    monkeypatch.setattr("vaglio.actions.copying.separators", lambda: (".", ","))
    table = TextTable(list("abcd"), [["0,119", "−0,20", "49,5\xa0%", "1.200"]], [True] * 4)
    cells = list(etree.HTML(html_table(table)).iter("td"))
    assert [cell.get("sdval") for cell in cells] == ["0.119", "-0.20", "0.495", "1200"]
    assert [cell.get("sdnum").split(";")[2] for cell in cells] == ["0.000", "0.00", "0.0%", "0"]


def test_a_report_in_another_language_gets_another_name(demo, open_window, monkeypatch):
    proposed = []
    monkeypatch.setattr(ask, "file_to_save", lambda _, __, path, **k: proposed.append(path.name))
    user = open_window(demo.project)
    user.click("Report")
    user.click("Save the PDF…")
    box = next(box for box in user.visible(QComboBox) if box.findData("fr") >= 0)
    box.setCurrentIndex(box.findData("fr"))
    box.activated.emit(box.currentIndex())
    user.click("Save the PDF…")
    assert proposed == ["clarity.pdf", "clarity fr.pdf"]


def test_a_change_of_language_keeps_the_page_and_the_round(demo, open_window, qtbot):
    user = open_window(demo.project)
    desk = user.window.project.desk
    other = next(r.number for r in desk.overview.rounds if r.items_of != desk.round_number)
    desk.choose_round(other)
    user.settle()
    user.click("Report")
    user.window._change_language()
    successor = windows._open[-1]
    qtbot.waitUntil(lambda: bool(successor.project) and not successor.jobs.worker.pending)
    assert successor.project.pages["report"].isVisible()
    assert successor.project.desk.round_number == other
    successor.close()
