"""Saving a table for another program."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from vaglio.actions import exporting
from vaglio.domain.i18n import tr
from vaglio.domain.rounds import Round
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import Form, choices, fields
from vaglio.gui.widgets import label


def save_table(page: QWidget, desk: Desk, name: str, export: Callable[..., list[str]]) -> None:
    """`export` takes the project, `out` and `progress`, and returns warnings."""
    proposed = desk.path.with_name(f"{desk.path.stem} {name}")
    if path := ask.file_to_save(page, tr("Export"), proposed, replace=True):
        desk.run(
            tr("Exporting…"),
            lambda project, progress: export(project, out=path, progress=progress),
            partial(desk.say, tr("Wrote {path}.", path=path)),
        )


def export_table(
    page: QWidget, desk: Desk, table: str, suffix: str, *, codes: bool = False
) -> None:
    # Originals are exported to be sent out, so as they are now and not as a round had them.
    # Panels are exported as their page shows them, whichever round is chosen.
    round = None if table in ("originals", "panels") else desk.round_number
    reference = desk.reference if table == "panels" else None
    export = partial(exporting.export, table=table, round=round, codes=codes, reference=reference)
    save_table(page, desk, table + suffix, export)


class MatrixForm(Form):
    def __init__(self, parent: QWidget, desk: Desk, round: Round) -> None:
        super().__init__(parent, desk.jobs, tr("Matrix for the K-Alpha Calculator"), tr("Save…"))
        self._desk, self._round = desk, round
        groups = sorted({rater.group for rater in desk.overview.raters if rater.group})
        self.criterion = choices((c.label, c.key) for c in round.grid.criteria)
        self.group = choices(
            [(tr("All raters"), None), *((tr("Group {name}", name=name), name) for name in groups)]
        )
        self.group.setEnabled(bool(groups))
        text = tr(
            "A row for each item and a column for each rater, with no names. Once it is saved, "
            "Vaglio says which level to choose in the calculator, and which alpha to expect."
        )
        self.lay_out(
            label(text), fields((tr("Criterion"), self.criterion), (tr("Raters"), self.group))
        )

    def submit(self) -> None:
        def saved(notes: list[str]) -> None:
            desk.say("\n".join([tr("Wrote {path}.", path=path), notes[0]]), notes[1:])

        desk, key, group = self._desk, self.criterion.currentData(), self.group.currentData()
        name = " ".join([desk.path.stem, "matrix", key, *re.findall(r"\w+", group or "")])
        proposed = desk.path.with_name(f"{name}.csv")
        if not (path := ask.file_to_save(self, tr("Export"), proposed, replace=True)):
            self.confirm.setEnabled(True)
            return
        export = partial(exporting.export, round=self._round.number, criterion=key, group=group)
        self.export(desk, tr("Exporting…"), lambda p, _: export(p, "matrix", path), saved)
