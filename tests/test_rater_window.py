import pytest
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from support import KEYS, LEGAL, PASS_FAIL_GRID, answer, corpus_rows, edit, project_with, review
from users import SMALL_SCREEN
from vaglio import api
from vaglio.domain.answers import Response
from vaglio.gui import ask, theme
from vaglio.gui.rater.classmates import ClassmatesPage
from vaglio.gui.rater.window import RaterWindow
from vaglio.store import rater_file

Key, LEFT, CTRL = Qt.Key, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def rater(open_file, files):
    return open_file(files["Anna"]).start()


def test_six_keys_rate_an_item(rater):
    rater.press("54321", Key.Key_Return)
    assert rater.saved().options == dict(zip(KEYS, "54321", strict=True))
    assert (rater.position, rater.work.bar.saved.text()) == (1, "Saved")
    assert rater.task.texts.pair.output.view.toPlainText() == rater.work.session.tasks[1].output


def test_keys_pressed_while_the_file_loads_are_not_lost(open_file, files):
    early = open_file(files["Anna"])
    early.press(Key.Key_Return, "45")
    early.qtbot.waitUntil(lambda: early.window.work is not None)
    assert early.saved().options == {"accuracy": "4", "language": "5"}


def test_going_back_changes_an_answer_and_undo_restores_it(rater):
    rater.press("5", Key.Key_Up, "4")
    assert rater.saved().options == {"accuracy": "4"}
    rater.press(Key.Key_Right)
    rater.press("z", modifier=CTRL)
    assert (rater.saved().options, rater.position) == ({"accuracy": "5"}, 0)
    rater.press("zz", modifier=CTRL)
    assert rater.saved().options == {}


def test_enter_goes_to_the_first_missing_answer(rater):
    rater.press("3", Key.Key_Down, "3339", Key.Key_Return)
    assert (rater.position, rater.task.focus, rater.task.next.text()) == (
        0,
        "language",
        "1 to answer",
    )


def test_a_held_key_answers_once(rater):
    for repeat in (False, True, True):
        press = QKeyEvent(
            QEvent.Type.KeyPress, Key.Key_5, Qt.KeyboardModifier.NoModifier, "5", repeat
        )
        QApplication.sendEvent(rater.task, press)
    assert rater.saved().options == {"accuracy": "5"}


def test_the_mouse_does_the_same_and_a_double_click_counts_once(rater):
    rater.click(rater.task.grid.guide, rater.task.grid.guide.passages[1].box, twice=True)
    assert rater.saved().options == {"accuracy": "1"}
    for key in KEYS[1:]:
        rater.click(rater.task.grid.rows[key].buttons[3])
    rater.press(Key.Key_Return, "22222", Key.Key_Left)
    rater.click(rater.task.next, twice=True)
    assert (rater.position, list(rater.saved().options.values())) == (1, list("14444"))


def test_no_shortcut_fires_in_a_comment(rater):
    rater.press("4c", "see 12 u <b>", Key.Key_Left, Key.Key_Up, Key.Key_F1, Key.Key_Return, "5")
    saved = rater.saved()
    assert (saved.comment, saved.options) == ("see 12 u <b>", {"accuracy": "4", "language": "5"})
    rater.press(Key.Key_Right)
    assert (rater.task.comment.toPlainText(), rater.saved(1).comment) == ("", "")


def test_reopening_resumes_with_a_comment_that_was_still_being_typed(rater, open_file):
    rater.press("33333", Key.Key_Return, "2c", "half a thou")
    rater.window.close()
    again = open_file(rater.path).start()
    assert (again.position, again.task.focus) == (1, "language")
    assert again.task.comment.toPlainText() == "half a thou"


def test_answers_carry_active_time(rater):
    rater.qtbot.wait(30)
    rater.press("3")
    rater.settle()
    assert rater_file.read_rater_file(rater.path, None)[2][0].active_ms >= 25


def test_jumping_to_what_is_unanswered(rater):
    rater.press("11111", Key.Key_Return, "11111", Key.Key_Left, "u")
    assert rater.position == 2
    rater.qtbot.mouseClick(rater.work.bar.strip, LEFT, pos=QPoint(22 * 6 + 11, 12))
    assert rater.work.bar.place.text() == "Item 7 of 8"


def test_the_instructions_are_one_key_away(rater):
    rater.press(Key.Key_F1)
    instructions = rater.window.welcome.instructions
    assert instructions.isVisible() and "Accuracy takes precedence" in instructions.toPlainText()
    rater.press("5", Key.Key_F1, "4")
    assert rater.saved().options == {"accuracy": "4"}


