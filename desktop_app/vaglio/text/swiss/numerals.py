"""Numbers in words, so that “30 Tage” matches “trenta giorni”."""

import re
from functools import cache

from vaglio.text.swiss.tables import END, START, any_of, bare, keys, spellings

_JOINS = {"de": "(?:und)?", "fr": r"(?:[-\s]et[-\s]|[-\s])", "it": ""}
_ADJECTIVE = r"(?:tägig|wöchig|monatig|jährig|stündig|prozentig|fach|mal)\w{0,4}"
_ENDINGS = {"de": r"e[mnrs]?|eln?|", "fr": r"(?:er|ère|ème|e|é)?s?", "it": "[oaie]?"}


@cache
def _part(language: str) -> re.Pattern[str]:
    return re.compile(any_of(spellings("numerals", language)))


def parts(language: str) -> str:
    """A pattern, which may stop within a word."""
    part = _part(language).pattern
    return rf"{part}(?:{_JOINS[language]}{part}){{0,8}}"


def cardinal(language: str) -> str:
    """A pattern."""
    return rf"{parts(language)}(?=(?:{_ADJECTIVE})?{END})"


def value_of(words: str, language: str) -> int:
    thousands = rest = 0
    for part in _part(language).findall(words):
        value = int(keys("numerals", language)[bare(part)])
        if value == 1000:
            thousands, rest = (rest or 1) * 1000, 0
        else:
            rest = (rest or 1) * 100 if value == 100 else rest + value
    return thousands + rest


@cache
def _ordinal(language: str) -> re.Pattern[str]:
    stems = any_of(spellings("ordinals", language))
    return re.compile(rf"{START}({stems})(?:{_ENDINGS[language]}){END}")


def ordinals(text: str, language: str) -> set[int]:
    """With the denominators of fractions."""
    known = keys("ordinals", language)
    return {int(known[bare(stem)]) for stem in _ordinal(language).findall(text)}
