"""Fonts and colours. Light or dark follows the system until the user chooses."""

import os
import sys
from typing import NamedTuple

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from vaglio.domain.bundled import FONTS, RESOURCES
from vaglio.gui.focus import move_ring


class Colours(NamedTuple):
    window: str
    card: str
    text: str
    muted: str
    rule: str
    accent: str
    on_accent: str
    tint: str
    caution: str
    danger: str
    marker: str
    edge: str  # Of controls. A `rule` is too faint to find one by.


LIGHT = Colours(
    *("#f1f3f6", "#ffffff", "#1c2430", "#566070", "#d0d6df"),
    *("#1f5fa8", "#ffffff", "#e4eefa", "#fdf1d6", "#fde3df", "#ffe08a", "#737d8d"),
)
DARK = Colours(
    *("#171a1f", "#22262d", "#e6e9ee", "#a3acba", "#3c434e"),
    *("#7fb2f0", "#0e1621", "#29384d", "#4a3d1c", "#582a27", "#6b5410", "#8a94a4"),
)

_current = LIGHT
_ARROWS = RESOURCES / "arrows"

_SHEET = """
#card, QTableView, QListView {{ background: {card}; border: 1px solid {rule}; border-radius: 6px; }}
#bare {{ background: transparent; border: none; }}
QPushButton {{
    background: {card}; border: 1px solid {edge}; border-radius: 5px; padding: 6px 14px; outline: 0;
}}
QPushButton:hover, QPushButton:focus {{ border-color: {accent}; }}
QPushButton:pressed {{ background: {tint}; }}
QPushButton#primary {{ background: {accent}; border-color: {accent}; color: {on_accent}; }}
QPushButton#primary:hover, QPushButton#primary:focus {{ border-color: {text}; }}
QPushButton#quiet {{ background: transparent; border-color: transparent; padding: 6px 9px; }}
QPushButton#quiet:hover, QPushButton#quiet:focus {{ background: {tint}; }}
QPushButton:disabled, QPushButton#primary:disabled {{
    background: {window}; border-color: {rule}; color: {muted};
}}
QPushButton::menu-indicator {{ width: 0; }}
QLineEdit, QPlainTextEdit, QComboBox, QSpinBox {{
    background: {card}; border: 1px solid {edge}; border-radius: 5px; padding: 2px;
}}
QLineEdit {{ padding: 5px; }}
QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {accent}; }}
QComboBox, QSpinBox {{ min-height: 22px; padding-left: 6px; }}
QComboBox QListView {{ border-color: {edge}; border-radius: 0; }}
QComboBox {{ selection-background-color: {accent}; selection-color: {on_accent}; }}
QLineEdit:disabled, QComboBox:disabled, QSpinBox:disabled {{
    background: {window}; border-color: {rule};
}}
QComboBox::drop-down, QSpinBox::up-button, QSpinBox::down-button {{ border: none; width: 20px; }}
QComboBox::down-arrow, QSpinBox::down-arrow {{ image: url("{arrows}/down.svg"); }}
QSpinBox::up-arrow {{ image: url("{arrows}/up.svg"); }}
QCheckBox, QRadioButton {{ padding: 3px 4px; outline: 0; }}
#info {{ background: {tint}; border-radius: 6px; }}
#caution {{ background: {caution}; border-radius: 6px; }}
#danger {{ background: {danger}; border-radius: 6px; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 10px; }}
QScrollBar:horizontal {{ height: 10px; }}
QScrollBar::handle {{
    background: {edge}; border-radius: 3px; margin: 2px; min-width: 6px; min-height: 6px;
}}
QScrollBar::handle:vertical {{ min-height: 30px; }}
QScrollBar::handle:horizontal {{ min-width: 30px; }}
QScrollBar::handle:disabled {{ background: transparent; }}
QScrollBar::handle:hover {{ background: {muted}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QHeaderView {{ background: transparent; }}
QHeaderView::section {{
    background: transparent; color: {muted}; border: none; border-bottom: 1px solid {rule};
    padding: 6px 10px;
}}
QTableView::item {{ padding: 0 7px; border: none; }}
QTableView::item:selected, QListView::item:selected, QTreeView::item:selected {{
    background: {tint}; color: {text}; border: solid {accent}; border-width: 1px 0;
}}
QCheckBox::indicator:unchecked, QRadioButton::indicator:unchecked {{
    background: {card}; border: 1px solid {muted}; width: 12px; height: 12px;
}}
QRadioButton::indicator:unchecked {{ border-radius: 7px; }}
QTreeView {{ background: transparent; border: none; outline: 0; }}
QTreeView::item {{ padding: 3px 0; }}
QTabBar {{ outline: 0; }}
QTabBar::tab {{ padding: 8px 14px; border-bottom: 2px solid {rule}; color: {muted}; }}
QTabBar::tab:selected {{ border-bottom-color: {accent}; color: {text}; }}
QProgressBar {{ background: {rule}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 3px; }}
"""


def settings() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Vaglio", "Vaglio")


def font(pixels: int, *, bold: bool = False) -> QFont:
    chosen = QFont("Roboto")
    chosen.setPixelSize(pixels)
    chosen.setBold(bold)
    chosen.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return chosen


def colours() -> Colours:
    return _current


def install(application: QApplication) -> None:
    """The font is bundled so that the same texts fit the same screen on every machine."""
    # Qt's file dialog would list the folders visited, whose names can be clients'.
    QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, os.devnull)
    for file in FONTS.values():
        QFontDatabase.addApplicationFont(str(file))
    application.setApplicationDisplayName("Vaglio")
    application.setWindowIcon(QIcon(str(RESOURCES / "icon.png")))
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    if sys.platform != "linux":  # There it is the default, and setting it again delays the start.
        application.setStyle("Fusion")
    application.setFont(font(14))
    application.focusChanged.connect(move_ring)
    _apply(DARK if settings().value("dark", system_is_dark, bool) else LIGHT)


def toggle_dark() -> None:
    dark = colours() is LIGHT
    settings().setValue("dark", dark)
    _apply(DARK if dark else LIGHT)


def _apply(chosen: Colours) -> None:
    global _current
    _current = chosen
    palette, role = QPalette(QColor(chosen.card), QColor(chosen.window)), QPalette.ColorRole
    for colour, roles in [
        (chosen.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (chosen.card, (role.Base, role.ToolTipBase)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.accent, (role.Highlight, role.Accent, role.Link)),
        (chosen.on_accent, (role.HighlightedText,)),
    ]:
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.muted))
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.setPalette(palette)
    application.setStyleSheet(_SHEET.format(**chosen._asdict(), arrows=_ARROWS.as_posix()))
