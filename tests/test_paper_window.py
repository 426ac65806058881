import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from support import answer, corpus_rows, project_with
from test_paper import codes_in, filled, pages_of, recorded
from test_scores import SCORES
from vaglio import api
from vaglio.actions.entering import answers_by_origin
from vaglio.gui import ask
from vaglio.gui.coordinator.paper.paper_entry import PaperEntry, open_paper_entry

KEYS = {"\n": Qt.Key.Key_Return, "<": Qt.Key.Key_Backspace, "#": Qt.Key.Key_Delete}


class Typist:
    def __init__(self, user):
        self.user = user
        open_paper_entry(user.window.project, user.window.project.desk)
        user.settle()
        (self.entry,) = user.visible(PaperEntry)

    def type(self, keys):
        """Without waiting for the project in between."""
        for key in keys:
            QTest.keyClick(self.entry.focusWidget(), KEYS.get(key, key))
        self.user.settle()
        return self.entry.notice.message.text()


@pytest.fixture
def typist_of(open_window):
    return lambda project: Typist(open_window(project.path))


def test_two_booklets_without_a_pause(typist_of, stocked, files):
    anna, bruno = codes_in(files["Anna"]), codes_in(files["Bruno"])
    typist = typist_of(stocked)
    first = f"{anna[0].lower()}41<5 32cUnclear, 2 slips\n{'12345' * 7}\n"
    assert "Bruno: 40 new answers." in typist.type(f"{first}{bruno[0]}{'3' * 40}\n")
    given = recorded(stocked, anna[0])
    assert given.options == {"accuracy": "4", "language": "5", "improvement": "3", "retention": "2"}
    assert given.comment == "Unclear, 2 slips"
    assert answers_by_origin(stocked) == {"paper": 79}
    assert "nothing new" in typist.type(first)


def test_slips_are_caught(typist_of, stocked, files):
    typist, code = typist_of(stocked), codes_in(files["Anna"])[0]
    assert "not a task’s code" in typist.type("2222222")
    assert "“7” is not an answer to Language" in typist.type("<" * 7 + f"{code}\n47")
    assert "1 cell got no key" in typist.type("3" * 38 + "\n")
    assert "a key too many" in typist.type("33")
    assert "a key too many" in typist.type("\n")
    assert answers_by_origin(stocked) == {}


def test_a_code_leads_to_its_task(typist_of, stocked, files):
    codes = codes_in(files["Anna"])
    typist_of(stocked).type(f"{codes[2]}54321\n\n")
    assert [len(recorded(stocked, code).options) for code in codes[:3]] == [0, 0, 5]


def test_nothing_typed_is_lost(typist_of, stocked, files, monkeypatch):
    typist = typist_of(stocked)
    entry, code = typist.entry, codes_in(files["Anna"])[0]
    typist.type(f"{code}12345")
    for rater in (2, 1):
        entry.rater.setCurrentIndex(rater)
        entry.rater.activated.emit(rater)
        typist.user.settle()
        monkeypatch.setattr(ask, "confirm", lambda *question: False)
        entry.reject()
        assert entry.isVisible()
    assert "Anna: 6 new answers, 34 answers missing" in typist.type("4\n\n")


@pytest.mark.parametrize(("choice", "kept"), [(None, "5"), (0, "5"), (1, "4")])
def test_a_different_answer_is_asked_about(typist_of, stocked, files, monkeypatch, choice, kept):
    api.merge(stocked, answer(answer(files["Anna"], "5"), "2", key="language"))
    asked, code = [], codes_in(files["Anna"])[0]
    monkeypatch.setattr(ask, "choose", lambda _, text, *choices: asked.append(text) or choice)
    typist_of(stocked).type(f"{code}4 1\n\n")
    assert "“5” is recorded" in asked[0]
    rest = {} if choice is None else {"clarity": "1"}
    assert recorded(stocked, code).options == {"accuracy": kept, "language": "2", **rest}


def test_scores_and_erasing(typist_of, tmp_path):
    with project_with(tmp_path, corpus_rows(2), SCORES) as project:
        codes = codes_in(api.start_round(project, ["Anna"], tmp_path / "out").files[0].file)
        typist = typist_of(project)
        typist.type(f"{codes[0]}1001" + "7 2" + "x3" + "9<851\n")
        scores = [recorded(project, code).options["meaning"] for code in codes]
        assert scores == ["100", "7", "na", "85"]
        assert "1 answer erased" in typist.type(f"{codes[0]}#\n")


def test_handing_out_and_taking_back(open_window, stocked, files, tmp_path, monkeypatch):
    user, opened = open_window(stocked.path), []
    monkeypatch.setattr(ask, "file_to_save", lambda *_, **__: tmp_path / "class.pdf")
    monkeypatch.setattr(ask, "reveal", opened.append)
    user.window.project.desk.page_wanted.emit("raters")
    user.settle()
    user.click("Print booklets…")
    user.click("Save and open the PDF…")
    assert "Wrote 3 booklets" in user.text and "Carla" in pages_of(opened[0])[-1]
    user.click("Write sheets…")
    folder = user.form.place.folder
    user.click("Write the sheets")
    sheets = [filled(folder / "Anna.xlsx", E2=4), filled(folder / "Bruno.xlsx", E2=3)]
    api.merge(stocked, answer(files["Anna"], "5"))
    monkeypatch.setattr(ask, "files_to_open", lambda *_: sheets)
    monkeypatch.setattr(ask, "choose", lambda *_: 1)
    user.click("Merge sheets…")
    assert "2 sheets merged: 1 new answer, 1 answer changed" in user.text
    assert answers_by_origin(stocked) == {"sheet": 2}


def test_a_dropped_sheet_is_merged_and_a_dropped_corpus_is_not(
    open_window, stocked, files, tmp_path
):
    api.write_sheets(stocked, folder := tmp_path / "sheets")
    filled(folder / "Anna.xlsx", E2=4)
    user = open_window(stocked.path)
    user.drop(folder)
    assert "3 sheets merged" in user.text and answers_by_origin(stocked) == {"sheet": 1}
    user.drop(tmp_path / "corpus.csv")
    assert user.form.confirm.text() == "Import"
