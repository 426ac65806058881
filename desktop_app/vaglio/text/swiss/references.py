"""Articles and their subdivisions: “Art. 5 Abs. 2 lit. a”, “art. 3 à 7”."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vaglio.domain.swiss import LANGUAGES, Hint, Kind
from vaglio.text.pseudonyms.citations import LATIN_ORDINAL
from vaglio.text.swiss.mentions import Mention, hint, is_sure, paired, unmatched
from vaglio.text.swiss.tables import END, START, any_of, bare, keys, spellings, usual

_ITALIAN_LAW = ["comma", "commi", "co."]
_TREATIES = ["par.", "para.", "paragrafo", "paragrafi", "paragraphe", "paragraphes"]
"""Both name a paragraph, but not that of a Swiss act."""
_LABELS = [*spellings("subdivisions", *LANGUAGES), *_ITALIAN_LAW, *_TREATIES, "Art", "Abs", "cpv"]
_LABEL = re.compile(rf"{START}({any_of(_LABELS)})(?:(?<=\.)|(?![^\W\d_]))\s{{0,3}}")
_LATIN = rf"(?:-?{LATIN_ORDINAL}|\s{LATIN_ORDINAL}{END}(?!\s(?:\d|zu|Art|Abs)))"
_NUMBER = re.compile(
    rf"(\d{{1,4}}(?:\.\d{{1,2}}){{0,4}}(?:[a-z]?{_LATIN}|(?!f\.)[a-z])?)(?:ff?\.|ss\b|{END})"
    r"(?!['’.,]\d{3}|[/_]\d)"
)
_LETTER = re.compile(rf"\(?([a-z]{_LATIN}?){END}(?!['’])")
_ONWARD = re.compile(
    r"\)?(?:\s?(?:ff?|ss?|segg?)\b\.?)?"
    r"(?:\s?[-–‑,/]\s?|,?\s(?:und|oder|bis|sowie|et|ou|à|ed?|o|a|nonché)\s)"
)
_SENTENCE = re.compile(r"\d[ea.]\s(?:phr|tiret|frase|Satz|Halbsatz)")
_COMMENTARY = re.compile(r"n\.\s\d+(?:\s(?:ss?|segg?)\.?)?\sad\s")
_ALSO_WORDS = ("a", "e", "i", "o", "y")
_EVERYDAY = re.compile(r"(?i:lett[re]\w+|numer[oi]|n\.|cifr[ae]|chiffres?|co\.)")
_MOST_LISTED = 40


class Reference(NamedTuple):
    """A number, or a letter, with the label that it follows."""

    label: Mention
    number: Mention


def _label(found: re.Match[str], language: str) -> Mention:
    name = bare(found[1])
    level = keys("subdivisions", *LANGUAGES).get(name, "paragraph")
    is_foreign = name not in keys("subdivisions", language)
    is_sure = found[1].lower() not in _TREATIES
    return Mention(found.span(1), found[1], (level,), is_sure, level, is_foreign)


def read_references(text: str, language: str) -> list[Reference]:
    references: list[Reference] = []
    for found in _LABEL.finditer(text):
        if _COMMENTARY.match(text, found.start()):  # “n. 12 ad art. 97” is no subdivision.
            continue
        label, at = _label(found, language), found.end()
        pattern = _LETTER if label.unit == "letter" else _NUMBER
        follows = bool(references) and found.start() - references[-1].number.span[1] <= 3
        is_label = follows or not _EVERYDAY.fullmatch(label.text)
        for place in range(_MOST_LISTED):
            if not (number := pattern.match(text, at)):
                break
            value = re.sub(r"[\s-]", "", number[1])
            start = number.start(1) if place else found.start()
            sure = is_label and not (place and value in _ALSO_WORDS)
            span = start, number.end(1)
            mention = Mention(span, text[slice(*span)], (value,), sure, label.unit)
            references.append(Reference(label, mention))
            onward = _ONWARD.match(text, number.end())
            if not onward or _SENTENCE.match(text, onward.end()):  # As in “al. 1, 2e phrase”.
                break
            at = onward.end()
    return references


def _levelled(references: list[Reference]) -> list[Mention]:
    return [n._replace(values=((n.unit, n.values[0]),)) for _, n in references]


def _foreign_labels(
    source: list[Reference], output: list[Reference], language: str, cites_swiss_act: bool
) -> Iterator[Hint]:
    labels = {(label.unit, number.values): label for label, number in source}
    wrong = {
        label: labels[label.unit, number.values]
        for label, number in output
        if label.foreign and (label.sure or cites_swiss_act)
        if (label.unit, number.values) in labels
    }
    for label, original in wrong.items():
        if original.sure:  # A treaty's paragraph stays one.
            yield hint(
                Kind.SUBDIVISION, original, label, usual("subdivisions", label.unit, language)
            )


def check_references(
    source: list[Reference],
    output: list[Reference],
    language: str,
    *,
    cites_swiss_act: bool,
    loose: tuple[set[str], set[str]],
) -> Iterator[Hint]:
    """`loose` holds each text's other figures: “Ziff. 3” may well become “punto 3”."""
    if not source and not output:
        return
    yield from _foreign_labels(source, output, language, cites_swiss_act)
    old, new = _levelled(source), _levelled(output)
    plain = (
        {n.span: str(n.values[0]) for _, n in source},
        {n.span: str(n.values[0]) for _, n in output},
    )
    missing = [each for each in unmatched(old, new) if plain[0][each.span] not in loose[1]]
    added = [each for each in unmatched(new, old) if plain[1][each.span] not in loose[0]]
    by_number = {plain[1][each.span]: each for each in added}
    moved = set()
    in_treaty = [{n.span for label, n in side if not label.sure} for side in (source, output)]
    for each in missing:
        if other := by_number.pop(number := plain[0][each.span], None):
            moved |= {(0, each.span), (1, other.span)}
            # What is a number in one language can be a contract's article in another, or a
            # treaty's paragraph, as in “Art. 6 Ziff. 1 EMRK”.
            is_treaty = each.span in in_treaty[0] or other.span in in_treaty[1]
            alike = "paragraph" if is_treaty and not cites_swiss_act else "article"
            if {each.unit, other.unit} != {"number", alike}:
                expected = f"{usual('subdivisions', each.unit, language)} {number}"
                yield hint(Kind.SUBDIVISION, each, other, expected)
    missing = [each for each in missing if (0, each.span) not in moved]
    added = [each for each in added if (1, each.span) not in moved]
    for level in dict.fromkeys(each.unit for each in (*missing, *added)):
        for pair in paired(*([m for m in side if m.unit == level] for side in (missing, added))):
            if is_sure(*pair) or all(pair):
                yield hint(Kind.ARTICLE, *pair)
