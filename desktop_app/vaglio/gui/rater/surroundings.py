"""What is shown around an item: its place in the original and, for an arbiter, the dispute."""

from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame

from vaglio.domain.context import Context
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import quoted, tr
from vaglio.gui import theme
from vaglio.gui.reading import Reader, block_format
from vaglio.gui.widgets import column

_QUOTED_CHARACTERS = 240
_PLACE_LINES, _MOST_DISPUTE_LINES = 12, 13


class _Card(QFrame):
    def __init__(self, look: str, name: str, pixels: int) -> None:
        super().__init__()
        self.setObjectName(look)
        self.pixels, self.view = pixels, Reader()
        self.most_height = 1000
        self.view.setAccessibleName(name)
        self.view.setObjectName("bare")
        self.view.document().setDocumentMargin(2)
        self.setLayout(column(self.view, margin=7))

    def write(self, lines: list[list[tuple[str, str]]]) -> None:
        """Each piece is a text and its look: "bold", "muted", "marked" or none."""
        self.view.clear()
        cursor = QTextCursor(self.view.document())
        cursor.beginEditBlock()
        for number, pieces in enumerate(lines):
            if number:
                cursor.insertBlock(block_format(108, 0.4 * self.pixels))
            for text, kind in pieces:
                look = QTextCharFormat()
                look.setFont(theme.font(self.pixels - 1, bold=kind == "bold"))
                if kind == "muted":
                    look.setForeground(QColor(theme.colours().muted))
                elif kind == "marked":  # No sign is put before it: stray signs are being judged.
                    look.setBackground(QColor(theme.colours().tint))
                cursor.insertText(" ".join(text.split("\n")), look)
        cursor.endEditBlock()
        self.view.moveCursor(QTextCursor.MoveOperation.Start)


class PlaceCard(_Card):
    def __init__(self, pixels: int) -> None:
        super().__init__("card", tr("In the original"), pixels)

    def show_place(self, context: Context, source: str) -> None:
        self.setVisible(bool(context.place))
        if not context.place:
            return
        half = _QUOTED_CHARACTERS // 2
        own = source if len(source) <= 2 * half else f"{source[:half]} … {source[-half:]}"
        heading = [(self.view.accessibleName() + "   ", "bold"), (context.whereabouts, "muted")]
        around = [
            (context.before, "muted"),
            (own, "marked"),
            (context.after, "muted"),
        ]
        self.write([heading, *([piece] for piece in around if piece[0])])
        self.setFixedHeight(min(round(_PLACE_LINES * 1.25 * self.pixels), self.most_height))


class DisputeCard(_Card):
    def __init__(self, grid: Grid, pixels: int) -> None:
        super().__init__("caution", tr("The raters’ answers, in random order"), pixels)
        self._grid = grid
        self.view.document().documentLayout().documentSizeChanged.connect(lambda: self._fit())

    def show_dispute(self, context: Context) -> None:
        answers = []
        for key, codes in context.given.items():
            criterion = self._grid.criterion(key)
            names = " / ".join(criterion.option(code).short_name for code in codes)
            whole = [text.replace(" ", "\xa0") for text in (f"{criterion.label}: ", names)]
            answers += [(whole[0], "bold"), (whole[1] + "     ", "")]
        lines = [[(self.view.accessibleName(), "muted")], answers]
        lines += [[(quoted(remark), "")] for remark in context.remarks]
        self.write(lines)
        self._fit()

    def _fit(self) -> None:
        wanted = min(self.view.document().size().height(), _MOST_DISPUTE_LINES * self.pixels)
        self.setFixedHeight(min(round(wanted) + 16, self.most_height))
