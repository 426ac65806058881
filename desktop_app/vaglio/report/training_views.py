"""Calibration, harmonisation and the second vote, in words and tables."""

from collections.abc import Sequence

from vaglio.domain.grid import Grid
from vaglio.domain.i18n import percent_sign, tr, trn
from vaglio.domain.rounds import Round
from vaglio.domain.training import Progression, Topic, Training
from vaglio.report import signatures
from vaglio.report.drawing import Chart, Estimate
from vaglio.report.tables import Column, TextTable, figure, if_any, table_of
from vaglio.report.views import View
from vaglio.report.wording import criterion_name, interval, number, percent


def topic_table(topics: Sequence[Topic]) -> TextTable:
    def votes(topic: Topic, key: str) -> str:
        return "  ".join(f"{code}×{count}" for code, count in topic.votes[key].items())

    def agreed(topic: Topic, key: str) -> str:
        return " ".join(topic.agreed[key][:2]) if key in topic.agreed else ""

    return table_of(
        [(topic, key) for topic in topics for key in topic.votes],
        figure(tr("Item"), lambda row: row[0].item),
        Column(tr("Output"), lambda row: row[0].output[:30]),
        Column(tr("Criterion"), lambda row: row[1]),
        Column(tr("Answers"), lambda row: votes(*row)),
        figure(tr("Discord"), lambda row: percent(row[0].discord[row[1]])),
        Column(tr("Agreed"), lambda row: agreed(*row)),
        section=lambda row: row[0].item,
    )


def how_to_read() -> str:
    return tr(
        "Agreement at the calibration and at the second vote, on the answers that a rater gave "
        "both times. The class had discussed these very items, so a rise shows that it settled "
        "them, and not yet that it will agree on new texts."
    )


def progression_table(rows: Sequence[Progression], grid: Grid) -> TextTable:
    def columns(side: str, alpha: str, raw: str) -> list[Column]:
        def ends(row: Progression) -> str:
            return interval(vars(row)[f"low_{side}"], vars(row)[f"high_{side}"])

        return [
            figure(alpha, lambda row: number(vars(row)[f"alpha_{side}"], 3)),
            *if_any(rows, f"low_{side}", figure(tr("95% interval"), ends)),
            figure(raw, lambda row: percent(vars(row)[f"raw_{side}"])),
        ]

    return table_of(
        rows,
        Column(tr("Criterion"), lambda row: criterion_name(grid, row.criterion)),
        *columns("before", tr("Alpha before"), tr("Raw agreement before")),
        *columns("after", tr("Alpha after"), tr("Raw agreement after")),
        figure(tr("Raters"), lambda row: row.raters),
        figure(tr("Items"), lambda row: row.items),
    )


def progression(rows: Sequence[Progression], round: Round) -> View:
    def shares(row: Progression) -> list[Estimate]:
        sides = (tr("Before"), row.raw_before), (tr("After"), row.raw_after)
        return [Estimate(name, raw and 100 * raw, None, None) for name, raw in sides]

    chart = Chart(
        [(criterion_name(round.grid, row.criterion), shares(row)) for row in rows],
        (0, 100),
        decimals=0,
        unit=percent_sign(),
    )
    table = progression_table(rows, round.grid)
    return View(table, [how_to_read()], signatures.signature(round), chart)


def account(training: Training) -> str:
    sentences = [
        trn(
            "{n} further original served for calibration, and enters no result.",
            "{n} further originals served for calibration, and enter no result.",
            training.originals,
        ),
        tr(
            "Raters of this round who took part in it: {calibrated:,}; who practised with "
            "feedback: {practised:,}. Answers that the class agreed on: {agreed:,}.",
            **vars(training),
        ),
    ]
    return " ".join(sentences)
