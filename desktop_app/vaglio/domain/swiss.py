"""What the Swiss checks find in a translation. A hint is a reason to look, never an answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from vaglio.domain.i18n import tr
from vaglio.domain.terms import Span

LANGUAGES = ("de", "fr", "it")

Entry = dict[str, list[str]]
"""A row of a glossary: by language, the term and then its accepted variants."""


class Direction(NamedTuple):
    source: str
    target: str

    @classmethod
    def of(cls, facets: Mapping[str, str]) -> "Direction | None":
        """None unless it leads from one of `LANGUAGES` to another. A region is ignored."""
        tags = (facets.get(name, "") for name in ("source_lang", "target_lang"))
        source, target = (tag.replace("_", "-").partition("-")[0] for tag in tags)
        is_swiss = source != target and source in LANGUAGES and target in LANGUAGES
        return cls(source, target) if is_swiss else None


class Separator(StrEnum):
    """What is to stand between thousands."""

    APOSTROPHE = "apostrophe"
    SPACE = "space"
    EITHER = "either"


@dataclass(frozen=True)
class SwissSettings:
    separator: Separator = Separator.APOSTROPHE
    glossary: list[Entry] = field(default_factory=list)
    glossary_file: str = ""


class Kind(StrEnum):
    ACT = "act"
    SUBDIVISION = "subdivision"
    ARTICLE = "article"
    FIGURE = "figure"
    DATE = "date"
    CURRENCY = "currency"
    NUMBER_FORMAT = "number_format"
    AUTHORITY = "authority"
    STRAY = "stray"
    TRUNCATION = "truncation"
    GLOSSARY = "glossary"


SLIGHT = (Kind.NUMBER_FORMAT, Kind.STRAY, Kind.GLOSSARY)
"""These call for a correction at most. The others can make a segment unusable."""


class Hint(NamedTuple):
    """`found` is empty where something is missing, and `expected` where it was added.

    Spans count code points. `Hint(*values)` reads one back from JSON.
    """

    kind: str
    source_span: Span | None
    output_span: Span | None
    found: str
    expected: str

    def wording(self) -> str:
        if self.kind == Kind.TRUNCATION:
            return self._on_length()
        if self.kind == Kind.STRAY:
            return tr("The mark {found} does not come from the original.", found=self.found)
        if self.kind == Kind.GLOSSARY:
            return tr("The glossary asks for “{expected}”.", expected=self.expected)
        if not self.found:
            return tr("“{expected}” was not found in the translation.", expected=self.expected)
        if not self.expected:
            return tr("“{found}” was not found in the original.", found=self.found)
        return self._on_change()

    def _on_length(self) -> str:
        if self.found:
            return tr("The translation seems to break off at “{found}”.", found=self.found)
        return tr("The translation is much shorter than the original.")

    def _on_change(self) -> str:
        found, expected = self.found, self.expected
        if self.kind == Kind.NUMBER_FORMAT:
            return tr("“{found}” should be written “{expected}”.", found=found, expected=expected)
        if self.kind in (Kind.ACT, Kind.SUBDIVISION, Kind.AUTHORITY):
            return tr(
                "The translation has “{found}” where the official form is “{expected}”.",
                found=found,
                expected=expected,
            )
        return tr(
            "The translation has “{found}” where the original has “{expected}”.",
            found=found,
            expected=expected,
        )


@dataclass(frozen=True, kw_only=True)
class Density:
    """How many of the originals' `segments` hold each phenomenon, and how many hold any.

    A `sector` or `document` of None covers all of them.
    """

    direction: str
    sector: str | None
    document: str | None
    segments: int
    references: int
    authorities: int
    quantities: int  # Amounts, rates and time limits.
    dates: int
    terms: int
    with_any: int
    share: float


@dataclass(frozen=True)
class KeyTerm:
    document: str
    term: str
    occurrences: int


@dataclass(frozen=True, kw_only=True)
class Doubt:
    """A segment that passed although a check fires. With `to_correct`, it had a slight failure."""

    document: str
    segment: str
    direction: str
    systems: list[str]
    source: str
    output: str
    to_correct: bool
    hints: list[Hint]

    @property
    def place(self) -> str:
        return self.document if self.segment == self.document else f"{self.document}/{self.segment}"


@dataclass(frozen=True, kw_only=True)
class SecondLook:
    """`passed` counts the segments that were checked, once for each distinct output."""

    round: int
    passed: int
    doubts: list[Doubt]
    settings: SwissSettings
    simulated: bool


@dataclass(frozen=True)
class SwissSummary:
    """`look` is None for a grid on which nothing passes or fails."""

    density: list[Density]
    look: SecondLook | None
