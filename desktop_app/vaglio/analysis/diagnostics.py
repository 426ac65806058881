"""Each rater over a whole round, and the flags that follow. docs/diagnostics.md defines them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vaglio.analysis.deviations import Deviations, means, quotient
from vaglio.analysis.ratings import Booleans, Floats, Integers, sums
from vaglio.analysis.student import critical, tails
from vaglio.domain.diagnostics import FEWEST_ITEMS, Flag, has_points
from vaglio.domain.grid import Scope

THRESHOLDS = {
    Flag.IDENTICAL: 8,
    Flag.HURRIED: 3,
    Flag.DISTANT: 2,
    Flag.HIGHER: 0.175,
    Flag.LOWER: 0.175,
    Flag.STRICTER: 3,
    Flag.MILDER: 2,
    Flag.OFF_REFERENCE: 3.5,
    Flag.DRIFTING: 100,
}
"""For `Panel.evidence`. tests/benchmarks/rater_flags.py chooses them."""
_LEAST_CHANGE = 0.1  # Of a range, for a drift and for the distance from agreed answers.
_FEWEST_REFERENCES = 5
_criticals = np.vectorize(critical, [float])
_tails = np.vectorize(tails, [float])
_NO_SPREAD = 1e-9


@dataclass(frozen=True)
class Tasks:
    """Those with any answer, sorted by rater and item. `seconds` is NaN where none were timed."""

    rater: Integers
    item: Integers
    position: Integers
    seconds: Floats


@dataclass(frozen=True)
class Drift:
    """By rater: the fitted change from their first item to their last."""

    value: Floats
    reach: Floats  # Half of the 95% interval.
    p: Floats


@dataclass(frozen=True)
class Panel:
    """Figures are by rater, in shares of each criterion's range: the mean of the items' means."""

    criteria: Sequence[Deviations]
    tasks: Tasks
    counted: Booleans
    scored: int  # Later items are hidden controls, and are compared only with their reference.
    same_order: bool = False

    @property
    def raters(self) -> int:
        return len(self.counted)

    @cached_property
    def task_of(self) -> dict[str, Integers]:
        """By criterion and answer."""
        width = self.tasks.item.max(initial=0) + 1
        keys = self.tasks.rater * width + self.tasks.item
        return {
            each.criterion.key: np.searchsorted(keys, each.given.rater * width + each.given.item)
            for each in self.criteria
        }

    def by_task(
        self, figure: Callable[[Deviations], Floats], criteria: Sequence[Deviations] | None = None
    ) -> Floats:
        chosen = self.criteria if criteria is None else criteria
        task = np.concatenate([np.empty(0, int), *(self.task_of[c.criterion.key] for c in chosen)])
        values = np.concatenate([np.empty(0), *(figure(c) / c.span for c in chosen)])
        return means(task, values, len(self.tasks.item))[0]

    def scored_only(self, by_task: Floats) -> Floats:
        return np.where(self.tasks.item < self.scored, by_task, np.nan)

    def mean(self, by_task: Floats) -> tuple[Floats, Integers]:
        return means(self.tasks.rater, by_task, self.raters)

    @cached_property
    def _scales(self) -> list[Deviations]:
        return [each for each in self.criteria if has_points(each.criterion)]

    @cached_property
    def _checks(self) -> list[Deviations]:
        return [each for each in self.criteria if each.criterion.is_pass_fail]

    @property
    def signed(self) -> list[Deviations]:
        """A higher score and one more failure point in no common direction, so never both."""
        return self._scales or self._checks

    def identical(self, each: Deviations) -> tuple[Booleans, Integers]:
        """Whether a rater never varied, and over how many answers."""
        given = each.given
        any_own = np.zeros(self.raters, np.int64)
        any_own[given.rater] = given.value
        varied = sums(given.rater, given.value != any_own[given.rater], self.raters)
        return varied == 0, np.bincount(given.rater, minlength=self.raters)

    @cached_property
    def never_varied(self) -> Booleans:
        same, answers = zip(*map(self.identical, self.criteria), strict=True)
        return np.asarray(np.all(same, 0) & (np.max(answers, 0) >= FEWEST_ITEMS))

    @cached_property
    def median_seconds(self) -> Floats:
        timed = ~np.isnan(self.tasks.seconds)
        starts = np.searchsorted(self.tasks.rater[timed], np.arange(1, self.raters))
        parts = np.split(self.tasks.seconds[timed], starts)[: self.raters]
        return np.array([np.median(part) if len(part) else np.nan for part in parts])

    def others_median(self, by_rater: Floats, fewest: int = 1) -> Floats:
        usable, everyone = self.counted & ~np.isnan(by_rater), np.arange(self.raters)
        rests = (by_rater[usable & (everyone != own)] for own in everyone)
        return np.array([np.median(rest) if len(rest) >= fewest else np.nan for rest in rests])

    @cached_property
    def drift(self) -> Drift:
        """Whole documents always come last, so beside segments they would pass for a drift."""
        chosen = self.signed or self.criteria
        chosen = [each for each in chosen if each.criterion.scope == Scope.SEGMENT] or chosen
        y = self.scored_only(self.by_task(lambda c: c.gap if self.signed else c.distance, chosen))
        kept = ~np.isnan(y)
        rater, x, y = self.tasks.rater[kept], self.tasks.position[kept].astype(float), y[kept]
        (centre, count), length = means(rater, x, self.raters), np.zeros((2, self.raters))
        x, y = x - centre[rater], y - means(rater, y, self.raters)[0][rater]
        np.maximum.at(length[0], rater, x)
        np.maximum.at(length[1], rater, -x)
        squares = sums(rater, x * x, self.raters) * (count >= FEWEST_ITEMS)
        slope = quotient(sums(rater, x * y, self.raters), squares)
        residual = sums(rater, (y - slope[rater] * x) ** 2, self.raters)
        error = np.sqrt(quotient(residual, squares * (count - 2))) * length.sum(0)
        error = np.where(error > _NO_SPREAD, error, np.nan)
        value, freedom = slope * length.sum(0), (count - 2).clip(1)
        return Drift(value, _criticals(freedom) * error, _tails(value / error, freedom))

    def _clear_mean(self, by_task: Floats) -> Floats:
        """The mean where its 95% t interval over items leaves out 0, and otherwise 0."""
        mean, count = self.mean(by_task)
        spread, freedom = self.mean((by_task - mean[self.tasks.rater]) ** 2)[0], (count - 1).clip(1)
        is_clear = abs(mean) > _criticals(freedom) * np.sqrt(spread / freedom) + _NO_SPREAD
        return np.where(is_clear & (count >= FEWEST_ITEMS), mean, 0)

    def _outvoted(self, figure: str, criteria: Sequence[Deviations]) -> Floats:
        """Between two raters, nothing tells which one is off."""
        found = self.by_task(lambda c: np.where(c.others > 1, vars(c)[figure], np.nan), criteria)
        return self.scored_only(found)

    def _off_reference(self) -> Floats:
        """The lead over the median rater, in standard errors of a mean over so many answers."""
        rater = np.concatenate([each.given.rater for each in self.criteria])
        misses = np.concatenate([each.reference_distance / each.span for each in self.criteria])
        missed, answers = means(rater, misses, self.raters)
        lead = missed - self.others_median(missed)
        is_large = (lead >= _LEAST_CHANGE) & (answers >= _FEWEST_REFERENCES)
        if not is_large.any():
            return np.zeros(self.raters)
        return np.asarray(is_large * lead * np.sqrt(answers) / np.nanstd(misses))

    def evidence(self) -> dict[Flag, Floats]:
        """By rater: how strong the case for each flag is. 0 or NaN where there is none."""
        own, among = (self._outvoted(name, self.criteria) for name in ("distance", "among"))
        ratio = self.mean(own)[0] / np.maximum(self.mean(among)[0], _NO_SPREAD)
        # One extreme rater gives all the rest a bias, though they are no further apart for it.
        score, failing = (
            self._clear_mean(self._outvoted("gap", part)) * (ratio > 1)
            for part in (self._scales, self._checks)
        )
        failures = self.mean(self._outvoted("score", self._checks))[0]
        usual = failures - failing
        differing = np.sum(
            [sums(c.given.rater, np.nan_to_num(c.differing), self.raters) for c in self.criteria], 0
        )
        pace = self.median_seconds
        timed = self.mean(self.tasks.seconds)[1] >= FEWEST_ITEMS
        # Two raters in one order share a drift, with opposite signs.
        is_own = (self.mean(own)[1] >= FEWEST_ITEMS) | (not self.same_order)
        drifts = is_own & (abs(self.drift.value) >= _LEAST_CHANGE)
        return {
            Flag.IDENTICAL: differing * self.never_varied,
            Flag.HURRIED: quotient(self.others_median(pace), pace) * timed,
            Flag.DISTANT: ratio * (self._clear_mean(own - among) > 0),
            Flag.HIGHER: score,
            Flag.LOWER: -score,
            Flag.STRICTER: failures / np.maximum(usual, _NO_SPREAD),
            Flag.MILDER: usual / np.maximum(failures, _NO_SPREAD),
            Flag.OFF_REFERENCE: self._off_reference(),
            Flag.DRIFTING: drifts / np.maximum(self.drift.p, _NO_SPREAD),
        }

    def flags(self) -> list[tuple[Flag, ...]]:
        raised = {f: found >= THRESHOLDS[f] - _NO_SPREAD for f, found in self.evidence().items()}
        return [tuple(flag for flag in Flag if raised[flag][n]) for n in range(self.raters)]
