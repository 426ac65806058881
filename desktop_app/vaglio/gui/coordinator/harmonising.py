"""The projector's view of a calibration: each item, the class's spread, and what it agrees on."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QMargins, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSlider, QCheckBox, QDialog, QLayout, QWidget

from vaglio.actions import training
from vaglio.domain.errors import VaglioError
from vaglio.domain.i18n import quoted, tr, trn
from vaglio.domain.rounds import Round
from vaglio.domain.training import Reference, Topic
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import choices
from vaglio.gui.coordinator.marked_pair import MarkedPair
from vaglio.gui.coordinator.spread import Spread
from vaglio.gui.rater.comment import CommentBox
from vaglio.gui.screen import add_full_screen_keys, toggle_full_screen
from vaglio.gui.widgets import STRETCH, Button, Notice, column, framed, label, row, scrolling
from vaglio.report import wording

Key, Scroll = Qt.Key, QAbstractSlider.SliderAction
_TEXT_SIZES = range(13, 33)


class HarmonisingView(QDialog):
    """It shows no name and no system. Each decision is saved as it is made."""

    def __init__(self, parent: QWidget, desk: Desk, round: Round, topics: Sequence[Topic]) -> None:
        super().__init__(parent)
        self._desk, self._round, self._topics, self._pixels = desk, round, topics, 16
        self.setWindowTitle(tr("Harmonisation"))
        self.marked = MarkedPair(round.grid, self._pixels)
        self.pair, self.place = self.marked.pair, label("", 17, bold=True, wrap=False)
        self.spreads = {criterion.key: Spread(criterion) for criterion in round.grid.criteria}
        for spread in self.spreads.values():
            spread.focused.connect(self._focus_on)
            spread.chosen.connect(
                lambda _, code: self._choose(None if code == self._value else code)
            )
        self._spreads = scrolling(framed(column(*self.spreads.values(), gap=0), "bare"))
        self.answer = choices([], lambda: self._choose(self.answer.currentData()))
        self.reason = CommentBox(tr("Why? Practice files show this (R)"))
        self.reason.edited.connect(lambda: self._choose(self._value))
        self.reason.left.connect(self.setFocus)
        self.is_rule = QCheckBox(tr("Make it a rule, which raters see in later rounds"))
        self.is_rule.clicked.connect(lambda: self._choose(self._value))
        self._level, self.notice = label("", 14, muted=True), Notice()
        self._level.setFixedHeight(56)
        self._level.setAlignment(Qt.AlignmentFlag.AlignTop)
        deciding = row(label(tr("The class agrees on"), bold=True, wrap=False), self.answer)
        deciding.setStretch(1, 1)
        parts = self._spreads, deciding, self._level, self.reason, self.is_rule
        side = framed(column(*parts, gap=6, margin=8))
        side.setFixedWidth(450)
        self.setLayout(column(self._header(), self.notice, row(self.marked, side), gap=6, margin=8))
        for control in (*self.findChildren(Button), self.answer, self.is_rule, self.marked.list):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # So a click leaves the keys here.
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.resize(parent.screen().availableSize().shrunkBy(QMargins(0, 40, 10, 0)))
        add_full_screen_keys(self)
        self.go_to(0)

    def _header(self) -> QLayout:
        self._back = Button(tr("Back"), lambda: self.go_to(self._number - 1), repeats=True)
        self._next = Button(
            tr("Next"), lambda: self.go_to(self._number + 1), "primary", repeats=True
        )
        self._remarks = Button("", self._show_remarks, "quiet")
        notice = wording.simulated_notice() if self._round.simulated else tr("Most disputed first")
        return row(
            *(self.place, label(notice, muted=True, wrap=False), STRETCH, self._remarks),
            Button("A−", lambda: self._resize_text(-1), "quiet", repeats=True),
            Button("A+", lambda: self._resize_text(1), "quiet", repeats=True),
            Button(tr("Full screen (F11)"), self._toggle_full_screen, "quiet"),
            *(self._back, self._next, Button(tr("Close"), self.accept)),
        )

    @property
    def _topic(self) -> Topic:
        return self._topics[self._number]

    @property
    def _value(self) -> str | None:
        agreed = self._topic.agreed.get(self._key)
        return agreed.value if agreed else None

    def go_to(self, number: int) -> None:
        if not 0 <= number < len(self._topics):
            return
        self.reason.flush()
        self._number, topic = number, self._topics[number]
        self.place.setText(tr("Item {n:,} of {items:,}", n=number + 1, items=len(self._topics)))
        self._back.setEnabled(number > 0)
        self._next.setEnabled(number + 1 < len(self._topics))
        self._remarks.setText(trn("{n} comment", "{n} comments", len(topic.remarks)))
        self._remarks.setHidden(not topic.remarks)
        self.pair.show_texts(topic.source, topic.output)
        self._focus_on(max(topic.discord, key=topic.discord.__getitem__))

    def _focus_on(self, key: str) -> None:
        self.reason.flush()
        self.setFocus()
        self._key, criterion = key, self.spreads[key].criterion
        self.marked.show_marks([mark for mark in self._topic.marks if mark.criterion == key])
        self.answer.clear()
        self.answer.addItem(tr("Nothing yet"), None)
        for option in criterion.options:
            self.answer.addItem(
                " ".join(dict.fromkeys([option.short_name, option.label])), option.code
            )
        agreed = self._topic.agreed.get(key, Reference(""))
        self.reason.show_comment(agreed.reason)
        self.is_rule.setChecked(agreed.is_rule)
        self._refresh()

    def _refresh(self) -> None:
        topic, criterion = self._topic, self.spreads[self._key].criterion
        for key, spread in self.spreads.items():
            spread.setHidden(key not in topic.votes)
            agreed = topic.agreed.get(key)
            spread.show_votes(
                topic.votes.get(key, {}), agreed.value if agreed else None, key == self._key
            )
        self._spreads.ensureWidgetVisible(self.spreads[self._key], 0, 0)
        self.answer.setCurrentIndex(max(0, self.answer.findData(self._value)))
        described = criterion.option(self._value).description if self._value else ""
        if self.reason.toPlainText() and not self._value:
            described = tr("Choose the class’s answer too, or this reason is not kept.")
        self._level.setText(described or criterion.question)
        self.is_rule.setEnabled(self._value is not None)

    def _choose(self, value: str | None) -> None:
        topic, key, number = self._topic, self._key, self._round.number
        reason, is_rule = self.reason.toPlainText(), self.is_rule.isChecked()
        topic.agreed.pop(key, None)
        if value is not None:
            topic.agreed[key] = Reference(value, reason, is_rule)
        self._refresh()
        self._desk.run(
            tr("Saving…"),
            lambda p, _: training.agree(
                p, topic.item, key, value, reason=reason, is_rule=is_rule, round=number
            ),
            lambda _: None,
            self._refuse,
        )

    def _refuse(self, error: VaglioError) -> None:
        self.notice.say(f"{tr('The last decision was not saved.')} {error}", "danger")

    def _show_remarks(self) -> None:
        dialog = QDialog(self)
        dialog.setWindowTitle(self._remarks.text())
        remarks = (label(quoted(text), self._pixels) for text in self._topic.remarks)
        listed = scrolling(framed(column(*remarks, STRETCH, gap=14), "bare"))
        closing = row(STRETCH, Button(tr("Close"), dialog.accept))
        dialog.setLayout(column(listed, closing, margin=16))
        dialog.resize(800, 520)
        dialog.open()

    def _resize_text(self, step: int) -> None:
        if self._pixels + step in _TEXT_SIZES:
            self._pixels += step
            self.pair.set_size(self._pixels)

    def _toggle_full_screen(self) -> None:
        toggle_full_screen(self)

    def _step_criterion(self, step: int) -> None:
        keys = list(self._topic.votes)
        self._focus_on(keys[(keys.index(self._key) + step) % len(keys)])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        criterion = self.spreads[self._key].criterion
        codes = {} if criterion.range else dict(zip(criterion.digits, criterion.codes, strict=True))
        shortcuts: dict[int, Callable[[], object]] = {
            Key.Key_Left: lambda: self.go_to(self._number - 1),
            Key.Key_Right: lambda: self.go_to(self._number + 1),
            Key.Key_Up: lambda: self._step_criterion(-1),
            Key.Key_Down: lambda: self._step_criterion(1),
            Key.Key_PageUp: lambda: self.pair.scroll_by(Scroll.SliderPageStepSub),
            Key.Key_PageDown: lambda: self.pair.scroll_by(Scroll.SliderPageStepAdd),
            Key.Key_Delete: lambda: self._choose(None),
            Key.Key_M: self.marked.step,
            Key.Key_R: self.reason.setFocus,
            Key.Key_Escape: self._toggle_full_screen if self.isFullScreen() else self.accept,
        }
        if event.text() in codes:
            self._choose(codes[event.text()])
        elif shortcut := shortcuts.get(event.key()):
            shortcut()

    def done(self, outcome: int) -> None:
        self.reason.flush()
        super().done(outcome)
