"""Alpha and the other coefficients of agreement as tables."""

from collections.abc import Sequence
from typing import Any

from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr
from vaglio.domain.results import Agreement, Coefficients, PairKappa, RaterEffect
from vaglio.report import agreement_wording, wording
from vaglio.report.tables import Column, TextTable, figure, if_any, table_of
from vaglio.report.wording import criterion_name, interval, number, percent


def _decimal(header: str, name: str, *, signed: bool = False) -> Column:
    return figure(header, lambda row: number(getattr(row, name), 3, signed=signed))


def _criterion(rows: Sequence[Any], grid: Grid | None) -> tuple[Column, ...]:
    named = Column(tr("Criterion"), lambda row: criterion_name(grid, row.criterion))
    return if_any(rows, "criterion", named)


def _group(rows: Sequence[Any]) -> tuple[Column, ...]:
    return if_any(rows, "group", Column(tr("Group"), lambda row: row.group or tr("All")))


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
        Column(tr("Reading"), agreement_wording.reading),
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
