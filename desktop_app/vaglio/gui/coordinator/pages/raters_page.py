"""Who has which file: starting a round, adding raters and replacing a lost file."""

from pathlib import Path

from vaglio.domain.i18n import tr, trn
from vaglio.domain.rounds import IssuedFile, RaterStatus
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import Table
from vaglio.gui.coordinator.issuing.interests import interest_parts
from vaglio.gui.coordinator.issuing.rater_forms import (
    AddRatersForm,
    ask_to_reissue,
    slips_button,
)
from vaglio.gui.coordinator.issuing.round_form import RoundForm
from vaglio.gui.coordinator.page import Page, next_step
from vaglio.gui.coordinator.paper.paper_handout import paper_offer
from vaglio.gui.coordinator.preparing.clues_form import check_blinding
from vaglio.gui.widgets import STRETCH, Button, label, row
from vaglio.report import round_views


class RatersPage(Page):
    key = "raters"

    def __init__(self, desk: Desk) -> None:
        self.new_round = Button(tr("New round…"), self._start)
        self.add = Button(tr("Add raters…"), lambda: AddRatersForm(self, desk).open())
        super().__init__(desk, tr("Raters"), self.new_round, self.add)

    def state(self) -> tuple[bool, str]:
        raters, round = len(self.desk.overview.raters), self.desk.overview.round
        if round and not round.has_files:
            return raters > 0, trn("{n} rater", "{n} raters", raters)
        if round and round.is_training:
            return False, trn("{n} training file", "{n} training files", raters)
        if not raters:
            return False, tr("Issue files")
        return True, trn("{n} file issued", "{n} files issued", raters)

    def build(self) -> None:
        overview = self.desk.overview
        self.new_round.setVisible(bool(overview.round))
        self.add.setVisible(overview.has_files and not overview.is_closed)
        if not overview.corpus.runs:
            text = tr("Rater files are made from the corpus, which has no outputs yet.")
            self.show_empty(tr("Texts come first"), text, self.link(tr("Go to Corpus"), "corpus"))
        elif not overview.round:
            text = tr(
                "Each rater gets one file with their own items, in their own order. It holds "
                "nothing that names a system. Hand the files out on a stick, in a shared folder or "
                "by e-mail; raters open them in Vaglio."
            )
            start = Button(tr("Issue rater files…"), self._start, "primary")
            self.show_empty(
                tr("Give each rater a file"), text, start, below=interest_parts(self, self.desk)
            )
        elif not overview.has_files:
            onwards = self.link(tr("Go to Panels"), "panels")
            self.show_empty(tr("No rater files"), round_views.way_name(overview.round), onwards)
        else:
            self._list(round_views.round_name(overview.round))

    def _list(self, design: str) -> None:
        overview = self.desk.overview
        files = [IssuedFile(r.rater, r.group, Path(r.file), r.tasks) for r in overview.raters]
        self.table = Table(round_views.issue_table(files), most_rows=10)
        self.table.selectRow(0)
        actions = row(
            Button(tr("Show the folder"), lambda: ask.reveal(Path(self._chosen().file).parent)),
            Button(
                tr("Open as this rater"),
                lambda: self.desk.file_wanted.emit(Path(self._chosen().file)),
            ),
            Button(tr("Reissue a lost file…"), self._reissue),
            *slips_button(self.desk),
            STRETCH,
        )
        onwards = []
        only_training = all(round.is_training for round in overview.rounds)
        is_trained = only_training and bool(overview.answered)
        if not overview.is_closed and not is_trained:
            text = tr("When files come back, finished or not, merge them.")
            onwards.append(next_step(text, self.link(tr("Go to Answers"), "answers")))
        if only_training:
            text = tr("These files are for training. The scored round has not been issued yet.")
            start = Button(tr("Issue the scored round…"), self._start, "primary" * is_trained)
            onwards.append(next_step(text, start, look="info" if is_trained else "card"))
        self.body.fill(
            *onwards,
            label(design, muted=True),
            self.table,
            actions,
            paper_offer(self, self.desk),
            *interest_parts(self, self.desk),
        )

    def _chosen(self) -> RaterStatus:
        return self.desk.overview.raters[max(0, self.table.currentIndex().row())]

    def _start(self) -> None:
        check_blinding(self, self.desk, lambda: RoundForm(self, self.desk).open())

    def _reissue(self) -> None:
        ask_to_reissue(self, self.desk, self._chosen().rater, self.desk.round_number)
