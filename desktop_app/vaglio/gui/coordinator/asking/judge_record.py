"""What a judge was asked and what it replied, and closing its round."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QStackedWidget, QWidget

from vaglio.actions.agreement import close_round
from vaglio.actions.judging import facts_of
from vaglio.actions.judging_replies import export_judge, judge_replies
from vaglio.domain.i18n import tr
from vaglio.domain.judging import Exchange, Judge, JudgeFacts, JudgeStatus
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import Table, with_copy_button
from vaglio.gui.coordinator.page import Body, tabs
from vaglio.gui.widgets import STRETCH, Button, Notice, column, framed, label, row
from vaglio.report import judge_views

_ROWS_SHOWN = 6


def pane() -> QPlainTextEdit:
    return QPlainTextEdit(readOnly=True, tabChangesFocus=True)


class PromptPane(QPlainTextEdit):
    """It opens at the item, since the instructions above it are always the same."""

    def __init__(self, judge: Judge) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setCenterOnScroll(True)  # Or a short item could not reach the top.
        # A bar that appeared later would wrap the lines anew, and lose the place.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._item = judge.instructions.count("\n") + 2

    def show_prompt(self, prompt: str) -> None:
        self.setPlainText(prompt)
        self._scroll()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        QTimer.singleShot(0, self, self._scroll)  # Its lines wrap anew once it has its size.

    def _scroll(self) -> None:
        block = self.document().findBlockByNumber
        for number in range(self._item):  # Qt counts a block's lines only once it has measured it.
            self.blockBoundingRect(block(number))
        self.verticalScrollBar().setValue(block(self._item).firstLineNumber())


def conclude(page: QWidget, desk: Desk, status: JudgeStatus, failures: Sequence[str] = ()) -> None:
    """Say how far the judge has come, and offer to close its round once it is done."""
    gaps = [*failures, *judge_views.gaps(status), *judge_views.failure(status)]
    desk.say(judge_views.progress_line(status), gaps)
    question = tr("Every prompt has a reply. Closing fixes the answers, and unlocks the results.")
    if status.can_close and ask.confirm(
        page, "\n\n".join([question, *gaps]), tr("Close the round")
    ):
        _close(page, desk, status.judge)


def _close(page: QWidget, desk: Desk, judge: Judge) -> None:
    desk.change(
        tr("Closing…"),
        lambda project, progress: close_round(project, round=judge.round, progress=progress),
        lambda _: inspect(page, desk, judge),
    )


def inspect(page: QWidget, desk: Desk, judge: Judge) -> None:
    desk.run(
        tr("Reading…"),
        lambda project, _: (facts_of(project, judge), judge_replies(project, panel=judge.panel)),
        lambda found: JudgeRecord(page, desk, *found).open(),
    )


class JudgeRecord(QDialog):
    def __init__(
        self, page: QWidget, desk: Desk, facts: JudgeFacts, exchanges: list[Exchange]
    ) -> None:
        super().__init__(page)
        self._desk, self._facts, self._exchanges = desk, facts, exchanges
        self._judge, self.notice = facts.status.judge, Notice()
        self.notice.say("".join(judge_views.failure(facts.status)), "danger")
        self.setWindowTitle(tr("{model} as judge", model=self._judge.model))
        pages = QStackedWidget()
        pages.addWidget(self._summary())
        if exchanges:
            pages.addWidget(self._replies())
        names = [tr("Summary"), tr("Prompts and replies")][: pages.count()]
        self.tabs = tabs(names, lambda: pages.setCurrentIndex(self.tabs.currentIndex()))
        closing = Button(tr("Close the round"), partial(_close, page, desk, self._judge))
        closing.clicked.connect(self.accept)
        buttons = row(
            *[Button(tr("Export the replies…"), self._export)] * bool(exchanges),
            *[closing] * facts.status.can_close,
            STRETCH,
            Button(tr("Done"), self.accept, "primary"),
        )
        heading = label(judge_views.progress_line(facts.status), 18, bold=True)
        self.setLayout(column(heading, self.tabs, pages, self.notice, buttons, gap=12, margin=22))
        for button in self.findChildren(Button):
            button.setAutoDefault(False)
        self.resize(1180, 660)

    def _summary(self) -> QWidget:
        body, parts = Body(), list[QWidget](map(label, judge_views.sentences(self._facts)))
        if self._facts.stability:
            table = Table(judge_views.stability_table(self._facts))
            parts += [label(tr("Stability"), 16, bold=True), with_copy_button(table)]
        body.fill(*parts)
        return body

    def _replies(self) -> QWidget:
        self.table = Table(judge_views.replies_table(self._exchanges), _ROWS_SHOWN)
        self.prompt, self.reply, self.reading = PromptPane(self._judge), pane(), pane()
        panes = row(gap=14)
        titles = tr("Prompt"), tr("Raw reply"), tr("What was read")
        for title, text in zip(titles, (self.prompt, self.reply, self.reading), strict=True):
            panes.addLayout(column(label(title, bold=True), text), 1)
        self.table.selectionModel().currentRowChanged.connect(self._show)
        self.table.selectRow(0)
        return framed(column(self.table, panes, gap=12), "bare")

    def _show(self, index: QModelIndex) -> None:
        exchange = self._exchanges[index.row()]
        self.prompt.show_prompt(exchange.prompt)
        self.reply.setPlainText(exchange.reply)
        self.reading.setPlainText(judge_views.reading_text(exchange, self._facts.grid))

    def _export(self) -> None:
        proposed = self._desk.path.with_name(f"{self._desk.path.stem} - {tr('replies')}.csv")
        if out := ask.file_to_save(self, tr("Replies"), proposed, replace=True):
            wrote = tr("Wrote {path}.", path=out)
            self._desk.run(
                tr("Writing…"),
                lambda project, _: export_judge(project, out, panel=self._judge.panel),
                lambda warnings: self.notice.say("\n".join([wrote, *warnings])),
                lambda error: self.notice.say(str(error), "danger"),
            )
