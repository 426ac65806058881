"""Results by system, once the round is closed, and the items behind each figure."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QDialog, QWidget

from vaglio.actions.results import cases_behind, results
from vaglio.domain.composition import has_swiss_direction
from vaglio.domain.i18n import tr, trn
from vaglio.domain.panels import is_named
from vaglio.domain.results import Difference, Mean, Results
from vaglio.domain.review import Case, Counted
from vaglio.domain.rounds import Round
from vaglio.gui.coordinator import readability_tabs, swiss_tabs
from vaglio.gui.coordinator.cases import CaseBrowser
from vaglio.gui.coordinator.desk import Desk, Overview
from vaglio.gui.coordinator.figures import chart_cards, view_parts
from vaglio.gui.coordinator.forms import choices
from vaglio.gui.coordinator.page import Body, Page, next_step, show_tab, tabs
from vaglio.gui.widgets import STRETCH, Button, Notice, column, label, row
from vaglio.report import charts, panel_wording, result_views, signatures, wording
from vaglio.report.diagnostic_views import exclusion_notice
from vaglio.report.views import View

_VIEWS: list[Callable[[Results, Round], list[View]]] = [
    result_views.severity_rates,
    result_views.criterion_rates,
    lambda found, round: [result_views.means(found, round)] if found.means else [],
    result_views.differences,
]


def _subjects() -> list[str]:
    """The title of each tab's charts."""
    return [
        tr("Segments with a failure, with 95% intervals"),
        tr("Failures by criterion, with 95% intervals"),
        tr("Means, with 95% intervals"),
        tr("Differences between systems, with 95% intervals"),
        tr("Distribution of the ratings"),
    ]


def _notes(overview: Overview) -> Iterator[str]:
    """Whose results these are, where that is not obvious."""
    if not (main := overview.main):
        return
    if is_named(main, overview.rounds):
        yield f"{panel_wording.whose(main)}."
        if any(round.panel != main.panel for round in overview.rounds):
            yield tr("For another panel, choose its round in the list of rounds.")
    if parent := overview.round and overview.round.parent:
        yield tr("These are the results of round {n}, which this one repeats.", n=parent)
    if main.closed_at and main.excluded:
        yield exclusion_notice(main, False)
        yield tr("The report has them too.")


