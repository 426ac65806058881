"""How passages of two texts stand out. Lines tell the kinds apart, besides colours."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from PySide6.QtGui import QColor, QTextCharFormat

from vaglio.domain.marks import Passage, Side
from vaglio.gui import theme

Line = QTextCharFormat.UnderlineStyle
_THEIRS = "#e5484d"  # It is laid thinly over the page, and so serves light and dark alike.
_FAINTEST, _DEEPEST = 0.16, 0.45


class Look(IntEnum):
    """Where they overlap, a later one covers an earlier one."""

    CHANGED = auto()
    HINT = auto()
    THEIRS = auto()  # Other people's marks. The more overlap, the deeper the colour.
    OWN = auto()
    FOCUSED = auto()  # One's own, for the criterion in hand.
    FOUND = auto()
    CHOSEN = auto()


Highlight = tuple[Passage, Look]


class _Run(NamedTuple):
    start: int
    end: int
    look: Look
    depth: int


class Shading:
    """Highlights cut into runs that do not overlap, so that those on screen are found at once."""

    def __init__(self, highlights: Iterable[Highlight] = ()) -> None:
        edges: list[list[tuple[int, Look, int]]] = [[] for _ in Side]
        for (side, start, end), look in highlights:
            edges[side] += (start, look, 1), (end, look, -1)
        self._runs = [list(_runs(own)) for own in edges]
        depths = (run.depth for own in self._runs for run in own if run.look == Look.THEIRS)
        self._deepest = max([2, *depths])

    def within(self, side: int, start: int, end: int) -> Iterator[tuple[int, int, QTextCharFormat]]:
        runs = self._runs[side]
        first = bisect_right(runs, start, key=itemgetter(1))
        for run in runs[first : bisect_left(runs, end, key=itemgetter(0))]:
            strength = (run.depth - 1) / (self._deepest - 1)
            yield max(run.start, start), min(run.end, end), _format(run.look, strength)


def _runs(edges: list[tuple[int, Look, int]]) -> Iterator[_Run]:
    depths, since = Counter[Look](), 0
    for offset, here in groupby(sorted(edges), itemgetter(0)):
        if look := max((look for look, depth in depths.items() if depth > 0), default=None):
            yield _Run(since, offset, look, depths[look])
        for _, each, change in here:
            depths[each] += change
        since = offset


def _format(look: Look, strength: float) -> QTextCharFormat:
    colours, made = theme.colours(), QTextCharFormat()
    behind, line = {
        Look.CHANGED: (colours.tint, Line.DotLine),
        Look.HINT: (colours.window, Line.WaveUnderline),
        Look.THEIRS: (_THEIRS, Line.DashUnderline),
        Look.OWN: (colours.caution, Line.SingleUnderline),
        Look.FOCUSED: (colours.marker, Line.SingleUnderline),
        Look.FOUND: (colours.rule, Line.NoUnderline),
        Look.CHOSEN: (colours.tint, Line.SingleUnderline),
    }[look]
    colour = QColor(behind)
    if look == Look.THEIRS:
        colour.setAlphaF(_FAINTEST + strength * (_DEEPEST - _FAINTEST))
    made.setBackground(colour)
    made.setForeground(QColor(colours.accent if look == Look.CHOSEN else colours.text))
    made.setUnderlineStyle(line)
    made.setFontOverline(look == Look.FOUND)
    return made


class Positions:
    """Between a text's code points and Qt's positions, which count UTF-16 units.

    A document, unlike a bare layout, also `joins` CR LF into one break.
    """

    def __init__(self, text: str, *, joins: bool) -> None:
        self._length = len(text)
        self._wide = [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", text)]
        self._joined = [found.start() for found in re.finditer("\r\n", text)] if joins else []

    def in_qt(self, offset: int) -> int:
        offset = max(0, min(offset, self._length))
        return offset + bisect_left(self._wide, offset) - bisect_left(self._joined, offset - 1)

    def in_text(self, position: int) -> int:
        return min(bisect_left(range(self._length + 1), position, key=self.in_qt), self._length)
