"""What a rater sees around an item. None of it depends on who wrote the output."""

import json
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from vaglio.domain.i18n import tr
from vaglio.domain.marks import Mark
from vaglio.domain.terms import Span

HintValues = tuple[str, Span | None, Span | None, str, str]
"""A `swiss.Hint`, whose module only a round with hints needs to load."""


@dataclass(frozen=True)
class Context:
    """`place` counts from 1 among the original's `segments`; `before` and `after` are from it."""

    direction: str = ""
    provenance: str = ""
    place: int = 0
    segments: int = 0
    before: str = ""
    after: str = ""
    # Of a whole document: the lengths of its segments, which can hold line breaks themselves.
    source_lengths: list[int] = field(default_factory=list)
    output_lengths: list[int] = field(default_factory=list)
    # For an arbiter: the raters' options by criterion, and their remarks, all shuffled.
    given: dict[str, list[str]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)  # The raters', in the texts' order.
    # In a round with Swiss hints. They follow from the two texts and the project's glossary.
    hints: list[HintValues] = field(default_factory=list)
    suggested_terms: list[str] = field(default_factory=list)
    # Only in a practice file, by criterion: the reference's option, and why.
    reference: dict[str, str] = field(default_factory=dict)
    reasons: dict[str, str] = field(default_factory=dict)

    def to_json(self) -> str:
        filled = {name: value for name, value in vars(self).items() if value}
        return json.dumps(filled, ensure_ascii=False, separators=(",", ":")) if filled else ""

    @classmethod
    def from_json(cls, text: str) -> "Context":
        if not text:
            return cls()
        found = json.loads(text)
        return cls(**found | {"marks": [Mark(*mark) for mark in found.get("marks", ())]})

    @property
    def whereabouts(self) -> str:
        place = tr("Segment {n:,} of {segments:,}", n=self.place, segments=self.segments)
        origin = tr("Provenance: {text}", text=self.provenance)
        parts = place * bool(self.place), self.direction, origin * bool(self.provenance)
        return " · ".join(filter(None, parts))

    def aligned(self, source: str, output: str) -> list[tuple[str, str]]:
        sides = _parts(source, self.source_lengths), _parts(output, self.output_lengths)
        return list(zip(*sides, strict=True))


def _parts(text: str, lengths: list[int]) -> list[str]:
    starts = accumulate((length + 1 for length in lengths or [len(text)]), initial=0)
    return [text[start : following - 1] for start, following in pairwise(starts)]
