"""The way out of a classmate's file, to one's own in the same folder."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from vaglio.domain.files import RATER_SUFFIX
from vaglio.domain.i18n import tr
from vaglio.domain.names import folded
from vaglio.gui import ask, theme
from vaglio.gui.fitting import CentredCard
from vaglio.gui.spoken import announce
from vaglio.gui.widgets import STRETCH, Button, Notice, column, label, row


class ClassmatesPage(QWidget):
    """It goes by the files' names, and opens none but the chosen one."""

    def __init__(
        self,
        folder: Path,
        files: list[Path],
        choose: Callable[[Path], object],
        back: Callable[[], object],
    ) -> None:
        super().__init__()
        self._folder, self._files, self._choose, self._back = folder, files, choose, back
        self.search, self.names, self.notice = QLineEdit(), QListWidget(), Notice()
        self.search.setPlaceholderText(tr("Type your name"))
        self.search.setAccessibleName(self.search.placeholderText())
        self.names.setAccessibleName(tr("Rater files"))
        self.names.currentTextChanged.connect(lambda name: announce(self, name))
        self.search.textChanged.connect(self._narrow)
        for part in (self.search, self.names):
            part.setFont(theme.font(18))
        self.names.setStyleSheet("QListView::item { padding: 4px; }")
        self.names.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.names.setCursor(Qt.CursorShape.PointingHandCursor)
        self.names.setMinimumHeight(280)
        self.names.clicked.connect(self._open)
        buttons = row(
            Button(tr("Back"), back), STRETCH, Button(tr("Look elsewhere…"), self._browse)
        )
        parts = label(tr("Which is yours?"), 24, bold=True), self.search, self.names, self.notice
        self.setLayout(column(CentredCard(column(*parts, buttons, gap=12, margin=24), 560)))
        self.setFocusProxy(self.search)
        self._narrow("")

    def _narrow(self, typed: str) -> None:
        words = folded(typed).split()
        self._shown = [f for f in self._files if all(word in folded(f.stem) for word in words)]
        self.names.clear()
        self.names.addItems([file.stem for file in self._shown])
        if words:
            self.names.setCurrentRow(0)
        none = tr("No file in this folder has that name. Ask the coordinator for yours.")
        if not self._files:
            none = tr("This folder has no other rater file. Ask the coordinator for yours.")
        self.notice.say("" if self._shown else none)

    def _open(self) -> None:
        if self.names.currentRow() >= 0:
            self._choose(self._shown[self.names.currentRow()])

    def _browse(self) -> None:
        kinds = f"{tr('Rater files')} (*{RATER_SUFFIX})"
        if path := ask.file_to_open(self, tr("Open your file"), self._folder, kinds):
            self._choose(path)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        if event.key() == key.Key_Escape:
            self._back()
        elif event.key() in (key.Key_Return, key.Key_Enter) and not event.isAutoRepeat():
            focused = self.focusWidget()
            (focused.click if isinstance(focused, Button) else self._open)()
        elif event.key() in (key.Key_Up, key.Key_Down):
            place = self.names.currentRow() + (1 if event.key() == key.Key_Down else -1)
            self.names.setCurrentRow(max(0, min(place, self.names.count() - 1)))
        else:
            event.ignore()
