"""What a rater file holds. No type here has a field that could name a system."""

import hashlib
import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from vaglio.domain import clock
from vaglio.domain.aids import Aid
from vaglio.domain.grid import Grid, Scope
from vaglio.domain.marks import MARK, TITLE, Mark, Title
from vaglio.domain.timing import Timing

# What stands in `criterion` for a comment; and what leads it for a rule or a key term.
COMMENT, RULE, TERM = "", "rule:", "term:"


class Kind(StrEnum):
    OPTION = "option"
    COMMENT = "comment"
    RULE = "rule"
    TERM = "term"  # Its value has one rendering on each line.
    MARK = "mark"  # Its value is the note, which can be empty.
    TITLE = "title"


_LEADS = {RULE: Kind.RULE, TERM: Kind.TERM, MARK: Kind.MARK, TITLE: Kind.TITLE}


@lru_cache(maxsize=256)
def kind_of(criterion: str) -> Kind:
    if criterion == COMMENT:
        return Kind.COMMENT
    return _LEADS.get(criterion[: criterion.find(":") + 1], Kind.OPTION)


class Origin(StrEnum):
    WINDOW = "window"
    SHEET = "sheet"
    PAPER = "paper"
    FORM = "form"
    TABLE = "table"
    MODEL = "model"
    COORDINATOR = "coordinator"
    SIMULATED = "simulated"


class Task(NamedTuple):
    token: str
    position: int
    scope: Scope
    criteria: tuple[str, ...]
    source: str
    output: str
    context: str = ""  # A `Context`, as JSON.

    @property
    def texts(self) -> tuple[str, str]:
        return self.source, self.output


class Answer(NamedTuple):
    """One response. It is never changed: a later answer names it in `replaces`."""

    position: int
    criterion: str
    id: int
    kind: str
    value: str | None  # None withdraws what it replaces.
    replaces: str | None  # A JSON array of ids.
    active_ms: int
    given_at: str
    origin: str


@dataclass(frozen=True)
class Cover:
    """What a rater file says about itself."""

    token: str
    rater: str
    grid: Grid
    tasks: int
    position: int = 0
    handed_in: bool = False
    arbitrates: bool = False
    practice: bool = False
    full_screen: bool = False
    minutes: int = 0  # The time limit, if there is one.
    time_key: str = ""  # What the codes for extra time come from.
    timing: Timing = field(default_factory=Timing)
    aids: tuple[Aid, ...] = ()


@dataclass
class Response:
    """The current answers to one task. A criterion in conflict is absent."""

    options: dict[str, str] = field(default_factory=dict)
    comment: str = ""
    rules: dict[str, str] = field(default_factory=dict)  # By criterion.
    terms: dict[str, list[str]] = field(default_factory=dict)  # Each key term's renderings.
    marks: list[Mark] = field(default_factory=list)  # In the texts' order, as are the titles.
    titles: list[Title] = field(default_factory=list)

    @classmethod
    def of(cls, current: Iterable[tuple[str, str]]) -> "Response":
        """From criteria and values. Words from two copies of a file do not conflict: all stay."""
        values: dict[str, set[str]] = {}
        for criterion, value in current:
            values.setdefault(criterion, set()).add(value)
        response = cls()
        for criterion, found in values.items():
            kind, text = kind_of(criterion), "\n\n".join(sorted(found))
            if kind == Kind.COMMENT:
                response.comment = text
            elif kind == Kind.RULE:
                response.rules[criterion.removeprefix(RULE)] = text
            elif kind == Kind.TERM:
                renderings = dict.fromkeys(filter(None, text.split("\n")))
                response.terms[criterion.removeprefix(TERM)] = list(renderings)
            elif kind == Kind.MARK:
                response.marks += filter(None, [Mark.of(criterion, text.strip())])
            elif kind == Kind.TITLE:
                response.titles += filter(None, [Title.of(criterion, " / ".join(sorted(found)))])
            elif len(found) == 1:
                response.options[criterion] = text
        response.marks.sort()
        response.titles.sort()
        return response

    @property
    def remarks(self) -> list[str]:
        """The comment, and each key term with its renderings."""
        terms = (f"{term} → {' / '.join(found)}" for term, found in self.terms.items() if found)
        return list(filter(None, [self.comment, *sorted(terms)]))


class AnswerLog:
    """One rater's answers, oldest first. The current ones are those that nothing replaces."""

    def __init__(self, answers: Iterable[Answer] = ()) -> None:
        self.answers: list[Answer] = []
        self._by_task: dict[int, dict[int, Answer]] = {}
        self._replaced: set[int] = set()
        self.with_terms: set[int] = set()  # Positions that have, or had, a key term.
        self.extend(answers)

    def extend(self, answers: Iterable[Answer]) -> None:
        """Set union: an answer that is already here changes nothing."""
        for answer in answers:
            known = self._by_task.setdefault(answer.position, {})
            if answer.id not in known:
                known[answer.id] = answer
                self.answers.append(answer)
                if answer.kind == Kind.TERM:
                    self.with_terms.add(answer.position)
                if answer.replaces:
                    self._replaced.update(json.loads(answer.replaces))

    def _current(self, position: int) -> list[Answer]:
        given = self._by_task.get(position, {}).values()
        return [a for a in given if a.id not in self._replaced]

    def response(self, position: int) -> Response:
        current = self._current(position)
        return Response.of((a.criterion, a.value) for a in current if a.value is not None)

    def texts(self, criterion: str) -> list[str]:
        """Its current values over all tasks, oldest first, each once."""
        current = (
            a for a in self.answers if a.criterion == criterion and a.id not in self._replaced
        )
        return list(dict.fromkeys(answer.value for answer in current if answer.value))

    def first_options(self) -> dict[tuple[int, str], str]:
        """By position and criterion, whatever has replaced them since."""
        first = (a for a in reversed(self.answers) if a.kind == Kind.OPTION and not a.replaces)
        return {(a.position, a.criterion): a.value for a in first if a.value is not None}

    def give(
        self,
        token: str,
        position: int,
        criterion: str,
        value: str | None,
        origin: Origin,
        active_ms: int = 0,
    ) -> Answer:
        """Record an answer that replaces whatever is current."""
        heads = sorted(a.id for a in self._current(position) if a.criterion == criterion)
        replaces = json.dumps(heads) if heads else None
        if origin == Origin.WINDOW:
            identity, given_at = os.urandom(8), clock.now()
        else:  # By content, so that entering it in two copies of a file gives one answer.
            content = json.dumps([token, criterion, value, heads, origin])
            identity, given_at = hashlib.sha256(content.encode()).digest()[:8], ""
        kind = kind_of(criterion)
        number = int.from_bytes(identity) >> 1
        answer = Answer(
            position, criterion, number, kind, value, replaces, active_ms, given_at, origin
        )
        self.extend([answer])
        return answer
