"""Views of running text: an original beside an output, and a grid's instructions."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QResizeEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QScrollBar, QTextEdit

from vaglio.actions.rating import length
from vaglio.domain.grid import Criterion, Grid
from vaglio.domain.i18n import tr, trn
from vaglio.gui import theme
from vaglio.gui.widgets import STRETCH, column, label, row

_LINES_TO_FIT = 34.5


def _block(line: float, above: float, left: float = 0, hang: float = 0) -> QTextBlockFormat:
    block = QTextBlockFormat()
    block.setLineHeight(line, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    block.setTopMargin(above)
    block.setLeftMargin(left + hang)
    block.setTextIndent(-hang)
    return block


class _Reader(QTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("bare")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)


class TextPane(QFrame):
    """A text under its name and its length."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName("card")
        self.name = label(name, 13, bold=True, wrap=False)
        self.counts = label("", 12, muted=True, wrap=False)
        self.view = _Reader()
        self.view.setAccessibleName(name)
        self.view.document().setDocumentMargin(2)
        self.bar = self.view.verticalScrollBar()
        header = row(self.name, STRETCH, self.counts)
        header.setContentsMargins(2, 0, 8, 0)
        layout = column(header, self.view, gap=4)
        layout.setContentsMargins(10, 8, 4, 2)
        self.setLayout(layout)
        self.set_size(14)

    def set_size(self, pixels: int) -> None:
        self.view.setFont(theme.font(pixels))
        self._space_lines()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._space_lines()

    def _space_lines(self) -> None:
        """As airy as the height allows while 2,000 characters still show without scrolling."""
        pixels = self.view.font().pixelSize()
        line = min(max((self.height() - 40) / _LINES_TO_FIT, 1.25 * pixels), 1.5 * pixels)
        self._format = _block(100 * line / self.view.fontMetrics().lineSpacing(), 0.4 * pixels)
        cursor = QTextCursor(self.view.document())
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.setBlockFormat(self._format)

    def show_text(self, text: str) -> None:
        words, characters = length(text)
        counts = (
            trn("{n} word", "{n} words", words),
            trn("{n} character", "{n} characters", characters),
        )
        self.counts.setText(" · ".join(counts))
        cursor = QTextCursor(self.view.document())
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        cursor.setBlockFormat(self._format)
        cursor.insertText(text)
        cursor.endEditBlock()
        self.view.moveCursor(QTextCursor.MoveOperation.Start)
        self.bar.setValue(0)


class ScrollLink:
    """Keeps two texts at the same share of their lengths."""

    def __init__(self, first: QScrollBar, second: QScrollBar) -> None:
        self.linked, self._following = True, False
        first.valueChanged.connect(lambda: self._follow(first, second))
        second.valueChanged.connect(lambda: self._follow(second, first))

    def _follow(self, leader: QScrollBar, follower: QScrollBar) -> None:
        if self.linked and not self._following and leader.maximum():
            self._following = True
            follower.setValue(round(leader.value() / leader.maximum() * follower.maximum()))
            self._following = False


class Instructions(_Reader):
    """A grid in full: instructions, then each criterion's levels, guidance and examples."""

    def __init__(self, grid: Grid, pixels: int = 15) -> None:
        super().__init__()
        self.setObjectName("card")
        self._grid, self._starts = grid, dict[str, int]()
        self.document().setDocumentMargin(24)
        self.set_size(pixels)

    def set_size(self, pixels: int) -> None:
        self._pixels, self._colours = pixels, theme.colours()
        self.clear()
        self._cursor = QTextCursor(self.document())
        self._cursor.beginEditBlock()
        self._add(self._grid.title, above=0, larger=7)
        for instruction in self._grid.instructions:
            self._add(instruction)
        for criterion in self._grid.criteria:
            self._add_criterion(criterion)
        self._add(self._grid.credit, above=2, muted=True)
        self._cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _add_criterion(self, criterion: Criterion) -> None:
        self._add(criterion.label, above=1.8, larger=3)
        self._starts[criterion.key] = self._cursor.position()
        self._add(criterion.question, above=0.2)
        for digit, option in zip(criterion.digits, criterion.options, strict=True):
            self._add(option.description, f"{digit}\t{option.label}. ", above=0.3)
        for point in criterion.guidance:
            self._add(point, "•\t", above=0.4)
        for example in criterion.examples:
            grid = self._grid
            texts = [(grid.source_label, example.source), (grid.output_label, example.output)]
            lines = [f"{name}: {text}" for name, text in texts if text]
            self._add("\u2028".join(["", *lines, example.note]), "\t" + tr("Example"), muted=True)

    def _add(
        self, text: str, lead: str = "", *, above: float = 0.6, larger: int = 0, muted: bool = False
    ) -> None:
        if not text and not lead:
            return
        hang = 1.5 * self._pixels if lead else 0
        block = _block(110, above * self._pixels, hang=hang)
        self.setTabStopDistance(1.5 * self._pixels)
        if self._cursor.position():
            self._cursor.insertBlock(block)
        for part, bold in ((lead, True), (text, larger > 0)):
            look = QTextCharFormat()
            look.setFont(theme.font(self._pixels + larger, bold=bold))
            if muted:
                look.setForeground(QColor(self._colours.muted))
            self._cursor.insertText(part.replace("\n", "\u2028"), look)

    def scroll_to(self, key: str) -> None:
        block = self.document().findBlock(self._starts[key])
        top = self.document().documentLayout().blockBoundingRect(block).top()
        self.verticalScrollBar().setValue(round(top) - self._pixels)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._colours is not theme.colours():
            self.set_size(self._pixels)
