"""Every text of a corpus counted once, and added up by system, document or segment."""

from collections.abc import Sequence
from functools import cache

from vaglio.domain.corpus import Corpus, RunKey, SegmentKey, run_labels
from vaglio.domain.progress import Progress, tracked
from vaglio.domain.readability import (
    ITALIAN,
    NO_FIGURES,
    CorpusReadability,
    Counts,
    Readability,
    WordList,
    figures,
    total,
)
from vaglio.formats.languages import untagged
from vaglio.text.readability import TextCounter
from vaglio.text.vocabulary import lemmatiser

Run = RunKey | None
"""None stands for the originals."""


@cache
def _code(stated: str) -> str:
    return untagged(stated).language or stated


class MeasuredCorpus:
    def __init__(self, corpus: Corpus, word_list: WordList | None, progress: Progress) -> None:
        self._word_list, self._labels = word_list, run_labels(list(corpus.runs))
        self._documents = corpus.documents()
        self._directions = {name: corpus.cell(name).direction for name in self._documents}
        self._counts: dict[Run, dict[SegmentKey, Counts]] = {r: {} for r in (None, *corpus.runs)}
        self._languages: dict[tuple[Run, str], str | None] = {}
        self._assumed: set[str] = set()
        counter = TextCounter(word_list)
        for key in tracked(list(corpus.segments), progress):
            self._counts[None][key] = counter.count(corpus.segments[key].source)
            for run, outputs in corpus.runs.items():
                if key in outputs:
                    self._counts[run][key] = counter.count(outputs[key].text)
        for document in self._documents:
            facets = corpus.facets.get(document, {})
            for each in self._counts:
                stated = facets.get("target_lang" if each else "source_lang")
                language = _code(stated) if stated else self._likely_language(each, document)
                self._languages[each, document] = language

    def _likely_language(self, run: Run, document: str) -> str | None:
        whole = total(self._counts[run][key] for key in self._keys(run, document))
        if whole.foreign > whole.italian or not whole.words:
            return None
        self._assumed.add(document)
        return ITALIAN

    def _keys(self, run: Run, document: str) -> list[SegmentKey]:
        return [key for key in self._documents[document] if key in self._counts[run]]

    def by(self, unit: str) -> CorpusReadability:
        """`unit` is one of `UNITS`."""
        if unit == "system":
            rows = self._by_system()
        elif unit == "document":
            places = ((run, name) for name in self._documents for run in self._counts)
            rows = [self.of(run, name, None) for run, name in places if self._keys(run, name)]
        else:
            runs = self._counts.items()
            rows = [self.of(r, *key) for key in self._counts[None] for r, own in runs if key in own]
        used = lemmatiser() if self._word_list else ""
        return CorpusReadability(rows, self._word_list, used, len(self._assumed))

    def of(self, run: Run, document: str, segment: str | None) -> Readability:
        """Of one segment, or else of the whole document."""
        keys = self._keys(run, document) if segment is None else [SegmentKey(document, segment)]
        return self._row(run, keys, document, segment)

    def _by_system(self) -> list[Readability]:
        """Neither directions nor languages are pooled."""
        groups: dict[tuple[str, int, str, str], list[SegmentKey]] = {}
        runs = list(self._counts)
        for place, run in enumerate(runs):
            for name, direction in self._directions.items():
                source, own = (self._languages[each, name] or "" for each in (None, run))
                group = groups.setdefault((direction or "", place, source, own), [])
                group += self._keys(run, name)
        return [self._row(runs[group[1]], keys) for group, keys in sorted(groups.items()) if keys]

    def _row(
        self,
        run: Run,
        keys: Sequence[SegmentKey],
        document: str | None = None,
        segment: str | None = None,
    ) -> Readability:
        first = keys[0].document
        language, counts = self._languages[run, first], self._total(run, keys)
        own, before = figures(counts, language), NO_FIGURES
        if run and language and language == self._languages[None, first]:
            before = figures(self._total(None, keys), language)
        gulpease, sentence_length, basic_share = (
            None if now is None or then is None else now - then
            for now, then in zip(own, before, strict=True)
        )
        return Readability(
            *(self._directions[first], language, document, segment, run and self._labels[run]),
            *(len(keys), counts.sentences, counts.words, counts.letters),
            *own,
            *(gulpease, sentence_length, basic_share),
        )

    def _total(self, run: Run, keys: Sequence[SegmentKey]) -> Counts:
        counts = self._counts[run]
        return counts[keys[0]] if len(keys) == 1 else total(map(counts.__getitem__, keys))
