"""The Swiss checks on pairs of texts, all model-written."""

import csv
import json
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import PUBLIC_DATA, needs_public_data
from vaglio.domain.swiss import LANGUAGES, Direction, Hint, Separator, SwissSettings
from vaglio.text.swiss.checks import Checker
from vaglio.text.swiss.key_terms import key_terms
from vaglio.text.swiss.tables import rows

WAYS = [Direction(*way) for way in permutations(LANGUAGES, 2)]
GLOSSARY = [
    {"de": ["Vertrag"], "fr": ["contrat"], "it": ["contratto"]},
    {"de": ["Mieter"], "it": ["conduttore", "inquilino"]},
    {"de": ["fristlose Kündigung"], "it": ["disdetta immediata"]},
    {"de": ["Kündigung"], "it": ["recesso"]},
]


def hints(source, output, way="de-it", **settings):
    return Checker(SwissSettings(**settings)).hints(source, output, Direction(*way.split("-")))


def said(*texts, **settings):
    return [(hint.kind, hint.found, hint.expected) for hint in hints(*texts, **settings)]


@pytest.mark.parametrize(
    "line",
    [
        "Art. 5 Abs. 2 lit. a OR | art. 5, al. 2, let. a, CO | art. 5 cpv. 2 lett. a CO",
        "Art. 8 Bst. b und c BV | art. 8 let. b et c Cst. | articolo 8 lettere b e c Cost.",
        "Art. 97 ff. OR | art. 97 ss CO | art. 97 segg. CO",
        "Art. 305bis Ziff. 1 StGB | art. 305 bis ch. 1 CP | art. 305-bis n. 1 CP",
        "Artikel 3 bis 7 | art. 3 à 7 | articoli 3–7",
        "Art. 5 Abs. 1 und Art. 5 Abs. 2 | art. 5 al. 1 et 2 | art. 5 cpv. 1 e 2",
        "Art. 41 OR | art. 41 du code des obligations | art. 41 del Codice delle obbligazioni",
        "Art. 6 Abs. 1 EMRK | art. 6 par. 1 CEDH | art. 6 paragrafo 1 CEDU",
        "Ziff. 3.2 des Vertrags | art. 3.2 du contrat | punto 3.2 del contratto",
        "BBl 2008 8125, SR 220 | FF 2008 7371, RS 220 | FF 2008 7093, RS 220",
        "Muster GmbH & Co. KG | Muster GmbH & Co. KG | Muster GmbH & Co. KG",
        "Fr. 93'000.-- | 93’000 francs | CHF 93'000.00",
        "CHF 1,5 Mio. | 1'500'000 francs | 1,5 milioni di franchi",
        "CHF 2'000'000 | deux millions de francs | due milioni di franchi",
        "5000 Franken | 5'000 fr. | cinquemila franchi",
        "von CHF 200 bis 500 | de 200 à 500 francs | da 200 a 500 franchi",
        "eine 30-tägige Frist | un délai de trente jours | un termine di 30 giorni",
        "eine zehntägige Frist | un délai de 10 jours | un termine di dieci giorni",
        "einundzwanzig Tage | vingt et un jours | 21 giorni",
        "120 Tage | cent vingt jours | centoventi giorni",
        "90 Tage | quatre-vingt-dix jours | novanta giorni",
        "zwei Wochen | quatorze jours | due settimane",
        "2,125 % | 2,125 pour cent | 2,125 per cento",
        "im 3. Jahr | la troisième année | nel terzo anno",
        "2/3 der Stimmen | deux tiers des voix | due terzi dei voti",
        "um 14.30 Uhr | à 14 h 30 | alle 14:30",
        "am 01.03.2020 | le 1er mars 2020 | il 1° marzo 2020",
        "am 2020-03-01 | le premier mars 2020 | il 1o mar. 2020",
        "vom 1. Mai bis 3. Juni 2020 | du 1.5.2020 au 3.6.2020 | dal 1° maggio al 3 giugno 2020",
        "Ende März | fin mars | mai dopo fine marzo",
        "3003 Bern, CHE-123.456.789 | 3003 Berne, CHE-123.456.789 | 3003 Berna, CHE-123.456.789",
        "Tel. 044 123 456 | tél. 044 123 456 | tel. 044 123 456",
        "Urteil 4A_123/2020 | arrêt 4A_123/2020 | sentenza 4A_123/2020",
        "80 m² | 80 m2 | 80 mq",
        "des Bundesgerichts | du TF | del Tribunale federale",
        "das Handelsregisteramt | l’office du registre du commerce | il registro di commercio",
        "der Eidgenössischen Steuerverwaltung | de l’AFC | dell’AFC",
        "BGE 140 III 86 E. 2 | ATF 140 III 86 consid. 2 | DTF 140 III\u00a086 consid. 2",
        "Art. 6 Ziff. 1 EMRK | art. 6 par. 1 CEDH | art. 6 n. 1 CEDU",
        "Art. 8 Abs. 1 Satz 2 | art. 8 al. 1, 2e phrase | art. 8 cpv. 1 secondo periodo",
        "N 12 zu Art. 97 OR | n. 12 ad art. 97 CO | n. 12 ad art. 97 CO",
        "Fr. 1'850.50 | 1'850 fr. 50 | fr. 1'850.50",
        "am dritten März zweitausendzwanzig | le 3 mars 2020 | il tre marzo duemilaventi",
        "am einunddreissigsten Mai | le trente et un mai | il 31 maggio",
        "nie, ein nasser März | jamais, un mars pluvieux | non sei mai, un marzo piovoso",
        "per Ende Februar 2024 | le 29 février 2024 | a fine febbraio 2024",
        "14 Tage, 12 Monate | deux semaines, un an | 14 giorni, 1 anno",
        "im Jahr 2022/23 | en 2022/2023 | nel 2022-2023",
        "das Bundesgericht | la Cour de céans | questa Corte",
        "BGer, Obergericht | le Tribunal fédéral, la Cour suprême | il TF, la Corte suprema",
        "Dank und beste Grüsse | Merci et meilleures salutations. | Grazie e cordiali saluti.",
        "Als Ware gilt «X» | «X» est la marchandise | «X» è la merce",
    ],
)
def test_right_translations_raise_nothing_in_any_direction(line):
    texts = dict(zip(LANGUAGES, line.split(" | "), strict=True))
    assert [said(texts[a], texts[b], f"{a}-{b}") for a, b in WAYS] == [[]] * 6


