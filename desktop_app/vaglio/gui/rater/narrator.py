"""What a screen reader is told as the rater works, since the page keeps the keyboard itself."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from vaglio.domain.grid import Criterion, Grid, Option
from vaglio.domain.i18n import tr
from vaglio.gui.spoken import announce


def item_of(position: int, items: int) -> str:
    return tr("Item {n:,} of {items:,}", n=position + 1, items=items)


def _name(option: Option) -> str:
    return ", ".join(dict.fromkeys([option.short_name, option.label]))


def _state(criterion: Criterion, code: str | None) -> str:
    if code is None:
        return tr("{criterion}: not answered.", criterion=criterion.label)
    answer = _name(criterion.option(code))
    return tr("{criterion}: {answer}.", criterion=criterion.label, answer=answer)


class Narrator:
    """It says what has changed since it last spoke, whichever key or click changed it."""

    def __init__(self, page: QWidget, grid: Grid, items: int) -> None:
        self._page, self._grid, self._items = page, grid, items
        self._position: int | None = None
        self._answers: Mapping[str, str] = {}
        self._focus = self._feedback = ""
        self._is_held = True

    def hold(self, *, afresh: bool) -> None:
        """A screen reader drops what it is saying when the focus moves, so it waits for that."""
        self._is_held, self._focus = True, ""
        if afresh:
            self._position = None

    def release(self) -> None:
        self._is_held = False

    def follow(
        self, position: int, answers: Mapping[str, str], focus: str, choices: str, feedback: str
    ) -> None:
        """`choices` puts the focused criterion's question and options into words."""
        if self._is_held or not self._page.isVisible():
            return
        is_new, told = position != self._position, list[str]()
        moved = is_new or focus != self._focus
        if is_new:
            told.append(item_of(position, self._items))
        elif answers != self._answers:
            changed = (
                c for c in self._grid.criteria if answers.get(c.key) != self._answers.get(c.key)
            )
            told += (_state(c, answers.get(c.key)) for c in changed if not moved or c.key != focus)
        if feedback and feedback != self._feedback:
            told.append(feedback)
        if moved:
            told += _state(self._grid.criterion(focus), answers.get(focus)), choices
        self._position, self._answers = position, answers
        self._focus, self._feedback = focus, feedback
        if told:
            announce(self._page, "\n".join(told))
