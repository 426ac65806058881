"""Moving a selection through a text by words and sentences, for those who use no mouse."""

import re
from bisect import bisect_left, bisect_right

from vaglio.domain.terms import Span

# A sign stands alone, so that a stray one can be marked.
_WORD = re.compile(r"[\w\u0300-\u036f]+|\S")
# Only for getting about, so an abbreviation may cause a stop too many.
_STOP = re.compile(r"[.;:!?][»”\"’)]?(?=\s)|\S(?=[^\S\n]{0,9}\n)")


class Words:
    """Each move takes a selection and gives another. The text must hold more than spaces."""

    def __init__(self, text: str) -> None:
        spans = [word.span() for word in _WORD.finditer(text)]
        self._starts, self._ends = [start for start, _ in spans], [end for _, end in spans]
        stops = {self._number(stop.end() - 1) for stop in _STOP.finditer(text)}
        self._lasts = sorted(stops | {len(spans) - 1})  # Each sentence's last word.

    def _number(self, offset: int) -> int:
        return min(bisect_right(self._ends, offset), len(self._ends) - 1)

    def _span(self, first: int, last: int) -> Span:
        first = max(0, min(first, len(self._ends) - 1))
        return self._starts[first], self._ends[max(first, min(last, len(self._ends) - 1))]

    def _covered(self, span: Span) -> tuple[int, int]:
        return self._number(span[0]), self._number(max(span[0], span[1] - 1))

    def _last_from(self, word: int) -> int:
        return self._lasts[min(bisect_left(self._lasts, word), len(self._lasts) - 1)]

    def _last_before(self, word: int) -> int:
        place = bisect_left(self._lasts, word)
        return self._lasts[place - 1] if place else -1

    def at(self, offset: int) -> Span:
        return self._span(self._number(offset), 0)

    def moved(self, span: Span, *, forward: bool, by_sentence: bool) -> Span:
        """To one word: the neighbouring one, or the first of a sentence."""
        first, last = self._covered(span)
        if not by_sentence:
            return self._span(last + 1 if forward else first - 1, 0)
        before = self._last_from(last) if forward else self._last_before(first - 1)
        return self._span(before + 1, 0)

    def stretched(self, span: Span, *, forward: bool, by_sentence: bool) -> Span:
        """Only its end moves, and never before its first word."""
        first, last = self._covered(span)
        if not by_sentence:
            return self._span(first, last + 1 if forward else last - 1)
        return self._span(first, self._last_from(last + 1) if forward else self._last_before(last))
