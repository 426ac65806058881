"""Dates, compared by day, month and year."""

import re
from collections.abc import Iterator

from vaglio.domain.swiss import LANGUAGES, Hint, Kind
from vaglio.text.swiss.mentions import Mention, hint, is_sure, paired, unmatched
from vaglio.text.swiss.tables import END, START, any_of, bare, keys, spellings

_YEAR = r"[12]\d{3}(?!\d|['’]\d)"
_MONTH = re.compile(
    rf"{START}(?P<month>{any_of(spellings('months', *LANGUAGES))}){END}"
    rf"(?:\s{{1,3}}(?:del\s)?(?P<year>{_YEAR}))?"
)
_DAY = re.compile(
    rf"{START}(?<!\d[.,'’])(?:([0-3]?\d)(?:\.|er|ᵉʳ|[°ºo])?|(?i:premier|primo|erste[nr]?))\s{{0,3}}$"
)
_IN_FIGURES = re.compile(
    rf"(?=\d){START}(?<!\d[./-])(?:"
    rf"(?P<day>[0-3]?\d)(?P<stop>[./-])\s?(?P<month>[01]?\d)(?P=stop)\s?(?P<year>{_YEAR})"
    r"|(?P<day2>[0-3]\d)\.(?P<month2>[01]\d)\.(?P<year2>\d\d)"
    rf"|(?P<year3>{_YEAR})-(?P<month3>[01]\d)-(?P<day3>[0-3]\d))(?![./]?\d)"
)


def _in_figures(text: str) -> Iterator[Mention]:
    for found in _IN_FIGURES.finditer(text):
        day, month, year = (
            int(found[part] or found[f"{part}2"] or found[f"{part}3"])
            for part in ("day", "month", "year")
        )
        years = [year] if year >= 100 else [1900 + year, 2000 + year]
        yield Mention(found.span(), found[0], tuple((day, month, each) for each in years))


def _in_words(text: str, language: str) -> Iterator[Mention]:
    """From the last to the first, as a date with no year may share that of the next."""
    next_year = 0
    for found in reversed(list(_MONTH.finditer(text))):
        name = bare(found["month"])
        before = _DAY.search(text, max(0, found.start() - 12), found.start())
        day, year = int(before[1] or 1) if before else 0, int(found["year"] or 0)
        is_own = name in keys("months", language)
        if not (day or year) and (not is_own or found["month"].endswith(".")):
            continue
        month, next_year = int(keys("months", *LANGUAGES)[name]), year or next_year
        start = before.start() if before else found.start()
        yield Mention(
            (start, found.end()),
            text[start : found.end()],
            ((day, month, year), (day, month, next_year)),
            sure=bool(day or year),
        )


def read_dates(text: str, language: str) -> list[Mention]:
    return sorted([*_in_figures(text), *_in_words(text, language)], key=lambda date: date.span)


def check_dates(source: list[Mention], output: list[Mention]) -> Iterator[Hint]:
    for old, new in paired(unmatched(source, output), unmatched(output, source)):
        if is_sure(old, new) or (old and new):
            yield hint(Kind.DATE, old, new)
