"""A booklet as a grid of tasks by criteria, worked with the keyboard."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from vaglio.actions.entering import Cell
from vaglio.domain.answers import COMMENT
from vaglio.domain.i18n import tr
from vaglio.gui import theme
from vaglio.gui.coordinator.paper.paper_typing import Typing

Index = QModelIndex | QPersistentModelIndex
Role, Key = Qt.ItemDataRole, Qt.Key
_ROOT = QModelIndex()
_LEADING = 2  # The task's number and its code.
_ROW_HEIGHT, _LEADING_WIDTHS = 32, (56, 104)


class _Model(QAbstractTableModel):
    def __init__(self, typing: Typing) -> None:
        super().__init__()
        self.typing, self._grid = typing, typing.booklet.round.grid
        asked = {key for _, key in typing.cells}
        self.keys = [*(c.key for c in self._grid.criteria if c.key in asked), COMMENT]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.typing.booklet.lines)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return _LEADING + len(self.keys)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if role != Role.DisplayRole or orientation != Qt.Orientation.Horizontal:
            return None
        labels = (self._grid.criterion(key).label for key in self.keys[:-1])
        return [tr("Task"), tr("Code"), *labels, tr("Comment")][section]

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        typing, colours, row = self.typing, theme.colours(), index.row()
        line = typing.booklet.lines[row]
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if index.column() < _LEADING:
            return (str(row + 1), line.code)[index.column()] if role == Role.DisplayRole else None
        cell = row, self.keys[index.column() - _LEADING]
        is_asked, is_typed = cell[1] in (*line.criteria, COMMENT), cell in typing.entries
        if role == Role.DisplayRole:
            return self._shown(cell) if is_asked else "/"
        if role == Role.FontRole:
            return theme.font(14, bold=is_typed and cell[1] != COMMENT)
        if role == Role.ForegroundRole:
            return QColor(colours.text if is_typed or cell == typing.cell else colours.muted)
        if role == Role.BackgroundRole and not is_asked:
            return QColor(colours.window)
        if role == Role.BackgroundRole and self._replaces(cell):
            return QColor(colours.caution)
        return None

    def _replaces(self, cell: Cell) -> bool:
        recorded = self.typing.recorded(cell)
        return bool(recorded) and self.typing.text(cell) != recorded

    def _shown(self, cell: Cell) -> str:
        typing, value = self.typing, self.typing.text(cell)
        if cell[1] == COMMENT:
            return " ".join(value.split())
        if cell == typing.cell and typing.digits:
            return f"{typing.digits}_"
        criterion = self._grid.criterion(cell[1])
        keys = dict(zip((o.code for o in criterion.worded), criterion.digits, strict=True))
        key = keys.get(value, value)
        if self._replaces(cell):
            old = typing.recorded(cell) or ""
            return tr("{new} (was {old})", new=key or "–", old=keys.get(old, old))
        if not value:
            return "–" * (cell in typing.blanks)
        name = criterion.option(value).short_name
        return key if name == key else f"{key} {name}"


class _Shading(QStyledItemDelegate):
    """The theme's style sheet makes Qt ignore a cell's background."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if colour := index.data(Role.BackgroundRole):
            painter.fillRect(option.rect, colour)
        super().paint(painter, option, index)


class EntryGrid(QTableView):
    changed = Signal()
    refused = Signal(str)  # A key that is no answer here.
    words_wanted = Signal(bool)  # True for a rule, False for a comment.

    def __init__(self) -> None:
        super().__init__()
        self._model: _Model | None = None
        self.setAccessibleName(tr("Answers"))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setItemDelegate(_Shading(self))
        self.setStyleSheet("QTableView { outline: 0; }")
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().setMinimumSectionSize(_LEADING_WIDTHS[0])
        self.pressed.connect(self._pick)

    def show_typing(self, typing: Typing | None) -> None:
        model = _Model(typing) if typing else None
        self.setModel(model)
        self._model, header = model, self.horizontalHeader()
        if model:
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            for column, width in enumerate(_LEADING_WIDTHS):
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
                header.resizeSection(column, max(width, header.sectionSizeHint(column)))
        self._follow()

    def _cursor(self) -> QModelIndex:
        if not self._model or not (cell := self._model.typing.cell):
            return _ROOT
        return self._model.index(cell[0], _LEADING + self._model.keys.index(cell[1]))

    def _follow(self) -> None:
        if (cursor := self._cursor()).isValid():
            self.setCurrentIndex(cursor)
        self.viewport().update()
        self.changed.emit()

    def _pick(self, index: QModelIndex) -> None:
        assert self._model
        key = self._model.keys[max(0, index.column() - _LEADING)]
        self._model.typing.pick(index.row(), key)
        self._follow()
        if key == COMMENT:
            self.words_wanted.emit(False)

    def _commands(self, typing: Typing) -> dict[int, Callable[[], object]]:
        row, key = typing.cell or typing.cells[-1]
        return {
            Key.Key_Space: typing.blank,
            Key.Key_Backspace: typing.back,
            Key.Key_Delete: typing.erase,
            Key.Key_Left: lambda: typing.move_to(typing.place - 1),
            Key.Key_Right: lambda: typing.move_to(typing.place + 1),
            Key.Key_Up: lambda: typing.pick(row - 1, key),
            Key.Key_Down: lambda: typing.pick(row + 1, key),
            Key.Key_Home: lambda: typing.move_to(0),
            Key.Key_C: lambda: self.words_wanted.emit(False),
            Key.Key_R: lambda: self.words_wanted.emit(typing.booklet.arbitrates),
        }

    def keyPressEvent(self, event: QKeyEvent) -> None:
        held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        if not self._model or event.modifiers() & held:
            event.ignore()
            return
        typing, sign = self._model.typing, event.text()
        command = self._commands(typing).get(event.key())
        if not command and not sign.isalnum():
            event.ignore()
        elif event.isAutoRepeat() and sign:
            return  # A key held down must neither fill nor empty a booklet.
        elif command:
            command()
            self._follow()
        elif typing.type(sign):
            self._follow()
        else:
            self.refused.emit(sign)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (cursor := self._cursor()).isValid():
            with QPainter(self.viewport()) as painter:
                painter.setPen(QPen(QColor(theme.colours().accent), 2))
                painter.drawRect(self.visualRect(cursor).adjusted(1, 1, -1, -1))
