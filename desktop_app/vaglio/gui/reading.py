"""An original beside an output."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPalette, QResizeEvent, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QAbstractSlider, QFrame, QScrollBar, QSizePolicy, QTextEdit, QWidget

from vaglio.actions.rating import length
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import trn
from vaglio.gui import theme
from vaglio.gui.fitting import SteadyLabel
from vaglio.gui.widgets import column, label, row

# Line heights, in font sizes.
_AIRY, _SNUG, _TIGHT = 1.5, 1.3, 1.2
_LINES_IN_A_LONG_TEXT = 35
_MOST_SAVED_BY_TIGHTENING = 1.3


def block_format(percent: float, above: float, hang: float = 0) -> QTextBlockFormat:
    block = QTextBlockFormat()
    block.setLineHeight(percent, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    block.setTopMargin(above)
    block.setLeftMargin(hang)
    block.setTextIndent(-hang)
    return block


def _counted(words: int, characters: int) -> str:
    in_words = trn("{n} word", "{n} words", words)
    return f"{in_words} · {trn('{n} character', '{n} characters', characters)}"


class Reader(QTextEdit):
    resized = Signal()
    clicked = Signal(QPoint)  # On the screen, where a click or a drag ended.

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def give_caret(self) -> None:
        """Which a screen reader follows line by line."""
        by_keys = Qt.TextInteractionFlag.TextSelectableByKeyboard
        self.setTextInteractionFlags(self.textInteractionFlags() | by_keys)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()

    def _on_a_line(self, event: QMouseEvent) -> QMouseEvent:
        """Qt takes any point in the gap below a line for that line's end."""
        point, reach = event.position().toPoint(), self.font().pixelSize() // 2
        for step in sorted(range(-reach, reach), key=abs):
            near = point + QPoint(0, step)
            caret = self.cursorRect(self.cursorForPosition(near))
            if caret.top() < near.y() < caret.bottom():
                state = event.button(), event.buttons(), event.modifiers()
                return QMouseEvent(event.type(), near, event.globalPosition(), *state)
        return event

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(self._on_a_line(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(self._on_a_line(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(self._on_a_line(event) if event.buttons() else event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(self._on_a_line(event))
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(event.globalPosition().toPoint())


class TextPane(QFrame):
    """A text under its name and its length."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName("card")
        self.counts = SteadyLabel(_counted(88_888, 888_888), size=12, spare=3)
        self.counts.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.counts.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setMinimumWidth(160)
        self.view = Reader()
        self.view.setAccessibleName(name)
        self.view.document().setDocumentMargin(1)
        self.view.setViewportMargins(3, 0, 0, 0)  # Room for the focus ring.
        self.bar = self.view.verticalScrollBar()
        # Its room is always kept, or its coming would wrap the text a second time.
        self.view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.bar.setEnabled(False)
        self.bar.rangeChanged.connect(lambda _, most: self.bar.setEnabled(most > 0))
        self.name = label(name, 13, bold=True, wrap=False)
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        header = row(self.name, self.counts)
        header.setContentsMargins(4, 0, 11, 0)
        layout = column(header, self.view, gap=3)
        layout.setContentsMargins(7, 7, 0, 2)
        self.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit_header()

    def fit_header(self) -> None:
        needed = self.name.sizeHint().width() + self.counts.width() + 32
        self.counts.setVisible(self.width() > needed)

    def drop_selection(self, selected_elsewhere: bool) -> None:
        if selected_elsewhere and (cursor := self.view.textCursor()).hasSelection():
            shown = self.bar.value()
            cursor.clearSelection()
            self.view.setTextCursor(cursor)
            self.bar.setValue(shown)

    def count(self, text: str) -> None:
        self.counts.setText(_counted(*length(text)))

    def set_text(self, text: str, pixels: int, line: float) -> float:
        """Returns how many times the text fills the pane."""
        if self.view.font().pixelSize() != pixels:
            self.view.setFont(theme.font(pixels))
        percent = 100 * line * pixels / self.view.fontMetrics().lineSpacing()
        document = self.view.document()
        cursor = QTextCursor(document)
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        cursor.setBlockFormat(block_format(percent, 0.4 * pixels))
        cursor.insertText(text)
        for number in (n for n, paragraph in enumerate(text.split("\n")) if not paragraph):
            QTextCursor(document.findBlockByNumber(number)).setBlockFormat(block_format(25, 0))
        cursor.endEditBlock()
        # Qt scrolls to the cursor whenever the view is shown or resized.
        self.view.moveCursor(QTextCursor.MoveOperation.Start)
        self.bar.setValue(0)
        return document.size().height() / max(1, self.view.viewport().height())


class TextPair(QWidget):
    """Both texts are always set alike, and scroll together while `linked`."""

    fitted = Signal()  # The texts were set afresh.

    def __init__(self, grid: Grid, pixels: int = 14, *, may_shrink: bool = False) -> None:
        super().__init__()
        self.source, self.output = self.panes = (
            TextPane(grid.source_label),
            TextPane(grid.output_label),
        )
        self.linked, self._following = True, False
        self._pixels, self._may_shrink, self.texts = pixels, may_shrink, ("", "")
        layout = row(*self.panes)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        for pane in self.panes:
            pane.view.resized.connect(self.refit)
        for pane, other in (self.panes, self.panes[::-1]):
            pane.view.copyAvailable.connect(other.drop_selection)
        self.source.bar.valueChanged.connect(lambda: self._follow(self.source.bar, self.output.bar))
        self.output.bar.valueChanged.connect(lambda: self._follow(self.output.bar, self.source.bar))

    def show_texts(self, source: str, output: str) -> None:
        self.texts = source, output
        for pane, text in zip(self.panes, self.texts, strict=True):
            pane.count(text)
        self._fit()

    def set_size(self, pixels: int) -> None:
        """A size that the reader chose is kept exactly."""
        self._pixels, self._may_shrink = pixels, False
        self.refit()

    def refit(self) -> None:
        shares = [pane.bar.value() / max(1, pane.bar.maximum()) for pane in self.panes]
        self._fit()
        for pane, share in zip(self.panes, shares, strict=True):
            pane.fit_header()
            pane.bar.setValue(round(share * pane.bar.maximum()))

    def _fit(self) -> None:
        """Texts that nearly fit are set a little closer, which spares the reader scrolling."""
        pixels = self._pixels
        room = self.source.view.viewport().height() / _LINES_IN_A_LONG_TEXT / pixels
        usual = pixels, min(max(room, _SNUG), _AIRY)
        if 1 < self._set(*usual) < _MOST_SAVED_BY_TIGHTENING:
            smaller = [(pixels - 1, _SNUG), (pixels - 1, _TIGHT)] * self._may_shrink
            for setting in [(pixels, _TIGHT), *smaller, usual]:
                if self._set(*setting) <= 1:
                    break
        self.fitted.emit()

    def _set(self, pixels: int, line: float) -> float:
        pairs = zip(self.panes, self.texts, strict=True)
        return max(pane.set_text(text, pixels, line) for pane, text in pairs)

    def copy(self) -> None:
        for pane in self.panes:
            pane.view.copy()

    def scroll_by(self, action: QAbstractSlider.SliderAction) -> None:
        bars = sorted((pane.bar for pane in self.panes), key=lambda bar: -bar.maximum())
        for bar in bars[:1] if self.linked else bars:
            bar.triggerAction(action)

    def _follow(self, leader: QScrollBar, follower: QScrollBar) -> None:
        if self.linked and not self._following and leader.maximum():
            self._following = True
            follower.setValue(round(leader.value() / leader.maximum() * follower.maximum()))
            self._following = False
