"""Selections, highlights and titles in a `TextPair`, by the offsets of the stored texts."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QPalette, QTextBlock, QTextCursor
from PySide6.QtWidgets import QLabel, QTextEdit

from vaglio.domain.marks import Passage, Side, Title
from vaglio.gui.reading import TextPair
from vaglio.gui.shading import Positions, Shading
from vaglio.gui.widgets import label

_TITLE_LINE = 1.5  # In font sizes.


class PairMarkup(QObject):
    """Other texts in the pair clear it."""

    def __init__(self, pair: TextPair) -> None:
        super().__init__(pair)
        self._pair, self._views = pair, [pane.view for pane in pair.panes]
        self._labels: dict[Title, QLabel] = {}
        self._start_afresh()
        pair.fitted.connect(self._refitted)
        for side, pane in enumerate(pair.panes):
            pane.bar.valueChanged.connect(partial(self._paint, side))

    def _start_afresh(self) -> None:
        self._texts, self._shading = self._pair.texts, Shading()
        self._positions = [Positions(text, joins=True) for text in self._texts]
        self._drop_labels()

    def _drop_labels(self) -> None:
        while self._labels:
            _, gone = self._labels.popitem()
            gone.hide()
            gone.deleteLater()

    def _refitted(self) -> None:
        if self._texts is not self._pair.texts:
            self._start_afresh()
        self._make_room()
        for side in Side:
            self._paint(side)

    @property
    def selection(self) -> Passage | None:
        for side, view in enumerate(self._views):
            if (cursor := view.textCursor()).hasSelection():
                ends = cursor.selectionStart(), cursor.selectionEnd()
                return Passage(side, *map(self._positions[side].in_text, ends))
        return None

    def select(self, passage: Passage | None) -> None:
        for pane in self._pair.panes:
            pane.drop_selection(True)
        if passage:
            self._views[passage.side].setTextCursor(self._cursor(*passage))

    def reveal(self, passage: Passage) -> None:
        view = self._views[passage.side]
        line = view.cursorRect(self._cursor(passage.side, passage.start, passage.start))
        if not 0 <= line.top() <= view.viewport().height() - line.height():
            bar = view.verticalScrollBar()
            bar.setValue(bar.value() + line.top() - view.height() // 3)

    def first_shown(self, side: int) -> int:
        return self._offset_at(side, QPoint(0, 0))

    def place_at(self, on_screen: QPoint) -> Passage | None:
        for side, view in enumerate(self._views):
            if view.viewport().rect().contains(point := view.viewport().mapFromGlobal(on_screen)):
                return Passage(side, offset := self._offset_at(side, point), offset)
        return None

    def point_after(self, passage: Passage) -> QPoint:
        """On the screen, below its last word."""
        view = self._views[passage.side]
        line = view.cursorRect(self._cursor(passage.side, passage.end, passage.end))
        return view.viewport().mapToGlobal(QPoint(line.x(), min(line.bottom(), view.height())))

    def shade(self, shading: Shading) -> None:
        self._shading = shading
        for side in Side:
            self._paint(side)

    def show_titles(self, titles: Sequence[Title]) -> None:
        if list(titles) == list(self._labels):
            return
        self._drop_labels()
        for title in titles:
            made = self._labels[title] = label(title.text, bold=True, wrap=False)
            made.setParent(self._views[title.side].viewport())
            made.setForegroundRole(QPalette.ColorRole.Link)
            made.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            made.show()
        selection = self.selection
        self._pair.refit()
        self.select(selection)

    def _block(self, title: Title) -> QTextBlock:
        return self._cursor(title.side, title.start, title.start).block()

    def _make_room(self) -> None:
        """A title stands in its paragraph's margin, so the text's offsets stay as they are."""
        for side, view in enumerate(self._views):
            room, document = round(_TITLE_LINE * view.font().pixelSize()), view.document()
            blocks = [self._block(title) for title in self._labels if title.side == side]
            for block in blocks:
                look = block.blockFormat()
                look.setTopMargin(look.topMargin() + room)
                QTextCursor(block).setBlockFormat(look)
            # Qt ignores the first paragraph's own margin.
            top = document.documentMargin() + room * (document.firstBlock() in blocks)
            if (page := document.rootFrame().frameFormat()).topMargin() != top:
                page.setTopMargin(top)
                document.rootFrame().setFrameFormat(page)

    def _paint(self, side: int, _: int = 0) -> None:
        """Only what is on screen, since Qt goes through every highlight for every paragraph."""
        view = self._views[side]
        if self._texts is not self._pair.texts:
            return
        corner = view.viewport().rect().bottomRight() + QPoint(0, 2 * view.font().pixelSize())
        shown = self._offset_at(side, QPoint(0, -view.height())), self._offset_at(side, corner)
        selections = []
        for start, end, look in self._shading.within(side, *shown):
            selections.append(made := QTextEdit.ExtraSelection())
            made.cursor, made.format = self._cursor(side, start, end), look
        view.setExtraSelections(selections)
        for title, text in self._labels.items():
            if title.side == side:
                self._place(title, text)

    def _place(self, title: Title, text: QLabel) -> None:
        view, font = self._views[title.side], text.font()
        font.setPixelSize(view.font().pixelSize() - 1)
        text.setFont(font)
        width, height = view.viewport().width() - 2, round(_TITLE_LINE * view.font().pixelSize())
        text.setText(text.fontMetrics().elidedText(title.text, Qt.TextElideMode.ElideRight, width))
        top = view.cursorRect(QTextCursor(self._block(title))).top()
        text.setGeometry(1, top - height, width, height)

    def _offset_at(self, side: int, point: QPoint) -> int:
        return self._positions[side].in_text(self._views[side].cursorForPosition(point).position())

    def _cursor(self, side: int, start: int, end: int) -> QTextCursor:
        cursor, positions = QTextCursor(self._views[side].document()), self._positions[side]
        cursor.setPosition(positions.in_qt(start))
        cursor.setPosition(positions.in_qt(end), QTextCursor.MoveMode.KeepAnchor)
        return cursor
