import threading

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDialogButtonBox,
    QHeaderView,
    QLabel,
    QMenu,
    QTabBar,
)

import catalogues
from screen_faults import cut_off, shown
from screens import tour
from vaglio.actions.samples import clarity, swiss_legal
from vaglio.domain.i18n import Locale, current_language
from vaglio.gui import language, theme, windows
from vaglio.gui.widgets import Button


@pytest.fixture
def speak(themed):
    yield lambda code: language.use(Locale.of(code))
    language.use(Locale("en"))


def words_on(window):
    yield window.windowTitle()
    for widget in shown(window):
        yield widget.accessibleName()
        yield widget.toolTip()
        if isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        elif isinstance(widget, QTabBar):
            yield from map(widget.tabText, range(widget.count()))
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QHeaderView) and widget.model():
            header = widget.model().headerData
            yield from (str(header(n, widget.orientation())) for n in range(widget.count()))


@pytest.mark.parametrize("code", ["it", "de", "fr"])
def test_every_screen_opens_translated_and_whole(code, speak, open_window, studies):
    speak(code)
    catalogue = catalogues.load(code)
    translations = {message.string for message in catalogue}
    english = {m.id for m in catalogue if isinstance(m.id, str)} - translations
    english -= {clarity.TITLE, swiss_legal.TITLE}  # The samples were made in English.
    faults = {}
    for name, window in tour(open_window, studies):
        texts = set(words_on(window))
        left = {text for text in texts if text in english and " " in text}
        for fault in (*cut_off(window), *left):
            faults.setdefault(fault, name)
    assert not faults, "\n".join(f"{name}: {fault}" for fault, name in faults.items())


def test_qts_own_buttons_and_figures_follow(speak):
    speak("de_CH")
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    assert box.buttons()[0].text().replace("&", "") == "Abbrechen"
    assert QLocale().toString(0.5) == "0.5"


def test_the_menu_reopens_the_project_in_the_language_and_it_is_remembered(
    speak, open_window, demo, qtbot, monkeypatch
):
    user = open_window(demo.project)
    menus = user.window.menuBar().findChildren(QMenu)
    next(a for menu in menus for a in menu.actions() if a.text() == "Français").trigger()
    successor = windows._open[-1]
    qtbot.waitUntil(lambda: bool(successor.project) and not successor.jobs.worker.pending)
    assert not user.window.isVisible() and successor.project.desk.path == demo.project
    assert successor.project.pages["results"].name == "Résultats"
    assert "Annuler" in [button.text() for button in successor.findChildren(Button)]
    successor.close()

    speak("en")
    monkeypatch.delenv("VAGLIO_LANG")
    language.install()
    assert current_language() == theme.settings().value("language") == "fr"


def test_a_busy_window_keeps_one_language_and_remembers_the_choice(speak, open_window, demo):
    user, finish = open_window(demo.project), threading.Event()
    user.window.jobs.worker.submit(finish.wait, lambda _: None, user.window.refuse)
    menus = user.window.menuBar().findChildren(QMenu)
    next(a for menu in menus for a in menu.actions() if a.text() == "Deutsch").trigger()
    finish.set()
    assert user.window.isVisible() and current_language() == "en"
    assert theme.settings().value("language") == "de"
