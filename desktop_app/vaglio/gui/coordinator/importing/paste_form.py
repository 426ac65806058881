"""Pasting texts, or cells from a spreadsheet."""

from collections.abc import Callable
from itertools import count

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from vaglio.domain.i18n import tr
from vaglio.domain.importing import Pasted, Placement, typed_label
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import Form
from vaglio.gui.spoken import named
from vaglio.gui.widgets import STRETCH, Button, column, label, row, typed_text

_MOST_OUTPUTS = 3


class PasteForm(Form):
    """It stays open under the preview, so that nothing has to be pasted twice."""

    def __init__(
        self, parent: QWidget, desk: Desk, preview: Callable[[QWidget, list[Pasted]], Form]
    ) -> None:
        super().__init__(parent, desk.jobs, tr("Paste texts"), tr("Preview"))
        self._preview, self._grid = preview, desk.overview.grid
        self._systems = desk.overview.corpus.systems
        self.panes: list[tuple[QLineEdit, QPlainTextEdit]] = []
        self._sides = row(gap=12)
        taken = desk.overview.corpus.documents()
        name = next(n for n in (tr("Text {n}", n=n) for n in count(1)) if n not in taken)
        self._add_pane(self._grid.source_label, tr("Document"), name)
        self._more = Button(tr("Add another system"), self._add_output, "quiet")
        self._more.setAutoDefault(False)
        self._add_output()
        hint = tr(
            "Paste an original and what each system made of it. Or copy cells from a spreadsheet, "
            "with their header row, and paste them on the left."
        )
        self.lay_out(label(hint, muted=True), self._sides, row(STRETCH, self._more))
        self.resize(1180, 640)
        self.panes[0][1].setFocus()

    def _add_pane(self, heading: str, what: str, name: str) -> None:
        pane = QLineEdit(name), QPlainTextEdit(tabChangesFocus=True, placeholderText=heading)
        named(pane[1], heading)
        self.panes.append(pane)
        self._sides.addLayout(column(row(label(what, wrap=False), pane[0]), pane[1]), 1)

    def _add_output(self) -> None:
        known = self._systems[len(self.panes) - 1 :]
        self._add_pane(self._grid.output_label, tr("System"), known[0] if known else "")
        self._more.setEnabled(len(self.panes) <= _MOST_OUTPUTS)

    def submit(self) -> None:
        self.confirm.setEnabled(True)
        (document, source), *outputs = (
            (name.text().strip(), typed_text(text)) for name, text in self.panes
        )
        outputs = [(system, text) for system, text in outputs if text.strip()]
        if not all(system for system, _ in outputs):
            self.say(tr("Say which system wrote each output."), "danger")
        elif not outputs and not source.strip():
            self.say(tr("Nothing has been pasted yet."), "danger")
        else:
            is_table = not outputs and _are_cells(source)
            pasted = [Pasted(source, None if is_table else Placement(document))]
            pasted += [Pasted(text, Placement(document, system)) for system, text in outputs]
            self._preview(self, pasted).accepted.connect(self.accept)


def _are_cells(text: str) -> bool:
    """Word also puts a tab after the number of each paragraph that is copied."""
    lines = text.split("\n")[:2]
    is_list = all(typed_label(line) and line.count("\t") == 1 for line in lines)
    return all("\t" in line for line in lines) and not is_list
