"""Which figures each chart shows."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import Any, TypeVar

from vaglio.domain.grid import Criterion, Grid, Option
from vaglio.domain.i18n import figure, percent_sign, tr
from vaglio.domain.results import (
    RELIABLE,
    TENTATIVE,
    Agreement,
    Difference,
    Distribution,
    Mean,
    Rate,
    is_unsettled,
)
from vaglio.report.agreement_wording import reading
from vaglio.report.drawing import MINUS, Chart, Estimate, Shares
from vaglio.report.wording import criterion_name

Row = TypeVar("Row", bound=Mean | Difference | Distribution)
Sections = list[tuple[str, Sequence[Estimate | Shares]]]

_BANDS, _MOST_UNBANDED = 5, 11


def alpha_chart(rows: Sequence[Agreement], grid: Grid | None) -> Chart:
    sections: Sections = []
    everybody = tr("All raters") if any(row.group for row in rows) else ""
    for group, found in groupby(sorted(rows, key=lambda r: r.group or ""), lambda r: r.group):
        heading = tr("Group {name}", name=group) if group else everybody
        estimates = [
            Estimate(criterion_name(grid, r.criterion), r.alpha, r.low, r.high, reading(r))
            for r in found
        ]
        sections.append((heading, estimates))
    lowest = min((min(row.low or 0, row.alpha or 0, 0) for row in rows), default=0)
    guides = tuple((value, figure(value, ".3f")) for value in (TENTATIVE, RELIABLE))
    return Chart(sections, (lowest, 1), guides, decimals=3)


def mean_chart(rows: Sequence[Mean], grid: Grid) -> Chart:
    overall = [row for row in rows if row.sector is None]
    sections = _by_criterion(overall, grid, lambda r: Estimate(r.system, r.value, r.low, r.high))
    return Chart(sections, own_spans={_heading(row, grid): _scale(row, grid) for row in overall})


def rate_chart(rows: Sequence[Rate], grid: Grid) -> Chart:
    def line(row: Rate) -> Estimate:
        if is_unsettled(row):
            least, most = _scaled(100, row.least, row.most)
            return Estimate(row.system, None, least, most, tr("possible range"))
        return Estimate(row.system, *_scaled(100, row.value, row.low, row.high))

    overall = [row for row in rows if row.sector is None]
    return Chart(_by_criterion(overall, grid, line), (0, 100), decimals=0, unit=percent_sign())


def _scaled(factor: int, *values: float | None) -> Any:
    return [None if value is None else factor * value for value in values]


def difference_chart(rows: Sequence[Difference], grid: Grid) -> Chart:
    def line(row: Difference) -> Estimate:
        factor = 100 if grid.is_rate(row.measure) else 1
        return Estimate(
            row.system + MINUS + row.other, *_scaled(factor, row.value, row.low, row.high)
        )

    reach: dict[tuple[float, float], float] = defaultdict(float)
    for row in rows:
        ends = (abs(end or 0) for end in line(row)[1:4])
        reach[_scale(row, grid)] = max(reach[_scale(row, grid)], *ends)
    reaches = {_heading(row, grid): reach[_scale(row, grid)] or 1 for row in rows}
    return Chart(
        _by_criterion(rows, grid, line),
        guides=((0, tr("no difference")),),
        signed=True,
        decimals=0 if all(grid.is_rate(row.measure) for row in rows) else 2,
        own_spans={heading: (-end, end) for heading, end in reaches.items()},
    )


def _scale(row: Mean | Difference, grid: Grid) -> tuple[float, float]:
    if grid.is_rate(row.measure):
        return 0, 100
    numbers = grid.criterion(row.measure).numbers.values()
    return min(numbers), max(numbers)


def distribution_chart(rows: Sequence[Distribution], grid: Grid) -> Chart:
    def shares(row: Distribution) -> Shares:
        criterion = grid.criterion(row.measure)
        bands = _bands(criterion)
        ranked = sorted(bands, key=lambda band: band[0].number or 0)
        places = {band[0].code: 2 * n / (len(bands) - 1) - 1 for n, band in enumerate(ranked)}
        parts = [
            (_band_name(band), sum(row.counts[o.code] for o in band), places.get(band[0].code))
            for band in [*bands, *([skip] for skip in criterion.skips)]
        ]
        return Shares(row.system, parts)

    # Rates tell all that a pass/fail criterion's distribution would, and without “N/A”.
    return Chart(
        _by_criterion([row for row in rows if not grid.is_rate(row.measure)], grid, shares)
    )


def _bands(criterion: Criterion) -> list[list[Option]]:
    """Each option by itself, or a wide score in fifths: 0-19, 20-39 and so on to 80-100."""
    scale = criterion.scale
    if len(scale) <= _MOST_UNBANDED:
        return [[option] for option in scale]
    starts = [math.ceil(n * (len(scale) - 1) / _BANDS) for n in range(_BANDS)]
    return [scale[start:stop] for start, stop in pairwise([*starts, len(scale)])]


def _band_name(band: list[Option]) -> str:
    return f"{band[0].code}–{band[-1].code}" if len(band) > 1 else band[0].short_name


def _by_criterion(
    rows: Sequence[Row], grid: Grid, line: Callable[[Row], Estimate | Shares]
) -> Sections:
    return [
        (heading, list(map(line, found)))
        for heading, found in groupby(rows, lambda row: _heading(row, grid))
    ]


def _heading(row: Mean | Difference | Distribution, grid: Grid) -> str:
    return ", ".join(filter(None, [criterion_name(grid, row.measure), row.direction]))
