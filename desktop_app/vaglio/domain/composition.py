"""What a corpus covers, and how its outputs were made."""

import re
from dataclasses import dataclass
from enum import StrEnum

from vaglio.domain.corpus import Corpus

EXAMPLE_RATE = 0.1
_SWISS_DIRECTION = re.compile(r"(de|fr|it)-(?!\1)(de|fr|it)")


class Flag(StrEnum):
    EMPTY = "empty"
    THIN = "thin"
    OVERSIZED = "oversized"
    UNDERSIZED = "undersized"
    NO_PROVENANCE = "no_provenance"


@dataclass(frozen=True, kw_only=True)
class Coverage:
    """One cell. `low` and `high` are the interval that it would give a rate of `EXAMPLE_RATE`."""

    direction: str | None
    sector: str | None
    control: bool
    segments: int
    documents: int
    doc_types: dict[str, int]  # Documents of each type.
    without_provenance: int
    flags: list[Flag]
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True, kw_only=True)
class DocumentFacts:
    document: str
    segments: int
    direction: str | None
    sector: str | None
    doc_type: str | None
    control: bool
    provenance: list[str]
    without_provenance: int


@dataclass(frozen=True, kw_only=True)
class RunFacts:
    """A later run repeats only a subset, so it has nothing `missing`."""

    system: str
    run: str
    later: bool
    outputs: int
    missing: int
    undated: int
    started: str | None
    ended: str | None
    parameters: list[str]  # An empty one stands for outputs that have none.


@dataclass(frozen=True, kw_only=True)
class Replication:
    """A later run against its system's first. `days` lie between their starts.

    Controls are counted only in `by_direction`, which holds identical outputs and all outputs.
    """

    system: str
    run: str
    segments: int
    identical: int
    share: float | None
    days: int | None
    same_parameters: bool | None  # None where they are not recorded.
    by_direction: dict[str, tuple[int, int]]


def has_swiss_direction(corpus: Corpus) -> bool:
    """Whether any document is translated between German, French and Italian."""
    directions = {corpus.cell(document).direction or "" for document in corpus.facets}
    return any(_SWISS_DIRECTION.fullmatch(direction) for direction in directions)
