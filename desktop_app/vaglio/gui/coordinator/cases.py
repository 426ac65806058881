"""Items one by one: the texts, the answers, the verdicts and the remarks."""

from collections.abc import Sequence

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QAbstractItemView, QListView, QWidget

from vaglio.domain.grid import Grid, Outcome
from vaglio.domain.i18n import quoted, tr
from vaglio.domain.review import Case, Verdict
from vaglio.gui.coordinator.figures import Table
from vaglio.gui.coordinator.marked_pair import MarkedPair
from vaglio.gui.coordinator.page import Body
from vaglio.gui.widgets import column, label, row
from vaglio.report import wording
from vaglio.report.tables import Column, table_of


def name_list(names: list[str], width: int) -> QListView:
    made = QListView(uniformItemSizes=True)
    made.setModel(QStringListModel(names, made))
    made.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    made.setTextElideMode(Qt.TextElideMode.ElideMiddle)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setStyleSheet("QListView::item { padding: 3px 6px; }")
    made.setFixedWidth(width)
    return made


class CaseBrowser(QWidget):
    def __init__(self, cases: Sequence[Case], grid: Grid) -> None:
        super().__init__()
        self.cases, self._grid = cases, grid
        self.list = name_list(list(map(self._name, cases)), 270)
        self.list.setAccessibleName(tr("Items"))
        self.marked, self._said = MarkedPair(grid), Body()
        self.pair = self.marked.pair
        details = column(self.marked, self._said)
        details.setStretch(0, 3 if any(case.marks for case in cases) else 2)
        details.setStretch(1, 2)
        self.setLayout(row(self.list, details))
        self.setMinimumHeight(400)
        self.list.selectionModel().currentChanged.connect(lambda: self._show())
        self.list.setCurrentIndex(self.list.model().index(0, 0))

    def _name(self, case: Case) -> str:
        disputed = [self._grid.criterion(v.criterion).label for v in case.verdicts if v.is_dispute]
        more = f" +{len(disputed) - 1}" * (len(disputed) > 1)
        return f"{case.place} · {wording.counted_name(case) or disputed[0] + more}"

    def _show(self) -> None:
        def names(verdict: Verdict, codes: list[str]) -> str:
            criterion = self._grid.criterion(verdict.criterion)
            return " / ".join(criterion.option(code).short_name for code in codes)

        def stands_out(verdict: Verdict) -> bool:
            options = map(self._grid.criterion(verdict.criterion).option, verdict.given)
            return verdict.is_dispute or any(option.outcome == Outcome.FAIL for option in options)

        case = self.cases[self.list.currentIndex().row()]
        self.pair.show_texts(case.source, case.output)
        self.marked.show_marks(case.marks)
        table = table_of(
            sorted(case.verdicts, key=lambda verdict: not stands_out(verdict)),
            Column(tr("Criterion"), lambda v: self._grid.criterion(v.criterion).label),
            Column(tr("Answers"), lambda v: names(v, v.given)),
            Column(tr("Verdict"), lambda v: names(v, [v.value]) if v.value else wording.UNDEFINED),
            Column(tr("Basis"), lambda v: wording.basis_name(v.basis)),
            section=stands_out,
        )
        self._said.fill(*(label(quoted(remark)) for remark in case.remarks), Table(table))
