"""The grid beside the texts: all criteria, and the guide to the focused one."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QFrame, QScrollArea, QStackedLayout

from vaglio.domain.grid import Grid
from vaglio.gui import theme
from vaglio.gui.rater.criteria import CriterionRow
from vaglio.gui.rater.guide import Guide
from vaglio.gui.widgets import column, framed, scrolling

_ROWS_WITHOUT_SCROLLING = 9


class GridPanel(QFrame):
    answered = Signal(str, str)
    focused = Signal(str)

    def __init__(self, grid: Grid, pixels: int) -> None:
        super().__init__()
        self.setObjectName("card")
        self._grid = grid
        self._asked: Sequence[str] = ()
        self.rows = {criterion.key: CriterionRow(criterion) for criterion in grid.criteria}
        for each in self.rows.values():
            each.answered.connect(self.answered)
            each.focused.connect(self.focused)
        self._criteria = scrolling(framed(column(*self.rows.values(), gap=0), "bare"))
        self.guides: dict[str, Guide] = {}
        self.guide_areas: dict[str, QScrollArea] = {key: scrolling() for key in self.rows}
        self._stack = QStackedLayout()
        self.setLayout(column(self._criteria, self._stack, gap=7, margin=7))
        for area in self.guide_areas.values():
            self._stack.addWidget(area)
        self.set_size(pixels)

    def set_size(self, pixels: int) -> None:
        metrics = QFontMetrics(theme.font(pixels, bold=True))
        names = max(metrics.horizontalAdvance(criterion.label) for criterion in self._grid.criteria)
        for criterion in self._grid.criteria:
            self.rows[criterion.key].set_size(pixels, min(names, 11 * pixels) + 36)
            guide = self.guides[criterion.key] = Guide(criterion, self._grid.reminder, pixels - 1)
            guide.setObjectName("bare")
            guide.answered.connect(self.answered)
            self.guide_areas[criterion.key].setWidget(guide)
            guide.setAutoFillBackground(False)
        self._asked = ()

    def show_state(self, asked: Sequence[str], answers: Mapping[str, str], focus: str) -> None:
        if asked != self._asked:
            self._asked = asked
            for key, each in self.rows.items():
                each.setVisible(key in asked)
            shown = min(len(asked), _ROWS_WITHOUT_SCROLLING + 0.5)
            self._criteria.setFixedHeight(round(shown * self.rows[focus].minimumHeight()))
        for key in asked:
            self.rows[key].show_state(answers.get(key), key == focus)
        self._criteria.ensureWidgetVisible(self.rows[focus], 0, 0)
        self.guides[focus].show_answer(answers.get(focus))
        self._stack.setCurrentWidget(self.guide_areas[focus])
