import shutil

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog

from support import PASSPHRASE, project_with
from test_pseudonyms import ORIGINALS, sources
from vaglio import api
from vaglio.domain import places
from vaglio.gui import ask, locking, theme, windows


def type_passphrase(window, text):
    (page,) = (each for each in window.findChildren(locking.UnlockPage) if each.isVisible())
    page.field.setText(text)
    page.field.returnPressed.emit()


def idle(lock):
    lock.last_sign -= 60 * locking.IDLE_MINUTES + 1
    lock.check()


@pytest.fixture
def unlocked(open_window, sealed):
    user = open_window(sealed.path)
    type_passphrase(user.window, PASSPHRASE)
    user.settle()
    return user


def test_a_legal_project_is_created_encrypted_with_a_recovery_sheet(
    open_window, tmp_path, monkeypatch
):
    user = open_window()
    user.click("New project…")
    form = user.form
    form.title.setText("Müller v Meier")
    form.grid.setCurrentIndex(form.grid.findData("swiss-legal"))
    form.grid.activated.emit(0)
    assert form.encrypt.isChecked() and "nobody can recover it" in user.text
    user.click("Create")
    assert "passphrases differ" in user.text
    form.passphrase.again.setText(passphrase := form.passphrase.first.text())
    user.click("Create")
    for folder, outcome in [("", "never saved with"), ("safe", "Print it, then delete it")]:
        monkeypatch.setattr(ask, "file_to_save", lambda *a, f=folder, **k: tmp_path / f / "s.pdf")
        user.click("Save as a PDF…")
        assert outcome in user.text
    assert api.open_project(tmp_path / "Müller v Meier.vaglio", passphrase).is_encrypted
    assert "Müller" not in theme.settings().value("recent")


def test_a_wrong_passphrase_can_be_corrected(open_window, sealed):
    user = open_window(sealed.path)
    type_passphrase(user.window, "a wrong one")
    user.settle()
    assert "does not open" in user.text and not user.window.project
    type_passphrase(user.window, PASSPHRASE)
    user.settle()
    assert "Quercia" in user.text


def test_an_idle_project_locks_and_keeps_what_was_typed(unlocked):
    user = unlocked
    user.click("Raters")
    user.click("Issue rater files…")
    user.form.names.setPlainText("Anna")
    user.window.lock.check()
    assert "Locked" not in user.text
    idle(user.window.lock)
    assert user.text.startswith("Locked") and not user.visible(QDialog)
    type_passphrase(user.window, "a wrong one")
    assert user.text.startswith("Locked")
    type_passphrase(user.window, PASSPHRASE)
    assert user.form.names.toPlainText() == "Anna"


def test_ctrl_l_locks_over_a_form_and_typing_resumes_where_it_was(unlocked, qtbot):
    user = unlocked
    user.click("Raters")
    user.click("Issue rater files…")
    form = user.form
    qtbot.waitUntil(form.isActiveWindow)
    form.panel.setFocus()
    qtbot.keyClick(form.windowHandle(), Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: user.text.startswith("Locked"))
    type_passphrase(user.window, PASSPHRASE)
    assert form.isVisible() and form.focusWidget() is form.panel


def test_locking_cancels_a_question(unlocked):
    QTimer.singleShot(0, unlocked.window.lock.lock)
    assert ask.choose(unlocked.window, "Sure?", "Remove") is None
    assert unlocked.text.startswith("Locked") and not unlocked.window.lock.hides_a_form


def test_issuing_shows_the_slips_and_the_coordinator_needs_none(unlocked, sealed, qtbot):
    user = unlocked
    user.click("Raters")
    user.click("Issue rater files…")
    user.form.names.setPlainText("Anna, Bruno")
    user.click("Write the rater files")
    assert all(slip.passphrase in user.text for slip in api.slips(sealed))
    user.click("Close")
    user.click("Open as this rater")
    qtbot.waitUntil(lambda: windows._open[-1].work is not None)
    windows._open[-1].close()


