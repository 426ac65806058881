"""Generating a subset again: picking it, importing it, and rating what changed."""

from functools import partial

from PySide6.QtWidgets import QSpinBox, QWidget

from vaglio.actions import pseudonyms, replication
from vaglio.actions.projects import Project
from vaglio.domain.files import unused_path
from vaglio.domain.i18n import tr, trn
from vaglio.domain.progress import Progress
from vaglio.domain.rounds import Purpose, Round
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import view_parts
from vaglio.gui.coordinator.importing.import_form import ImportForm, corpus_kinds
from vaglio.gui.coordinator.issuing.round_form import Kind, RoundForm
from vaglio.gui.coordinator.page import Page, offer
from vaglio.gui.spoken import named
from vaglio.gui.widgets import Button
from vaglio.report import views, wording


class ReplicationPage(Page):
    key = "replication"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, tr("Replication"))

    def _rounds(self) -> list[Round]:
        overview = self.desk.overview
        own = (r for r in overview.rounds if overview.main and r.parent == overview.main.number)
        return [round for round in own if round.purpose == Purpose.REPLICATION]

    def state(self) -> tuple[bool, str]:
        overview = self.desk.overview
        if rounds := self._rounds():
            if rounds[-1].closed_at:
                return True, tr("Measured")
            return False, tr("Round {n} is open", n=rounds[-1].number)
        if later := len(overview.corpus.runs) - len(overview.corpus.systems):
            return False, trn("{n} later run", "{n} later runs", later)
        is_required = overview.grid.requirements.replication_days
        return False, tr("Some weeks later") if is_required else tr("Optional")

    def build(self) -> None:
        def compute(project: Project, _: Progress) -> list[views.View]:
            runs = views.replication(
                replication.replication(project, round=number),
                replication.check_replication(project, round=number),
            )
            return [
                runs,
                views.self_agreement(replication.self_agreement(project, round=number)),
            ]

        if (number := self.desk.round_number) and self.desk.overview.main:
            self.compute(compute, self._show)
        else:
            self.show_no_round()

    def _show(self, found: list[views.View]) -> None:
        figures = [part for view in found if view.table.rows for part in view_parts([view])]
        self.body.fill(*self._steps(has_runs=bool(found[0].table.rows)), *figures)

    def _steps(self, *, has_runs: bool) -> list[QWidget]:
        corpus, rounds = self.desk.overview.corpus, self._rounds()
        self.segments = QSpinBox(
            minimum=1, maximum=len(corpus.segments), suffix=" " + tr("segments")
        )
        named(self.segments, tr("Size of the subset"))
        self.segments.setValue(replication.usual_subset(corpus))
        picking = tr(
            "Engines vary from run to run, so a gap between them may be chance. Save a subset, "
            "balanced over the cells, and have each system do it again with the same settings."
        )
        importing = tr("The filled-in subset, or one file for each system.")
        rating = tr(
            "Raters get the outputs that changed, among items that they have seen before. Once "
            "that round is closed, Results sets each gap against the variation between runs."
        )
        buttons = [
            Button(tr("Go to round {n}", n=round.number), partial(self._go_to, round))
            for round in rounds[-1:]
        ]
        start = partial(RoundForm, self, self.desk, Kind.REPLICATION)
        buttons.append(
            Button(tr("Issue rater files…"), lambda: start().open(), "" if rounds else "primary")
        )
        save = Button(tr("Save the subset…"), self._save, "" if has_runs else "primary")
        return [
            offer(tr("1. Pick a subset"), picking, self.segments, save),
            offer(tr("2. Import the later run"), importing, Button(tr("Import…"), self._import)),
            offer(tr("3. Rate what changed"), rating, *buttons, ready=has_runs),
        ]

    def _go_to(self, round: Round) -> None:
        self.desk.choose_round(round.number)
        self.desk.page_wanted.emit("agreement" if round.closed_at else "answers")

    def _save(self) -> None:
        name, size = tr("{project} subset", project=self.desk.path.stem), self.segments.value()
        proposed = unused_path(self.desk.path.with_name(f"{name}.csv"))
        if path := ask.file_to_save(self, tr("Save the subset"), proposed, replace=False):
            self.desk.run(
                tr("Saving…"),
                lambda project, _: (
                    wording.subset_written(
                        path, replication.write_subset(project, path, segments=size)
                    ),
                    pseudonyms.before_sending(project, path),
                ),
                lambda outcome: self.desk.say(*outcome),
            )

    def _import(self) -> None:
        title = tr("Import the later run")
        if files := ask.files_to_open(self, title, self.desk.path.parent, corpus_kinds()):
            run = self.desk.overview.corpus.next_run_name()
            ImportForm(self, self.desk, files, run).open()
