"""Saying which column of a form is which item and criterion."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from vaglio.actions.rating_import import in_blocks
from vaglio.domain.errors import VaglioError
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr
from vaglio.domain.rating_import import IGNORED, PARTICIPANT, REMARK, Question
from vaglio.gui.coordinator.forms import choices, fields
from vaglio.gui.spoken import named
from vaglio.gui.widgets import STRETCH, Button, Notice, column, framed, label, row

_ASKS, _TYPED = 3, ("document", "segment", "system", "group")
_WIDTHS = (38, 0, 80, 135, 88, 80, 100, 60)


class MappingEditor(QWidget):
    """It shows one file's columns at a time."""

    changed = Signal()

    def __init__(self, grid: Grid, mapping: Sequence[Question]) -> None:
        super().__init__()
        self._grid, self._forms = grid, dict[str, list[Question]]()
        for question in mapping:
            self._forms.setdefault(question.file, []).append(question)
        self.file = choices(((name, name) for name in self._forms), self._show)
        named(self.file, tr("File")).setHidden(len(self._forms) == 1)
        self.table, self.notice = self._table(), Notice()
        self.setLayout(column(self.file, self._blocks(), self.notice, self.table))
        cast(QBoxLayout, self.layout()).setStretchFactor(self.table, 1)
        self._show()

    @property
    def mapping(self) -> list[Question]:
        return [question for form in self._forms.values() for question in form]

    @property
    def _shown(self) -> list[Question]:
        return self._forms[self.file.currentData()]

    def _blocks(self) -> QWidget:
        self.start, self.group = QSpinBox(minimum=1, maximum=99_999), QLineEdit()
        self.group.setPlaceholderText(tr("none"))
        self.block = QLineEdit(", ".join(criterion.key for criterion in self._grid.criteria))
        self.block.setToolTip(tr("Write “comment” for a comment, and “-” to skip a question."))
        self.items = QPlainTextEdit(tabChangesFocus=True)
        self.items.setPlaceholderText(
            tr("One to a line, in order:\ndocument, system\ndocument, segment, system")
        )
        self.items.setFixedHeight(72)
        fill = Button(tr("Fill the table"), self._fill)
        last = row(self.start, label(tr("Group"), wrap=False), self.group, STRETCH, fill)
        form = fields(
            (tr("Questions repeat as"), self.block),
            (tr("For these items"), self.items),
            (tr("From column"), last),
        )
        form.setVerticalSpacing(6)
        return framed(column(form, margin=10))

    def _table(self) -> QTableWidget:
        table = named(QTableWidget(0, len(_WIDTHS)), tr("What each column asks"))
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        typed = [tr("Document"), tr("Segment"), tr("System"), tr("Group")]
        table.setHorizontalHeaderLabels(["", tr("Question"), tr("Example"), tr("Asks"), *typed])
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(32)
        for place, width in enumerate(_WIDTHS):
            table.setColumnWidth(place, max(width, table.horizontalHeader().sectionSizeHint(place)))
        table.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        table.itemChanged.connect(lambda item: self._edit(item.row()))
        return table

    def _show(self) -> None:
        asks = [(tr("Choose…"), ""), *((c.label, c.key) for c in self._grid.criteria)]
        asks += [
            (tr("Comment"), REMARK),
            (tr("Participant"), PARTICIPANT),
            (tr("Leave out"), IGNORED),
        ]
        self.table.blockSignals(True)
        self.table.setRowCount(len(self._shown))
        for line, question in enumerate(self._shown):
            for place, text in enumerate((str(question.column), question.header, question.example)):
                item = QTableWidgetItem(text)
                item.setFlags(Qt.ItemFlag.ItemIsEnabled)
                self.table.setItem(line, place, item)
            box = choices(asks, partial(self._edit, line))
            named(box, tr("What column {n} asks", n=question.column), question.header)
            box.setCurrentIndex(max(box.findData(question.asks), 0))
            self.table.setCellWidget(line, _ASKS, box)
            for place, name in enumerate(_TYPED, _ASKS + 1):
                self.table.setItem(line, place, QTableWidgetItem(getattr(question, name)))
        self.table.blockSignals(False)
        times = Counter(question.header for question in self._shown)
        free = [q for q in self._shown if q.asks != PARTICIPANT] or self._shown
        likely = [q for q in free if q.document or q.segment] or [
            q for q in free if q.header and times[q.header] > 1
        ]
        self.start.setValue((likely or free)[0].column)

    def _edit(self, line: int) -> None:
        cells = (self.table.model().index(line, _ASKS + 1 + n).data() for n in range(len(_TYPED)))
        document, segment, system, group = (cell.strip() for cell in cells)
        self._shown[line] = replace(
            self._shown[line],
            asks=cast(QComboBox, self.table.cellWidget(line, _ASKS)).currentData(),
            document=document,
            segment=segment,
            system=system,
            group=group,
        )
        self.changed.emit()

    def _fill(self) -> None:
        block, items = self.block.text().split(","), self.items.toPlainText().splitlines()
        try:
            filled = in_blocks(self._shown, block, items, self.start.value(), self.group.text())
        except VaglioError as error:
            self.notice.say(str(error), "danger")
            return
        self.notice.say("")
        self._shown[:] = filled
        self._show()
        self.changed.emit()
