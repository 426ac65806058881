"""What each key does on an item."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSlider

if TYPE_CHECKING:
    from vaglio.gui.rater.task_page import TaskPage

Key = Qt.Key
Scroll = QAbstractSlider.SliderAction


def take_key(page: "TaskPage", event: QKeyEvent) -> None:
    # Shift is allowed, since a French keyboard needs it for digits.
    plain = not event.modifiers() & (
        Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    )
    shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
    if event.matches(QKeySequence.StandardKey.Undo):
        page.undo()
    elif event.matches(QKeySequence.StandardKey.Copy):
        page.texts.copy()
    elif command := next((each for each in page.commands if each.matches(event)), None):
        page.use_aid(command.run)
    elif plain and event.text() in page.signs:
        if not event.isAutoRepeat():  # A key held down must not answer a whole item.
            page.type_sign(event.text())
    elif plain and (shortcut := _shortcuts(page, shifted=shifted).get(event.key())):
        if not (event.isAutoRepeat() and shortcut == page.advance):
            shortcut()
    else:
        event.ignore()


def _shortcuts(page: "TaskPage", *, shifted: bool) -> dict[int, Callable[[], object]]:
    own = page.terms.shortcuts(shifted=shifted) if page.terms and page.terms.isVisible() else {}
    if page.rule:
        own[Key.Key_R] = page.rule.setFocus
    keys: dict[int, Callable[[], object]] = {
        Key.Key_Escape: page.dismiss,
        Key.Key_F6: lambda: page.go_round(forward=not shifted),
        Key.Key_A: page.pass_the_rest,
        Key.Key_Return: page.advance,
        Key.Key_Enter: page.advance,
        Key.Key_Up: lambda: page.move_focus(-1),
        Key.Key_Down: lambda: page.move_focus(1),
        Key.Key_Left: lambda: page.step(-1),
        Key.Key_Right: lambda: page.step(1),
        Key.Key_Backspace: page.take_back,
        Key.Key_Delete: lambda: page.answer(page.focus, None),
        Key.Key_PageUp: lambda: page.texts.scroll_by(Scroll.SliderPageStepSub),
        Key.Key_PageDown: lambda: page.texts.scroll_by(Scroll.SliderPageStepAdd),
        Key.Key_Space: lambda: page.texts.scroll_by(Scroll.SliderPageStepAdd),
        Key.Key_C: page.comment.setFocus,
        Key.Key_U: page.go_to_unanswered,
    }
    if shifted:
        keys[Key.Key_Up] = lambda: page.grid.scroll_guide(Scroll.SliderPageStepSub)
        keys[Key.Key_Down] = lambda: page.grid.scroll_guide(Scroll.SliderPageStepAdd)
    if not page.hasFocus() and page.focusWidget() in (*page.texts.parts, page.grid.guide_area):
        # A caret at the end of its text passes these on, and must not leave the item.
        for arrow in (Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down):
            del keys[arrow]
    return own | keys
