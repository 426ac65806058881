"""Names of federal authorities and registers.

A name may give way to a pronoun or an acronym, so its absence alone means nothing. It counts when
the translation names some other body of the same family instead.
"""

import re
from collections.abc import Iterator
from functools import cache

from vaglio.domain.swiss import Direction, Hint, Kind
from vaglio.text.pseudonyms.words import listed
from vaglio.text.swiss.mentions import (
    Mention,
    blanked,
    hint,
    is_gloss,
    surplus,
    unmatched,
    values_of,
)
from vaglio.text.swiss.tables import END, START, any_of, rows

_GERMAN_ADJECTIVE = re.compile(r"(Eidgenössisch|Schweizerisch)e[rs]? ")
_CASE = "(?:e?[snr]|e)?"
_OF = r"(?:(?:de\sla|de[ls]?|du|di|dell[aeo]|degli|dei)\s|(?:de\sl|d|dell)['’])"
_ADJECTIVE = r"[A-ZÉ][a-zéè]{2,20}|[a-zé]{3,20}(?:al[ei]?|aux|ême|em[oa])|imprese|sociétés"
_OF_A_KNOWN_BODY = re.compile(rf"\s{_OF}\0")
_PRONOUN = {
    "de": re.compile(r"(?:E[rs]|Sie)\s"),
    "fr": re.compile(r"(?:Il|Elle)\s"),
    "it": re.compile(r"Ess[oa]\s"),
}
_THE_COURT = re.compile(r"Gericht(?:e?s)?|[Tt]ribunale?")
_THIS_COURT = re.compile(r"(?<=[Qq]uesta\s)Corte|Cour\sde\scéans")
_CANTONAL_COURT = re.compile(
    r"(?:Ober|Kantons|Bezirks)gericht|[Tt]ribunale?\s(?:cantonal|d['’]appello|d['’]arrondissement)"
)


def _pattern(name: str, language: str) -> str:
    if language != "de":
        return any_of([name]) + f"s?{END}"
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
    qualifier = rf"\s{_OF}?(?:{any_of(listed('authority_words'))}|{_ADJECTIVE}){END}"
    return re.compile(rf"{START}{heads}{END}(?:{qualifier}){{0,4}}")


def _other_bodies(text: str, known: list[Mention], family: str, language: str) -> list[Mention]:
    """One that is not sure is a plain “the court”."""
    rest = blanked(text, known)
    return [
        Mention(each.span(), each[0], (), sure=not is_plain)
        for each in _body(family, language).finditer(rest)
        for is_plain in [_THE_COURT.fullmatch(each[0]) or _THIS_COURT.match(rest, each.start())]
        if not _OF_A_KNOWN_BODY.match(rest, each.end())
    ]


def _new_bodies(source: list[Mention], output: list[Mention]) -> list[Mention]:
    named = [[body for body in bodies if body.sure] for bodies in (source, output)]
    refers_back = len(output) - len(named[1]) > len(source) - len(named[0])
    if refers_back or len(named[1]) <= len(named[0]):
        return []
    return sorted(named[1], key=lambda body: (body.text.islower(), -len(body.text)))


def _official(name: Mention, language: str) -> str:
    return rows("authorities")[int(str(name.values[0]))].spellings[language][0]


def _promoted(
    source: list[Mention], output: list[Mention], direction: Direction, texts: tuple[str, str]
) -> list[Mention]:
    """A federal court that takes the place of a cantonal one."""
    added = [name for name in unmatched(output, source) if name.unit == "court"]
    if not added or not _CANTONAL_COURT.search(texts[0]):
        return []
    old, new = (
        _other_bodies(text, known, "court", language)
        for text, known, language in zip(texts, (source, output), direction, strict=True)
    )
    return added[:1] if len(new) < sum(body.sure for body in old) else []


def check_authorities(
    source: list[Mention], output: list[Mention], direction: Direction, texts: tuple[str, str]
) -> Iterator[Hint]:
    for name in _promoted(source, output, direction, texts):
        yield hint(Kind.AUTHORITY, None, name)
    if not source:
        return
    originals, kept, left = {name.values: name for name in source}, values_of(output), set()
    for name in read_authorities(texts[1], direction.source):
        if name.values in originals and not (name.values[0] in kept and is_gloss(name, texts[1])):
            left.add(name.values)
            yield hint(
                Kind.AUTHORITY, originals[name.values], name, _official(name, direction.target)
            )
    lacking = [name for name in surplus(source, output) if name.values not in left]
    for family in dict.fromkeys(name.unit for name in lacking):
        own = [name for name in lacking if name.unit == family]
        rivals = _new_bodies(
            _other_bodies(texts[0], source, family, direction.source),
            _other_bodies(texts[1], output, family, direction.target),
        )
        # While the name is still there, one text may repeat it and the other spell out a pronoun.
        if any(name.values[0] not in kept for name in own):
            extra = unmatched if _PRONOUN[direction.target].match(texts[1]) else surplus
            rivals[:0] = (name for name in extra(output, source) if name.unit == family)
        for name, rival in zip(own, rivals, strict=False):
            yield hint(Kind.AUTHORITY, name, rival, _official(name, direction.target))
