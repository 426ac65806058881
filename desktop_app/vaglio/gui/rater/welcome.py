"""The first screen: whose file this is, the keys, and the instructions in full."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from vaglio.domain.aids import Aid
from vaglio.domain.answers import Cover
from vaglio.domain.grid import SKIP_KEY, Scope
from vaglio.domain.i18n import tr, trn
from vaglio.gui.focus import set_order, stops
from vaglio.gui.instructions import Instructions
from vaglio.gui.language import key_name
from vaglio.gui.spoken import named
from vaglio.gui.widgets import STRETCH, Button, column, framed, label, literal, row, scrolling

_BUTTON_WIDTH = 335  # For its words, at the usual size.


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
        (key_name("Ctrl+Z"), tr("Undo")),
        (tr("Delete"), tr("Clear an answer")),
        *[("A", tr("Pass all criteria still open"))] * (passable > 1 and not cover.arbitrates),
        *[("R", tr("Record a rule"))] * cover.arbitrates,
        *[("T, N", tr("Take a key term; find it again"))] * has_documents,
        *[("S, M", tr("Select a passage; mark it"))] * (Aid.MARKS in cover.aids),
        *[("P", tr("Give a paragraph a title"))] * (Aid.TITLES in cover.aids),
        *[(key_name("Ctrl+F"), tr("Find in both texts"))] * (Aid.FIND in cover.aids),
        ("C", tr("Write a comment")),
        ("U", tr("Go to an unanswered item")),
        (tr("Page Up, Down"), tr("Scroll the texts")),
        (tr("Shift+Up, Down"), tr("Scroll the guide")),
        ("F6, F10", tr("Go to the texts; open the menu")),
        ("F1", tr("These instructions")),
    ]
    table = QGridLayout()
    table.setHorizontalSpacing(14)
    table.setVerticalSpacing(3)
    table.setColumnStretch(1, 1)
    for line, (key, effect) in enumerate(keys):
        table.addWidget(label(key, 13, bold=True, wrap=False), line, 0)
        table.addWidget(label(effect, 13, muted=True), line, 1)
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


class WelcomePage(QFrame):
    def __init__(
        self,
        cover: Cover,
        pixels: int,
        start: Callable[[], None],
        leave: Callable[[], None] | None = None,
        preferences: Sequence[QWidget] = (),
    ) -> None:
        super().__init__()
        self.instructions = Instructions(cover.grid, pixels + 1)
        self.instructions.setAccessibleName(tr("Instructions"))
        self.instructions.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.instructions.setMaximumWidth(60 * pixels)
        self._pixels = pixels
        self._is_confirmed, self._terms = False, _terms(cover)
        metrics = self.fontMetrics()
        around = metrics.horizontalAdvance(tr("I am {name}: continue (Enter)", name=""))
        self._name = metrics.elidedText(
            cover.rater, Qt.TextElideMode.ElideMiddle, _BUTTON_WIDTH - around
        )
        self.start = Button(tr("I am {name}: start (Enter)", name=self._name), start, "primary")
        self.leave = Button(tr("I am not {name}…", name=self._name), leave)
        self.leave.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.leave.setEnabled(bool(leave))
        self.terms = label(" ".join(self._terms), bold=True)
        self.start.setMinimumHeight(42)
        self.start.setFocusPolicy(Qt.FocusPolicy.TabFocus)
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
        owner = label(tr("This file belongs to"), muted=True), label(cover.rater, 28, bold=True)
        side = column(
            row(*preferences[:1], STRETCH, *preferences[1:], gap=0),
            column(*owner, gap=2),
            self.progress,
            *[self.terms] * bool(self._terms),
            column(self.start, self.leave, gap=6),
            label(saving, muted=True),
            STRETCH,
            _keys(cover),
            gap=8,
        )
        side.setContentsMargins(12, 0, 12, 0)
        self._side = named(scrolling(framed(side, "bare")), tr("Keys"))
        self._side.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # So that the arrows scroll to them.
        self._side.setFixedWidth(self._side_width)
        layout = row(STRETCH, self._side, self.instructions, STRETCH, gap=6, margin=6)
        layout.setStretch(2, 100)
        self.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(" ".join(each.text() for each in owner))
        self._describe()
        chosen = [stop for each in preferences for stop in stops(each)]
        set_order([self, self.start, self.leave, self.instructions, *chosen, self._side])
        self.instructions.give_caret()

    def _describe(self) -> None:
        """A screen reader says this when the page takes the keyboard."""
        told = self.progress.text(), self.terms.text(), self.start.text().replace("&&", "&")
        self.setAccessibleDescription("\n".join(filter(None, told)))

    def set_size(self, pixels: int) -> None:
        self._pixels = pixels
        self.instructions.set_size(pixels + 1)
        self.instructions.setMaximumWidth(60 * pixels)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    @property
    def _side_width(self) -> int:
        return 31 * max(14, self._pixels)

    def _fit(self) -> None:
        self._side.setFixedWidth(min(self._side_width, round(0.56 * self.width())))

    def show_progress(self, complete: int, items: int) -> None:
        wording = tr("Items complete: {complete:,} of {items:,}.", complete=complete, items=items)
        self.progress.setText(wording)
        if not self._is_confirmed:
            self.start.setText(literal(tr("I am {name}: continue (Enter)", name=self._name)))
        self._describe()

    def show_time(self, left: str) -> None:
        self.terms.setText(" ".join([*self._terms[:-1], f"{left}."]))

    def confirm(self) -> None:
        """From now on the page serves as the instructions."""
        self._is_confirmed = True
        self.start.setText(tr("Continue (Enter)"))
        self._describe()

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