class ResultsPage(Page):
    key = "results"

    def __init__(self, desk: Desk) -> None:
        self._onwards = Button(tr("Go to Report"), lambda: desk.page_wanted.emit("report"))
        super().__init__(desk, tr("Results"), self._onwards)
        self._found: Results | None = None
        names = [tr("By severity"), tr("By criterion"), tr("Means"), tr("Differences")]
        further = tr("Readability"), tr("Second look")
        self.tabs = tabs([*names, tr("Distributions"), *further], self._show)
        self._whose = label(muted=True)
        self.parts.insertWidget(1, self._whose)
        self.parts.insertWidget(2, self.tabs)

    def state(self) -> tuple[bool, str]:
        closed = self.desk.overview.has_results
        return closed, tr("By system") if closed else tr("After closing")

    def build(self) -> None:
        self._found, overview = None, self.desk.overview
        for part in (self.tabs, self._onwards):
            part.setVisible(overview.has_results)
        notes = list(_notes(overview))
        self._whose.setText(" ".join(notes))
        self._whose.setVisible(bool(notes))
        if not (round := overview.main):
            self.show_no_round()
        elif round.closed_at:
            criteria = round.grid.criteria
            has_means = any(c.numbers and not c.is_pass_fail for c in criteria)
            has_others = not all(criterion.is_pass_fail for criterion in criteria)
            texts = overview.corpus
            applies = [round.grid.severities, round.grid.has_rates, has_means, 1, has_others]
            applies.append(has_means and not texts.lacks_texts)
            applies.append(round.grid.has_rates and has_swiss_direction(texts))
            for tab, shown in enumerate(applies):
                show_tab(self.tabs, tab, shown)
            self.compute(lambda project, _: results(project, round=round.number), self._keep)
        else:
            text = tr(
                "Look at the agreement first, then close the round. That way nobody decides when "
                "to stop, or whose answers to keep, knowing which system is ahead."
            )
            self.show_empty(
                tr("Systems are still hidden"), text, self.link(tr("Go to Agreement"), "agreement")
            )

    def _arbitrate(self) -> None:
        if main := self.desk.overview.main:
            self.desk.choose_round(main.number)
            self.desk.page_wanted.emit("arbitration")

    def _keep(self, found: Results) -> None:
        self._found = found
        self._show()

    def _show(self) -> None:
        found, round, tab = self._found, self.desk.overview.main, self.tabs.currentIndex()
        if not found or not round:
            return
        self._request = None
        if tab > len(_VIEWS):
            (readability_tabs, swiss_tabs)[tab - len(_VIEWS) - 1].show_results(self)
            return
        subject = _subjects()[tab]
        if tab == len(_VIEWS):
            chart = charts.distribution_chart(found.distributions, round.grid)
            cards = chart_cards(chart, subject, signatures.signature(round))
            self.body.fill(label(wording.how_to_read_distributions(), 13, muted=True), *cards)
        elif views := _VIEWS[tab](found, round):
            text = tr("Some items are undetermined, so these figures are provisional.")
            unsettled = next_step(
                text, Button(tr("Go to Arbitration"), self._arbitrate, "primary"), look="caution"
            )
            parts = view_parts(
                views, lambda figure: FigureDialog(self, self.desk, round, figure).open(), subject
            )
            if any(rate.undetermined for rate in found.rates):
                parts.insert(0, unsettled)
            self.body.fill(*parts)
        else:
            self.show_empty(tr("Nothing to show here"), wording.no_differences())


class FigureDialog(QDialog):
    """A difference opens on its first system, with the other one choice away."""

    def __init__(
        self, parent: QWidget, desk: Desk, round: Round, figure: Mean | Difference
    ) -> None:
        super().__init__(parent)
        self._desk, self._round, self._figure = desk, round, figure
        self._sector = figure.sector if isinstance(figure, Mean) else None
        names = [figure.system, *([figure.other] if isinstance(figure, Difference) else [])]
        self.system = choices(((name, name) for name in names), self._load)
        self.system.setAccessibleName(tr("System"))
        self.system.setFixedWidth(270)
        self.system.setEnabled(len(names) > 1)
        measure = wording.criterion_name(round.grid, figure.measure)
        self.setWindowTitle(", ".join(filter(None, [measure, figure.direction, self._sector])))
        self.count, self.body = label(muted=True, wrap=False), Body()
        heading = label(self.windowTitle(), 18, bold=True, wrap=False)
        header = row(self.system, self.count, STRETCH, Button(tr("Close"), self.accept))
        self.setLayout(column(heading, header, self.body, gap=10, margin=16))
        self.resize(1180, 660)
        self._load()

    def _load(self) -> None:
        system, figure, number = self.system.currentData(), self._figure, self._round.number
        self._desk.run(
            tr("Computing…"),
            lambda project, _: cases_behind(
                project,
                system,
                figure.measure,
                direction=figure.direction,
                sector=self._sector,
                round=number,
            ),
            self._show,
            lambda error: self.body.fill(Notice(str(error), "danger")),
        )

    def _show(self, cases: list[Case]) -> None:
        items = trn("{n} item", "{n} items", len(cases))
        failed = sum(case.counted == Counted.FAILED for case in cases)
        is_rate = self._round.grid.is_rate(self._figure.measure)
        self.count.setText(
            tr("{items}, {n:,} with a failure", items=items, n=failed) if is_rate else items
        )
        self.body.fill(*[CaseBrowser(cases, self._round.grid)] if cases else [], stretch=not cases)
