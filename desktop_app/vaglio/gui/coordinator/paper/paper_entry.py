"""Typing booklets in, one after the other, without the mouse."""

from collections import deque

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QWidget

from vaglio.actions import entering
from vaglio.actions.entering import Booklet, Cell, Codes, Differing, Entered, Owner
from vaglio.domain import errors, limits, task_codes
from vaglio.domain.answers import COMMENT, RULE
from vaglio.domain.i18n import labelled, tr, trn
from vaglio.domain.names import first_few
from vaglio.gui import ask, theme
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import choices
from vaglio.gui.coordinator.paper.paper_grid import EntryGrid
from vaglio.gui.coordinator.paper.paper_handout import ask_which_hold
from vaglio.gui.coordinator.paper.paper_hints import (
    booklet_state,
    booklet_title,
    key_help,
    keys_here,
    unreached_warning,
)
from vaglio.gui.coordinator.paper.paper_typing import Typing
from vaglio.gui.spoken import named
from vaglio.gui.widgets import Button, Notice, column, label, row
from vaglio.report.booklet_outcomes import entered_summary


def open_paper_entry(page: QWidget, desk: Desk) -> None:
    desk.run(
        tr("Opening…"),
        lambda project, _: Codes(project),
        lambda codes: PaperEntry(page, desk, codes).open(),
    )


