"""Results by system as tables. Systems stand in alphabetical order, never by rank."""

from collections.abc import Sequence
from itertools import groupby

from vaglio.domain.grid import Grid
from vaglio.domain.i18n import later, tr
from vaglio.domain.results import Difference, ItemMeans, Mean, Rate, is_unsettled
from vaglio.report import wording
from vaglio.report.tables import Column, TextTable, figure, if_any, table_of
from vaglio.report.wording import criterion_name, gap, interval, number, percent

Line = dict[str, Rate]
"""One measure in one sector, by system."""


def _sector(row: Mean) -> str:
    return tr("Controls") if row.control else row.sector or tr("All")


def _itself(row: object) -> object:
    return row


def mean_table(rows: Sequence[Mean], grid: Grid) -> TextTable:
    return table_of(
        rows,
        Column(tr("Direction"), lambda row: row.direction),
        Column(tr("Criterion"), lambda row: criterion_name(grid, row.measure)),
        *if_any(rows, "sector", Column(tr("Sector"), _sector)),
        Column(tr("System"), lambda row: row.system),
        Column(tr("Mean"), lambda row: number(row.value), True, _itself),
        figure(tr("95% interval"), lambda row: interval(row.low, row.high)),
        figure(tr("Items"), lambda row: row.n),
        figure(tr("Documents"), lambda row: row.documents),
        figure(tr("Ratings"), lambda row: row.ratings),
        section=lambda row: (row.direction, row.measure),
    )


def rate_table(rows: Sequence[Rate], systems: Sequence[str], grid: Grid) -> TextTable:
    """One direction, with a line for each measure and sector, and two columns for each system."""
    grouped = groupby((r for r in rows if r.system in systems), lambda r: (r.measure, r.sector))
    lines: list[Line] = [{row.system: row for row in found} for _, found in grouped]
    starts = {id(next(found)) for _, found in groupby(lines, lambda line: _first(line).measure)}

    def measure(line: Line) -> str:
        return criterion_name(grid, _first(line).measure) if id(line) in starts else ""

    def columns(system: str) -> tuple[Column, Column]:
        def rate(line: Line) -> Rate | None:
            return line.get(system)

        return (
            Column(system, lambda line: _count(rate(line)), True, rate),
            Column(tr("Rate (95%)"), lambda line: rate_text(rate(line))),
        )

    return table_of(
        lines,
        Column(tr("Measure"), measure),
        *if_any(rows, "sector", Column(tr("Sector"), lambda line: _sector(_first(line)))),
        *(column for system in systems for column in columns(system)),
        section=lambda line: _first(line).measure,
    )


def _first(line: Line) -> Rate:
    return next(iter(line.values()))


def _count(row: Rate | None) -> str:
    if row is None:
        return wording.UNDEFINED
    count, n, open_ones = (number(each, 0) for each in (row.count, row.n, row.undetermined))
    return f"{count}/{n} +{open_ones}?" if row.undetermined else f"{count}/{n}"


def rate_text(row: Rate | None) -> str:
    if row and is_unsettled(row):
        return tr("will be {range}%", range=wording.percent_range(row.least, row.most))
    if row is None or row.value is None:
        return wording.UNDEFINED
    return f"{percent(row.value)} ({wording.percent_range(row.low, row.high)})"


def difference_table(rows: Sequence[Difference], grid: Grid, *, replicated: bool) -> TextTable:
    """Of one direction."""

    def reach(row: Difference) -> str:
        ends = {"low": gap(row, row.low, grid), "high": gap(row, row.high, grid)}
        return wording.UNDEFINED if row.low is None else tr("{low} to {high}", **ends)

    def variation(row: Difference) -> str:
        if row.variation is None:
            return tr("not measured")
        text = later("yes (±{gap})") if row.exceeds_variation else later("no (±{gap})")
        return tr(text, gap=gap(row, row.variation, grid))

    return table_of(
        rows,
        Column(tr("Measure"), lambda row: criterion_name(grid, row.measure)),
        Column(tr("Systems"), lambda row: f"{row.system} − {row.other}"),
        Column(tr("Gap"), lambda row: gap(row, row.value, grid, signed=True), True, _itself),
        figure(tr("95% interval"), reach),
        figure(tr("Pairs"), lambda row: row.n),
        figure(tr("p (Holm)"), lambda row: wording.p_value(row.p_holm)),
        Column(tr("Finding"), lambda row: wording.finding(row, grid)),
        *([Column(tr("Exceeds variation"), variation)] if replicated else []),
        section=lambda row: row.measure,
    )


def item_table(rows: Sequence[ItemMeans], grid: Grid) -> TextTable:
    def mean(key: str) -> Column:
        label = grid.criterion(key).label
        return figure(label, lambda row: number(row.means[key]) if key in row.means else None)

    segmented = len({row.segment for row in rows}) > 1
    return table_of(
        rows,
        Column(tr("Document"), lambda row: row.document),
        Column(tr("Segment"), lambda row: row.segment if segmented else None),
        Column(tr("System"), lambda row: row.system),
        figure(tr("Raters"), lambda row: row.raters),
        *(mean(criterion.key) for criterion in grid.criteria),
        section=lambda row: row.document,
    )
