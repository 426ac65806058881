"""The Swiss checks in a project: settings, density, the second look, commands and window."""

import io

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QTabBar

from support import PASSPHRASE, edit, judge, project_with, write_csv
from vaglio import api
from vaglio.actions import swiss
from vaglio.actions.projects import find_round
from vaglio.actions.swiss_corpus import key_terms, phenomena
from vaglio.actions.swiss_review import second_look, swiss_summary
from vaglio.domain import errors
from vaglio.domain.progress import silent
from vaglio.domain.rounds import Event
from vaglio.formats.glossary import read_glossary
from vaglio.gui import ask
from vaglio.gui.coordinator.swiss_doubts import DoubtBrowser
from vaglio.planning.items import build_items
from vaglio.report.pages import Pages
from vaglio.report.swiss_sections import add_section
from vaglio.store.project import rounds

SEGMENTS = [
    (
        "Der Vertrag folgt Art. 5 OR.",
        "Il contratto segue l’art. 5 CO.",
        "L’accordo segue l’art. 5 OR.",
    ),
    ("Der Vertrag kostet CHF 20'000.", "Il contratto costa CHF 20.000.", "Costa CHF 30'000."),
    ("Das Bundesgericht entscheidet.", "Decide la Corte suprema.", "Decide la Corte suprema."),
    ("Er schweigt.", "Egli tace.", "«Tace.»"),
]
ROWS = [("document", "segment", "source", "system", "output", "direction", "sector")] + [
    ("lease", number, source, system, output, "de-it", "contracts")
    for number, (source, *outputs) in enumerate(SEGMENTS, 1)
    for system, output in zip(("Quercia", "Betulla"), outputs, strict=True)
]
FAULTS = {
    "L’accordo segue l’art. 5 OR.": {"terminology": "fail"},
    "Costa CHF 30'000.": {"numbers": "fail"},
    "«Tace.»": {"integrity": "minor"},
}
TERMS = [("de", "it"), ("Vertrag", "contratto")]


@pytest.fixture
def lease(tmp_path):
    with project_with(tmp_path, ROWS, "swiss-legal") as project:
        yield project


def rated(project, disputed=""):
    issue = api.start_round(project, ["Anna", "Bruno"], project.path.with_name("out"))
    for issued, faults in zip(
        issue.files, (FAULTS, FAULTS | {disputed: {"numbers": "fail"}}), strict=True
    ):
        path = judge(
            issued.file, lambda task, own=faults: own.get(task.output, {}), issued.passphrase
        )
        api.merge(project, path)


def key_was_used(project):
    return any(e.event == Event.KEY_USED for e in rounds.journal(project, find_round(project, 1)))


def test_the_second_look_needs_a_closed_round_and_uses_the_key(lease):
    rated(lease)
    with pytest.raises(errors.RoundOpen):
        second_look(lease)
    api.close_round(lease)
    assert not key_was_used(lease)
    look = second_look(lease)
    assert key_was_used(lease)
    assert look.passed == 6
    assert [(d.segment, d.systems, d.to_correct, d.hints[0].kind) for d in look.doubts] == [
        ("1", ["Betulla"], True, "act"),
        ("3", ["Betulla", "Quercia"], False, "authority"),
        ("2", ["Quercia"], False, "number_format"),
    ]


def test_an_open_dispute_has_not_passed_and_no_figure_changes(lease):
    rated(lease, disputed="Decide la Corte suprema.")
    api.close_round(lease)
    before = api.results(lease)
    assert [doubt.segment for doubt in second_look(lease).doubts] == ["1", "2"]
    assert api.results(lease) == before


def test_hints_and_key_terms_owe_nothing_to_the_system(lease):
    items = build_items(api.read_corpus(lease), api.project_grid(lease))
    nameless = [item._replace(runs=()) for item in items]
    assert swiss.hints_for(lease, items) == swiss.hints_for(lease, nameless)
    assert sum(map(bool, swiss.hints_for(lease, items))) == 7
    assert swiss.key_terms_for(lease, items) == [[]] * 7 + [["Vertrag"]] * 2


def test_density_counts_the_originals_and_keeps_controls_apart(lease, tmp_path):
    swiss.load_glossary(lease, write_csv(tmp_path / "terms.csv", TERMS))
    whole, sector, document = phenomena(lease)
    assert (whole.sector, sector.sector, document.document) == (None, "contracts", "lease")
    counts = whole.references, whole.authorities, whole.quantities, whole.dates, whole.terms
    assert (counts, whole.share) == ((1, 1, 1, 0, 2), 0.75)
    api.describe_documents(lease, "lease", control=True)
    assert {row.sector for row in phenomena(lease)} == {"(controls)"}


def test_other_directions_are_refused_by_name(stocked):
    for action in (phenomena, key_terms):
        with pytest.raises(errors.NoSwissDirection):
            action(stocked)


