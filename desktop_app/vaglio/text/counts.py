"""The length of a text, which the clarity method weighs apart from the grid."""

from typing import NamedTuple


class Length(NamedTuple):
    words: int
    characters: int


def length(text: str) -> Length:
    """Words lie between spaces and hold a letter or digit. Characters include spaces."""
    words = sum(word.isalnum() or any(map(str.isalnum, word)) for word in text.split())
    return Length(words, len(text) - text.count("\n"))
