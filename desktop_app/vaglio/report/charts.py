"""Which figures each chart shows."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar

from vaglio.domain.grid import Criterion, Grid, Outcome
from vaglio.domain.i18n import tr
from vaglio.domain.results import RELIABLE, TENTATIVE, Agreement, Difference, Distribution, Mean
from vaglio.report.drawing import Chart, Estimate, Shares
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
    numbers = [n for criterion in grid.criteria for n in criterion.numbers.values()]
    return Chart(sections, (min(numbers, default=0), max(numbers, default=1)))


def difference_chart(rows: Sequence[Difference], grid: Grid) -> Chart:
    sections = _by_criterion(
        rows, grid, lambda r: Estimate(f"{r.system} − {r.other}", r.value, r.low, r.high)
    )
    reach = max((abs(end or 0) for r in rows for end in (r.value, r.low, r.high)), default=0) or 1
    return Chart(sections, (-reach, reach), ((0, tr("no difference")),), signed=True)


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
        (", ".join(filter(None, [criterion_name(grid, key), direction])), list(map(line, found)))
        for (direction, key), found in groupby(rows, lambda row: (row.direction, row.measure))
    ]
