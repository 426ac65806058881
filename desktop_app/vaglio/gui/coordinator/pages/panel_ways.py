"""The ways to add a panel, and the panels that are still open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from vaglio.domain.i18n import tr
from vaglio.domain.rounds import Purpose, Round, Way
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.issuing.crowd_form import CrowdForm
from vaglio.gui.coordinator.issuing.round_form import RoundForm
from vaglio.gui.coordinator.page import next_step, offer
from vaglio.gui.coordinator.preparing.clues_form import check_blinding
from vaglio.gui.widgets import Button, Part


def ways(page: QWidget, desk: Desk) -> list[Part]:
    def judge() -> None:
        from vaglio.gui.coordinator.asking.judge_form import open_judge

        open_judge(page, desk)

    def take_answers() -> None:
        from vaglio.gui.coordinator.importing.ratings_import import import_ratings

        import_ratings(page, desk)

    def issue() -> None:
        form = RoundForm(page, desk)
        if desk.overview.rounds:  # A second “main” would stand for the first in comparisons.
            form.panel.setText(tr("experts"))
            form.names.clear()
        form.open()

    def checked(then: Callable[[], object]) -> Callable[[], None]:
        return partial(check_blinding, page, desk, then)

    has_texts = bool(desk.overview.corpus.runs)
    waiting = (r for r in desk.overview.rounds if r.purpose == Purpose.MAIN and not r.closed_at)
    return [
        *(_still_open(page, desk, round) for round in waiting),
        offer(
            tr("Experts or trained raters"),
            tr("A round of rater files, under a panel’s name of its own."),
            Button(tr("Issue files…"), checked(issue)),
            ready=has_texts,
        ),
        offer(
            tr("A crowd"),
            tr("Google Forms with the same blind items and instructions, ready for Prolific."),
            Button(tr("Write forms…"), checked(lambda: CrowdForm(page, desk).open())),
            ready=has_texts,
        ),
        offer(
            tr("A model as judge"),
            tr("It gets the raters’ instructions, by copy and paste or through a server."),
            Button(tr("Ask a model…"), judge),
            ready=has_texts,
        ),
        offer(
            tr("Answers given elsewhere"),
            tr("A form’s responses, any spreadsheet, or an export of Label Studio or Potato."),
            Button(tr("Import answers…"), take_answers),
        ),
    ]


def _still_open(page: QWidget, desk: Desk, round: Round) -> QWidget:
    def resume() -> None:
        from vaglio.gui.coordinator.asking.judge_form import resume_judge

        resume_judge(page, desk, round.panel)

    def review() -> None:
        desk.choose_round(round.number)
        desk.page_wanted.emit("agreement")

    text = tr(
        "Round {n} ({panel}) is still open. It can be compared once it is closed.",
        n=round.number,
        panel=round.panel,
    )
    if round.design.way == Way.MODEL:
        return next_step(text, Button(tr("Resume the judge"), resume))
    return next_step(text, Button(tr("Review and close it"), review))
