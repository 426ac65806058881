"""An original beside an output, with the passages that raters marked in them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr
from vaglio.domain.marks import Mark
from vaglio.gui.pair_markup import PairMarkup
from vaglio.gui.passage_list import PassageList, mark_entries
from vaglio.gui.reading import TextPair
from vaglio.gui.shading import Look, Shading
from vaglio.gui.widgets import column


class MarkedPair(QWidget):
    def __init__(self, grid: Grid, pixels: int = 14) -> None:
        super().__init__()
        self._grid, self.pair = grid, TextPair(grid, pixels)
        self._markup = PairMarkup(self.pair)
        self._marks: Sequence[Mark] = ()
        self.list = PassageList(tr("Marked passages"))
        self.list.chosen.connect(self._shade)
        layout = column(self.pair, self.list, gap=6)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_marks(self, marks: Sequence[Mark]) -> None:
        """On the texts that `pair` is showing."""
        self._marks = marks
        self.list.show_entries(mark_entries(marks, self._grid, self.pair.texts))
        self._shade()

    def step(self) -> None:
        if self.list.count():
            self.list.setCurrentRow((self.list.currentRow() + 1) % self.list.count())

    def _shade(self) -> None:
        chosen = self.list.entry.passages if self.list.entry else ()
        marked = [(mark.passage, Look.THEIRS) for mark in self._marks]
        self._markup.shade(Shading([*marked, *((passage, Look.CHOSEN) for passage in chosen)]))
        for passage in chosen:
            self._markup.reveal(passage)
