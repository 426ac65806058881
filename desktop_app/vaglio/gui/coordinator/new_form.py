"""Creating a project."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QLineEdit, QWidget

from vaglio.actions import projects
from vaglio.domain.errors import VaglioError
from vaglio.domain.files import PROJECT_SUFFIX
from vaglio.domain.i18n import current_language, language_name, tr
from vaglio.gui import ask
from vaglio.gui.coordinator.forms import FolderField, Form, choices, fields
from vaglio.gui.coordinator.jobs import JobBar
from vaglio.gui.widgets import Button, label, row


class NewProjectForm(Form):
    def __init__(self, parent: QWidget, jobs: JobBar, created: Callable[[Path], object]) -> None:
        super().__init__(parent, jobs, tr("New project"), tr("Create"))
        self._created = created
        self.title = QLineEdit(placeholderText=tr("Printed on the report, and the file’s name"))
        grids = ((grid.title, name) for name, grid in projects.built_in_grids().items())
        self.grid, self.language = choices(grids, self._list_languages), choices([])
        self.place = FolderField(Path.home())
        grid_row = row(self.grid, Button(tr("From a file…"), self._choose_grid))
        grid_row.setStretch(0, 1)
        self.lay_out(
            label(
                tr("A project is one file that holds the texts, the grid and all answers."),
                muted=True,
            ),
            fields(
                (tr("Title"), self.title),
                (tr("Grid"), grid_row),
                (tr("Grid’s language"), self.language),
                (tr("Folder"), self.place),
            ),
        )
        self._list_languages()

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
        except VaglioError as error:
            self.refuse(error)
            return
        wanted = [QLocale.system().name()[:2], current_language(), *codes]
        for code in sorted(codes, key=wanted.index):
            self.language.addItem(language_name(code), code)

    def submit(self) -> None:
        title, grid, language = (
            self.title.text(),
            self.grid.currentData(),
            self.language.currentData(),
        )
        name = " ".join(re.sub(r'[\\/:*?"<>|]', " ", title).split())[:80].strip(". ")
        path = self.place.folder / ((name or tr("Study")) + PROJECT_SUFFIX)

        def done(_: None) -> None:
            self.accept()
            self._created(path)

        self._jobs.run(
            tr("Creating the project…"),
            lambda _: projects.new_project(path, grid, language=language, title=title).close(),
            done,
            self.refuse,
        )
