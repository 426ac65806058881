"""Putting answers from paper or a sheet into the project's log."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from vaglio.actions.backups import back_up_for
from vaglio.actions.projects import find_round
from vaglio.domain import errors, limits
from vaglio.domain.answers import COMMENT, RULE, Answer, AnswerLog, Kind, Origin, Response, kind_of
from vaglio.domain.backups import Step
from vaglio.domain.i18n import quoted, tr
from vaglio.domain.names import folded, shortened, tidy
from vaglio.domain.rounds import Purpose, Round
from vaglio.domain.task_codes import codes_of, read_code
from vaglio.store.project import answers, entering, rounds
from vaglio.store.project.database import Project
from vaglio.store.project.entering import Owner as Owner

Cell = tuple[int, str]
"""A task's position, with a criterion's key, `COMMENT`, or `RULE` and a key."""

Entries = Mapping[Cell, str | None]
"""None erases. A blank has no entry."""

_QUOTED_CHARACTERS = 40


class Differing(StrEnum):
    """What happens where an entry differs from an answer that came another way."""

    REFUSE = "refuse"
    REPLACE = "replace"
    KEEP = "keep"


class Line(NamedTuple):
    token: str
    code: str
    criteria: tuple[str, ...]
    recorded: Response


@dataclass(frozen=True)
class Booklet:
    """One rater's tasks without their texts."""

    owner: Owner
    round: Round
    lines: list[Line]

    @property
    def arbitrates(self) -> bool:
        return self.round.purpose == Purpose.ARBITRATION


@dataclass(frozen=True)
class Entered:
    """`kept` counts recorded answers that differ and stay. `missing` is for the whole booklet."""

    rater: str | None = None
    round: int | None = None
    new: int = 0
    changed: int = 0
    erased: int = 0
    comments: int = 0
    kept: int = 0
    missing: int = 0
    late: int = 0
    file: Path | None = None
    refused: str | None = None
    differs: bool = False  # Whether that is why it was refused.


class Codes:
    """Finds a booklet by the code of any of its tasks, in any round."""

    def __init__(self, project: Project) -> None:
        with project.transaction():
            tokens = entering.task_tokens(project)
        self.owners = list(tokens)
        self._places: dict[str, list[tuple[Owner, int]]] = {}
        for owner, own in tokens.items():
            for position, code in enumerate(codes_of(own)):
                self._places.setdefault(code, []).append((owner, position))

    def find(
        self, typed: str, rater: str | None = None, round: int | None = None
    ) -> tuple[Owner, int]:
        """With the task's position."""
        code = read_code(typed)
        found = [
            (owner, position)
            for owner, position in self._places.get(code, [])
            if round in (None, owner.round) and folded(rater or owner.rater) == folded(owner.rater)
        ]
        if len(found) > 1:
            raise errors.SharedCode(code=code, raters=", ".join(each.rater for each, _ in found))
        if not found:
            raise errors.UnknownCode(code=code)
        return found[0]


def owners_in(project: Project, round: Round) -> list[Owner]:
    return [Owner(round.number, name, token) for _, name, _, token in rounds.roster(project, round)]


def _log(project: Project, owner: Owner) -> AnswerLog:
    return AnswerLog(answers.answers_of(project, owner.token, with_late=True))


def read_booklet(project: Project, owner: Owner) -> Booklet:
    with project.transaction():
        round, log = find_round(project, owner.round), _log(project, owner)
        asked = entering.asked(project, round, owner.token)
    codes = codes_of(token for token, _ in asked)
    lines = [Line(token, codes[n], keys, log.response(n)) for n, (token, keys) in enumerate(asked)]
    return Booklet(owner, round, lines)


def enter_booklets(
    project: Project,
    typed: Mapping[Owner, Entries],
    *,
    differing: Differing = Differing.REFUSE,
    dry_run: bool = False,
) -> list[Entered]:
    """Record what was read off paper: all of it, or nothing."""
    back_up_for(project, Step.MERGE, dry_run=dry_run)
    outcomes, findings = [], []
    with project.transaction(dry_run=dry_run):
        for owner, entries in typed.items():
            try:
                outcomes.append(record(project, owner, entries, Origin.PAPER, differing))
            except errors.DifferentAnswers as error:
                findings += error.findings
        if findings:
            raise errors.DifferentAnswers(findings)
    return outcomes