@pytest.mark.parametrize(
    "line",
    [
        "Art. 5 OR | art. 5 OR | act | OR | CO",
        "Art. 5 OR | art. 5 CC | act | CC | CO",
        "Art. 5 SchKG | art. 5 LP | act | LP | LEF",
        "Art. 5 ZGB | art. 5 c.c. | act | c.c. | CC",
        "Art. 5 OR | art. 5 | act |  | CO",
        "SR 220 | SR 220 | act | SR | RS",
        "Art. 5 Abs. 2 | art. 5 Abs. 2 | subdivision | Abs. | cpv.",
        "Art. 5 Abs. 2 | art. 5 comma 2 | subdivision | comma | cpv.",
        "Art. 5 Abs. 2 OR | art. 5 par. 2 CO | subdivision | par. | cpv.",
        "Art. 5 Abs. 2 | art. 5 n. 2 | subdivision | n. 2 | cpv. 2",
        "Art. 335c | art. 335b | article | art. 335b | Art. 335c",
        "Art. 5 lit. a | art. 5 lett. b | article | lett. b | lit. a",
        "Art. 5 Abs. 2 | art. 5 | article |  | Abs. 2",
        "Art. 3–7 | art. 3–8 | article | 8 | 7",
        "30 Tage | venti giorni | figure | venti giorni | 30 Tage",
        "30 Tage | 30 mesi | figure | 30 mesi | 30 Tage",
        "zwei Monate, drei Monate | tre mesi, tre mesi | figure | tre mesi | zwei Monate",
        "2 Millionen | 2 miliardi | figure | 2 miliardi | 2 Millionen",
        "Seite | pagina 12 | figure | 12 | ",
        "3.4.2020 | 4 marzo 2020 | date | 4 marzo 2020 | 3.4.2020",
        "Ende März | fine aprile | date | aprile | März",
        "CHF 500 | 500 euro | currency | 500 euro | CHF 500",
        "CHF 500 | 500 | currency | 500 | CHF 500",
        "CHF 48'500 | CHF 48.500 | number_format | 48.500 | 48'500",
        "CHF 48'500 | CHF 48500 | number_format | 48500 | 48'500",
        "CHF 1'250.50 | CHF 1'250,50 | number_format | 1'250,50 | 1'250.50",
        "3,5 % | 3.5 % | number_format | 3.5 | 3,5",
        "das Bundesgericht | la Corte suprema | authority | Corte suprema | Tribunale federale",
        "das Bundesgericht | il Bundesgericht | authority | Bundesgericht | Tribunale federale",
        "Bundesrat | Consiglio nazionale | authority | Consiglio nazionale | Consiglio federale",
        "BGE 140 III 86 | BGE 140 III 86 | act | BGE | DTF",
        "BGE 140 III 86 | DTF 140 II 86 | figure | 140 II 86 | 140 III 86",
        "Urteil 4A_12/2020 | sentenza 4C_12/2020 | figure | 4C_12/2020 | 4A_12/2020",
        "Art. 5 Ziff. 2 OR | art. 5 par. 2 CO | subdivision | par. 2 | n. 2",
        "dreimonatige Frist | termine di sei mesi | figure | sei mesi | dreimonatige",
        "30-tägige Frist | termine di 30 mesi | figure | 30 mesi | 30-tägige",
        "innert einem Monat | entro un anno | figure | un anno | einem Monat",
        "30 Tage | un mese | figure |  | 30 Tage",
        "am dritten März | il quattro marzo | date | quattro marzo | dritten März",
        "Ende März 2025 | 30 marzo 2025 | date | 30 marzo 2025 | März 2025",
        "das Obergericht | il Tribunale federale | authority | Tribunale federale | ",
        "Er zahlt. | «Egli paga.» | stray | « | ",
        'Er zahlt. | Egli paga." | stray | " | ',
        "Er zahlt. | **Egli paga.** | stray | * | ",
        "Er zahlt die Kosten. | Egli paga le | truncation | paga le | ",
        "Er zahlt. |   | truncation |  | ",
    ],
)
def test_each_error_gives_one_hint(line):
    source, output, *expected = line.split(" | ")
    assert said(source, output) == [tuple(expected)]


