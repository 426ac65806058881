"""Means and paired differences between systems, once the key is applied."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from vaglio.analysis.intervals import mean_with_error, t_interval, two_sided_p
from vaglio.analysis.ratings import Floats, Integers, Ratings, renumbered, sums
from vaglio.domain.grid import Criterion, Grid
from vaglio.domain.results import Difference, Distribution, Mean, Results


@dataclass(frozen=True)
class Key:
    """Each system's items, and for each item its original, document, direction and sector."""

    systems: Mapping[str, Integers]
    original: Integers
    document: Integers
    direction: Sequence[str | None]
    sector: Sequence[str | None]


def item_means(criterion: Criterion, options: Ratings, items: int) -> tuple[Floats, Integers]:
    """Each item's mean (0 if unrated) and its number of ratings."""
    scores = np.array([criterion.numbers.get(code) for code in criterion.codes], float)[
        options.value
    ]
    item, scores = options.item[~np.isnan(scores)], scores[~np.isnan(scores)]
    counts = np.bincount(item, minlength=items)
    return sums(item, scores, items) / counts.clip(1), counts


def results(grid: Grid, options: Mapping[str, Ratings], key: Key) -> Results:
    found = Results([], [], [])
    items, sectors = len(key.original), np.array(key.sector, object)
    # Directions are never pooled.
    for direction in sorted(set(key.direction), key=str):
        inside = np.array(key.direction, object) == direction
        systems = {name: own[inside[own]] for name, own in key.systems.items()}
        for criterion in grid.criteria:
            given = options[criterion.key]
            found.distributions.extend(_distributions(criterion, given, systems, direction, items))
            if not criterion.numbers:
                continue
            measure = _Measure(criterion, *item_means(criterion, given, items), key, direction)
            rated = {name: own[measure.counts[own] > 0] for name, own in systems.items()}
            for sector in [None, *sorted(set(sectors[inside]) - {None})]:
                for name, own in rated.items():
                    if len(chosen := own[sectors[own] == sector] if sector else own):
                        found.means.append(measure.mean(name, sector, chosen))
            found.differences.extend(_with_holm(list(measure.differences(rated))))
    return found


def _distributions(
    criterion: Criterion,
    given: Ratings,
    systems: Mapping[str, Integers],
    direction: str | None,
    items: int,
) -> Iterator[Distribution]:
    width = len(criterion.options)
    table = np.bincount(given.item * width + given.value, minlength=items * width)
    for name, own in systems.items():
        if (totals := table.reshape(items, width)[own].sum(0)).any():
            counts = dict(zip(criterion.codes, totals.tolist(), strict=True))
            yield Distribution(
                system=name, direction=direction, measure=criterion.key, counts=counts
            )


@dataclass(frozen=True)
class _Measure:
    """One criterion in one direction. `means` and `counts` are by item."""

    criterion: Criterion
    means: Floats
    counts: Integers
    key: Key
    direction: str | None

    def mean(self, system: str, sector: str | None, items: Integers) -> Mean:
        value, error, clusters = mean_with_error(self.means[items], self.key.document[items])
        low, high = t_interval(value, error, clusters) if error else (None, None)
        numbers = self.criterion.numbers.values()
        return Mean(
            system=system,
            direction=self.direction,
            sector=sector,
            measure=self.criterion.key,
            n=len(items),
            value=value,
            low=None if low is None else float(max(low, min(numbers))),
            high=None if high is None else float(min(high, max(numbers))),
            ratings=int(self.counts[items].sum()),
            documents=renumbered(self.key.document[items])[1],
        )

    def differences(self, rated: Mapping[str, Integers]) -> Iterator[Difference]:
        numbers = self.criterion.numbers.values()
        span = float(max(numbers) - min(numbers))
        for (system, own), (other, theirs) in combinations(rated.items(), 2):
            originals = self.key.original[own], self.key.original[theirs]
            _, first, second = np.intersect1d(*originals, assume_unique=True, return_indices=True)
            if not len(first):
                continue
            documents = self.key.document[own[first]]
            gaps = self.means[own[first]] - self.means[theirs[second]]
            value, error, clusters = mean_with_error(gaps, documents)
            low, high = t_interval(value, error, clusters) if error else (None, None)
            yield Difference(
                system=system,
                other=other,
                direction=self.direction,
                measure=self.criterion.key,
                n=len(gaps),
                value=value,
                low=None if low is None else max(low, -span),
                high=None if high is None else min(high, span),
                p=two_sided_p(value, error, clusters) if error else None,
                p_holm=None,
                documents=renumbered(documents)[1],
            )


def holm(p_values: Sequence[float]) -> list[float]:
    order = np.argsort(p_values, kind="stable")
    stepped = np.maximum.accumulate(np.array(p_values)[order] * np.arange(len(order), 0, -1))
    return list(map(float, stepped.clip(max=1)[np.argsort(order)]))


def _with_holm(pairs: list[Difference]) -> list[Difference]:
    adjusted = iter(holm([pair.p for pair in pairs if pair.p is not None]))
    return [pair if pair.p is None else replace(pair, p_holm=next(adjusted)) for pair in pairs]