def test_changing_the_passphrase_needs_the_present_one(unlocked, sealed):
    user = unlocked
    user.click("Protection")
    user.click("Change the passphrase…")
    form = user.form
    form.new.again.setText(new := form.new.first.text())
    form.current.setText("a wrong one")
    user.click("Change the passphrase")
    assert "does not open" in user.text
    form.current.setText(PASSPHRASE)
    user.click("Change the passphrase")
    assert "Recovery sheet" in user.text and user.window.project.desk.opens(new)
    api.open_project(sealed.path, new).close()


def test_a_rater_unlocks_answers_and_is_locked_when_idle(open_file, sealed, tmp_path):
    (issued,) = api.start_round(sealed, ["Anna"], tmp_path / "out").files
    rater = open_file(issued.file)
    for passphrase in (PASSPHRASE, issued.passphrase.upper()):
        assert rater.window.work is None
        type_passphrase(rater.window, passphrase)
        rater.settle()
    rater.start()
    rater.window.lock.last_sign = 0
    rater.qtbot.keyClick(rater.window.windowHandle(), "1")
    rater.window.lock.check()
    assert rater.task.isVisible()
    idle(rater.window.lock)
    rater.press("22", Qt.Key.Key_F1)
    assert not rater.task.isVisible() and not rater.window.welcome.isVisible()
    type_passphrase(rater.window, issued.passphrase)
    rater.press("1")
    rater.settle()
    options = api.RaterSession(issued.file, issued.passphrase).response(0).options
    assert options == {"reference": "pass", "terminology": "pass"}


@pytest.mark.parametrize(
    "folder", ["tmp/pid-412", "AppData/Local/Microsoft/Windows/INetCache/Content.Outlook/Q1"]
)
def test_answers_to_a_mail_attachment_outlive_its_folder(open_file, files, tmp_path, folder):
    for digits in ("54", "32"):
        (tmp_path / folder).mkdir(parents=True)
        rater = open_file(tmp_path / shutil.copy(files["Anna"], tmp_path / folder))
        rater.qtbot.waitUntil(lambda window=rater.window: "instead" in window.notice.message.text())
        rater.start().press(digits)
        rater.window.close()
        shutil.rmtree(tmp_path / folder)
    (kept,) = places.lasting_folder().iterdir()
    assert list(api.RaterSession(kept).response(0).options.values()) == list("5432")


def test_a_backup_is_restored_from_the_page(open_window, stocked):
    api.remove_texts(stocked, "Quercia")
    user = open_window(stocked.path)
    user.click("Protection")
    user.click("Restore this backup…")
    user.click("Corpus")
    assert "Quercia" in user.text


def test_a_project_that_will_not_open_offers_its_backup(open_window, stocked, files):
    stocked.close()
    stocked.path.write_bytes(stocked.path.read_bytes()[:9000])
    user = open_window(stocked.path)
    assert "damaged" in user.text
    user.click("Restore the latest backup…")
    assert "Carla" in user.text


def test_reviewing_pseudonyms(open_window, tmp_path):
    with project_with(tmp_path, ORIGINALS, "swiss-legal") as project:
        user = open_window(project.path)
        user.click("Pseudonymise…")
        form = user.form
        (company,) = form.tree.findItems("Alpina Holz AG", Qt.MatchFlag.MatchExactly)
        form.tree.setCurrentItem(company)
        assert "schuldet der [Alpina Holz AG] CHF" in form.occurrences.item(0).text()
        company.setCheckState(0, Qt.CheckState.Unchecked)
        assert form.reading.view.find("Zwirbel") and form.own.text() == "Zwirbel"
        user.click("Add")
        form.tree.currentItem().setText(3, "Q.")
        user.click("Replace what is ticked")
        first, _, last = sources(project)
    assert "Alpina Holz AG" in first and "Müller" not in first and last.endswith("hörte Q. an.")
