"""Runs in a child process: the coordinator's window, started as `vaglio` starts it.

A timer ticks throughout. The longest wait between two ticks is how long the window could not
answer. Each stage lasts from its click until its work is done and drawn.
"""

import json
import os
import sys
import time
import traceback

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QTabBar

from timings.command import megabytes
from vaglio.__main__ import main
from vaglio.gui import ask, launch
from vaglio.gui.coordinator.forms import Form

_TICK_MS = 2
_QUIET_TICKS = 3  # Layout and painting follow a result by a turn of the loop each.
_SECONDS_ON_A_PAGE = 0.2


def _confirm(window, fill=lambda form: None):
    (form,) = (form for form in window.findChildren(Form) if form.isVisible())
    fill(form)
    form.confirm.click()


def _preparing(window, folder, raters):
    yield None, lambda: window.open_file(folder / "before import.vaglio")
    view = window.project
    yield "Preview an import", lambda: view.take_files([folder / "corpus.csv"])
    yield "Import", lambda: _confirm(window)
    yield None, lambda: view.show_page("raters")
    from vaglio.gui.coordinator.issuing.round_form import RoundForm

    yield None, lambda: RoundForm(view, view.desk).open()
    yield "Round", lambda: _confirm(window, lambda form: form.names.setPlainText(raters))


def _collecting(window, folder):
    yield None, lambda: window.open_file(folder / "before merge.vaglio")
    view = window.project
    yield "Merge", lambda: view.take_files([folder / "files"])
    yield None, lambda: view.show_page("agreement")
    yield "Close", view.pages["agreement"].close_round.click


def _looking(window, folder):
    yield "Open the project", lambda: window.open_file(folder / "before opening.vaglio")
    view = window.project
    for key, page in view.pages.items():
        page._stale = True  # The project opened on one of them.
        yield f"Page: {page.name}", lambda key=key: view.show_page(key)
        for bar in filter(QTabBar.isVisible, page.findChildren(QTabBar)[:1]):
            for tab in filter(bar.isTabVisible, range(bar.count())):
                if tab != bar.currentIndex():
                    name = f"Page: {page.name}, {bar.tabText(tab)}"
                    yield name, lambda bar=bar, tab=tab: bar.setCurrentIndex(tab)

    def save_and_browse():
        view.pages["report"]._save_report()
        for turn, key in enumerate(view.pages):
            QTimer.singleShot(round(turn * _SECONDS_ON_A_PAGE * 1000), view.steps[key].click)

    yield "Report, while turning the pages", save_and_browse


def _stages(folder, raters):
    (window,) = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    yield window
    yield from _preparing(window, folder, raters)
    yield from _collecting(window, folder)
    yield from _looking(window, folder)


class Watch(QTimer):
    def __init__(self, application, stages):
        super().__init__(application, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._stages, self._window, self._name, self._found = stages, None, None, {}
        self._began = self._ticked = time.perf_counter()
        self._longest = self._quiet = 0
        self.timeout.connect(self._tick)
        self.start()

    def _tick(self):
        now, self._window = time.perf_counter(), self._window or next(self._stages)
        self._longest, self._ticked = max(self._longest, now - self._ticked), now
        self._quiet = 0 if self._window.jobs.worker.pending else self._quiet + 1
        if self._quiet < _QUIET_TICKS:
            return
        if self._name:
            self._found[self._name] = now - self._began, self._longest
        self._name, click = next(self._stages, (None, self._report))
        self._began = self._ticked = time.perf_counter()
        self._longest = self._quiet = 0
        click()

    def _report(self):
        print(json.dumps([self._found, megabytes()]), file=sys.stderr, flush=True)
        os._exit(0)


def _fail(*fault):
    traceback.print_exception(*fault)
    os._exit(1)


def _refuse(_, error):
    raise error


if __name__ == "__main__":
    from pathlib import Path

    from vaglio.gui.coordinator.window import CoordinatorWindow

    def start_and_watch(start=launch._start_qt):
        application = start()
        Watch(application, stages)
        return application

    os.environ["XDG_CONFIG_HOME"] = sys.argv[1]  # Not the user's own settings and recent files.
    stages = _stages(Path(sys.argv[1]), sys.argv[2].replace(",", "\n"))
    launch._start_qt, sys.argv = start_and_watch, ["vaglio"]
    ask.confirm, ask.file_to_save = lambda *_: True, lambda _, __, proposed, replace: proposed
    ask.report_fault, Form.refuse, CoordinatorWindow._refuse = _fail, _refuse, _refuse
    main()
