"""Holm's correction for testing several differences at once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from vaglio.domain.panels import ErrorDifference
from vaglio.domain.results import Difference

Tested = TypeVar("Tested", Difference, ErrorDifference)


def holm(p_values: Sequence[float]) -> list[float]:
    order = np.argsort(p_values, kind="stable")
    stepped = np.maximum.accumulate(np.array(p_values)[order] * np.arange(len(order), 0, -1))
    return list(map(float, stepped.clip(max=1)[np.argsort(order)]))


def with_holm(rows: Sequence[Tested]) -> list[Tested]:
    """Rows with no test do not count among the tests."""
    adjusted = iter(holm([row.p for row in rows if row.p is not None]))
    return [row if row.p is None else replace(row, p_holm=next(adjusted)) for row in rows]
