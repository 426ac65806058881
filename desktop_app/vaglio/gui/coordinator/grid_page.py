"""The grid, as raters will read it."""

from vaglio.domain.i18n import language_name, tr, trn
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.page import Page
from vaglio.gui.instructions import Instructions
from vaglio.gui.widgets import label


class GridPage(Page):
    key = "grid"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, tr("Grid"))

    def state(self) -> tuple[bool, str]:
        grid = self.desk.overview.grid
        criteria = trn("{n} criterion", "{n} criteria", len(grid.criteria))
        return True, f"{criteria}, {language_name(grid.language)}"

    def build(self) -> None:
        grid = self.desk.overview.grid
        text = tr("Version {n}. Raters read exactly this before they start.", n=grid.version)
        self.body.fill(label(text, muted=True), Instructions(grid), stretch=False)
