"""Errors to plant in a right translation. They are made without the checks' own readers."""

import re
from functools import partial

from vaglio.domain.swiss import Kind
from vaglio.text.swiss.tables import rows

MONTHS = {code: [row.spellings[code][0] for row in rows("months")] for code in ("de", "fr", "it")}
LABELS = {
    "de": [r"Abs\.|Absatz", r"Bst\.|lit\.|Buchstabe", r"Ziff\.", r"Artikeln?"],
    "fr": [r"al\.", r"let\.", r"ch\.", r"articles?"],
    "it": [r"cpv\.|capoverso", r"lett\.|lettera", r"n\.", r"articol[oi]"],
}
IN_WORDS = {
    "de": ["zwei", "drei", "fünf", "sechs", "zehn"],
    "fr": ["deux", "trois", "cinq", "six", "dix"],
    "it": ["due", "tre", "cinque", "sei", "dieci"],
}
FOREIGN = {
    "court": {
        "de": ["Bundesgerichtshof", "Oberste Gerichtshof", "Kassationsgericht", "Obergericht"],
        "fr": ["Cour de cassation", "Cour fédérale", "Cour suprême", "Tribunal cantonal"],
        "it": ["Corte di cassazione", "Corte federale", "Corte suprema", "Consiglio di Stato"],
    },
    "council": {
        "de": ["Bundestag", "Bundesregierung", "Föderale Versammlung"],
        "fr": ["Assemblée nationale", "Parlement fédéral", "Conseil des ministres"],
        "it": ["Parlamento federale", "Camera dei deputati", "Governo federale"],
    },
    "register": {"de": ["Firmenbuch"], "fr": ["registre des sociétés"], "it": ["registro imprese"]},
    "office": {"de": ["Finanzamt"], "fr": ["agence nationale"], "it": ["Agenzia delle entrate"]},
}
GLOSSARY = [
    {"de": ["Beschwerde"], "fr": ["recours"], "it": ["ricorso"]},
    {"de": ["Verfügung"], "fr": ["décision"], "it": ["decisione"]},
    {"de": ["Aktienkapital"], "fr": ["capital-actions"], "it": ["capitale azionario"]},
    {"de": ["Streitwert"], "fr": ["valeur litigieuse"], "it": ["valore litigioso"]},
]
SYNONYMS = {"de": "Eingabe", "fr": "requête", "it": "istanza"}


def swapped(pattern, new, text, random):
    """One match, chosen at random, is replaced. None if there is none."""
    if not (found := list(re.finditer(pattern, text))):
        return None
    one = random.choice(found)
    return text[: one.start("it")] + new(one["it"]) + text[one.end("it") :]


def other_digits(digits, random):
    at = random.randrange(len(digits))
    return (
        digits[:at] + random.choice([d for d in "123456789" if d != digits[at]]) + digits[at + 1 :]
    )


def named(table, text, language):
    spelt = [(row, row.spellings[language][0]) for row in rows(table)]
    found = [(row, name) for row, name in spelt if re.search(rf"\b{re.escape(name)}s?(?!\w)", text)]
    return [(row, name) for row, name in found if not any(name in n != name for _, n in found)]


def renamed(table, choose, source, output, direction, random):
    own = [row for row, _ in named(table, source, direction.source)]
    options = [
        (name, new)
        for row, name in named(table, output, direction.target)
        for new in choose(row, direction)
        if row in own and new != name
    ]
    if not options:
        return None
    name, new = random.choice(options)
    return swapped(rf"\b(?P<it>{re.escape(name)})s?(?!\w)", lambda _: new, output, random)


def left(row, direction):
    return row.spellings[direction.source]


def another_act(row, direction):
    return [each.spellings[direction.target][0] for each in rows("acts")]


def another_body(row, direction):
    kin = [
        each.spellings[direction.target][0] for each in rows("authorities") if each.key == row.key
    ]
    return kin + FOREIGN.get(row.key, {}).get(direction.target, [])


