"""Each pair of raters, and each rater against the rest."""

from collections.abc import Iterator, Sequence

import numpy as np

from vaglio.analysis.alpha import alpha
from vaglio.analysis.coefficients import ratio
from vaglio.analysis.ratings import Floats, Integers, Ratings, Scale, sums
from vaglio.analysis.tally import Tally
from vaglio.domain.grid import Level
from vaglio.domain.results import PairKappa, RaterEffect


def cohen_kappa(first: Integers, second: Integers, distances: Floats) -> float | None:
    """`distances` holds the weight of disagreement between every two values."""
    margins = [
        np.bincount(given, minlength=len(distances)) / len(given) for given in (first, second)
    ]
    expected = float(margins[0] @ distances @ margins[1])
    return ratio(expected - distances[first, second].mean(), expected)


def pair_kappas(
    ratings: Ratings, scale: Scale, names: Sequence[str], criterion: str | None
) -> Iterator[PairKappa]:
    """For every two raters who share two items or more."""
    gaps = np.abs(np.subtract.outer(scale.points, scale.points))
    plain, squared = 1 - np.eye(len(gaps)), gaps**2
    ordered = scale.level != Level.NOMINAL
    own = _by_rater(ratings)
    for place, (rater, given) in enumerate(own):
        values = np.full(ratings.item.max() + 1, -1)
        values[given.item] = given.value
        for other, theirs in own[place + 1 :]:
            shared = values[theirs.item] >= 0
            first, second = values[theirs.item[shared]], theirs.value[shared]
            if len(first) > 1:
                yield PairKappa(
                    criterion=criterion,
                    rater=names[rater],
                    other=names[other],
                    items=len(first),
                    raw_agreement=float(np.mean(first == second)),
                    kappa=cohen_kappa(first, second, plain),
                    kappa_linear=cohen_kappa(first, second, gaps) if ordered else None,
                    kappa_quadratic=cohen_kappa(first, second, squared) if ordered else None,
                )


def rater_effects(
    ratings: Ratings, scale: Scale, names: Sequence[str], criterion: str | None
) -> Iterator[RaterEffect]:
    """Bias is the mean gap to the other raters of the same items."""
    sizes, totals = np.bincount(ratings.item), sums(ratings.item, scale.points[ratings.value])
    has_bias = scale.is_binary or (scale.numeric and scale.level != Level.NOMINAL)
    for rater, given in _by_rater(ratings):
        shared = given.where(sizes[given.item] > 1)
        scores = scale.points[shared.value]
        gaps = scores - (totals[shared.item] - scores) / (sizes[shared.item] - 1)
        rest = Tally.of(ratings.where(ratings.rater != rater), len(scale.numbers))
        yield RaterEffect(
            criterion=criterion,
            rater=names[rater],
            items=len(shared),
            bias=float(gaps.mean()) if has_bias and len(shared) else None,
            alpha_without=alpha(rest, scale) if rest.items > 1 else None,
        )


def _by_rater(ratings: Ratings) -> list[tuple[int, Ratings]]:
    order = np.argsort(ratings.rater, kind="stable")
    raters, starts = np.unique(ratings.rater[order], return_index=True)
    parts = np.split(order, starts[1:]) if len(order) else []
    return [(int(rater), ratings.where(part)) for rater, part in zip(raters, parts, strict=True)]
