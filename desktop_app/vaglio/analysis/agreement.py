"""Alpha with everything that a reader needs beside it."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from vaglio.analysis.alpha import alpha
from vaglio.analysis.alpha_intervals import alpha_interval
from vaglio.analysis.coefficients import gwet
from vaglio.analysis.ratings import Ratings, Scale, on_scale, pooled
from vaglio.analysis.tally import Tally
from vaglio.domain.grid import Criterion, Grid, Outcome, Scope
from vaglio.domain.results import Agreement, Gap


def agreement(ratings: Ratings, scale: Scale) -> Agreement:
    tally = Tally.of(ratings, len(scale.numbers))
    if not tally.items:
        return Agreement(level=scale.level, gap=Gap.NO_SHARED_ITEMS)
    shared = np.bincount(ratings.item)[ratings.item] > 1
    shares = tally.totals / tally.totals.sum()
    row = Agreement(
        level=scale.level,
        raw_agreement=tally.raw_agreement,
        items=tally.items,
        ratings=int(shared.sum()),
        raters=int(np.count_nonzero(np.bincount(ratings.rater[shared]))),
        documents=tally.documents,
        commonest_share=float(shares.max()),
    )
    if scale.is_binary:
        row = replace(row, prevalence=float(shares[1]), ac1=gwet(ratings, scale)[0])
    point = alpha(tally, scale)
    if point is None or tally.items == 1:
        return replace(row, gap=Gap.NO_VARIATION if point is None else Gap.ONE_ITEM)
    if tally.documents == 1:
        tally = replace(tally, document=np.arange(tally.items))
    if not (found := alpha_interval(tally, scale, point)):
        return replace(row, alpha=point, gap=Gap.LITTLE_VARIATION)
    (low, high), method = found
    return replace(row, alpha=point, low=low, high=high, method=method)


def grid_agreement(grid: Grid, options: Mapping[str, Ratings]) -> list[Agreement]:
    """A row for each criterion, and one for all of them if they share a scale."""
    rows, scaled = [], {}
    for criterion in grid.criteria:
        given = options[criterion.key]
        scaled[criterion.key] = on_scale(criterion, given)
        row = replace(agreement(*scaled[criterion.key]), criterion=criterion.key)
        skipping = [int(option.outcome == Outcome.NOT_APPLICABLE) for option in criterion.options]
        if any(skipping) and (applies := Tally.of(given.recoded(skipping), 2)).items:
            row = replace(row, applies_agreement=applies.raw_agreement)
        rows.append(row)
    # Whole documents are items of another kind, so they are not pooled with segments.
    keys = grid.keys_in(Scope.SEGMENT) or grid.keys_in(Scope.DOCUMENT)
    parts, scales = zip(*(scaled[key] for key in keys), strict=True)
    if len(parts) > 1 and len(set(scales)) == len({_meaning(grid.criterion(k)) for k in keys}) == 1:
        rows.append(agreement(pooled(parts), scales[0]))
    return rows


def _meaning(criterion: Criterion) -> tuple[str, ...]:
    """Categories are one scale only if they are the same categories."""
    if criterion.numbers or criterion.is_pass_fail:
        return ()
    return tuple(option.code for option in criterion.scale)
