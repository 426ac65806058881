"""Questions and messages that wait for the user."""

from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox, QWidget

from vaglio.domain.faults import print_fault
from vaglio.domain.i18n import tr
from vaglio.gui.focus import set_order, stops
from vaglio.gui.spoken import named
from vaglio.gui.widgets import STRETCH, Button, Part, column, framed, label, row, scrolling

BULLET = "• "
_NARROW, _WIDE, _SHORT_TEXT = 480, 680, 300
_MOST_OF_SCREEN = 0.6


def _paragraph(text: str) -> Part:
    if not text.startswith(BULLET):
        return label(text)
    bullet = column(label(BULLET, wrap=False), STRETCH, gap=0)
    line = row(bullet, label(text.removeprefix(BULLET)), gap=4)
    line.setStretch(1, 1)
    return line


class Question(QDialog):
    """Its buttons stand as in a form. A text that is too long for the screen scrolls."""

    def __init__(self, parent: QWidget, text: str, buttons: list[Button], *fields: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleDescription(text)
        self.cancel = Button(tr("Cancel"), self.reject)
        words = framed(column(*map(_paragraph, text.split("\n\n")), gap=10), "bare")
        area = named(scrolling(words), tr("Contents"))
        answers = row(STRETCH, self.cancel, *buttons)
        self.setLayout(column(area, *fields, answers, gap=18, margin=22))
        self.ensurePolished()
        width = max(_NARROW if len(text) < _SHORT_TEXT else _WIDE, answers.sizeHint().width())
        needed = words.heightForWidth(width)
        room = round(self.screen().availableGeometry().height() * _MOST_OF_SCREEN)
        area.setFixedSize(width, min(needed, room))
        if needed > room:
            area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_order(stops(self))

    def answer(self) -> int:
        result = self.exec()
        self.deleteLater()
        return result


def tell(parent: QWidget | None, text: str) -> None:
    box = QMessageBox(parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setIcon(QMessageBox.Icon.Information)
    box.exec()


def choose(parent: QWidget, text: str, *choices: str) -> int | None:
    """The number of the choice made, or None if cancelled.

    Most choices cannot be undone, so the focus starts on Cancel. No button is blue, because in a
    form that is the one that Enter presses.
    """
    buttons = [Button(choice) for choice in choices]
    question = Question(parent, text, buttons)
    for result, button in enumerate(buttons, 1):
        button.clicked.connect(lambda *_, result=result: question.done(result))
    question.cancel.setDefault(True)
    question.cancel.setFocus()
    chosen = question.answer()
    return chosen - 1 if chosen else None


def confirm(parent: QWidget, text: str, action: str) -> bool:
    return choose(parent, text, action) == 0


def text(parent: QWidget, question: str, *, secret: bool = False) -> str:
    """Empty if cancelled."""
    field, onwards = named(QLineEdit(), question), Button(tr("Continue"), look="primary")
    if secret:
        field.setEchoMode(QLineEdit.EchoMode.Password)
    dialog = Question(parent, question, [onwards], field)
    onwards.clicked.connect(dialog.accept)
    onwards.setDefault(True)
    field.setFocus()
    return field.text() if dialog.answer() else ""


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
