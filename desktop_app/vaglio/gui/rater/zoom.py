"""The size of all text in the rater's window, and the buttons that change it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from vaglio.domain.i18n import LANGUAGES, current_language, figure, tr
from vaglio.gui import theme
from vaglio.gui.language import language_menu
from vaglio.gui.spoken import announce, named
from vaglio.gui.widgets import Button, MenuButton, row

_SIZES = (12, 13, 14, 15, 16, 18, 20, 24, 28, 32)
_LETTERS_ACROSS, _LETTERS_DOWN = 48, 23  # The least room for the controls, in their font's size.
_SHEET = """
QLabel, QPushButton, QCheckBox, QLineEdit, QPlainTextEdit, QListView, QTreeView, QMenu,
CentredCard {{ font-size: {controls}px; }}
QMenu::item {{ padding: 3px 24px 3px 12px; }}
QMenu::item:selected {{ background: palette(highlight); color: palette(highlighted-text); }}
QLabel[heading="true"] {{ font-size: {heading}px; }}
QCheckBox::indicator, QCheckBox::indicator:unchecked {{ width: {box}px; height: {box}px; }}
"""


class Zoom(QObject):
    """The texts get the chosen size. All else follows, as far as the window has room."""

    texts_changed = Signal(int)
    controls_changed = Signal(int)

    def __init__(self, window: QWidget, usual: int) -> None:
        super().__init__(window)
        self._window, self._usual = window, usual
        chosen = theme.settings().value("text_size", 0, int)
        self.texts = next((size for size in _SIZES if size == chosen), usual)
        self.controls = usual
        self.fit()

    def percent(self, pixels: int) -> str:
        return figure(pixels / self._usual, ".0%")

    def choose(self, pixels: int) -> None:
        self.texts = pixels
        theme.settings().setValue("text_size", pixels)
        self.texts_changed.emit(pixels)
        self.fit()
        announce(self._window, tr("Text size: {percent}", percent=self.percent(pixels)))

    def step(self, steps: int) -> None:
        self.choose(_SIZES[max(0, min(_SIZES.index(self.texts) + steps, len(_SIZES) - 1))])

    def fit(self) -> None:
        window, usual = self._window, self._usual
        room = min(window.width() // _LETTERS_ACROSS, window.height() // _LETTERS_DOWN)
        controls = min(self.texts, max(room, usual))
        if controls != self.controls:
            self.controls = controls
            sizes = {"heading": max(24, controls + 6), "box": controls - 4}
            window.setStyleSheet(_SHEET.format(controls=controls, **sizes) * (controls > usual))
            self.controls_changed.emit(controls)

    def take_key(self, event: QKeyEvent) -> bool:
        key = Qt.Key
        changes: dict[int, Callable[[], None]] = {
            key.Key_Plus: partial(self.step, 1),
            key.Key_Equal: partial(self.step, 1),
            key.Key_Minus: partial(self.step, -1),
            key.Key_0: partial(self.choose, self._usual),
        }
        is_own = event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.key() in changes
        if is_own:
            changes[event.key()]()
        return bool(is_own)

    def menu(self, parent: QWidget) -> QMenu:
        menu = QMenu(parent)
        for pixels in _SIZES:
            action = menu.addAction(self.percent(pixels), partial(self.choose, pixels))
            action.setCheckable(True)
            action.setChecked(pixels == self.texts)
        return menu


class SizeButtons(QWidget):
    def __init__(self, zoom: Zoom) -> None:
        super().__init__()
        self._zoom = zoom
        smaller = Button("A−", partial(zoom.step, -1), "quiet", repeats=True)
        larger = Button("A+", partial(zoom.step, 1), "quiet", repeats=True)
        self.percent = MenuButton("", zoom.menu)
        for button, name in [
            (smaller, tr("Smaller text (Ctrl+−)")),
            (larger, tr("Larger text (Ctrl++)")),
        ]:
            named(button, name).setToolTip(name)
        self.setLayout(row(smaller, self.percent, larger, gap=0))
        zoom.texts_changed.connect(self._show)
        self._show(zoom.texts)

    def _show(self, pixels: int) -> None:
        self.percent.setText(percent := self._zoom.percent(pixels))
        self.percent.setToolTip(name := tr("Text size: {percent}", percent=percent))
        self.percent.setAccessibleName(name)


def preferences(zoom: Zoom, reword: Callable[[], object]) -> list[QWidget]:
    """The language goes by its own name, which anyone can recognise as one."""
    name = LANGUAGES[current_language()]
    language = MenuButton(f"{name}…", lambda parent: language_menu(parent, reword))
    return [named(language, tr("Language: {language}", language=name)), SizeButtons(zoom)]
