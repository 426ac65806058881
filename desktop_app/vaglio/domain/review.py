"""Disputes, verdicts and the people who settle them."""

from dataclasses import dataclass, field
from enum import StrEnum

from vaglio.domain.context import HintValues
from vaglio.domain.marks import Mark
from vaglio.domain.results import Agreement


class Basis(StrEnum):
    """What a verdict rests on, or why there is none."""

    AGREED = "agreed"
    ONE_RATER = "one_rater"
    ARBITRATED = "arbitrated"
    OPEN = "open"
    STALE = "stale"  # Open again, since the answers have changed under the arbiter's verdict.


@dataclass(frozen=True)
class Verdict:
    """`given` holds the raters' options in the grid's order, which hides who gave which."""

    criterion: str
    given: list[str]
    value: str | None
    basis: Basis

    @property
    def is_dispute(self) -> bool:
        return self.basis not in (Basis.AGREED, Basis.ONE_RATER)


class Counted(StrEnum):
    """How an item enters one figure."""

    FAILED = "failed"
    UNDETERMINED = "undetermined"
    PASSED = "passed"
    SCORED = "scored"


@dataclass(frozen=True)
class Case:
    """An item with all that was said of it, and no system."""

    document: str
    segment: str | None
    source: str
    output: str
    verdicts: list[Verdict]
    remarks: list[str]
    counted: Counted | None = None
    value: float | None = None
    marks: list[Mark] = field(default_factory=list)

    @property
    def place(self) -> str:
        return (
            self.document
            if self.segment in (None, self.document)
            else f"{self.document}/{self.segment}"
        )


@dataclass(frozen=True)
class Brief:
    """What a file tells of an item, fixed when its round opens so that every copy is the same.

    Only an arbiter's has the options `given` on each disputed criterion, and the raters' words.
    """

    given: dict[str, list[str]]
    remarks: list[str] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)  # The raters' key terms.
    marks: list[Mark] = field(default_factory=list)
    hints: list[HintValues] = field(default_factory=list)
    suggested_terms: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Rule:
    round: int
    criterion: str
    text: str


@dataclass(frozen=True)
class DisputeCount:
    """Of the `items` that two raters or more answered."""

    criterion: str
    items: int
    disputes: int
    settled: int
    open: int
    stale: int  # They are among the open ones.
    overruled: int
    one_rater: int


@dataclass(frozen=True)
class Arbiter:
    name: str
    round: int
    joint: bool
    file: str
    answered: int
    expected: int


@dataclass(frozen=True)
class Arbitration:
    """The state of a round's disputes."""

    counts: list[DisputeCount]
    arbiters: list[Arbiter]
    rules: list[Rule]

    @property
    def disputes(self) -> int:
        return sum(count.disputes for count in self.counts)

    @property
    def open(self) -> int:
        return sum(count.open for count in self.counts)


class Stake(StrEnum):
    CHOSE = "chose"
    WROTE = "wrote"


@dataclass(frozen=True)
class Interest:
    person: str
    stake: Stake
    system: str


@dataclass(frozen=True)
class SelfAgreement:
    """A rater's answers to repeated items, against their first ones."""

    rater: str
    items: int
    answers: int
    same: int
    raw_agreement: float


@dataclass(frozen=True)
class Rerating:
    """Outputs that a later run changed. `agreement` is the latest closed replication round's."""

    changed: int
    rated: int
    disputed: int
    agreement: list[Agreement]
