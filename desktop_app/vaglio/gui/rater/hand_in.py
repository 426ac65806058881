"""The last screen: what is missing, and the clean copy for the coordinator."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QListWidget

from vaglio.actions.rating import RaterSession, handed_in_name
from vaglio.domain.errors import VaglioError
from vaglio.domain.files import RATER_SUFFIX, unused_path
from vaglio.domain.i18n import tr, trn
from vaglio.gui import ask
from vaglio.gui.fitting import CentredCard, Flow
from vaglio.gui.rater.countdown import Countdown, TimeLabel
from vaglio.gui.rater.feedback import tally
from vaglio.gui.widgets import STRETCH, Button, Notice, column, label, restyle, row
from vaglio.gui.worker import Worker

_LISTED = 200


class HandInPage(QFrame):
    resumed = Signal(int)

    def __init__(self, session: RaterSession, worker: Worker, countdown: Countdown | None) -> None:
        super().__init__()
        self._session, self._worker = session, worker
        self._folder: Path | None = None
        self._unfinished: list[int] = []
        self.heading, self.summary = label("", 24, bold=True), label("", 15)
        self.missing = QListWidget()
        self.missing.setStyleSheet("QListView::item { padding: 5px; }")
        self.missing.setAccessibleName(tr("Items with missing answers"))
        self.missing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.missing.setCursor(Qt.CursorShape.PointingHandCursor)
        self.missing.clicked.connect(lambda index: self.resumed.emit(self._unfinished[index.row()]))
        self.place, self.notice = label(muted=True), Notice()
        self.elsewhere = Button(tr("Change folder…"), self._choose_folder)
        self.show_folder = Button(tr("Show the folder"), lambda: ask.reveal(self._target().parent))
        self.resume = Button(tr("Back to the items"), self._resume)
        self.write = Button("", self._write)
        self.tally, self.code = Notice(), Button(tr("I have a code for extra time…"))
        heading = row(self.heading)
        if countdown:
            heading.addWidget(TimeLabel(countdown))
            self.code.clicked.connect(lambda: countdown.ask_for_code(self))
        buttons = Flow(
            self.resume, self.code, STRETCH, self.elsewhere, self.show_folder, self.write
        )
        parts = (heading, self.summary, self.tally, self.missing, self.place, self.notice)
        self.setLayout(column(CentredCard(column(*parts, buttons, gap=16, margin=28), 680)))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def _target(self) -> Path:
        name = handed_in_name(self._session.cover.rater) + RATER_SUFFIX
        return unused_path((self._folder or self._session.path.absolute().parent) / name)

    def refresh(self) -> None:
        session = self._session
        unfinished, is_up = session.unfinished(), session.clock.is_up
        self._unfinished = [] if is_up else unfinished
        self.tally.say(tally(session.first_answers()) if session.cover.practice else "")
        self.missing.clear()
        for position in self._unfinished[:_LISTED]:
            names = (session.cover.grid.criterion(key).label for key in session.missing(position))
            self.missing.addItem(
                tr("Item {n}: {criteria}", n=position + 1, criteria=", ".join(names))
            )
        self.missing.setVisible(bool(self._unfinished))
        self.fit()
        if is_up:
            self.heading.setText(tr("Hand in what you have"))
            wording = tr(
                "Your answers and comments are kept. Items complete: {complete:,} of {items:,}.",
                complete=len(session.tasks) - len(unfinished),
                items=len(session.tasks),
            )
            self.summary.setText(wording)
        elif unfinished:
            left = sum(session.unanswered)
            self.heading.setText(trn("{n} answer is missing", "{n} answers are missing", left))
            self.summary.setText(
                tr("Click an item to finish it. You may also hand in what you have.")
            )
        else:
            self.heading.setText(tr("Everything is answered"))
            self.summary.setText(
                tr("Hand in writes a clean copy of your file, for the coordinator.")
            )
        self.offer_resuming()
        self.write.setText(tr("Hand in unfinished") if self._unfinished else tr("Hand in"))
        restyle(self.write, "" if self._unfinished else "primary")
        restyle(self.resume, "primary" if unfinished else "")
        self.place.setText(tr("The copy will be: {path}", path=self._target()))
        self.notice.say("")
        self._offer_writing(True)
        self._describe()

    def fit(self) -> None:
        line = max(1, self.missing.sizeHintForRow(0))
        lines = max(2, min(8, self.window().height() // 3 // line))
        self.missing.setFixedHeight(min(len(self._unfinished), lines) * line + 4)

    def _describe(self) -> None:
        """A screen reader says this when the page takes the keyboard."""
        self.setAccessibleName(self.heading.text())
        self.setAccessibleDescription(self.summary.text())

    @property
    def is_handed_in(self) -> bool:
        return not self.show_folder.isHidden()

    def offer_resuming(self) -> None:
        is_up = self._session.clock.is_up
        self.resume.setVisible(not is_up)
        self.code.setVisible(is_up)

    def _offer_writing(self, offered: bool) -> None:
        for part in (self.write, self.elsewhere, self.place):
            part.setVisible(offered)
        self.write.setEnabled(offered)
        self.show_folder.setVisible(not offered)

    def _choose_folder(self) -> None:
        if folder := ask.folder(self, tr("Folder for the copy"), self._target().parent):
            self._folder = folder
            self.refresh()

    def _resume(self) -> None:
        self.resumed.emit((self._unfinished or [self._session.position])[0])

    def _write(self) -> None:
        target = self._target()
        self.write.setEnabled(False)
        self._worker.submit(
            lambda: self._session.hand_in(target), lambda _: self._written(target), self._failed
        )

    def _written(self, path: Path) -> None:
        self.heading.setText(tr("Ready to send"))
        self.summary.setText(tr("Thank you. If you answer anything later, hand in again."))
        self.missing.hide()
        self.notice.say(tr("Give this file to the coordinator:\n{path}", path=path))
        self._offer_writing(False)
        self._describe()
        self.setFocus()

    def _failed(self, error: VaglioError) -> None:
        self.notice.say(f"{error} {tr('Choose another folder.')}", "danger")
        self.write.setEnabled(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.resumed.emit(self._session.position)
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        elif not event.isAutoRepeat():
            focused = self.focusWidget()
            if focused is self.missing:
                self.resumed.emit(self._unfinished[max(0, self.missing.currentRow())])
                return
            is_unfinished = self._session.unfinished() and not self._session.clock.is_up
            default = self.resume if is_unfinished else self.write
            (focused if isinstance(focused, Button) else default).click()
