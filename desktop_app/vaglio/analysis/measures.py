"""What each item contributes to a mean or a rate. No system is known yet."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from vaglio.analysis.ratings import Booleans, Floats, Integers
from vaglio.analysis.verdicts import NONE, Verdicts
from vaglio.domain.grid import Grid, Outcome, Scope, Severity


@dataclass(frozen=True)
class Measure:
    """By item. A value is NaN where the item is not counted; for a rate it is 1 or 0."""

    key: str
    values: Floats
    undetermined: Booleans
    ratings: Integers
    is_rate: bool = True
    ends: tuple[float, float] = (0.0, 1.0)
    step: float = 1.0  # The smallest gap between two options.

    @property
    def counted(self) -> Booleans:
        return ~np.isnan(self.values)


def measures(grid: Grid, verdicts: Mapping[str, Verdicts]) -> list[Measure]:
    """The rates by severity, then each criterion that has outcomes or numbers."""
    segmental = [verdicts[key] for key in grid.keys_in(Scope.SEGMENT)]
    return [_severity(severity, segmental) for severity in grid.severities] + [
        _rate(found) if found.criterion.is_pass_fail else _mean(found)
        for found in verdicts.values()
        if found.criterion.is_pass_fail or found.criterion.numbers
    ]


def _rate(verdicts: Verdicts) -> Measure:
    failures: dict[Outcome | None, float] = {Outcome.PASS: 0, Outcome.FAIL: 1}
    by_option = [failures.get(option.outcome) for option in verdicts.criterion.options]
    values = np.array([*by_option, None], float)[verdicts.value]  # `NONE` takes the last.
    return Measure(verdicts.criterion.key, values, verdicts.open, verdicts.raters)


def _mean(verdicts: Verdicts) -> Measure:
    numbers = verdicts.criterion.numbers
    means, ratings = verdicts.means(numbers)
    steps = np.unique(list(numbers.values()))
    return Measure(
        key=verdicts.criterion.key,
        values=means,
        undetermined=np.zeros(len(means), bool),
        ratings=ratings,
        is_rate=False,
        ends=(float(steps[0]), float(steps[-1])),
        step=float(min(np.diff(steps), default=1)),
    )


def _severity(severity: Severity, criteria: list[Verdicts]) -> Measure:
    """One such failure decides a segment. It passes only when no criterion could still give one."""
    raters = np.max([verdicts.raters for verdicts in criteria], 0)
    failed, unsettled = np.zeros((2, len(raters)), bool)
    for verdicts in criteria:
        places = [n for n, o in enumerate(verdicts.criterion.options) if o.severity == severity]
        failed |= np.isin(verdicts.value, places)
        unsettled |= (verdicts.value == NONE) & bool(places)
    values = np.where(failed, 1.0, np.where(unsettled, np.nan, 0.0))
    return Measure(str(severity), values, unsettled & ~failed & (raters > 0), raters)
