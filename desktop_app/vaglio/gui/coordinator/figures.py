"""Tables and charts on screen."""

import textwrap
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QWidget

from vaglio.domain.i18n import tr
from vaglio.gui import theme
from vaglio.gui.widgets import column, framed, label
from vaglio.report.drawing import FONT_SIZE, Chart, Ink
from vaglio.report.tables import TextTable
from vaglio.report.views import View

Index = QModelIndex | QPersistentModelIndex
Role, Align = Qt.ItemDataRole, Qt.AlignmentFlag
_ROW_HEIGHT = 27
_WIDEST_COLUMN, _LEAST_FOR_TEXT = 460, 200
_ALWAYS_FITS, _HEADER_LINE = 24, 16  # Characters.
_CHART_PIXELS = 13
_LINES_ON_SCREEN = 22
_CHART_LINES = 400
_CHART_LINES_ON_TOP = 40


def _header_lines(header: str) -> list[str]:
    """A long name above short figures would push other columns out of sight."""
    return textwrap.wrap(header, _HEADER_LINE) if len(header) > _ALWAYS_FITS else [header]


class _Model(QAbstractTableModel):
    def __init__(self, table: TextTable, parent: QWidget) -> None:
        super().__init__(parent)
        self._table = table

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._table.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._table.headers)

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        side = Align.AlignRight if self._table.numeric[column] else Align.AlignLeft
        return side | Align.AlignVCenter

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self._table.rows[index.row()][index.column()]
        if role == Role.ForegroundRole and (index.row(), index.column()) in self._table.links:
            return QColor(theme.colours().accent)
        if role == Role.FontRole and (index.row(), index.column()) in self._table.links:
            font = theme.font(14)
            font.setUnderline(True)
            return font
        if (
            role == Role.ToolTipRole
            and len(text := self._table.rows[index.row()][index.column()]) > _ALWAYS_FITS
        ):
            return f"<qt>{escape(text)}</qt>"
        return self._alignment(index.column()) if role == Role.TextAlignmentRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == Role.DisplayRole:
            return "\n".join(_header_lines(self._table.headers[section]))
        return self._alignment(section) if role == Role.TextAlignmentRole else None


class Table(QTableView):
    """As high as its rows, up to `most_rows`. A click or Enter on a linked figure opens it."""

    opened = Signal(object)

    def __init__(self, table: TextTable, most_rows: int = 100) -> None:
        super().__init__()
        self.table = table
        self.setModel(_Model(table, self))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        metrics, headers = QFontMetricsF(theme.font(14)), list(map(_header_lines, table.headers))
        header_height = 32 + round(metrics.lineSpacing()) * (max(map(len, headers)) - 1)
        self.horizontalHeader().setFixedHeight(header_height)
        self._height = header_height + 3 + _ROW_HEIGHT * min(len(table.rows), most_rows)
        self.setFixedHeight(self._height)
        self._widths = [
            26 + max(map(metrics.horizontalAdvance, [*lines, *sorted(set(cells), key=len)[-20:]]))
            for lines, *cells in zip(headers, *table.rows, strict=True)
        ]

        if table.links:
            self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
            self.setMouseTracking(True)
            self.clicked.connect(self.open)
            self.entered.connect(self._point)

    def _point(self, index: QModelIndex) -> None:
        is_link, shape = (index.row(), index.column()) in self.table.links, Qt.CursorShape
        self.viewport().setCursor(shape.PointingHandCursor if is_link else shape.ArrowCursor)

    def open(self, index: QModelIndex) -> None:
        if figure := self.table.links.get((index.row(), index.column())):
            self.opened.emit(figure)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.table.links and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        painter, first = QPainter(self.viewport()), self.rowAt(0)
        painter.setPen(QColor(theme.colours().rule))
        shown = range(first + 1, first + 1 + self.height() // _ROW_HEIGHT)
        for y in map(self.rowViewportPosition, self.table.section_starts.intersection(shown)):
            painter.drawLine(0, y, self.width(), y)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # The widest columns give way before the table scrolls sideways.
        for widest in range(_WIDEST_COLUMN, _LEAST_FOR_TEXT - 1, -5):
            widths = [min(width, widest) for width in self._widths]
            if (spare := self.viewport().width() - sum(widths)) >= 0:
                break
        for number, width in enumerate(widths):
            self.setColumnWidth(number, int(width + max(0, spare) / len(widths)))
        self.setFixedHeight(self._height + 10 * (spare < 0))


class ChartView(QWidget):
    """The chart's canvas on screen. Points are scaled up to the window's text size."""

    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self._chart, self._zoom = chart, _CHART_PIXELS / FONT_SIZE
        self._fonts = {bold: theme.font(_CHART_PIXELS, bold=bold) for bold in (False, True)}
        self._metrics = {bold: QFontMetricsF(font) for bold, font in self._fonts.items()}
        self.ink = Ink()
        self.setFixedHeight(round(chart.height * self._zoom))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        self.ink = Ink(colours.text, colours.muted, colours.rule, colours.accent)
        with QPainter(self) as self._painter:
            self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._chart.draw(self, self.width() / self._zoom)

    def width_of(self, text: str, bold: bool = False) -> float:
        return self._metrics[bold].horizontalAdvance(text) / self._zoom

    def text(self, x: float, middle: float, text: str, colour: str, bold: bool = False) -> None:
        self._painter.setFont(self._fonts[bold])
        self._painter.setPen(QColor(colour))
        self._painter.drawText(QPointF(x, middle + FONT_SIZE * 0.35) * self._zoom, text)

    def line(
        self, start: tuple[float, float], end: tuple[float, float], colour: str, width: float
    ) -> None:
        self._painter.setPen(QPen(QColor(colour), width * self._zoom))
        self._painter.drawLine(QPointF(*start) * self._zoom, QPointF(*end) * self._zoom)

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        shape = QRectF(x * self._zoom, y * self._zoom, width * self._zoom, height * self._zoom)
        self._painter.fillRect(shape, QColor(colour))

    def dot(self, x: float, y: float, radius: float, colour: str) -> None:
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(QColor(colour))
        self._painter.drawEllipse(
            QPointF(x, y) * self._zoom, radius * self._zoom, radius * self._zoom
        )


def chart_cards(chart: Chart | None) -> list[QWidget]:
    """None for a chart that is empty, or too long to read."""
    if not chart or not 0 < len(chart.lines) <= _CHART_LINES:
        return []
    return [framed(column(*map(ChartView, chart.parts(_LINES_ON_SCREEN)), margin=16))]


def view_parts(
    views: Sequence[View], opened: Callable[[Any], object] | None = None
) -> list[QWidget]:
    """How to read them and any findings come once, above the first."""
    how_to_read, *findings = dict.fromkeys(note for view in views for note in view.notes)
    if opened:
        how_to_read += " " + tr("Click an underlined figure to see its items.")
    parts: list[QWidget] = [label(how_to_read, 13, muted=True), *map(label, findings)]
    for view in views:
        table, chart = Table(view.table), chart_cards(view.chart)
        if opened:
            table.opened.connect(opened)
        parts += [label(view.title, 16, bold=True)] if view.title else []
        is_long = view.chart and len(view.chart.lines) > _CHART_LINES_ON_TOP
        parts += [table, *chart] if is_long else [*chart, table]
    for text in filter(None, dict.fromkeys(view.signature for view in views)):
        parts.append(signature := label(text, 12, muted=True))
        signature.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return parts
