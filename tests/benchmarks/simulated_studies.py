"""Studies drawn from a known population, for `interval_coverage.py`.

A setting's studies are drawn at once. The true value is the figure over all of them together.
"""

from dataclasses import dataclass

import numpy as np

from vaglio.analysis.ratings import Ratings, Scale
from vaglio.domain.grid import Level


@dataclass(frozen=True, kw_only=True)
class Design:
    documents: int = 8
    segments: tuple[int, int] = (1, 1)  # The fewest and most in a document.

    def layout(self, random, studies):
        """Each item's document, and where each study's items lie."""
        sizes = random.integers(*self.segments, studies * self.documents, endpoint=True)
        ends = np.append(0, sizes.reshape(studies, -1).sum(1).cumsum())
        return np.repeat(np.arange(len(sizes)), sizes), list(map(slice, ends[:-1], ends[1:]))


@dataclass(frozen=True, kw_only=True)
class Rated(Design):
    """Normal scores, rounded and cut off at the scale's ends. All figures are in quarter scales."""

    raters: int = 7
    fewest_raters: int | None = None
    missing: float = 0.0
    values: int = 5
    level: Level = Level.ORDINAL
    centre: float = 2.0
    by_document: float = 0.0
    by_item: float = 0.9
    noise: float = 0.7
    severity: float = 0.0
    new_raters: bool = False  # Whether each study has a panel of its own.
    lead: float = 0.0  # Of the first system over the second.

    @property
    def scale(self):
        return Scale(self.level, tuple(map(float, range(self.values))), numeric=True)

    def ratings(self, random, document, shift=0.0):
        """Items by raters; -1 is missing."""
        shape, documents = (len(document), self.raters), document[-1] + 1
        quality = random.normal(self.centre, self.by_document, documents)[document] + shift
        scores = random.normal(quality, self.by_item)[:, None] + random.normal(0, self.noise, shape)
        if self.new_raters:
            scores += random.normal(0, self.severity, shape)[document // self.documents]
        elif self.severity:
            steps = np.arange(self.raters)
            scores += self.severity * (steps - steps.mean()) / steps.std()
        given = (scores * (self.values - 1) / 4).round().clip(0, self.values - 1).astype(np.int64)
        asked = random.integers(self.fewest_raters or self.raters, self.raters + 1, (shape[0], 1))
        absent = random.permuted(np.arange(self.raters) >= asked, axis=1)
        return np.where(absent | (random.random(shape) < self.missing), -1, given)

    def item_values(self, random, document, shift=0.0):
        """Each item's mean rating, or NaN."""
        given = self.ratings(random, document, shift)
        count = (given >= 0).sum(1)
        return given.clip(0).sum(1) / np.where(count, count, np.nan)

    def pairs(self, random, document):
        shared = random.normal(0, 0.4, len(document))
        return [self.item_values(random, document, shared - lag) for lag in (0, self.lead)]


@dataclass(frozen=True, kw_only=True)
class Failing(Design):
    """Each document fails at a rate of its own. Raters see most failures, and imagine a few."""

    rate: float = 0.1
    other_rate: float | None = None
    correlation: float = 0.0  # Between two segments of a document.
    raters: int = 2
    missing: float = 0.0
    seen: float = 0.75
    imagined: float = 0.03

    scale = Scale(Level.NOMINAL, (0.0, 1.0), numeric=False)

    def item_values(self, random, document, rate=None):
        own = np.full(document[-1] + 1, rate or self.rate)
        if self.correlation:
            weight = 1 / self.correlation - 1
            own = random.beta(own * weight, (1 - own) * weight)
        return (random.random(len(document)) < own[document]).astype(float)

    def ratings(self, random, document):
        chance = np.where(self.item_values(random, document), self.seen, self.imagined)[:, None]
        shape = len(document), self.raters
        return np.where(random.random(shape) < self.missing, -1, random.random(shape) < chance)

    def pairs(self, random, document):
        return [self.item_values(random, document, rate) for rate in (self.rate, self.other_rate)]


def as_ratings(matrix, document):
    item, rater = np.nonzero(matrix >= 0)
    return Ratings(item, document[item] - document[0], rater, matrix[item, rater])
