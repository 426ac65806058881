"""Agreement, with no system named, and closing the round."""

from PySide6.QtWidgets import QCheckBox

from vaglio.actions import agreement, verdicts
from vaglio.actions.diagnostics import rater_diagnostics
from vaglio.actions.projects import Project
from vaglio.actions.round_ratings import counting
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr, trn
from vaglio.domain.progress import Progress
from vaglio.domain.review import Case
from vaglio.domain.rounds import Round, Way
from vaglio.gui import ask
from vaglio.gui.coordinator.cases import CaseBrowser
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import measure_tabs, view_parts
from vaglio.gui.coordinator.forms import choices
from vaglio.gui.coordinator.page import Page, next_step
from vaglio.gui.coordinator.pages.diagnostics import diagnostic_parts
from vaglio.gui.spoken import named
from vaglio.gui.widgets import STRETCH, Button, label, row
from vaglio.report import agreement_wording, judge_views, round_views, views
from vaglio.report.diagnostic_views import exclusion_notice
from vaglio.report.panel_wording import is_alone, no_overlap


class AgreementPage(Page):
    key = "agreement"

    def __init__(self, desk: Desk) -> None:
        self._to_training = Button(tr("Go to Training"), lambda: desk.page_wanted.emit("training"))
        super().__init__(desk, tr("Agreement"), self._to_training)
        text = tr(
            "Systems stay hidden until you close the round. Close it when the answers are in."
        )
        self.close_round = Button(tr("Close the round…"), self._close, "primary")
        self._closing = next_step(text, self.close_round)
        self._criterion: str | None = None
        self.tabs = measure_tabs(self.build, tr("Disagreements"), tr("Diagnostics"))
        self.with_excluded = QCheckBox(tr("Count excluded raters"))
        self.with_excluded.toggled.connect(lambda: self.build())
        self.parts.insertWidget(1, self._closing)
        self.parts.insertLayout(2, row(self.tabs, STRETCH, self.with_excluded))

    def state(self) -> tuple[bool, str]:
        closed, round = self.desk.overview.is_closed, self.desk.overview.round
        if round and round.is_training:
            return closed, tr("Not scored")
        return closed, tr("Round closed") if closed else tr("Review, then close")

    def build(self) -> None:
        overview = self.desk.overview
        self.tabs.setVisible(bool(overview.answered))
        round, tab = overview.round, self.tabs.currentIndex()
        is_scored = bool(round and not round.is_training)
        self._to_training.setVisible(bool(round) and not is_scored)
        self._closing.setVisible(is_scored and bool(overview.answered) and not overview.is_closed)
        self.with_excluded.setVisible(bool(round and round.excluded) and tab < len(views.AGREEMENT))
        if not round:
            self.show_no_round()
        elif not overview.answered:
            text = tr("Agreement shows here as soon as returned files are merged.")
            self.show_empty(tr("No answers yet"), text, self.link(tr("Go to Answers"), "answers"))
        elif tab < len(views.AGREEMENT):
            self._load_measure(list(views.AGREEMENT)[tab], round)
        elif tab == len(views.AGREEMENT):
            self._load_disputes()
        else:
            self.compute(
                lambda project, _: rater_diagnostics(project, round=round.number),
                lambda rows: self.body.fill(*diagnostic_parts(self, self.desk, round, rows)),
            )

    def _load_measure(self, measure: str, round: Round) -> None:
        def compute(project: Project, progress: Progress) -> tuple[views.View | None, list[str]]:
            action = getattr(agreement, measure)
            rows = action(project, round=round.number, with_excluded=everybody, progress=progress)
            if measure == "agreement" and all(map(is_alone, rows)):
                return None, []
            low = agreement_wording.low_criteria(rows) if measure == "agreement" else []
            return views.AGREEMENT[measure](rows, counting(round, everybody)), low

        everybody = self.with_excluded.isChecked()
        self.close_round.setEnabled(False)  # Until the agreement is on screen.
        self.compute(compute, lambda found: self._show(round, *found))

    def _show(self, round: Round, view: views.View | None, low: list[str]) -> None:
        def look() -> None:
            self._criterion = low[0]
            self.tabs.setCurrentIndex(len(views.AGREEMENT))

        text = tr(
            "Low agreement suggests that the grid is ambiguous, not that the raters are poor. Look "
            "at the items behind it, revise the grid, and start a new round."
        )
        if round.is_training:
            text = tr("Agreement is low. Talk the disputed items over before the scored round.")
        notice = exclusion_notice(round, self.with_excluded.isChecked())
        advice = [next_step(notice)] if round.excluded else []
        if round.design.way == Way.MODEL:
            text = tr("The model’s answers change from one repeat to the next.")
            advice.append(next_step(judge_views.not_validity()))
        if low:
            advice.append(next_step(text, Button(tr("See those items"), look), look="caution"))
        self.close_round.setEnabled(True)
        if view:
            self.body.fill(*advice, *view_parts([view], subject=tr("Krippendorff’s alpha")))
        else:
            self.show_empty(tr("Nothing to measure"), no_overlap(round, named=False), below=advice)

    def _load_disputes(self) -> None:
        round, key = self.desk.overview.round, self._criterion
        if round:
            self._criterion = key = key if key in [c.key for c in round.grid.criteria] else None
            self.compute(
                lambda project, _: verdicts.disputes(project, criterion=key, round=round.number),
                lambda cases: self._show_disputes(cases, round.grid),
            )

    def _show_disputes(self, cases: list[Case], grid: Grid) -> None:
        def chosen() -> None:
            self._criterion = criteria.currentData()
            self._load_disputes()

        criteria = choices(
            [(tr("All criteria"), None), *((c.label, c.key) for c in grid.criteria)], chosen
        )
        criteria.setCurrentIndex(max(0, criteria.findData(self._criterion)))
        named(criteria, tr("Criterion")).setFixedWidth(270)
        count = trn("Raters differ on {n} item.", "Raters differ on {n} items.", len(cases))
        revise = self.link(tr("Go to Grid, to revise it"), "grid", "")
        header = row(criteria, label(count, muted=True, wrap=False), STRETCH, revise)
        browser = [CaseBrowser(cases, grid)] if cases else []
        self.body.fill(header, *browser, stretch=not cases)

    def _close(self) -> None:
        def closed(_: object) -> None:
            round = self.desk.overview.round
            has_rates = round and round.grid.has_rates
            self.desk.page_wanted.emit("arbitration" if has_rates else "results")
            self.desk.say(tr("The round is closed."))

        question = tr(
            "Closing fixes the answers and shows results by system. It cannot be undone. Answers "
            "that come later count only if you admit them."
        )
        text = "\n\n".join([question, *round_views.loose_ends(self.desk.overview.raters)])
        round = self.desk.round_number
        if ask.confirm(self, text, tr("Close the round")):
            self.desk.change(
                tr("Closing the round…"),
                lambda p, progress: agreement.close_round(p, round=round, progress=progress),
                closed,
            )
