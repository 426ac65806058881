"""Results by system, each table with its explanation. No rate covers two directions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby
from typing import Any, TypeVar

from vaglio.domain.grid import Grid, Scope, Severity
from vaglio.domain.i18n import labelled, tr, trn
from vaglio.domain.results import Difference, Mean, Rate, Results
from vaglio.domain.rounds import Round
from vaglio.report import charts, interval_wording, result_tables, signatures, wording
from vaglio.report.views import View

Row = TypeVar("Row", bound=Mean | Difference)
_SYSTEMS_ACROSS = 3
_LONGEST_NAME = 16


def abbreviated(found: Results) -> tuple[Results, dict[str, str]]:
    """With long systems' names cut to what a page has room for; and those names' short forms."""
    names = dict.fromkeys(row.system for row in (*found.rates, *found.means))
    short: dict[str, str] = {}
    for name in filter(lambda each: len(each) > _LONGEST_NAME, names):
        stem = re.split(r"[\s_/-]", name)[0][: _LONGEST_NAME - 3] or name[: _LONGEST_NAME - 3]
        forms = (f"{stem} {n}" if n > 1 else stem for n in count(1))
        short[name] = next(form for form in forms if form not in (*names, *short.values()))

    def renamed(rows: list[Any], *fields: str) -> list[Any]:
        return [replace(r, **{f: short.get(vars(r)[f], vars(r)[f]) for f in fields}) for r in rows]

    return replace(
        found,
        means=renamed(found.means, "system"),
        rates=renamed(found.rates, "system"),
        differences=renamed(found.differences, "system", "other"),
        distributions=renamed(found.distributions, "system"),
    ), short


def means(found: Results, round: Round) -> View:
    notes = [interval_wording.mean_method()]
    if found.arbitrated:
        notes.append(
            tr("Where a dispute has been settled, its verdict stands for the item’s mean.")
        )
    return View(
        result_tables.mean_table(found.means, round.grid),
        [*notes, *_one_document(found.means), *_missing(found, round)],
        signatures.results_signature(round, signatures.MEAN_SIGNATURE),
        charts.mean_chart(found.means, round.grid),
    )


def severity_rates(found: Results, round: Round) -> list[View]:
    grid = round.grid
    note = tr(
        "Each rate is the share of segments with at least one failure of that kind. A segment can "
        "count in both, and the two are never added."
    )
    meanings = [
        labelled(wording.severity_name(s), _failures(grid, s)) + "." for s in grid.severities
    ]
    rows = [row for row in found.rates if row.measure in list(Severity)]
    return list(_rates(rows, found, round, " ".join([note, *meanings]), charted=True))


def _failures(grid: Grid, severity: Severity) -> str:
    by_label: dict[str, list[str]] = {}
    for key in grid.keys_in(Scope.SEGMENT):
        for option in grid.criterion(key).options:
            if option.severity == severity:
                by_label.setdefault(option.label, []).append(grid.criterion(key).label)
    return "; ".join(
        tr("“{option}” on {criteria}", option=option, criteria=", ".join(criteria))
        for option, criteria in by_label.items()
    )


def criterion_rates(found: Results, round: Round) -> list[View]:
    grid = round.grid
    note = tr("Failures of any kind, among the items to which the criterion applies.")
    if whole := [grid.criterion(key).label for key in grid.keys_in(Scope.DOCUMENT)]:
        note += " " + tr("Counted by document, not by segment: {names}.", names=", ".join(whole))
    rows = [row for row in found.rates if row.measure not in list(Severity)]
    return list(_rates(rows, found, round, note, charted=not grid.severities))


def _by_direction(rows: Sequence[Row]) -> Iterator[tuple[str, list[Row]]]:
    for direction, found in groupby(rows, lambda row: row.direction):
        yield tr("Direction {name}", name=direction) if direction else "", list(found)


def _rates(
    rows: Sequence[Rate], found: Results, round: Round, meaning: str, *, charted: bool
) -> Iterator[View]:
    method = interval_wording.rate_method()
    signature = signatures.results_signature(round, signatures.RATE_SIGNATURE)
    for title, own in _by_direction(rows):
        systems = list(dict.fromkeys(row.system for row in own))
        for start in range(0, len(systems), _SYSTEMS_ACROSS):
            shown = systems[start : start + _SYSTEMS_ACROSS]
            yield View(
                result_tables.rate_table(own, shown, round.grid),
                [
                    f"{meaning} {method}",
                    *_cautions([row for row in own if row.system in shown]),
                    *_missing(found, round),
                ],
                signature,
                charts.rate_chart(own, round.grid) if charted and not start else None,
                title,
            )


def _missing(found: Results, round: Round) -> list[str]:
    """A round without files may hold only some of the corpus's outputs."""

    def note(system: str, segments: int) -> str:
        if round.has_files:
            return trn(
                "{system} has no output for {n} segment. It is left out, which can flatter it.",
                "{system} has no output for {n} segments. They are left out, which can flatter it.",
                segments,
                system=system,
            )
        return trn(
            "{system} was not rated on {n} of this round’s segments. It is left out, which can "
            "flatter it.",
            "{system} was not rated on {n} of this round’s segments. They are left out, which can "
            "flatter it.",
            segments,
            system=system,
        )

    return [note(system, segments) for system, segments in found.missing.items()]


def _cautions(rows: Sequence[Rate]) -> Iterator[str]:
    if any(row.undetermined for row in rows):
        yield tr(
            "“+2?” means that two more items are undetermined, by an open dispute or a missing "
            "answer. They never count as passed. Where they are many, the table gives the range in "
            "which the rate will lie once they are settled. That range is not a 95% interval."
        )
    if any(row.control for row in rows):
        yield tr("Controls are widely published texts. They are in no other row.")
    yield from _one_document([row for row in rows if not row.control and row.n > 1])


def differences(found: Results, round: Round) -> list[View]:
    grid, rows = round.grid, found.differences
    sentences = [interval_wording.difference_method()]
    if any(grid.is_rate(row.measure) for row in rows):
        sentences.append(tr("Gaps between rates are in percentage points."))
    replicated = any(row.variation is not None for row in rows)
    if replicated:
        sentences.append(
            tr(
                "The last column sets each gap against the variation between runs: the largest gap "
                "that generating again would make by itself, 19 times in 20."
            )
        )
    replicated |= bool(grid.requirements.replication_days)
    method = signatures.DIFFERENCE_SIGNATURE
    if found.later_digest:
        method += f" | replication:{found.later_digest[:8]}"
    return [
        View(
            result_tables.difference_table(own, grid, replicated=replicated),
            [" ".join(sentences), *_one_document(own)],
            signatures.results_signature(round, method),
            charts.difference_chart([r for r in own if r.measure in grid.severities] or own, grid),
            title,
        )
        for title, own in _by_direction(rows)
    ]


def _one_document(rows: Sequence[Mean | Difference]) -> Iterator[str]:
    if any(row.documents == 1 for row in rows):
        yield tr(
            "A result that rests on one document holds for that document only. Its interval comes "
            "from leaving out one segment at a time."
        )
