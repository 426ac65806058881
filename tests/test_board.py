import shutil
import sqlite3
from contextlib import closing

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from support import PASSPHRASE, SYSTEMS, answer, judge, rate
from users import Teacher
from vaglio import api
from vaglio.actions import watching
from vaglio.actions.timing import extend_time
from vaglio.actions.watching import Watcher
from vaglio.gui.coordinator.live.board_forms import ExtendForm, LatecomerForm


def answered(state):
    return [rater.answered for rater in state.raters]


def settled(watcher):
    while (state := watcher.look()).waiting:
        pass
    return state


def test_only_changed_files_are_merged_after_one_backup(stocked, files):
    api.merge(stocked, answer(files["Carla"], "1"))
    before = api.list_backups(stocked)[0].number
    watcher = Watcher(stocked, files["Anna"].parent)
    settled(watcher)
    assert watcher.look().merged == 0
    for position in range(3):
        answer(files["Anna"], "4", position)
        state = watcher.look()
        assert (state.merged, answered(state)) == (1, [position + 1, 0, 1])
    assert api.list_backups(stocked)[0].number == before + 1


def test_a_half_copied_file_is_waited_for_and_then_named(stocked, files, tmp_path, monkeypatch):
    whole = rate(files["Anna"], 4).read_bytes()
    (stick := tmp_path / "stick").mkdir()
    (arriving := stick / "Anna.vrate").write_bytes(whole[: len(whole) // 2])
    watcher = Watcher(stocked, stick)
    state = watcher.look()
    assert (state.unreadable, answered(state)) == ([], [0, 0, 0])
    monkeypatch.setattr(watching, "PATIENCE_SECONDS", 0)
    assert watcher.look().unreadable == ["Anna.vrate"]
    arriving.write_bytes(whole)
    state = watcher.look()
    assert (state.unreadable, answered(state)) == ([], [40, 0, 0])


def test_a_vanished_folder_is_waited_for(stocked, tmp_path):
    folder, away = tmp_path / "class", tmp_path / "away"
    api.start_round(stocked, ["Anna"], folder, minutes=10)
    watcher = Watcher(stocked, folder)
    folder.rename(away)
    extend_time(stocked, 5)
    assert not watcher.look().is_reachable and not folder.exists()
    answer(away / "Anna.vrate", "3").parent.rename(folder)
    assert answered(watcher.look()) == [1]
    (session := api.RaterSession(folder / "Anna.vrate")).take_posted_codes()
    assert session.clock.left_ms == 15 * 60_000


def test_watching_takes_no_lock_on_a_raters_file(stocked, files):
    with closing(sqlite3.connect(answer(files["Anna"], "4"))) as saving:
        saving.execute("BEGIN EXCLUSIVE")
        assert answered(settled(Watcher(stocked, files["Anna"].parent))) == [1, 0, 0]


@pytest.mark.parametrize("order", [1, -1])
def test_whoever_goes_on_after_handing_in_has_to_hand_in_again(stocked, files, tmp_path, order):
    own, first, second = files["Anna"], tmp_path / "first.vrate", tmp_path / "second.vrate"
    api.RaterSession(answer(own, "4")).hand_in(first)
    api.merge(stocked, [own, first] if order > 0 else [own])
    assert api.status(stocked)[0].handed_in == (order > 0)
    api.merge(stocked, [first, answer(own, "2")][::order])
    assert not api.status(stocked)[0].handed_in
    api.RaterSession(own).hand_in(second)
    api.merge(stocked, [first, own, second][::order])
    assert api.status(stocked)[0].handed_in


@pytest.mark.parametrize("usual", ["F11", "Ctrl+Meta+F"])
def test_f11_and_the_systems_own_keys_fill_the_screen(
    open_window, stocked, files, qtbot, monkeypatch, usual
):
    monkeypatch.setattr(QKeySequence, "keyBindings", lambda key: [QKeySequence(usual)])
    board = Teacher(open_window(stocked.path)).board
    board.activateWindow()
    qtbot.waitUntil(board.isActiveWindow)
    QTest.keySequence(board, QKeySequence(usual))
    assert board.isFullScreen()
    QTest.keySequence(board, QKeySequence("F11"))
    assert not board.isFullScreen()


def test_the_commands(files, vaglio):
    rate(files["Anna"], 4)
    assert "Present: 2 of 3" in vaglio("absent study.vaglio bruno")
    rows = vaglio("watch study.vaglio out --seconds 0 --json")
    assert [(row["answered"], row["absent"]) for row in rows] == [(40, 0), (0, 1), (0, 0)]
    assert "already started" in vaglio("absent study.vaglio Anna")
    assert "Present: 3 of 3" in vaglio("absent study.vaglio Bruno --undo")
    files["Carla"].write_text("junk")
    assert "Cannot be read: Carla.vrate" in vaglio("watch study.vaglio out --seconds 0", 1)
    assert "cannot be reached" in vaglio("watch study.vaglio nowhere --seconds 0", 1)


def test_a_class_on_the_board(open_window, stocked, tmp_path):
    names = [f"Student {n}" for n in range(59)]
    issue = api.start_round(stocked, names, tmp_path / "class", groups=2, minutes=45)
    for issued in issue.files[2:]:
        issued.file.unlink()
    first = rate(issue.files[0].file, 4)
    api.RaterSession(first).hand_in(first.with_stem("returned"))
    answer(issue.files[1].file, "2")
    teacher = Teacher(user := open_window(stocked.path))
    board = teacher.board
    board.mark("Student 2", True)
    teacher.look()
    assert list(map(teacher.state_of, names[:4])) == ["Handed in", "5%", "Absent", "Not started"]
    assert board.headcount.text() == "2 of 58 started · 1 handed in"
    board.add_latecomer()
    user.settle()
    (form := board.findChild(LatecomerForm)).names.setPlainText("Zeno")
    form.confirm.click()
    user.settle()
    board.extend()
    board.findChild(ExtendForm).confirm.click()
    teacher.look()
    assert api.RaterSession(tmp_path / "class" / "Zeno.vrate").clock.extend(board.code.text()) == 10
    tiles = board.tiles.tiles.values()
    assert len(tiles) == 60 and all(t.visibleRegion().boundingRect() == t.rect() for t in tiles)
    shown = " ".join(label.text() for label in board.findChildren(QLabel))
    assert "group A" in shown and not any(system in shown for system in SYSTEMS)
    answer(issue.files[1].file, "2", 1)
    teacher.look()
    board.close()
    user.settle()
    assert user.window.project.desk.overview.answered == 22


@pytest.mark.parametrize("ending", ["show_start", "close"])
def test_the_board_outlasts_a_lock_and_ends_with_the_project(
    open_window, sealed, tmp_path, monkeypatch, ending
):
    (issued,) = api.start_round(sealed, ["Anna"], tmp_path / "class").files
    returned = judge(shutil.copy(issued.file, tmp_path), passphrase=issued.passphrase)
    monkeypatch.setenv("VAGLIO_PASSPHRASE", PASSPHRASE)
    teacher = Teacher(user := open_window(sealed.path))
    user.window.lock.lock()
    shutil.copy(returned, issued.file)
    teacher.look()
    assert teacher.board.isVisible() and not teacher.board.tiles.isEnabled()
    assert teacher.state_of("Anna") == "100%"
    getattr(user.window, ending)()
    assert not teacher.board.isVisible()
