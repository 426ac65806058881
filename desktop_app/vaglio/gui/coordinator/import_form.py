"""Previewing a corpus import, and choosing its columns."""

from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QWidget

from vaglio.actions import corpus
from vaglio.domain.corpus import CorpusImport
from vaglio.domain.i18n import tr, trn
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import Form, choices
from vaglio.gui.coordinator.page import Body
from vaglio.gui.widgets import STRETCH, Notice, Part, elided, framed, label, row
from vaglio.report import wording


def _role_names() -> dict[str, str]:
    names = (
        *(tr("Document"), tr("Segment"), tr("Original text"), tr("System"), tr("Output text")),
        *(tr("Run"), tr("Date generated"), tr("Parameters"), tr("Source language")),
        *(tr("Target language"), tr("Sector"), tr("Document type"), tr("Control")),
        *(tr("Provenance"), tr("Frozen version"), tr("Direction")),
    )
    return {"": tr("Not imported")} | dict(zip(corpus.CORPUS_ROLES, names, strict=True))


class ImportForm(Form):
    def __init__(self, parent: QWidget, desk: Desk, files: list[Path], run: str = "") -> None:
        title = trn("Import {n} file", "Import {n} files", len(files))
        super().__init__(parent, desk.jobs, title, tr("Import"))
        self._desk, self._files = desk, files
        self._columns: dict[str, list[str]] = {}
        self._detected: dict[str, list[str]] = {}
        self.roles: dict[str, QComboBox] = {}
        self.system = QLineEdit(placeholderText=files[0].stem)
        self.system.textEdited.connect(lambda: self._preview())
        self.run = QLineEdit(run, placeholderText="1")
        self.run.setFixedWidth(110)
        self.run.textEdited.connect(lambda: self._preview())
        self.correct = QCheckBox(tr("This is a correction: replace what differs"))
        self.correct.toggled.connect(lambda: self._preview())
        self._mapping, self._outcome = Body(), Body()
        self._outcome.setFixedHeight(110)
        hint = tr(
            "Check what each column holds. Texts are matched by document and segment, never by "
            "row. Without a system column, each file’s name is its system."
        )
        naming: list[Part] = [label(tr("System’s name"), wrap=False), self.system] * (
            len(files) == 1
        )
        naming += [label(tr("Run"), wrap=False), self.run]
        naming += [self.correct] * bool(desk.overview.corpus.segments)
        options = row(*naming, *[STRETCH] * (len(files) > 1), gap=10)
        self.lay_out(label(hint, muted=True), self._mapping, options, self._outcome)
        self.resize(900, 640)
        self._preview()

    def _settings(self) -> dict[str, Any]:
        return {
            "system": self.system.text().strip() or None,
            "run": self.run.text().strip() or None,
            "columns": dict(self._columns),
            "correct": self.correct.isChecked(),
        }

    def _preview(self) -> None:
        settings = self._settings()
        self.confirm.setEnabled(False)
        self._desk.run(
            tr("Reading the files…"),
            lambda project, progress: corpus.import_corpus(
                project, self._files, dry_run=True, progress=progress, **settings
            ),
            self._show,
            self.refuse,
        )

    def _show(self, outcome: CorpusImport) -> None:
        is_first = not self.roles
        if is_first:
            self._list_columns(outcome)
        warnings = outcome.warnings
        look = "danger" if outcome.findings else "caution" if warnings else "info"
        self.outcome = Notice("\n".join([wording.import_outcome(outcome), *warnings]), look)
        self._outcome.fill(self.outcome)
        self.confirm.setEnabled(not outcome.findings)
        if is_first and not self.system.isModified():
            self.confirm.setFocus()

    def _list_columns(self, outcome: CorpusImport) -> None:
        table = QGridLayout()
        table.setContentsMargins(14, 12, 14, 12)
        table.setHorizontalSpacing(18)
        table.setColumnStretch(1, 1)
        table.setColumnMinimumWidth(2, 190)
        for place, name in enumerate((tr("Column"), tr("First row"), tr("Holds"))):
            table.addWidget(label(name, 13, muted=True), 0, place)
        for reading in outcome.readings:
            found = {header: role for role, headers in reading.roles.items() for header in headers}
            for header, cell in zip(reading.headers, reading.first_row, strict=True):
                if header and header not in self.roles:
                    box = choices(
                        ((name, role) for role, name in _role_names().items()), self._chosen
                    )
                    box.setCurrentIndex(box.findData(found.get(header, "")))
                    self.roles[header], line = box, table.rowCount()
                    table.addWidget(elided(header, 190, bold=True), line, 0)
                    table.addWidget(elided(cell, 370), line, 1)
                    table.addWidget(box, line, 2)
        self._detected = self._shown_roles()
        self._mapping.fill(*[framed(table)] * bool(self.roles))

    def _shown_roles(self) -> dict[str, list[str]]:
        return {
            role: [header for header, box in self.roles.items() if box.currentData() == role]
            for role in corpus.CORPUS_ROLES
        }

    def _chosen(self) -> None:
        """Roles that the user left alone are still found file by file."""
        shown = self._shown_roles()
        self._columns = {
            role: headers
            for role, headers in shown.items()
            if shown != self._detected and (headers != self._detected[role] or not headers)
        }
        self._preview()

    def submit(self) -> None:
        settings = self._settings()
        self.save(
            self._desk,
            lambda project, progress: corpus.import_corpus(
                project, self._files, progress=progress, **settings
            ),
            lambda outcome: self._desk.say(wording.import_outcome(outcome)),
            title=tr("Importing…"),
            texts=True,
        )
