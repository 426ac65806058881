"""Rater diagnostics as tables, and their flags in words."""

from collections.abc import Iterator, Sequence

from vaglio.domain.diagnostics import Diagnosis, Flag, Unit, has_points
from vaglio.domain.i18n import percent_sign, tr, trn
from vaglio.domain.rounds import Round
from vaglio.report import signatures, wording
from vaglio.report.tables import Column, figure, if_any, table_of
from vaglio.report.views import View
from vaglio.report.wording import UNDEFINED, number


def exclusion_notice(round: Round, with_excluded: bool) -> str:
    codes, count = ", ".join(round.excluded), len(round.excluded)
    if with_excluded:
        return trn(
            "These figures count the excluded rater too: {codes}.",
            "These figures count the excluded raters too: {codes}.",
            count,
            codes=codes,
        )
    return trn(
        "These figures leave out {n} excluded rater: {codes}.",
        "These figures leave out {n} excluded raters: {codes}.",
        count,
        codes=codes,
    )


def flag_words(flag: Flag) -> tuple[str, str]:
    """Its name in a table, and what it means."""
    return {
        Flag.IDENTICAL: (
            tr("never varies"),
            tr("gave the same answers to every item, while the others did not."),
        ),
        Flag.HURRIED: (tr("fast"), tr("took a small part of the others’ time for an item.")),
        Flag.DISTANT: (
            tr("far from others"),
            tr("is much further from the others than they are from each other."),
        ),
        Flag.HIGHER: (tr("scores high"), tr("scores clearly above the others on the same items.")),
        Flag.LOWER: (tr("scores low"), tr("scores clearly below the others on the same items.")),
        Flag.STRICTER: (tr("fails more"), tr("finds clearly more failures than the others.")),
        Flag.MILDER: (tr("fails less"), tr("finds clearly fewer failures than the others.")),
        Flag.OFF_REFERENCE: (
            tr("far from agreed"),
            tr("is much further from the agreed answers than the others are."),
        ),
        Flag.DRIFTING: (
            tr("drifts"),
            tr("moved against the others between the first items and the last."),
        ),
    }[flag]


def duration(seconds: float | None) -> str:
    if seconds is None:
        return UNDEFINED
    minutes, rest = divmod(round(seconds), 60)
    if minutes:
        return tr("{minutes} min {seconds:02} s", minutes=minutes, seconds=rest)
    return tr("{seconds} s", seconds=rest or "<1")


def _amount(row: Diagnosis, value: float | None, *, signed: bool = False) -> str:
    if value is None or row.unit == Unit.POINTS:
        return number(value, signed=signed)
    return number(100 * value, 1, signed=signed) + percent_sign()


def _drift(row: Diagnosis) -> str:
    shown = _amount(row, row.drift, signed=True)
    if row.drift is None or row.drift_high is None:
        return shown
    return f"{shown} ±{_amount(row, row.drift_high - row.drift)}"


def _comparisons(rows: Sequence[Diagnosis]) -> list[Column]:
    def column(header: str, name: str, *, signed: bool = False) -> tuple[Column, ...]:
        cell = figure(header, lambda row: _amount(row, getattr(row, name), signed=signed))
        return if_any(rows, name, cell)

    return [
        figure(tr("Items"), lambda row: row.items),
        *column(tr("Bias"), "bias", signed=True),
        *column(tr("Distance"), "distance"),
        *column(tr("Among others"), "others_distance"),
        *column(tr("Bias to agreed"), "reference_bias", signed=True),
        *column(tr("From agreed"), "reference_distance"),
    ]


def _how_to_read(rows: Sequence[Diagnosis], round: Round) -> str:
    has_scale = any(map(has_points, round.grid.criteria))
    sentences = [
        tr(
            "Bias is how far a rater lies above or below the others on the same items. Distance is "
            "the mean gap between their answer and another rater’s; “among others” is the same "
            "for the rest."
        )
    ]
    if any(row.unit == Unit.SHARE for row in rows):
        sentences.append(tr("On categories, distance is the share of outcomes that differ."))
        if has_scale and not rows[0].criterion:
            sentences.append(
                tr("Scales count as shares of their range; bias and drift cover only them.")
            )
        elif round.grid.has_rates:
            sentences.append(tr("On pass/fail criteria, a bias above 0 means more failures."))
    if items := max((row.reference_items for row in rows), default=0):
        sentences.append(
            trn(
                "“Agreed” compares with the class’s agreed answers, on {n} item.",
                "“Agreed” compares with the class’s agreed answers, on up to {n} items.",
                items,
            )
        )
    return " ".join(sentences)


def remarks(row: Diagnosis) -> str:
    flags = [flag_words(flag)[0] for flag in row.flags]
    return ", ".join(flags if row.excluded is None else [tr("excluded"), *flags])


def overview(rows: Sequence[Diagnosis], round: Round, *, named: bool = True) -> View:
    """A line for each rater."""
    rows = [row for row in rows if row.criterion is None]

    time = figure(tr("Time per item"), lambda row: duration(row.median_seconds))
    table = table_of(
        rows,
        Column(tr("Rater"), lambda row: row.rater if named else row.code),
        *_comparisons(rows),
        *if_any(rows, "median_seconds", time),
        *if_any(rows, "drift", figure(tr("Drift (95%)"), _drift)),
        Column(tr("Worth a look"), remarks),
    )
    more = tr(
        "Time is the median. Drift is the change in the gap to the others, from a rater’s first "
        "item to their last."
    )
    notes = [f"{_how_to_read(rows, round)} {more}", *_cautions(rows)]
    return View(table, notes, signatures.signature(round, "drift:least squares, t interval"))


def _cautions(rows: Sequence[Diagnosis]) -> Iterator[str]:
    if any(row.flags for row in rows):
        yield tr(
            "A flag invites a look, and excludes nobody. Careful raters get one by chance too, and "
            "a rater who differs may be the one who is right."
        )
    if any(row.items and row.others_distance is None and row.excluded is None for row in rows):
        yield tr(
            "With two raters to an item, nothing shows which one is off, so neither is flagged for "
            "bias or distance."
        )
    if any(row.excluded is not None for row in rows):
        yield tr("Excluded raters are compared with the others, but nobody is compared with them.")


def flag_legend(rows: Sequence[Diagnosis]) -> list[str]:
    raised = {flag for row in rows for flag in row.flags}
    words = (flag_words(flag) for flag in Flag if flag in raised)
    return [tr("“{name}”: the rater {meaning}", name=name, meaning=text) for name, text in words]


def by_criterion(rows: Sequence[Diagnosis], round: Round) -> View:
    rows = sorted((r for r in rows if r.criterion), key=lambda row: (len(row.code), row.code))
    table = table_of(
        rows,
        Column(tr("Rater"), lambda row: row.rater),
        Column(tr("Criterion"), lambda row: wording.criterion_name(round.grid, row.criterion)),
        *_comparisons(rows),
        Column(tr("Same answer throughout"), lambda row: tr("yes") * row.identical),
        section=lambda row: row.code,
    )
    return View(table, [_how_to_read(rows, round)], signatures.signature(round))
