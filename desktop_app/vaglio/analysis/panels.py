"""How close a panel comes to the reference. docs/panels.md defines each figure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from vaglio.analysis.holm import with_holm
from vaglio.analysis.intervals import (
    jackknife_error,
    mean_with_error,
    rate_interval,
    t_interval,
    two_sided_p,
)
from vaglio.analysis.ratings import Booleans, Floats, Integers, renumbered, sums
from vaglio.domain.panels import FEWEST_CLUSTERS, Baseline, Closeness, ErrorDifference

Bounds = tuple[float | None, float | None]

_MOST_BLOCKS = 100
_MOST_LEVELS_TO_GUESS = 11
_FEWEST_DIFFERING = 4
_DECIMALS = 9  # Equal means must tie, however they were summed.


@dataclass(frozen=True)
class Frame:
    """The reference's values as items by criteria, with NaN for none. The rest is by item."""

    reference: Floats
    document: Integers
    original: Integers
    groups: Mapping[str, Booleans]
    levels: tuple[float, ...]
    is_rate: bool

    @property
    def span(self) -> float:
        return self.levels[-1] - self.levels[0]

    def clusters(self, items: Integers) -> Integers:
        """A single document's segments stand in for documents."""
        documents, count = renumbered(self.document[items])
        return documents if count > 1 else renumbered(self.original[items])[0]


@dataclass(frozen=True)
class Contender:
    """Shaped as the reference. A random answer's `errors` are those that it can expect."""

    name: str
    values: Floats
    errors: Floats
    baseline: Baseline | None = None

    @classmethod
    def of(cls, name: str, values: Floats, frame: Frame) -> "Contender":
        return cls(name, values, np.abs(values - frame.reference).round(_DECIMALS + 3))


def baselines(frame: Frame, panels: Sequence[Contender]) -> list[Contender]:
    """Over what any panel shares. The constant is the best one, and each is named by its levels."""
    shared = np.any([~np.isnan(panel.errors) for panel in panels], 0)
    if not shared.any():
        return []

    def guess(baseline: Baseline, *levels: float) -> Contender:
        errors = np.mean([np.abs(level - frame.reference) for level in levels], 0)
        values = np.full(shared.shape, np.mean(levels))
        name = " ".join(f"{level:g}" for level in levels)
        return Contender(name, values, np.where(shared, errors, np.nan), baseline)

    given = frame.reference[shared]
    in_order = frame.levels if frame.is_rate else frame.levels[::-1]
    best = min(in_order, key=lambda level: round(np.abs(level - given).mean(), _DECIMALS))
    found = [guess(Baseline.CONSTANT, best)]
    if 1 < len(frame.levels) <= _MOST_LEVELS_TO_GUESS:
        found.append(guess(Baseline.RANDOM, *frame.levels[-2:]))
    return found


def closeness(frame: Frame, contender: Contender) -> list[Closeness]:
    """A row for each group with shared items, then one for all of them."""
    shared = ~np.isnan(contender.errors)
    if not shared.any():
        return []
    rows = [
        replace(_closeness(frame, contender, cells), group=group)
        for group, members in frame.groups.items()
        if (cells := shared & members[:, None]).any()
    ]
    whole = _closeness(frame, contender, shared)
    return [*rows, replace(whole, gap=sum(row.gap for row in rows)) if rows else whole]


def _closeness(frame: Frame, contender: Contender, cells: Booleans) -> Closeness:
    items = np.nonzero(cells)[0]
    own, reference, errors = (
        a[cells] for a in (contender.values, frame.reference, contender.errors)
    )
    cluster, bias = frame.clusters(items), float((own - reference).mean())
    mae_low, mae_high = _error_bounds(frame, errors, cluster, items)
    bias_low, bias_high, _ = _signed_bounds(frame, own - reference, cluster, items)
    rho, (rho_low, rho_high) = rank_correlation(own, reference, cluster)
    return Closeness(
        panel=contender.name,
        baseline=contender.baseline,
        mean=float(own.mean()),
        reference_mean=float(reference.mean()),
        gap=abs(bias),
        mae=float(errors.mean()),
        mae_low=mae_low,
        mae_high=mae_high,
        bias=bias,
        bias_low=bias_low,
        bias_high=bias_high,
        rho=rho,
        rho_low=rho_low,
        rho_high=rho_high,
        n=len(items),
        items=renumbered(items)[1],
        documents=renumbered(frame.document[items])[1],
    )


