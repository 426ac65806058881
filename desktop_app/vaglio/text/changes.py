"""The words that a rewrite dropped, added or moved."""

import math
import re
from collections.abc import Iterator
from itertools import groupby

from vaglio.domain.marks import Passage, Side

_WORD = re.compile(r"[\w\u0300-\u036f]+")
_WORDS_AT_ONCE = 10_000  # Longer texts are compared part by part, so that the cost stays linear.


def changed_words(source: str, output: str) -> list[Passage]:
    """Runs of words outside the longest sequence that the texts share, letter case aside."""
    words = [list(_WORD.finditer(text)) for text in (source, output)]
    numbers: dict[str, int] = {}
    coded = [[numbers.setdefault(w[0].casefold(), len(numbers)) for w in own] for own in words]
    kept = [[False] * len(own) for own in words]
    for *starts, size in _shared(*coded):
        for side in Side:
            kept[side][starts[side] : starts[side] + size] = [True] * size
    return [
        Passage(side, run[0][0].start(), run[-1][0].end())
        for side in Side
        for is_kept, found in groupby(zip(words[side], kept[side], strict=True), lambda w: w[1])
        if not is_kept and (run := list(found))
    ]


def _shared(first: list[int], second: list[int]) -> Iterator[tuple[int, int, int]]:
    """Each common stretch: where it starts in either, and its length."""
    from rapidfuzz.distance import LCSseq

    parts = math.ceil(max(len(first), len(second)) / _WORDS_AT_ONCE)
    for part in range(parts):
        a, b = (
            slice(len(s) * part // parts, len(s) * (part + 1) // parts) for s in (first, second)
        )
        for block in LCSseq.editops(first[a], second[b]).as_matching_blocks():
            yield a.start + block.a, b.start + block.b, block.size
