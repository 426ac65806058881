from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from office_files import xlsx
from support import corpus_rows, project_with
from test_clues import ROWS
from test_importing import ITALIAN, JOINED, LEASE, texts, write
from test_layouts import NUMBERED, numbered_docx
from vaglio import api


def pick(user, box, value):
    box.setCurrentIndex(box.findData(value))
    box.activated.emit(0)
    user.settle()


def test_a_dropped_folder_is_split_mended_and_imported(open_window, project, tmp_path):
    user = open_window(project.path)
    user.drop(write(tmp_path / "in", {"originals/lease.txt": LEASE, "B/affitto.txt": JOINED}))
    assert "There is no original called “affitto”" in user.text
    form = user.form
    form.placements.item(0, 1).setText("lease")
    pick(user, form.split, "paragraphs")
    assert "splits differently" in user.text and not form.confirm.isEnabled()
    user.click("Check the alignment…")
    user.visible(QDialog)[-1].table.setCurrentCell(0, 1)
    for step in ("Cut into sentences", "Separate", "Join with next line", "Undo"):
        user.click(step)
    user.click("Move last part down")
    user.click("Use this alignment")
    user.click("Import")
    assert texts(project) == {None: LEASE, "B": ITALIAN}


def test_enter_imports_with_words_numbers(open_window, project, tmp_path):
    user = open_window(project.path)
    user.drop(numbered_docx(tmp_path / "lease.docx", LEASE))
    QTest.keyClick(user.form.focusWidget(), Qt.Key.Key_Return)
    user.settle()
    assert texts(project) == {None: ["\n".join(f"{n}. {p}" for n, p in enumerate(LEASE, 1))]}


def test_the_originals_language_is_chosen_and_names_are_whole(open_window, project, tmp_path):
    name = "Mietvertrag für Geschäftsräume"
    user = open_window(project.path)
    user.drop(write(tmp_path / "in", {f"{name}_DE.txt": LEASE, f"{name}_IT.txt": NUMBERED}))
    form = user.form
    assert "Only the language tells" in user.text and not form.confirm.isEnabled()
    pick(user, form.originals, "DE")
    assert form.placements.columnWidth(1) > form.fontMetrics().horizontalAdvance(name)
    user.click("Import")
    assert [(d.document, d.direction) for d in api.documents(project)] == [(name, "de-it")]


def test_each_of_many_problems_is_told_in_full(open_window, project, tmp_path):
    rows = [("document", "source"), *(("a", f"Text {n}") for n in range(9))]
    user = open_window(project.path)
    user.drop(xlsx(tmp_path / "t.xlsx", Texts=rows))
    assert user.text.count("unless you import it as a correction.") == 8


def test_a_table_with_no_header_needs_its_original_chosen(open_window, project, tmp_path):
    user = open_window(project.path)
    user.drop(xlsx(tmp_path / "t.xlsx", Texts=zip(LEASE, ITALIAN, strict=True)))
    assert "no header row" in user.text
    pick(user, user.form.roles.boxes["Column 1"], "source")
    user.click("Import")
    assert texts(project) == {None: LEASE, "Column 2": ITALIAN}


def test_line_aligned_files_with_any_ending(open_window, project, tmp_path):
    user = open_window(project.path)
    user.drop(write(tmp_path / "in", {"law.de": LEASE, "law.it.one": ITALIAN}))
    assert user.form.split.isVisible()
    pick(user, user.form.split, "lines")
    assert "names: de-it" in user.text
    user.click("Import")
    assert texts(project) == {None: LEASE, "one": ITALIAN}


def test_a_pasted_numbered_list_is_no_table(open_window, project):
    user = open_window(project.path)
    user.click("Paste…")
    user.form.panes[0][1].setPlainText(text := f"1.\t{LEASE[0]}\n2.\t{LEASE[1]}")
    user.click("Preview")
    user.click("Import")
    assert texts(project) == {None: [text]}


def test_pasting(open_window, project):
    user = open_window(project.path)
    user.click("Paste…")
    (_, source), (system, output) = user.form.panes
    source.setPlainText("CHF\xa05")
    output.setPlainText("5\xa0franchi")
    user.click("Preview")
    assert "Say which system" in user.text
    system.setText("Arvena")
    user.click("Preview")
    user.click("Import")
    assert texts(project) == {None: ["CHF\xa05"], "Arvena": ["5\xa0franchi"]}
    assert not user.visible(QDialog)


def test_shift_and_enter_give_an_ordinary_line_break(open_window, project):
    user = open_window(project.path)
    user.click("Paste…")
    source = user.form.panes[0][1]
    QTest.keyClicks(source, "One")
    QTest.keyClick(source, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    QTest.keyClicks(source, "Two")
    user.click("Preview")
    user.click("Import")
    assert texts(project) == {None: ["One\nTwo"]}


def test_the_sample_that_is_shown_is_the_one_kept(open_window, tmp_path):
    with project_with(tmp_path, corpus_rows(30)) as project:
        user = open_window(project.path)
        user.click("Draw a sample…")
        shown = {name for name in user.text.split("\n") if name.startswith("doc")}
        user.click("Keep only this sample")
        assert len(shown) == 8 and set(api.read_corpus(project).documents()) <= shown


def test_the_blinding_check_comes_before_a_round(open_window, tmp_path):
    with project_with(tmp_path, ROWS) as project:
        user = open_window(project.path)
        user.click("Raters")
        user.click("Issue rater files…")
        form = user.form
        assert "Only Quercia" in user.text and "“ChatGPT”" in user.text
        form.table.selectRow(2)
        user.settle()
        form.approval.click()
        user.click("Continue")
        assert user.form.windowTitle() == "Issue rater files"
        assert api.read_corpus(project).preparation.clean_ups == ("sign_off",)
