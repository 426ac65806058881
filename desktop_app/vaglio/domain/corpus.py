"""Originals, and what each run made of them."""

import hashlib
import json
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from vaglio.domain.errors import Finding

FACETS = ("source_lang", "target_lang", "sector", "doc_type")


class SegmentKey(NamedTuple):
    document: str
    segment: str

    def __str__(self) -> str:
        return f"{self.document}/{self.segment}"


class RunKey(NamedTuple):
    system: str
    run: str


class Segment(NamedTuple):
    source: str
    provenance: str = ""


class Output(NamedTuple):
    text: str
    generated_at: str = ""
    parameters: str = ""


@dataclass
class Corpus:
    """`segments` is in reading order, and `facets` is by document."""

    segments: dict[SegmentKey, Segment] = field(default_factory=dict)
    facets: dict[str, dict[str, str]] = field(default_factory=dict)
    runs: dict[RunKey, dict[SegmentKey, Output]] = field(default_factory=dict)
    version: int = 1
    frozen_at: str | None = None
    digest: str | None = None

    @property
    def systems(self) -> list[str]:
        return sorted({run.system for run in self.runs})

    @property
    def outputs(self) -> int:
        return sum(map(len, self.runs.values()))

    def documents(self) -> dict[str, list[SegmentKey]]:
        documents: dict[str, list[SegmentKey]] = {}
        for key in self.segments:
            documents.setdefault(key.document, []).append(key)
        return documents

    def texts(self, keys: list[SegmentKey], run: RunKey) -> tuple[str, str]:
        """The original and the run's output for one segment, or for several in a row."""
        source = "\n".join(self.segments[key].source for key in keys)
        return source, "\n".join(self.runs[run][key].text for key in keys)

    def compute_digest(self) -> str:
        """Of the originals alone, since runs can be added to a frozen corpus."""
        content = [sorted(self.segments.items()), self.facets]
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def direction(facets: Mapping[str, str]) -> str | None:
    languages = [facets.get(name, "?") for name in ("source_lang", "target_lang")]
    return None if languages == ["?", "?"] else "-".join(languages)


def same_wording(first: str, second: str) -> bool:
    """Equal but for spacing and the way accents are encoded."""
    return first == second or _words(first) == _words(second)


def _words(text: str) -> list[str]:
    return unicodedata.normalize("NFC", text).split()


def run_labels(runs: list[RunKey]) -> dict[RunKey, str]:
    """A system's name, with its run only where two of its runs must be told apart."""
    systems = [run.system for run in runs]
    return {
        run: run.system if systems.count(run.system) == 1 else f"{run.system} ({run.run})"
        for run in runs
    }


@dataclass(frozen=True)
class TableReading:
    """How one file's columns were understood."""

    file: str
    headers: list[str]
    roles: dict[str, list[str]]
    first_row: list[str]

    @property
    def unused(self) -> list[str]:
        used = {header for headers in self.roles.values() for header in headers}
        return [header for header in self.headers if header and header not in used]


@dataclass(frozen=True)
class RunSummary:
    """The originals have a row too, with no system. Lengths are means."""

    system: str | None
    run: str | None
    texts: int
    words: float
    characters: float
    unchanged: int | None = None


@dataclass(frozen=True)
class CorpusSummary:
    version: int
    frozen_at: str | None
    digest: str | None
    documents: int
    segments: int
    runs: list[RunSummary]


@dataclass(frozen=True)
class CorpusImport:
    """Only a dry run comes back with findings: a real import raises them."""

    readings: list[TableReading]
    findings: list[Finding]
    warnings: list[str]
    new_segments: int
    new_outputs: int
    systems: list[str]
