"""The length of a text, which the clarity method weighs apart from the grid."""

from itertools import filterfalse
from typing import NamedTuple


class Length(NamedTuple):
    words: int
    characters: int


def length(text: str) -> Length:
    """Words lie between spaces and hold a letter or digit. Characters include spaces."""
    tokens = text.split()
    signs = sum(not any(map(str.isalnum, token)) for token in filterfalse(str.isalnum, tokens))
    return Length(len(tokens) - signs, len(text) - text.count("\n"))
