"""The allow-list: nothing else about an item reaches a rater."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from vaglio.domain.answers import Task
from vaglio.domain.context import Context
from vaglio.domain.corpus import Corpus, SegmentKey
from vaglio.domain.grid import Grid, Scope
from vaglio.domain.names import first_few
from vaglio.domain.review import Brief
from vaglio.domain.rounds import Assignment, Item
from vaglio.domain.training import Reference
from vaglio.planning.clues import Names

_NEIGHBOUR_CHARACTERS = 280
_PROVENANCES_SHOWN = 3


class BlindTasks:
    """An item is asked only about its disputed criteria, or those that it has `feedback` on."""

    def __init__(
        self,
        items: Sequence[Item],
        corpus: Corpus,
        grid: Grid,
        briefs: Mapping[int, Brief],
        feedback: Mapping[int, Mapping[str, Reference]],
    ) -> None:
        self._feedback = feedback
        self._items, self._corpus, self._grid, self._briefs = items, corpus, grid, briefs
        self._asked = {scope: grid.keys_in(scope) for scope in Scope}
        self._documents = corpus.documents()
        self._around: dict[tuple[str, str | None], str] = {}
        self._shown: dict[int, tuple[Scope, tuple[str, ...], str, str, str]] = {}

    def of(self, assignment: Assignment) -> list[Task]:
        pairs = zip(assignment.tokens, assignment.items, strict=True)
        return [
            Task(token, position, *(self._shown.get(number) or self._show(number)))
            for position, (token, number) in enumerate(pairs)
        ]

    def _show(self, number: int) -> tuple[Scope, tuple[str, ...], str, str, str]:
        item = self._items[number]
        asked = self._asked[item.scope]
        told = dict(vars(brief)) if (brief := self._briefs.get(number)) else {}
        if brief and brief.given:
            asked = tuple(key for key in asked if key in brief.given)
        elif agreed := self._feedback.get(number):
            asked = tuple(key for key in asked if key in agreed)
            options = {key: agreed[key].value for key in asked}
            reasons = {key: agreed[key].reason for key in asked if agreed[key].reason}
            told |= {"reference": options, "reasons": reasons}
        if told or item.segment is None:
            context = replace(self._context(item), **told).to_json()
        elif self._grid.show_context:  # The same for all outputs of a segment.
            context = self._around.get(item.original) or self._context(item).to_json()
            self._around[item.original] = context
        else:
            context = ""
        shown = item.scope, asked, item.source, item.output, context
        return self._shown.setdefault(number, shown)

    @cached_property
    def withheld(self) -> set[str]:
        """Provenances that name a system, as the name of an exported file can."""
        if not self._grid.show_context:
            return set()
        provenances = {segment.provenance for segment in self._corpus.segments.values()}
        return set(filter(Names(self._items).first_in, provenances))

    @cached_property
    def _places(self) -> dict[SegmentKey, int]:
        return {key: place for keys in self._documents.values() for place, key in enumerate(keys)}

    def _context(self, item: Item) -> Context:
        keys, segments = self._documents[item.document], self._corpus.segments
        if item.segment is None:
            outputs = self._corpus.runs[item.runs[0]]
            return replace(
                self._origin(keys) if self._grid.show_context else Context(),
                source_lengths=[len(segments[key].source) for key in keys],
                output_lengths=[len(outputs[key].text) for key in keys],
            )
        if not self._grid.show_context:
            return Context()
        place = self._places[SegmentKey(item.document, item.segment)]
        before = segments[keys[place - 1]].source if place else ""
        after = segments[keys[place + 1]].source if place + 1 < len(keys) else ""
        cut = _NEIGHBOUR_CHARACTERS
        return replace(
            self._origin([keys[place]]),
            place=place + 1,
            segments=len(keys),
            before="…" * (len(before) > cut) + before[-cut:],
            after=after[:cut] + "…" * (len(after) > cut),
        )

    def _origin(self, keys: list[SegmentKey]) -> Context:
        found = dict.fromkeys(self._corpus.segments[key].provenance for key in keys)
        shown = [text for text in found if text and text not in self.withheld]
        return Context(
            direction=self._corpus.cell(keys[0].document).direction or "",
            provenance=first_few(shown, _PROVENANCES_SHOWN, "; "),
        )
