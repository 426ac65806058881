"""Checking and mending which part of an output goes with which part of its original."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialog,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from vaglio.actions.importing import cut_finer
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr, trn
from vaglio.domain.pairing import Pair, Pairing
from vaglio.gui import ask, theme
from vaglio.gui.coordinator.forms import choices
from vaglio.gui.spoken import named
from vaglio.gui.widgets import STRETCH, Button, column, label, row

_ROWS_FITTED = 30  # Around those in sight. Fitting thousands would take seconds.


def _listed(parts: Sequence[str]) -> str:
    return "\n".join("▪ " * (len(parts) > 1) + part.strip() for part in parts)


class AlignmentDialog(QDialog):
    def __init__(self, parent: QWidget, pairings: Sequence[Pairing], grid: Grid) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Check the alignment"))
        self.pairings = sorted(pairings, key=lambda pairing: not pairing.needs_look)
        self._has_doubts = not all(pair.sure for each in pairings for pair in each.pairs)
        self._history: list[tuple[int, int, Pairing]] = []
        self.texts = choices(
            ((f"{p.document} · {p.system}", None) for p in self.pairings), self._fill
        )
        named(self.texts, tr("Document and system")).setFixedWidth(380)
        self.table = self._table([tr("Note"), grid.source_label, grid.output_label])
        self._doubts = label(muted=True, wrap=False)
        self._mends: list[tuple[Button, Callable[[int, Pair], object]]] = []
        self._add_mends()
        self._undo = Button(tr("Undo"), self._take_back, "quiet", repeats=True)
        self._next = Button(tr("Next to check"), self.next_doubt, repeats=True)
        use = Button(tr("Use this alignment"), self.accept, "primary")
        hint = tr(
            "Each line becomes a segment. Select one to mend it. Where an output leaves a part "
            "out, raters see a dash."
        )
        mends = [button for button, _ in self._mends]
        self.setLayout(
            column(
                row(self.texts, self._next, self._doubts, STRETCH, gap=12),
                label(hint, 13, muted=True),
                self.table,
                row(*mends, STRETCH),
                row(self._undo, STRETCH, Button(tr("Cancel"), self.reject), use),
                gap=10,
                margin=16,
            )
        )
        self._next.setDefault(True)
        self.resize(1290, 690)
        self._fill()

    def _table(self, headers: list[str]) -> QTableWidget:
        table = named(QTableWidget(0, len(headers)), tr("Alignment"))
        table.setHorizontalHeaderLabels(headers)
        table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        table.horizontalHeader().setHighlightSections(False)
        table.setColumnWidth(0, 100)
        for side in (1, 2):
            table.horizontalHeader().setSectionResizeMode(side, QHeaderView.ResizeMode.Stretch)
        table.verticalHeader().hide()
        table.setTabKeyNavigation(False)
        table.setTextElideMode(Qt.TextElideMode.ElideNone)
        table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        table.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        table.verticalScrollBar().valueChanged.connect(lambda: self._fit(table.rowAt(0)))
        table.horizontalHeader().sectionResized.connect(lambda: self._fit(table.rowAt(0)))
        table.itemSelectionChanged.connect(self._offer)
        return table

    def _add_mends(self) -> None:
        def add(
            name: str, mend: Callable[[Pairing, int], Pairing], can: Callable[[int, Pair], object]
        ) -> None:
            self._mends.append((Button(name, lambda: self._mend(mend), repeats=True), can))

        def has_next(number: int) -> bool:
            return number + 1 < len(self._pairing.pairs)

        add(
            tr("Move first part up"),
            lambda pairing, n: pairing.moved(n - 1, down=False),
            lambda n, pair: n and pair.outputs,
        )
        add(
            tr("Move last part down"),
            lambda pairing, n: pairing.moved(n, down=True),
            lambda n, pair: has_next(n) and pair.outputs,
        )
        add(tr("Cut into sentences"), cut_finer, lambda _, pair: pair.outputs)
        add(tr("Join with next line"), Pairing.joined, lambda n, _: has_next(n))
        add(tr("Separate"), Pairing.separated, lambda _, pair: pair.sources > 1)

    @property
    def _pairing(self) -> Pairing:
        return self.pairings[self.texts.currentIndex()]

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.table.currentRow() < 0:
            QTimer.singleShot(0, self, self.next_doubt)

    def _fill(self, current: int = -1) -> None:
        pairing, table = self._pairing, self.table
        table.setRowCount(len(pairing.pairs))
        for number, (pair, start) in enumerate(zip(pairing.pairs, pairing.starts, strict=False)):
            sources = pairing.sources[start : start + pair.sources]
            for place, text in enumerate((_note(pair), _listed(sources), _listed(pair.outputs))):
                item = QTableWidgetItem(text)
                item.setTextAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
                if not pair.sure and not place:
                    item.setFont(theme.font(14, bold=True))
                table.setItem(number, place, item)
        self._select(current)

    def _select(self, number: int) -> None:
        self._fit(number)
        self.table.setCurrentCell(number, 1)
        place = self.table.model().index(max(0, number), 1)
        self.table.scrollTo(place, QAbstractItemView.ScrollHint.PositionAtCenter)
        self._offer()

    def _fit(self, middle: int) -> None:
        metrics, room = self.table.fontMetrics(), QRect(0, 0, self.table.columnWidth(1) - 30, 0)
        last = min(self.table.rowCount(), middle + _ROWS_FITTED)
        for number in range(max(0, middle - _ROWS_FITTED // 3), last):
            texts = (self.table.model().index(number, side).data() or "" for side in (1, 2))
            heights = (
                metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, t).height() for t in texts
            )
            self.table.setRowHeight(number, max(heights) + 14)

    def _offer(self) -> None:
        number, pairs = self.table.currentRow(), self._pairing.pairs
        for button, can in self._mends:
            is_possible = 0 <= number < len(pairs) and bool(can(number, pairs[number]))
            if button.hasFocus() and not is_possible:
                self.table.setFocus()  # Or Enter would press the next button.
            button.setEnabled(is_possible)
        self._undo.setEnabled(bool(self._history))
        stops, here = self._stops(), (self.texts.currentIndex(), number)
        left = sum(stop > here for stop in stops)
        self._next.setEnabled(left > 0)
        self._doubts.setText(trn("{n} more line to check", "{n} more lines to check", left))

    def _stops(self) -> list[tuple[int, int]]:
        """Where Vaglio is unsure or, if it nowhere is, wherever the two sides split differently."""
        return [
            (text, number)
            for text, pairing in enumerate(self.pairings)
            for number, pair in enumerate(pairing.pairs)
            if (not pair.sure if self._has_doubts else _note(pair))
        ]

    def next_doubt(self) -> None:
        here = self.texts.currentIndex(), self.table.currentRow()
        text, number = next((stop for stop in self._stops() if stop > here), here)
        if text == here[0]:
            self._select(number)
        else:
            self.texts.setCurrentIndex(text)
            self._fill(number)

    def _mend(self, mend: Callable[[Pairing, int], Pairing]) -> None:
        text, number = self.texts.currentIndex(), self.table.currentRow()
        self._history.append((text, number, self._pairing))
        self.pairings[text] = mend(self._pairing, number)
        self._fill(number)

    def _take_back(self) -> None:
        text, number, earlier = self._history.pop()
        self.pairings[text] = earlier
        self.texts.setCurrentIndex(text)
        self._fill(number)

    def reject(self) -> None:
        question = tr("Your changes to the alignment are not kept.")
        if not self._history or ask.confirm(self, question, tr("Discard them")):
            super().reject()


def _note(pair: Pair) -> str:
    if not pair.outputs:
        return tr("Left out")
    if not pair.sure:
        return tr("Unsure")
    counts = {"sources": pair.sources, "outputs": len(pair.outputs)}
    return "" if set(counts.values()) == {1} else tr("{sources} to {outputs}", **counts)