@pytest.mark.parametrize("language", ["it", "de", "fr", "en"])
def test_two_long_texts_and_the_whole_guide_fit_a_small_screen(open_file, demo, tmp_path, language):
    with api.open_project(demo.project) as sample:
        sources = [segment.source for segment in api.read_corpus(sample).segments.values()]
    texts = [f"{source} {source}"[:2000] for source in sources]
    texts[::2] = [text.replace("\n", "\n\n") for text in texts[::2]]
    rows = [
        ("document", "source", "output"),
        *((n, text, texts[n - 1]) for n, text in enumerate(texts)),
    ]
    with project_with(tmp_path, rows, language=language) as project:
        rater = open_file(api.start_round(project, ["Anna"], tmp_path).files[0].file).start()
    for key in KEYS * len(texts):
        rater.settle()
        bars = [
            rater.task.texts.pair.source.bar,
            rater.task.texts.pair.output.bar,
            rater.task.grid.guide_area.verticalScrollBar(),
        ]
        assert [bar.maximum() for bar in bars] == [0, 0, 0]
        assert rater.task.grid.guide.passages[-1].box.bottom() <= rater.task.grid.guide.height()
        assert all(
            row.visibleRegion().boundingRect() == row.rect()
            for row in rater.task.grid.rows.values()
        )
        rater.press("3", *[Key.Key_Return] * (key == KEYS[-1]))
    assert rater.window.size().toTuple() == SMALL_SCREEN


def test_texts_stay_text_are_counted_and_scroll_together(open_file, tmp_path):
    source, output = "<b>Egregio</b> <nome> &amp;\n" * 200, "2024\n" * 100
    with project_with(
        tmp_path, [("document", "source", "output"), ("a", source, output)]
    ) as project:
        task = open_file(api.start_round(project, ["A"], tmp_path).files[0].file).start().task
    assert (
        task.texts.pair.source.view.toPlainText(),
        task.texts.pair.output.view.toPlainText(),
    ) == (
        source,
        output,
    )
    assert task.texts.pair.output.counts.text() == "100 words · 400 characters"
    QApplication.processEvents()
    task.texts.pair.source.bar.setValue(task.texts.pair.source.bar.maximum())
    assert task.texts.pair.output.bar.value() == task.texts.pair.output.bar.maximum() > 0


def test_text_size_and_darkness_are_remembered(rater, open_file, files):
    rater.press(Key.Key_Plus, Key.Key_Plus, modifier=CTRL)
    theme.toggle_dark()
    assert open_file(files["Bruno"]).start().task.texts.pair.source.view.font().pixelSize() == 16
    assert theme.colours() is theme.DARK and theme.settings().value("dark", False, bool)
    theme.toggle_dark()


def test_a_task_shows_only_the_criteria_it_asks(open_file, tmp_path):
    with project_with(tmp_path, corpus_rows(1, ["Quercia"]), PASS_FAIL_GRID) as project:
        rater = open_file(api.start_round(project, ["Anna"], tmp_path).files[0].file).start()
    rater.press("24", Key.Key_Return, "2")
    assert [key for key, row in rater.task.grid.rows.items() if row.isVisible()] == ["consistency"]
    assert rater.saved(0).options | rater.saved(1).options == {
        "numbers": "minor",
        "style": "na",
        "consistency": "fail",
    }


def test_hand_in_says_what_is_missing_and_writes_a_copy(rater, stocked):
    rater.press(*["44444", Key.Key_Return] * 7, "4444")
    rater.work.show_hand_in()
    page = rater.work.hand_in
    assert (page.heading.text(), page.missing.item(0).text()) == (
        "1 answer is missing",
        "Item 8: Retention",
    )
    rater.press(Key.Key_Return, "4", Key.Key_Return, Key.Key_Return)
    rater.settle()
    api.merge(stocked, rater.path.with_name("Anna (handed in).vrate"))
    assert (api.status(stocked)[0].answered, api.status(stocked)[0].handed_in) == (40, True)


