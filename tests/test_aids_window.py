from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QApplication, QLabel, QSpinBox

from support import KEYS, legal_rows, project_with, rate
from test_marks import marked
from users import SMALL_SCREEN
from vaglio import api
from vaglio.domain.answers import Response
from vaglio.domain.grid_draft import Draft
from vaglio.domain.grid_kinds import Kind
from vaglio.domain.marks import Mark, Passage, Side, Title
from vaglio.domain.review import Basis, Case, Verdict
from vaglio.formats.grid_toml import grid_source, parse_grid, read_grid_source
from vaglio.gui import ask
from vaglio.gui.coordinator.cases import CaseBrowser
from vaglio.gui.coordinator.grid_editor.marks_form import MarksForm
from vaglio.gui.coordinator.harmonising import HarmonisingView
from vaglio.gui.coordinator.issuing.round_form import RoundForm
from vaglio.gui.reading import TextPair
from vaglio.gui.shading import Positions
from vaglio.store import rater_file

Key, SHIFT, CTRL = Qt.Key, Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
LEFT = Qt.MouseButton.LeftButton
SOURCE, OUTPUT = Side
TEXTS = (
    "📌 Si paga subito. Vedi art. 5\r\nLa domanda va spedita. La domanda è gratuita.",
    "📌 Paga subito.\r\nSpedisci la domanda <b>oggi</b>.",
)
CLARITY = parse_grid(read_grid_source("clarity"), "en")


@pytest.fixture
def reading(open_file, stocked, tmp_path):
    """Each item has `TEXTS`, line breaks and all, which no importer would leave as they are."""

    def opened(**settings):
        path = api.start_round(stocked, ["Anna"], tmp_path / "out", **settings).files[0].file
        session = api.RaterSession(path)
        session.tasks = [task._replace(source=TEXTS[0], output=TEXTS[1]) for task in session.tasks]
        session.save_as(tmp_path / "own.vrate")
        return open_file(session.path).start()

    return opened


def pick(rater, key):
    """In the open menu."""
    rater.qtbot.keyClick(QApplication.activePopupWidget(), key)
    rater.window.activateWindow()
    rater.qtbot.waitUntil(rater.window.isActiveWindow)


def said(rater):
    return [(m.passage.text(TEXTS), m.criterion, m.note) for m in rater.saved().marks]


def lit(pane):
    return [each.cursor.selectedText() for each in pane.view.extraSelections()]


def drag(rater, passage):
    markup, window = rater.task.aids.markup, rater.window
    ends = (markup.point_after(passage._replace(end=end)) for end in passage[1:])
    start, end = (window.mapFromGlobal(point) - QPoint(0, 8) for point in ends)
    rater.qtbot.mousePress(window.windowHandle(), LEFT, pos=start)
    rater.qtbot.mouseMove(window.windowHandle(), end)
    rater.qtbot.mouseRelease(window.windowHandle(), LEFT, pos=end)


def passage_of(words, side=SOURCE, texts=TEXTS):
    return Passage(side, start := texts[side].index(words), start + len(words))


@given(st.text("a📌\r\n\u2029\xa0", max_size=12))
def test_offsets_and_positions_agree_with_qt(qapp, text):
    document, positions = QTextDocument(), Positions(text, joins=True)
    QTextCursor(document).insertText(text)
    assert positions.in_qt(len(text)) == document.characterCount() - 1
    for offset in (n for n, sign in enumerate(text) if sign == "a"):
        assert document.characterAt(positions.in_qt(offset)) == "a"
        assert positions.in_text(positions.in_qt(offset) + 1) == offset + 1


def test_whoever_uses_no_aid_never_builds_one(reading):
    rater = reading()
    rater.press("54321", Key.Key_Return, Key.Key_Escape)
    assert rater.task._aids is None


@pytest.mark.parametrize("words", ["art. 5", "va spedita"])
def test_a_mark_made_with_the_mouse_does_not_drift(reading, words):
    rater = reading()
    drag(rater, passage_of(words))
    rater.click(rater.task.aids.offer)
    pick(rater, "5")
    assert said(rater) == [(words, "retention", "")]
    assert lit(rater.task.texts.pair.source) == [words]
    assert rater.saved().options == {}


def test_the_keyboard_alone_makes_edits_and_removes_marks(reading):
    rater = reading()
    rater.press("s", Key.Key_Down, Key.Key_Down, Key.Key_Down)
    rater.press(Key.Key_Down, Key.Key_Left, modifier=SHIFT)
    rater.press("m")
    pick(rater, "5")
    rater.press(Key.Key_Tab, Key.Key_Right, "m")
    pick(rater, "2")
    rater.press("e", "2 moods, see 5", Key.Key_Return)
    first = ("La domanda va spedita", "retention", "")
    assert said(rater) == [first, ("Paga", "language", "2 moods, see 5")]
    assert rater.task.aids.panel.tallies.text().splitlines() == [
        "Language · 1 passage marked: matches 3 or 4",
        "Retention · 30% of the original underlined: matches 3",
    ]
    assert (rater.saved().options, rater.position) == ({}, 0)
    rater.press("lm")
    pick(rater, "1")
    assert said(rater) == [first, ("Paga", "accuracy", "2 moods, see 5")]
    rater.press(Key.Key_Delete, Key.Key_Delete)
    assert said(rater) == [] and rater.task.hasFocus()
    rater.press("z", modifier=CTRL)
    assert said(rater) == [first]
    rater.press("54321", Key.Key_Return)
    assert rater.saved().options == dict(zip(KEYS, "54321", strict=True))
    assert lit(rater.task.texts.pair.source) == [] and rater.task.aids.panel.isHidden()


