"""How far a class is divided on each item, and the ratings that two votes share."""

import numpy as np

from vaglio.analysis.ratings import Floats, Integers, Ratings
from vaglio.domain.grid import Criterion, Level


def vote_counts(criterion: Criterion, given: Ratings, items: int) -> Integers:
    """By item and option."""
    options = len(criterion.options)
    counts = np.bincount(given.item * options + given.value, minlength=items * options)
    return counts.reshape(items, options)


def discord(criterion: Criterion, counts: Integers) -> Floats:
    """The mean distance between two raters' answers, as a share of the greatest possible.

    On a scale, 4 against 5 is a smaller quarrel than 1 against 5. Other answers differ or do not.
    """
    distance = 1 - np.eye(len(criterion.options))
    if criterion.level != Level.NOMINAL:
        numbers = [criterion.numbers.get(o.code, n) for n, o in enumerate(criterion.scale)]
        places = [criterion.codes.index(option.code) for option in criterion.scale]
        gaps = abs(np.subtract.outer(numbers, numbers))
        distance[np.ix_(places, places)] = gaps / np.ptp(numbers)
    raters = counts.sum(1)
    total = ((counts @ distance) * counts).sum(1)
    return np.asarray(total / np.maximum(1, raters * (raters - 1)), np.float64)


def given_both_times(
    first: Ratings, again: Ratings, same_rater: Integers
) -> tuple[Ratings, Ratings]:
    """`same_rater` gives each of the second vote's raters their number in the first, or -1."""
    items = 1 + max(first.item.max(initial=0), again.item.max(initial=0))
    before, after = first.rater * items + first.item, same_rater[again.rater] * items + again.item
    return first.where(np.isin(before, after)), again.where(np.isin(after, before))
