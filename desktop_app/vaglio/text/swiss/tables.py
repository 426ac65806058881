"""The bundled tables: on each line a key, then its spellings in German, French and Italian."""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from vaglio.domain.bundled import RESOURCES
from vaglio.domain.swiss import LANGUAGES
from vaglio.text.pseudonyms.words import one_of

START, END = r"(?<![^\W_])", r"(?![^\W_])"
"""Of a word."""


class Row(NamedTuple):
    key: str
    spellings: dict[str, list[str]]


@cache
def rows(name: str) -> list[Row]:
    lines = (RESOURCES / "swiss" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    table = [line.split(" | ") for line in lines if not line.startswith("#")]
    return [
        Row(key, {code: cell.split(", ") for code, cell in zip(LANGUAGES, cells, strict=True)})
        for key, *cells in table
    ]


def spellings(name: str, *languages: str) -> list[str]:
    return [each for row in rows(name) for code in languages for each in row.spellings[code]]


def usual(name: str, key: str, language: str) -> str:
    return next(row.spellings[language][0] for row in rows(name) if row.key == key)


@lru_cache(maxsize=1 << 12)
def bare(spelling: str) -> str:
    """Whatever the case, the spacing, a final stop and the way accents are encoded."""
    # Through capitals, since a pattern that ignores case takes a dotless or dotted I for an i.
    folded = unicodedata.normalize("NFC", spelling).upper().replace("İ", "I").casefold()
    return " ".join(folded.split()).rstrip(".")


@cache
def keys(name: str, *languages: str) -> dict[str, str]:
    """By `bare` spelling."""
    return {
        bare(each): row.key
        for row in rows(name)
        for code in languages
        for each in row.spellings[code]
    }


def any_of(phrases: Iterable[str]) -> str:
    """A pattern that takes composed and decomposed accents. Grouping by initial makes it quick."""
    endings: dict[str, set[str]] = {}
    for phrase in phrases:
        for form in ("NFC", "NFD"):
            spelt = unicodedata.normalize(form, phrase.replace("’", "'"))
            endings.setdefault(spelt[0].lower(), set()).add(spelt[1:])
    return f"(?i:{'|'.join(one_of([first]) + one_of(rest) for first, rest in endings.items())})"
