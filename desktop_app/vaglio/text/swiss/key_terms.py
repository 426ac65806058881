"""Terms worth following through a document, from its original alone."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from vaglio.domain.swiss import LANGUAGES
from vaglio.domain.terms import Finder
from vaglio.text.pseudonyms.words import LETTERS, TOKEN, folded
from vaglio.text.swiss.authorities import read_authorities
from vaglio.text.swiss.glossary import Glossary, forms
from vaglio.text.swiss.mentions import Mention, blanked
from vaglio.text.swiss.tables import START, spellings

MOST = 8
_DEFINED = re.compile(
    r"(?:\(|(?i:nachfolgend|nachstehend|ci-après|di seguito|in seguito):?\s)"
    r"(?:[^\W\d_]{1,12}[\s'’:]{1,2}){0,3}[\"«“„]\s?([^\W\d_][\w\s'’-]{2,40}?)\s?[\"»”“]"
)
_NOUNS = {
    "de": r"(?i:d(?:er|ie|as|e[mns])|(?:k?ein|ihr|sein|unser|dies|jed)(?:e[mnrs]?)?"
    r"|[ai]m|vom|zu[mr])\s(?:[a-zäöü]{2,30}e[mnrs]?\s)?(?=[A-ZÄÖÜ])",
    "fr": r"(?i:(?:les?|la|une?|du|des|aux?|cet?|cette|ces|son|sa|ses|[vn]otre|leurs?)\s|l['’])"
    r"(?:présente?\s)?",
    "it": r"(?i:(?:il|l[oae]|i|gli|un[oa]?|(?:de|a|da|ne|su)(?:l|ll[oae]|i|gli))\s"
    r"|(?:l|un|(?:de|a|da|ne|su)ll)['’])(?:(?:presente|su[oa]|nostr[oa]|vostr[oa])\s)?",
}
"""What comes before a noun."""
_SHORTEST = 4


@cache
def _never(language: str) -> frozenset[str]:
    tables = ("months", "numerals", "units", "currencies", "subdivisions", "plain_words")
    words = (word for table in tables for word in spellings(table, language))
    return frozenset(form for word in words for form in forms(word.rstrip("."), language))


_NOUN = {code: re.compile(rf"{START}{_NOUNS[code]}({LETTERS})(?![_\d-])") for code in LANGUAGES}


def _nouns(text: str, language: str) -> list[str]:
    """Those that recur, each in its shortest spelling. Frequent and long ones come first."""
    counts = Counter(map(folded, TOKEN.findall(text)))
    taken, scores = set(_never(language)), {}
    for noun in sorted(dict.fromkeys(_NOUN[language].findall(text)), key=len):
        if len(noun) >= _SHORTEST and folded(noun) not in taken and not noun.isupper():
            own = forms(noun, language) - taken
            taken |= own
            if (times := sum(counts[form] for form in own)) > 1:
                scores[noun] = times * min(len(noun), 12)
    return sorted(scores, key=lambda noun: -scores[noun])


def _shortest(mentions: list[Mention]) -> Iterator[str]:
    spelt: dict[object, list[str]] = {}
    for mention in mentions:
        spelt.setdefault(mention.values, []).append(mention.text)
    for texts in sorted(spelt.values(), key=len, reverse=True):
        yield min(texts, key=len)


def key_terms(text: str, language: str, glossary: Glossary) -> dict[str, int]:
    """With how often a search finds each, which is at least twice.

    The glossary's terms come first, then those that the text defines, authorities and nouns.
    """
    listed, bodies = glossary.read(text), read_authorities(text, language)
    candidates = [
        list(_shortest(listed)),
        list(dict.fromkeys(_DEFINED.findall(text))),
        list(_shortest(bodies)),
        _nouns(blanked(text, [*listed, *bodies]), language),
    ]
    found: dict[str, int] = {}
    for term in (" ".join(term.split()) for kind in candidates for term in kind[: 3 * MOST]):
        is_new = folded(term) not in map(folded, found)
        if is_new and len(found) < MOST and (times := len(Finder([term]).spans(text))) > 1:
            found[term] = times
    return found
