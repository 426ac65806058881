"""Previewing answers that were given elsewhere, and importing them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from vaglio.actions import rating_import
from vaglio.domain.errors import PanelImported, VaglioError
from vaglio.domain.i18n import tr
from vaglio.domain.rating_import import RatingsImport
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import Table
from vaglio.gui.coordinator.forms import Form, choices, fields
from vaglio.gui.coordinator.importing.import_parts import file_kinds, problem_notice
from vaglio.gui.coordinator.importing.ratings_import_mapping import MappingEditor
from vaglio.gui.coordinator.page import Body
from vaglio.gui.widgets import STRETCH, Button, Notice, Part, column, framed, label, literal, row
from vaglio.report import rating_import_views

_PROBLEMS_LISTED = 50
_SETTINGS_WIDTH, _MAPPING_WIDTH = 380, 820


def _kinds() -> str:
    return file_kinds(tr("Tables and exports"), rating_import.TABLE_SUFFIXES)


def import_ratings(page: QWidget, desk: Desk, files: Sequence[Path] | None = None) -> None:
    title = tr("Choose the answers, with Prolific’s export if there is one")
    if files := files or ask.files_to_open(page, title, desk.path.parent, _kinds()):
        RatingsForm(page, desk, files).open()


class RatingsForm(Form):
    def __init__(self, parent: QWidget, desk: Desk, files: Sequence[Path]) -> None:
        super().__init__(parent, desk.jobs, tr("Import answers"), tr("Import"))
        self._desk, self._files = desk, files
        self._request: object = None
        self._key: Path | None = None
        self.mapping: MappingEditor | None = None
        self._soon = QTimer(self, singleShot=True, interval=300)
        self._soon.timeout.connect(self._preview)
        self.panel = QLineEdit(files[0].stem[:40])
        self.panel.textEdited.connect(lambda: self._changed())
        self.any_status = QCheckBox(tr("Count returned and rejected too"))
        self.any_status.toggled.connect(lambda: self._preview())
        self.key = Button(tr("Choose a table…"), self._choose_key)
        self.key.setToolTip(tr("For files that know each item only by an id."))
        self.by_position = Button(tr("Map the columns"), self._map_instead)
        self.columns = {
            role: choices([(tr("Automatic"), None), (tr("None"), "")], self._preview)
            for role in _role_names()
        }
        self._options = fields(
            (tr("Panel"), self.panel),
            (tr("Prolific"), self.any_status),
            *zip(_role_names().values(), self.columns.values(), strict=True),
            (tr("Key to ids"), self.key),
            (tr("A row for each rater"), self.by_position),
        )
        self._left, self._outcome = column(self._options, STRETCH, gap=10), Body()
        self._side = framed(self._left, "bare")
        self.lay_out(row(self._side, self._outcome, gap=14))
        self.resize(1290, 690)
        self._offer(RatingsImport())
        self._outcome.fill(label(tr("Reading the files…"), muted=True))
        self.setFocus()  # Or Cancel would take it, and Enter with it, while Import is disabled.
        self._preview()

    def _choose_key(self) -> None:
        self._key = ask.file_to_open(self, tr("Key to ids"), self._files[0].parent, _kinds())
        self.key.setText(literal(self._key.name[:30]) if self._key else tr("Choose a table…"))
        self._preview()

    def _changed(self) -> None:
        self._request = None
        self.confirm.setEnabled(False)
        self._soon.start()

    def _preview(self) -> None:
        chosen = {role: box.currentData() for role, box in self.columns.items()}
        job = self._job = partial(
            rating_import.import_ratings,
            files=self._files,
            columns={role: header for role, header in chosen.items() if header is not None},
            mapping=self.mapping.mapping if self.mapping else (),
            key=self._key,
            any_status=self.any_status.isChecked(),
            panel=self.panel.text() if self._options.isRowVisible(self.panel) else None,
        )
        request = self._request = object()
        self.confirm.setEnabled(False)
        self.notice.say("")
        self._desk.run(
            tr("Reading the files…"),
            lambda project, progress: job(project, replace=True, dry_run=True, progress=progress),
            lambda outcome: self._show(outcome) if request is self._request else None,
            self._stop,
        )

    def _stop(self, error: VaglioError) -> None:
        self._outcome.fill(Notice(str(error), "danger"))

    def _offer(self, outcome: RatingsImport) -> None:
        """Only the settings that these files give a meaning."""
        has_roles = bool(outcome.headers) and not (outcome.from_forms or self.mapping)
        self._proposal = outcome.questions
        for box in self.columns.values():
            for header in outcome.headers if box.count() == 2 else ():
                box.addItem(header[:60], header)
            self._options.setRowVisible(box, has_roles)
        self._options.setRowVisible(self.key, has_roles)
        self._options.setRowVisible(self.panel, outcome.needs_panel)
        self._options.setRowVisible(self.any_status, outcome.has_statuses)
        self._options.setRowVisible(self.by_position, has_roles and bool(outcome.questions))
        if outcome.questions and not self.mapping and not has_roles:
            self._map()
        self._side.setFixedWidth(_MAPPING_WIDTH if self.mapping else _SETTINGS_WIDTH)
        self._side.setVisible(outcome.needs_panel or outcome.has_statuses)

    def _map_instead(self) -> None:
        self._map()
        self._preview()

    def _map(self) -> None:
        self.mapping = MappingEditor(self._desk.overview.grid, self._proposal)
        self.mapping.changed.connect(self._changed)
        self._left.takeAt(1)
        self._left.addWidget(self.mapping, 1)

    def _show(self, outcome: RatingsImport) -> None:
        is_unmapped = not self.mapping
        self._offer(outcome)
        if not outcome.needs_panel and self._job.keywords["panel"] is not None:
            self._preview()  # Without the name that was proposed.
            return
        parts: list[Part] = [label("\n".join(outcome.readings), 13, muted=True)]
        if self.mapping and is_unmapped:
            parts.append(Notice(_mapping_hint()))
        elif outcome.findings:
            parts.append(problem_notice(outcome.findings, _PROBLEMS_LISTED))
        else:
            parts.append(Notice(rating_import_views.summary(outcome)))
            if outcome.warnings:
                parts.append(Notice("\n\n".join(outcome.warnings), "caution"))
            parts.append(Table(rating_import_views.rater_table(outcome.raters), most_rows=9))
        self._outcome.fill(*parts)
        self.confirm.setEnabled(not outcome.findings)

    def submit(self, *, replace: bool = False) -> None:
        job, desk = self._job, self._desk
        self.save(
            desk,
            lambda project, progress: job(project, replace=replace, progress=progress),
            lambda outcome: desk.say(rating_import_views.summary(outcome)),
            title=tr("Importing…"),
            texts=True,
        )

    def refuse(self, error: VaglioError) -> None:
        if not isinstance(error, PanelImported):
            super().refuse(error)
            return
        question = tr(
            "There is already a panel called “{name}”. Replace it with these answers? Its earlier "
            "round stays in the project, and is no longer compared.",
            name=self.panel.text().strip(),
        )
        if ask.confirm(self, question, tr("Replace")):
            self.submit(replace=True)
        else:
            self.confirm.setEnabled(True)


def _role_names() -> dict[str, str]:
    return {
        "document": tr("Document"),
        "segment": tr("Segment"),
        "system": tr("System"),
        "rater": tr("Rater"),
        "group": tr("Group"),
        "criterion": tr("Criterion"),
        "value": tr("Value"),
        "comment": tr("Comment"),
    }


def _mapping_hint() -> str:
    return tr(
        "Vaglio did not make this form, so say what each column asks and about which item. For a "
        "regular form, list one item’s questions (with “comment” for a comment, and “-” to skip "
        "one) and then the items, and fill the table. To correct a cell, double-click it or press "
        "F2."
    )
