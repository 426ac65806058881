"""What a firm meets between importing its originals and the second look."""

from pypdf import PdfReader
from PySide6.QtWidgets import QScrollArea, QTabBar

from support import judge, project_with, write_csv
from test_swiss import ROWS, TERMS
from vaglio import api
from vaglio.domain.i18n import speaking
from vaglio.domain.marks import Mark, Side
from vaglio.gui import ask
from vaglio.gui.coordinator.importing.import_form import ImportForm

HEADERS = ("document", "source", "system", "output", "direction")
RIGHT = [HEADERS, ("lease", "Der Vertrag gilt.", "Quercia", "L’accordo vale.", "de-it")]


def printed(path):
    return " ".join(word for page in PdfReader(path).pages for word in page.extract_text().split())


def open_tab(user, name):
    bar = user.visible(QTabBar)[0]
    bar.setCurrentIndex([bar.tabText(n) for n in range(bar.count())].index(name))
    user.settle()


def test_undescribed_documents_are_not_called_the_only_cell(tmp_path):
    rows = [*RIGHT, ("loan", "Er zahlt.", "Quercia", "Paga.", "")]
    with project_with(tmp_path, rows, "swiss-legal") as project:
        (thin,) = (text for text in api.check_corpus(project) if text.startswith("Thin"))
    assert "documents with no direction or sector" in thin and "de-it" in thin


def test_the_export_says_how_translations_come_back(open_window, tmp_path):
    with project_with(tmp_path, [row[:2] for row in RIGHT], "swiss-legal") as project:
        api.pseudonymise(project)
        user = open_window(project.path)
        assert "Add a column for each system" in user.text
        open_tab(user, "Pseudonyms")
        assert "Add a column for each system" in user.text
        open_tab(user, "Documents")
        user.click("Describe…")
        assert user.form.boxes["direction"].lineEdit().placeholderText() == "For example: de-it"


def test_an_import_s_options_are_not_cut_off_in_german(open_window, stocked, tmp_path):
    user = open_window(stocked.path)
    with speaking("de"):
        form = ImportForm(
            user.window, user.window.project.desk, [write_csv(tmp_path / "t.csv", ROWS)]
        )
        form.open()
        user.settle()
    side = form.findChild(QScrollArea)
    assert form.correct.isVisible() and side.isAncestorOf(form.correct)
    assert side.widget().width() <= side.viewport().width()
    form.reject()


def test_an_arbiter_s_sheet_lists_the_raters_marks(tmp_path):
    with project_with(tmp_path, RIGHT, "swiss-legal") as project:
        anna, bruno = api.start_round(project, ["Anna", "Bruno"], tmp_path / "out").files
        session = api.RaterSession(judge(anna.file, lambda _: {"terminology": "fail"}))
        session.mark(0, Mark(Side.OUTPUT, 2, 9, "terminology", "Not the usual word"))
        session.save()
        api.merge(project, [anna.file, judge(bruno.file, lambda _: {})])
        (issued,) = api.arbitrate(project, "Carla", tmp_path / "arbiter").files
    api.write_sheet(api.RaterSession(issued.file), sheet := tmp_path / "sheet.csv")
    assert "Terminology · Translation “accordo” · Not the usual word" in sheet.read_text("utf-8")
    api.write_sheet(api.RaterSession(issued.file), booklet := tmp_path / "booklet.pdf")
    assert "Not the usual word" in printed(booklet)


def test_a_client_named_in_the_parameters_stays_out_of_the_report(tmp_path):
    rows = [*RIGHT, (*RIGHT[1][:2], "Betulla", "Il contratto vale.", "de-it")]
    with project_with(tmp_path, rows, "swiss-legal") as project:
        api.pseudonymise(project, ["Zgraggen"])
        api.describe_run(project, "Quercia", parameters="Glossary of Zgraggen")
        api.describe_run(project, "Betulla", parameters="None")
        issue = api.start_round(project, ["Anna", "Bruno"], tmp_path / "out")
        api.merge(project, [judge(each.file, lambda _: {}) for each in issue.files])
        api.close_round(project)
        api.write_report(project, report := tmp_path / "report.pdf")
    assert printed(report).count("Glossary of") == 2 and "Zgraggen" not in printed(report)


def test_an_empty_second_look_offers_a_glossary(open_window, tmp_path, monkeypatch):
    with project_with(tmp_path, RIGHT, "swiss-legal") as project:
        issue = api.start_round(project, ["Anna", "Bruno"], tmp_path / "out")
        api.merge(project, [judge(each.file, lambda _: {}) for each in issue.files])
        api.close_round(project)
        user = open_window(project.path)
        user.click("Results")
        open_tab(user, "Second look")
        assert "Nothing found" in user.text and "Automatic checks compared" in user.text
        monkeypatch.setattr(ask, "file_to_open", lambda *_: write_csv(tmp_path / "g.csv", TERMS))
        user.click("Load a glossary…")
        assert "contratto" in user.text and "Nothing found" not in user.text


def test_the_sample_has_faults_that_both_raters_missed(legal_demo):
    with api.open_project(legal_demo.project) as project:
        assert api.second_look(project).doubts
