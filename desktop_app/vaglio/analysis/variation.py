"""How large a gap between two systems generating again could make by itself."""

import math
from dataclasses import replace

import numpy as np
from scipy.special import stdtrit

from vaglio.analysis.ratings import Booleans, Floats
from vaglio.domain.results import Difference, is_unsettled

LEAST_SEGMENTS = 5

Noise = tuple[float, int]
"""The variance of one segment's value from run to run, and the segments behind that."""


def noise(first: Floats, later: Floats, changed: Booleans, step: float) -> Noise | None:
    """From a subset's values in two runs, NaN where there is none. `later` is read where changed.

    Half a change of one `step` is added, or a subset in which nothing happened to change would
    let any gap through.
    """
    counted = ~np.isnan(first)
    moves = (later - first)[counted & changed]
    known = moves[~np.isnan(moves)]
    if counted.sum() < LEAST_SEGMENTS or 2 * len(known) < len(moves):
        return None
    squares = float(np.mean(known**2)) * len(moves) if len(known) else 0.0
    return (squares + step**2 / 2) / (int(counted.sum()) + 1) / 2, int(counted.sum())


def against_variation(gap: Difference, own: Noise | None, other: Noise | None) -> Difference:
    if own is None or other is None or is_unsettled(gap):
        return gap
    reach = float(stdtrit(own[1] + other[1], 0.975)) * math.sqrt((own[0] + other[0]) / gap.n)
    return replace(gap, variation=reach, exceeds_variation=abs(gap.value) > reach)
