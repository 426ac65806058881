"""The Agreement page's tab on single raters, with exclusion and feedback."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from vaglio.actions import exclusion
from vaglio.actions.feedback import write_feedback
from vaglio.domain.diagnostics import REASON_CHARACTERS, Diagnosis, FeedbackFiles
from vaglio.domain.i18n import tr, trn
from vaglio.domain.names import first_few
from vaglio.domain.rounds import Round
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import Table, view_parts, with_copy_button
from vaglio.gui.coordinator.forms import Form, choices, fields
from vaglio.gui.coordinator.page import next_step
from vaglio.gui.widgets import STRETCH, Button, Notice, Part, label, row
from vaglio.report import diagnostic_views

_FLAGGED_LISTED = 12  # In full, since the table cuts long remarks short.


def diagnostic_parts(page: QWidget, desk: Desk, round: Round, rows: list[Diagnosis]) -> list[Part]:
    raters = [each for each in rows if each.criterion is None]
    view = diagnostic_views.overview(rows, round)
    table = Table(view.table, signature=view.signature)
    flagged = [f"{r.rater} ({diagnostic_views.remarks(r)})" for r in raters if r.flags]

    def selected() -> str | None:
        chosen = table.selectionModel().selectedRows()
        return raters[chosen[0].row()].rater if chosen else None

    def readmit(name: str) -> None:
        desk.change(
            tr("Saving…"),
            lambda project, _: exclusion.readmit_rater(project, name, round=round.number),
            lambda warnings: desk.say(tr("{name} counts again.", name=name), warnings),
        )

    count = trn("{n} rater is worth a look.", "{n} raters are worth a look.", len(flagged))
    names = [each.rater for each in raters]
    header = row(
        label(count if flagged else tr("Nobody is flagged."), bold=True, wrap=False),
        STRETCH,
        Button(tr("Exclude a rater…"), lambda: ExclusionForm(page, desk, round, selected()).open()),
        Button(tr("Feedback for students…"), lambda: FeedbackForm(page, desk, round, names).open()),
    )
    excluded = [
        next_step(
            tr("{name} is excluded: {reason}", name=each.rater, reason=each.excluded),
            Button(tr("Count again"), partial(readmit, each.rater)),
        )
        for each in desk.overview.raters
        if each.excluded is not None
    ]
    return [
        header,
        *([label(first_few(flagged, _FLAGGED_LISTED, "; "))] if flagged else []),
        *excluded,
        with_copy_button(table),
        *map(label, (*diagnostic_views.flag_legend(rows), *view.notes[1:])),
        label(view.notes[0], 13, muted=True),
        label(tr("By criterion"), 16, bold=True),
        *view_parts([diagnostic_views.by_criterion(rows, round)])[1:],
    ]


class ExclusionForm(Form):
    """It shows what the exclusion would do, as soon as a rater is chosen."""

    def __init__(self, parent: QWidget, desk: Desk, round: Round, rater: str | None) -> None:
        super().__init__(parent, desk.jobs, tr("Exclude a rater"), tr("Exclude"))
        self._desk, self._number = desk, round.number
        counted = [(r.rater, r.rater) for r in desk.overview.raters if r.excluded is None]
        self.rater = choices([(tr("Choose…"), None), *counted], self._preview)
        self.rater.setCurrentIndex(max(0, self.rater.findData(rater)))
        self.reason = QLineEdit(maxLength=REASON_CHARACTERS)
        self.reason.setPlaceholderText(tr("Left after ten minutes, for example"))
        text = tr(
            "Their answers leave this round’s agreement, disputes and results, and stay in the "
            "project. You can undo this. The report gives your reason under their code, and shows "
            "the figures with and without them."
        )
        self.lay_out(label(text), fields((tr("Rater"), self.rater), (tr("Reason"), self.reason)))
        (self.reason if self.rater.currentIndex() else self.rater).setFocus()
        self._preview()

    def _preview(self) -> None:
        name, trial = self.rater.currentData(), partial(exclusion.exclude_rater, dry_run=True)
        self.confirm.setEnabled(bool(name))
        self.notice.say("")
        if name:
            self._desk.run(
                tr("Computing…"),
                lambda project, _: trial(project, name, tr("Reason"), round=self._number),
                lambda warnings: self.say("\n".join(warnings), "caution"),
                self.refuse,
            )

    def submit(self) -> None:
        name, reason = self.rater.currentData(), self.reason.text()
        self.save(
            self._desk,
            lambda project, _: exclusion.exclude_rater(project, name, reason, round=self._number),
        )


class FeedbackForm(Form):
    def __init__(self, parent: QWidget, desk: Desk, round: Round, names: list[str]) -> None:
        super().__init__(parent, desk.jobs, tr("Feedback for students"), tr("Save…"))
        self._desk, self._number = desk, round.number
        self.student = choices([(tr("Everyone"), None), *((name, name) for name in names)])
        self.shape = choices(
            [(tr("One PDF, for printing"), True), (tr("A folder, with a file for each"), False)]
        )
        self.allow_open = QCheckBox(tr("Write them although the round is open"))
        text = tr(
            "One page each: their answers against the class and the agreed answers, their pace, "
            "and the items where they differed most. It names no system and no classmate."
        )
        early: list[Part] = []
        if not (round.closed_at or round.is_training):
            caution = tr(
                "This round is scored and still open. Students who see the class’s answers now no "
                "longer rate independently."
            )
            early = [Notice(caution, "caution"), self.allow_open]
            self.confirm.setEnabled(False)
            self.allow_open.toggled.connect(self.confirm.setEnabled)
        form = fields((tr("Students"), self.student), (tr("Save as"), self.shape))
        self.lay_out(label(text), form, *early)

    def _target(self) -> Path | None:
        path = self._desk.path
        if not self.shape.currentData():
            return ask.folder(self, tr("Choose a folder"), path.parent)
        proposed = path.with_name(
            tr("{project} feedback {n}", project=path.stem, n=self._number) + ".pdf"
        )
        return ask.file_to_save(self, tr("Save the PDF"), proposed, replace=True)

    def submit(self) -> None:
        def saved(done: FeedbackFiles) -> None:
            wrote = trn(
                "Wrote {n} page to {path}.", "Wrote {n} pages to {path}.", done.pages, path=out
            )
            self._desk.say(wrote, done.warnings)

        if not (out := self._target()):
            self.confirm.setEnabled(True)
            return
        student, allowed = self.student.currentData(), self.allow_open.isChecked()
        write = partial(
            write_feedback, out=out, rater=student, round=self._number, allow_open=allowed
        )
        self.export(
            self._desk,
            tr("Writing the feedback…"),
            lambda project, progress: write(project, progress=progress),
            saved,
        )
