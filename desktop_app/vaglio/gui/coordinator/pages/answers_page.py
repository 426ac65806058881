"""Taking files back: merging, progress, conflicts and late answers."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QWidget

from vaglio.actions import merging
from vaglio.actions.returned import ZIP_SUFFIX
from vaglio.domain.files import RATER_SUFFIX, SHEET_SUFFIXES
from vaglio.domain.grid import Grid, Option
from vaglio.domain.i18n import tr, trn
from vaglio.domain.rounds import Conflict, MergedFile
from vaglio.gui import ask, screen
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import Table
from vaglio.gui.coordinator.live.board import Board
from vaglio.gui.coordinator.page import Page, next_step
from vaglio.gui.widgets import STRETCH, Button, column, elided, framed, label, row
from vaglio.report import round_views

_CONFLICTS_SHOWN = 20
_REFUSALS_SHOWN = 5


class AnswersPage(Page):
    key = "answers"

    def __init__(self, desk: Desk) -> None:
        self._buttons = [
            Button(tr("Enter from paper…"), self._enter_from_paper),
            Button(tr("Live board"), self.open_board),
            Button(tr("Merge a folder…"), self._choose_folder),
            Button(tr("Merge files…"), self.choose_files, "primary"),
        ]
        super().__init__(desk, tr("Answers"), *self._buttons)
        self._merged: dict[int | None, list[MergedFile]] = {}  # By the round that was shown.
        self.board: Board | None = None

    def state(self) -> tuple[bool, str]:
        overview = self.desk.overview
        if conflicts := len(overview.conflicts):
            return False, trn("{n} conflict", "{n} conflicts", conflicts)
        if late := sum(rater.late for rater in overview.raters):
            return False, trn("{n} late answer", "{n} late answers", late)
        if not overview.answered:
            is_fileless = overview.round and not overview.has_files
            return False, tr("None yet") if is_fileless else tr("Merge returned files")
        complete = sum(rater.answered == rater.expected for rater in overview.raters)
        summary = tr("{n:,} of {raters:,} complete", n=complete, raters=len(overview.raters))
        return overview.is_closed or complete == len(overview.raters), summary

    def build(self) -> None:
        overview = self.desk.overview
        for button in self._buttons:
            button.setVisible(overview.has_files)
        if not overview.round:
            self.show_no_round()
            return
        parts = [self._next_step(), *self._conflicts(overview.round.grid)]
        parts += [
            label(tr("Progress"), 16, bold=True),
            Table(round_views.status_table(overview.raters)),
        ]
        if merged := self._merged.get(self.desk.round_number):
            parts += [
                label(tr("Latest merge"), 16, bold=True),
                Table(round_views.merge_table(merged)),
            ]
            if reasons := [file.refused for file in merged if file.refused]:
                parts.append(label("\n".join(reasons)))
        bar = self.body.area.verticalScrollBar()
        place = bar.value()  # The live board has the page built again while it is being read.
        self.body.fill(*parts)
        QTimer.singleShot(0, self, lambda: bar.setValue(place))

    def open_board(self) -> None:
        round = self.desk.round_number
        if self.board and self.board.isVisible() and self.board.watch.round == round:
            self.board.raise_()
            self.board.activateWindow()
        elif round:
            if self.board:
                self.board.close()
            self.board = Board(self, self.desk, round)
            screen.show_fitted(self.board)

    def changeEvent(self, event: QEvent) -> None:
        """A lock disables the page."""
        if event.type() == QEvent.Type.EnabledChange and self.board:
            self.board.set_locked(not self.isEnabled())

    def _enter_from_paper(self) -> None:
        from vaglio.gui.coordinator.paper.paper_entry import open_paper_entry

        open_paper_entry(self, self.desk)

    def _next_step(self) -> QWidget:
        overview = self.desk.overview
        if late := sum(rater.late for rater in overview.raters):
            text = trn(
                "{n} answer came after the round was closed. It does not count yet.",
                "{n} answers came after the round was closed. They do not count yet.",
                late,
            )
            return next_step(text, Button(tr("Admit late answers…"), self._admit), look="caution")
        if overview.round and not overview.has_files:
            onwards = self.link(tr("Go to Panels"), "panels", "")
            return next_step(round_views.way_name(overview.round), onwards)
        if overview.is_closed:
            return label(
                tr("The round is closed. Answers merged now are kept apart as late."), muted=True
            )
        text = tr(
            "Drop returned files, or their folder, on this window. Merging twice does no harm."
        )
        if not overview.answered:
            return next_step(text)
        if overview.round and overview.round.is_training:
            return next_step(text, self.link(tr("Go to Training"), "training", ""))
        return next_step(text, self.link(tr("Go to Agreement"), "agreement", ""))

    def _conflicts(self, grid: Grid) -> list[QWidget]:
        conflicts = self.desk.overview.conflicts
        if not conflicts:
            return []
        text = tr(
            "Two copies of a rater’s file give different answers here. Ask the rater which one "
            "holds. Until you choose, the answer counts as missing."
        )
        lines = [self._conflict(conflict, grid) for conflict in conflicts[:_CONFLICTS_SHOWN]]
        heading = label(trn("{n} conflict", "{n} conflicts", len(conflicts)), 16, bold=True)
        return [heading, framed(column(label(text), *lines, gap=12, margin=14), "caution")]

    def _conflict(self, conflict: Conflict, grid: Grid) -> QWidget:
        criterion = grid.criterion(conflict.criterion)
        place = tr(
            "{rater}, item {n}: {criterion}",
            rater=conflict.rater,
            n=conflict.position,
            criterion=criterion.label,
        )
        buttons = [
            Button(
                tr("Keep {answer}", answer=option.short_name),
                partial(self._resolve, conflict, option),
            )
            for option in criterion.options
            if option.code in conflict.values
        ]
        for button in buttons:
            button.setAccessibleDescription(place)
        texts = column(elided(place, 640, bold=True), elided(conflict.output, 640), gap=2)
        return framed(row(texts, STRETCH, *buttons), "bare")

    def _resolve(self, conflict: Conflict, option: Option) -> None:
        round, code = self.desk.round_number, option.code
        question = tr(
            "The round is closed. Its figures will change, and the report will say that a conflict "
            "was settled."
        )
        if self.desk.overview.is_closed and not ask.confirm(self, question, tr("Settle it")):
            return
        settled = tr(
            "Kept {answer} for {rater}, item {n}.",
            answer=option.short_name,
            rater=conflict.rater,
            n=conflict.position,
        )
        self.desk.change(
            tr("Saving…"),
            lambda p, _: merging.resolve(p, conflict.task, conflict.criterion, code, round=round),
            lambda _: self.desk.say(settled),
        )

    def _admit(self) -> None:
        question = tr(
            "The figures will change, and the report will say that late answers were admitted."
        )
        round = self.desk.round_number
        if ask.confirm(self, question, tr("Admit them")):
            self.desk.change(
                tr("Saving…"),
                lambda project, _: merging.admit_late(project, round=round),
                lambda admitted: self.desk.say(tr("Late entries admitted: {n:,}.", n=admitted)),
            )

    def choose_files(self) -> None:
        patterns = " ".join(f"*{end}" for end in (RATER_SUFFIX, ZIP_SUFFIX, *SHEET_SUFFIXES))
        kinds = f"{tr('Returned files')} ({patterns});;{tr('All files')} (*)"
        if files := ask.files_to_open(self, tr("Merge files"), self.desk.path.parent, kinds):
            self.merge(files)

    def _choose_folder(self) -> None:
        if folder := ask.folder(self, tr("Merge a folder"), self.desk.path.parent):
            self.merge([folder])

    def merge(self, files: list[Path]) -> None:
        self.desk.change(
            tr("Merging…"),
            lambda project, progress: merging.merge(project, files, progress=progress),
            self._show_merged,
        )

    def _show_merged(self, files: list[MergedFile]) -> None:
        self._merged = {self.desk.round_number: files}
        self.build()
        reasons = [file.refused.partition("\n")[0] for file in files if file.refused]
        warnings = reasons[:_REFUSALS_SHOWN] + ["…"] * (len(reasons) > _REFUSALS_SHOWN)
        shown = {
            r.number for r in self.desk.overview.rounds if r.items_of == self.desk.round_number
        }
        others = {file.round for file in files} - shown - {None}
        warnings += [tr("Some files belong to round {n}, and went there.", n=n) for n in others]
        self.desk.say(round_views.merge_outcome(files), warnings)
