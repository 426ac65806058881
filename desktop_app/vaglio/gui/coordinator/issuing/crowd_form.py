"""Writing a crowd's forms, and the steps that follow."""

from functools import partial

from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QSpinBox, QWidget

from vaglio.actions.crowd import write_forms
from vaglio.domain import limits
from vaglio.domain.crowd import Crowd, WebForm
from vaglio.domain.errors import VaglioError
from vaglio.domain.files import unused_path
from vaglio.domain.i18n import tr
from vaglio.domain.rounds import Purpose, Way
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import FolderField, Form, accepts_named, choices, fields
from vaglio.gui.spoken import named
from vaglio.gui.widgets import STRETCH, Button, Notice, column, label, row
from vaglio.report import crowd_views


class CrowdForm(Form):
    def __init__(self, page: QWidget, desk: Desk) -> None:
        super().__init__(page, desk.jobs, tr("Forms for a crowd"), tr("Write the scripts"))
        self._page, self._desk, self._allow_named = page, desk, False
        known = [each for each in desk.overview.rounds[::-1] if each.purpose == Purpose.MAIN]
        waiting = [r.panel for r in known if r.design.way == Way.FORM and not r.closed_at]
        self.panel = QLineEdit(waiting[0] if waiting else tr("crowd"))
        models = [
            (tr("As in round {n} ({panel})", n=each.number, panel=each.panel), each.number)
            for each in known
        ]
        self.like = choices([*models, (tr("The present corpus and grid"), None)])
        self.groups = QSpinBox(maximum=limits.GROUPS)
        self.groups.setSpecialValueText(tr("As before") if known else tr("None"))
        self.code = QLineEdit(placeholderText=tr("From Prolific, or leave it to Vaglio"))
        self.place = FolderField(
            unused_path(desk.path.with_name(f"{desk.path.stem} - {tr('forms')}"))
        )
        self._waiting = waiting
        self.panel.textChanged.connect(self._follow_name)
        self._follow_name()
        text = tr(
            "Vaglio writes a script for each group, and you run it at Google to get the form. The "
            "texts then go to Google, and anyone with the form’s address can read them."
        )
        rows = (
            (tr("Panel’s name"), self.panel),
            (tr("Items"), self.like),
            (tr("Groups"), self.groups),
            (tr("Completion code"), self.code),
            (tr("Folder"), self.place),
        )
        self.lay_out(label(text), fields(*rows))

    def _follow_name(self) -> None:
        """An open crowd's forms are written again as they were."""
        for field in (self.like, self.groups):
            field.setEnabled(self.panel.text().strip() not in self._waiting)

    def submit(self) -> None:
        is_new = self.like.isEnabled()
        job = partial(
            write_forms,
            out=self.place.folder,
            panel=self.panel.text(),
            like=self.like.currentData() if is_new else None,
            groups=(self.groups.value() or None) if is_new else None,
            completion_code=self.code.text(),
            allow_named=self._allow_named,
        )
        self.save(self._desk, lambda project, _: job(project), self._written, texts=True)

    def refuse(self, error: VaglioError) -> None:
        if accepts_named(self, error):
            self._allow_named = True
            self.submit()
        else:
            super().refuse(error)

    def _written(self, crowd: Crowd) -> None:
        folder = crowd.forms[0].file.parent
        self._desk.say(tr("The scripts are in “{folder}”.", folder=folder), crowd.warnings)
        CrowdSteps(self._page, crowd).open()


class CrowdSteps(QDialog):
    def __init__(self, page: QWidget, crowd: Crowd) -> None:
        super().__init__(page)
        self.setWindowTitle(tr("Build the forms"))
        self.setMinimumWidth(640)
        self.notice = Notice()
        self.form = named(choices((form.file.stem, form) for form in crowd.forms), tr("Script"))
        buttons = row(
            *[self.form] * (len(crowd.forms) > 1),
            Button(tr("Copy the script"), lambda: self._copy(self.form.currentData()), "primary"),
            STRETCH,
            Button(tr("Close"), self.accept),
        )
        parts = (
            label(self.windowTitle(), 18, bold=True),
            *map(label, crowd_views.steps(crowd.forms)),
        )
        self.setLayout(column(*parts, self.notice, buttons, gap=12, margin=22))

    def _copy(self, form: WebForm) -> None:
        try:
            QApplication.clipboard().setText(form.file.read_text(encoding="utf-8"))
            self.notice.say(tr("Copied “{name}”.", name=form.file.name))
        except OSError:
            self.notice.say(
                tr("“{name}” is gone. Write the scripts again.", name=form.file), "danger"
            )
