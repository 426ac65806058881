"""Giving documents and segments their keys, where files have no columns for them."""

from collections.abc import Sequence

from vaglio.domain import errors
from vaglio.domain.corpus import Corpus, Output, RunKey, Segment, SegmentKey
from vaglio.domain.i18n import tr, trn
from vaglio.domain.importing import Placement, TextRow, Understanding
from vaglio.domain.names import folded, tidy
from vaglio.formats.bilingual import Bilingual
from vaglio.formats.corpus_table import key_from_text
from vaglio.formats.running_texts import Text, directions


class UnitKeys:
    """Two tools name and number one document differently. The same texts are the same document."""

    def __init__(self, known: Sequence[Corpus]) -> None:
        self._known = {
            tuple(tidy(corpus.segments[key].source) for key in keys): keys
            for corpus in known
            for keys in corpus.documents().values()
        }

    def rows(self, found: Bilingual, system: str) -> list[TextRow]:
        """A memory's units belong to no document, so each is one by itself."""
        documents: dict[str, list[int]] = {}
        for number, unit in enumerate(found.units):
            name = unit.document if unit.segment or unit.document else key_from_text(unit.source)
            documents.setdefault(name, []).append(number)
        keys: dict[int, SegmentKey] = {}
        for name, numbers in documents.items():
            units = [found.units[number] for number in numbers]
            sources = tuple(tidy(unit.source) for unit in units)
            name = name or key_from_text(" ".join(sources))
            own = [SegmentKey(name, unit.segment or "1") for unit in units]
            keys.update(zip(numbers, self._known.setdefault(sources, own), strict=True))
        return [
            TextRow(*keys[number], unit.source, system, unit.output)
            for number, unit in enumerate(found.units)
        ]


def corpus_of_units(
    file: str, found: Bilingual, rows: list[TextRow], told: Understanding
) -> Corpus:
    corpus, others = Corpus(), 0
    languages = {"source_lang": found.source_lang, "target_lang": found.target_lang}
    facets = {name: code.partition("-")[0] for name, code in languages.items() if code}
    for row in rows:
        key = SegmentKey(row.document, row.segment)
        corpus.segments.setdefault(key, Segment(row.source))
        corpus.facets[row.document] = facets
        if row.output:
            outputs = corpus.runs.setdefault(RunKey(row.system or "", ""), {})
            others += outputs.setdefault(key, Output(row.output)).text != row.output
    if others:
        wording = trn(
            "{file}: {n} original comes again with another translation. The first is kept.",
            "{file}: {n} originals come again with other translations. The first is kept.",
            others,
            file=file,
        )
        told.warnings.append(wording)
    return corpus


def corpus_of_texts(
    texts: Sequence[Text], known: Sequence[Corpus], told: Understanding, *, by_line: bool
) -> Corpus:
    """Each text whole, as one segment; or `by_line`, with a segment for each of its lines."""
    corpus, taken = Corpus(), dict[Placement, str]()
    had = {name: (each, keys) for each in known[::-1] for name, keys in each.documents().items()}
    originals: dict[str, dict[SegmentKey, str]] = {}

    def report(text: Text, message: str) -> None:
        told.findings.append(errors.Finding(text.file, message))

    for text in sorted(texts, key=lambda text: bool(text.placement.system)):
        document, system = text.placement
        parts = text.parts if by_line else ["\n".join(text.parts)]
        if (other := taken.setdefault(Placement(document, folded(system)), text.file)) != text.file:
            report(text, tr("It has the same document and system as {other}.", other=other))
            continue
        if not system:
            originals[document] = {SegmentKey(document, str(n)): p for n, p in enumerate(parts, 1)}
        elif document not in originals and document in had:
            sources = {key: had[document][0].segments[key].source for key in had[document][1]}
            whole = {SegmentKey(document, "1"): "\n".join(sources.values())}
            originals[document] = sources if by_line else whole
        if not document:
            report(text, tr("Give its document a name."))
        elif document not in originals:
            report(text, tr("There is no original called “{name}”.", name=document))
        elif len(parts) != len(originals[document]):
            lines = {"n": len(parts), "original": len(originals[document])}
            report(text, tr("It has {n:,} lines, but its original has {original:,}.", **lines))
        else:
            for (key, source), part in zip(originals[document].items(), parts, strict=True):
                if source.strip():
                    corpus.segments[key] = Segment(source)
                    if system and part.strip():
                        corpus.runs.setdefault(RunKey(system, ""), {})[key] = Output(part)
                elif part.strip():
                    report(text, tr("Line {n} has text, but is empty in the original.", n=key[1]))
    corpus.facets = {name: facets for name, facets in directions(told).items() if name not in had}
    told.directions = sorted({"-".join(facets.values()) for facets in corpus.facets.values()})
    return corpus