def test_a_removed_stick_loses_no_answer(rater, tmp_path, monkeypatch):
    rater.press("5")
    rater.settle()
    rater.path.parent.rename(tmp_path / "gone")
    rater.press("4")
    rater.settle()
    assert rater.work.trouble.isVisible() and "drive removed" in rater.work.trouble.message.text()
    assert rater.work.bar.saved.text() == "Not saved"
    monkeypatch.setattr(ask, "choose", lambda *question: None)
    assert not rater.window.close()
    rater.path = tmp_path / "rescued.vrate"
    monkeypatch.setattr(ask, "file_to_save", lambda *arguments, replace: rater.path)
    rater.work.save_elsewhere()
    rater.settle()
    rater.press("3")
    assert list(rater.saved().options.values()) == ["5", "4", "3"]
    assert not rater.work.trouble.isVisible()


def test_a_sheet_can_be_read_in_the_window(rater, tmp_path, monkeypatch):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text(f"task,clarity\n{rater.work.session.tasks[0].token},2\n", encoding="utf-8")
    monkeypatch.setattr(ask, "file_to_open", lambda *arguments: sheet)
    monkeypatch.setattr(ask, "confirm", lambda *question: True)
    rater.work.read_sheet()
    assert rater.saved().options == {"clarity": "2"}
    assert rater.task.grid.rows["clarity"].buttons[1].is_chosen


def test_an_edited_file_is_refused_on_the_welcome_page(open_file, files):
    window = open_file(edit(answer(files["Anna"], "1"), "UPDATE answers SET value = '5'"))
    window.qtbot.waitUntil(window.window.notice.isVisible)
    assert "edited outside" in window.window.notice.message.text()
    assert not window.window.welcome.start.isEnabled()


def test_backspace_takes_back_the_digit_just_typed(rater):
    rater.press("54321", Key.Key_Right, Key.Key_Left, "2", Key.Key_Backspace)
    assert rater.saved().options == dict(zip(KEYS, "54321", strict=True))


def test_a_comment_can_quote_a_text(rater):
    rater.press("54321", "c", "See ")
    source = rater.task.texts.pair.source.view
    rater.click(source.viewport(), QRect(0, 0, 30, 30), twice=True)
    rater.press("c", "v", modifier=CTRL)
    rater.press(" 15", Key.Key_Return)
    assert rater.saved().comment == "See Original 15"
    assert rater.saved().options["retention"] == "1"


def test_a_comment_is_saved_during_steady_typing(rater, qtbot):
    rater.press("c")
    qtbot.waitUntil(
        lambda: rater.press("a") or bool(api.RaterSession(rater.path).response(0).comment)
    )
    assert rater.task.comment.hasFocus()


def test_a_long_first_item_opens_at_its_start(open_file, tmp_path):
    rows = [("source", "output"), ("Word. " * 2000, "Other. " * 2000)]
    with project_with(tmp_path, rows) as project:
        (issued,) = api.start_round(project, ["Anna"], tmp_path).files
    panes = open_file(issued.file).start().task.texts.pair.panes
    assert [(pane.bar.value(), pane.bar.maximum() > 0) for pane in panes] == [(0, True)] * 2


@pytest.fixture
def legal_file(legal, tmp_path):
    return api.start_round(legal, ["Anna"], tmp_path).files[0].file


def test_a_conforming_segment_takes_two_keys_and_nothing_is_answered_beforehand(
    open_file, legal_file
):
    rater = open_file(legal_file).start()
    assert (
        rater.saved().options == {}
        and "Provenance: Files" in rater.task.texts.place.view.toPlainText()
    )
    rater.press("3a")
    assert rater.saved().options == dict.fromkeys(LEGAL, "pass") | {"reference": "na"}
    rater.press("z", modifier=CTRL)
    assert rater.saved().options == {"reference": "na"}
    rater.press("a", Key.Key_Return)
    assert rater.position == 1


@pytest.fixture
def reading(open_file, tmp_path):
    """A long document in which one occurrence of a term has another rendering."""
    rows = [("document", "segment", "source", "output")] + [
        (
            "lease",
            n,
            "📌 Der Vermieter\nund so weiter" if n % 100 else "Mieters Pflicht",
            "conduttore",
        )
        for n in range(1500)
    ]
    rows[1401] = ("lease", 1400, "Mieter", "inquilino")
    with project_with(tmp_path, rows, "swiss-legal") as project:
        (issued,) = api.start_round(project, ["Anna"], tmp_path).files
    rater = open_file(issued.file).start()
    rater.task.go_to(1500)
    rater.settle()
    return rater


