"""The windows' language: the one chosen in them, or else the system's."""

import os
from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from vaglio.domain import i18n
from vaglio.domain.i18n import LANGUAGES, VARIABLE, Locale, tr
from vaglio.gui.theme import settings


@cache
def _translator() -> QTranslator:
    """For Qt's own words, as in its file dialogs."""
    translator = QTranslator()
    QCoreApplication.installTranslator(translator)
    return translator


def use(locale: Locale) -> None:
    """Whatever is built from now on speaks it."""
    i18n.set_interface(locale)
    QLocale.setDefault(QLocale(locale.language + "_CH" * locale.is_swiss))
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    _translator().load(f"qtbase_{locale.language}", folder)


def install() -> None:
    if asked := os.environ.get(VARIABLE):
        use(Locale.of(asked))
    else:
        system = QLocale.system()
        use(Locale.of(str(settings().value("language", "")), *system.uiLanguages(), system.name()))


def key_name(keys: str) -> str:
    """As the local keyboard has them: `Ctrl+Z` is Strg+Z in German, and ⌘Z on a Mac."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def language_menu(parent: QWidget, rebuild: Callable[[], object]) -> QMenu:
    """Each language is named in itself, so that anyone can find their way back."""

    def choose(code: str) -> None:
        settings().setValue("language", code)
        use(i18n.current_locale()._replace(language=code))
        rebuild()

    menu = QMenu(tr("&Language"), parent)
    group = QActionGroup(menu)
    for code, name in LANGUAGES.items():
        action = group.addAction(menu.addAction(name, partial(choose, code)))
        action.setCheckable(True)
        action.setChecked(code == i18n.current_language())
    return menu
