"""Creating a project."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from vaglio.actions import projects
from vaglio.domain.errors import VaglioError
from vaglio.domain.files import PROJECT_SUFFIX
from vaglio.domain.i18n import current_language, language_name, tr
from vaglio.gui import ask
from vaglio.gui.coordinator.forms import FolderField, Form, choices, fields
from vaglio.gui.coordinator.jobs import JobBar
from vaglio.gui.coordinator.protecting.new_passphrase import NewPassphrase
from vaglio.gui.widgets import Button, label, row


class NewProjectForm(Form):
    def __init__(
        self, parent: QWidget, jobs: JobBar, created: Callable[[Path, str | None], object]
    ) -> None:
        super().__init__(parent, jobs, tr("New project"), tr("Create"))
        self._created = created
        self.title = QLineEdit(placeholderText=tr("Printed on the report, and the file’s name"))
        grids = ((grid.title, name) for name, grid in projects.built_in_grids().items())
        self.grid, self.language = choices(grids, self._list_languages), choices([])
        self.place = FolderField(Path.home())
        grid_row = row(self.grid, Button(tr("From a file…"), self._choose_grid))
        grid_row.setStretch(0, 1)
        self.encrypt = QCheckBox(tr("Encrypt the project and its rater files"))
        self.encrypt.toggled.connect(lambda: self._offer_passphrase())
        self.passphrase = NewPassphrase()
        self._fields = fields(
            (tr("Title"), self.title),
            (tr("Grid"), grid_row),
            (tr("Grid’s language"), self.language),
            (tr("Folder"), self.place),
            (tr("Confidential"), self.encrypt),
            *self.passphrase.rows,
        )
        hint = tr("A project is one file that holds the texts, the grid and all answers.")
        self.lay_out(label(hint, muted=True), self._fields)
        self._list_languages()
        self._offer_passphrase()

    def _offer_passphrase(self) -> None:
        for _, field in self.passphrase.rows:
            self._fields.setRowVisible(field, self.encrypt.isChecked())
        self.resize(self.width(), self.heightForWidth(max(self.width(), self.minimumWidth())))

    def _choose_grid(self) -> None:
        if path := ask.file_to_open(self, tr("Choose a grid"), Path.home(), "TOML (*.toml)"):
            self.grid.addItem(path.name, str(path))
            self.grid.setCurrentIndex(self.grid.count() - 1)
            self._list_languages()

    def _list_languages(self) -> None:
        self.language.clear()
        self.notice.say("")
        try:
            codes = projects.grid_languages(self.grid.currentData())
            if projects.is_confidential(self.grid.currentData()):
                self.encrypt.setChecked(True)
        except VaglioError as error:
            self.refuse(error)
            return
        wanted = [QLocale.system().name()[:2], current_language(), *codes]
        for code in sorted(codes, key=wanted.index):
            self.language.addItem(language_name(code, alone=True), code)

    def submit(self) -> None:
        title = self.title.text()
        grid, language = self.grid.currentData(), self.language.currentData()
        name = " ".join(re.sub(r'[\\/:*?"<>|]', " ", title).split())[:80].strip(". ")
        path = self.place.folder / ((name or tr("Study")) + PROJECT_SUFFIX)
        try:
            passphrase = self.passphrase.value() if self.encrypt.isChecked() else None
        except VaglioError as error:
            self.refuse(error)
            return

        def create(_: object) -> None:
            encrypt = passphrase is not None
            projects.new_project(
                path, grid, language=language, title=title, encrypt=encrypt, passphrase=passphrase
            ).close()

        def done(_: None) -> None:
            self.accept()
            self._created(path, passphrase)

        self._jobs.run(tr("Creating the project…"), create, done, self.refuse)
