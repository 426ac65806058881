"""A table with its explanation, signature and chart, ready for any medium."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from vaglio.domain.composition import EXAMPLE_RATE, Coverage, Replication
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr
from vaglio.domain.results import Agreement, Coefficients, PairKappa, RaterEffect
from vaglio.domain.review import SelfAgreement
from vaglio.domain.rounds import Round
from vaglio.report import (
    agreement_tables,
    agreement_wording,
    charts,
    review_tables,
    signatures,
)
from vaglio.report.drawing import Chart
from vaglio.report.tables import TextTable


@dataclass(frozen=True)
class View:
    """The first note says how to read the table. Any others concern these very figures."""

    table: TextTable
    notes: list[str]
    signature: str
    chart: Chart | None = None
    title: str = ""


def _grid(round: Round | None) -> Grid | None:
    return round.grid if round else None


def alpha(rows: Sequence[Agreement], round: Round | None) -> View:
    grid = _grid(round)
    return View(
        agreement_tables.agreement_table(rows, grid),
        [agreement_wording.how_to_read_alpha(), *agreement_wording.agreement_notes(rows, grid)],
        signatures.signature(round, signatures.agreement_method(rows)),
        charts.alpha_chart(rows, grid),
    )


def coefficients(rows: Sequence[Coefficients], round: Round | None) -> View:
    note = tr("Standard errors (SE) treat items as independent.")
    if any(row.ac2 is not None or row.icc_1_1 is not None for row in rows):
        note += " " + tr(
            "Gwet’s AC2 uses quadratic weights. The intraclass correlations are Shrout and "
            "Fleiss’, for one rater (1) and for the mean of all (k). Models 2 and 3 use only the "
            "items that every rater completed."
        )
    return View(
        agreement_tables.coefficient_table(rows, _grid(round)), [note], signatures.signature(round)
    )


def pairs(rows: Sequence[PairKappa], round: Round | None) -> View:
    note = tr(
        "Cohen’s kappa for every two raters who share at least two items. Weights give part of "
        "the credit to near misses. On few items, kappa swings widely."
    )
    return View(
        agreement_tables.pair_table(rows, _grid(round)), [note], signatures.signature(round)
    )


def effects(rows: Sequence[RaterEffect], round: Round | None) -> View:
    note = tr(
        "Bias is how far a rater lies above or below the others on the same items. If alpha rises "
        "without a rater, they read the grid differently, which need not mean wrongly."
    )
    return View(
        agreement_tables.effect_table(rows, _grid(round)), [note], signatures.signature(round)
    )


AGREEMENT: dict[str, Callable[[Any, Round | None], View]] = {
    "agreement": alpha,
    "coefficients": coefficients,
    "pair_kappas": pairs,
    "rater_effects": effects,
}
"""By the name of the action that gives the rows."""


def coverage(rows: Sequence[Coverage]) -> View:
    note = tr("A cell is one sector in one direction.")
    if any(row.low is not None for row in rows):
        note += " " + tr(
            "The interval is the one that a failure rate of {rate:.0%} would get there, if "
            "failures did not cluster in documents. More documents narrow it faster than longer "
            "ones.",
            rate=EXAMPLE_RATE,
        )
    return View(review_tables.coverage_table(rows), [note], "")


def replication(rows: Sequence[Replication], warnings: Sequence[str] = ()) -> View:
    note = tr("An output is identical if every character is the same as in the system’s first run.")
    return View(review_tables.replication_table(rows), [note, *warnings], "")


def self_agreement(rows: Sequence[SelfAgreement]) -> View:
    note = tr(
        "Some items of the main round are mixed in with the changed outputs. This is how often "
        "each rater gave the same option again; memory can raise it."
    )
    return View(review_tables.self_agreement_table(rows), [note], "")
