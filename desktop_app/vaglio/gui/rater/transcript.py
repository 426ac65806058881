"""A whole document as one running text, which a screen reader can go through word by word."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr
from vaglio.gui import theme
from vaglio.gui.rater.aligned import AlignedTexts
from vaglio.gui.widgets import column

_PASSING = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason
_ONE_PARAGRAPH = dict.fromkeys(map(ord, "\n\r\u2029\ufdd0\ufdd1"), "\u2028")
_PARAGRAPHS_EACH = 3  # A segment's original, its output and an empty line.


class Transcript(QPlainTextEdit):
    """It covers the painted document while it has the keyboard, and has no height otherwise."""

    def __init__(self, texts: AlignedTexts, grid: Grid) -> None:
        super().__init__(readOnly=True)
        self._texts, self._names = texts, (grid.source_label, grid.output_label)
        self.setAccessibleName(tr("The whole document, segment by segment"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        by_keys = Qt.TextInteractionFlag.TextSelectableByKeyboard
        self.setTextInteractionFlags(self.textInteractionFlags() | by_keys)
        self.setFixedHeight(0)
        texts.setLayout(column(self))

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.document().isEmpty():
            texts = self._texts
            self.document().setDefaultFont(theme.font(texts.pixels))
            self.setPlainText("\n\n".join(map(self._segment, texts.shown)))
            self.setMaximumHeight(texts.screen().virtualSize().height())
            first = texts.current if texts.current in texts.shown else texts.first_segment()
            block = _PARAGRAPHS_EACH * texts.shown.index(first)
            self.setTextCursor(QTextCursor(self.document().findBlockByNumber(block)))
        super().focusInEvent(event)

    def _segment(self, number: int) -> str:
        sides = zip(self._names, self._texts.segments[number], strict=True)
        lines = (f"{number + 1} · {name}: {text}" for name, text in sides)
        return "\n".join(line.translate(_ONE_PARAGRAPH) for line in lines)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _PASSING:
            self.put_away()

    def put_away(self) -> None:
        """The painted document carries on from where the caret was."""
        if not self.document().isEmpty():
            place, shown = self.textCursor().blockNumber() // _PARAGRAPHS_EACH, self._texts.shown
            self.clear()
            self.setFixedHeight(0)
            self._texts.scroll_to(shown[min(place, len(shown) - 1)], 0, 0)
