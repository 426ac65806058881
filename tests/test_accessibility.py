"""The coordinator's window by keyboard, through a screen reader's interface, and in long words."""

import gettext
import importlib
import pkgutil
import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit

from screen_faults import cut_off, name_of, out_of_reach, shown, unnamed
from screens import tour
from vaglio.domain import i18n
from vaglio.domain.errors import Cancelled
from vaglio.gui import coordinator, theme
from vaglio.gui.coordinator.chart_card import ChartCard
from vaglio.gui.coordinator.figures import Table
from vaglio.gui.focus import stops
from vaglio.gui.widgets import Button

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


class Longer(gettext.NullTranslations):
    """Every message is a third longer, as in German."""

    def gettext(self, message):
        def stretched(word):
            return word[0] if word[1] else word[0] + word[0][: round(len(word[0]) * 0.42)].lower()

        return re.sub(r"(\{[^}]*\})|[^\W\d]+", stretched, message)

    def ngettext(self, singular, plural, n):
        return self.gettext(singular if n == 1 else plural)


def dialog_classes():
    """Those that are opened, and not only built upon."""
    for module in pkgutil.walk_packages(coordinator.__path__, f"{coordinator.__name__}."):
        importlib.import_module(module.name)
    found, waiting = set(), [QDialog]
    while waiting:
        waiting += (kind := waiting.pop()).__subclasses__()
        if kind.__module__.startswith(coordinator.__name__) and not kind.__subclasses__():
            found.add(kind)
    return found


def test_every_screen_is_named_reachable_and_whole_in_a_longer_language(
    open_window, studies, monkeypatch
):
    monkeypatch.setattr(i18n, "_catalogue", lambda language: Longer())
    faults, seen = {}, set()
    for name, window in tour(open_window, studies):
        seen.add(type(window))
        for check in (cut_off, unnamed, out_of_reach):
            for fault in check(window):
                faults.setdefault(fault, name)
    for kind in dialog_classes() - seen:
        faults[f"{kind.__name__} is not in the tour"] = "screens.py"
    assert not faults, "\n".join(f"{name}: {fault}" for fault, name in faults.items())


@pytest.fixture
def user(open_window, demo, qtbot):
    opened = open_window(demo.project)
    opened.window.activateWindow()
    qtbot.waitActive(opened.window)
    opened.settle()
    return opened


def press(user, key, modifier=Qt.KeyboardModifier.NoModifier):
    user.qtbot.keyClick(QApplication.focusWidget() or user.window, key, modifier)
    user.settle()
    return QApplication.focusWidget()


def test_keys_turn_the_pages_and_a_low_side_bar_follows(user):
    view = user.window.project
    user.window.setMinimumHeight(0)
    user.window.resize(1100, 420)
    assert press(user, Key.Key_1, CONTROL) is view.steps["corpus"]
    assert press(user, Key.Key_Down) is view.steps["grid"]
    assert view.pages["grid"].isVisible()
    press(user, Key.Key_PageUp, CONTROL)
    last = press(user, Key.Key_PageUp, CONTROL)
    assert last is view.steps["protection"] and view.pages["protection"].isVisible()
    assert user.window.height() == 420
    assert last.visibleRegion().boundingRect() == last.rect()


def test_the_focus_shows_and_outlives_a_rebuilding(user):
    view = user.window.project
    press(user, Key.Key_4, CONTROL)
    button = next(each for each in shown(user.window, Button) if each.text() == "Write sheets…")
    button.setFocus()
    edge = button.grab().toImage().pixelColor(button.width() // 2, 1)
    assert edge.name() == theme.colours().text
    view.desk.changed.emit()
    user.settle()
    successor = QApplication.focusWidget()
    assert successor is not button and successor.text() == "Write sheets…"
    assert not successor.visibleRegion().isEmpty()
    press(user, Key.Key_Return)
    assert user.form.windowTitle() == "Write sheets"


def test_a_chart_is_in_words_and_a_figure_opens_by_keyboard(user):
    press(user, Key.Key_8, CONTROL)
    chart, table = stops(user.visible(ChartCard)[0])[-1], user.visible(Table)[0]
    words = QAccessible.queryAccessibleInterface(chart).text(QAccessible.Text.Description)
    line, column = min(table.table.links)
    assert name_of(chart) == "Chart: Means, with 95% intervals"
    assert re.search(r"; \d\.\d\d; from \d\.\d\d to \d\.\d\d", words)
    table.setFocus()
    table.setCurrentIndex(table.model().index(line, column))
    for _ in table.table.rows:
        press(user, Key.Key_Down)
    assert (
        table.viewport().visibleRegion().contains(table.visualRect(table.currentIndex()).center())
    )
    press(user, Key.Key_Return)
    assert [type(each).__name__ for each in user.visible(QDialog)] == ["FigureDialog"]


def test_notices_are_announced_once_and_errors_at_once(user, monkeypatch):
    heard = []
    monkeypatch.setattr(
        QAccessible,
        "updateAccessibility",
        lambda event: heard.append((event.message(), event.politeness().name)),
    )
    for text in ("Saved.", "Saved.", "Merged.", ""):
        user.window.project.desk.say(text)
    assert heard == [("Saved.", "Polite"), ("Merged.", "Polite")]
    user.window.new_project()
    user.form.refuse(Cancelled())
    assert heard[-1] == (str(Cancelled()), "Assertive")
    assert name_of(user.form.findChild(QLineEdit)) == "Title"
