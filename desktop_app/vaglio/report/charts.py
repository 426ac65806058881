"""Which figures each chart shows."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar

from vaglio.domain.grid import Criterion, Grid, Outcome
from vaglio.domain.i18n import tr
from vaglio.domain.results import RELIABLE, TENTATIVE, Agreement, Difference, Distribution, Mean
from vaglio.report.drawing import MINUS, Chart, Estimate, Shares
from vaglio.report.wording import criterion_name, reading

Row = TypeVar("Row", Mean, Difference, Distribution)
Sections = list[tuple[str, Sequence[Estimate | Shares]]]


def alpha_chart(rows: Sequence[Agreement], grid: Grid | None) -> Chart:
    sections: Sections = []
    has_groups = any(row.group for row in rows)
    for group, found in groupby(sorted(rows, key=lambda r: r.group or ""), lambda r: r.group):
        heading = tr("Group {name}", name=group) if group else tr("All raters") * has_groups
        estimates = [
            Estimate(criterion_name(grid, r.criterion), r.alpha, r.low, r.high, reading(r))
            for r in found
        ]
        sections.append((heading, estimates))
    lowest = min((min(row.low or 0, row.alpha or 0, 0) for row in rows), default=0)
    guides = tuple((value, f"{value:.3f}") for value in (TENTATIVE, RELIABLE))
    return Chart(sections, (lowest, 1), guides, decimals=3)


def mean_chart(rows: Sequence[Mean], grid: Grid) -> Chart:
    overall = [row for row in rows if row.sector is None]
    sections = _by_criterion(overall, grid, lambda r: Estimate(r.system, r.value, r.low, r.high))
    return Chart(sections, own_spans={_heading(row, grid): _scale(row, grid) for row in overall})


def difference_chart(rows: Sequence[Difference], grid: Grid) -> Chart:
    sections = _by_criterion(
        rows, grid, lambda r: Estimate(r.system + MINUS + r.other, r.value, r.low, r.high)
    )
    reach: dict[tuple[float, float], float] = defaultdict(float)
    for row in rows:
        ends = (abs(end or 0) for end in (row.value, row.low, row.high))
        reach[_scale(row, grid)] = max(reach[_scale(row, grid)], *ends)
    reaches = {_heading(row, grid): reach[_scale(row, grid)] or 1 for row in rows}
    spans = {heading: (-end, end) for heading, end in reaches.items()}
    return Chart(sections, guides=((0, tr("no difference")),), signed=True, own_spans=spans)


def _scale(row: Mean | Difference, grid: Grid) -> tuple[float, float]:
    numbers = grid.criterion(row.measure).numbers.values()
    return min(numbers), max(numbers)


def distribution_chart(rows: Sequence[Distribution], grid: Grid) -> Chart:
    def shares(row: Distribution) -> Shares:
        places = _places(grid.criterion(row.measure))
        return Shares(row.system, [(code, n, places.get(code)) for code, n in row.counts.items()])

    return Chart(_by_criterion(rows, grid, shares))


def _places(criterion: Criterion) -> dict[str, float]:
    if criterion.is_pass_fail:
        return {o.code: 1 if o.outcome == Outcome.PASS else -1 for o in criterion.scale}
    scale = sorted(criterion.scale, key=lambda option: option.number or 0)
    return {option.code: 2 * n / (len(scale) - 1) - 1 for n, option in enumerate(scale)}


def _by_criterion(
    rows: Sequence[Row], grid: Grid, line: Callable[[Row], Estimate | Shares]
) -> Sections:
    return [
        (heading, list(map(line, found)))
        for heading, found in groupby(rows, lambda row: _heading(row, grid))
    ]


def _heading(row: Mean | Difference | Distribution, grid: Grid) -> str:
    return ", ".join(filter(None, [criterion_name(grid, row.measure), row.direction]))
