"""Agreement, with no system named, and closing the round."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabBar

from vaglio.actions import agreement
from vaglio.actions.projects import Project
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import view_parts
from vaglio.gui.coordinator.page import Page, next_step, tabs
from vaglio.gui.widgets import Button
from vaglio.report import views, wording


def measure_tabs(chosen: Callable[[], object]) -> QTabBar:
    """In the order of `views.AGREEMENT`."""
    names = [tr("Alpha"), tr("Other coefficients"), tr("Pairs of raters"), tr("Each rater")]
    return tabs(names, chosen)


class AgreementPage(Page):
    key = "agreement"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, tr("Agreement"))
        text = tr(
            "Systems stay hidden until you close the round. Close it when the answers are in."
        )
        self.close_round = Button(tr("Close the round…"), self._close, "primary")
        self._closing = next_step(text, self.close_round)
        self.tabs = measure_tabs(self.build)
        self.parts.insertWidget(1, self._closing)
        self.parts.insertWidget(2, self.tabs)

    def state(self) -> tuple[bool, str]:
        closed = self.desk.overview.is_closed
        return closed, tr("Round closed") if closed else tr("Review, then close")

    def build(self) -> None:
        overview = self.desk.overview
        self.tabs.setVisible(bool(overview.answered))
        self._closing.setVisible(bool(overview.answered) and not overview.is_closed)
        if not (round := overview.round):
            self.show_no_round()
        elif not overview.answered:
            text = tr("Agreement shows here as soon as returned files are merged.")
            self.show_empty(tr("No answers yet"), text, self.link(tr("Go to Answers"), "answers"))
        else:
            measure = list(views.AGREEMENT)[self.tabs.currentIndex()]

            def compute(project: Project, progress: Progress) -> views.View:
                rows = getattr(agreement, measure)(project, round=round.number, progress=progress)
                return views.AGREEMENT[measure](rows, round)

            self.compute(compute, lambda view: self.body.fill(*view_parts(view)))

    def _close(self) -> None:
        def closed(_: object) -> None:
            self.desk.page_wanted.emit("results")
            self.desk.say(tr("The round is closed."))

        question = tr(
            "Closing fixes the answers and shows results by system. It cannot be undone. Answers "
            "that come later count only if you admit them."
        )
        text = "\n\n".join([question, *wording.loose_ends(self.desk.overview.raters)])
        round = self.desk.round_number
        if ask.confirm(self, text, tr("Close the round")):
            self.desk.change(
                tr("Closing the round…"),
                lambda p, progress: agreement.close_round(p, round=round, progress=progress),
                closed,
            )
