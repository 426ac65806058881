"""Which window a file opens in. A rater's start imports nothing of the coordinator's."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMainWindow

from vaglio.domain.files import RATER_SUFFIX
from vaglio.gui.screen import show_fitted

if TYPE_CHECKING:
    from vaglio.actions.rating import Key

_open: list[QMainWindow] = []


def open_window(path: Path | None, key: "Key | None" = None) -> QMainWindow:
    window: QMainWindow
    if path and path.suffix.lower() == RATER_SUFFIX:
        from vaglio.gui.rater.window import RaterWindow

        window = RaterWindow(path, key, open_window)
    else:
        from vaglio.gui.coordinator.window import CoordinatorWindow

        window = CoordinatorWindow(path)
    if sys.platform == "darwin" and not _open:
        from vaglio.gui.finder import FinderFiles

        FinderFiles()
    _open[:] = [*(other for other in _open if other.isVisible()), window]
    show_fitted(window)
    return window
