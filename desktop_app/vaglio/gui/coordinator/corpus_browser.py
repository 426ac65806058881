"""Each original beside one run's output."""

from PySide6.QtWidgets import QWidget

from vaglio.domain.corpus import Corpus, run_labels
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr
from vaglio.gui.coordinator.cases import name_list
from vaglio.gui.coordinator.forms import choices
from vaglio.gui.reading import TextPair
from vaglio.gui.widgets import column, row


class CorpusBrowser(QWidget):
    def __init__(self, texts: Corpus, grid: Grid) -> None:
        super().__init__()
        self._texts, self._keys, self._runs = texts, list(texts.segments), list(texts.runs)
        segmented = len(texts.documents()) < len(self._keys)
        names = [str(key) if segmented else key.document for key in self._keys]
        labels = run_labels(self._runs).values()
        longest = max(map(self.fontMetrics().horizontalAdvance, labels), default=0)
        width = min(max(190, longest + 44), 340)
        self._list = name_list(names, width)
        self._list.setAccessibleName(tr("Texts"))
        self._system = choices(((name, None) for name in labels), self._show)
        self._system.setAccessibleName(tr("System"))
        self._pair = TextPair(grid)
        self._system.setFixedWidth(width)
        if not self._runs:
            self._system.hide()
            self._pair.output.hide()
        self.setLayout(row(column(self._system, self._list), self._pair))
        self.setMinimumHeight(240)
        self._list.selectionModel().currentChanged.connect(lambda: self._show())
        self._list.setCurrentIndex(self._list.model().index(0, 0))

    def _show(self) -> None:
        key = self._keys[self._list.currentIndex().row()]
        outputs = self._texts.runs[self._runs[self._system.currentIndex()]] if self._runs else {}
        self._pair.show_texts(
            self._texts.segments[key].source, outputs[key].text if key in outputs else ""
        )
