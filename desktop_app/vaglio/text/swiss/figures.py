"""Figures and amounts. Values are compared apart from how they are written."""

import re
from collections.abc import Hashable, Iterator
from decimal import Decimal
from functools import cache

from vaglio.domain.swiss import LANGUAGES, Hint, Kind, Separator
from vaglio.text.swiss import numerals
from vaglio.text.swiss.mentions import Mention, hint, is_sure, paired, unmatched
from vaglio.text.swiss.tables import END, START, any_of, bare, keys, spellings

_APOSTROPHES, _SPACES = "'’‘ʼ´`", " \u00a0\u202f\u2009"
_GROUPED = (
    rf"(?<!\d[.,])[1-9]\d{{0,2}}(?P<between>[{_APOSTROPHES}{_SPACES}.,])\d{{3}}"
    rf"(?:(?:(?P=between)|[{_APOSTROPHES}])\d{{3}}){{0,5}}(?!\d|(?P=between)(?<=[.,])\d)"
)
_CODE = (
    r"(?:\d{1,3}(?:\.\d{1,2}){2,6}|\d{2,3}\s(?:I[abV]?|III?|V)\s\d{1,4}"
    r"|\d{1,2}[A-Z][_.\s]\d{1,4}/\d{4})(?!\d)"
)
"""Compared as a whole: a section “4.2.1”, a ruling “140 III 86”, a case “4A_123/2020”."""
_DIGITS = (
    rf"(?P<time>[0-2]?\d(?::|\s?h\s?)[0-5]\d(?!\d))|(?P<code>{_CODE})"
    rf"|(?P<whole>{_GROUPED}|\d{{1,24}})(?:(?P<point>[.,])(?:(?P<part>\d{{1,9}})|[-–—]{{1,2}}))?"
)
_NUMBER = re.compile(_DIGITS)
_SCALE = (
    r"(?P<billions>Milliarden?|milliards?|miliard[oi]|(?:Mrd|Mia|mld)\b\.?)"
    r"|(?P<millions>Million(?:en|s)?|milion[ei]|(?:Mio|mln)\b\.?)"
)
_SCALED = re.compile(_SCALE, re.IGNORECASE)
_CURRENCY = rf"{any_of(spellings('currencies', *LANGUAGES))}(?:(?<!\w)|(?![^\W\d_]))"
_ANY_CURRENCY = re.compile(rf"(?<![^\W\d_]){_CURRENCY}")
_CURRENCY_BEFORE = re.compile(rf"(?<![^\W\d_])({_CURRENCY})\s{{0,3}}$")
_CURRENCIES = keys("currencies", *LANGUAGES)
_IN_A_CODE = re.compile(r"(?:[A-Z]-|[\d+]\s|[/_])$")
_FIRST_YEAR = re.compile(r"(?<=\b(19|20)\d\d[/–-])\d\d(?!\d)")
_CENTIMES = re.compile(r"(?<=\d)\sfr\.\s(\d\d)(?![.,'’]?\d|\s?%|\.[-–—])")
_DURATIONS = {"day": ("day", 1), "week": ("day", 7), "month": ("month", 1), "year": ("month", 12)}


@cache
def _figure(language: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?:(?=\d)(?<!\bm)(?:{_DIGITS})|{START}(?P<words>{numerals.cardinal(language)}))"
        rf"(?:\s?(?i:{_SCALE}){END})?"
        rf"(?:\s{{0,3}}(?:(?:d[ei]\s|d['’])?(?P<currency>{_CURRENCY})(?!\s?\d)"
        rf"|-?(?P<unit>{any_of(spellings('units', language))})(?:(?<=ig)e[mnrs]?)?{END}))?"
    )


def _values(found: re.Match[str], language: str) -> list[Decimal]:
    """“1.500” has two readings, of which the first is the likelier."""
    if found["words"]:
        return [Decimal(numerals.value_of(found["words"], language))]
    if found["time"]:
        return [Decimal(re.sub(r"\D+", ".", found["time"]))]
    digits = re.sub(r"\D", "", found["whole"])
    value = Decimal(f"{digits}.{found['part'] or 0}")
    if century := _FIRST_YEAR.match(found.string, found.start()):  # As in “2022/23”.
        return [value, value + 100 * int(century[1])]
    if found["between"] not in (".", ",") or found["point"] or len(digits) > 6:
        return [value]
    is_decimal = found["millions"] or found["billions"] or _unit(found, language) == "percent"
    return [value / 1000] if is_decimal else [value, value / 1000]


def _unit(found: re.Match[str], language: str) -> str:
    return keys("units", language)[bare(found["unit"])] if found["unit"] else ""


def read_figures(text: str, language: str) -> list[Mention]:
    """A number in words is not sure, since “ein” and “un” are articles too."""
    figures, end = [], 0
    while found := _figure(language).search(text, end):
        start, end = found.span()
        if code := found["code"]:
            figures.append(Mention(found.span("code"), code, (re.sub(r"[_.\s]", ".", code),)))
            continue
        scale = 10**9 if found["billions"] else 10**6 if found["millions"] else 1
        currency, in_digits = found["currency"], not found["words"]
        if in_digits and (before := _CURRENCY_BEFORE.search(text, max(0, start - 8), start)):
            currency, start = before[1], before.start()
        unit = _CURRENCIES[bare(currency)] if currency else _unit(found, language)
        values = tuple(value * scale for value in _values(found, language))
        # French courts write “1'850 fr. 50”.
        if language == "fr" and not unit and (cents := _CENTIMES.match(text, end)):
            values, unit, end = (values[0] + Decimal(cents[1]) / 100,), "CHF", cents.end()
        figures.append(Mention((start, end), text[start:end], values, in_digits, unit))
    return figures