def test_titles_go_paragraph_by_paragraph_and_come_back(reading, open_file):
    rater = reading()
    rater.press("p", "Payment", Key.Key_Return, "p", Key.Key_Escape, "p", "<i>1", Key.Key_Return)
    assert rater.saved().titles == [Title(SOURCE, 0, "Payment"), Title(OUTPUT, 0, "<i>1")]
    rater.window.close()
    again = open_file(rater.path).start()
    shown = again.task.texts.pair.output.view.viewport().findChildren(QLabel)
    assert [each.text() for each in shown if each.isVisible() and each.y() >= 0] == ["<i>1"]
    again.press("l", Key.Key_Delete)
    assert again.saved().titles == [Title(OUTPUT, 0, "<i>1")]


def test_find_counts_in_both_texts_and_its_hit_can_be_marked(reading):
    rater = reading()
    rater.press("f", modifier=CTRL)
    finder = rater.task.aids.finder
    rater.press("5", Key.Key_Down, Key.Key_Backspace, "LA  dom", Key.Key_Return)
    assert finder.count.text() == "2 of 3 · Original: 2 · Rewrite: 1"
    assert lit(rater.task.texts.pair.output) == ["la dom"]
    rater.press(Key.Key_Tab, Key.Key_F3, Key.Key_F3)
    rater.press(Key.Key_F3, modifier=SHIFT)
    rater.press("m")
    pick(rater, Key.Key_Return)
    assert said(rater) == [("la dom", "accuracy", "")] and rater.saved().options == {}
    rater.press("f", modifier=CTRL)
    rater.press("(", Key.Key_Return)
    assert finder.count.text() == "Not found"
    rater.press(Key.Key_Escape, "4")
    assert finder.isHidden() and rater.saved().options == {"accuracy": "4"}


def test_only_the_round_s_aids_are_there(reading):
    rater = reading(aids=["changes"])
    rater.press("smp", Key.Key_F3, "3")
    assert rater.saved() == Response({"accuracy": "3"}) and not rater.task.commands
    assert lit(rater.task.texts.pair.output) == ["Spedisci", "b>oggi</b"]


def test_the_end_of_the_time_keeps_the_note_and_closes_the_menu(reading):
    rater = reading(minutes=30)
    rater.press("sm")
    pick(rater, "1")
    rater.press("e", "Half a no")
    rater.work.countdown.ended.emit()
    assert said(rater) == [("📌", "accuracy", "Half a no")]
    rater.work.countdown.resumed.emit()
    rater.press("sm")
    rater.work.countdown.ended.emit()
    assert not QApplication.activePopupWidget() and len(said(rater)) == 1


def test_a_whole_document_takes_marks_titles_and_hints_and_still_fits(open_file, tmp_path):
    header, *rows = legal_rows(1, 40)
    texts = "📌 Der Mietvertrag {}: Art. 41 OR.", "📌 Il contratto {}: art. 41 OR."
    rows = [(*r[:2], texts[0].format(r[1]), r[3], texts[1].format(r[1]), *r[5:]) for r in rows[::2]]
    with project_with(tmp_path, [header, *rows], "swiss-legal") as project:
        aids = ["marks", "titles", "find", "swiss-hints"]
        rater = open_file(api.start_round(project, ["Anna"], tmp_path, aids=aids).files[0].file)
    rater.start().task.go_to(40)
    whole, panel = rater.work.session.tasks[40].texts, rater.task.aids.panel
    assert panel.list.item(0).text().startswith("Hint: The translation has “OR”")
    assert "can be wrong" in panel.caution.text()
    rater.press("t", modifier=SHIFT)
    assert "Mietvertrag" in rater.saved(40).terms
    rater.press("f", modifier=CTRL)
    rater.press("contratto 39", Key.Key_Tab, "m", "p", "Late", Key.Key_Return)
    drag(rater, wanted := passage_of("Mietvertrag 38", texts=whole))
    rater.press("ms")
    late = passage_of("contratto 39", OUTPUT, whole)
    assert rater.saved(40).marks == [Mark(*wanted, "consistency"), Mark(*late, "consistency")]
    assert rater.saved(40).titles == [Title(OUTPUT, late.start - 5, "Late")]
    assert rater.saved(40).options == {}
    assert rater.window.size().toTuple() == SMALL_SCREEN


