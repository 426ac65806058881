"""Questions and messages that wait for the user."""

from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QInputDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QWidget,
)

from vaglio.domain.faults import print_fault
from vaglio.domain.i18n import tr
from vaglio.gui.widgets import literal


def _box(parent: QWidget | None, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setIcon(QMessageBox.Icon.Information)
    return box


def tell(parent: QWidget | None, text: str) -> None:
    _box(parent, text).exec()


def choose(parent: QWidget, text: str, *choices: str) -> int | None:
    """The number of the choice made. Enter and Escape both cancel, which gives None."""
    box = _box(parent, text)
    box.setIcon(QMessageBox.Icon.Question)
    buttons = [box.addButton(literal(c), QMessageBox.ButtonRole.AcceptRole) for c in choices]
    buttons[0].setObjectName("primary")
    box.style().polish(buttons[0])
    box.setDefaultButton(box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
    box.exec()
    return next((n for n, button in enumerate(buttons) if button is box.clickedButton()), None)


def confirm(parent: QWidget, text: str, action: str) -> bool:
    return choose(parent, text, action) == 0


def text(parent: QWidget, question: str, *, secret: bool = False) -> str:
    """Empty if cancelled."""
    dialog = QInputDialog(parent)
    dialog.setLabelText(literal(question))
    if secret:
        dialog.setTextEchoMode(QLineEdit.EchoMode.Password)
    dialog.setOkButtonText(tr("Continue"))
    dialog.setCancelButtonText(tr("Cancel"))
    for prompt in dialog.findChildren(QLabel):
        prompt.setTextFormat(Qt.TextFormat.PlainText)
        prompt.setWordWrap(True)
    return dialog.textValue() if dialog.exec() else ""


def report_fault(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """A fault of Vaglio's own. Most users have no terminal in which to see it."""
    print_fault(kind, error, trace)
    if issubclass(kind, KeyboardInterrupt):
        QApplication.closeAllWindows()
    elif QApplication.platformName() != "offscreen":
        wording = tr("Vaglio met an unexpected fault. What was saved is unharmed.")
        tell(QApplication.activeWindow(), f"{wording}\n\n{kind.__name__}: {error}")


def files_to_open(parent: QWidget, title: str, folder: Path, kinds: str) -> list[Path]:
    return list(map(Path, QFileDialog.getOpenFileNames(parent, title, str(folder), kinds)[0]))


def file_to_open(parent: QWidget, title: str, folder: Path, kinds: str) -> Path | None:
    name = QFileDialog.getOpenFileName(parent, title, str(folder), kinds)[0]
    return Path(name) if name else None


def file_to_save(parent: QWidget, title: str, proposed: Path, *, replace: bool) -> Path | None:
    """Without `replace` the dialog does not offer to overwrite, since the action would refuse."""
    dialog = QFileDialog(parent, title, str(proposed.parent), f"*{proposed.suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(proposed.suffix)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replace)
    dialog.selectFile(proposed.name)
    return Path(dialog.selectedFiles()[0]) if dialog.exec() else None


def folder(parent: QWidget, title: str, start: Path) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(start))
    return Path(name) if name else None


def reveal(path: Path) -> None:
    """Open a folder or document in the system's own program."""
    QDesktopServices.openUrl(QUrl.fromLocalFile(path.absolute()))


def table_files() -> str:
    patterns = "*.csv *.tsv *.txt *.xlsx *.xlsm *.xls *.ods *.jsonl *.json"
    return f"{tr('Tables')} ({patterns});;{tr('All files')} (*)"
