"""An original to read through, with what will be replaced marked in it."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget

from vaglio.domain.i18n import tr
from vaglio.domain.pseudonyms import Occurrence, Pseudonym
from vaglio.gui import theme
from vaglio.gui.coordinator.forms import choices
from vaglio.gui.rater.wrapping import utf16
from vaglio.gui.reading import Reader, block_format
from vaglio.gui.widgets import Button, column, row

Spans = Callable[[str], list[tuple[int, int, Pseudonym]]]


class MarkedDocument(QWidget):
    selected = Signal(str)

    def __init__(self, documents: Mapping[str, list[str]]) -> None:
        super().__init__()
        self._documents = documents
        self._spans: Spans = lambda text: []
        self.names = choices(((name, name) for name in documents), self._fill)
        self.names.setAccessibleName(tr("Document"))
        self.view = Reader()
        self.view.setObjectName("card")
        self.view.document().setDocumentMargin(10)
        self.view.selectionChanged.connect(self._pass_selection_on)
        steps = [(tr("Previous"), lambda: self._step(-1)), (tr("Next"), lambda: self._step(1))]
        buttons = [Button(name, step, "quiet", repeats=True) for name, step in steps]
        for button in buttons:
            button.setAutoDefault(False)
        header = row(self.names, *buttons, gap=4)
        header.setStretch(0, 1)
        self.setLayout(column(header, self.view, gap=6))
        self._fill()

    def _pass_selection_on(self) -> None:
        if text := " ".join(self.view.textCursor().selectedText().split()):
            self.selected.emit(text)

    def _step(self, offset: int) -> None:
        self.names.setCurrentIndex((self.names.currentIndex() + offset) % self.names.count())
        self._fill()

    def _fill(self) -> None:
        self._segments = self._documents[self.names.currentData()]
        self.view.clear()
        cursor = QTextCursor(self.view.document())
        cursor.setBlockFormat(block_format(115, 6))
        cursor.insertText("\n".join(self._segments))
        self.view.moveCursor(QTextCursor.MoveOperation.Start)
        self.mark(self._spans)

    def mark(self, spans: Spans) -> None:
        self._spans, marks, offset = spans, [], 0
        look = QTextCharFormat()
        look.setBackground(QColor(theme.colours().marker))
        for text in self._segments:
            for start, end, _ in spans(text):
                cursor = QTextCursor(self.view.document())
                cursor.setPosition(offset + utf16(text[:start]))
                cursor.setPosition(offset + utf16(text[:end]), QTextCursor.MoveMode.KeepAnchor)
                marks.append(mark := QTextEdit.ExtraSelection())
                mark.cursor, mark.format = cursor, look
            offset += utf16(text) + 1
        self.view.setExtraSelections(marks)

    def go_to(self, occurrence: Occurrence) -> None:
        if occurrence.document != self.names.currentData():
            self.names.setCurrentIndex(self.names.findData(occurrence.document))
            self._fill()
        cursor = self.view.textCursor()
        cursor.setPosition(utf16("\n".join(self._segments)[: occurrence.start]))
        self.view.setTextCursor(cursor)
        bar = self.view.verticalScrollBar()
        bar.setValue(bar.value() + self.view.cursorRect().top() - self.view.height() // 3)
