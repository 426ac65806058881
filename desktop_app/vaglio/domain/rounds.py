"""A round, its items and its raters, as only the coordinator sees them."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from vaglio.domain.aids import USUAL_AIDS, Aid
from vaglio.domain.corpus import RunKey
from vaglio.domain.grid import Grid, Scope


class Purpose(StrEnum):
    MAIN = "main"
    CALIBRATION = "calibration"
    PRACTICE = "practice"
    ARBITRATION = "arbitration"
    REPLICATION = "replication"


class Way(StrEnum):
    """How a round's answers are collected."""

    FILES = "files"
    FORM = "form"
    MODEL = "model"
    TABLE = "table"


@dataclass(frozen=True)
class Design:
    """With neither `groups` nor `per_item`, everyone rates everything."""

    groups: int | None = None
    per_item: int | None = None
    same_order: bool = False
    joint: bool = False  # In arbitration: the raters settle their disputes together.
    minutes: int | None = None  # Each rater's time limit.
    full_screen: bool = False
    way: str = Way.FILES
    groups_of: int | None = None  # The round whose groups it has.
    aids: tuple[Aid, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "aids", tuple(map(Aid, self.aids)))  # JSON gives a list.


@dataclass(frozen=True)
class Round:
    number: int
    purpose: Purpose
    panel: str
    corpus_version: int
    corpus_digest: str
    grid: Grid
    grid_digest: str
    design: Design
    seed: str
    items_digest: str
    opened_at: str
    closed_at: str | None
    closure_digest: str | None
    simulated: bool  # Whether any of its answers is.
    parent: int | None  # The round that it arbitrates, replicates or votes on again.
    facts_version: int  # The corpus version whose facets divide its results.
    arbitration_digest: str | None
    own_limits: str  # The coordinator's, for the report.
    scored: int  # Items from this number on are hidden controls.
    extra_minutes: int
    excluded: tuple[str, ...]  # The codes of raters whose answers do not count.

    @property
    def is_training(self) -> bool:
        """Such a round has no results, and never shows its systems."""
        return self.purpose in (Purpose.CALIBRATION, Purpose.PRACTICE)

    @property
    def has_files(self) -> bool:
        return self.design.way == Way.FILES

    @property
    def items_of(self) -> int:
        """An arbitration has no items of its own."""
        return self.parent if self.parent and self.purpose == Purpose.ARBITRATION else self.number


def usual_aids(parent: Round | None) -> tuple[Aid, ...]:
    """A round that repeats or settles another is held under the same conditions."""
    return parent.design.aids if parent and parent.has_files else USUAL_AIDS


Identity = tuple[str, str | None, str, str]
"""Document, segment, original and output: what makes items of different rounds the same."""


class Item(NamedTuple):
    """An original with one output. Runs that gave the same output share the item."""

    document: str
    segment: str | None  # None for a whole document.
    source: str
    output: str
    runs: tuple[RunKey, ...]

    @property
    def scope(self) -> Scope:
        return Scope.DOCUMENT if self.segment is None else Scope.SEGMENT

    @property
    def original(self) -> tuple[str, str | None]:
        return self.document, self.segment

    @property
    def identity(self) -> Identity:
        if not (self.source.strip() or self.output.strip()):  # Only its maker sets it apart.
            return self.document, self.segment, "", repr(self.runs[0])
        return self.document, self.segment, self.source, self.output


@dataclass(frozen=True)
class Assignment:
    """One rater's share of a round: task tokens and item numbers, in the order shown."""

    rater: str
    group: str | None
    token: str
    tokens: list[str]
    items: list[int]


@dataclass(frozen=True)
class Clue:
    run: RunKey
    place: str
    name: str


@dataclass(frozen=True)
class IssuedFile:
    rater: str
    group: str | None
    file: Path
    tasks: int
    passphrase: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Issue:
    round: int
    files: list[IssuedFile]
    warnings: list[str] = field(default_factory=list)


def rater_code(number: int) -> str:
    return f"R{number:02}"


def code_number(code: str) -> int:
    return int(code[1:])


@dataclass(frozen=True)
class RaterStatus:
    rater: str
    code: str  # Stands for the name in the report.
    group: str | None
    tasks: int
    answered: int
    expected: int
    conflicts: int
    late: int
    active_minutes: float
    handed_in: bool
    file: str
    started: bool
    elapsed_minutes: float  # Of a timed round.
    extra_minutes: int  # This rater's own.
    absent: bool  # Marked so, and nothing has come from them.
    excluded: str | None  # The reason.


@dataclass(frozen=True)
class Conflict:
    rater: str
    task: str
    position: int
    criterion: str
    values: list[str]
    source: str
    output: str


@dataclass(frozen=True)
class MergedFile:
    file: Path
    rater: str | None = None
    round: int | None = None
    new: int = 0
    late: int = 0
    conflicts: int = 0  # The rater's, after this file.
    refused: str | None = None


class Event(StrEnum):
    OPENED = "opened"
    RATERS_ADDED = "raters_added"
    REISSUED = "reissued"
    NAMED_OUTPUTS_ALLOWED = "named_outputs_allowed"
    CONFLICT_RESOLVED = "conflict_resolved"
    CLOSED = "closed"
    KEY_USED = "key_used"
    LATE_ADMITTED = "late_admitted"
    FACTS_CORRECTED = "facts_corrected"
    SENT_TO_ARBITER = "sent_to_arbiter"
    VERDICTS_MERGED = "verdicts_merged"
    TIME_EXTENDED = "time_extended"
    RATER_TIME_EXTENDED = "rater_time_extended"
    EXCLUDED = "excluded"  # The count is the number in the rater's code.
    READMITTED = "readmitted"
    RESTORED = "restored"
    RESTORED_UNBLINDED = "restored_unblinded"


UNBLINDING = (Event.KEY_USED, Event.RESTORED_UNBLINDED)
"""After one of these, results by system have been seen."""


@dataclass(frozen=True)
class JournalEntry:
    at: str
    event: Event
    count: int
