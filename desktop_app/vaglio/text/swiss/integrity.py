"""Stray marks at either end of a translation, and signs that it was cut short."""

import re
from collections.abc import Iterator

from vaglio.domain.swiss import Hint, Kind
from vaglio.text.quotes import unwrapped
from vaglio.text.sentences import sentences

_QUOTES = '"«»“”„'
_SINGLE_QUOTES = "'‘’‚‹›"
_DEBRIS = "*#`_|~<>\\{}\ufffd"
_CLOSING = f"{_QUOTES}{_SINGLE_QUOTES})]* \u00a0\u202f"
_ABBREVIATED = re.compile(r"\b(?:Co?st|ff?|ss?|segg?|[Ff]r|etc|ecc|usw|Mio|[A-Z])\.$")
_LEADS_ON = re.compile(r"\b(?:[Aa]rtt?|Abs|Bst|lit|Ziff|al|lett?|ch|cpv|(?:am|vom|zum)\s\d\d?)\.$")
_DANGLES = re.compile(r"\s(?:d(?:e[lmnrs]?|ie|as|u|i|ell[aeo]|egli|ei)|vom|l[ae]s?|il|sur|sugli)$")
_LAST_WORDS = re.compile(r"(?<!\S)\S+(?:\s\S+)?$")
_BEFORE_A_FIGURE = re.compile(r"\.(?=\s\d)")
_ENDS = (".", "!", "?", ".–", ".-", ".—", ":", "Grüsse", "Grüssen", "Grüße", "Grüßen")
"""A German letter's closing words take no stop."""
_SENTENCE_WORDS = 4
_LONG = 60
"""Characters. A shorter original can rightly shrink to half."""
_TOO_SHORT, _SHORT = 0.5, 0.72


def _quotes(text: str) -> int:
    return sum(map(text.count, _QUOTES))


def _is_stray(mark: str, own: str, source: str, output: str) -> bool:
    """`own` is the original's character at the same end."""
    if mark in _QUOTES:
        is_odd = _quotes(output) % 2 > _quotes(source) % 2
        return is_odd or (own not in _QUOTES and unwrapped(output, source) != output)
    if mark in _SINGLE_QUOTES:
        return own not in _QUOTES + _SINGLE_QUOTES and not _quotes(source) and "‹" not in source
    return mark in _DEBRIS and mark not in source


def check_ends(source: str, output: str) -> Iterator[Hint]:
    """One hint is enough for a pair of marks."""
    if not source.strip() or not output.strip():
        return
    first, last = len(output) - len(output.lstrip()), len(output.rstrip()) - 1
    last -= last > first and output[last] == "."
    for at, own in ((first, source.lstrip()[0]), (last, source.rstrip(". \n")[-1:])):
        if _is_stray(output[at], own, source, output):
            yield Hint(Kind.STRAY.value, None, (at, at + 1), output[at], "")
            return


def _breaks_off(source: str, output: str) -> bool:
    old, new = source.rstrip(_CLOSING), output.rstrip(_CLOSING)
    if new.endswith(("…", "...")):
        return not old.endswith(("…", "..."))
    if len(old.split(maxsplit=_SENTENCE_WORDS)) < _SENTENCE_WORDS or _ABBREVIATED.search(old[-8:]):
        return False
    if old.endswith((".", "!", "?")):
        is_cut = _LEADS_ON.search(new[-12:]) and not _LEADS_ON.search(old[-12:])
        return bool(is_cut) or not new.endswith(_ENDS)
    if _DANGLES.search(new[-8:]):
        return not _DANGLES.search(old[-8:])
    return old.endswith((":", ";")) and new[-1:].isalnum() and len(new) < _SHORT * len(old)


def _clauses(text: str) -> int:
    return len(sentences(_BEFORE_A_FIGURE.sub("", text))) + text.count(";")


def check_length(source: str, output: str) -> Iterator[Hint]:
    source, output = source.strip(), output.rstrip()
    if not source:
        return
    share = len(output) / len(source)
    last = _LAST_WORDS.search(output, max(0, len(output) - _LONG))
    if last and _breaks_off(source, output):
        yield Hint(Kind.TRUNCATION.value, None, last.span(), last[0], "")
    elif not output or (
        len(source) >= _LONG
        and share < _SHORT
        and (share < _TOO_SHORT or _clauses(output) < _clauses(source))
    ):
        yield Hint(Kind.TRUNCATION.value, None, None, "", "")
