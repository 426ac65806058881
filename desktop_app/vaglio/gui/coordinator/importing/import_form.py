"""Previewing an import: how the files were understood, what is wrong, and correcting that."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSizePolicy, QWidget

from vaglio.actions import importing
from vaglio.domain.i18n import tr
from vaglio.domain.importing import CorpusImport, Pasted, Split, TextRow
from vaglio.domain.pairing import Pairing
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import Table
from vaglio.gui.coordinator.forms import Form, choices, fields
from vaglio.gui.coordinator.importing.alignment_dialog import AlignmentDialog
from vaglio.gui.coordinator.importing.import_parts import (
    ColumnRoles,
    FilePlacements,
    file_kinds,
    problem_notice,
)
from vaglio.gui.coordinator.page import Body, next_step
from vaglio.gui.reading import TextPair
from vaglio.gui.widgets import STRETCH, Button, Notice, Part, column, framed, label, row, scrolling
from vaglio.report import import_views, wording

_PROBLEMS_LISTED = 100
_HOLDERS_OFFERED = 30
_SETTINGS_WIDTH, _WIDTH_WITH_FILES = 450, 520
_BESIDE_OPTIONS = 24  # A margin and a scroll bar.


def corpus_kinds() -> str:
    return file_kinds(tr("Texts and tables"), importing.CORPUS_SUFFIXES)


class ImportForm(Form):
    def __init__(
        self, parent: QWidget, desk: Desk, files: Sequence[Path | Pasted], run: str = ""
    ) -> None:
        super().__init__(parent, desk.jobs, tr("Import"), tr("Import"))
        self._desk, self._files = desk, files
        self._checked: list[Pairing] = []
        self._request: object = None
        self.roles: ColumnRoles | None = None
        self.placements = FilePlacements()
        self.placements.changed.connect(self._preview)
        self._placing = label(
            tr("What each file is. To correct a cell, double-click it or press F2."), 13, muted=True
        )
        self._options = self._option_fields(run)
        self._left = column(self._options, self._placing, self.placements, STRETCH, gap=10)
        self._left.setContentsMargins(0, 0, 6, 0)
        self._side = scrolling(framed(self._left, "bare"))
        self._outcome = Body()
        self.lay_out(row(self._side, self._outcome, gap=14))
        self.resize(1290, 690)
        self._offer(CorpusImport(new_segments=0, new_outputs=0, systems=[], corrected=0, version=0))
        self._outcome.fill(label(tr("Reading the files…"), muted=True))
        self.setFocus()  # Or Cancel would take it, and Enter with it, while Import is disabled.
        self._preview()

    def _option_fields(self, run: str) -> QFormLayout:
        typing = QTimer(self, singleShot=True, interval=300)
        typing.timeout.connect(self._preview)
        self.system = QLineEdit(placeholderText=tr("As the file, sheet or column is called"))
        self.run = QLineEdit(run, placeholderText="1")
        for text in (self.system, self.run):
            text.textEdited.connect(lambda: typing.start())
        ways = [tr("No: rate each whole"), tr("Into paragraphs"), tr("Into sentences")]
        ways.append(tr("By line: the files match line by line"))
        self.split = choices(zip(ways, map(str, Split), strict=True), self._split_chosen)
        self._split: str | None = None
        self.originals = choices([(tr("Found by name"), None)], self._preview)
        self.source_lang, self.target_lang = (
            choices([(tr("As in the file"), None)], self._preview) for _ in range(2)
        )
        self.footnotes = QCheckBox(tr("Add them at the end of their document"))
        self.correct = QCheckBox(tr("This is a correction: replace what differs"))
        self.numbers = QCheckBox(tr("Add Word’s automatic numbers and bullets"))
        for box in (self.footnotes, self.numbers, self.correct):
            box.setChecked(box is not self.correct)
            box.toggled.connect(lambda: self._preview())
        return fields(
            (tr("System"), self.system),
            (tr("Run"), self.run),
            (tr("Split texts"), self.split),
            (tr("Originals"), self.originals),
            (tr("Source language"), self.source_lang),
            (tr("Target language"), self.target_lang),
            (tr("Footnotes"), self.footnotes),
            (tr("Numbers"), self.numbers),
            (tr("Existing texts"), self.correct),
        )

    def _split_chosen(self) -> None:
        self._split = self.split.currentData()
        self._preview()

    def _settings(self) -> dict[str, Any]:
        return {
            "system": self.system.text().strip() or None,
            "run": self.run.text().strip() or None,
            "columns": self.roles.chosen() if self.roles else {},
            "correct": self.correct.isChecked(),
            "split": self._split,
            "originals": self.originals.currentData(),
            "source_lang": self.source_lang.currentData(),
            "target_lang": self.target_lang.currentData(),
            "footnotes": self.footnotes.isChecked(),
            "numbers": self.numbers.isChecked(),
            "placements": dict(self.placements.edited),
            "pairings": self._checked,
        }

    def _preview(self) -> None:
        settings = self._settings()
        request = self._request = object()
        if self.confirm.hasFocus() or self._outcome.isAncestorOf(self.focusWidget() or self):
            self.setFocus()
        self.confirm.setEnabled(False)
        self.notice.say("")
        self._desk.run(
            tr("Reading the files…"),
            lambda project, progress: importing.import_corpus(
                project, self._files, dry_run=True, progress=progress, **settings
            ),
            lambda outcome: self._show(outcome) if request is self._request else None,
            self.refuse,
        )

    def _offer(self, outcome: CorpusImport) -> None:
        """Only the options that these files give a meaning."""
        if outcome.readings and not self.roles:
            self.roles = ColumnRoles(outcome.readings)
            self.roles.changed.connect(self._preview)
            self._left.insertWidget(1, label(tr("What each column holds"), 13, muted=True))
            self._left.insertWidget(2, self.roles)
        self.placements.show_placements(outcome.placements)
        for part in (self._placing, self.placements):
            part.setHidden(not outcome.placements)
        _extend(self.originals, outcome.holders[:_HOLDERS_OFFERED])
        for box in (self.source_lang, self.target_lang):
            _extend(box, outcome.languages)
        self.split.setCurrentIndex(self.split.findData(self._split or outcome.split or "whole"))
        has_texts = bool(self._desk.overview.corpus.segments)
        names_itself = any(
            len(r.roles.get("output", [])) > 1 or "system" in r.roles for r in outcome.readings
        )
        is_several = len(self._files) > 1 or len(outcome.placements) > 1 or names_itself
        for field, is_shown in [
            (self.system, self.system.text() or not is_several),
            (self.run, has_texts),
            (self.split, outcome.split or outcome.readings or outcome.findings or self._split),
            (self.originals, self.originals.count() > 1),
            (self.source_lang, outcome.languages),
            (self.target_lang, outcome.languages),
            (self.footnotes, outcome.footnotes),
            (self.numbers, outcome.numbers),
            (self.correct, has_texts),
        ]:
            self._options.setRowVisible(field, bool(is_shown))
        usual = _WIDTH_WITH_FILES if outcome.placements else _SETTINGS_WIDTH
        needed = self._options.minimumSize().width() + _BESIDE_OPTIONS
        self._side.setFixedWidth(max(usual, needed))

    def _show(self, outcome: CorpusImport) -> None:
        self._offer(outcome)
        if outcome.findings:
            self._outcome.fill(problem_notice(outcome.findings, _PROBLEMS_LISTED))
        else:
            self._outcome.fill(*self._result(outcome), stretch=False)
        self.confirm.setEnabled(not outcome.findings and not outcome.unchecked)

    def _result(self, outcome: CorpusImport) -> list[Part]:
        summary = [wording.import_outcome(outcome), *import_views.direction_summary(outcome)]
        parts: list[Part] = [Notice(" ".join(summary))]
        if outcome.pairings:
            look = "primary" if outcome.unchecked else ""
            check = Button(tr("Check the alignment…"), lambda: self._align(outcome.pairings), look)
            text = import_views.alignment_summary(outcome)
            parts.append(next_step(text, check, look="caution" if outcome.unchecked else "card"))
        if outcome.warnings:
            parts.append(Notice("\n".join(outcome.warnings), "caution"))
        return [*parts, *self._texts(outcome.rows)] if outcome.rows else [*parts, STRETCH]

    def _texts(self, rows: list[TextRow]) -> list[Part]:
        table = Table(import_views.row_table(rows, characters=60), most_rows=5)
        table.setTextElideMode(Qt.TextElideMode.ElideRight)
        pair = TextPair(self._desk.overview.grid)
        pair.setMinimumHeight(130)
        pair.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        pair.output.setHidden(not any(each.output for each in rows))
        table.selectionModel().currentRowChanged.connect(
            lambda at: pair.show_texts(rows[at.row()].source, rows[at.row()].output or "")
        )
        table.selectRow(0)
        return [table, pair]

    def _align(self, pairings: list[Pairing]) -> None:
        def checked() -> None:
            self._checked = dialog.pairings
            self._preview()

        dialog = AlignmentDialog(self, pairings, self._desk.overview.grid)
        dialog.accepted.connect(checked)
        dialog.open()

    def submit(self) -> None:
        settings = self._settings()
        self.save(
            self._desk,
            lambda project, progress: importing.import_corpus(
                project, self._files, progress=progress, **settings
            ),
            lambda outcome: self._desk.say(wording.import_outcome(outcome)),
            title=tr("Importing…"),
            texts=True,
        )


def _extend(box: QComboBox, names: Sequence[str]) -> None:
    for name in names:
        if box.findData(name) < 0:
            box.addItem(name, name)
