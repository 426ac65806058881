"""The menu entry that makes files open on a double click."""

import sys

from PySide6.QtWidgets import QMenu

from vaglio.domain.errors import VaglioError
from vaglio.domain.i18n import tr
from vaglio.gui import ask


def add_double_click(menu: QMenu) -> None:
    """The system is asked only as the menu opens, which keeps the start quick."""

    def show_state() -> None:
        from vaglio.actions.associations import files_are_associated

        entry.setChecked(files_are_associated())

    def switch() -> None:
        from vaglio.actions.associations import associate_files

        try:
            outcome = associate_files(undo=not entry.isChecked())
        except VaglioError as error:
            outcome = str(error)
        ask.tell(menu.parentWidget(), outcome)

    entry = menu.addAction(tr("Open Vaglio’s files on a double click"), switch)
    entry.setCheckable(True)
    entry.setVisible(sys.platform != "darwin")
    menu.aboutToShow.connect(show_state)
