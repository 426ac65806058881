"""A table on screen, which can be copied."""

import textwrap
from html import escape
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QMimeData,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFontMetricsF,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QMenu, QTableView, QToolTip, QWidget

from vaglio.actions import copying
from vaglio.domain.i18n import tr
from vaglio.gui import theme
from vaglio.gui.focus import reveal
from vaglio.gui.spoken import announce
from vaglio.report.tables import TextTable

Index = QModelIndex | QPersistentModelIndex
Role, Align = Qt.ItemDataRole, Qt.AlignmentFlag
_ROW_HEIGHT = 27
_WIDEST_COLUMN, _LEAST_FOR_TEXT = 460, 200
_ALWAYS_FITS, _HEADER_LINE = 24, 16  # Characters.


def _longest(cells: list[str]) -> list[str]:
    """Candidates for the widest. Sorting all of a long table would hold up the window."""
    return [*sorted(set(cells[:2_000]), key=len)[-20:], max(cells, key=len, default="")]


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
        if role == Role.AccessibleDescriptionRole:
            is_link = (index.row(), index.column()) in self._table.links
            return tr("Press Enter to see its items.") if is_link else None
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

    def __init__(self, table: TextTable, most_rows: int = 100, signature: str = "") -> None:
        super().__init__()
        self.table, self._signature = table, signature
        self.setModel(_Model(table, self))
        self.setAccessibleName(tr("Table: {columns}", columns=", ".join(table.headers[:6])))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        is_prose = any(cell.endswith("…") for row in table.rows[:20] for cell in row)
        elide = Qt.TextElideMode  # Paths and names differ at both ends; prose is cut only once.
        self.setTextElideMode(elide.ElideRight if is_prose else elide.ElideMiddle)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.horizontalHeader().customContextMenuRequested.connect(self._show_header_menu)
        metrics, headers = QFontMetricsF(theme.font(14)), list(map(_header_lines, table.headers))
        header_height = 32 + round(metrics.lineSpacing()) * (max(map(len, headers)) - 1)
        self.horizontalHeader().setFixedHeight(header_height)
        self._height = header_height + 3 + _ROW_HEIGHT * min(len(table.rows), most_rows)
        self.setFixedHeight(self._height)
        self._widths = [
            26 + max(map(metrics.horizontalAdvance, [*lines, *_longest(cells)]))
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

    def copy(self) -> None:
        """All of it, whatever is selected."""
        copied = QMimeData()
        copied.setText(copying.tab_separated(self.table, self._signature))
        copied.setHtml(copying.html_table(self.table, self._signature))
        QGuiApplication.clipboard().setMimeData(copied)
        corner = self.mapToGlobal(self.visibleRegion().boundingRect().topLeft())
        QToolTip.showText(corner, done := tr("The whole table is copied."), self)
        announce(self, done)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        cell = self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).center())
        self._show_menu(cell if by_key else event.globalPos())

    def _show_header_menu(self, place: QPoint) -> None:
        self._show_menu(self.horizontalHeader().mapToGlobal(place))

    def _show_menu(self, place: QPoint) -> None:
        menu, index = QMenu(self), self.indexAt(self.viewport().mapFromGlobal(place))
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Copy the table"), QKeySequence.StandardKey.Copy, self.copy)
        if index.isValid():
            text = copying.copied_cell(index.data(), self.table.numeric[index.column()])
            menu.addAction(tr("Copy this cell"), lambda: QGuiApplication.clipboard().setText(text))
        menu.popup(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif self.table.links and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open(self.currentIndex())
        else:
            super().keyPressEvent(event)
            if event.isAccepted():
                reveal(self)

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