def record(
    project: Project, owner: Owner, entries: Entries, origin: Origin, differing: Differing
) -> Entered:
    """Inside the caller's transaction."""
    booklet, log = read_booklet(project, owner), _log(project, owner)
    known, counts, findings = len(log.answers), Counter[str](), []
    for cell, value, heads in _changes(booklet, log, entries, origin):
        # Retyping paper is a correction, but a second sheet could as well be the older one.
        others = [a for a in heads if a.value != value and not a.origin == origin == Origin.PAPER]
        if others and differing != Differing.REPLACE:
            findings.append(_difference(booklet, cell, value, others))
            continue
        log.give(booklet.lines[cell[0]].token, *cell, value, origin)
        change = "erased" if value is None else "changed" if heads else "new"
        counts[change if kind_of(cell[1]) == Kind.OPTION else "comments"] += 1
    if findings and differing == Differing.REFUSE:
        raise errors.DifferentAnswers(findings)
    entering.add_entries(project, booklet.round, owner.token, log.answers[known:])
    answered = sum(len(log.response(n).options) for n in range(len(booklet.lines)))
    return Entered(
        *(owner.rater, owner.round),
        *(counts["new"], counts["changed"], counts["erased"], counts["comments"]),
        kept=len(findings),
        missing=sum(len(line.criteria) for line in booklet.lines) - answered,
        late=counts.total() if booklet.round.closed_at else 0,
    )


def _changes(
    booklet: Booklet, log: AnswerLog, entries: Entries, origin: Origin
) -> Iterator[tuple[Cell, str | None, list[Answer]]]:
    """The entries that say something new, each with the current answers that it would replace."""
    replaced = {old for answer in log.answers for old in json.loads(answer.replaces or "[]")}
    current: dict[Cell, list[Answer]] = {}
    for answer in log.answers:
        if answer.id not in replaced and answer.value is not None and answer.kind != Kind.MARK:
            current.setdefault((answer.position, answer.criterion), []).append(answer)
    for cell, value in entries.items():
        _check(booklet, cell, value)
        heads = current.get(cell, [])
        same = [answer for answer in heads if tidy(answer.value or "") == tidy(value or "")]
        is_known = any(answer.origin == origin for answer in same) or len(same) == len(heads)
        if not is_known or (value is not None and not heads):
            yield cell, value, heads


def _check(booklet: Booklet, cell: Cell, value: str | None) -> None:
    position, key = cell
    asked = booklet.lines[position].criteria
    if key in asked:
        fits = value is None or value in booklet.round.grid.criterion(key).codes
    else:
        fits = key in [COMMENT, *(RULE + each for each in asked if booklet.arbitrates)]
    if not fits:
        raise errors.NotAnOption(value=value, criterion=key)
    if len(value or "") > limits.COMMENT_CHARACTERS:
        raise errors.LongComment(limit=limits.COMMENT_CHARACTERS)


def _difference(
    booklet: Booklet, cell: Cell, value: str | None, others: list[Answer]
) -> errors.Finding:
    def shown(text: str | None) -> str:
        return tr("nothing") if text is None else quoted(shortened(text, _QUOTED_CHARACTERS))

    position, key = cell
    words = {Kind.COMMENT: tr("Comment"), Kind.RULE: tr("Rule")}
    message = tr(
        "task {n}, {criterion}: {old} is recorded, and {new} would replace it.",
        n=position + 1,
        criterion=words.get(kind_of(key)) or booklet.round.grid.criterion(key).label,
        old=" / ".join(shown(answer.value) for answer in others),
        new=shown(value),
    )
    return errors.Finding(booklet.owner.rater, message)


def answers_by_origin(project: Project, *, round: int | None = None) -> dict[Origin, int]:
    """How many of the answers that count came from the window, from paper and so on."""
    with project.transaction():
        return entering.count_origins(project, find_round(project, round))
