"""The grid beside the texts: all criteria, and the guide to the focused one."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetrics, QPalette, QResizeEvent
from PySide6.QtWidgets import QAbstractSlider, QFrame, QWidget

from vaglio.domain.grid import Criterion, Grid
from vaglio.domain.i18n import tr
from vaglio.gui import theme
from vaglio.gui.rater.criteria import MARK_WIDTH, CriterionRow, OptionRow
from vaglio.gui.rater.guide import Guide
from vaglio.gui.rater.scores import ScoreRow
from vaglio.gui.spoken import named
from vaglio.gui.widgets import Button, column, scrolling

_ROWS_WITHOUT_SCROLLING = 9
_NAME_LETTERS, _GUIDE_LETTERS = 11, 4  # A name's usual width, and the guide's least height.


def _row(criterion: Criterion, grid: Grid) -> CriterionRow:
    if criterion.range:
        return ScoreRow(criterion, criterion.range)

    def names(each: Criterion) -> list[tuple[str, str]]:
        return [(option.code, option.label) for option in each.options[: len(criterion.options)]]

    peers = (c for c in grid.criteria if c.scope == criterion.scope and not c.range)
    alike = (c for c in peers if names(c) == names(criterion))
    return OptionRow(criterion, max(alike, key=lambda each: len(each.options)))


class GridPanel(QFrame):
    answered = Signal(str, str)
    focused = Signal(str)
    rest_passed = Signal()

    def __init__(self, grid: Grid, pixels: int, *, offers_rest: bool, has_marks: bool) -> None:
        super().__init__()
        self.setObjectName("card")
        self._grid, self._name_margin = grid, 36 + MARK_WIDTH * has_marks
        self._asked: Sequence[str] = ()
        self._focus = grid.criteria[0].key
        self.rows = {c.key: _row(c, grid) for c in grid.criteria}
        for each in self.rows.values():
            each.answered.connect(self.answered)
            each.focused.connect(self.focused)
        # Opaque, so that repainting the rows repaints nothing behind them.
        rows = QWidget()
        rows.setLayout(column(*self.rows.values(), gap=0))
        rows.setBackgroundRole(QPalette.ColorRole.Base)
        self._criteria = scrolling(rows)
        self.guide = Guide(grid, pixels - 1)
        self.guide.answered.connect(self.answered)
        self.guide_area = named(scrolling(self.guide), tr("Guide to the criterion"))
        passes = {c.option(c.pass_code).label for c in grid.criteria if c.pass_code}
        name = passes.pop() if len(passes) == 1 else tr("Pass")
        self.rest = Button(
            tr("“{option}” for all still open (A)", option=name), self.rest_passed.emit, "quiet"
        )
        self.rest.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._offers_rest = offers_rest
        layout = column(self._criteria, self.rest, self.guide_area, gap=5, margin=6)
        layout.setAlignment(self.rest, Qt.AlignmentFlag.AlignRight)
        self.setLayout(layout)
        self.set_size(pixels)

    def set_size(self, pixels: int, room: int = 0) -> None:
        """Names are whole if the options fit beside them in `room` pixels."""
        self._pixels, metrics = pixels, QFontMetrics(theme.font(pixels, bold=True))
        names = max(metrics.horizontalAdvance(criterion.label) for criterion in self._grid.criteria)
        for each in self.rows.values():
            each.set_size(pixels, self._name_margin)
        spare = room - 16 - max(each.least_width for each in self.rows.values())
        names = min(names, max(spare, 4 * pixels) if room else _NAME_LETTERS * pixels)
        for each in self.rows.values():
            each.set_size(pixels, names + self._name_margin)
        self.width_for_labels = 16 + max(each.width_for_labels for each in self.rows.values())
        self.guide.set_size(pixels - 1)
        self._asked = ()

    def show_state(self, asked: Sequence[str], answers: Mapping[str, str], focus: str) -> None:
        is_another, self._focus = focus != self._focus, focus
        if asked != self._asked:
            self._asked = asked
            for key, each in self.rows.items():
                each.setVisible(key in asked)
            passable = [key for key in asked if self._grid.criterion(key).pass_code]
            self.rest.setVisible(self._offers_rest and len(passable) > 1)
            self._fit()
        self.rest.setEnabled(len(answers) < len(asked))
        for key in asked:
            self.rows[key].show_state(answers.get(key), key == focus)
        self._criteria.ensureWidgetVisible(self.rows[focus], 0, 0)
        self.guide.show_criterion(focus, answers.get(focus))
        self.guide_area.setAccessibleDescription(self.guide.in_words(with_guidance=True))
        if is_another:
            self.guide_area.verticalScrollBar().setValue(0)

    def scroll_guide(self, action: QAbstractSlider.SliderAction) -> None:
        bar = self.guide_area.verticalScrollBar()
        bar.setPageStep(max(self._pixels, self.guide_area.height() - 2 * self._pixels))
        bar.triggerAction(action)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        self._criteria.ensureWidgetVisible(self.rows[self._focus], 0, 0)

    def _fit(self) -> None:
        """The criteria scroll sooner than leave the guide no room."""
        line = self.rows[self._focus].minimumHeight()
        rest = 0 if self.rest.isHidden() else self.rest.sizeHint().height() + 5
        besides = rest + _GUIDE_LETTERS * self._pixels + 19
        wanted = round(line * min(len(self._asked), _ROWS_WITHOUT_SCROLLING + 0.5))
        self._criteria.setFixedHeight(min(wanted, max(line, self.height() - besides)))
        self.guide_area.setMinimumHeight(1)
        self.setMinimumHeight(line + besides - self._pixels)