def _spread(values: Floats, cluster: Integers, items: Integers) -> tuple[float, int] | None:
    """The error and clusters of the wider jackknife: over documents, or over items."""
    differing = np.count_nonzero(sums(cluster, values.round(_DECIMALS) != 0))
    if cluster.max() + 1 < FEWEST_CLUSTERS or differing < _FEWEST_DIFFERING:
        return None
    found = (mean_with_error(values, each) for each in (cluster, items))
    usable = [(error, count) for _, error, count in found if error]
    return max(usable, key=lambda each: t_interval(0, *each)[1], default=None)


def _error_bounds(frame: Frame, errors: Floats, cluster: Integers, items: Integers) -> Bounds:
    """Errors are skewed, so the interval is symmetric in their logarithm. A rate's is Wilson's."""
    if frame.is_rate and cluster.max() + 1 >= FEWEST_CLUSTERS:
        return rate_interval(errors, cluster)
    if not (spread := _spread(errors, cluster, items)):
        return None, None
    mean = float(errors.mean())
    low, high = mean * np.exp(t_interval(0, spread[0] / mean, spread[1]))
    return float(low), min(float(high), frame.span)


def _signed_bounds(
    frame: Frame, values: Floats, cluster: Integers, items: Integers
) -> tuple[float | None, float | None, float | None]:
    """With the p-value for a mean of nought."""
    if not (spread := _spread(values, cluster, items)):
        return None, None, None
    mean = float(values.mean())
    low, high = t_interval(mean, *spread)
    return max(low, -frame.span), min(high, frame.span), two_sided_p(mean, *spread)


def rank_correlation(own: Floats, other: Floats, cluster: Integers) -> tuple[float | None, Bounds]:
    """Spearman's, with a jackknife on Fisher's z. Many documents are left out in blocks."""
    places = [np.unique(each.round(_DECIMALS), return_inverse=True)[1] for each in (own, other)]
    rho, block = _spearman(*places), cluster % _MOST_BLOCKS
    if np.isnan(rho):
        return None, (None, None)
    blocks = int(block.max()) + 1
    # A correlation that rests on the few values that break a tie is too erratic.
    telling = (np.count_nonzero(sums(block, p != np.bincount(p).argmax())) for p in places)
    if blocks < FEWEST_CLUSTERS or min(telling) < _FEWEST_DIFFERING:
        return rho, (None, None)
    left_out = np.array([_spearman(*(p[block != b] for p in places)) for b in range(blocks)])
    is_inside = (np.abs([rho, *left_out]).round(_DECIMALS) < 1).all()
    if not is_inside or not (error := jackknife_error(np.arctanh(left_out))):
        return rho, (None, None)
    low, high = np.tanh(t_interval(np.arctanh(rho), error, blocks))
    return rho, (float(low), float(high))


def _spearman(*places: Integers) -> float:
    """From each value's place among the distinct ones. NaN where one side does not vary."""
    ranks = []
    for place in places:
        counts = np.bincount(place)
        ranks.append((counts.cumsum() - counts / 2)[place] - len(place) / 2)
    first, second = ranks
    size = np.sqrt((first**2).sum() * (second**2).sum())
    return float((first * second).sum() / size) if size else np.nan


def differences(frame: Frame, contenders: Sequence[Contender]) -> list[ErrorDifference]:
    """Every two panels, then each against the constant. Holm's correction is within each kind."""
    panels = [each for each in contenders if not each.baseline]
    constant = [each for each in contenders if each.baseline == Baseline.CONSTANT]
    rows: list[ErrorDifference] = []
    for pairs in (combinations(panels, 2), [(p, c) for p in panels for c in constant]):
        rows += with_holm([row for pair in pairs for row in _difference(frame, *pair)])
    return rows


def _difference(frame: Frame, first: Contender, second: Contender) -> Iterator[ErrorDifference]:
    gaps = first.errors - second.errors
    if (cells := ~np.isnan(gaps)).any():
        items = np.nonzero(cells)[0]
        low, high, p = _signed_bounds(frame, gaps[cells], frame.clusters(items), items)
        yield ErrorDifference(
            panel=first.name,
            other=second.name,
            baseline=second.baseline,
            value=float(gaps[cells].mean()),
            low=low,
            high=high,
            p=p,
            n=len(items),
            items=renumbered(items)[1],
        )
