"""One item: the two texts and the grid, worked with six keys or the mouse."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QAbstractSlider, QWidget

from vaglio.actions.rating import RaterSession
from vaglio.domain.answers import COMMENT
from vaglio.domain.i18n import tr, trn
from vaglio.gui import theme
from vaglio.gui.rater.activity import ActiveClock
from vaglio.gui.rater.comment import CommentBox
from vaglio.gui.rater.grid_panel import GridPanel
from vaglio.gui.reading import TextPair
from vaglio.gui.widgets import Button, column, framed, restyle, row

Key = Qt.Key
Scroll = QAbstractSlider.SliderAction
_LARGEST_GRID_TEXT = 20


class TaskPage(QWidget):
    changed = Signal()  # An answer, a comment or the position.
    finished = Signal()

    def __init__(self, session: RaterSession, clock: ActiveClock, pixels: int) -> None:
        super().__init__()
        self._session, self._clock, self._pixels = session, clock, pixels
        grid = session.cover.grid
        self.texts = TextPair(grid, pixels, may_shrink=not theme.settings().contains("text_size"))
        self.grid = GridPanel(grid, min(pixels, _LARGEST_GRID_TEXT))
        self.comment = CommentBox()
        self.back = Button(tr("Back"), lambda: self.step(-1), repeats=True)
        self.skip = Button(tr("Skip"), lambda: self.step(1), repeats=True)
        self.next = Button("", self.advance)
        self.next.setFixedSize(116, 32)
        for button in (self.back, self.skip, self.next):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._footer = row(self.comment, self.back, self.skip, self.next, gap=6)
        self._side = framed(column(self.grid, self._footer, gap=6), "bare")
        layout = row(self.texts, self._side)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        # A click on a text leaves the keyboard where it is, so that a comment can quote it.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._connect()
        self._show(session.position)

    def _connect(self) -> None:
        self.grid.answered.connect(self.answer)
        self.grid.focused.connect(self._focus_on)
        self.comment.edited.connect(self._save_comment)
        self.comment.left.connect(self.setFocus)
        self.comment.quoting.connect(self.texts.copy)
        self.comment.opened.connect(self._make_room)
        for pane in self.texts.panes:
            pane.bar.valueChanged.connect(lambda: self._clock.touch())

    def _make_room(self, typing: bool) -> None:
        for button in (self.back, self.skip):
            button.setVisible(not typing)
        self._footer.setAlignment(self.next, Qt.AlignmentFlag.AlignBottom)

    @property
    def _asked(self) -> tuple[str, ...]:
        return self._session.tasks[self._session.position].criteria

    def set_size(self, pixels: int) -> None:
        self._pixels = pixels
        self.texts.set_size(pixels)
        self.grid.set_size(min(pixels, _LARGEST_GRID_TEXT))
        self._fit_side()
        self.refresh()

    def restore_fonts(self) -> None:
        """A new style sheet resets them."""
        self.texts.refit()
        self.grid.set_size(min(self._pixels, _LARGEST_GRID_TEXT))
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_side()

    def _fit_side(self) -> None:
        usual = min(30 * min(self._pixels, _LARGEST_GRID_TEXT), round(self.width() * 0.38))
        for_labels = min(self.grid.width_for_labels, round(self.width() * 0.44))
        self._side.setFixedWidth(max(370, usual, for_labels))

    def go_to(self, position: int, focus: str | None = None) -> None:
        self.comment.flush()
        self.setFocus()
        self._show(position, focus)
        self.changed.emit()

    def _show(self, position: int, focus: str | None = None) -> None:
        task = self._session.tasks[position]
        self._session.position = position
        self._typed: list[tuple[str, str | None]] = []
        self.texts.show_texts(task.source, task.output)
        self.focus = focus or (self._session.missing(position) or task.criteria)[0]
        self.refresh()

    def refresh(self) -> None:
        session, position = self._session, self._session.position
        response = session.response(position)
        self.grid.show_state(self._asked, response.options, self.focus)
        if not self.comment.hasFocus():
            self.comment.show_comment(response.comment)
        is_last, left = position + 1 == len(session.tasks), session.unanswered[position]
        self.back.setEnabled(position > 0)
        self.skip.setEnabled(not is_last)
        onwards = tr("Finish") if is_last else tr("Next")
        self.next.setText(trn("{n} to answer", "{n} to answer", left) if left else onwards)
        restyle(self.next, "" if left else "primary")

    def _focus_on(self, key: str) -> None:
        self.setFocus()
        self.focus = key
        self.refresh()

    def _neighbour(self, key: str, offset: int) -> str:
        return self._asked[max(0, min(self._asked.index(key) + offset, len(self._asked) - 1))]

    def answer(self, key: str, code: str | None) -> None:
        session = self._session
        before = session.response(session.position).options.get(key)
        self._clock.spend(lambda ms: session.answer(session.position, key, code, active_ms=ms))
        self._focus_on(key if code is None else self._neighbour(key, 1))
        if code is not None:
            self._typed.append((key, before))
        self.changed.emit()

    def _take_back(self) -> None:
        """As in typing: the latest answer on this item, not the one that the focus moved on to."""
        if self._typed:
            key, before = self._typed.pop()
            self._session.answer(self._session.position, key, before)
            self._focus_on(key)
            self.changed.emit()

    def _save_comment(self, text: str) -> None:
        session = self._session
        self._clock.spend(lambda ms: session.comment(session.position, text, active_ms=ms))
        self.changed.emit()

    def undo(self) -> None:
        self.comment.flush()
        if step := self._session.undo():
            self.go_to(step.position, None if step.criterion == COMMENT else step.criterion)

    def step(self, offset: int) -> None:
        if 0 <= self._session.position + offset < len(self._session.tasks):
            self.go_to(self._session.position + offset)

    def advance(self) -> None:
        """To the first missing answer, or else to the next item."""
        session = self._session
        if missing := session.missing(session.position):
            self._focus_on(missing[0])
        elif session.position + 1 < len(session.tasks):
            self.step(1)
        else:
            self.comment.flush()
            self.finished.emit()

    def go_to_unanswered(self) -> None:
        unfinished = self._session.unfinished()
        later = [position for position in unfinished if position > self._session.position]
        if unfinished:
            self.go_to((later or unfinished)[0])

    def _shortcuts(self) -> dict[int, Callable[[], object]]:
        return {
            Key.Key_Return: self.advance,
            Key.Key_Enter: self.advance,
            Key.Key_Up: lambda: self._focus_on(self._neighbour(self.focus, -1)),
            Key.Key_Down: lambda: self._focus_on(self._neighbour(self.focus, 1)),
            Key.Key_Left: lambda: self.step(-1),
            Key.Key_Right: lambda: self.step(1),
            Key.Key_Backspace: self._take_back,
            Key.Key_Delete: lambda: self.answer(self.focus, None),
            Key.Key_PageUp: lambda: self.texts.scroll_by(Scroll.SliderPageStepSub),
            Key.Key_PageDown: lambda: self.texts.scroll_by(Scroll.SliderPageStepAdd),
            Key.Key_Space: lambda: self.texts.scroll_by(Scroll.SliderPageStepAdd),
            Key.Key_C: self.comment.setFocus,
            Key.Key_U: self.go_to_unanswered,
        }

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._clock.touch()
        criterion = self._session.cover.grid.criterion(self.focus)
        codes = dict(zip(criterion.digits, criterion.codes, strict=True))
        # Shift is allowed, since a French keyboard needs it for digits.
        plain = not event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        )
        if event.matches(QKeySequence.StandardKey.Undo):
            self.undo()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.texts.copy()
        elif plain and event.text() in codes:
            if not event.isAutoRepeat():  # A key held down must not answer a whole item.
                self.answer(self.focus, codes[event.text()])
        elif plain and (shortcut := self._shortcuts().get(event.key())):
            if not (event.isAutoRepeat() and shortcut == self.advance):
                shortcut()
        else:
            event.ignore()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab moves between criteria, so that the keyboard never leaves the page."""
        if self.hasFocus():
            self._focus_on(self._neighbour(self.focus, 1 if forward else -1))
        return self.hasFocus()
