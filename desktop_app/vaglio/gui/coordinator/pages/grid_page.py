"""The grid as raters will read it, and what its latest version changed."""

from PySide6.QtWidgets import QWidget

from vaglio.actions import grids
from vaglio.domain.i18n import language_name, tr, trn
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.grid_editor.editor import GridEditor, grid_to_save
from vaglio.gui.coordinator.grid_editor.preview import change_list
from vaglio.gui.coordinator.page import Page, next_step
from vaglio.gui.instructions import Instructions
from vaglio.gui.spoken import named
from vaglio.gui.widgets import Button, column, framed, label

_LEAST_READING_HEIGHT = 380


class GridPage(Page):
    key = "grid"

    def __init__(self, desk: Desk) -> None:
        super().__init__(
            *(desk, tr("Grid")),
            Button(tr("Save as a file…"), self._write),
            Button(tr("Edit…"), self.edit, "primary"),
        )

    def state(self) -> tuple[bool, str]:
        grid = self.desk.overview.grid
        criteria = trn("{n} criterion", "{n} criteria", len(grid.criteria))
        return True, f"{criteria}, {language_name(grid.language)}"

    def edit(self) -> None:
        editor = GridEditor(self, self.desk)
        editor.finished.connect(editor.deleteLater)
        editor.open()

    def build(self) -> None:
        if self.desk.overview.grid.version > 1:
            self.compute(lambda project, _: grids.grid_changes(project), self._show)
        else:
            self._show([])

    def _show(self, changes: list[str]) -> None:
        grid, round = self.desk.overview.grid, self.desk.overview.round
        text = tr(
            "Version {n}. Raters read this before they start, with any arbiters’ rules.",
            n=grid.version,
        )
        parts: list[QWidget] = [label(text, muted=True)]
        if round and round.grid.version != grid.version:
            text = tr(
                "This is version {n}, for new rounds. Round {round} keeps version {old}.",
                n=grid.version,
                round=round.number,
                old=round.grid.version,
            )
            parts = [next_step(text, self.link(tr("Go to Raters"), "raters"))]
        if changes:
            heading = label(tr("What changed since the version before"), 16, bold=True)
            parts.append(framed(column(heading, change_list(changes), margin=16)))
        instructions = named(Instructions(grid), tr("Instructions"))
        instructions.setMinimumHeight(_LEAST_READING_HEIGHT)
        self.body.fill(*parts, instructions, stretch=False)

    def _write(self) -> None:
        if path := grid_to_save(self, self.desk):
            self.desk.run(
                tr("Saving…"),
                lambda project, _: grids.write_grid(project, path),
                lambda _: self.desk.say(tr("Wrote {path}.", path=path)),
            )
