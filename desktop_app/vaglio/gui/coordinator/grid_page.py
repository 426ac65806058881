"""The grid as raters will read it, and revising it for a new round."""

from PySide6.QtWidgets import QWidget

from vaglio.actions import grids
from vaglio.domain.i18n import language_name, tr, trn
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.grid_form import GridForm, announce_grid
from vaglio.gui.coordinator.page import Page, next_step
from vaglio.gui.instructions import Instructions
from vaglio.gui.widgets import Button, label


class GridPage(Page):
    key = "grid"

    def __init__(self, desk: Desk) -> None:
        super().__init__(
            *(desk, tr("Grid")),
            Button(tr("Save as a file…"), self._write),
            Button(tr("Use a file…"), self._read),
            Button(tr("Revise…"), lambda: GridForm(self, desk).open()),
        )

    def state(self) -> tuple[bool, str]:
        grid = self.desk.overview.grid
        criteria = trn("{n} criterion", "{n} criteria", len(grid.criteria))
        return True, f"{criteria}, {language_name(grid.language)}"

    def build(self) -> None:
        grid, round = self.desk.overview.grid, self.desk.overview.round
        text = tr(
            "Version {n}. Raters read this before they start, with any arbiters’ rules.",
            n=grid.version,
        )
        step: QWidget = label(text, muted=True)
        if round and round.grid.version != grid.version:
            text = tr(
                "This is version {n}, for new rounds. Round {round} keeps version {old}.",
                n=grid.version,
                round=round.number,
                old=round.grid.version,
            )
            step = next_step(text, self.link(tr("Go to Raters"), "raters"))
        self.body.fill(step, Instructions(grid), stretch=False)

    def _write(self) -> None:
        proposed = self.desk.path.with_suffix(".toml")
        if path := ask.file_to_save(self, tr("Save the grid"), proposed, replace=True):
            self.desk.run(
                tr("Saving…"),
                lambda project, _: grids.write_grid(project, path),
                lambda _: self.desk.say(tr("Wrote {path}.", path=path)),
            )

    def _read(self) -> None:
        if path := ask.file_to_open(
            self, tr("Choose a grid"), self.desk.path.parent, "TOML (*.toml)"
        ):
            self.desk.change(
                tr("Saving…"),
                lambda project, _: grids.revise_grid(project, path),
                lambda grid: announce_grid(self.desk, grid),
            )
