"""What the report tells of single raters: conditions, diagnostics and exclusions."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from vaglio.domain.diagnostics import Exclusion, WithExcluded
from vaglio.domain.i18n import day, tr, trn
from vaglio.domain.results import Agreement, Difference, Mean, Rate, Results, is_unsettled
from vaglio.report import diagnostic_views, signatures, wording
from vaglio.report.pages import Pages
from vaglio.report.result_tables import rate_text
from vaglio.report.study import Study
from vaglio.report.tables import Column, TextTable, figure, table_of
from vaglio.report.wording import UNDEFINED, criterion_name, interval, number

Pair = tuple[Any, Any]
"""A row without the excluded raters, and with them. Either may be missing."""


def raters_section(pages: Pages, study: Study) -> None:
    if not study.has_overlap and not study.controls:  # There is nothing to set a rater against.
        return
    view = diagnostic_views.overview(study.diagnostics, study.round, named=False)
    pages.section(tr("Rater diagnostics"))
    pages.lead_in(view.notes[0])
    pages.table(view.table, tr("Each rater against the others, under codes."), view.signature)
    for note in (*view.notes[1:], *diagnostic_views.flag_legend(study.diagnostics)):
        pages.text(note, "bullet")


def exclusions_section(pages: Pages, study: Study) -> None:
    if not (everybody := study.with_excluded):
        return
    pages.section(tr("Excluded raters"))
    for each in study.exclusions:
        pages.text(_account(each, study), "bullet", f"{each.code}.")
    pages.lead_in(
        tr(
            "Agreement and results elsewhere leave them out. Here the same figures stand beside "
            "those that count everybody."
        )
    )
    if study.arbitration.arbiters:
        pages.lead_in(
            tr(
                "An arbiter’s verdicts hold on both sides, but a dispute "
                "that exists on one side alone may be open."
            )
        )
    signature = signatures.results_signature(study.round, "and excluded:none")
    for table, caption in _comparisons(study, everybody):
        pages.table(table, caption, signature)


def _account(each: Exclusion, study: Study) -> str:
    when = tr("This was before results by system had been seen.")
    if each.after_results:
        when = tr("This was after results by system had been seen.")
    elif study.unblinded_by:
        when = tr("This was before this round’s results had been seen.")
    return tr(
        "Excluded from round {n} on {date}, with {answers}. {when} Reason given: “{reason}”",
        n=each.round,
        date=day(each.at),
        answers=trn("{n} answer", "{n} answers", each.answers),
        when=when,
        reason=each.reason,
    )


def _paired(without: Sequence[Any], every: Sequence[Any], *names: str) -> list[Pair]:
    sides = [{tuple(vars(row)[n] for n in names): row for row in rows} for rows in (without, every)]
    return [(sides[0].get(key), sides[1].get(key)) for key in sides[1] | sides[0]]


def _either(pair: Pair) -> Any:
    return pair[0] or pair[1]


def _sides(cell: Callable[[Any], str], without: str, with_them: str) -> list[Column]:
    return [
        figure(without, lambda pair: cell(pair[0]) if pair[0] else UNDEFINED),
        figure(with_them, lambda pair: cell(pair[1]) if pair[1] else UNDEFINED),
    ]


def _comparisons(study: Study, everybody: WithExcluded) -> Iterator[tuple[TextTable, str]]:
    grid, sides = study.round.grid, (tr("Without them"), tr("With them"))
    counts = tr("Items without"), tr("Items with")

    def alpha(row: Agreement) -> str:
        return _bracketed(number(row.alpha, 3), interval(row.low, row.high))

    def overall(found: Results) -> list[Mean]:
        return [row for row in (*found.rates, *found.means) if row.sector is None]

    def gap(row: Difference) -> str:
        if is_unsettled(row):
            return tr("unsettled")
        value = wording.gap(row, row.value, grid, signed=True)
        return _bracketed(value, wording.p_value(row.p_holm))

    def by_measure(pairs: list[Pair], *columns: Column) -> TextTable:
        return table_of(
            pairs,
            Column(tr("Direction"), lambda pair: _either(pair).direction),
            Column(tr("Measure"), lambda pair: criterion_name(grid, _either(pair).measure)),
            *columns,
            section=lambda pair: (_either(pair).direction, _either(pair).measure),
        )

    without, every = ([r for r in a if not r.group] for a in (study.agreement, everybody.agreement))
    agreement = table_of(
        _paired(without, every, "criterion"),
        Column(tr("Criterion"), lambda pair: criterion_name(grid, _either(pair).criterion)),
        *_sides(alpha, *sides),
        *_sides(lambda row: number(row.items, 0), *counts),
    )
    yield agreement, tr("Alpha without and with the excluded raters, and its 95% interval.")
    both = study.results, everybody.results
    results = by_measure(
        _paired(overall(both[0]), overall(both[1]), "direction", "measure", "system"),
        Column(tr("System"), lambda pair: _either(pair).system),
        *_sides(_result, *sides),
        *_sides(lambda row: number(row.n, 0), *counts),
    )
    yield results, tr("Results without and with the excluded raters, and their 95% intervals.")
    outcomes = {True: tr("changes"), False: tr("the same"), None: tr("not known")}
    gaps = by_measure(
        gap_pairs(*both),
        Column(tr("Systems"), lambda pair: f"{_either(pair).system} − {_either(pair).other}"),
        *_sides(gap, *sides),
        Column(tr("Finding"), lambda pair: outcomes[finding_changes(pair, study)]),
    )
    yield gaps, tr("Gaps without and with the excluded raters, and p after Holm’s correction.")


def gap_pairs(without: Results, every: Results) -> list[Pair]:
    names = "direction", "measure", "system", "other"
    return _paired(without.differences, every.differences, *names)


def finding_changes(pair: Pair, study: Study) -> bool | None:
    """None while too many disputes are open on either side."""
    if any(row and is_unsettled(row) for row in pair):
        return None
    return len({row and wording.finding(row, study.round.grid) for row in pair}) > 1


def _bracketed(value: str, more: str) -> str:
    return value if more == UNDEFINED else f"{value} ({more})"


def _result(row: Mean) -> str:
    if isinstance(row, Rate):
        return rate_text(row)
    return _bracketed(number(row.value), interval(row.low, row.high))
