"""Originals, and what each run made of them."""

import hashlib
import json
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import count
from typing import NamedTuple

from vaglio.domain.preparation import Preparation

FACETS = ("source_lang", "target_lang", "sector", "doc_type", "control")
CONTROL = "yes"
"""The facet `control` of a widely published document. Others lack the facet."""


class SegmentKey(NamedTuple):
    document: str
    segment: str

    def __str__(self) -> str:
        return f"{self.document}/{self.segment}"


class RunKey(NamedTuple):
    system: str
    run: str


SOURCE, PROVENANCE = "source", "provenance"
Place = tuple[str | RunKey, SegmentKey]
"""Which text of a segment: `SOURCE`, `PROVENANCE` or a run's output."""


class Segment(NamedTuple):
    source: str
    provenance: str = ""


class Output(NamedTuple):
    text: str
    generated_at: str = ""
    parameters: str = ""


class Cell(NamedTuple):
    """What results are divided by. Controls are never counted with other documents."""

    direction: str | None
    sector: str | None
    control: bool

    @classmethod
    def of(cls, facets: Mapping[str, str]) -> "Cell":
        languages = [facets.get(name, "?") for name in ("source_lang", "target_lang")]
        direction = None if languages == ["?", "?"] else "-".join(languages)
        return cls(direction, facets.get("sector"), "control" in facets)


@dataclass
class Corpus:
    """`segments` is in reading order, and `facets` is by document.

    Texts and documents' names are as raters and exports get them. Where the `preparation` changed
    one, `raw` and `raw_names` hold it as it was imported.
    """

    segments: dict[SegmentKey, Segment] = field(default_factory=dict)
    facets: dict[str, dict[str, str]] = field(default_factory=dict)
    runs: dict[RunKey, dict[SegmentKey, Output]] = field(default_factory=dict)
    version: int = 1
    frozen_at: str | None = None
    digest: str | None = None
    rated: frozenset[RunKey] = field(default=frozenset(), compare=False)  # In a main round.
    preparation: Preparation = field(default_factory=Preparation)
    raw: dict[Place, str] = field(default_factory=dict)
    raw_names: dict[str, str] = field(default_factory=dict)

    @property
    def systems(self) -> list[str]:
        return sorted({run.system for run in self.runs})

    @property
    def outputs(self) -> int:
        return sum(map(len, self.runs.values()))

    @property
    def lacks_texts(self) -> bool:
        """Imported ratings gave it the names of its items, and nothing else."""
        return bool(self.segments) and not any(each.source for each in self.segments.values())

    def first_runs(self) -> dict[str, RunKey]:
        """By system: one that was rated, the earliest if all are dated, or the first imported."""
        firsts = {}
        for system in self.systems:
            runs = [run for run in self.runs if run.system == system]
            runs = [run for run in runs if run in self.rated] or runs
            starts = [
                min(generation_times(self.runs[run]), default=None) for run in runs if len(runs) > 1
            ]
            dated = [start for start in starts if start]
            firsts[system] = runs[dated.index(min(dated)) if len(dated) == len(runs) else 0]
        return firsts

    def later_runs(self) -> dict[RunKey, RunKey]:
        """Each with the first run that it repeats."""
        firsts = self.first_runs()
        return {run: firsts[run.system] for run in self.runs if run != firsts[run.system]}

    def next_run_name(self) -> str:
        taken = {run.run for run in self.runs}
        return next(str(number) for number in count(2) if str(number) not in taken)

    def copy(self) -> "Corpus":
        facets = {document: dict(found) for document, found in self.facets.items()}
        runs = {run: dict(outputs) for run, outputs in self.runs.items()}
        return replace(
            self,
            segments=dict(self.segments),
            facets=facets,
            runs=runs,
            raw=dict(self.raw),
            raw_names=dict(self.raw_names),
        )

    def has_texts_of(self, other: "Corpus") -> bool:
        return self.runs == other.runs and self.compute_digest() == other.compute_digest()

    def with_runs(self, runs: Iterable[RunKey]) -> "Corpus":
        return replace(self, runs={run: self.runs[run] for run in runs})

    def source_of(self, original: tuple[str, str | None]) -> str | None:
        segment = self.segments.get(SegmentKey(original[0], original[1] or ""))
        return segment.source if segment else None

    def cell(self, document: str) -> Cell:
        return Cell.of(self.facets.get(document, {}))

    def documents(self) -> dict[str, list[SegmentKey]]:
        documents: dict[str, list[SegmentKey]] = {}
        for key in self.segments:
            documents.setdefault(key.document, []).append(key)
        return documents

    def texts(self, keys: list[SegmentKey], run: RunKey) -> tuple[str, str]:
        """The original and the run's output for one segment, or for several in a row."""
        if len(keys) == 1:
            return self.segments[keys[0]].source, self.runs[run][keys[0]].text
        source = "\n".join(self.segments[key].source for key in keys)
        return source, "\n".join(self.runs[run][key].text for key in keys)

    def compute_digest(self) -> str:
        """Of the originals alone, since runs can be added to a frozen corpus."""
        content = [sorted(self.segments.items()), {d: f for d, f in self.facets.items() if f}]
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def generation_times(outputs: Mapping[SegmentKey, Output]) -> list[datetime]:
    """The distinct ones. A time with no zone is taken as it stands."""
    spelt = {output.generated_at for output in outputs.values()} - {""}
    times = map(datetime.fromisoformat, spelt)
    return [(t.astimezone(UTC) if t.tzinfo else t).replace(tzinfo=None) for t in times]


def same_wording(first: str, second: str) -> bool:
    """Equal but for spacing and the way accents are encoded."""
    if first == second:
        return True
    first, second = unicodedata.normalize("NFC", first), unicodedata.normalize("NFC", second)
    # The first word tells most texts apart, and spares splitting the rest.
    return first.split(None, 1)[:1] == second.split(None, 1)[:1] and first.split() == second.split()


def run_labels(runs: list[RunKey]) -> dict[RunKey, str]:
    """A system's name, with its run only where two of its runs must be told apart."""
    systems = [run.system for run in runs]
    return {
        run: run.system if systems.count(run.system) == 1 else f"{run.system} ({run.run})"
        for run in runs
    }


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
