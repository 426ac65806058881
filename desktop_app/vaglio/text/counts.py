"""The length of a text, which the clarity method weighs apart from the grid."""

import re
from itertools import filterfalse
from typing import NamedTuple

_ELISION = re.compile(r"(?<=[^\W\d_]['’ʼ])(?=[\"«“]?[aeiouhyàâèéêìîòóôù\d])", re.IGNORECASE)


class Length(NamedTuple):
    words: int
    characters: int


def length(text: str) -> Length:
    """Words lie between spaces and hold a letter or digit. Characters include spaces."""
    tokens = text.split()
    signs = sum(not any(map(str.isalnum, token)) for token in filterfalse(str.isalnum, tokens))
    return Length(len(tokens) - signs, len(text) - text.count("\n"))


def words_in(token: str) -> list[str]:
    """For readability an elided form is a word too: `dell'art.` holds `dell'` and `art.`."""
    return [part for part in _ELISION.split(token) if any(map(str.isalnum, part))]
