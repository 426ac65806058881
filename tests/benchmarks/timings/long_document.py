"""Runs in a child process: a whole document in the rater's window, and in a bare `QTextEdit`."""

import json
import os
import sys
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication, QTextEdit
from synthetic import write_corpus

from timings.measuring import seconds
from vaglio import api
from vaglio.gui import theme
from vaglio.gui.rater.window import RaterWindow

SIXTY_PAGES = 1_200  # Segments of 25 words.


def drawn(change, times=1):
    return median(
        seconds(lambda n=n: (change(n), QApplication.processEvents())) for n in range(times)
    )


def started_window(folder):
    rows = write_corpus(folder / "long.csv", SIXTY_PAGES, 1, 25, per_document=SIXTY_PAGES)
    with api.new_project(folder / "long.vaglio", "swiss-legal", encrypt=False) as project:
        api.import_corpus(project, rows)
        window = RaterWindow(api.start_round(project, "A", folder).files[0].file)
    window.show()
    while not window.work:
        QApplication.processEvents()
    window.start()
    return window


def measure(window):
    page, whole = window.work.task, window.work.session.tasks[-1]
    bare = QTextEdit()
    bare.resize(page.texts.size())
    bare.show()
    window.worker.wait()
    drawn(lambda _: None, 3)

    def lay_out(_):
        bare.setPlainText(whole.source + whole.output)
        bare.document().size()

    words = list(dict.fromkeys(word for word in whole.source.split() if word.isalpha()))
    return [
        ("Open", drawn(lambda _: page.go_to(whole.position)), drawn(lay_out)),
        (
            "Scroll a step",
            drawn(lambda n: page.texts.document.bar.setValue(200 * n), 200),
            drawn(lambda n: bare.verticalScrollBar().setValue(200 * n), 200),
        ),
        ("Add a key term", drawn(lambda n: page.terms.changed.emit(words[n], ["di"]), 20), None),
    ]


if __name__ == "__main__":
    os.environ["XDG_CONFIG_HOME"] = sys.argv[1]
    theme.install(QApplication())
    print(json.dumps(measure(started_window(Path(sys.argv[1])))), file=sys.stderr, flush=True)
    os._exit(0)
