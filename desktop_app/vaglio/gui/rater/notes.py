"""What is noted on one item, as the rater's list and texts show it."""

from collections.abc import Iterator
from functools import cached_property

from vaglio.actions.rating import RaterSession, changed_words
from vaglio.domain.aids import Aid
from vaglio.domain.answers import Response
from vaglio.domain.i18n import tr
from vaglio.domain.marks import Passage, Side, Title
from vaglio.domain.swiss import Hint
from vaglio.domain.tallies import tally_wording
from vaglio.gui.passage_list import Entry, mark_entries
from vaglio.gui.shading import Highlight, Look


class ItemNotes:
    def __init__(self, session: RaterSession) -> None:
        self.task, self._cover = session.tasks[session.position], session.cover
        self.texts, self._context = self.task.texts, session.context(session.position)

    @cached_property
    def _given(self) -> list[Entry]:
        """What came with the file."""
        theirs = mark_entries(self._context.marks, self._cover.grid, self.texts)
        named = [each._replace(text=tr("Raters: {mark}", mark=each.text)) for each in theirs]
        return named + self._hints

    @cached_property
    def _hints(self) -> list[Entry]:
        entries = []
        for hint in map(Hint._make, self._context.hints):
            spans = zip(Side, (hint.source_span, hint.output_span), strict=True)
            passages = tuple(Passage(side, *span) for side, span in spans if span)
            entries.append(Entry(tr("Hint: {hint}", hint=hint.wording()), passages))
        if terms := ", ".join(self._context.suggested_terms):
            entries.append(Entry(tr("Hint: these may be key terms: {terms}", terms=terms), ()))
        return entries

    @property
    def caution(self) -> str:
        wording = tr("Hints are automatic. They can be wrong, and they miss faults.")
        return wording if self._hints else ""

    def entries(self, response: Response, untitled: Title | None) -> list[Entry]:
        """`untitled` is the paragraph whose title is about to be typed."""
        grid, entries = self._cover.grid, list(self._given)
        titles = {title.key: title for title in filter(None, [untitled, *response.titles])}
        for title in sorted(titles.values()):
            paragraph = title.paragraph(self.texts)
            side = (grid.source_label, grid.output_label)[title.side]
            text = title.text or paragraph.quoted(self.texts)
            wording = tr("Title · {side} · {title}", side=side, title=text)
            entries.append(Entry(wording, (paragraph,), title))
        marks = response.marks
        return entries + [Entry(m.wording(grid, self.texts), (m.passage,), m) for m in marks]

    def tallies(self, response: Response) -> list[str]:
        marked = {mark.criterion for mark in response.marks}
        return [
            f"{each.label} · {tally_wording(each, self.task.source, response.marks)}"
            for each in self._cover.grid.criteria
            if each.tally and each.key in marked
        ]

    def highlights(self, response: Response, focus: str) -> Iterator[Highlight]:
        yield from ((passage, Look.CHANGED) for passage in self._changes)
        yield from ((passage, Look.HINT) for hint in self._hints for passage in hint.passages)
        yield from ((mark.passage, Look.THEIRS) for mark in self._context.marks)
        for mark in response.marks:
            yield mark.passage, Look.FOCUSED if mark.criterion == focus else Look.OWN

    @cached_property
    def _changes(self) -> list[Passage]:
        """A whole document is compared segment by segment."""
        if Aid.CHANGES not in self._cover.aids:
            return []
        found, before = list[Passage](), [0, 0]
        for segment in self._context.aligned(*self.texts):
            for side, start, end in changed_words(*segment):
                found.append(Passage(side, before[side] + start, before[side] + end))
            before = [before[side] + len(segment[side]) + 1 for side in Side]
        return found
