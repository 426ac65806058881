"""95% intervals for alpha, and which one suits the ratings. docs/statistics.md says why."""

import numpy as np

from vaglio.analysis.alpha import alphas, distances, spread
from vaglio.analysis.intervals import Interval, assumed_design_effect, jackknife_error, t_interval
from vaglio.analysis.ratings import Floats, Scale
from vaglio.analysis.tally import Tally
from vaglio.domain.grid import Level
from vaglio.domain.results import BOOTSTRAP_DRAWS, BOOTSTRAP_SEED, Method

_FEW_RATERS = 3
_SKEWED = 0.75
_ENOUGH_DOCUMENTS = 100
_MOST_VALUES = 500
_MOST_CELLS = 2_000_000
_PATTERNS_AT_ONCE = 500


def alpha_interval(tally: Tally, scale: Scale, point: float) -> tuple[Interval, Method] | None:
    """The bootstrap is too sure of few documents, and the jackknife of few unusual ratings."""
    is_plain = tally.documents == tally.items and round(tally.sizes.mean()) <= _FEW_RATERS
    bounds = None if scale.is_binary and is_plain else log_f_jackknife(tally, scale)
    if bounds is None:
        if not scale.is_binary:
            return None
        low, high = jeffreys_bootstrap(tally, scale)
        return (min(low, point), max(high, point)), Method.JEFFREYS
    if not _is_sparse(tally, scale):
        return bounds, Method.LOG_F
    unseen = assumed_design_effect(np.bincount(tally.document))
    return (bounds[0], max(bounds[1], jeffreys_bootstrap(tally, scale, unseen)[1])), Method.RAISED


def _is_sparse(tally: Tally, scale: Scale) -> bool:
    """Whether alpha rests on a few unusual ratings, of which a study can miss the clearest."""
    if tally.values > _MOST_VALUES or tally.documents * tally.values > _MOST_CELLS:
        return False
    shares = tally.totals / tally.totals.sum()
    # As a ratio, nought is as far from every other value as can be.
    is_lopsided = shares.max() > 0.5 or (scale.level == Level.RATIO and 0 in scale.numbers)
    if scale.level in (Level.INTERVAL, Level.RATIO):
        gaps = scale.points - shares @ scale.points
        is_lopsided |= abs(shares @ gaps**3) > _SKEWED * (shares @ gaps**2) ** 1.5
    if not is_lopsided:
        return False
    unusual = tally.by_document(tally.by_item(tally.count * (tally.value != shares.argmax())))
    return bool(np.count_nonzero(unusual) < _ENOUGH_DOCUMENTS)


def log_f_jackknife(tally: Tally, scale: Scale) -> Interval | None:
    # With all disagreement in one document, leaving that out gives an alpha of 1 or none.
    if np.count_nonzero(tally.by_document(tally.unequal_pairs)) < 2:
        return None
    found, m = alphas(tally, scale), tally.sizes.mean()
    f_ratios = (1 + (m - 1) * found) / (1 - found)
    if not (f_ratios > 0).all() or not (error := jackknife_error(np.log(f_ratios[1:]))):
        return None
    logs = np.clip(t_interval(np.log(f_ratios[0]), error, tally.documents), -100, 100)
    low, high = (np.exp(logs) - 1) / (np.exp(logs) + m - 1)
    return float(low), float(high)


def jeffreys_bootstrap(tally: Tally, scale: Scale, unseen: float = 1) -> Interval:
    """The pseudo-item on which all raters give the unusual value stands for `unseen` items.

    A row holds a document's count of each value, and then its disagreement.
    """
    apart = distances(tally, scale)
    within = np.concatenate([spread(counts, apart) for _, _, counts in tally.blocks()])
    counts = np.vstack([own for _, _, own in tally.blocks(by_document=True)])
    documents = np.column_stack([counts, tally.by_document(within / (tally.sizes - 1))])
    parts = _distinct(documents.round(9)), _pseudo_items(tally, apart, unseen)
    rows, shapes = map(np.concatenate, zip(*parts, strict=True))
    random = np.random.default_rng(BOOTSTRAP_SEED)
    drawn = np.zeros((BOOTSTRAP_DRAWS, rows.shape[1]))
    for start in range(0, len(shapes), _PATTERNS_AT_ONCE):
        part = slice(start, start + _PATTERNS_AT_ONCE)
        drawn += random.standard_gamma(shapes[part], (len(drawn), len(shapes[part]))) @ rows[part]
    totals, observed = drawn[:, :-1], drawn[:, -1]
    low, high = np.quantile(1 - totals.sum(1) * observed / spread(totals, apart), [0.025, 0.975])
    return float(low), float(high)


def _distinct(rows: Floats) -> tuple[Floats, Floats]:
    """k equal documents share one Gamma(k) draw, which also makes their order irrelevant."""
    rows = rows[np.lexsort(rows.T[::-1])]  # Many times quicker than `np.unique` by rows.
    starts = np.flatnonzero(np.append(True, (rows[1:] != rows[:-1]).any(1)))
    return rows[starts], np.diff(starts, append=len(rows)).astype(float)


def _pseudo_items(tally: Tally, apart: Floats, unseen: float) -> tuple[Floats, Floats]:
    """Every split of the raters between the commonest value and the one farthest from it."""
    usual, m = tally.totals.argmax(), round(tally.sizes.mean())
    far = apart[usual] * (tally.totals > 0)
    # Rounded, so that of two equally far values the commoner wins on a scale of decimals too.
    unusual = np.lexsort([tally.totals, (far / far.max()).round(9)])[-1]
    j, rows = np.arange(m + 1), np.zeros((m + 1, tally.values + 1))
    rows[:, usual], rows[:, unusual] = m - j, j
    rows[:, -1] = 2 * j * (m - j) * apart[usual, unusual] / (m - 1)
    rows[-1] *= unseen
    # With many raters the splits share one item's weight, or they would outweigh the study.
    return rows, np.where(j % m, min(0.5, 1 / (m - 1)), 0.5)