def test_a_glossary_is_read_as_people_save_it(tmp_path):
    rows = [
        ("Glossar der Kanzlei", "", "", ""),
        ("Note DE", "Deutsch", "Termine (IT)", "English"),
        ("", " Mieter (m.) ", "conduttore | inquilino", "tenant"),
        ("", "", "", ""),
        ("alt", "Pacht", "", "lease"),
    ]
    entries, warnings = read_glossary(write_csv(tmp_path / "g.csv", rows, "cp1252", delimiter=";"))
    assert entries == [{"de": ["Mieter"], "it": ["conduttore", "inquilino"]}]
    assert [warning.row for warning in warnings] == [5]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([("de", "en"), ("a", "b")], "two languages"),
        ([("de", "Deutsch", "it"), ("a", "b", "c")], "Several columns"),
        ([("de", "it"), ("a", "")], "No row"),
        ([("de", "it"), ("a", "b " * 21)], "row 2, column “it”"),
    ],
)
def test_a_bad_glossary_leaves_the_earlier_one(lease, tmp_path, rows, cause):
    swiss.load_glossary(lease, write_csv(tmp_path / "terms.csv", TERMS))
    with pytest.raises(errors.BadInput, match=cause):
        swiss.load_glossary(lease, write_csv(tmp_path / "bad.csv", rows))
    assert swiss.swiss_settings(lease).glossary_file == "terms.csv"


def test_commands_on_an_encrypted_project(tmp_path, vaglio, monkeypatch):
    with project_with(
        tmp_path, ROWS, "swiss-legal", encrypt=None, passphrase=PASSPHRASE
    ) as project:
        rated(project)
        api.close_round(project)
    monkeypatch.setenv("VAGLIO_PASSPHRASE", PASSPHRASE)
    write_csv(tmp_path / "terms.csv", TERMS)
    assert "1 entry" in vaglio("swiss glossary own.vaglio --load terms.csv")
    listed = vaglio("swiss glossary own.vaglio --json")
    assert listed == [{"de": ["Vertrag"], "fr": [], "it": ["contratto"]}]
    assert "Space" in vaglio("swiss separator own.vaglio space")
    assert vaglio("swiss density own.vaglio --documents --json")[0]["terms"] == 2
    assert vaglio("swiss terms own.vaglio --json")[0]["term"] == "Vertrag"
    hints = [h for row in vaglio("swiss second-look own.vaglio --json") for h in row["hints"]]
    assert [h["expected"] for h in hints] == ["CO", "contratto", "Tribunale federale", "20 000"]
    assert "Corte suprema" in vaglio("swiss second-look own.vaglio")
    assert "No glossary" in vaglio("swiss glossary own.vaglio --remove")


def test_the_report_counts_and_quotes_nothing(lease):
    rated(lease)
    api.close_round(lease)
    add_section(pages := Pages(), swiss_summary(lease, find_round(lease, 1)))
    text = " ".join(
        PdfReader(io.BytesIO(pages.build("", "", silent))).pages[0].extract_text().split()
    )
    assert "Authority 1" in text
    assert "Corte" not in text


def open_tab(user, page):
    user.window.project.show_page(page)
    user.settle()
    bar = user.visible(QTabBar)[0]
    bar.setCurrentIndex(bar.count() - 1)
    user.settle()


def test_the_window_keeps_settings_and_shows_each_doubt(lease, tmp_path, open_window, monkeypatch):
    rated(lease)
    api.close_round(lease)
    lease.close()
    user = open_window(lease.path)
    open_tab(user, "corpus")
    monkeypatch.setattr(ask, "file_to_open", lambda *_: write_csv(tmp_path / "terms.csv", TERMS))
    user.click("Load a glossary…")
    user.settle()
    assert "“terms.csv” has 1 entry" in user.text
    user.qtbot.keyClick(user.visible(QComboBox)[-1], Qt.Key.Key_Down)
    user.settle()
    open_tab(user, "results")
    (browser,) = user.visible(DoubtBrowser)
    for _ in range(3):
        user.qtbot.keyClick(browser.table, Qt.Key.Key_Down)
    assert "“20.000” should be written “20 000”." in user.text
    assert [m.cursor.selectedText() for m in browser.pair.output.view.extraSelections()] == [
        "20.000"
    ]


def test_the_glossary_brings_no_replaced_name_back(tmp_path):
    rows = [
        ROWS[0],
        ("a", 1, "Der Vertrag bindet Hans Muster.", "Quercia", "Vincola.", "de-it", ""),
    ]
    terms = write_csv(tmp_path / "terms.csv", [("de", "it"), ("Vertrag", "patto Hans Muster")])
    with project_with(tmp_path, rows, "swiss-legal") as project:
        api.pseudonymise(project, ["Hans Muster"])
        swiss.load_glossary(project, terms)
        issue = api.start_round(project, ["Anna"], tmp_path / "out", aids=["swiss-hints"])
    hints = str(api.RaterSession(issue.files[0].file).context(0).hints)
    assert "patto" in hints and "Muster" not in hints


def test_rater_files_with_hints_are_the_same_whoever_wrote_what(tmp_path):
    swapped = {"Quercia": "Betulla", "Betulla": "Quercia"}
    other = [ROWS[0], *((*row[:3], swapped[row[3]], *row[4:]) for row in ROWS[1:])]
    written = []
    for name, rows in (("first", ROWS), ("second", other)):
        (folder := tmp_path / name).mkdir()
        project_with(folder, rows, "swiss-legal").close()
        path = edit(folder / "own.vaglio", "UPDATE project SET id = 'fixed'")
        with api.open_project(path) as project:
            swiss.load_glossary(project, write_csv(folder / "terms.csv", TERMS))
            issue = api.start_round(project, ["A", "B"], folder, seed="1", aids=["swiss-hints"])
        written.append([issued.file.read_bytes() for issued in issue.files])
    assert written[0] == written[1]
