"""The form that raters fill in, in one language."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum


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


@dataclass(frozen=True)
class Option:
    code: str
    label: str
    description: str = ""
    number: float | None = None
    outcome: Outcome | None = None
    severity: Severity | None = None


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

    @property
    def codes(self) -> list[str]:
        return [option.code for option in self.options]

    @property
    def scale(self) -> list[Option]:
        """The options that measure something: all but "not applicable"."""
        return [option for option in self.options if option.outcome != Outcome.NOT_APPLICABLE]

    @property
    def numbers(self) -> dict[str, float]:
        """By code; empty where the criterion has no means."""
        return {o.code: o.number for o in self.scale if o.number is not None}

    @property
    def is_pass_fail(self) -> bool:
        return all(option.outcome for option in self.scale)

    @property
    def digits(self) -> list[str]:
        """The key of each option: its own code if that is a digit, or else a free digit."""
        own = [code for code in self.codes if len(code) == 1 and code in "0123456789"]
        free = (digit for digit in "1234567890" if digit not in own)
        return [code if code in own else next(free) for code in self.codes]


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

    def criterion(self, key: str) -> Criterion:
        return next(criterion for criterion in self.criteria if criterion.key == key)

    def keys_in(self, scope: Scope) -> tuple[str, ...]:
        return tuple(criterion.key for criterion in self.criteria if criterion.scope == scope)

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Grid":
        fields = json.loads(text)
        for criterion in fields["criteria"]:
            for option in criterion["options"]:
                option["outcome"] = option["outcome"] and Outcome(option["outcome"])
                option["severity"] = option["severity"] and Severity(option["severity"])
            criterion.update(
                level=Level(criterion["level"]),
                scope=Scope(criterion["scope"]),
                guidance=tuple(criterion["guidance"]),
                options=tuple(Option(**option) for option in criterion["options"]),
                examples=tuple(Example(**example) for example in criterion["examples"]),
            )
        fields["criteria"] = tuple(Criterion(**criterion) for criterion in fields["criteria"])
        fields["instructions"] = tuple(fields["instructions"])
        return cls(**fields)