def is_amount(figure: Mention) -> bool:
    return figure.unit.isupper()


def _duration(figure: Mention) -> Hashable:
    value = figure.values[0]
    if figure.unit not in _DURATIONS or not isinstance(value, Decimal):
        return None
    unit, times = _DURATIONS[figure.unit]
    return unit, value * times


def unconverted(figures: list[Mention], others: list[Mention]) -> list[Mention]:
    """Those with no match. Two weeks match 14 days, but in law a month is not 30 days."""
    if not (left := unmatched(figures, others)):
        return []
    durations = set(map(_duration, others)) - {None}
    return [each for each in left if _duration(each) not in durations]


def _currencies(text: str) -> set[str]:
    return {_CURRENCIES[bare(name)] for name in _ANY_CURRENCY.findall(text)}


def check_values(
    missing: list[Mention], added: list[Mention], ordinals: tuple[set[int], set[int]]
) -> Iterator[Hint]:
    """Of the figures that have no match. Those in words count only if they count the same thing."""
    missing = [each for each in missing if ordinals[1].isdisjoint(each.values) or each.unit]
    added = [each for each in added if ordinals[0].isdisjoint(each.values) or each.unit]
    telling = ([each for each in side if each.sure or each.unit] for side in (missing, added))
    for old, new in paired(*telling):
        if old and new and (old.unit == new.unit or (old.sure and new.sure)):
            yield hint(Kind.FIGURE, old, new)
            continue
        if old and is_sure(old) and ordinals[1].isdisjoint(old.values):
            yield hint(Kind.FIGURE, old, None)
        if new and is_sure(new) and ordinals[0].isdisjoint(new.values):
            yield hint(Kind.FIGURE, None, new)


def _with_units(figures: list[Mention]) -> list[Mention]:
    return [f._replace(values=tuple((v, f.unit) for v in f.values)) for f in figures if f.unit]


def check_units(
    source: list[Mention], output: list[Mention], texts: tuple[str, str]
) -> Iterator[Hint]:
    """The same value in another currency or unit, or with its currency left out."""
    old, new = _with_units(source), _with_units(output)
    lost = {each.span for each in unmatched(old, new)}
    if not lost:
        return
    gained, kept = {each.span for each in unmatched(new, old)}, _currencies(texts[1])
    by_value: dict[Hashable, Mention] = {}
    for each in sorted(output, key=lambda figure: figure.span in gained):
        by_value |= dict.fromkeys(each.values, each)
    for each in source:
        if each.span not in lost or not (other := by_value.get(each.values[0])):
            continue
        # “Ein” may be an article, so it counts only where both texts have as many quantities.
        is_number = each.sure or each.values != (1,) or len(old) == len(new)
        is_changed = other.span in gained and is_number
        if is_changed or (is_amount(each) and each.unit not in kept):
            yield hint(Kind.CURRENCY if is_amount(each) else Kind.FIGURE, each, other)


def _regrouped(whole: str, separator: Separator) -> str:
    """Four digits need no separator."""
    allowed = {Separator.APOSTROPHE: "'’", Separator.SPACE: _SPACES}.get(separator, f"'’{_SPACES}")
    digits = re.sub(r"\D", "", whole)
    if set(whole) - set(digits) - set(allowed) or (whole == digits and len(digits) > 4):
        return f"{int(digits):,}".replace(",", allowed[0])
    return whole


def _well_written(
    figure: Mention, found: re.Match[str], language: str, separator: Separator
) -> str:
    if figure.unit == "percent":
        return found[0].replace(".", ",")
    rest = found[0][len(found["whole"]) :]
    # French usage is not established.
    has_cents = is_amount(figure) and language != "fr" and len(found["part"] or "") == 2
    return _regrouped(found["whole"], separator) + (rest.replace(",", ".") if has_cents else rest)


def _was_grouped(original: Mention | None) -> bool:
    found = _NUMBER.search(original.text) if original else None
    return bool(found and found["between"] and found["between"] not in ".,")


def check_format(
    source: list[Mention], output: list[Mention], text: str, language: str, separator: Separator
) -> Iterator[Hint]:
    """Only of what is surely a quantity, and not a postcode or a file number."""
    originals = {value: each for each in source for value in each.values}
    for each in output:
        found, original = _NUMBER.search(text, *each.span), originals.get(each.values[0])
        if not found or not found["whole"] or _SCALED.search(each.text):
            continue
        if len(each.values) > 1 and not original and each.values[1] in originals:
            continue  # It has three decimals.
        in_code = _IN_A_CODE.search(text, max(0, found.start() - 2), found.start())
        if is_amount(each) or each.unit == "percent" or (_was_grouped(original) and not in_code):
            better = _well_written(each, found, language, separator)
            if better != found[0]:
                yield hint(
                    Kind.NUMBER_FORMAT, original, Mention(found.span(), found[0], ()), better
                )
