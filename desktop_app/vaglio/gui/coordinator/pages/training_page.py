"""Before the scored round: calibration, harmonisation, a second vote and practice."""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from vaglio.actions import training
from vaglio.actions.projects import Project
from vaglio.domain.errors import NoSecondVote
from vaglio.domain.i18n import tr, trn
from vaglio.domain.progress import Progress
from vaglio.domain.rounds import Purpose, Round
from vaglio.domain.training import Progression, Topic
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import view_parts
from vaglio.gui.coordinator.harmonising import HarmonisingView
from vaglio.gui.coordinator.issuing.round_form import Kind, RoundForm
from vaglio.gui.coordinator.page import Page, next_step, offer
from vaglio.gui.coordinator.preparing.clues_form import check_blinding
from vaglio.gui.widgets import Button, label
from vaglio.report import training_views


class TrainingPage(Page):
    key = "training"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, tr("Training"))

    def _latest(self, purpose: Purpose, parent: Round | None = None) -> Round | None:
        own = (r for r in reversed(self.desk.overview.rounds) if r.purpose == purpose)
        return next((r for r in own if r.parent == (parent and parent.number)), None)

    def state(self) -> tuple[bool, str]:
        rounds = sum(round.is_training for round in self.desk.overview.rounds)
        if not rounds:
            return False, tr("Optional")
        return bool(self._latest(Purpose.MAIN)), trn("{n} round", "{n} rounds", rounds)

    def build(self) -> None:
        def compute(project: Project, _: Progress) -> tuple[list[Topic], list[Progression]]:
            rows = []
            with suppress(NoSecondVote):
                rows = training.progression(project)
            return training.topics(project), rows

        if not self.desk.overview.corpus.runs:
            text = tr("Raters train on a few of the corpus’s texts, and it has no outputs yet.")
            self.show_empty(tr("Texts come first"), text, self.link(tr("Go to Corpus"), "corpus"))
        elif self._latest(Purpose.CALIBRATION):
            self.compute(compute, lambda found: self._show(*found))
        else:
            self._show([], [])

    def _show(self, topics: list[Topic], progression: list[Progression]) -> None:
        first = self._latest(Purpose.CALIBRATION)
        again = first and self._latest(Purpose.CALIBRATION, first)
        agreed = sum(len(topic.agreed) for topic in topics)
        has_votes = any(votes for topic in topics for votes in topic.votes.values())
        harmonising = tr(
            "On the projector, go through the items from the most disputed, and record what the "
            "class agrees on and why."
        )
        if agreed:
            harmonising += " " + trn("{n} answer is recorded.", "{n} answers are recorded.", agreed)
        look = "primary" if has_votes and not agreed else ""
        parts = [
            offer(
                tr("1. Calibrate"),
                tr("Everyone rates the same few originals, which are then never scored."),
                *self._buttons(Kind.CALIBRATION, first, "" if has_votes else "primary"),
            ),
            offer(
                *(tr("2. Harmonise"), harmonising),
                Button(tr("Open the projector view"), partial(self._harmonise, topics), look),
                ready=bool(first),
            ),
            offer(
                tr("3. Vote again"),
                tr("The same items once more, to see agreement before and after. Optional."),
                *self._buttons(Kind.SECOND_VOTE, again),
                ready=has_votes,
            ),
            offer(
                tr("4. Practise"),
                tr("Files that show the agreed answer and its reason after each answer. Optional."),
                *self._buttons(Kind.PRACTICE, self._latest(Purpose.PRACTICE)),
                ready=bool(agreed),
            ),
        ]
        if first and progression:
            view = training_views.progression(progression, first)
            parts.append(label(tr("Before and after"), 16, bold=True))
            parts += view_parts([view], subject=tr("Raw agreement before and after harmonisation"))
        if agreed and not self._latest(Purpose.MAIN):
            text = tr("When the class is ready, issue the files of the scored round.")
            parts.insert(0, next_step(text, self.link(tr("Go to Raters"), "raters")))
        self.body.fill(*parts)

    def _buttons(self, kind: Kind, latest: Round | None, look: str = "") -> list[QWidget]:
        def show_form() -> None:
            RoundForm(self, self.desk, kind).open()

        def collect() -> None:
            self.desk.choose_round(latest.number if latest else None)
            self.desk.page_wanted.emit("answers")

        # A clean-up after the calibration would change the texts that the class agreed on.
        is_first = kind == Kind.CALIBRATION
        issue = partial(check_blinding, self, self.desk, show_form) if is_first else show_form
        if not latest:
            return [Button(tr("Issue rater files…"), issue, look)]
        return [
            Button(tr("Issue new files…"), issue, "quiet"),
            Button(tr("Collect the answers"), collect, look),
        ]

    def _harmonise(self, topics: list[Topic]) -> None:
        if first := self._latest(Purpose.CALIBRATION):
            view = HarmonisingView(self, self.desk, first, topics)
            view.finished.connect(lambda: self.build())
            view.open()
