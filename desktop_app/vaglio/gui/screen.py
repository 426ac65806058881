"""Putting windows on the screen."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget


def show_fitted(window: QWidget) -> None:
    # Small screens, such as a school's 1366 by 768, need every pixel.
    if window.screen().availableGeometry().height() < window.height() + 40:
        window.showMaximized()
    else:
        window.show()


def toggle_full_screen(window: QWidget) -> None:
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)


def add_full_screen_keys(window: QWidget) -> None:
    """F11, which macOS keeps for itself, and the system's own. A key bound twice would be dead."""
    usual = QKeySequence.keyBindings(QKeySequence.StandardKey.FullScreen)
    for keys in {QKeySequence("F11"), *usual}:
        QShortcut(keys, window, lambda: toggle_full_screen(window))
