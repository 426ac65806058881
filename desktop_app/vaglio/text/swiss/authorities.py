"""Names of federal authorities and registers.

A name may give way to a pronoun or an acronym, so its absence alone means nothing. It counts when
the translation names some other body of the same family instead.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from vaglio.domain.swiss import Direction, Hint, Kind
from vaglio.text.pseudonyms.words import listed
from vaglio.text.swiss.mentions import Mention, blanked, hint, values_of
from vaglio.text.swiss.tables import END, START, any_of, rows

_GERMAN_ADJECTIVE = re.compile(r"(Eidgenössisch|Schweizerisch)e[rs]? ")
_CASE = "(?:e?[snr]|e)?"


def _pattern(name: str, language: str) -> str:
    if language != "de":
        return any_of([name]) + END
    if adjective := _GERMAN_ADJECTIVE.match(name):
        rest = name[adjective.end() :].replace("beauftragter", "beauftragte")
        first, _, others = rest.partition(" ")
        short = any_of([f"{adjective[1]}e{case}" for case in ("", *"mnrs")] + ["Eidg.", "Schweiz."])
        start = rf"(?:{short}\s{{1,3}})?"
    else:
        (first, _, others), start = name.partition(" "), ""
    ending = rf"\s{{1,3}}{any_of([others])}" if others else ""
    # A compound such as “Handelsregisteramt” names it too, but “Bundesgerichtshof” does not.
    return rf"{start}{any_of([first])}(?!shof){_CASE}{ending}[^\W\d_]{{0,30}}"


@cache
def _names(language: str) -> tuple[re.Pattern[str], list[int]]:
    """With the row of each group. Longest first: “Tribunal fédéral des brevets”."""
    names = [row.spellings[language][0] for row in rows("authorities")]
    order = sorted(range(len(names)), key=lambda number: -len(names[number]))
    either = "|".join(f"({_pattern(names[number], language)})" for number in order)
    starts = {word[:3] for name in names for word in name.split()[: 2 if language == "de" else 1]}
    return re.compile(rf"{START}(?={any_of(starts)})(?:{either})"), order


def read_authorities(text: str, language: str) -> list[Mention]:
    """A mention's value is its row, and its unit its family."""
    pattern, order = _names(language)
    return [
        Mention(found.span(), found[0], (number,), unit=rows("authorities")[number].key)
        for found in pattern.finditer(text)
        for number in [order[(found.lastindex or 0) - 1]]
    ]


@cache
def _body(family: str, language: str) -> re.Pattern[str]:
    heads = any_of(next(row.spellings[language] for row in rows("families") if row.key == family))
    if language == "de":
        adjective = r"(?:(?:Oberst|Eidgenössisch|Schweizerisch|Föderal)e[mnrs]?\s)?"
        return re.compile(rf"{START}{adjective}(?=[A-ZÄÖÜ])[^\W\d_]{{0,30}}?{heads}{_CASE}{END}")
    link = r"(?:(?:de\sla|de[ls]?|du|di|dell[aeo]|degli|dei)\s|(?:de\sl|d|dell)['’])?"
    qualifier = rf"\s{link}(?:{any_of(listed('authority_words'))}|[A-ZÉ][a-zéè]+){END}"
    return re.compile(rf"{START}{heads}{END}(?:{qualifier}){{0,4}}")


def _other_bodies(text: str, known: list[Mention], family: str, language: str) -> list[Mention]:
    found = _body(family, language).finditer(blanked(text, known))
    return [Mention(each.span(), each[0], ()) for each in found]


def _official(name: Mention, language: str) -> str:
    return rows("authorities")[int(str(name.values[0]))].spellings[language][0]


def check_authorities(
    source: list[Mention], output: list[Mention], direction: Direction, texts: tuple[str, str]
) -> Iterator[Hint]:
    given, lacking = Counter(name.values for name in output), []
    for name in source:
        given[name.values] -= 1
        if given[name.values] < 0:
            lacking.append(name)
    if not lacking:
        return
    left = {name.values: name for name in read_authorities(texts[1], direction.source)}
    for name in lacking:
        if name.values in left:
            yield hint(Kind.AUTHORITY, name, left[name.values], _official(name, direction.target))
    lacking = [name for name in lacking if name.values not in left]
    named, kept = values_of(source), values_of(output)
    for family in dict.fromkeys(name.unit for name in lacking):
        rivals = [name for name in output if name.unit == family and name.values[0] not in named]
        if all(name.values[0] in kept for name in lacking if name.unit == family):
            rivals = []  # One text repeats a name, and the other spells out a pronoun.
        others = _other_bodies(texts[1], output, family, direction.target)
        if len(others) > len(_other_bodies(texts[0], source, family, direction.source)):
            rivals += sorted(others, key=lambda body: not body.text[0].isupper())
        for name, rival in zip((n for n in lacking if n.unit == family), rivals, strict=False):
            yield hint(Kind.AUTHORITY, name, rival, _official(name, direction.target))
