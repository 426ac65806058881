"""An open project: the side bar and its pages."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedLayout, QWidget

from vaglio.domain.i18n import tr
from vaglio.domain.rounds import Purpose
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.dropping import take_dropped
from vaglio.gui.coordinator.forms import choices
from vaglio.gui.coordinator.page import INSET
from vaglio.gui.coordinator.pages.agreement_page import AgreementPage
from vaglio.gui.coordinator.pages.answers_page import AnswersPage
from vaglio.gui.coordinator.pages.arbitration_page import ArbitrationPage
from vaglio.gui.coordinator.pages.corpus_page import CorpusPage
from vaglio.gui.coordinator.pages.grid_page import GridPage
from vaglio.gui.coordinator.pages.panels_page import PanelsPage
from vaglio.gui.coordinator.pages.protection_page import ProtectionPage
from vaglio.gui.coordinator.pages.raters_page import RatersPage
from vaglio.gui.coordinator.pages.replication_page import ReplicationPage
from vaglio.gui.coordinator.pages.report_page import ReportPage
from vaglio.gui.coordinator.pages.results_page import ResultsPage
from vaglio.gui.coordinator.pages.training_page import TrainingPage
from vaglio.gui.coordinator.protecting.passphrase_forms import show_slips
from vaglio.gui.coordinator.side_bar import StepButton
from vaglio.gui.focus import set_order, stops
from vaglio.gui.spoken import named
from vaglio.gui.widgets import STRETCH, Button, Notice, column, framed, label, row, scrolling
from vaglio.report import round_views, wording


class ProjectView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        desk.setParent(self)
        self.corpus, self.answers = CorpusPage(desk), AnswersPage(desk)
        pages = [self.corpus, GridPage(desk), TrainingPage(desk), RatersPage(desk), self.answers]
        pages += [AgreementPage(desk), ArbitrationPage(desk), ResultsPage(desk)]
        pages += [PanelsPage(desk), ReplicationPage(desk), ReportPage(desk), ProtectionPage(desk)]
        self.pages = {page.key: page for page in pages}
        self.steps = {page.key: StepButton(n, page.name) for n, page in enumerate(pages, 1)}
        self.steps[ProtectionPage.key].is_padlock = True
        self.notice, self._stack = Notice(), QStackedLayout()
        self.rounds = named(choices([], self._choose_round), tr("Round"))
        self._try = Button(tr("Try it as a rater"), self._open_blank, "primary")
        self._simulated = framed(
            column(label(wording.simulated_notice(), 12), self._try, gap=6, margin=8), "caution"
        )
        title = column(
            label(desk.title[:70] + "…" * (len(desk.title) > 70), 15, bold=True), margin=6
        )
        steps = column(*self.steps.values(), gap=0)
        self._steps = scrolling(framed(column(steps, STRETCH, gap=0), "bare"))
        side = framed(column(title, self.rounds, self._steps, self._simulated, gap=4, margin=8))
        side.setFixedWidth(236)
        above = column(self.notice)
        above.setContentsMargins(INSET, 0, INSET, 0)
        content = column(above, self._stack, gap=10)
        content.setContentsMargins(0, 6, 0, 0)
        self.setLayout(row(side, content, gap=20 - INSET))
        for key, page in self.pages.items():
            self._stack.addWidget(page)
            self.steps[key].clicked.connect(partial(self.show_page, key))
        self._add_shortcuts()
        desk.changed.connect(self._refresh)
        desk.said.connect(self.notice.say)
        desk.merge_wanted.connect(self.answers.choose_files)
        desk.slips_wanted.connect(partial(show_slips, self, desk))
        desk.page_wanted.connect(self.show_page)
        self._refresh()
        self.show_page(self._first_page())

    def _add_shortcuts(self) -> None:
        for digit, key in zip("1234567890", self.pages, strict=False):
            keys = QKeySequence(f"Ctrl+{digit}")
            QShortcut(keys, self, partial(self._jump_to, key))
            self.steps[key].keys = keys.toString(QKeySequence.SequenceFormat.NativeText)
        QShortcut(QKeySequence("Ctrl+PgDown"), self, partial(self._turn, 1))
        QShortcut(QKeySequence("Ctrl+PgUp"), self, partial(self._turn, -1))

    def _turn(self, by: int) -> None:
        self._jump_to(list(self.pages)[(self._stack.currentIndex() + by) % len(self.pages)])

    def _jump_to(self, key: str) -> None:
        self.show_page(key)
        self.steps[key].setFocus()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        set_order(stops(self))
        return super().focusNextPrevChild(forwards)

    def _choose_round(self) -> None:
        """An arbitration is shown on a page of the round that it settles."""
        chosen = self.desk.overview.rounds[self.rounds.currentIndex()]
        self.desk.choose_round(chosen.items_of)
        if chosen.purpose == Purpose.ARBITRATION:
            self.show_page("arbitration")

    def _first_page(self) -> str:
        overview = self.desk.overview
        if overview.round and overview.round.is_training:
            return "training"
        if overview.is_closed:
            return "agreement"
        return "answers" if overview.round else "corpus"

    def show_page(self, key: str, *_: object) -> None:
        self.notice.say("")
        self.steps[key].setChecked(True)
        self._steps.ensureWidgetVisible(self.steps[key], 0, 0)
        self._stack.setCurrentWidget(self.pages[key])

    def _blank_files(self) -> list[Path]:
        return [
            Path(rater.file)
            for rater in self.desk.overview.raters
            if rater.file and not rater.answered
        ]

    def _open_blank(self) -> None:
        self.desk.file_wanted.emit(self._blank_files()[0])

    def _refresh(self) -> None:
        overview = self.desk.overview
        for key, page in self.pages.items():
            self.steps[key].show_state(*page.state())
        self.rounds.clear()
        for round in overview.rounds:
            kind = round_views.round_kind(round)
            self.rounds.addItem(tr("Round {n} ({kind})", n=round.number, kind=kind), round.number)
        self.rounds.setCurrentIndex(self.rounds.findData(self.desk.round_number))
        self.rounds.setVisible(len({round.items_of for round in overview.rounds}) > 1)
        self._simulated.setVisible(bool(overview.round and overview.round.simulated))
        self._try.setVisible(bool(self._blank_files()))

    def take_files(self, paths: list[Path]) -> None:
        take_dropped(self, paths)
