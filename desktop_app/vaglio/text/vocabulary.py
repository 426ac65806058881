"""Whether an Italian word, in any of its forms, is in a list of lemmas."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from vaglio.domain.readability import ITALIAN, spelling

# Dictionaries list “di”, but not “della”.
_PREPOSITIONS = {
    stem + ending: preposition
    for stem, preposition in {"de": "di", "a": "a", "da": "da", "ne": "in", "su": "su"}.items()
    for ending in ("l", "llo", "lla", "ll'", "i", "gli", "lle")
} | {"col": "con", "coi": "con"}
_WITH_PRONOUN = re.compile(r"(.+(?:[aei]r|ndo))(?:[mtcvs]i|gli|(?:[mtcvs]e|glie)?(?:l[oaie]|ne))")
_SUPERLATIVE = re.compile(r"h?issim(?=[oaie]$)")
_FEMININE = re.compile(r"...(?:[aiut]t|ic|ari|iv|os)a$")
_ACCENTS = re.compile("[\u0300\u0301]")
_LONGEST = 40


def lemmatiser() -> str:
    import simplemma

    return f"simplemma:{simplemma.__version__}"


def _key(word: str) -> str:
    """Accents count only at the end, where `é`, `è` and `e'` are typed for one another."""
    marked = _ACCENTS.sub("'", unicodedata.normalize("NFD", word))
    return marked[:-1].replace("'", "") + marked[-1:]


def _lemmas(word: str) -> Iterator[str]:
    """With no context a form can have several, and any of them counts."""
    import simplemma

    yield word
    if word in _PREPOSITIONS:
        yield _PREPOSITIONS[word]
    lemma = simplemma.lemmatize(word, lang=ITALIAN)
    yield lemma
    yield simplemma.lemmatize(lemma, lang=ITALIAN)  # offerti, offerto, offrire
    # The lemmatiser gives one reading, at times the rarer: “lavorio” for “lavori”.
    if len(word) > 5 and word.endswith("i"):
        yield word[:-1] + "o"
    if _FEMININE.search(lemma):
        yield lemma[:-1] + "o"
    if verb := _WITH_PRONOUN.fullmatch(word):
        yield simplemma.lemmatize(verb[1] + "e" * verb[1].endswith("r"), lang=ITALIAN)
    if word.endswith("'"):
        yield from (word[:-1] + vowel for vowel in ("", *"oaei"))
    elif len(word) > 3 and word[-1] in "aeio" and not simplemma.is_known(word, lang=ITALIAN):
        stem = _SUPERLATIVE.sub("", word)[:-1]
        yield from (stem + vowel for vowel in "oe")


class Vocabulary:
    def __init__(self, lemmas: Iterable[str]) -> None:
        self._keys = set(map(_key, lemmas))
        # The lemmatiser gives “accorgere” where a dictionary has “accorgersi”.
        self._keys |= {key[:-2] + "e" for key in self._keys if key.endswith("rsi")}

    def __contains__(self, word: str) -> bool:
        """A compound, such as `socio-sanitario` or `e/o`, is in the list if all its parts are."""
        word = spelling(word)
        return self._has(word) or all(map(self._has, re.split("[-/]", word)))

    def _has(self, word: str) -> bool:
        return 0 < len(word) <= _LONGEST and not self._keys.isdisjoint(map(_key, _lemmas(word)))
