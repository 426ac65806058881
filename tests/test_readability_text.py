"""Counting for readability, and reading word lists. The texts and lists are model-written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from vaglio.domain import errors
from vaglio.domain.readability import WordList, figures, gulpease, total
from vaglio.formats.word_list import read_word_list
from vaglio.text.readability import TextCounter
from vaglio.text.vocabulary import Vocabulary

WORDS = ("a", "abbonare", "casa", "città", "vero")


def test_the_formula_gives_the_figure_of_textstats_example():
    assert gulpease(sentences=1, words=18, letters=118) == pytest.approx(40.111, abs=0.001)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Vale l'art. 5 del D.Lgs. 33/2013. Poi basta.", (2, 9, 30)),
        ("Ai sensi dell’art. 3, co. 2, del D. Lgs. n. 50.", (1, 12, 28)),
        ("Costa 1.250,50 euro – l'8 maggio.", (1, 6, 23)),
        ("Documenti\nServono:\n- la carta;\n- il modulo", (4, 6, 31)),
        ("## 1. Titolo\n**2. Altro titolo**\na) una voce\n***", (3, 5, 24)),
        ("Misura cm. 50 in tutto.", (1, 5, 17)),
        ("Vale la L. 241 e s.m.i. Ai fini nulla cambia.", (2, 10, 31)),
        ("Così Cass., Sez. Un., n. 7012.", (1, 6, 18)),
        ("Va alla S.p.A. È tardi.", (2, 5, 15)),
        ("Un po' di citta\u0300", (1, 4, 11)),
        ("It's what we don't do.", (1, 5, 15)),
        (" … ", (0, 0, 0)),
    ],
)
def test_sentences_words_and_letters(text, counts):
    assert TextCounter(None).count(text)[:3] == counts


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(" \n.'’#*-)1aèL!İ\u0300²") | st.text())
def test_any_text_has_consistent_counts(text):
    counts = TextCounter(WordList("list", WORDS)).count(text)
    assert counts.sentences <= counts.words <= counts.letters
    assert counts.listed <= counts.looked_up <= counts.words
    assert (figures(counts, "it")[0] is None) == (counts.words == 0)
    assert figures(total([counts, counts]), "it") == figures(counts, "it")


@pytest.mark.parametrize(
    ("form", "lemma"),
    [
        ("Dell’", "di"),
        ("sui", "su"),
        ("l'", "il"),
        ("è", "essere"),
        ("garantite", "garantire"),
        ("offerti", "offrire"),
        ("lavori", "lavoro"),
        ("finanziarie", "finanziario"),
        ("inviarcelo", "inviare"),
        ("accorge", "accorgersi"),
        ("bellissime", "bello"),
        ("anch'", "anche"),
        ("perche'", "perché"),
        ("ancora", "àncora"),
    ],
)
def test_a_form_is_found_by_its_lemma(form, lemma):
    assert form in Vocabulary([lemma])
    assert form not in Vocabulary(["casa", "e", "pero"])


def test_numbers_stay_out_of_the_share_and_compounds_need_every_part():
    counter = TextCounter(WordList("list", ("casa", "e", "il", "o")))
    counts = counter.count("Le 3 case e/o le case-famiglia.")
    assert (counts.words, counts.looked_up, counts.listed) == (6, 5, 4)


@pytest.mark.parametrize(
    "content",
    [
        "a\nabbonare\ncasa\ncittà\nvero\n",
        "\ufeffA\r\n\r\n ABBONARE \r\nCasa\r\nCITTA\u0300\r\nvero",
        "a, abbonare, casa, città, vero.",
        "¹a\na (2)\nabbonare1\n3. casa\ncittà 1520\nvero FO",
        "A\n1a s.f. e m.inv., 2a prep., 1abbo-\nnare v.tr. e in-\ntr., casa\n"
        "s.f., città s.f.inv., vero agg., s.m., avv.",
        "a s.f. e m.inv.\nabbonare v.tr.\ncasa s.f.\ncittà s.f.inv.\nvero agg., s.m.\n",
        "Lista di base\n\nN;Categoria;Lemma\n1;prep.;a\n2;verbo;abbonare\n3;nome;casa\n"
        "4;nome;città\n5;aggettivo;vero",
        'a,preposizione,FO\nabbonare,verbo,AD\ncasa,nome,FO\ncittà,nome,FO\nvero,"agg., s.m.",AU',
        "parola\ttraduzione\na\tto\nabbonare\tremit\ncasa\thouse\ncittà\ttown\nvero\ttrue",
        "```\nvoce di base,altro,\nlemma,pos,n\na,x\nabbonare,x\ncasa,x\ncittà,x\nvero,x\n```",
        "Parola\na\nabbonare\ncasa\ncittà\nvero",
    ],
)
def test_lists_as_people_have_them(tmp_path, content):
    (path := tmp_path / "list.txt").write_bytes(content.encode())
    assert read_word_list(path)[0].words == WORDS


@pytest.mark.parametrize("header", [[], [["Lista di base"], [], ["Lemma", "Marca"]]])
def test_a_workbook_with_or_without_a_header(tmp_path, header):
    book = Workbook()
    for row in [*header, *([word, "FO"] for word in WORDS[:-1]), [True, "AU"]]:
        book.active.append(row)
    book.save(tmp_path / "list.xlsx")
    assert read_word_list(tmp_path / "list.xlsx") == (WordList("list.xlsx", WORDS), [])


def test_a_word_that_could_be_a_header_stays_a_word(tmp_path):
    (path := tmp_path / "list.csv").write_text("casa, parola, cane\nmare, sole, voce\n")
    found, warnings = read_word_list(path)
    assert len(found.words) == 6
    assert "every column" in warnings[0]


def test_phrases_are_named_and_a_file_of_them_is_refused(tmp_path):
    (path := tmp_path / "list.txt").write_text("casa\nferro da stiro\n")
    assert "“ferro da stiro”" in read_word_list(path)[1][0]
    path.write_text("Questa non è una lista di parole\n", encoding="utf-8")
    with pytest.raises(errors.BadInput, match="No words"):
        read_word_list(path)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*' \n,;\t"(-.1', "lemma", "casa", "s.m.", "pos"])).map("".join))
def test_any_file_gives_words_or_a_refusal(tmp_path_factory, content):
    (path := tmp_path_factory.getbasetemp() / "any.txt").write_text(content)
    try:
        assert all(word[0].isalpha() and " " not in word for word in read_word_list(path)[0].words)
    except errors.BadInput as error:
        assert error.findings
