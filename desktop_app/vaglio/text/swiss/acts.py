"""Abbreviations of acts, such as OR and CO, and of the official collections."""

import re
from collections.abc import Iterator
from functools import cache

from vaglio.domain.swiss import LANGUAGES, Hint, Kind
from vaglio.text.swiss.mentions import Mention, hint, is_gloss, paired, unmatched, values_of
from vaglio.text.swiss.references import Reference
from vaglio.text.swiss.tables import END, START, rows, usual

_ACTS, _COLLECTIONS = "acts", "collections"
_ABBREVIATION = re.compile(
    rf"(?=[A-Zc]){START}(?:Co?st{END}\.?|[A-Z][a-zöü]{{0,6}}[A-ZÖÜ][^\W\d_]{{0,6}}{END}"
    rf"|c\.(?:p\.)?[cp]\.)"
)
_TO_ACT = re.compile(
    r"\)?(?:\s?(?:ff?|ss?|e\ssegg?|segg?)\b\.?)?,?\s"
    r"(?:(?:de[rs]|du|de\sla|del|della)\s|(?:de\sl|dell)['’])?"
)
_IN_A_NAME = re.compile(r"(?:&|Co\.|\d|[A-ZÄÖÜ][^\W\d_]+)\s$")
_NUMBERED = re.compile(r"\s{1,3}\d")
_GAZETTE = re.compile(r"\b(?:BBl|FF)\s\d{4}((?:\s[IV]{1,4})?(?:,?\s\d{1,5}\b){1,6})")
_SPELT_OUT = re.compile(
    r"gesetz|ordnung|verfassung|(?:obligationen|straf|privat)recht|konvention|[kK]ommens?\b"
    r"|\b(?:loi|code|ordonnance|constitution|convention|accord"
    r"|legge|codice|ordinanza|costituzione|convenzione|accordo)\b",
    re.IGNORECASE,
)


@cache
def _known(table: str, language: str) -> dict[str, str]:
    """The language's own spelling wins. Case is kept, since it tells LPar from LParl or “or”."""
    order = [*(code for code in LANGUAGES if code != language), language]
    return {row.spellings[code][0].rstrip("."): row.key for code in order for row in rows(table)}


def read_acts(text: str, language: str, references: list[Reference]) -> list[Mention]:
    """An unknown abbreviation counts only after an article, and is never sure."""
    ends = (_TO_ACT.match(text, number.span[1]) for _, number in references)
    cited, acts = {found.end() for found in ends if found}, []
    for found in _ABBREVIATION.finditer(text):
        name, start = found[0].rstrip("."), found.start()
        table = _COLLECTIONS if _NUMBERED.match(text, found.end()) else _ACTS
        table = table if name in _known(table, language) else _ACTS
        if key := _known(table, language).get(name):
            is_foreign = usual(table, key, language).rstrip(".") != name
            # As in “Muster GmbH & Co. KG”.
            in_name = len(name) <= 3 and _IN_A_NAME.search(text, max(0, start - 30), start)
            sure = start in cited or table == _COLLECTIONS or not in_name
            acts.append(Mention(found.span(), found[0], (key,), sure, table, is_foreign))
        elif start in cited:
            acts.append(Mention(found.span(), found[0], (name,), sure=False))
    return acts


def gazette_pages(text: str) -> list[Mention]:
    """Each language's Federal Gazette has its own page numbers, so they cannot be compared."""
    cited = _GAZETTE.finditer(text) if "BBl" in text or "FF" in text else ()
    return [Mention(found.span(1), found[1], ()) for found in cited]


def cites_swiss_act(acts: list[Mention]) -> bool:
    """And no treaty, whose number starts with a nought."""
    numbers = [str(act.values[0]) for act in acts if act.unit == _ACTS]
    return bool(numbers) and not any(number.startswith("0.") for number in numbers)


def _official(act: Mention, language: str) -> str:
    return usual(act.unit, str(act.values[0]), language) if act.unit else ""


def check_acts(
    source: list[Mention], output: list[Mention], language: str, texts: tuple[str, str]
) -> Iterator[Hint]:
    originals = {act.values: act for act in reversed(source) if act.sure}
    translated = values_of(act for act in output if not act.foreign)
    for act in output:
        has_both = act.values[0] in translated and is_gloss(act, texts[1])
        if act.foreign and act.values in originals and not has_both:
            yield hint(Kind.ACT, originals[act.values], act, _official(act, language))
    for old, new in paired(unmatched(source, output), unmatched(output, source)):
        if old and old.sure and (new or not _SPELT_OUT.search(texts[1])):
            yield hint(Kind.ACT, old, new, _official(old, language))
        elif new and new.sure and not old and not _SPELT_OUT.search(texts[0]):
            yield hint(Kind.ACT, None, new)
