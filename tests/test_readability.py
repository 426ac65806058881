"""Readability of a project's texts, and against its ratings. The texts are model-written."""

import io

import numpy as np
import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QTabBar
from scipy.stats import spearmanr

from support import (
    PASS_FAIL_GRID,
    PASSPHRASE,
    PUBLIC_DATA,
    copy,
    legal_rows,
    needs_public_data,
    project_with,
    rate,
    read_csv,
)
from vaglio import api
from vaglio.actions.readability import (
    export_readability,
    readability,
    readability_for_report,
    readability_items,
    readability_relations,
)
from vaglio.actions.results import apply_key
from vaglio.actions.verdicts import load_verdicts
from vaglio.actions.word_list import load_word_list, remove_word_list, word_list
from vaglio.analysis.readability import association
from vaglio.domain import errors
from vaglio.domain.progress import silent
from vaglio.domain.readability import Withheld
from vaglio.gui import ask
from vaglio.report.pages import Pages
from vaglio.report.readability_section import add_section

HEADER = ("document", "segment", "source", "system", "output")
GERMAN, ITALIAN = "Der Vertrag ist nicht gültig.", "Il contratto non è valido."


@pytest.fixture
def listed(tmp_path):
    (tmp_path / "base.txt").write_text("il\ncasa\nessere\n")
    return tmp_path / "base.txt"


