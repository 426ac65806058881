"""A tour of the rater's screens, in any language and size: nothing is found by its caption.

    for name, window in tour(open_file, copies(rater_files, folder)):
        ...

Each screen is showing until the next is asked for.
"""

import shutil
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt

from support import PASSPHRASE, corpus_rows, legal_rows, project_with, review
from test_practice_window import practice_file
from test_scores import SCORES
from vaglio import api
from vaglio.domain.errors import DiskFull

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier
NAME = "Maria Antonietta Bernasconi-Wyss"


class RaterFiles(NamedTuple):
    clarity: Path
    legal: Path
    arbitration: Path
    practice: Path
    scores: Path  # It is timed.
    encrypted: Path


def build_rater_files(folder, clarity, legal):
    """The samples' blank files have real texts. The other kinds are made here."""

    def study(name, rows, grid, **settings):
        (folder / name).mkdir()
        return project_with(folder / name, rows, grid, **settings)

    with study("legal", legal_rows(2), "swiss-legal", language="it") as project:
        faults = {"reference": "fail", "numbers": "minor", "integrity": "fail"}
        review(project, {(0, 0, 0): faults}, {})
        arbitration = api.arbitrate(project, NAME, folder / "arbiter").files[0].file
    with study("practice", legal_rows(2, 1), "swiss-legal", language="de") as project:
        agreed = {"reference": ("fail", "The article is another. " * 20), "numbers": ("pass",)}
        practice = practice_file(project, agreed)
    with study("scores", corpus_rows(20), SCORES) as project:
        scores = api.start_round(project, [NAME], folder / "timed", minutes=120).files[0].file
    secret = {"encrypt": True, "passphrase": PASSPHRASE}
    with study("encrypted", corpus_rows(1), "clarity", **secret) as project:
        encrypted = api.start_round(project, [NAME], folder / "secret").files[0].file
    return RaterFiles(clarity, legal, arbitration, practice, scores, encrypted)


def copies(files, folder):
    """The tour answers, marks and hands in, so each gets a folder of its own."""
    for name in files._fields:
        (folder / name).mkdir()
    return RaterFiles(*(Path(shutil.copy(f, folder / n)) for n, f in files._asdict().items()))


def tour(open_file, files):
    """Yields each screen's name and its window."""
    for name, path in files._asdict().items():
        rater = open_file(path)
        for screen in _PARTS[name](rater):
            for _ in range(3):
                rater.settle()
            yield f"{name}/{screen}", rater.window
        rater.window.close()


def _clarity(rater):
    yield "welcome"
    rater.click(rater.window.welcome.leave)
    yield "classmates"
    rater.press(Key.Key_Escape)
    rater.start()
    yield "item"
    rater.press("4c")
    yield "comment"
    rater.press(Key.Key_Escape, "s")
    yield "selecting"
    rater.press("m")
    rater.qtbot.keyClick(rater.task.aids.menu, "5")
    rater.press("f", modifier=CONTROL)
    rater.press("di")
    yield "mark and find"
    rater.press(Key.Key_Escape, Key.Key_Escape)
    rater.work.show_hand_in()
    yield "hand-in"
    rater.work.hand_in.write.click()
    yield "handed in"


def _legal(rater):
    yield "welcome"
    rater.start()
    yield "item"
    rater.task.go_to(len(rater.work.session.tasks) - 1)
    yield "document"
    word = max(rater.task.texts.document.segments[0][0].split(), key=len)
    rater.task.terms.changed.emit(word, ["di", "der"])
    rater.press("n")
    yield "key term"
    rater.press(Key.Key_F6)
    yield "running text"


def _arbitration(rater):
    yield "welcome"
    rater.start()
    yield "item"
    rater.press("2r")
    yield "rule"


def _practice(rater):
    rater.start()
    rater.press("1")
    yield "feedback"
    rater.work.show_hand_in()
    yield "tally"


def _scores(rater):
    yield "welcome"
    rater.start()
    rater.press("75")
    yield "item"
    rater.work.saver._failed(DiskFull(path=rater.path.name))
    yield "not saved"


def _encrypted(rater):
    yield "unlock"


_PARTS = {
    part.__name__.strip("_"): part
    for part in (_clarity, _legal, _arbitration, _practice, _scores, _encrypted)
}
