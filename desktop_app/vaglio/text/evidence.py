"""What the parts of an original and of its output share: numbers and the beginnings of words."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Integers = NDArray[np.intp]

_TOKEN = re.compile(r"\d+(?:['’.,\xa0\u202f ]\d{3}(?!\d))*|[^\W\d_]{2,}")
# Spellings that hide a cognate: Kapital and capitale, zivil and civile.
_ALIKE = str.maketrans("kzy", "cci")
_STEMS = (4, 7)
# How often a word or number survives in the counterpart, if the other text uses it as much.
_WORD_KEPT = 0.45
_NUMBER_KEPT = 0.93
# Uses credited to the other text, so that what it lacks altogether is still missed.
_UNSEEN_WORD = 0.5
_UNSEEN_NUMBER = 1.0
# Shared words come in phrases, and so count for less than independent evidence would.
_REWRITTEN_WEIGHT = 0.18
_TRANSLATED_WEIGHT = 0.4
# Characters added to a text, so that a short one does not make all its words look common.
_PADDING = 500


def _features(token: str) -> set[str]:
    if token[0].isdigit():
        return {re.sub(r"\D", "", token).lstrip("0") or "0"}
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", token))).translate(_ALIKE)
    return {letters[:length] for length in _STEMS}


class Side(NamedTuple):
    """Part `n` holds `features[starts[n] : starts[n + 1]]` and begins at `offsets[n]`."""

    features: Integers
    starts: Integers
    offsets: Integers
    # For each feature: how many parts hold it, and its chance to be in a counterpart, its weight.
    counts: Integers
    kept: Floats
    weights: Floats

    @property
    def parts(self) -> int:
        return len(self.starts) - 1

    def held(self, first: int, last: int) -> tuple[Integers, Integers]:
        """Each feature of these parts, with its part counted from `first`."""
        sizes = np.diff(self.starts[first : last + 1])
        owners = np.repeat(np.arange(last - first), sizes)
        return owners, self.features[self.starts[first] : self.starts[last]]

    def lengths(self, ends: Integers, parts: int | Integers) -> Integers:
        return np.asarray(self.offsets[ends] - self.offsets[np.maximum(ends - parts, 0)])


def sides(source: Sequence[str], output: Sequence[str]) -> tuple[Side, Side]:
    numbered: dict[str, int] = {}

    @cache
    def numbers_of(token: str) -> list[int]:
        return [numbered.setdefault(each, len(numbered)) for each in sorted(_features(token))]

    def read(parts: Sequence[str]) -> tuple[Integers, Integers, Integers]:
        tokens = (_TOKEN.findall(unicodedata.normalize("NFC", part).casefold()) for part in parts)
        held = [np.fromiter(set().union(*map(numbers_of, each)), np.intp) for each in tokens]
        lengths = (len(part.strip()) + 1 for part in parts)
        return np.concatenate(held), np.cumsum([0, *map(len, held)]), np.cumsum([0, *lengths])

    first, second = read(source), read(output)
    counts = [np.bincount(side[0], minlength=len(numbered)) for side in (first, second)]
    is_number = np.array([each.isdigit() for each in numbered], bool)
    ceiling = np.where(is_number, _NUMBER_KEPT, _WORD_KEPT)
    # High for a rewrite and low for a translation, where a missing word says nothing.
    overlap = np.minimum(*counts).sum() / max(1, min(each.sum() for each in counts))
    unseen = np.where(is_number, _UNSEEN_NUMBER, _UNSEEN_WORD * overlap**2)
    word_weight = np.interp(overlap, (0.3, 0.6), (_TRANSLATED_WEIGHT, _REWRITTEN_WEIGHT))
    weights = np.where(is_number, 1, word_weight).astype(np.float32)

    def kept(own: Integers, other: Integers) -> Floats:
        return (ceiling * np.minimum(1, (other + unseen) / np.maximum(own, 1))).astype(np.float32)

    return (
        Side(*first, counts[0], kept(counts[0], counts[1]), weights),
        Side(*second, counts[1], kept(counts[1], counts[0]), weights),
    )


def _table(side: Side, parts: range, shared: Integers) -> NDArray[np.bool_]:
    owners, features = side.held(parts.start, parts.stop)
    wanted = np.isin(features, shared)
    table = np.zeros((len(parts), len(shared)), bool)
    table[owners[wanted], np.searchsorted(shared, features[wanted])] = True
    return table


def support(side: Side, parts: range, other: Side, others: range, longest: int) -> Iterator[Floats]:
    """Log odds that each of `parts` is rendered in a run of `others`, against mere chance.

    One table for each length of run up to `longest`, with a column for the run's last part.
    """
    owners, features = side.held(parts.start, parts.stop)
    missing = side.weights[features] * np.log1p(-side.kept[features])
    all_missing = np.bincount(owners, missing, len(parts))[:, None]
    shared = np.intersect1d(features, other.held(others.start, others.stop)[1])
    held = _table(side, parts, shared) * side.weights[shared]
    single = _table(other, others, shared)
    odds = side.kept[shared] / (1 - side.kept[shared])
    spacing = ((other.offsets[-1] + _PADDING) / other.counts[shared]).astype(np.float32)
    run, ends = single.copy(), np.arange(others.start, others.stop) + 1
    for count in range(1, longest + 1):
        lengths = other.lengths(ends, count).astype(np.float32)[:, None]
        # By chance a feature is in the run `length / (length + spacing)` of the time.
        yield held @ (np.log1p(odds * (1 + spacing / lengths)) * run).T + all_missing
        run[count:] |= single[:-count]
