"""The form that raters fill in, in one language."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from vaglio.domain import errors
from vaglio.domain.i18n import tr

HIGHEST_SCORE = 100
SKIP_KEY = "X"  # “Not applicable” on a score, where the digits are taken.


class Level(StrEnum):
    NOMINAL = "nominal"
    ORDINAL = "ordinal"
    INTERVAL = "interval"
    RATIO = "ratio"


class Scope(StrEnum):
    SEGMENT = "segment"
    DOCUMENT = "document"


class Outcome(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    NOT_APPLICABLE = "na"


class Severity(StrEnum):
    DISQUALIFYING = "disqualifying"
    TO_CORRECT = "to_correct"


class Tally(StrEnum):
    """How a rater's marks for a criterion are added up."""

    SHARE = "share"  # Of the original, in whole per cent.
    COUNT = "count"  # In the output.


@dataclass(frozen=True)
class Option:
    code: str
    label: str
    description: str = ""
    number: float | None = None
    outcome: Outcome | None = None
    severity: Severity | None = None
    band: tuple[int, ...] = ()  # The least tally that matches it, and the most if there is one.

    @property
    def short_name(self) -> str:
        """A step of a scale is known by its number, and any other option by its label."""
        return self.code if self.number is not None and not self.outcome else self.label


@dataclass(frozen=True)
class Range:
    """The whole numbers that a score can take. `anchors` put some of them into words."""

    low: int = 0
    high: int = HIGHEST_SCORE
    anchors: tuple[Option, ...] = ()
    tolerance: int = 0  # Scores no further apart than this are not a dispute.

    def __post_init__(self) -> None:
        if not 0 <= self.low < self.high <= HIGHEST_SCORE:
            raise ValueError(self.low, self.high)

    @property
    def options(self) -> tuple[Option, ...]:
        return tuple(Option(str(n), str(n), number=n) for n in range(self.low, self.high + 1))

    def __str__(self) -> str:
        return f"{self.low}–{self.high}"


@dataclass(frozen=True)
class Example:
    source: str
    output: str
    note: str


@dataclass(frozen=True)
class Criterion:
    key: str
    label: str
    level: Level
    options: tuple[Option, ...]
    scope: Scope = Scope.SEGMENT
    question: str = ""
    guidance: tuple[str, ...] = ()
    examples: tuple[Example, ...] = ()
    rules: tuple[str, ...] = ()  # Arbiters', from earlier rounds.
    range: Range | None = None  # Of a score, whose `options` are its numbers and any N/A.
    tally: Tally | None = None
    marking: str = ""  # What to mark for it.

    def with_range(self, range: Range) -> "Criterion":
        return replace(self, range=range, options=(*range.options, *self.skips))

    def option(self, code: str) -> Option:
        return self.options[self.codes.index(code)]

    @cached_property
    def codes(self) -> list[str]:
        return [option.code for option in self.options]

    @property
    def scale(self) -> list[Option]:
        """The options that measure something: all but "not applicable"."""
        return [option for option in self.options if option.outcome != Outcome.NOT_APPLICABLE]

    @property
    def skips(self) -> list[Option]:
        return [option for option in self.options if option.outcome == Outcome.NOT_APPLICABLE]

    @property
    def worded(self) -> list[Option]:
        """The options that are put into words: all of them, or a score's anchors and N/A."""
        return [*self.range.anchors, *self.skips] if self.range else list(self.options)

    @property
    def numbers(self) -> dict[str, float]:
        """By code; empty where the criterion has no means."""
        return {o.code: o.number for o in self.scale if o.number is not None}

    @property
    def is_pass_fail(self) -> bool:
        return all(option.outcome for option in self.scale)

    @cached_property
    def pass_code(self) -> str | None:
        """Where exactly one option passes."""
        passes = [option.code for option in self.options if option.outcome == Outcome.PASS]
        return passes[0] if len(passes) == 1 else None

    @property
    def digits(self) -> list[str]:
        """What is typed for each of `worded`: its code if that is a digit, or a free digit."""
        if self.range:
            return [SKIP_KEY if option.outcome else option.code for option in self.worded]
        own = [code for code in self.codes if len(code) == 1 and code in "0123456789"]
        free = (digit for digit in "1234567890" if digit not in own)
        return [code if code in own else next(free) for code in self.codes]


@dataclass(frozen=True)
class Requirements:
    """What a method asks of a study. None asks nothing. Falling short is flagged, not refused."""

    raters_per_item: int | None = None
    cell_segments: int | None = None
    cell_documents: int | None = None
    generation_hours: int | None = None
    replication_days: int | None = None


@dataclass(frozen=True)
class Grid:
    key: str
    version: int
    language: str
    title: str
    criteria: tuple[Criterion, ...]
    source_label: str
    output_label: str
    instructions: tuple[str, ...] = ()
    reminder: str = ""
    credit: str = ""
    show_context: bool = False
    confidential: bool = False  # Its projects are encrypted by default.
    requirements: Requirements = Requirements()

    @property
    def severities(self) -> list[Severity]:
        """Those that a segment's failure can have."""
        segmental = (c for c in self.criteria if c.scope == Scope.SEGMENT)
        used = {option.severity for criterion in segmental for option in criterion.options}
        return [severity for severity in Severity if severity in used]

    @property
    def has_rates(self) -> bool:
        return any(criterion.is_pass_fail for criterion in self.criteria)

    def is_rate(self, measure: str) -> bool:
        return measure in list(Severity) or self.criterion(measure).is_pass_fail

    def with_rules(self, rules: Mapping[str, Sequence[str]]) -> "Grid":
        criteria = (replace(c, rules=tuple(rules.get(c.key, ()))) for c in self.criteria)
        return replace(self, criteria=tuple(criteria))

    def criterion(self, key: str) -> Criterion:
        return next(criterion for criterion in self.criteria if criterion.key == key)

    def known_key(self, key: str) -> str:
        keys = [criterion.key for criterion in self.criteria]
        if key not in keys:
            raise errors.UnknownChoice(what=tr("criterion"), name=key, choices=", ".join(keys))
        return key

    def keys_in(self, scope: Scope) -> tuple[str, ...]:
        return tuple(criterion.key for criterion in self.criteria if criterion.scope == scope)

    def to_json(self) -> str:
        """A score's range stands for its numbers."""
        brief = (replace(c, options=tuple(c.skips)) if c.range else c for c in self.criteria)
        fields = asdict(replace(self, criteria=tuple(brief)))
        return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Grid":
        fields = json.loads(text)
        fields["criteria"] = tuple(map(_criterion, fields["criteria"]))
        fields["instructions"] = tuple(fields["instructions"])
        fields["requirements"] = Requirements(**fields["requirements"])
        return cls(**fields)


def _criterion(fields: dict[str, Any]) -> Criterion:
    scores = fields.pop("range", None)
    fields.update(
        level=Level(fields["level"]),
        scope=Scope(fields["scope"]),
        tally=fields["tally"] and Tally(fields["tally"]),
        guidance=tuple(fields["guidance"]),
        rules=tuple(fields["rules"]),
        options=tuple(map(_option, fields["options"])),
        examples=tuple(Example(**example) for example in fields["examples"]),
    )
    if not scores:
        return Criterion(**fields)
    scores["anchors"] = tuple(map(_option, scores["anchors"]))
    return Criterion(**fields).with_range(Range(**scores))


def _option(fields: dict[str, Any]) -> Option:
    fields["outcome"] = fields["outcome"] and Outcome(fields["outcome"])
    fields["severity"] = fields["severity"] and Severity(fields["severity"])
    fields["band"] = tuple(fields["band"])
    return Option(**fields)
