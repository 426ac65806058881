"""A firm's own terms, found in their regular inflections."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

from vaglio.domain.swiss import Entry, Hint, Kind
from vaglio.text.pseudonyms.words import TOKEN, folded
from vaglio.text.swiss.mentions import Mention, hint

_ENDINGS = {
    "de": [("", "e en es er ern n s in innen se ses sen"), ("um", "en")],
    "fr": [("", "s x e es ne nes le les"), ("al", "aux"), ("ail", "aux"), ("eur", "euse rice")],
    "it": [
        ("o", "i hi a e he"),
        ("io", "i"),
        ("a", "e he i"),
        ("ia", "e"),
        ("e", "i"),
        ("tore", "trice trici"),
    ],
}
_GERMAN_ADJECTIVE = re.compile(r"e[mnrs]?$")
_SHORTEST_INFLECTED, _LONGEST_ENDING = 4, 5


def _rules(word: str, language: str) -> list[tuple[str, str]]:
    """Each root of the folded word, with the endings that it takes."""
    stem, rules = folded(word), _ENDINGS[language]
    if len(word) < _SHORTEST_INFLECTED:
        return []
    if language == "de" and word[0].islower():
        rules = [*rules, *((end, "e em en er es") for end in _GERMAN_ADJECTIVE.findall(stem))]
    return [(stem.removesuffix(old), new) for old, new in rules if stem.endswith(old)]


@lru_cache(maxsize=1 << 14)
def forms(word: str, language: str) -> frozenset[str]:
    """Folded, so that “Verträge” is a form of “Vertrag”."""
    rules = _rules(word, language)
    inflected = (folded(root + ending) for root, endings in rules for ending in endings.split())
    return frozenset([folded(word), *inflected])


class _Term(NamedTuple):
    entry: int
    words: list[str]


class Glossary:
    """One language's terms, by the root of their first word. A search tries only those."""

    def __init__(self, entries: Sequence[Entry], language: str) -> None:
        self.entries, self._language = entries, language
        self._by_root: dict[tuple[str, str], list[_Term]] = {}
        self._roots_of = lru_cache(maxsize=1 << 16)(self._find_roots)
        for number, entry in enumerate(entries):
            for words in filter(None, map(TOKEN.findall, entry.get(language, []))):
                roots = [root for root, _ in _rules(words[0], language)]
                key = min([folded(words[0]), *roots], key=len), "".join(map(folded, words[1:2]))[:2]
                self._by_root.setdefault(key, []).append(_Term(number, words))
        self._roots = {root for root, _ in self._by_root}

    def _find_roots(self, word: str) -> list[str]:
        ends = range(max(0, len(word) - _LONGEST_ENDING), len(word) + 1)
        return [word[:end] for end in ends if word[:end] in self._roots]

    def _terms_at(self, words: list[str], at: int) -> Iterator[_Term]:
        followers = dict.fromkeys(["", *(word[:2] for word in words[at + 1 : at + 2])])
        for root in self._roots_of(words[at]):
            for term in (t for f in followers for t in self._by_root.get((root, f), ())):
                here = words[at : at + len(term.words)]
                if len(here) == len(term.words) and all(
                    word in forms(own, self._language)
                    for word, own in zip(here, term.words, strict=True)
                ):
                    yield term

    def read(self, text: str, *, nested: bool = False) -> list[Mention]:
        """Each with its entries. A term within a longer one counts only if `nested`."""
        tokens = list(TOKEN.finditer(text)) if self._by_root else []
        words, found, done = [folded(token[0]) for token in tokens], [], 0
        for at in compress(count(), map(self._roots_of, words)):
            terms = list(self._terms_at(words, at))
            for length in sorted({len(term.words) for term in terms}, reverse=True):
                if nested or at >= done:
                    span, done = (tokens[at].start(), tokens[at + length - 1].end()), at + length
                    entries = sorted({term.entry for term in terms if len(term.words) == length})
                    found.append(Mention(span, text[slice(*span)], tuple(entries)))
        return found


def check_terms(
    terms: list[Mention], output: str, target: Glossary, language: str
) -> Iterator[Hint]:
    """Where several entries share a term, any of their renderings will do."""
    if not terms:
        return
    given = {entry for term in target.read(output, nested=True) for entry in term.values}
    # German hides a term within a compound.
    letters = " ".join(map(folded, TOKEN.findall(output))) if language == "de" else ""
    for term in {term.values: term for term in reversed(terms)}.values():
        asked = [
            each for n in term.values for each in target.entries[int(str(n))].get(language, [])
        ]
        if asked and given.isdisjoint(term.values):
            long = (each for each in asked if len(each) >= _SHORTEST_INFLECTED)
            if not any(folded(each) in letters for each in long):
                yield hint(Kind.GLOSSARY, term, None, asked[0])
