"""How large a gap between two systems generating again could make by itself."""

import math
from dataclasses import replace

import numpy as np

from vaglio.analysis.ratings import Booleans, Floats, Integers
from vaglio.analysis.student import critical
from vaglio.domain.results import Difference, is_unsettled

LEAST_SEGMENTS = 5

Noise = tuple[float, int]
"""The variance of one segment's value from run to run, and the segments behind that."""


def noise(
    item: Integers, first: Floats, later: Floats, changed: Booleans, step: float
) -> Noise | None:
    """From a subset's values in two runs, NaN where there is none. `later` is read where changed.

    Half a change of one `step` is added, or a subset in which nothing happened to change would
    let any gap through. An item that several later runs repeat is still one segment.
    """
    counted = ~np.isnan(first)
    segments, moves = len(np.unique(item[counted])), (later - first)[counted & changed]
    known = moves[~np.isnan(moves)]
    if segments < LEAST_SEGMENTS or 2 * len(known) < len(moves):
        return None
    mean_square = float(np.mean(known**2) * len(moves) / counted.sum()) if len(known) else 0.0
    return (segments * mean_square + step**2 / 2) / (segments + 1) / 2, segments


def against_variation(gap: Difference, own: Noise | None, other: Noise | None) -> Difference:
    if own is None or other is None or is_unsettled(gap):
        return gap
    reach = critical(own[1] + other[1]) * math.sqrt((own[0] + other[0]) / gap.n)
    return replace(gap, variation=reach, exceeds_variation=abs(gap.value) > reach)
