import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import corpus_rows, write_csv
from vaglio import api
from vaglio.domain import errors, limits

CLEAN = [
    ("document", "source", "system", "output"),
    ("a", 'Überprüfung è più; "lunga",\nsu due righe', "Quercia", "L’esame è più lungo"),
    ("b", "Così è.", "Quercia", "2024"),
]
EXPECTED = {("Quercia", d, "1"): (source, output) for d, source, _, output in CLEAN[1:]}


def texts(project):
    corpus = api.read_corpus(project)
    return {
        (run.system, *key): (corpus.segments[key].source, output.text)
        for run, outputs in corpus.runs.items()
        for key, output in outputs.items()
    }


@pytest.fixture
def load(project, tmp_path):
    def import_rows(rows, name="corpus.csv", **settings):
        return api.import_corpus(project, write_csv(tmp_path / name, rows), **settings)

    return import_rows


@pytest.mark.parametrize(
    ("rows", "saving"),
    [
        (CLEAN, {}),
        (CLEAN, {"delimiter": ";", "encoding": "utf-8-sig"}),
        (CLEAN, {"delimiter": ";", "encoding": "cp1252"}),
        (CLEAN, {"delimiter": "\t", "encoding": "utf-16"}),
        ([["Corpus, final version"], [], *CLEAN], {"delimiter": ";"}),
        ([CLEAN[0], [], CLEAN[1], ["", "", "", ""], CLEAN[2]], {}),
        ([(" Documento", "TESTO ORIGINALE", "Sistema", "Riscrittura "), *CLEAN[1:]], {}),
        ([("Dokument", "Ausgangstext", "System", "Übersetzung"), *CLEAN[1:]], {}),
        ([row[::-1] for row in CLEAN], {}),
    ],
)
def test_files_as_people_save_them(project, tmp_path, rows, saving):
    api.import_corpus(project, write_csv(tmp_path / "corpus.csv", rows, **saving))
    assert texts(project) == EXPECTED


def test_ids_and_words_are_not_retyped(project, load):
    load([("document", "source", "output"), ("007", "NA", "null"), ("7", "None", "1e3")], "x.csv")
    assert texts(project) == {("x", "007", "1"): ("NA", "null"), ("x", "7", "1"): ("None", "1e3")}


def test_ids_do_not_clash_across_documents(load):
    rows = [
        ("document", "segment", "source", "output"),
        ("docA", 1, "a", "x"),
        ("docB", 1, "b", "y"),
    ]
    assert load(rows).new_segments == 2


def test_files_are_joined_by_key_and_not_by_row(project, tmp_path):
    outputs = write_csv(tmp_path / "two.csv", [("document", "output"), ("b", "B2"), ("a", "A2")])
    originals = write_csv(tmp_path / "one.csv", [("document", "source"), ("a", "A"), ("b", "B")])
    api.import_corpus(project, [outputs, originals])
    assert texts(project) == {("two", "a", "1"): ("A", "A2"), ("two", "b", "1"): ("B", "B2")}


def test_a_wide_table_has_a_system_in_each_text_column(load):
    rows = [("document", "source", "pages", "Quercia", "Betulla"), ("a", "Uno due", 3, "Uno", "")]
    outcome = load([*rows, ("b", "Tre quattro", 4, "Tre", "Quattro")])
    assert outcome.systems == ["Betulla", "Quercia"]
    assert outcome.warnings == [
        "corpus.csv: not imported: pages.",
        "Betulla has no output for 1 segment (a/1).",
    ]


def test_columns_can_be_chosen_and_joined(project, load):
    rows = [("year", "case", "before", "after"), (2020, 7, "Prima", "Dopo")]
    load(
        rows,
        system="Quercia",
        columns={"document": "year+case", "source": "before", "output": "after"},
    )
    assert texts(project) == {("Quercia", "2020+7", "1"): ("Prima", "Dopo")}


def test_all_findings_come_at_once_and_nothing_is_imported(project, load):
    rows = [
        *CLEAN,
        ("a", "Another original", "Betulla", "x"),
        ("b", "Così è.", "Quercia", "Another output"),
        ("", "No document", "Quercia", "x"),
        ("c", "x" * (limits.TEXT_CHARACTERS + 1), "Quercia", "x"),
    ]
    with pytest.raises(errors.BadInput) as refusal:
        load(rows)
    places = sorted((finding.row, finding.column) for finding in refusal.value.findings)
    assert places == [(4, "source"), (5, "output"), (6, "document"), (7, "source")]
    assert texts(project) == {}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no rows"),
        (b"document,source,output\n", "no rows"),
        (b'document,source,output\na,"open,x\nb,c,d\n', "quotation mark"),
        (b"document,source,output\na,one, two,three\n", "more cells"),
        (b"foo,bar\n1,2\n", "No column was recognised"),
        (b"document,source,source\na,b,c\n", "Two columns"),
        (b"PK\x03\x04\x14\x00\x00\x00" + bytes(range(256)), "not a CSV file"),
        (b"document,source,output,date\na,b,c,03/04/2026\n", "could be 2026-04-03 or 2026-03-04"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(project, tmp_path, content, cause):
    (tmp_path / "bad.csv").write_bytes(content)
    with pytest.raises(errors.BadInput, match=cause):
        api.import_corpus(project, tmp_path / "bad.csv")


@pytest.mark.parametrize(
    "spelt", ["2026-03-25", "25.03.2026", "25/3/2026", "3/25/2026", "25 March 2026"]
)
def test_dates_in_any_spelling(project, load, spelt):
    load([("document", "source", "output", "generated_at"), ("a", "b", "c", spelt)])
    assert api.read_corpus(project).runs["corpus", "1"]["a", "1"].generated_at == "2026-03-25"


def test_importing_twice_changes_nothing(load):
    assert [load(CLEAN).new_outputs for _ in range(2)] == [2, 0]


def test_a_frozen_corpus_takes_new_runs_but_no_new_originals(stocked, files, load):
    digest = api.read_corpus(stocked).digest
    assert load(corpus_rows(4, ["Faggio"])).new_outputs == 4
    with pytest.raises(errors.BadInput, match="frozen"):
        load(corpus_rows(5, ["Larice"]))
    with pytest.raises(errors.CorpusInUse):
        api.remove_texts(stocked, "Quercia")
    assert api.remove_texts(stocked, "faggio") == 4
    assert api.read_corpus(stocked).compute_digest() == digest


TEXT = st.text(st.sampled_from("aè €\"';,|\t\n=+-@<>&0\u00a0📌"), min_size=1).filter(str.strip)


@given(st.lists(st.tuples(TEXT, TEXT), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_any_text_survives_import_export_and_import(pairs, separator):
    pairs = [("s" + source, output.lstrip("'") + "o") for source, output in pairs]
    rows = [CLEAN[0], *((n, source, "Q", output) for n, (source, output) in enumerate(pairs))]
    with tempfile.TemporaryDirectory() as name:
        table = write_csv(Path(name, "corpus.csv"), rows, delimiter=separator)
        for number in range(2):
            with api.new_project(Path(name, f"{number}.vaglio")) as project:
                api.import_corpus(project, table)
                assert list(texts(project).values()) == pairs
                api.export(project, "corpus", table)


def test_a_column_that_numbers_the_rows_is_not_a_segment(project, load):
    header, *rows = [row[:1] + row[2:] for row in corpus_rows(4)]
    load([("id", *header), *((n, *row) for n, row in enumerate(rows))])
    assert len(api.read_corpus(project).segments) == 4