class PaperEntry(QDialog):
    """What is typed for a booklet stays, even behind another, until it is recorded."""

    def __init__(self, page: QWidget, desk: Desk, codes: Codes) -> None:
        super().__init__(page)
        self._desk, self._codes = desk, codes
        self.typing: Typing | None = None
        self._drafts: dict[Owner, Typing] = {}
        self._is_busy = self._has_warned = self._has_spare_key = False
        self._early_keys: deque[QKeyEvent] = deque()  # Pressed while the project was at work.
        self._writing: Cell = (0, COMMENT)
        self.setWindowTitle(tr("Enter answers from paper"))
        self.finished.connect(self.deleteLater)
        self._build()
        self.resize(min(1080, page.window().width()), 620)
        self._show(None)
        self.notice.say(tr("Type the code of a booklet’s first task, or choose its rater."))

    def _build(self) -> None:
        self.code = QLineEdit(placeholderText=tr("A task’s code"), maxLength=20)
        self.code.setFont(theme.font(16))
        named(self.code, tr("A task’s code")).setFixedWidth(200)
        self.code.textEdited.connect(self._read_code)
        self._owners = [o for o in self._codes.owners if o.round == self._desk.round_number]
        names = [tr("Choose a rater"), *(owner.rater for owner in self._owners)]
        self.rater = choices(((name, None) for name in names), self._read_rater)
        named(self.rater, tr("Rater")).setMinimumWidth(230)
        self.title, self.notice, self.grid = label("", 18, bold=True), Notice(), EntryGrid()
        self.grid.changed.connect(self._refresh)
        self.grid.refused.connect(self._refuse_key)
        self.grid.words_wanted.connect(self._start_writing)
        self.keys, self._help = label(), label("", 13, muted=True)
        self._about = label(wrap=False)
        self.words = named(QLineEdit(maxLength=limits.COMMENT_CHARACTERS), tr("Comment"))
        self.words.textEdited.connect(self._write)
        self.record = Button(tr("Record"), self._record, "primary")
        close = Button(tr("Close"), self.reject)
        for button in (self.record, close):
            button.setAutoDefault(False)
        top, bottom = row(self.title, self.code, self.rater), row(self._help, close, self.record)
        top.setStretch(0, 1)
        bottom.setStretch(0, 1)
        parts = top, self.notice, self.grid, self.keys, row(self._about, self.words), bottom
        self.setLayout(column(*parts, gap=10, margin=18))

    def _read_code(self, typed: str, *, is_complete: bool = False) -> None:
        if is_complete or len(task_codes.signs_in(typed)) >= task_codes.LENGTH:
            try:
                self._open(*self._codes.find(typed))
            except errors.VaglioError as error:
                self._alert(str(error))

    def _read_rater(self) -> None:
        if self.rater.currentIndex():
            self._open(self._owners[self.rater.currentIndex() - 1])

    def _open(self, owner: Owner, position: int | None = None) -> None:
        def opened(booklet: Booklet) -> None:
            draft = self._drafts.get(owner)
            if not (draft and draft.is_begun):
                draft = self._drafts[owner] = Typing(booklet)
            draft.booklet = booklet
            if position is not None:
                draft.pick(position, booklet.lines[position].criteria[0])
            self._show(draft)
            self._resume()

        self._wait()
        self._desk.run(
            tr("Opening…"), lambda p, _: entering.read_booklet(p, owner), opened, self._fail
        )

    def _show(self, typing: Typing | None) -> None:
        self.typing, owner = typing, typing and typing.booklet.owner
        self.code.clear()
        self.rater.setCurrentIndex(self._owners.index(owner) + 1 if owner in self._owners else 0)
        self.title.setText(booklet_title(typing.booklet) if typing else self.windowTitle())
        self._help.setText(key_help(bool(typing and typing.booklet.arbitrates)))
        for part in (self.grid, self.words, self.record):
            part.setEnabled(bool(typing))
        self.grid.show_typing(typing)
        (self.grid if typing else self.code).setFocus()

    def _refresh(self) -> None:
        self._has_warned = self._has_spare_key = False
        self.keys.setText(keys_here(self.typing) if self.typing else "")
        self.grid.setAccessibleDescription(self.keys.text())
        if self.typing and not self.words.hasFocus():
            self.notice.say(*booklet_state(self.typing))
            self._point_words(COMMENT)
        elif not self.typing:
            self._about.setText(tr("Comment"))
            self.words.clear()

    def _point_words(self, key: str) -> None:
        assert self.typing
        position, criterion = self.typing.subject
        self._writing = position, key
        name = self.typing.booklet.round.grid.criterion(criterion).label
        about = tr("Comment on task {n}", n=position + 1)
        self._about.setText(about if key == COMMENT else tr("Rule on {name}", name=name))
        self.words.setAccessibleName(self._about.text())
        self.words.setText(self.typing.text(self._writing))

    def _start_writing(self, is_rule: bool) -> None:
        assert self.typing
        self.typing.finish_score()
        self._point_words(RULE + self.typing.subject[1] if is_rule else COMMENT)
        self.words.setFocus()
        if self._writing not in self.typing.entries:  # Typed again, it must not double.
            self.words.selectAll()

    def _write(self, text: str) -> None:
        assert self.typing
        self.typing.write(self._writing, text)
        self.grid.viewport().update()

    def _refuse_key(self, sign: str) -> None:
        if self.typing and self.typing.criterion:
            name = self.typing.criterion.label
            self._alert(tr("“{key}” is not an answer to {name}.", key=sign, name=name))
        else:
            self._has_warned, self._has_spare_key = False, True
            self._alert(tr("That was a key too many. Check the grid against the booklet."))

    def _alert(self, text: str, look: str = "danger") -> None:
        QApplication.beep()  # The typist is looking at the paper.
        self.notice.say(text, look)

    def _record(self, differing: Differing = Differing.REFUSE) -> None:
        def recorded(entered: list[Entered]) -> None:
            del self._drafts[owner]
            self._show(None)
            outcome = labelled(owner.rater, entered_summary(entered))
            self.notice.say(f"{outcome} {tr('Type the next booklet’s first code.')}")
            self._resume()

        def failed(error: errors.VaglioError) -> None:
            self._fail(error)
            if isinstance(error, errors.DifferentAnswers):
                self.notice.say(tr("Nothing has been recorded yet."), "caution")
                if choice := ask_which_hold(self, str(error)):
                    self._record(choice)

        if not (typing := self.typing) or self._is_busy:
            return
        typing.finish_score()
        self.grid.viewport().update()
        owner, entries = typing.booklet.owner, dict(typing.entries)
        if (typing.unreached or self._has_spare_key) and not self._has_warned:
            self._has_warned = True
            spare = tr(
                "There was a key too many. Check the grid, or press Enter again to record it."
            )
            self._alert(
                spare if self._has_spare_key else unreached_warning(typing.unreached), "caution"
            )
            self.grid.setFocus()
            return
        self._wait()
        self._desk.change(
            tr("Saving…"),
            lambda p, _: entering.enter_booklets(p, {owner: entries}, differing=differing),
            recorded,
            failed,
        )

    def _wait(self) -> None:
        self._is_busy = True
        self.setFocus()
        self._accept_input(False)

    def _accept_input(self, accepts: bool) -> None:
        for part in (self.code, self.rater, self.grid, self.words):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not accepts)

    def _resume(self) -> None:
        self._is_busy = False
        self._accept_input(True)
        while self._early_keys and not self._is_busy:
            QApplication.sendEvent(self.focusWidget(), self._early_keys.popleft())

    def _fail(self, error: errors.VaglioError) -> None:
        self._early_keys.clear()  # They were meant for another booklet.
        self._resume()
        (self.grid if self.typing else self.code).setFocus()
        self._alert(str(error))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        focus = self.focusWidget()
        if self._is_busy:
            if not event.isAutoRepeat():
                copy = QKeyEvent(QEvent.Type.KeyPress, event.key(), event.modifiers(), event.text())
                self._early_keys.append(copy)
        elif focus is self.words and (is_enter or event.key() == Qt.Key.Key_Escape):
            self.grid.setFocus()
        elif not is_enter:
            super().keyPressEvent(event)
        elif focus is self.code:
            if self.code.text():
                self._read_code(self.code.text(), is_complete=True)
        elif self.typing and self.typing.is_begun and not event.isAutoRepeat():
            self._record()

    def reject(self) -> None:
        names = [owner.rater for owner, draft in self._drafts.items() if draft.entries]
        question = trn(
            "What you typed for {names} is not recorded.",
            "What you typed for {n} booklets is not recorded: {names}.",
            len(names),
            names=first_few(names, 10),
        )
        if not self._is_busy and (not names or ask.confirm(self, question, tr("Discard it"))):
            super().reject()