def test_the_arbiter_sees_the_raters_marks_and_cannot_remove_them(open_file, stocked, files):
    for name, level in (("Anna", 5), ("Bruno", 2)):
        api.merge(stocked, marked(rate(files[name], level), Mark(OUTPUT, 0, 7, "language")))
    issue = api.arbitrate(stocked, "Dora", files["Anna"].with_name("arbiter"))
    arbiter = open_file(issue.files[0].file).start()
    arbiter.press("l", Key.Key_Delete, "e")
    assert arbiter.task.aids.panel.list.item(0).text() == "Raters: Language · Rewrite “Rewrite” ×2"
    assert lit(arbiter.task.texts.pair.output) == ["Rewrite"] and not arbiter.work.session.can_undo


def test_the_item_view_shows_each_item_s_own_marks(qtbot, themed):
    mark = Mark(*passage_of("spedita"), "retention", "Left out")
    case = Case("a", "1", *TEXTS, [Verdict("retention", ["3", "4"], None, Basis.OPEN)], [])
    qtbot.addWidget(browser := CaseBrowser([replace(case, marks=[mark]), case], CLARITY))
    browser.show()
    assert browser.marked.list.item(0).text() == "Retention · Original “spedita” · Left out"
    assert lit(browser.pair.source) == ["spedita"]
    browser.list.setCurrentIndex(browser.list.model().index(1, 0))
    assert lit(browser.pair.source) == [] and browser.marked.list.isHidden()


def test_harmonisation_shows_the_marks_for_the_criterion_in_hand(open_window, stocked, tmp_path):
    issue = api.start_round(stocked, ["Anna"], tmp_path / "out", calibration=True)
    api.merge(stocked, marked(rate(issue.files[0].file, 4), Mark(OUTPUT, 0, 7, "language")))
    user = open_window(stocked.path)
    view = HarmonisingView(
        user.window, user.window.project.desk, api.list_rounds(stocked)[0], api.topics(stocked)
    )
    view.show()
    assert lit(view.pair.output) == []
    for key in (Key.Key_Down, Key.Key_M):
        user.qtbot.keyClick(view, key)
    assert lit(view.pair.output) == ["Rewrite"] and view.marked.list.entry
    view.close()


def test_the_form_offers_the_aids_that_suit_the_corpus(open_window, stocked, legal, monkeypatch):
    monkeypatch.setattr(ask, "tell", lambda *message: None)
    for project, extra in ((stocked, "changes"), (legal, "swiss-hints")):
        user = open_window(project.path)
        form = RoundForm(user.window, user.window.project.desk)
        form.show()
        ticked = {aid: box.isChecked() for aid, box in form.aids.items()}
        assert ticked == {"marks": True, "titles": True, "find": True, extra: False}
        for aid in ("titles", extra):
            form.aids[aid].click()
        form.names.setPlainText("Anna")
        form.confirm.click()
        user.settle()
        assert api.list_rounds(project)[0].design.aids == ("marks", "find", extra)


def test_the_editor_changes_bands_and_keeps_them_through_other_kinds(qtbot, themed):
    draft = Draft(CLARITY)
    draft.choose(4)
    qtbot.addWidget(form := MarksForm(draft))
    numbers = {each.accessibleName(): each for each in form.findChildren(QSpinBox)}
    numbers["Highest tally for 4"].setValue(20)
    numbers["Highest tally for 1"].setValue(0)
    numbers["Least tally for 2"].setValue(0)
    for kind in (Kind.SCORE, Kind.SCALE):
        draft.set_kind(kind)
    saved = parse_grid(grid_source(draft.settled())).criterion("retention")
    assert [option.band for option in saved.options] == [(76,), (), (25, 50), (1, 20), ()]


def test_the_time_spent_marking_is_recorded_with_the_next_answer(reading):
    rater = reading()
    rater.work.clock._seconds = 60
    rater.press("p", "Payment", Key.Key_Return, "4")
    rater.settle()
    title, answer = rater_file.read_rater_file(rater.path, None)[2]
    assert title.active_ms == 0 and answer.active_ms >= 60_000


def test_a_drag_selects_the_same_words_at_any_height_of_a_line_or_its_gap(qtbot, themed):
    pair = TextPair(CLARITY, 16)
    qtbot.addWidget(pair)
    pair.resize(700, 900)
    pair.show()
    pair.show_texts("uno due tre quattro " * 30, "")
    view = pair.source.view
    cursor = view.textCursor()
    first = view.cursorRect(cursor)
    cursor.movePosition(QTextCursor.MoveOperation.Down)
    second = view.cursorRect(cursor)
    assert second.top() - first.bottom() > 3
    for y in range(first.center().y(), first.bottom() + 3):
        view.moveCursor(QTextCursor.MoveOperation.End)
        qtbot.mousePress(view.viewport(), LEFT, pos=QPoint(1, y))
        qtbot.mouseMove(view.viewport(), QPoint(58, y))
        qtbot.mouseRelease(view.viewport(), LEFT, pos=QPoint(58, y))
        assert view.textCursor().selectedText().strip() == "uno due", y
