"""The rater's window in four languages, in large text, by keyboard and for a screen reader."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QFontMetrics
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

import users
from rater_screens import build_rater_files, copies, tour
from screen_faults import cut_off, name_of, out_of_reach, shown, unnamed
from test_contrast import MARKS, TEXT, contrast
from vaglio import api
from vaglio.domain import timing
from vaglio.domain.i18n import Locale, current_language
from vaglio.gui import language, shading, theme
from vaglio.gui.focus import Ring
from vaglio.gui.locking import UnlockPage
from vaglio.gui.rater.criteria import CriterionRow
from vaglio.gui.rater.task_page import TaskPage
from vaglio.gui.widgets import MenuButton

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
DOUBLED_SCREEN = (960, 490)  # What is left of 1920 by 1080 when the system scales it by two.


@pytest.fixture(autouse=True)
def english_again(themed):
    yield
    language.use(Locale("en"))


@pytest.fixture(scope="session")
def rater_files(tmp_path_factory, demo, legal_demo):
    return build_rater_files(tmp_path_factory.mktemp("raters"), demo.blank, legal_demo.blank)


@pytest.fixture
def rater(open_file, files):
    return open_file(files["Anna"]).start()


@pytest.fixture
def heard(monkeypatch):
    messages = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda e: messages.append(e.message()))
    return messages


def cramped(window):
    """What the rater's own controls need, besides room for their words."""
    for control in shown(window, QAbstractButton) + shown(window, QLabel):
        if control.text() and control.height() < control.fontMetrics().height():
            yield f"“{control.text()}” is too low"
    for page in shown(window, TaskPage):
        pixels = window.zoom.controls
        for row in shown(window, CriterionRow):
            bold = QFontMetrics(theme.font(pixels, bold=True))
            if row.least_width > row.width() + 4 or row.name_room < bold.horizontalAdvance(
                row.criterion.label
            ):
                yield f"the row “{row.criterion.label}” is cut off"
        focused = page.grid.rows[page.focus]
        if focused.visibleRegion().boundingRect() != focused.rect():
            yield "the focused criterion is hidden"
        texts = [page.texts.reading] if page.texts.reading else page.texts.pair.panes
        for part in (*texts, page.grid.guide_area, page.next):
            bottom = part.mapTo(window, part.rect().bottomLeft()).y()
            if bottom >= window.height() or (
                part is not page.next and part.height() < 2.5 * pixels
            ):
                yield f"{type(part).__name__} has no room"


def nameless(window):
    """Also those that only F6 or the mouse reaches."""
    yield from unnamed(window)
    for control in shown(window, QAbstractButton):
        if not any(map(str.isalnum, name_of(control))):
            yield f"the button “{control.text()}” has no name"
    focused = window.focusWidget()
    if not name_of(focused).strip():
        yield f"{type(focused).__name__} has the keyboard and no name"


@pytest.mark.parametrize(
    ("code", "pixels", "screen"),
    [
        *((code, 14, users.SMALL_SCREEN) for code in ("en", "it", "de", "fr")),
        ("de", 28, users.SMALL_SCREEN),
        ("de", 14, DOUBLED_SCREEN),
    ],
)
def test_every_screen_is_whole_and_named(
    code, pixels, screen, open_file, rater_files, tmp_path, monkeypatch
):
    monkeypatch.setattr(users, "SMALL_SCREEN", screen)
    language.use(Locale(code))
    theme.settings().setValue("text_size", pixels)
    faults = {}
    for name, window in tour(open_file, copies(rater_files, tmp_path)):
        assert window.size().toTuple() == screen
        assert min(each.font().pixelSize() for each in shown(window, QLabel)) >= pixels - 2
        by_tab = () if shown(window, TaskPage) else out_of_reach(window)
        for fault in (*cut_off(window), *cramped(window), *nameless(window), *by_tab):
            faults.setdefault(fault, name)
    assert not faults, "\n".join(f"{name}: {fault}" for fault, name in faults.items())


def test_the_keys_reach_twice_the_size_and_come_back(open_file, files):
    rater = open_file(files["Anna"])
    rater.press(*[Key.Key_Plus] * 6, modifier=CONTROL)
    rater.start()
    assert "200%" in [button.text() for button in shown(rater.window, MenuButton)]
    parts = rater.task.texts.pair.source.view, rater.task.grid.rows["clarity"], rater.task.next
    assert [part.font().pixelSize() for part in parts] == [28] * 3
    bar = rater.task.grid.guide_area.verticalScrollBar()
    rater.press(*[Key.Key_Down] * 9, modifier=SHIFT)
    assert bar.value() == bar.maximum() > 0 and rater.task.focus == "accuracy"
    rater.press(Key.Key_0, modifier=CONTROL)
    rater.settle()
    assert [part.font().pixelSize() for part in parts] == [14] * 3
    assert rater.saved().options == {} and not list(cut_off(rater.window))


def choose_language(rater, name):
    (button,) = (b for b in shown(rater.window, MenuButton) if b.text().endswith("…"))
    button.click()
    menu = button.opened
    next(action for action in menu.actions() if action.text() == name).trigger()
    menu.close()
    rater.window.activateWindow()  # As a desktop does.
    rater.settle()