def test_every_act_and_authority_is_known_in_every_direction():
    checker = Checker(SwissSettings())
    for table, lead, kind in (("acts", "Art. 5 ", "act"), ("authorities", "", "authority")):
        for row in rows(table):
            for way in WAYS:
                old, new = (lead + row.spellings[code][0] for code in way)
                assert checker.hints(old, new, way) == []
                assert [hint.kind for hint in checker.hints(old, old, way)] == [kind] * (old != new)


def test_the_separator_is_a_setting():
    def expected(output, separator):
        return [h.expected for h in hints("30 000 Franken", output, separator=separator)]

    assert expected("30 000 franchi", Separator.APOSTROPHE) == ["30'000"]
    assert expected("30'000 franchi", Separator.SPACE) == ["30 000"]
    assert expected("30\u00a0000 franchi", Separator.SPACE) == []
    assert expected("30'000 o 30 000 franchi", Separator.EITHER) == []
    assert expected("30.000 franchi", Separator.EITHER) == ["30'000"]


@pytest.mark.parametrize(
    ("source", "output", "way", "lacking"),
    [
        ("die Verträge", "i contratti", "de-it", []),
        ("des Vertrags", "dell’accordo", "de-it", ["contratto"]),
        ("den Mietern", "agli inquilini", "de-it", []),
        ("die Miete", "la pigione", "de-it", []),
        ("der Mieter", "le preneur", "de-fr", []),
        ("bei fristloser Kündigung", "con disdetta immediata", "de-it", []),
        ("bei fristloser Kündigung", "con recesso subito", "de-it", ["disdetta immediata"]),
        ("il contratto", "der Mietvertrag", "it-de", []),
        ("les contrats", "die Abreden", "fr-de", ["Vertrag"]),
    ],
)
def test_glossary_terms_are_found_inflected(source, output, way, lacking):
    assert [hint.expected for hint in hints(source, output, way, glossary=GLOSSARY)] == lacking


def test_a_document_is_checked_line_by_line():
    source, output = "📌 Art. 5 OR\nArt. 6 OR", "📌 art. 6 CO\nart. 5 CO"
    found = Checker(SwissSettings()).document_hints(source, output, Direction("de", "it"))
    cuts = [(source[slice(*h.source_span)], output[slice(*h.output_span)]) for h in found]
    assert cuts == [("Art. 5", "art. 6"), ("Art. 6", "art. 5")]


def test_key_terms_recur_and_start_with_the_glossary():
    text = (
        "Die Muster AG (nachfolgend «Vermieterin») schliesst den Vertrag am 1. März.\n"
        "Die Vermieterin trägt die Nebenkosten nach dem Vertrag; der Umzug ist im März.\n"
        "Die Nebenkosten prüft das Bundesgericht in jedem Fall, im Fall des Bundesgerichts."
    )
    found = key_terms(text, "de", Checker(SwissSettings(glossary=GLOSSARY)).glossaries["de"])
    assert found == {"Vertrag": 2, "Vermieterin": 2, "Bundesgericht": 2, "Nebenkosten": 2}


WORDS = (
    "Art. art. Abs. lit. cpv. al. n. a e bis OR CO Cst. Fr. CHF € % Mio. 1 30 2020 1'000 1.500 ٣ ² "
    '3.4.2020 14:30 März mars MAİ ſei dreißig cent un Tage giorni Bundesgericht Corte BBl « » " . '
    ", - ( İ ß 📌 \u0301 \0"
)
PIECES = st.sampled_from(WORDS.split())
TEXTS = st.lists(
    st.tuples(PIECES, st.sampled_from(["", " ", " ", "\n", "\u00a0"])), max_size=14
).map(lambda parts: "".join(map("".join, parts)))
CHECKER = Checker(SwissSettings(glossary=GLOSSARY))


@given(TEXTS | st.text(), TEXTS | st.text(), st.sampled_from(WAYS))
def test_any_hint_points_at_what_it_found_and_survives_json(source, output, way):
    for hint in CHECKER.hints(source, output, way):
        assert hint.found == (output[slice(*hint.output_span)] if hint.output_span else "")
        assert not hint.source_span or source[slice(*hint.source_span)].strip()
        assert Hint(*json.loads(json.dumps(hint))).wording() == hint.wording()


@needs_public_data
def test_official_paragraphs_raise_nothing():
    checker = Checker(SwissSettings(Separator.SPACE))
    with (PUBLIC_DATA / "swiss" / "swiss_parallel.csv").open(encoding="utf-8") as file:
        found = [
            checker.hints(r[w.source], r[w.target], w) for r in csv.DictReader(file) for w in WAYS
        ]
    assert found == [[]] * 96