def label_left(source, output, direction, random):
    for old, new in zip(LABELS[direction.source], LABELS[direction.target], strict=True):
        if found := re.search(rf"\b({old})\s(\d+|[a-z])\b", source):
            pattern = rf"\b(?P<it>{new}|art\.)\s{found[2]}\b"
            pattern = (
                pattern if found[1].lower().startswith("arti") else pattern.replace(r"|art\.", "")
            )
            if planted := swapped(pattern, lambda _, old=found[1]: old, output, random):
                return planted
    return None


def digits(pattern, source, output, direction, random):
    return swapped(pattern, partial(other_digits, random=random), output, random)


def in_words(source, output, direction, random):
    words = IN_WORDS[direction.target]
    pattern = rf"\b(?P<it>{'|'.join(words)})\s(?:Tag|Monat|Jahr|jour|mois|ans|giorni|mesi|anni)"
    return swapped(
        pattern, lambda old: random.choice([w for w in words if w != old]), output, random
    )


def date(source, output, direction, random):
    months = MONTHS[direction.target]
    month = f"(?:{'|'.join(months)})"
    if random.random() < 0.4:
        pattern = rf"\d\S* (?P<it>{month})"
        return swapped(pattern, lambda old: months[months.index(old) - 1], output, random)
    pattern = random.choice([rf"(?P<it>\d)(?:\.|er|°)? {month}", rf"{month} \d\d(?P<it>\d\d)"])
    return digits(pattern, source, output, direction, random)


def currency(source, output, direction, random):
    pattern = r"\b(?P<it>CHF|Franken|francs|franchi)\b"
    return swapped(pattern, lambda _: random.choice(["EUR", "USD", "€"]), output, random)


def separator(source, output, direction, random):
    def wrong(old):
        return random.choice([".", ",", "'" if old.isspace() else " "])

    return swapped(r"\b\d{1,3}(?P<it>['’\s])\d{3}\b", wrong, output, random)


def stray(source, output, direction, random):
    return random.choice(['"{}', '{}"', "«{}»", "“{}”", "{} »", "**{}**", "„{}", "'{}'"]).format(
        output
    )


def cut(source, output, direction, random):
    words = output.split(" ")
    return " ".join(words[: max(1, int(len(words) * random.uniform(0.3, 0.95)))])


def term(source, output, direction, random):
    for entry in GLOSSARY:
        (old,), (new,) = entry[direction.source], entry[direction.target]
        if re.search(rf"\b{old}\b", source) and new in output:
            return output.replace(new, SYNONYMS[direction.target])
    return None


REFERENCE = r"\b(?:[Aa]rt\.|Artikeln?|articol[oi]|Abs\.|Absatz|al\.|cpv\.|capoverso)\s(?P<it>\d+)"
UNIT = r"Tage|jours|giorni|Richters|post[ei]|ans|anni"
COUNT = rf"\b(?P<it>\d+)(?=['’\s]\d{{3}}\b|\s?%|\s(?:{UNIT}))"
PLANTS = {
    "act left in the source language": (Kind.ACT, partial(renamed, "acts", left)),
    "another act": (Kind.ACT, partial(renamed, "acts", another_act)),
    "subdivision left in the source language": (Kind.SUBDIVISION, label_left),
    "article or paragraph number": (Kind.ARTICLE, partial(digits, REFERENCE)),
    "figure in digits": (Kind.FIGURE, partial(digits, COUNT)),
    "time limit in words": (Kind.FIGURE, in_words),
    "date": (Kind.DATE, date),
    "currency": (Kind.CURRENCY, currency),
    "thousands separator": (Kind.NUMBER_FORMAT, separator),
    "authority left in the source language": (
        Kind.AUTHORITY,
        partial(renamed, "authorities", left),
    ),
    "another or a foreign authority": (
        Kind.AUTHORITY,
        partial(renamed, "authorities", another_body),
    ),
    "stray mark": (Kind.STRAY, stray),
    "truncation": (Kind.TRUNCATION, cut),
    "glossary term": (Kind.GLOSSARY, term),
}
