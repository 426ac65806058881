"""Dates, compared by day, month and year."""

import re
from calendar import monthrange
from collections.abc import Iterator
from functools import cache

from vaglio.domain.swiss import LANGUAGES, Hint, Kind
from vaglio.text.swiss import numerals
from vaglio.text.swiss.mentions import Mention, hint, is_sure, paired, unmatched
from vaglio.text.swiss.tables import END, START, any_of, bare, keys, spellings

_YEAR = r"[12]\d{3}(?!\d|['’]\d)"
_MONTH = re.compile(
    rf"{START}(?P<month>{any_of(spellings('months', *LANGUAGES))}){END}"
    rf"(?:\s{{1,3}}(?:del\s)?(?P<year>{_YEAR}))?"
)
_DAY = re.compile(rf"{START}(?<!\d[.,'’])([0-3]?\d)(?:\.|er|ᵉʳ|[°ºo])?\s{{0,3}}$")
_IRREGULAR_DAYS = {"premier": 1, "primo": 1, "erst": 1, "dritt": 3, "siebt": 7, "acht": 8}
_END_OF = re.compile(rf"{START}(?:Ende|fine?)\s(?:du\smois\s|del\smese\s)?(?:d[ei]\s|d['’])?$")
_LOOK_BACK = 28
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


@cache
def _spelt_out(language: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A day and a year, as deeds write them. A German day is an ordinal."""
    number, is_german = numerals.parts(language), language == "de"
    day = rf"({any_of(_IRREGULAR_DAYS)})|({number}){'s?t' * is_german}"
    return (
        re.compile(rf"{START}(?:{day}){'e[nr]?' * is_german}\s{{1,3}}$"),
        re.compile(rf"\s{{1,3}}({number}){END}"),
    )


def _day(month: re.Match[str], language: str) -> tuple[int, int]:
    """0 if there is none, and where the date starts. “Sei mai” and “un marzo” have none."""
    text, month_at = month.string, month.start()
    reach = max(0, month_at - _LOOK_BACK), month_at
    if found := _DAY.search(text, *reach):
        return int(found[1]), found.start()
    is_own = bare(month["month"]) in keys("months", language)
    if is_own and (found := _spelt_out(language)[0].search(text, *reach)):
        if found[1]:
            return _IRREGULAR_DAYS[bare(found[1])], found.start()
        if 1 < (day := numerals.value_of(found[2], language)) <= 31:
            return day, found.start()
    return 0, month_at


def _year(month: re.Match[str], language: str) -> tuple[int, int]:
    """0 if there is none, and where the date ends."""
    if not month["year"] and (found := _spelt_out(language)[1].match(month.string, month.end())):
        year = numerals.value_of(found[1], language)
        if 1800 <= year < 2200:
            return year, found.end()
    return int(month["year"] or 0), month.end()


def _in_words(text: str, language: str) -> Iterator[Mention]:
    """From the last to the first, as a date with no year may share that of the next."""
    next_year = 0
    for found in reversed(list(_MONTH.finditer(text))):
        name = bare(found["month"])
        (day, start), (year, end) = _day(found, language), _year(found, language)
        is_own = name in keys("months", language)
        if not (day or year) and (not is_own or found["month"].endswith(".")):
            continue
        month, next_year = int(keys("months", *LANGUAGES)[name]), year or next_year
        days = [day]
        if not day and _END_OF.search(text, max(0, start - _LOOK_BACK), start):
            days.append(monthrange(next_year or 1, month)[1])
        values = tuple((each, month, when) for each in days for when in (year, next_year))
        yield Mention((start, end), text[start:end], values, sure=bool(day or year))


def read_dates(text: str, language: str) -> list[Mention]:
    return sorted([*_in_figures(text), *_in_words(text, language)], key=lambda date: date.span)


def check_dates(source: list[Mention], output: list[Mention]) -> Iterator[Hint]:
    for old, new in paired(unmatched(source, output), unmatched(output, source)):
        if is_sure(old, new) or (old and new):
            yield hint(Kind.DATE, old, new)
