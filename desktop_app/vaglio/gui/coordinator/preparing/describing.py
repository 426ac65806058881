"""Adding facts to documents and to runs."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from vaglio.actions import composition
from vaglio.domain.composition import DocumentFacts, RunFacts
from vaglio.domain.i18n import tr, trn
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import Form, fields
from vaglio.gui.widgets import Notice, label


def _suggesting(chosen: Iterable[str | None], known: Iterable[str | None], hint: str) -> QComboBox:
    """Filled in only where all the chosen documents agree."""
    box, values = QComboBox(editable=True), set(chosen)
    box.addItems(sorted(filter(None, set(known))))
    box.setCurrentIndex(-1)
    box.setEditText((values.pop() or "") if len(values) == 1 else "")
    if edit := box.lineEdit():
        edit.setPlaceholderText(tr("Various: left as they are") if len(values) > 1 else hint)
    return box


class DocumentsForm(Form):
    def __init__(
        self, parent: QWidget, desk: Desk, chosen: list[DocumentFacts], known: list[DocumentFacts]
    ) -> None:
        title = trn("Describe {n} document", "Describe {n} documents", len(chosen))
        super().__init__(parent, desk.jobs, title, tr("Save"))
        self._desk, self._documents = desk, [row.document for row in chosen]
        examples = {"direction": "de-it", "sector": tr("contracts"), "doc_type": tr("decision")}
        # A bare example in a drop-down box passes for its value.
        hints = {name: tr("For example: {text}", text=text) for name, text in examples.items()}
        self.boxes = {
            name: _suggesting(map(attrgetter(name), chosen), map(attrgetter(name), known), hint)
            for name, hint in hints.items()
        }
        traced = (text for r in chosen for text in r.provenance + [""] * bool(r.without_provenance))
        self.boxes["provenance"] = _suggesting(traced, [], tr("Where the text can be checked"))
        self.control = QCheckBox(tr("Widely published, and so reported apart"))
        controls = {row.control for row in chosen}
        self.control.setChecked(True in controls)
        if len(controls) > 1:
            self.control.setCheckState(Qt.CheckState.PartiallyChecked)
        self._before = self._shown()
        names = (tr("Direction"), tr("Sector"), tr("Document type"), tr("Provenance"))
        rows = [*zip(names, self.boxes.values(), strict=True), (tr("Control"), self.control)]
        main = desk.overview.main
        self._round = main.number if main else None
        self.applies = QCheckBox(
            tr("Use them in the results of round {n}; the report will say so", n=self._round)
        )
        self.applies.setChecked(bool(main and not main.closed_at))
        if main:
            rows.append((tr("Round"), self.applies))
        frozen = tr("The corpus is frozen, so a change makes a new version.")
        self.lay_out(
            fields(*rows), Notice(frozen if desk.overview.corpus.frozen_at else "", "caution")
        )

    def _shown(self) -> dict[str, Any]:
        is_mixed = self.control.checkState() == Qt.CheckState.PartiallyChecked
        texts = {name: box.currentText().strip() for name, box in self.boxes.items()}
        return {**texts, "control": None if is_mixed else self.control.isChecked()}

    def submit(self) -> None:
        changes = {name: new for name, new in self._shown().items() if new != self._before[name]}
        changes["for_round"] = self._round if self.applies.isChecked() else None
        self.save(
            self._desk,
            lambda project, _: composition.describe_documents(project, self._documents, **changes),
            texts=True,
        )


class RunForm(Form):
    def __init__(self, parent: QWidget, desk: Desk, run: RunFacts) -> None:
        title = tr("Describe run {run} of {system}", run=run.run, system=run.system)
        super().__init__(parent, desk.jobs, title, tr("Save"))
        self._desk, self._run = desk, run
        self.time = QLineEdit(placeholderText=run.started or tr("year-month-day hour:minute"))
        self.parameters = QLineEdit(run.parameters[0] if len(run.parameters) == 1 else "")
        self.parameters.setPlaceholderText(tr("Glossary, register, confidentiality mode, …"))
        hint = tr("This applies to all its outputs. Once a round uses it, only blanks are filled.")
        self.lay_out(
            label(hint, muted=True),
            fields((tr("Generated"), self.time), (tr("Parameters"), self.parameters)),
        )

    def submit(self) -> None:
        run = self._run
        facts = {"generated_at": self.time.text(), "parameters": self.parameters.text()}
        self.save(
            self._desk,
            lambda project, _: composition.describe_run(project, run.system, run.run, **facts),
            lambda changed: self._desk.say(tr("Outputs described: {n:,}.", n=changed)),
            texts=True,
        )
