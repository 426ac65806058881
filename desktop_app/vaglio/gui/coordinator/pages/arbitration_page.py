"""Sending disputes to an arbiter, and what came back."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from vaglio.actions import arbitration, verdicts
from vaglio.domain.files import unused_path
from vaglio.domain.i18n import labelled, tr, trn
from vaglio.domain.review import Arbitration
from vaglio.domain.rounds import Issue, Round
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import Table
from vaglio.gui.coordinator.forms import FolderField, fields
from vaglio.gui.coordinator.issuing.rater_forms import IssuingForm, ask_to_reissue, slips_button
from vaglio.gui.coordinator.page import Page, next_step
from vaglio.gui.widgets import STRETCH, Button, Part, column, framed, label, row
from vaglio.report import review_tables


class ArbitrationPage(Page):
    key = "arbitration"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, tr("Arbitration"))

    def state(self) -> tuple[bool, str]:
        overview = self.desk.overview
        if not (found := overview.arbitration):
            return False, tr("Settle disputes") if overview.grid.has_rates else tr("Optional")
        if found.open:
            return False, trn("{n} open dispute", "{n} open disputes", found.open)
        return True, trn("{n} dispute settled", "{n} disputes settled", found.disputes)

    def build(self) -> None:
        overview = self.desk.overview
        if not (round := overview.round) or round.is_training:
            self.show_no_round()
        elif not overview.answered:
            text = tr("Disputes show here as soon as returned files are merged.")
            self.show_empty(tr("No answers yet"), text, self.link(tr("Go to Answers"), "answers"))
        elif overview.arbitration:
            self._show(round, overview.arbitration)
        else:
            self.compute(
                lambda project, _: verdicts.arbitration_state(project, round=round.number),
                partial(self._show, round),
            )

    def _show(self, round: Round, state: Arbitration) -> None:
        parts: list[Part] = [self._next_step(round, state)]
        parts.append(Table(review_tables.dispute_count_table(state.counts, round.grid)))
        if state.arbiters:
            self.arbiters = Table(review_tables.arbiter_table(state.arbiters))
            self.arbiters.selectRow(len(state.arbiters) - 1)

            def file() -> Path:
                return Path(state.arbiters[self.arbiters.currentIndex().row()].file)

            actions = row(
                Button(tr("Show the folder"), lambda: ask.reveal(file().parent)),
                Button(tr("Open as this arbiter"), lambda: self.desk.file_wanted.emit(file())),
                Button(tr("Reissue a lost file…"), lambda: self._reissue(state)),
                *slips_button(self.desk),
                STRETCH,
            )
            parts += [label(tr("Arbiters"), 16, bold=True), self.arbiters, actions]
        if state.rules:
            lines = [
                label(labelled(round.grid.criterion(rule.criterion).label, rule.text))
                for rule in state.rules
            ]
            heading = label(tr("Rules, which raters see in later rounds"), 16, bold=True)
            parts += [heading, framed(column(*lines, margin=12))]
        self.body.fill(*parts)

    def _next_step(self, round: Round, state: Arbitration) -> QWidget:
        if not round.closed_at:
            text = tr("Look at the agreement and close the round first. Disputes can still change.")
            return next_step(text, self.link(tr("Go to Agreement"), "agreement"))
        if not state.open:
            text = (
                tr("Every dispute is settled.") if state.disputes else tr("There are no disputes.")
            )
            return next_step(text, self.link(tr("Go to Results"), "results"))
        send = Button(tr("Send to an arbiter…"), lambda: ArbiterForm(self, self.desk).open())
        if state.arbiters and state.arbiters[-1].answered < state.arbiters[-1].expected:
            text = tr("When the arbiter’s file comes back, merge it. Its verdicts count at once.")
            return next_step(
                text, send, Button(tr("Merge the file…"), self.desk.merge_wanted.emit, "primary")
            )
        send.setObjectName("primary")
        text = tr(
            "Someone who did not rate these items settles them, without knowing the systems or who "
            "gave which answer."
        )
        return next_step(text, send)

    def _reissue(self, state: Arbitration) -> None:
        arbiter = state.arbiters[self.arbiters.currentIndex().row()]
        ask_to_reissue(self, self.desk, arbiter.name, arbiter.round)


class ArbiterForm(IssuingForm):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, desk.jobs, tr("Send to an arbiter"), tr("Write the file"))
        self.desk, self.name = desk, QLineEdit()
        folder = tr("{project} - arbitration", project=desk.path.stem)
        self.place = FolderField(unused_path(desk.path.parent / folder))
        self.alone = QRadioButton(tr("A third person, who rated none of these items"))
        self.joint = QRadioButton(tr("The raters together, under one name such as “Experts”"))
        self.alone.setChecked(True)
        self.lay_out(
            label(tr("The file holds only the open disputes."), muted=True),
            fields(
                (tr("Name"), self.name),
                (tr("Who settles"), column(self.alone, self.joint, gap=4)),
                (tr("Folder"), self.place),
            ),
        )

    def submit(self) -> None:
        title = tr("Writing the arbiter’s file…")
        send = partial(
            arbitration.arbitrate,
            arbiter=self.name.text(),
            out=self.place.folder,
            joint=self.joint.isChecked(),
            round=self.desk.round_number,
        )

        def done(issue: Issue) -> None:
            file = issue.files[0]
            self.desk.say(tr("The arbiter’s file is “{path}”.", path=file.file), self.unseen(issue))
            if file.passphrase:
                self.desk.slips_wanted.emit(issue.round)

        self.preview(
            self.desk,
            lambda project, _: send(project, dry_run=True),
            lambda: self.save(self.desk, lambda project, _: send(project), done, title=title),
        )