def test_changing_language_loses_no_answer_undo_or_time(open_file, stocked, tmp_path, monkeypatch):
    now = [0]
    monkeypatch.setattr(timing, "_now_ms", lambda: now[0])
    rater = open_file(api.start_round(stocked, ["Anna"], tmp_path, minutes=30).files[0].file)
    rater.start().press(Key.Key_Right, "45c", "half", Key.Key_Escape, Key.Key_F1)
    now[0] += 10 * 60_000
    choose_language(rater, "Italiano")
    assert "Invio" in rater.window.welcome.start.text() and current_language() == "it"
    rater.start().press("3")
    saved = rater.saved(1)
    assert (list(saved.options.values()), saved.comment) == (["4", "5", "3"], "half")
    assert rater.work.bar.saved.text() == "Salvato" and rater.work.session.can_undo
    assert rater.work.session.clock.left_ms == 20 * 60_000
    now[0] += 20 * 60_000
    rater.work.countdown.check()
    rater.press(Key.Key_F1)
    choose_language(rater, "English")
    rater.start()
    assert rater.work.hand_in.isVisible() and not rater.task.isEnabled()


def test_the_unlock_page_changes_language_and_keeps_what_is_typed(open_file, rater_files):
    rater = open_file(rater_files.encrypted)
    rater.press("abc")
    choose_language(rater, "Deutsch")
    (page,) = shown(rater.window, UnlockPage)
    assert page.field.text() == "abc" and page.field.hasFocus()
    assert "Entsperren" in [button.text() for button in shown(rater.window, QAbstractButton)]


def test_items_criteria_options_and_answers_are_announced(open_file, files, heard):
    rater = open_file(files["Anna"])
    rater.qtbot.waitUntil(lambda: rater.window.work is not None)
    heard.clear()  # Of the notice that the folder is temporary.
    rater.start()
    accuracy, language = rater.work.session.cover.grid.criteria[:2]
    (first,) = heard
    assert first.startswith(f"Item 1 of 8\nAccuracy: not answered.\n{accuracy.question}")
    assert all(option.description in first for option in accuracy.options)
    rater.press("4")
    assert heard[-1].startswith(f"Accuracy: 4, {accuracy.option('4').label}.\nLanguage: not")
    assert language.option("5").description in heard[-1]
    rater.press(Key.Key_Up, Key.Key_Delete)
    assert heard[-2].startswith("Accuracy: 4") and heard[-1] == "Accuracy: not answered."
    rater.press(Key.Key_Right)
    rater.settle()
    assert heard[-1].startswith("Item 2 of 8") and len(heard) == 5


def test_an_option_tells_its_description_and_state(rater):
    rater.press("2")
    for button in rater.task.grid.rows["accuracy"].buttons:
        told = QAccessible.queryAccessibleInterface(button)
        assert told.text(QAccessible.Text.Description) == button.option.description
        assert bool(told.state().checked) == (button.option.code == "2")


def test_failed_saving_and_the_last_minutes_are_announced(
    open_file, stocked, tmp_path, monkeypatch, heard
):
    now = [0]
    monkeypatch.setattr(timing, "_now_ms", lambda: now[0])
    path = api.start_round(stocked, ["Anna"], tmp_path / "out", minutes=7).files[0].file
    rater = open_file(path).start()
    path.parent.rename(tmp_path / "gone")
    rater.press("4")
    rater.settle()
    assert "Save them elsewhere now." in heard[-1]
    (tmp_path / "gone").rename(path.parent)
    rater.work.saver.save()
    rater.settle()
    assert heard[-1] == "Saved"
    heard.clear()
    for now[0] in range(0, 7 * 60_000 + 1, 5_000):
        rater.work.countdown.check()
    assert heard == ["5 min left", "60 s left", "10 s left", "Time is up"]


def test_f6_goes_round_the_parts_and_f10_opens_the_menu(rater):
    visited = []
    for _ in range(4):
        rater.press(Key.Key_F6)
        visited.append(name_of(focused := rater.window.focusWidget()))
        assert focused is rater.task or focused.findChild(Ring).isVisible()
    assert visited == ["Original", "Rewrite", "Guide to the criterion", "Criteria"]
    rater.press(Key.Key_F6, *[Key.Key_Right] * 30, Key.Key_Escape, "3")
    assert rater.position == 0 and rater.saved().options == {"accuracy": "3"}
    rater.press(Key.Key_F10)
    rater.qtbot.keyClick(QApplication.activePopupWidget(), Key.Key_Return)
    assert rater.work.hand_in.isVisible()
    rater.press(Key.Key_Tab, Key.Key_Down, Key.Key_Down, Key.Key_Return)
    assert rater.position == 2


def test_a_whole_document_is_read_through_the_text_interface(open_file, legal, tmp_path):
    rater = open_file(api.start_round(legal, ["Anna"], tmp_path).files[0].file).start()
    rater.task.go_to(len(rater.work.session.tasks) - 1)
    rater.press(Key.Key_F6)
    told = QAccessible.queryAccessibleInterface(rater.window.focusWidget())
    words = told.textInterface().text(0, told.textInterface().characterCount())
    segments = rater.task.texts.document.segments
    assert len(segments) == 3 and all(text in words for pair in segments for text in pair)
    rater.press(Key.Key_Right, Key.Key_Escape)
    assert rater.task.hasFocus() and not rater.task.texts.transcript.height()


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_highlights_and_option_keys_have_contrast(colours, rater, monkeypatch):
    monkeypatch.setattr(theme, "_current", colours)
    for look in shading.Look:
        made = shading._format(look, 1)
        over, card = made.background().color(), bytes.fromhex(colours.card[1:])
        pairs = zip(over.getRgb()[:3], card, strict=True)
        behind = bytes(round(a * over.alphaF() + b * (1 - over.alphaF())) for a, b in pairs)
        assert contrast(made.foreground().color().name(), f"#{behind.hex()}") >= TEXT, look
    key = rater.task.grid.rows["clarity"].buttons[0].grab().toImage()
    assert contrast(key.pixelColor(0, key.height() // 2).name(), colours.card) >= MARKS
