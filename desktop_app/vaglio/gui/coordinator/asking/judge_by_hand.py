"""Going through a judge's prompts: copy one, paste the reply, see what was read."""

from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QWidget

from vaglio.actions import judging, judging_by_hand
from vaglio.actions.judging_replies import reading_of
from vaglio.domain.errors import VaglioError
from vaglio.domain.files import unused_path
from vaglio.domain.i18n import tr
from vaglio.domain.judging import Judge, JudgeStatus, Question, whole_prompt
from vaglio.gui import ask
from vaglio.gui.coordinator.asking.judge_record import PromptPane, conclude, pane
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.widgets import STRETCH, Button, Notice, column, label, row
from vaglio.report import judge_views


def carry(page: QWidget, desk: Desk, judge: Judge, *, again: bool = False) -> None:
    desk.change(
        tr("Reading…"),
        lambda project, _: (
            judging_by_hand.give_out(project, panel=judge.panel, again=again),
            judging.status_of(project, judge),
        ),
        lambda found: (
            ByHand(page, desk, *found).open() if found[0] else conclude(page, desk, found[1])
        ),
    )


class ByHand(QDialog):
    def __init__(
        self, page: QWidget, desk: Desk, questions: list[Question], status: JudgeStatus
    ) -> None:
        super().__init__(page)
        self._page, self._desk, self._questions, self._status = page, desk, questions, status
        self._judge, self._place, self._again = status.judge, 0, status.is_done
        self._saved: dict[str, str] = {}
        self._grid = next(r.grid for r in desk.overview.rounds if r.number == self._judge.round)
        self.setWindowTitle(tr("{model} as judge", model=self._judge.model))
        self.heading, self.notice = label(size=18, bold=True, wrap=False), Notice()
        self.prompt, self.reading = PromptPane(self._judge), pane()
        self.reply = QPlainTextEdit(tabChangesFocus=True)
        self.reply.setPlaceholderText(tr("Paste the model’s whole reply here."))
        self.reply.textChanged.connect(self._read)
        self.copy = Button(tr("Copy the prompt"), self._copy)
        self.back = Button(tr("Back"), lambda: self._step(-1))
        self.skip = Button(tr("Skip"), lambda: self._step(1))
        self.save = Button(tr("Save and go on"), self._save, "primary")
        panes = row(gap=14)
        for title, *parts in [
            (tr("1. Prompt"), self.prompt, self.copy),
            (tr("2. Reply"), self.reply, Button(tr("Paste the reply"), self._paste)),
            (tr("3. What was read"), self.reading, self.save),
        ]:
            panes.addLayout(column(label(str(title), bold=True), *parts), 1)
        buttons = row(
            *(self.back, self.skip, STRETCH),
            Button(tr("Write all prompts…"), self._write, "quiet"),
            Button(tr("Read replies…"), self._import, "quiet"),
            Button(tr("Stop for now"), self.reject),
        )
        hint = label(judge_views.fresh_conversation(), muted=True)
        self.setLayout(column(self.heading, hint, self.notice, panes, buttons, gap=12, margin=22))
        for button in self.findChildren(Button):
            button.setAutoDefault(False)
        self.resize(1180, 640)

    def open(self) -> None:
        super().open()
        self._go(0)

    @property
    def question(self) -> Question:
        return self._questions[self._place]

    def _step(self, by: int) -> None:
        if self._may_leave(tr("Go on without it")):
            self._go(self._place + by)

    def _go(self, place: int) -> None:
        if place == len(self._questions):
            self._finish(self._status)
            return
        self._place, total = place, self._status.prompts
        number = self.question.position + 1 + (self.question.repeat - 1) * self._status.items
        self.heading.setText(tr("Prompt {n:,} of {total:,}", n=number, total=total))
        self.prompt.show_prompt(whole_prompt(self._judge, self.question))
        self.reply.setPlainText(self._saved.get(self.question.task, ""))
        self.back.setEnabled(place > 0)
        self.copy.setFocus()

    def _copy(self) -> None:
        QApplication.clipboard().setText(whole_prompt(self._judge, self.question))
        self.notice.say(tr("The prompt is copied."))
        self.reply.setFocus()

    def _paste(self) -> None:
        self.reply.setPlainText(QApplication.clipboard().text())

    def _read(self) -> None:
        text = self.reply.toPlainText()
        is_reply = bool(text.strip()) and not self.question.is_repeated_in(text)
        reading = reading_of(self._grid, self.question, text)
        self.reading.setPlainText(judge_views.reading_text(reading, self._grid) if is_reply else "")
        self.save.setEnabled(is_reply)
        others = (reply for task, reply in self._saved.items() if task != self.question.task)
        said = ""
        if text.strip() and not is_reply:
            said = tr("This is the prompt, and not the model’s reply.")
        elif is_reply and reading.problems:
            said = tr("If you save this, whatever could not be read will be missing.")
        elif is_reply and text in others:
            said = tr("You pasted this same reply for another prompt.")
        self.notice.say(said, "caution")

    def _save(self) -> None:
        replies = {self.question.task: self.reply.toPlainText()}

        def saved(status: JudgeStatus) -> None:
            self.setEnabled(True)
            self._status = status
            self._saved.update(replies)
            self._go(self._place + 1)

        self.setEnabled(False)
        self._desk.change(
            tr("Saving…"),
            lambda project, _: judging_by_hand.record_replies(
                project, replies, panel=self._judge.panel, replace=True
            ),
            saved,
            self._refuse,
        )

    def _write(self) -> None:
        proposed = self._desk.path.with_name(f"{self._desk.path.stem} - {tr('prompts')}.csv")
        if out := ask.file_to_save(self, tr("Prompts"), unused_path(proposed), replace=False):
            wrote = tr("Wrote {path}. Fill in its column “reply”.", path=out)
            self._desk.change(
                tr("Writing…"),
                lambda project, _: judging_by_hand.write_prompts(
                    project, out, panel=self._judge.panel, again=self._again
                ),
                lambda warnings: self.notice.say("\n".join([wrote, *warnings])),
                self._refuse,
            )

    def _import(self) -> None:
        if files := ask.files_to_open(
            self, tr("Replies"), self._desk.path.parent, ask.table_files()
        ):
            self._desk.change(
                tr("Reading…"),
                lambda project, _: judging_by_hand.import_replies(
                    project, [*files], panel=self._judge.panel
                ),
                self._finish,
                self._refuse,
            )

    def _refuse(self, error: VaglioError) -> None:
        self.setEnabled(True)
        self.notice.say(str(error), "danger")

    def _finish(self, status: JudgeStatus) -> None:
        self.accept()
        conclude(self._page, self._desk, status)

    def _may_leave(self, action: str) -> bool:
        is_unsaved = self.reply.toPlainText() != self._saved.get(self.question.task, "")
        question = tr("This reply has not been saved. The earlier ones have.")
        return not is_unsaved or ask.confirm(self, question, action)

    def reject(self) -> None:
        if self._may_leave(tr("Stop without it")):
            super().reject()