@pytest.fixture
def graded(tmp_path):
    """Eight documents, with outputs of one sentence. Two systems write the same ones."""
    rows = [
        (f"doc{d}", 1, "La dimora " * (20 + d), system, "La casa " + "bella " * (d + longer))
        for d in range(8)
        for system, longer in (("short", 0), ("twin", 0), ("long", 3))
    ]
    with project_with(tmp_path, [HEADER, *rows]) as project:
        file = api.start_round(project, ["Anna"], tmp_path / "out", seed="fixed").files[0].file
        api.merge(project, [rate(file, lambda task: 5 - len(task.output.split()) // 3)])
        yield project


def test_counts_are_pooled_and_a_change_is_from_the_same_segments(tmp_path, listed):
    rows = [
        ("a", 1, "La casa è molto bella.", "one", "La casa. È bella."),
        ("a", 2, "Amministrazione trasparente", "two", "Le case"),
    ]
    with project_with(tmp_path, [HEADER, *rows], encrypt=True, passphrase=PASSPHRASE) as project:
        assert "very short" in load_word_list(project, listed)[0]
        originals, one, _ = readability(project).rows
        assert (originals.sentences, originals.words, originals.letters) == (2, 7, 43)
        assert originals.gulpease == pytest.approx(89 + (600 - 430) / 7)
        assert (one.gulpease, one.gulpease_change) == (209, 209 - 115)
        assert (one.sentence_length_change, one.basic_share) == (-3, 0.75)
        assert len(readability(project, by="segment").rows) == 4
        remove_word_list(project)
        assert readability(project).rows[1].basic_share is None


@pytest.mark.parametrize("languages", [("de", "it-CH"), ("", "")])
def test_only_italian_has_gulpease_and_no_change_crosses_languages(tmp_path, listed, languages):
    rows = [(*HEADER, "source_lang", "target_lang"), ("a", 1, GERMAN, "one", ITALIAN, *languages)]
    with project_with(tmp_path, rows) as project:
        load_word_list(project, listed)
        found = readability(project)
    source, output = found.rows
    assert (source.gulpease, source.basic_share, source.sentence_length) == (None, None, 5)
    assert (output.gulpease, output.sentence_length_change) == (107, None)
    assert found.assumed == (languages == ("", ""))


def test_no_texts_and_an_open_round_are_refused(project, graded, tmp_path):
    with pytest.raises(errors.NothingToMeasure):
        readability(project)
    for action in (readability_relations, readability_items):
        with pytest.raises(errors.RoundOpen):
            action(graded)
    with pytest.raises(errors.RoundOpen):
        export_readability(graded, tmp_path / "items.csv", ratings=True)
    assert not (tmp_path / "items.csv").exists()


def test_the_export_reproduces_the_correlations_with_identical_outputs_once(graded, tmp_path):
    api.close_round(graded)
    export_readability(graded, tmp_path / "items.csv", ratings=True)
    rows = read_csv(tmp_path / "items.csv")
    assert len(rows) == 24
    rows = [row for row in rows if row["system"] != "twin"]
    relations = readability_relations(graded).relations
    assert len(relations) == 2 * 2 * 5
    for found in relations:
        names = found.measure + "_change" * found.change, f"mean_{found.criterion}"
        columns = ([round(float(row[name]), 9) for row in rows] for name in names)
        assert found.rho == pytest.approx(spearmanr(*columns).statistic)
        assert (found.items, found.documents) == (16, 8)


def test_what_cannot_be_trusted_is_withheld_with_its_reason():
    random, items = np.random.default_rng(1), np.arange(24)
    measure, rating = random.normal(size=(2, 24))
    assert association(measure, rating * np.nan, items) is None
    assert association(measure[:4], rating[:4], items[:4]).withheld == Withheld.FEW_ITEMS
    assert association(measure, rating * 0, items).withheld == Withheld.NO_VARIATION
    assert association(measure, measure, items).withheld == Withheld.ERRATIC
    few = association(measure, rating, items % 5)
    assert (few.withheld, few.low, few.rho is None) == (Withheld.SMALL_STUDY, None, False)
    assert association(measure[:11], rating[:11], items[:11]).withheld == Withheld.SMALL_STUDY
    assert association(items * 1.0, items // 8 * 1.0, items).thirds == (0, 1, 2)


def test_repeating_items_within_documents_does_not_narrow_the_interval():
    columns = (*np.random.default_rng(1).normal(size=(2, 12)), np.arange(12))
    once, often = association(*columns), association(*(np.repeat(each, 9) for each in columns))
    assert (often.low, often.high) == pytest.approx((once.low, once.high))


def test_the_report_section(graded, listed):
    api.close_round(graded)
    load_word_list(graded, listed)
    add_section(pages := Pages(), readability_relations(graded))
    (page,) = PdfReader(io.BytesIO(pages.build("Study", "", silent))).pages
    assert all(part in page.extract_text() for part in ("D.Lgs.", "base.txt", "simplemma:", "twin"))


def test_commands(vaglio, demo, tmp_path, listed):
    (tmp_path / "p.vaglio").write_bytes(demo.project.read_bytes())
    assert "3 words" in vaglio("word-list p.vaglio base.txt")
    assert vaglio("word-list p.vaglio --json")[0]["words"] == ["casa", "essere", "il"]
    assert len(vaglio("readability p.vaglio --by document --json")) == 8 * 3
    assert "Basic words" in vaglio("readability p.vaglio")
    rows = vaglio("readability p.vaglio --ratings --json")
    assert len(rows) == 30 and all(row["simulated"] for row in rows)
    assert "simulated answers" in vaglio("readability p.vaglio --ratings")
    assert "by item" in vaglio("readability p.vaglio --ratings --by system", code=1)
    vaglio("readability p.vaglio --out rows.csv")
    assert read_csv(tmp_path / "rows.csv")[0]["gulpease"]
    assert vaglio("word-list p.vaglio --remove --json") == []


def test_the_window(graded, open_window, listed, tmp_path, monkeypatch):
    api.close_round(graded)
    user = open_window(path := copy(graded.path, "copy.vaglio"))
    monkeypatch.setattr(ask, "file_to_open", lambda *_: listed)
    monkeypatch.setattr(ask, "file_to_save", lambda *_, replace: tmp_path / "items.csv")

    def open_tab(page):
        user.window.project.show_page(page)
        user.settle()
        (tabs,) = user.visible(QTabBar)
        tabs.setCurrentIndex([tabs.tabText(n) for n in range(tabs.count())].index("Readability"))
        user.settle()

    open_tab("corpus")
    user.click("Load a word list…")
    assert "a list of 3 words" in user.text and "doc7" in user.text
    open_tab("results")
    assert "Basic words (%)" in user.text and "Change from the original" in user.text
    user.click("Export by item…")
    assert read_csv(tmp_path / "items.csv")[0]["mean_clarity"]
    open_tab("corpus")
    user.click("Remove the list")
    with api.open_project(path) as project:
        assert word_list(project) is None


@needs_public_data
def test_sitaist_is_near_its_authors_means(project):
    published = {None: 44.31, "human1": 49.72, "human2": 50.64, "gpt3_5": 48.49, "gpt4": 51.34}
    published |= {"llama3": 50.26, "phi3": 50.16}
    columns = {"segment": "paragraph_index", "source": "original_text", "output": "simplified_text"}
    api.import_corpus(project, sorted((PUBLIC_DATA / "sitaist").glob("*.csv")), columns=columns)
    rows = readability(project, by="segment").rows
    for system, mean in published.items():
        own = [row.gulpease for row in rows if row.system == system]
        assert np.mean(own) == pytest.approx(mean, abs=1.2)


def test_directions_stay_apart_and_a_whole_document_is_measured_as_one(tmp_path):
    grid = PASS_FAIL_GRID + (
        '[[criteria]]\nkey = "flow"\nlabel = "Flow"\nlevel = "ordinal"\nscope = "document"\n'
        'options = [{ code = "1", number = 1 }, { code = "2", number = 2 }]\n'
    )
    with project_with(tmp_path, legal_rows(), grid) as project:
        file = api.start_round(project, ["Anna"], tmp_path / "out").files[0].file
        api.merge(project, [rate(file, "2", ["style", "flow"])])
        api.close_round(project)
        rows, items = readability_relations(project).relations, readability_items(project)
    assert {(r.direction, r.criterion, r.items) for r in rows if r.measure == "gulpease"} == {
        ("de-it", "style", 12),
        ("de-it", "flow", 4),
    }
    assert not any(row.change for row in rows)
    assert {(text.texts, text.words) for text, means in items if means["flow"]} == {(3, 12)}


def test_the_report_has_no_figures_without_a_scale(legal_demo, graded):
    api.close_round(graded)
    with api.open_project(legal_demo.project) as legal:
        for project, expected in ((legal, None), (graded, readability_relations(graded))):
            judged = load_verdicts(project, None)
            key = apply_key(project, judged.ratings)
            assert readability_for_report(project, judged, key, silent) == expected


def test_the_export_of_an_older_round_has_the_pseudonyms(tmp_path):
    rows = [HEADER, ("Hans Muster", 1, "Paga Hans Muster.", "short", "Hans Muster paga.")]
    with project_with(tmp_path, rows) as project:
        api.merge(project, rate(api.start_round(project, ["Anna"], tmp_path).files[0].file, 4))
        api.close_round(project)
        api.pseudonymise(project, ["Hans Muster"])
        export_readability(project, tmp_path / "items.csv", ratings=True)
        (name,) = api.read_corpus(project).documents()
    assert "Muster" not in name
    assert [row["document"] for row in read_csv(tmp_path / "items.csv")] == [name]
