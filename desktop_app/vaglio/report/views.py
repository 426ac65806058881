"""A table with its explanation, signature and chart, ready for any medium."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr
from vaglio.domain.results import (
    Agreement,
    Coefficients,
    Difference,
    Mean,
    PairKappa,
    RaterEffect,
)
from vaglio.domain.rounds import Round
from vaglio.report import charts, tables, wording
from vaglio.report.drawing import Chart
from vaglio.report.tables import TextTable


@dataclass(frozen=True)
class View:
    """The first note says how to read the table. Any others concern these very figures."""

    table: TextTable
    notes: list[str]
    signature: str
    chart: Chart | None = None


def _grid(round: Round | None) -> Grid | None:
    return round.grid if round else None


def alpha(rows: Sequence[Agreement], round: Round | None) -> View:
    grid = _grid(round)
    return View(
        tables.agreement_table(rows, grid),
        [wording.how_to_read_alpha(), *wording.agreement_notes(rows, grid)],
        wording.signature(round, wording.agreement_method(rows)),
        charts.alpha_chart(rows, grid),
    )


def coefficients(rows: Sequence[Coefficients], round: Round | None) -> View:
    note = tr(
        "Gwet’s AC2 uses quadratic weights, and standard errors (SE) treat items as independent. "
        "The intraclass correlations are Shrout and Fleiss’, for one rater (1) and for the mean "
        "of all (k). Models 2 and 3 use only the items that every rater completed."
    )
    return View(tables.coefficient_table(rows, _grid(round)), [note], wording.signature(round))


def pairs(rows: Sequence[PairKappa], round: Round | None) -> View:
    note = tr(
        "Cohen’s kappa for every two raters who share at least two items. Weights give part of "
        "the credit to near misses. On few items, kappa swings widely."
    )
    return View(tables.pair_table(rows, _grid(round)), [note], wording.signature(round))


def effects(rows: Sequence[RaterEffect], round: Round | None) -> View:
    note = tr(
        "Bias is how far a rater lies above or below the others on the same items. If alpha rises "
        "without a rater, they read the grid differently, which need not mean wrongly."
    )
    return View(tables.effect_table(rows, _grid(round)), [note], wording.signature(round))


AGREEMENT: dict[str, Callable[[Any, Round | None], View]] = {
    "agreement": alpha,
    "coefficients": coefficients,
    "pair_kappas": pairs,
    "rater_effects": effects,
}
"""By the name of the action that gives the rows."""


def means(rows: Sequence[Mean], round: Round) -> View:
    note = tr(
        "A mean is the mean over items of each item’s mean, so a rater who stopped early does not "
        "shift the mix of items. Its 95% interval comes from leaving out one document at a time, "
        "and is missing where the documents do not vary."
    )
    return View(
        tables.mean_table(rows, round.grid),
        [note, *_one_document(rows)],
        wording.signature(round, "interval:document jackknife"),
        charts.mean_chart(rows, round.grid),
    )


def differences(rows: Sequence[Difference], round: Round) -> View:
    note = tr(
        "Two systems are compared on the originals for which both were rated. The interval comes "
        "from leaving out one document at a time. A finding needs p below 0.05 after Holm’s "
        "correction over the pairs within a criterion; the intervals are not corrected. “Not shown "
        "to differ” does not mean equal."
    )
    return View(
        tables.difference_table(rows, round.grid),
        [note, *_one_document(rows)] if rows else [wording.no_differences()],
        wording.signature(round, "interval:document jackknife | correction:Holm"),
        charts.difference_chart(rows, round.grid),
    )


def _one_document(rows: Sequence[Mean | Difference]) -> list[str]:
    note = tr(
        "A result that rests on one document holds for that document only. Its interval comes "
        "from leaving out one segment at a time."
    )
    return [note] * any(row.documents == 1 for row in rows)
