"""Segments to look at again: a table, and both texts with the doubtful passages marked."""

from PySide6.QtWidgets import QWidget

from vaglio.domain.grid import Grid
from vaglio.domain.marks import Passage
from vaglio.domain.swiss import Hint, SecondLook
from vaglio.gui.coordinator.figures import Table, with_copy_button
from vaglio.gui.pair_markup import PairMarkup
from vaglio.gui.reading import TextPair
from vaglio.gui.shading import Look, Shading
from vaglio.gui.widgets import column, label
from vaglio.report import swiss_views
from vaglio.report.tables import TextTable

_ROWS_SHOWN = 7
_LEAST_FOR_TEXTS = 130


def _passages(hint: Hint) -> list[Passage]:
    spans = hint.source_span, hint.output_span
    return [Passage(side, *span) for side, span in enumerate(spans) if span]


class DoubtBrowser(QWidget):
    def __init__(self, look: SecondLook, table: TextTable, grid: Grid) -> None:
        super().__init__()
        self._rows = swiss_views.hint_rows(look)
        self.table, self.pair = Table(table, _ROWS_SHOWN), TextPair(grid)
        self._markup, self._wording = PairMarkup(self.pair), label(bold=True)
        self.pair.setMinimumHeight(_LEAST_FOR_TEXTS)
        layout = column(with_copy_button(self.table), self._wording, self.pair)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.table.selectionModel().currentChanged.connect(lambda: self._show())
        self.table.setCurrentIndex(self.table.model().index(0, 0))

    def _show(self) -> None:
        doubt, chosen = self._rows[self.table.currentIndex().row()]
        self._wording.setText(chosen.wording())
        self.pair.show_texts(doubt.source, doubt.output)
        self._markup.shade(
            Shading(
                (passage, Look.CHOSEN if hint is chosen else Look.HINT)
                for hint in doubt.hints
                for passage in _passages(hint)
            )
        )
        for passage in _passages(chosen):
            self._markup.reveal(passage)
