"""Result rows as tables of text, the same in the window, the terminal and the PDF."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from vaglio.domain import i18n
from vaglio.domain.corpus import CorpusSummary
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr
from vaglio.domain.results import (
    Agreement,
    Coefficients,
    PairKappa,
    RaterEffect,
)
from vaglio.domain.rounds import Conflict, IssuedFile, MergedFile, RaterStatus
from vaglio.report import wording
from vaglio.report.wording import criterion_name, interval, number, out_of, percent


@dataclass(frozen=True)
class TextTable:
    headers: list[str]
    rows: list[list[str]]
    numeric: list[bool]
    section_starts: set[int] = field(default_factory=set)
    links: dict[tuple[int, int], Any] = field(default_factory=dict)  # By row and column.


class Column(NamedTuple):
    """It is left out if no row has anything for it."""

    header: str
    cell: Callable[[Any], str | int | None]
    numeric: bool = False
    link: Callable[[Any], object] | None = None  # The figure that a click on the cell opens.


def figure(header: str, cell: Callable[[Any], str | int | None]) -> Column:
    return Column(header, cell, numeric=True)


def _decimal(header: str, name: str, *, signed: bool = False) -> Column:
    return figure(header, lambda row: number(getattr(row, name), 3, signed=signed))


def if_any(rows: Sequence[Any], name: str, *columns: Column) -> tuple[Column, ...]:
    return columns if any(getattr(row, name) is not None for row in rows) else ()


def table_of(
    rows: Sequence[Any], *columns: Column, section: Callable[[Any], object] = lambda row: None
) -> TextTable:
    filled = [(column, [_text(column.cell(row)) for row in rows]) for column in columns]
    filled = [(column, cells) for column, cells in filled if any(cells) or not rows]
    return TextTable(
        headers=[column.header for column, _ in filled],
        rows=list(map(list, zip(*(cells for _, cells in filled), strict=True))),
        numeric=[column.numeric for column, _ in filled],
        section_starts={n for n in range(1, len(rows)) if section(rows[n]) != section(rows[n - 1])},
        links={
            (n, place): target
            for place, (column, _) in enumerate(filled)
            if column.link
            for n, target in enumerate(map(column.link, rows))
            if target
        },
    )


def _text(cell: str | int | None) -> str:
    return number(cell, 0) if isinstance(cell, int) else cell or ""


def _criterion(rows: Sequence[Any], grid: Grid | None) -> tuple[Column, ...]:
    named = Column(tr("Criterion"), lambda row: criterion_name(grid, row.criterion))
    return if_any(rows, "criterion", named)


def _group(rows: Sequence[Any]) -> tuple[Column, ...]:
    return if_any(rows, "group", Column(tr("Group"), lambda row: row.group or tr("All")))


def corpus_table(summary: CorpusSummary) -> TextTable:
    repeated = max(Counter(row.system for row in summary.runs).values(), default=0) > 1
    original = summary.runs[0].characters if summary.runs else 1
    return table_of(
        summary.runs,
        Column(tr("System"), lambda row: row.system or tr("(originals)")),
        Column(tr("Run"), lambda row: row.run if repeated else None),
        figure(tr("Texts"), lambda row: row.texts),
        figure(tr("Mean words"), lambda row: number(row.words, 1)),
        figure(tr("Mean characters"), lambda row: number(row.characters, 0)),
        figure(
            tr("Length against original"),
            lambda row: (
                i18n.figure(row.characters / original, ".0%")
                if row.texts == summary.segments
                else "–"
            ),
        ),
        figure(tr("Left unchanged"), lambda row: row.unchanged),
    )


def issue_table(files: Sequence[IssuedFile]) -> TextTable:
    return table_of(
        files,
        Column(tr("Rater"), lambda row: row.rater),
        Column(tr("Group"), lambda row: row.group),
        figure(tr("Tasks"), lambda row: row.tasks),
        Column(tr("File"), lambda row: str(row.file)),
        Column(tr("Passphrase"), lambda row: row.passphrase),
    )


def merge_table(files: Sequence[MergedFile]) -> TextTable:
    def outcome(row: MergedFile) -> str:
        if row.refused:
            return tr("Refused")
        return tr("Kept as late") if row.late else tr("Merged") if row.new else tr("Nothing new")

    return table_of(
        files,
        Column(tr("File"), lambda row: row.file.name),
        Column(tr("Rater"), lambda row: row.rater),
        figure(tr("New entries"), lambda row: None if row.refused else row.new),
        figure(tr("Conflicts"), lambda row: row.conflicts or None),
        Column(tr("Outcome"), outcome),
    )


def status_table(raters: Sequence[RaterStatus], *, named: bool = True) -> TextTable:
    def state(row: RaterStatus) -> str:
        if row.excluded is not None or row.absent:
            return tr("Absent") if row.absent else tr("Excluded")
        if row.answered == row.expected:
            return tr("Complete")
        if row.answered or row.conflicts:
            return tr("Handed in unfinished") if row.handed_in else tr("Unfinished")
        return tr("Late answers only") if row.late else tr("No answers")

    return table_of(
        raters,
        Column(tr("Rater"), lambda row: row.rater if named else row.code),
        Column(tr("In the report"), lambda row: row.code if named else None),
        Column(tr("Group"), lambda row: row.group),
        figure(tr("Tasks"), lambda row: row.tasks),
        figure(tr("Answered"), lambda row: out_of(row.answered, row.expected)),
        figure(tr("Conflicts"), lambda row: row.conflicts or None),
        figure(tr("Late"), lambda row: row.late or None),
        figure(
            tr("Active minutes"),
            lambda r: number(r.active_minutes, 0) if r.active_minutes else None,
        ),
        figure(  # As Prolific gives them, for those who had no rater file.
            tr("Minutes taken"),
            lambda r: number(r.elapsed_minutes, 1) if r.elapsed_minutes and not r.file else None,
        ),
        Column(tr("State"), state),
    )


def conflict_table(rows: Sequence[Conflict]) -> TextTable:
    return table_of(
        rows,
        Column(tr("Rater"), lambda row: row.rater),
        figure(tr("Item"), lambda row: row.position),
        Column(tr("Task"), lambda row: row.task),
        Column(tr("Criterion"), lambda row: row.criterion),
        Column(tr("Values"), lambda row: " / ".join(row.values)),
    )


def agreement_table(rows: Sequence[Agreement], grid: Grid | None) -> TextTable:
    is_narrow = all(row.prevalence is None for row in rows)
    return table_of(
        sorted(rows, key=lambda row: row.group or ""),
        *_group(rows),
        *_criterion(rows, grid),
        Column(tr("Level"), lambda row: wording.level_name(row.level)),
        _decimal(tr("Alpha"), "alpha"),
        figure(tr("95% interval"), lambda row: interval(row.low, row.high)),
        figure(tr("Raw agreement"), lambda row: percent(row.raw_agreement)),
        *if_any(
            rows,
            "prevalence",
            figure(tr("Prevalence"), lambda row: percent(row.prevalence)),
            _decimal("AC1", "ac1"),
        ),
        *if_any(
            rows,
            "applies_agreement",
            figure(tr("Agree on N/A"), lambda row: percent(row.applies_agreement)),
        ),
        figure(tr("Items"), lambda row: row.items),
        figure(tr("Ratings"), lambda row: row.ratings if is_narrow else None),
        Column(tr("Reading"), wording.reading),
        section=lambda row: row.group,
    )


def coefficient_table(rows: Sequence[Coefficients], grid: Grid | None) -> TextTable:
    def with_error(header: str, name: str) -> tuple[Column, ...]:
        def cell(row: Coefficients) -> str:
            value, error = getattr(row, name), getattr(row, f"{name}_se")
            return number(value) + ("" if error is None else f" ({number(error)})")

        return if_any(rows, name, figure(tr("{name} (SE)", name=header), cell))

    def icc(model: int, raters: str) -> tuple[Column, ...]:
        name = f"icc_{model}_{raters}"
        column = figure(f"ICC ({model},{raters})", lambda row: number(getattr(row, name)))
        return if_any(rows, name, column)

    return table_of(
        sorted(rows, key=lambda row: row.group or ""),
        *_group(rows),
        *_criterion(rows, grid),
        figure(tr("Fleiss’ kappa"), lambda row: number(row.fleiss_kappa)),
        *with_error("AC1", "ac1"),
        *with_error("AC2", "ac2"),
        *(column for model in (1, 2, 3) for raters in "1k" for column in icc(model, raters)),
        *if_any(rows, "icc_2_1", figure(tr("Complete items"), lambda row: row.complete_items)),
        section=lambda row: row.group,
    )


def pair_table(rows: Sequence[PairKappa], grid: Grid | None) -> TextTable:
    return table_of(
        rows,
        *_criterion(rows, grid),
        Column(tr("Rater"), lambda row: row.rater),
        Column(tr("Other rater"), lambda row: row.other),
        figure(tr("Items"), lambda row: row.items),
        figure(tr("Raw agreement"), lambda row: percent(row.raw_agreement)),
        _decimal(tr("Cohen’s kappa"), "kappa"),
        *if_any(
            rows,
            "kappa_linear",
            _decimal(tr("Linear weights"), "kappa_linear"),
            _decimal(tr("Quadratic weights"), "kappa_quadratic"),
        ),
        section=lambda row: row.criterion,
    )


def effect_table(rows: Sequence[RaterEffect], grid: Grid | None) -> TextTable:
    return table_of(
        rows,
        *_criterion(rows, grid),
        Column(tr("Rater"), lambda row: row.rater),
        figure(tr("Shared items"), lambda row: row.items),
        *if_any(rows, "bias", _decimal(tr("Bias"), "bias", signed=True)),
        _decimal(tr("Alpha without this rater"), "alpha_without"),
        section=lambda row: row.criterion,
    )
