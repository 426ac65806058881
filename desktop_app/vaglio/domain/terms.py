"""Following a key term through a document and its output."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Span = tuple[int, int]


class Occurrence(NamedTuple):
    """A segment that holds the term, and the recorded renderings that its output holds."""

    segment: int
    renderings: list[str]
    is_short: bool  # Whether its output holds them fewer times than it holds the term.


def _pattern(phrase: str) -> str:
    start = "" if phrase.startswith("*") else r"(?<!\w)"
    return start + r"\s+".join(map(re.escape, phrase.strip("*").split()))


class Finder:
    """Ignores letter case, spacing and the kind of apostrophe.

    A phrase must start a word, so that “Mieter” finds “Mieters” and not “Vermieter”. A leading
    star lifts that.
    """

    def __init__(self, phrases: Iterable[str]) -> None:
        # Longest first, so that a rendering within a longer one is not found a second time.
        self._phrases = sorted((p for p in phrases if p.strip("* ")), key=len, reverse=True)
        either = "|".join(f"({_pattern(phrase)})" for phrase in self._phrases) or "(?!)"
        self._pattern = re.compile(re.sub("['’]", "['’]", either), re.IGNORECASE)

    def spans(self, text: str) -> list[Span]:
        return [match.span() for match in self._pattern.finditer(text)]

    def found_in(self, text: str) -> list[str]:
        groups = (match.lastindex or 0 for match in self._pattern.finditer(text))
        return [self._phrases[group - 1] for group in dict.fromkeys(groups)]


def occurrences(
    term: str, renderings: Iterable[str], segments: Sequence[tuple[str, str]]
) -> list[Occurrence]:
    in_source, in_output = Finder([term]), Finder(renderings)
    return [
        Occurrence(number, in_output.found_in(output), len(in_output.spans(output)) < times)
        for number, (source, output) in enumerate(segments)
        if (times := len(in_source.spans(source)))
    ]
