"""Asking for a passphrase, and hiding an encrypted file from passers-by."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QWindow
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QDialog,
    QLineEdit,
    QMainWindow,
    QMessageBox,
    QWidget,
)
from shiboken6 import isValid

from vaglio.domain.i18n import tr
from vaglio.gui import theme
from vaglio.gui.fitting import CentredCard
from vaglio.gui.widgets import STRETCH, Button, Notice, column, label, row

IDLE_MINUTES = 10
_CHECKED_EVERY_MS, _SETTLED_MS = 5_000, 100
_LOCK_KEYS = QKeyCombination(Qt.KeyboardModifier.ControlModifier, Qt.Key.Key_L)
_SIGNS_OF_LIFE = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel)


class PassphraseField(QLineEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Passphrase"))
        self.reveal(False)

    def reveal(self, shown: bool) -> None:
        self.setEchoMode(QLineEdit.EchoMode.Normal if shown else QLineEdit.EchoMode.Password)
        hints = Qt.InputMethodHint  # So that no input method learns it.
        self.setInputMethodHints(hints.ImhSensitiveData | hints.ImhNoPredictiveText)


class UnlockPage(QWidget):
    def __init__(self, heading: str, text: str, attempt: Callable[[str], object]) -> None:
        super().__init__()
        self._attempt = attempt
        self.field, self.notice = PassphraseField(), Notice()
        self.field.setAccessibleDescription(f"{heading}\n{text}")
        self.field.setFont(theme.font(18))
        self.field.returnPressed.connect(self._submit)
        self._open = Button(tr("Unlock"), self._submit, "primary")
        self._shown = QCheckBox(tr("Show what I type"))
        self._shown.toggled.connect(self.field.reveal)
        parts = label(heading, 22, bold=True), label(text), self.field, self.notice
        content = column(*parts, row(self._shown, STRETCH, self._open), gap=14, margin=28)
        self.setLayout(column(CentredCard(content, 560)))
        self.setFocusProxy(self.field)

    def _submit(self) -> None:
        if self.field.text() and self._open.isEnabled():
            self._open.setEnabled(False)
            self._attempt(self.field.text())

    def refuse(self, reason: object) -> None:
        self.notice.say(str(reason), "danger")
        self._open.setEnabled(True)
        self.field.selectAll()
        self.field.setFocus()


class IdleLock(QObject):
    """It covers the window and keeps everything under it, so nothing typed or unsaved is lost."""

    changed = Signal()

    def __init__(
        self, window: QMainWindow, opens: Callable[[str], bool], is_busy: Callable[[], bool]
    ) -> None:
        super().__init__(window)
        self._window, self._opens, self._is_busy = window, opens, is_busy
        self.page: UnlockPage | None = None
        self._hidden: list[QWidget] = []
        self.last_sign = time.time()  # The wall clock, since a sleeping computer is idle too.
        self._timer = QTimer(self, interval=_CHECKED_EVERY_MS)
        self._timer.timeout.connect(self.check)
        self._timer.start()
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        # Not the application's own filter, through which every repaint would pass.
        application.focusWindowChanged.connect(self._watch)
        self._watch(window.windowHandle())

    def _watch(self, handle: QWindow | None) -> None:
        own = self._window.windowHandle()
        if handle and own and (handle is own or own.isAncestorOf(handle)):
            handle.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.keyCombination() == _LOCK_KEYS:
            QTimer.singleShot(0, self, self.lock)  # Here, since a dialog hides the menu's shortcut.
        elif event.type() in _SIGNS_OF_LIFE:
            self.last_sign = time.time()
        elif self.page and event.type() == QEvent.Type.Resize:
            QTimer.singleShot(0, self, self._fit)
        return False

    @property
    def hides_a_form(self) -> bool:
        return any(isinstance(part, QDialog) for part in self._hidden)

    def check(self) -> None:
        is_idle = abs(time.time() - self.last_sign) > 60 * IDLE_MINUTES
        if self.page or (is_idle and not self._is_busy()):
            self.lock()

    def lock(self) -> None:
        window, was_in_front = self._window, QApplication.activeWindow() is not None
        while popup := QApplication.activePopupWidget():
            popup.hide()
        for dialog in filter(QWidget.isVisible, window.findChildren(QDialog)[::-1]):
            is_form = dialog.windowModality() == Qt.WindowModality.WindowModal
            if is_form and not isinstance(dialog, QMessageBox):
                self._hide(dialog)
            else:  # Somebody waits for its answer, which is now no.
                dialog.reject()
        if self.page:
            return
        self._focus = [part.focusWidget() for part in (window, *self._hidden)]
        self._takes_drops = window.acceptDrops()
        for part in filter(None, (window.centralWidget(), window.menuWidget())):
            self._hide(part)
            part.setEnabled(False)  # Or its shortcuts would still work.
        window.setAcceptDrops(False)
        text = tr(
            "Nothing is lost. To carry on, type the passphrase of “{file}”.",
            file=window.windowTitle(),
        )
        self.page = UnlockPage(tr("Locked"), text, self._unlock)
        self.page.setParent(window)
        self._fit()
        self.page.show()
        self.page.setFocus()
        if was_in_front:  # The dialog that had the keyboard is gone.
            QTimer.singleShot(_SETTLED_MS, window, window.activateWindow)
        self.changed.emit()

    def _hide(self, part: QWidget) -> None:
        self._hidden.append(part)
        part.hide()

    def _fit(self) -> None:
        if self.page:
            self.page.setGeometry(self._window.rect())

    def _unlock(self, passphrase: str) -> None:
        assert self.page
        if not self._opens(passphrase):
            self.page.refuse(tr("That is not the passphrase."))
            return
        self.page.hide()
        self.page.deleteLater()
        self.page, self.last_sign = None, time.time()
        self._window.setAcceptDrops(self._takes_drops)
        while self._hidden:
            part = self._hidden.pop()
            part.setEnabled(True)
            part.show()
        self.changed.emit()
        # Last, or what was being typed as a comment would go on as answers.
        for focus in self._focus:
            if focus and isValid(focus) and focus.isVisible():
                focus.setFocus()
