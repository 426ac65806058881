"""The first screen: whose file this is, the keys, and the instructions in full."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from vaglio.domain.aids import Aid
from vaglio.domain.answers import Cover
from vaglio.domain.grid import SKIP_KEY, Scope
from vaglio.domain.i18n import tr, trn
from vaglio.gui.instructions import Instructions
from vaglio.gui.widgets import STRETCH, Button, column, framed, label, literal, row

_NAME_WIDTH = 225


def _keys(cover: Cover) -> QGridLayout:
    scores = [criterion for criterion in cover.grid.criteria if criterion.range]
    digits = sorted({d for criterion in cover.grid.criteria for d in criterion.digits})
    digits = ["0", "9"] if scores else digits
    passable = sum(bool(criterion.pass_code) for criterion in cover.grid.criteria)
    has_documents = bool(cover.grid.keys_in(Scope.DOCUMENT))
    keys = [
        (f"{digits[0]} – {digits[-1]}", tr("Answer, and move to the next criterion")),
        *[(tr("75, or 07"), tr("Give a score, in two digits"))] * bool(scores),
        *[(SKIP_KEY, tr("A score does not apply"))] * any(score.skips for score in scores),
        (tr("Enter"), tr("Next item, or first missing answer")),
        (tr("Up, Down"), tr("Change criterion")),
        (tr("Left, Right"), tr("Change item")),
        (tr("Ctrl+Z"), tr("Undo")),
        (tr("Delete"), tr("Clear an answer")),
        *[("A", tr("Pass all criteria still open"))] * (passable > 1 and not cover.arbitrates),
        *[("R", tr("Record a rule"))] * cover.arbitrates,
        *[("T, N", tr("Take a key term; find it again"))] * has_documents,
        *[("S, M", tr("Select a passage; mark it"))] * (Aid.MARKS in cover.aids),
        *[("P", tr("Give a paragraph a title"))] * (Aid.TITLES in cover.aids),
        *[(tr("Ctrl+F"), tr("Find in both texts"))] * (Aid.FIND in cover.aids),
        ("C", tr("Write a comment")),
        ("U", tr("Go to an unanswered item")),
        (tr("Page Up, Down"), tr("Scroll the texts")),
        ("F1", tr("These instructions")),
    ]
    table = QGridLayout()
    table.setHorizontalSpacing(14)
    table.setVerticalSpacing(4)
    table.setColumnStretch(1, 1)
    for line, (key, effect) in enumerate(keys):
        table.addWidget(label(key, 13, bold=True, wrap=False), line, 0)
        table.addWidget(label(effect, 13, muted=True, wrap=False), line, 1)
    return table


def _terms(cover: Cover) -> list[str]:
    practice = tr("This is practice. After each answer you see the reference, and why.")
    minutes = cover.minutes + cover.timing.extra_minutes + cover.timing.own_minutes
    limit = trn(
        "The time limit is {n} minute. It runs from your start, while this window is open.",
        "The time limit is {n} minutes. It runs from your start, while this window is open.",
        minutes,
    )
    changes = tr("Words that differ between the two texts have a dotted line.")
    told = [practice] * cover.practice + [changes] * (Aid.CHANGES in cover.aids)
    return told + [limit] * bool(cover.minutes)


class WelcomePage(QWidget):
    def __init__(
        self,
        cover: Cover,
        pixels: int,
        start: Callable[[], None],
        leave: Callable[[], None] | None = None,
    ) -> None:
        super().__init__()
        self.instructions = Instructions(cover.grid, pixels + 1)
        self.instructions.setMaximumWidth(60 * pixels)
        self._is_confirmed, self._terms = False, _terms(cover)
        self._name = self.fontMetrics().elidedText(
            cover.rater, Qt.TextElideMode.ElideMiddle, _NAME_WIDTH
        )
        self.start = Button(tr("I am {name}: start (Enter)", name=self._name), start, "primary")
        self.leave = Button(tr("I am not {name}…", name=self._name), leave)
        self.leave.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.leave.setEnabled(bool(leave))
        self.terms = label(" ".join(self._terms), bold=True)
        self.start.setMinimumHeight(42)
        self.start.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        to_rate = trn("You have {n} item to rate.", "You have {n} items to rate.", cover.tasks)
        to_settle = trn(
            "You have {n} item to settle.", "You have {n} items to settle.", cover.tasks
        )
        self.progress = label(to_settle if cover.arbitrates else to_rate, 16)
        saving = tr(
            "Every answer is saved in this file as you give it. You can stop at any time, and "
            "open the file again to carry on."
        )
        if cover.arbitrates:
            saving = tr(
                "The raters disagreed on these. You see their answers without their names, and "
                "may choose any option. A rule that you record shows on later cases. Everything "
                "is saved as you go."
            )
        side = framed(
            column(
                column(
                    label(tr("This file belongs to"), muted=True),
                    label(cover.rater, 28, bold=True),
                    gap=2,
                ),
                self.progress,
                *[self.terms] * bool(self._terms),
                label(saving, muted=True),
                column(self.start, self.leave, gap=6),
                STRETCH,
                _keys(cover),
                gap=10,
                margin=12,
            ),
            "bare",
        )
        side.setFixedWidth(400)
        layout = row(STRETCH, side, self.instructions, STRETCH, gap=12, margin=12)
        layout.setStretch(2, 100)
        self.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_progress(self, complete: int, items: int) -> None:
        wording = tr("Items complete: {complete:,} of {items:,}.", complete=complete, items=items)
        self.progress.setText(wording)
        if not self._is_confirmed:
            self.start.setText(literal(tr("I am {name}: continue (Enter)", name=self._name)))

    def show_time(self, left: str) -> None:
        self.terms.setText(" ".join([*self._terms[:-1], f"{left}."]))

    def confirm(self) -> None:
        """From now on the page serves as the instructions."""
        self._is_confirmed = True
        self.start.setText(tr("Continue (Enter)"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        if event.key() in (key.Key_Return, key.Key_Enter):
            if not event.isAutoRepeat():  # The key that opened the file may still be down.
                self.start.click()
        elif event.key() in (key.Key_Escape, key.Key_F1):
            if self._is_confirmed:
                self.start.click()
        elif event.key() in (key.Key_Up, key.Key_Down, key.Key_PageUp, key.Key_PageDown):
            self.instructions.verticalScrollBar().keyPressEvent(event)
            event.accept()
        else:
            event.ignore()
