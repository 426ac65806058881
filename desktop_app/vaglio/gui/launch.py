"""Starting Qt, or saying what it lacks."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from vaglio.domain.errors import VaglioError
from vaglio.domain.files import AnyPath
from vaglio.domain.i18n import tr

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

DEBIAN_PACKAGES = (
    "libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libx11-xcb1 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-randr0 libxcb-shape0 libxcb-sync1 libxcb-xfixes0 "
    "libxkbcommon-x11-0"
)
# An interpreter that yields only every 5 ms would make the window stutter during long work.
_SWITCH_SECONDS = 0.0005


def _no_display() -> str:
    return tr(
        "Vaglio cannot open a window, because there is no display. Start it from a desktop, or "
        "connect with “ssh -X”. The commands work without one: see “vaglio --help”, or try "
        "“vaglio demo --no-window”."
    )


def _no_library(reason: object) -> str:
    return tr(
        "Vaglio cannot open a window: {reason}\nEither the display cannot be reached, or a system "
        "library is missing. On Debian or Ubuntu, install the libraries with:\n"
        "  sudo apt-get install {packages}",
        reason=reason,
        packages=DEBIAN_PACKAGES,
    )


def _start_qt() -> "QApplication":
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    heard: list[str] = []

    def leave_before_qt_aborts(kind: QtMsgType, context: object, message: str) -> None:
        heard.append(message)
        if kind == QtMsgType.QtFatalMsg:
            print(_no_library(heard[0]), file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(leave_before_qt_aborts)
    application = QApplication(["vaglio"])
    qInstallMessageHandler(None)
    return application


def launch(file: AnyPath | None = None) -> int:
    """Open the window, on a project or a rater file, and return when the last one closes."""
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        print(_no_display(), file=sys.stderr)
        return 1
    try:
        application = _start_qt()
    except ImportError as error:
        print(_no_library(error), file=sys.stderr)
        return 1
    from vaglio.gui import ask, language, theme, windows

    sys.setswitchinterval(_SWITCH_SECONDS)
    sys.excepthook = ask.report_fault
    theme.install(application)
    language.install()
    try:
        windows.open_window(None if file is None else Path(file))
    except VaglioError as error:
        is_seen = application.platformName() != "offscreen"
        if not is_seen or (sys.stderr and sys.stderr.isatty()):  # Not to a desktop's log.
            print(error, file=sys.stderr)
        if is_seen:
            ask.tell(None, str(error))
        return 1
    return application.exec()
