"""Questions, the focus and the side bar, as they lead a coordinator from step to step."""

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from vaglio import api
from vaglio.gui import ask
from vaglio.gui.focus import Ring
from vaglio.gui.widgets import Button

Key = Qt.Key


@pytest.fixture
def parent(qtbot, themed):
    qtbot.addWidget(window := QWidget())
    return window


def when_asked(*keys, look=lambda question: None):
    def answer():
        question = QApplication.activeModalWidget()
        look(question)
        for key in keys:
            QTest.keyClick(question.focusWidget(), key)

    QTimer.singleShot(0, answer)


@pytest.mark.parametrize(
    ("keys", "choice"),
    [
        ([Key.Key_Return], None),
        ([Key.Key_Escape], None),
        ([Key.Key_Tab, Key.Key_Return], 0),
        ([Key.Key_Tab, Key.Key_Tab, Key.Key_Space], 1),
    ],
)
def test_a_choice_needs_more_than_enter(parent, keys, choice):
    when_asked(*keys)
    assert ask.choose(parent, "Which?", "Keep", "Replace") == choice


def test_cancel_comes_first_and_only_what_enter_presses_is_blue(parent):
    def look(question):
        buttons = sorted(question.findChildren(Button), key=Button.x)
        seen.append([(button.text(), button.objectName()) for button in buttons])

    seen = []
    when_asked(Key.Key_Return, look=look)
    assert not ask.confirm(parent, "Sure?", "Remove")
    when_asked("a", Key.Key_Return, look=look)
    assert ask.text(parent, "The code?") == "a"
    assert seen == [[("Cancel", ""), ("Remove", "")], [("Cancel", ""), ("Continue", "primary")]]
    when_asked("a", Key.Key_Escape)
    assert ask.text(parent, "The code?") == ""


@pytest.mark.parametrize(("warnings", "scrolls"), [(3, False), (80, True)])
def test_a_question_fits_the_screen(parent, warnings, scrolls):
    def look(question):
        hidden = question.findChild(QScrollArea).verticalScrollBar().maximum()
        seen.append((question.height() < question.screen().size().height(), hidden > 0))

    seen = []
    when_asked(Key.Key_Escape, look=look)
    ask.confirm(parent, "Sure?" + f"\n\n{ask.BULLET}{'A long warning. ' * 9}" * warnings, "Write")
    assert seen == [(True, scrolls)]


def test_a_page_gets_no_ring_when_the_focused_button_goes(open_window, stocked, qtbot):
    user = open_window(stocked.path)
    user.window.activateWindow()
    qtbot.waitUntil(user.window.isActiveWindow)
    user.click("Go to Raters")
    body = user.window.project.pages["raters"].body
    body.findChild(Button).setFocus()
    assert user.visible(Ring)
    body.fill(Button("Another"))
    assert not user.visible(Ring)
    qtbot.waitUntil(body.findChildren(Button)[-1].isVisible)
    qtbot.keyClick(user.window.focusWidget(), Key.Key_Tab)
    assert user.window.focusWidget().text() == "Another"


def test_a_low_window_drops_the_summaries_and_keeps_every_step(open_window, stocked):
    user = open_window(stocked.path)
    steps = user.window.project.steps.values()
    assert all(step.shows_summary for step in steps)
    user.window.setFixedHeight(470)
    user.settle()
    assert not any(step.shows_summary for step in steps)
    assert all(step.visibleRegion().boundingRect() == step.rect() for step in steps)


def test_training_leads_on_to_the_scored_round(open_window, stocked, tmp_path):
    def blue():
        user.click("Raters")
        return [b.text() for b in user.visible(Button) if b.objectName() == "primary"]

    issue = api.start_round(stocked, ["Anna"], tmp_path / "class", calibration=True, originals=1)
    session = api.RaterSession(issue.files[0].file)
    session.answer(0, "accuracy", "3")
    session.save()
    user = open_window(stocked.path)
    training = user.window.project.pages["training"]
    assert blue() == ["Go to Answers"]
    user.drop(tmp_path / "class")
    user.click("Agreement")
    user.click("Go to Training")
    assert training.isVisible() and not training.state()[0]
    assert blue() == ["Issue the scored round…"]
    user.click("Issue the scored round…")
    user.click("Write the rater files")
    assert blue() == ["Go to Answers"] and training.state()[0]
