"""Results by system, once the round is closed."""

from vaglio.actions.results import results
from vaglio.domain.i18n import tr
from vaglio.domain.results import Results
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import chart_cards, view_parts
from vaglio.gui.coordinator.page import Page, tabs
from vaglio.gui.widgets import Button, label
from vaglio.report import charts, views, wording


class ResultsPage(Page):
    key = "results"

    def __init__(self, desk: Desk) -> None:
        self._onwards = Button(tr("Go to Report"), lambda: desk.page_wanted.emit("report"))
        super().__init__(desk, tr("Results"), self._onwards)
        self._found: Results | None = None
        self.tabs = tabs([tr("Means"), tr("Differences"), tr("Distributions")], self._show)
        self.parts.insertWidget(1, self.tabs)

    def state(self) -> tuple[bool, str]:
        closed = self.desk.overview.is_closed
        return closed, tr("By system") if closed else tr("After closing")

    def build(self) -> None:
        self._found = None
        for part in (self.tabs, self._onwards):
            part.setVisible(self.desk.overview.is_closed)
        if not (round := self.desk.overview.round):
            self.show_no_round()
        elif round.closed_at:
            self.compute(lambda project, _: results(project, round=round.number), self._keep)
        else:
            text = tr(
                "Look at the agreement first, then close the round. That way nobody decides when "
                "to stop, or whose answers to keep, knowing which system is ahead."
            )
            self.show_empty(
                tr("Systems are still hidden"), text, self.link(tr("Go to Agreement"), "agreement")
            )

    def _keep(self, found: Results) -> None:
        self._found = found
        self._show()

    def _show(self) -> None:
        found, round, tab = self._found, self.desk.overview.round, self.tabs.currentIndex()
        if not found or not round:
            return
        if tab == 0 and found.means:
            self.body.fill(*view_parts(views.means(found.means, round)))
        elif tab == 1 and found.differences:
            self.body.fill(*view_parts(views.differences(found.differences, round)))
        elif tab == 2:
            chart = charts.distribution_chart(found.distributions, round.grid)
            self.body.fill(
                label(wording.how_to_read_distributions(), 13, muted=True), *chart_cards(chart)
            )
        else:
            text = tr(
                "Means need options with numbers, and differences need two systems that were rated "
                "on the same originals. See Distributions."
            )
            self.show_empty(tr("Nothing to show here"), text)
