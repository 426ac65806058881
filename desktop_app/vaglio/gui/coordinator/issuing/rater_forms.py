"""What the forms that write rater files share, and adding raters to a round."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from vaglio.actions import issuing
from vaglio.actions.projects import Project
from vaglio.domain.i18n import tr, trn
from vaglio.domain.names import class_list
from vaglio.domain.progress import Progress
from vaglio.domain.rounds import Issue
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import FolderField, Form, choices, fields
from vaglio.gui.widgets import Button, label


def _say_issued(desk: Desk, issue: Issue) -> None:
    wording = trn(
        "{n} rater file is in “{folder}”. Give each rater only their own file.",
        "{n} rater files are in “{folder}”. Give each rater only their own file.",
        len(issue.files),
        folder=issue.files[0].file.parent,
    )
    desk.say(wording, issue.warnings)
    if issue.files[0].passphrase:
        desk.slips_wanted.emit(issue.round)


def slips_button(desk: Desk) -> list[Button]:
    if not desk.is_encrypted:
        return []
    return [Button(tr("Passphrase slips…"), lambda: desk.slips_wanted.emit(desk.round_number))]


def ask_to_reissue(page: QWidget, desk: Desk, rater: str, round: int | None) -> None:
    if folder := ask.folder(
        page, tr("Folder for {rater}’s new file", rater=rater), desk.path.parent
    ):
        desk.change(
            tr("Writing rater files…"),
            lambda project, _: issuing.reissue(project, rater, folder, round=round),
            lambda issue: _say_issued(desk, issue),
        )


class IssuingForm(Form):
    _seen: Sequence[str] = ()

    def unseen(self, issue: Issue) -> list[str]:
        return [warning for warning in issue.warnings if warning not in self._seen]

    def preview(
        self, desk: Desk, plan: Callable[[Project, Progress], Issue], then: Callable[[], object]
    ) -> None:
        """Any warnings come before the files are written."""

        def planned(issue: Issue) -> None:
            self._seen, text = issue.warnings, "\n\n".join(issue.warnings)
            if self.isVisible() and (not text or ask.confirm(self, text, self.confirm.text())):
                then()
            else:
                self.confirm.setEnabled(True)

        desk.run(tr("Planning…"), plan, planned, self.refuse)


class RatersForm(IssuingForm):
    def __init__(self, parent: QWidget, desk: Desk, title: str, folder: Path) -> None:
        super().__init__(parent, desk.jobs, title, tr("Write the rater files"))
        self.desk, self.place = desk, FolderField(folder)
        self.names = QPlainTextEdit(tabChangesFocus=True)
        self.names.setPlaceholderText(tr("One name on each line. You can paste a class list."))

    def raters(self) -> list[str]:
        return class_list(self.names.toPlainText())

    def write(self, job: Callable[[Project, Progress], Issue]) -> None:
        def done(issue: Issue) -> None:
            if issue.round != self.desk.round_number:
                self.desk.choose_round(issue.round)
                self.desk.page_wanted.emit("raters")
            _say_issued(self.desk, replace(issue, warnings=self.unseen(issue)))

        self.save(self.desk, job, done, title=tr("Writing rater files…"), texts=True)


class AddRatersForm(RatersForm):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        raters = desk.overview.raters
        super().__init__(parent, desk, tr("Add raters"), Path(raters[-1].file).parent)
        peers = ((tr("The same as {rater}", rater=r.rater), r.rater) for r in raters)
        self.like = choices([(tr("Where raters are needed most"), None), *peers])
        self.lay_out(
            label(tr("The files already handed out do not change."), muted=True),
            fields(
                (tr("Raters"), self.names), (tr("Items"), self.like), (tr("Folder"), self.place)
            ),
        )

    def submit(self) -> None:
        add = partial(
            issuing.add_raters,
            raters=self.raters(),
            out=self.place.folder,
            like=self.like.currentData(),
            round=self.desk.round_number,
        )
        self.preview(
            self.desk,
            lambda project, _: add(project, dry_run=True),
            lambda: self.write(lambda project, progress: add(project, progress=progress)),
        )
