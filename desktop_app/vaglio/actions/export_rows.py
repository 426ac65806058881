"""The rows of the tables about a round."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from vaglio.actions.agreement import agreement_rows
from vaglio.actions.handout import round_items
from vaglio.actions.projects import find_round, main_round
from vaglio.actions.pseudonyms import veil
from vaglio.actions.results import results, unlock_key
from vaglio.actions.round_ratings import load_ratings
from vaglio.actions.verdicts import load_verdicts
from vaglio.domain.corpus import RunKey
from vaglio.domain.grid import Grid, Option
from vaglio.domain.marks import Passage, Side, Texts
from vaglio.domain.progress import Progress
from vaglio.domain.results import Agreement, Difference, Mean, Rate
from vaglio.domain.rounds import Round, rater_code
from vaglio.planning.clues import Names
from vaglio.report import result_views, signatures
from vaglio.store.project import answers, diagnostics, marks, rounds
from vaglio.store.project.database import Project
from vaglio.text.preparing import Veil

Cells = tuple[object, ...]
Export = tuple[Sequence[str], Iterable[Cells]]
Makers = dict[int, list[RunKey]]

_ITEM = ("document", "segment", "system", "run", "item")
_ANSWER = (
    *("rater", "group", "criterion", "value", "number"),
    *("comment", "position", "active_seconds", "given_at", "origin", "excluded"),
)
_MARK = (
    "rater",
    "group",
    "kind",
    "criterion",
    "text",
    "start",
    "end",
    "passage",
    "note",
    "excluded",
)
_VERDICT = ("criterion", "verdict", "number", "basis", "answers")
_NOBODY = [RunKey("", "")]


def agreement(project: Project, number: int | None, progress: Progress) -> Export:
    ratings = load_ratings(project, number)
    rows = agreement_rows(ratings, progress)
    signature = signatures.signature(ratings.round, signatures.agreement_method(rows))
    return _figures(ratings.round, Agreement, [(row, signature) for row in rows])


def rates_and_means(project: Project, number: int | None) -> Export:
    round, found = main_round(project, number), results(project, round=number)
    rated = result_views.criterion_rates(found, round)
    signed: list[tuple[Any, str]] = [(row, rated[0].signature) for row in found.rates]
    if found.means:
        signature = result_views.means(found, round).signature
        signed += [(row, signature) for row in found.means]
    return _figures(round, Rate if found.rates else Mean, signed)


def differences(project: Project, number: int | None) -> Export:
    round, found = main_round(project, number), results(project, round=number)
    views = result_views.differences(found, round)
    return _figures(round, Difference, [(row, views[0].signature) for row in found.differences])


def _figures(round: Round, kind: Any, signed: list[tuple[Any, str]]) -> Export:
    names = [field.name for field in fields(kind)]
    rows = ((*(getattr(row, name, None) for name in names), mark) for row, mark in signed)
    return _labelled(round, [*names, "signature"], rows)


def _labelled(round: Round, headers: Sequence[str], rows: Iterable[Cells]) -> Export:
    label = ("simulated",) * round.simulated
    return [*headers, *("origin" for _ in label)], (row + label for row in rows)


def makers_of(project: Project, number: int | None) -> Makers | None:
    """Each item's runs; None while the round is open. The journal records the use of the key."""
    makers: Makers = {}
    with project.transaction():
        round = find_round(project, find_round(project, number).items_of)
        if round.is_training or not (round.closed_at and main_round(project, number).closed_at):
            return None
        for run, items in unlock_key(project, round).items():
            for item in items:
                makers.setdefault(item, []).append(run)
    return makers


def _values(grid: Grid) -> dict[tuple[str, str | None], Cells]:
    """By criterion and code: the code, and the number that it counts as."""
    return {(c.key, option.code): _value(option) for c in grid.criteria for option in c.options}


def _value(option: Option) -> Cells:
    if option.number is None:
        return option.code, None
    number = int(option.number) if option.number == int(option.number) else option.number
    return number if str(number) == option.code else option.code, number


def _named(originals: Iterable[tuple[str, str | None]], veiled: Veil) -> list[Cells]:
    """The round may be older than the pseudonyms."""
    return [(veiled.name(document), segment) for document, segment in originals]


