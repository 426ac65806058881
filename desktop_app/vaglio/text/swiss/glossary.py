"""A firm's own terms, found in their regular inflections."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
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
_SHORTEST_INFLECTED = 4


@lru_cache(maxsize=1 << 16)
def forms(word: str, language: str) -> frozenset[str]:
    """Folded, so that “Verträge” is a form of “Vertrag”."""
    stem = folded(word)
    if len(word) < _SHORTEST_INFLECTED:
        return frozenset([stem])
    rules = _ENDINGS[language]
    if language == "de" and word[0].islower():
        rules = [*rules, *((end, "e em en er es") for end in _GERMAN_ADJECTIVE.findall(stem))]
    inflected = (
        folded(stem.removesuffix(old) + new)
        for old, endings in rules
        if stem.endswith(old)
        for new in endings.split()
    )
    return frozenset([stem, *inflected])


def _key(words: list[str]) -> tuple[str, ...]:
    """The first word, and as much of the others as no inflection changes."""
    return words[0], *(word[:2] for word in words[1:])


class _Term(NamedTuple):
    entry: int
    words: list[str]


class Glossary:
    """One language's terms. The time to search a text does not grow with their number."""

    def __init__(self, entries: Sequence[Entry], language: str) -> None:
        self.entries, self._language = entries, language
        self._starting: dict[tuple[str, ...], list[_Term]] = {}
        for number, entry in enumerate(entries):
            for words in filter(None, map(TOKEN.findall, entry.get(language, []))):
                for form in forms(words[0], language):
                    key = _key([form, *map(folded, words[1:])])
                    self._starting.setdefault(key, []).append(_Term(number, words))
        self._lengths: dict[str, set[int]] = {}
        for key in self._starting:
            self._lengths.setdefault(key[0], set()).add(len(key))

    def _entries(self, words: list[str]) -> tuple[int, ...]:
        return tuple(
            term.entry
            for term in self._starting.get(_key(words), [])
            if all(
                w in forms(own, self._language) for w, own in zip(words, term.words, strict=True)
            )
        )

    def read(self, text: str, *, nested: bool = False) -> list[Mention]:
        """Each with its entries. A term within a longer one counts only if `nested`."""
        tokens = list(TOKEN.finditer(text)) if self._starting else []
        words, found, done = [folded(token[0]) for token in tokens], [], 0
        for at, word in enumerate(words):
            for length in sorted(self._lengths.get(word, ()), reverse=True):
                if (at < done and not nested) or at + length > len(words):
                    continue
                if entries := self._entries(words[at : at + length]):
                    span, done = (tokens[at].start(), tokens[at + length - 1].end()), at + length
                    found.append(Mention(span, text[slice(*span)], entries))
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
