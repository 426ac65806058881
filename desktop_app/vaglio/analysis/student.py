"""Student's t. SciPy's is slow to import, so it only serves as the tests' oracle."""

import math
from functools import lru_cache
from itertools import count
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)

_NEWTON_STEPS = 10
_CONVERGED = 1e-15


def tails(t: float, freedom: float) -> float:
    """The chance of a value at least as far from nought, on either side."""
    if math.isnan(t):
        return math.nan
    if not (odds := t * t / freedom):
        return 1.0
    # The incomplete beta function at 1 / (1 + odds), from whichever side converges sooner.
    half, x = freedom / 2, 1 / (1 + odds)
    front = abs(t) * _density(t, freedom) if x else 0.0
    if x < (half + 1) / (half + 2.5):
        return front / half * _continued_fraction(half, 0.5, x)
    return 1 - 2 * front * _continued_fraction(0.5, half, odds * x)


@lru_cache(maxsize=1024)
def critical(freedom: float) -> float:
    """The t that leaves 5% in the two tails."""
    t = Z
    for _ in range(_NEWTON_STEPS):
        t += (tails(t, freedom) - 0.05) / (2 * _density(t, freedom))
    return t


def _density(t: float, freedom: float) -> float:
    power = (freedom + 1) / 2
    height = math.lgamma(power) - math.lgamma(freedom / 2) - power * math.log1p(t * t / freedom)
    return math.exp(height) / math.sqrt(math.pi * freedom)


def _continued_fraction(a: float, b: float, x: float) -> float:
    """That of the incomplete beta function, by Lentz's method."""
    value, above, below = 1.0, 1.0, 0.0
    for step in count(1):
        m = step // 2
        top = -(a + m) * (a + b + m) if step % 2 else m * (b - m)
        term = top * x / ((a + step - 1) * (a + step))
        above, below = 1 + term / above, 1 / (1 + term * below)
        value *= above * below
        if step % 2 and abs(above * below - 1) < _CONVERGED:
            break
    return 1 / value