def test_a_term_is_followed_through_a_document(reading, monkeypatch):
    texts, terms = reading.task.texts.document, reading.task.terms

    def pick_rendering():
        top = next(top for n, top, _ in texts._visible() if n == texts.current)
        reading.click(
            texts.viewport(), QRect(texts.width() // 2 + 50, top + 10, 10, 10), twice=True
        )
        reading.press("t")

    monkeypatch.setattr(ask, "text", lambda *question: "mieter")
    reading.press("tn")
    assert terms.line.segments == list(range(0, 1500, 100))
    pick_rendering()
    reading.press("n")
    assert texts.current == 1400
    pick_rendering()
    assert reading.saved(1500).terms == {"mieter": ["conduttore", "inquilino"]}
    assert "2 different renderings" in terms.tree.topLevelItem(0).text(1)
    assert reading.saved(1500).options == {}
    reading.press("z", modifier=CTRL)
    assert reading.saved(1500).terms == {"mieter": ["conduttore"]} and texts.current == 1400


def test_a_document_scrolls_to_its_very_end(reading):
    texts = reading.task.texts.document
    texts.bar.setValue(texts.bar.maximum())
    *_, (last, top, height) = texts._visible()
    assert last == 1499 and abs(top + height - texts.viewport().height()) <= 2


def test_a_rule_belongs_to_the_criterion_just_answered(open_file, legal, tmp_path):
    review(legal, {(0, 0, 0): {"reference": "fail", "numbers": "minor"}}, {})
    rater = open_file(api.arbitrate(legal, "Carla", tmp_path).files[0].file).start()
    rater.press("2r", "One", Key.Key_Return, "4r", "Two", Key.Key_Return)
    assert rater.saved().rules == {"reference": "One", "numbers": "Two"}


def test_a_document_keeps_its_place_and_never_goes_blank(reading):
    texts, terms = reading.task.texts.document, reading.task.terms
    reading.press(*[Key.Key_PageDown] * 9)
    place = texts.first_segment()
    reading.press(Key.Key_Left, Key.Key_Right)
    assert texts.first_segment() == place > 50
    terms.only.setChecked(True)
    terms.changed.emit("nowhere", [])
    assert len(texts.shown) == 1500


def test_an_arbiters_rule_shows_on_later_cases(open_file, legal, tmp_path):
    review(legal, {(0, s, 0): {"numbers": "minor"} for s in (0, 1)}, {})
    rater = open_file(api.arbitrate(legal, "Carla", tmp_path).files[0].file).start()
    assert "Minor" in rater.task.dispute.view.toPlainText()
    rater.press("4r", "Format 1 is minor", Key.Key_Return, Key.Key_Return)
    assert rater.saved() == Response({"numbers": "minor"}, rules={"numbers": "Format 1 is minor"})
    assert rater.position == 1 and not rater.task.rule.toPlainText()
    assert "Rule. Format 1 is minor" in [
        each.text.text() for each in rater.task.grid.guide.passages
    ]


def test_a_classmates_file_is_left_unstarted_for_ones_own(open_file, stocked, files, qtbot):
    api.RaterSession(files["Carla"]).hand_in(files["Carla"].with_stem("Carla (handed in)"))
    wrong = open_file(files["Anna"])
    qtbot.waitUntil(lambda: wrong.window.work is not None)
    wrong.press(Key.Key_Escape, Key.Key_F1, "4")
    assert wrong.window.welcome.start.text() == "I am Anna: start (Enter)"
    wrong.click(wrong.window.welcome.leave)
    wrong.settle()
    names = wrong.window.findChild(ClassmatesPage).names
    assert [names.item(row).text() for row in range(names.count())] == ["Bruno", "Carla"]
    wrong.press("car", Key.Key_Return)
    (own,) = [w for w in QApplication.topLevelWidgets() if w.isVisible() and type(w) is RaterWindow]
    qtbot.waitUntil(lambda: own.work is not None)
    own.welcome.start.click()
    own.close()
    api.merge(stocked, files.values())
    assert [rater.started for rater in api.status(stocked)] == [False, False, True]


def test_closing_with_answers_that_the_handed_in_copy_lacks(open_file, files, monkeypatch):
    api.RaterSession(files["Anna"]).hand_in(files["Anna"].with_stem("Anna (handed in)"))
    rater, asked = open_file(files["Anna"]).start(), []
    monkeypatch.setattr(ask, "choose", lambda _, question, *choices: asked.append(question) or 0)
    rater.press("4")
    assert not rater.window.close() and "lacks your latest answers" in asked[0]
    rater.work.hand_in.write.click()
    rater.settle()
    assert rater.window.close() and len(asked) == 1
