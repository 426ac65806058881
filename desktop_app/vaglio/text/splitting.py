"""Cutting whole texts into segments, and giving each its part of every output."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from vaglio.domain import errors, limits
from vaglio.domain.corpus import Corpus, Output, RunKey, SegmentKey
from vaglio.domain.i18n import tr
from vaglio.domain.importing import Split, Understanding
from vaglio.domain.pairing import Pair, Pairing
from vaglio.domain.progress import Progress, tracked
from vaglio.text.sentences import sentences

OMITTED = "—"
"""Stands for what an output left out. Were it missing instead, no rater could fail it."""

Parts = tuple[str, ...]


def parts_of(text: str, split: Split) -> Parts:
    if split == Split.WHOLE:
        return (text,)
    paragraphs = list(filter(str.strip, text.split("\n")))
    if split != Split.SENTENCES:
        return tuple(paragraph + "\n" for paragraph in paragraphs)
    found = (sentences(paragraph) for paragraph in paragraphs)
    return tuple(part for *rest, last in found for part in (*(s + " " for s in rest), last + "\n"))


def cut_finer(pairing: Pairing, number: int) -> Pairing:
    """So that single sentences of the output can be moved."""
    pair = pairing.pairs[number]
    finer = parts_of("".join(pair.outputs), Split.SENTENCES)
    if finer and pair.outputs[-1].endswith(" "):
        finer = (*finer[:-1], finer[-1][:-1] + " ")
    return pairing.with_pairs(number, number + 1, pair._replace(outputs=finer))


@lru_cache(maxsize=512)  # A preview asks again with every option that is changed.
def _proposed(sources: Parts, outputs: Parts) -> tuple[Pair, ...]:
    """What the output adds stays with the part before it, where raters will see it."""
    from vaglio.text.alignment import align

    if (most := max(len(sources), len(outputs))) > limits.ALIGNED_PARTS:
        raise errors.OverLimit(count=most, what=tr("parts of a text"), limit=limits.ALIGNED_PARTS)
    pairs, start, end = list[Pair](), 0, 0
    for bead in align([part.strip() for part in sources], [part.strip() for part in outputs]):
        end += bead.outputs
        if bead.sources:
            pairs.append(
                Pair(bead.sources, outputs[start:end], bead.sure and end - start == bead.outputs)
            )
        elif pairs:
            pairs[-1] = Pair(pairs[-1].sources, pairs[-1].outputs + outputs[start:end], False)
        else:
            continue
        start = end
    return tuple(pairs)


class Splitter:
    """A document that one of the `known` corpora has keeps the segments that it has there."""

    def __init__(
        self, known: Sequence[Corpus], split: Split, checked: Sequence[Pairing], told: Understanding
    ) -> None:
        self._known = [(corpus, corpus.documents()) for corpus in known]
        self._split, self._told = split, told
        self._checked = {pairing.subject: pairing for pairing in checked}

    def split(self, wholes: Corpus, progress: Progress) -> Corpus:
        corpus, documents = Corpus(facets=wholes.facets), wholes.documents()
        for key in tracked(list(wholes.segments), progress):
            outputs = {run: made[key] for run, made in wholes.runs.items() if key in made}
            is_alone = len(documents[key.document]) == 1
            whole = wholes.segments[key]
            fixed = self._segments_of(key.document, whole.source) if is_alone else {}
            sources = tuple(t + "\n" for t in fixed.values()) or parts_of(whole.source, self._split)
            name = key.document if is_alone else str(key)
            pairings = {
                run: self._pairing(name, run, sources, output.text, is_fixed=bool(fixed))
                for run, output in outputs.items()
            }
            cuts = set(range(len(sources) + 1))
            for pairing in [] if fixed else pairings.values():  # All systems share the segments.
                cuts.intersection_update(pairing.starts)
            prefix = "" if is_alone else f"{key.segment}."
            names = list(fixed) or [f"{prefix}{n}" for n in range(1, len(cuts))]
            spans = dict(zip(names, pairwise(sorted(cuts)), strict=True))
            for segment, (start, end) in spans.items():
                source = fixed.get(segment) or "".join(sources[start:end]).strip()
                corpus.segments[key._replace(segment=segment)] = whole._replace(source=source)
            for run, pairing in pairings.items():
                made = self._outputs(pairing, spans, outputs[run])
                corpus.runs.setdefault(run, {}).update(
                    (SegmentKey(key.document, segment), output) for segment, output in made.items()
                )
        return corpus

    def _segments_of(self, document: str, source: str) -> dict[str, str]:
        for corpus, documents in self._known:
            found = {
                key.segment: corpus.segments[key].source for key in documents.get(document, [])
            }
            if "".join("".join(found.values()).split()) == "".join(source.split()):
                return found
        return {}

    def _pairing(
        self, document: str, run: RunKey, sources: Parts, output: str, *, is_fixed: bool
    ) -> Pairing:
        if self._split == Split.WHOLE and len(sources) == 1:
            return Pairing(document, run.system, sources, (Pair(1, (output,)),))
        ways = [Split.PARAGRAPHS, Split.SENTENCES] if is_fixed else [self._split]
        cut = min((parts_of(output, w) for w in ways), key=lambda p: abs(len(p) - len(sources)))
        pairs = _proposed(sources, cut) if len(sources) > 1 else (Pair(1, (output,)),)
        proposal = Pairing(document, run.system, sources, pairs)
        if (checked := self._checked.get(proposal.subject)) and checked.starts[-1] == len(sources):
            proposal = replace(checked, is_checked=True)
        if len(sources) > 1:
            self._told.pairings.append(proposal)
        return proposal

    def _outputs(
        self, pairing: Pairing, spans: dict[str, tuple[int, int]], whole: Output
    ) -> dict[str, Output]:
        """None for a segment whose output cannot be told from its neighbour's."""
        numbers = {start: number for number, start in enumerate(pairing.starts)}
        outputs = {}
        for segment, (start, end) in spans.items():
            if start in numbers and end in numbers:
                pairs = pairing.pairs[numbers[start] : numbers[end]]
                text = "".join(part for pair in pairs for part in pair.outputs).strip()
                outputs[segment] = whole._replace(text=text or OMITTED)
        if len(outputs) < len(spans):
            wording = tr(
                "{system} joins segments of {document} that are already apart in the project, so "
                "some have no output ({n:,}). Separate them in the alignment to keep them.",
                system=pairing.system,
                document=pairing.document,
                n=len(spans) - len(outputs),
            )
            self._told.warnings.append(wording)
        return outputs