def verdicts(project: Project, round: Round, makers: Makers) -> Export:
    judged, values = load_verdicts(project, round.items_of), _values(round.grid)

    originals = _named(judged.ratings.originals, veil(project))

    def rows() -> Iterator[Cells]:
        for item, original in enumerate(originals):
            for found in filter(None, (each.at(item) for each in judged.verdicts.values())):
                value = values.get((found.criterion, found.value), (None, None))
                verdict = found.criterion, *value, str(found.basis), " ".join(found.given)
                for run in makers.get(item, _NOBODY):
                    yield *original, *run, item + 1, *verdict

    return _labelled(round, _ITEM + _VERDICT, rows())


def _raters(project: Project, round: Round, codes: bool) -> dict[int, tuple[str, str | None]]:
    """Name and group by assignment; or code and group, in the codes' order."""
    raters = {number: (name, group) for number, name, group, _ in rounds.roster(project, round)}
    if not codes:
        return raters
    drawn = rounds.codes(project, round)
    return {n: (rater_code(drawn[n]), raters[n][1]) for n in sorted(drawn, key=drawn.__getitem__)}


def given_marks(project: Project, round: Round, makers: Makers, codes: bool) -> Export:
    """Marks and titles. `start` and `end` count the code points of the text as it was rated."""
    veiled, raters, items = (
        veil(project),
        _raters(project, round, codes),
        round_items(project, round),
    )
    originals = _named((item.original for item in items), veiled)
    masked = Names([], rounds.people(project)).masked if codes else str
    left_out = diagnostics.exclusion_reasons(project, round)
    places = {number: place for place, number in enumerate(raters)}
    found = marks.annotations(project, round)

    def quoted(passage: Passage, texts: Texts) -> str:
        """Empty where it cuts through a name that got its pseudonym after the round."""
        text = veiled.text(passage.text(texts))
        return text if text in veiled.text(texts[passage.side]) else ""

    def rows() -> Iterator[Cells]:
        for task in sorted(found, key=lambda task: (places[task[0]], task)):
            assignment, _, item = task
            texts = items[item].source, items[item].output
            noted = [("mark", m.criterion, m.passage, m.note) for m in found[task].marks]
            noted += [("title", "", t.paragraph(texts), t.text) for t in found[task].titles]
            for kind, criterion, passage, note in noted:
                place = Side(passage.side).name.lower(), *passage[1:], quoted(passage, texts)
                said = kind, criterion, *place, masked(veiled.text(note)), assignment in left_out
                for run in makers.get(item, _NOBODY):
                    yield *originals[item], *run, item + 1, *raters[assignment], *said

    return _labelled(round, _ITEM + _MARK, rows())


def given_answers(
    project: Project, round: Round, makers: Makers, codes: bool, progress: Progress
) -> Export:
    """An output that several runs share has a row for each, under one `item`."""
    veiled, values = veil(project), _values(round.grid)
    originals = _named(rounds.item_originals(project, round), veiled)
    raters = _raters(project, round, codes)
    said = answers.words(project, round).items()
    comments = {task: veiled.text("\n".join(r.remarks)) for task, r in said if r.remarks}
    if codes:
        names = Names([], rounds.people(project))
        comments = {task: names.masked(text) for task, text in comments.items()}
    left_out = diagnostics.exclusion_reasons(project, round)
    places = {number: place for place, number in enumerate(raters)}

    def comments_alone() -> Iterator[Any]:
        yield from (
            (*task, "", "", None, "", "")
            for task in sorted(comments, key=lambda t: (places[t[0]], t))
        )

    def rows() -> Iterator[Cells]:
        options: Iterable[Any] = answers.option_rows(project, round)
        if codes:  # The order of the rows must not give the class list's away.
            options = sorted(options, key=lambda row: places[row[0]])
        found = chain(options, comments_alone())
        for task, given in groupby(found, itemgetter(0, 1, 2)):
            assignment, position, item = task
            progress(places[assignment], len(places))
            comment, rater = comments.pop(task, ""), raters[assignment]
            whose = [(*originals[item], *r, item + 1, *rater) for r in makers.get(item, _NOBODY)]
            for _, _, _, criterion, code, active_ms, given_at, origin in given:
                value = values.get((criterion, code), (None, None))
                seconds = active_ms and active_ms / 1000
                answer = criterion, *value, comment, position + 1, seconds, given_at, origin
                for start in whose:
                    yield *start, *answer, assignment in left_out

    return _ITEM + _ANSWER, rows()
