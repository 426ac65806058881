"""F6 takes the keyboard round the parts of the rater's page, to read or work them."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from vaglio.gui.focus import reveal
from vaglio.gui.reading import Reader


def go_round(parts: Sequence[QWidget], *, forward: bool) -> None:
    """The first part is where the keyboard usually is."""
    now = QApplication.focusWidget()
    usable = [part for part in parts if part.isVisible() and part.isEnabled()]
    place = usable.index(now) if now in usable else 0
    part = usable[(place + (1 if forward else -1)) % len(usable)]
    if isinstance(part, Reader):
        part.give_caret()
    part.setFocus(Qt.FocusReason.TabFocusReason)
    reveal(part)
