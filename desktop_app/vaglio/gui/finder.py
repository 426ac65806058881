"""Files that are double-clicked on macOS, which sends them as events and not as arguments."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QDialog

from vaglio.domain.errors import VaglioError
from vaglio.gui import ask, windows
from vaglio.gui.coordinator.start_view import StartView
from vaglio.gui.coordinator.window import CoordinatorWindow


class FinderFiles(QObject):
    """It sees every event of the program, so other systems go without it."""

    def __init__(self) -> None:
        application = QApplication.instance()
        assert application
        super().__init__(application)
        application.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return False
        # The file that started Vaglio arrives once the start screen is up.
        idle = list(filter(_is_idle, QApplication.topLevelWidgets()))
        try:
            windows.open_window(Path(event.file()))
        except VaglioError as error:
            ask.tell(None, str(error))
        else:
            for window in idle:
                window.close()
        return True


def _is_idle(window: QObject) -> bool:
    return (
        isinstance(window, CoordinatorWindow)
        and window.isVisible()
        and isinstance(window.view, StartView)
        and not window.jobs.worker.pending
        and not any(form.isVisible() for form in window.findChildren(QDialog))
    )
