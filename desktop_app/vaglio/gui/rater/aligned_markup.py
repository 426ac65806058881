"""What `PairMarkup` does, for a whole document: its offsets run on through all its segments."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QTextCharFormat

from vaglio.domain.marks import Passage, Side, Title
from vaglio.gui.rater.aligned import AlignedTexts, Selection
from vaglio.gui.shading import Shading


class AlignedMarkup:
    """It serves the one document that `texts` is showing."""

    def __init__(self, texts: AlignedTexts) -> None:
        self._texts = texts
        lengths = ((len(segment[side]) + 1 for segment in texts.segments) for side in Side)
        self._starts = [list(accumulate(own, initial=0))[:-1] for own in lengths]

    def _inside(self, side: int, offset: int) -> tuple[int, int]:
        """A segment, and an offset within it."""
        segment = bisect_right(self._starts[side], offset) - 1
        return segment, offset - self._starts[side][segment]

    def _passage(self, selection: Selection) -> Passage:
        segment, side, *ends = selection
        start = self._starts[side][segment]
        return Passage(side, start + min(ends), start + max(ends))

    @property
    def selection(self) -> Passage | None:
        found = self._texts.selection
        return self._passage(found) if found and found.anchor != found.end else None

    def select(self, passage: Passage | None) -> None:
        """A selection ends with its first segment."""
        if not passage:
            self._texts.select(None)
            return
        segment, start = self._inside(passage.side, passage.start)
        length = len(self._texts.segments[segment][passage.side])
        end = min(start + passage.end - passage.start, length)
        self._texts.scroll_to(segment, passage.side, end)
        self._texts.select(Selection(segment, passage.side, start, end))

    def reveal(self, passage: Passage) -> None:
        segment, offset = self._inside(passage.side, max(0, passage.start))
        self._texts.scroll_to(segment, passage.side, offset)

    def first_shown(self, side: int) -> int:
        return self._starts[side][self._texts.first_segment()]

    def place_at(self, on_screen: QPoint) -> Passage | None:
        found = self._texts.place_at(QPointF(self._texts.viewport().mapFromGlobal(on_screen)))
        return self._passage(found) if found else None

    def point_after(self, passage: Passage) -> QPoint:
        segment, offset = self._inside(passage.side, passage.end)
        line = self._texts.line_at(segment, passage.side, offset)
        return self._texts.viewport().mapToGlobal(line.bottomLeft().toPoint() if line else QPoint())

    def shade(self, shading: Shading) -> None:
        def looks(segment: int, side: int) -> Iterator[tuple[int, int, QTextCharFormat]]:
            first = self._starts[side][segment]
            last = first + len(self._texts.segments[segment][side])
            return (
                (a - first, b - first, look) for a, b, look in shading.within(side, first, last)
            )

        self._texts.looks = looks
        self._texts.viewport().update()

    def show_titles(self, titles: Sequence[Title]) -> None:
        """Those of one segment stand together above it."""
        joined: dict[tuple[int, int], list[str]] = {}
        for title in titles:
            segment, _ = self._inside(title.side, title.start)
            joined.setdefault((segment, title.side), []).append(title.text)
        self._texts.show_titles({place: " · ".join(texts) for place, texts in joined.items()})
