"""Booklets and sheets for a whole round, and taking the sheets back."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from vaglio.actions import paper
from vaglio.actions.entering import Differing, Entered
from vaglio.domain.files import unused_path
from vaglio.domain.i18n import labelled, tr, trn
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import FolderField, Form, choices, fields
from vaglio.gui.coordinator.page import offer
from vaglio.gui.widgets import Button, label
from vaglio.report import booklet_outcomes

_REFUSALS_SHOWN, _LINES_SHOWN = 3, 14


def paper_offer(page: QWidget, desk: Desk) -> QWidget:
    return offer(
        tr("Paper and spreadsheets"),
        tr("For raters without Vaglio. Booklets are typed in on the Answers page."),
        Button(tr("Print booklets…"), lambda: BookletsForm(page, desk).open()),
        Button(tr("Write sheets…"), lambda: SheetsForm(page, desk).open()),
        Button(tr("Merge sheets…"), lambda: choose_sheets(page, desk)),
    )


class _HandoutForm(Form):
    def __init__(self, page: QWidget, desk: Desk, title: str, action: str) -> None:
        super().__init__(page, desk.jobs, title, action)
        self.desk, self.round, raters = desk, desk.round_number, desk.overview.raters
        present = sum(not rater.absent for rater in raters)
        everyone = tr("Everyone who is not absent ({n:,})", n=present)
        self.who = choices([(everyone, None), *((each.rater, each.rater) for each in raters)])

    def raters(self) -> list[str]:
        return list(filter(None, [self.who.currentData()]))

    def proposed(self, what: str) -> Path:
        name = tr("{project} - round {n}", project=self.desk.path.stem, n=self.round)
        return self.desk.path.with_name(f"{name} - {what}")


class BookletsForm(_HandoutForm):
    def __init__(self, page: QWidget, desk: Desk) -> None:
        super().__init__(page, desk, tr("Print booklets"), tr("Save and open the PDF…"))
        text = tr(
            "Each rater’s booklet has the instructions, then their own tasks with boxes to tick. "
            "All come in one PDF. Print it on both sides: every booklet starts on a fresh sheet."
        )
        self.lay_out(label(text), fields((tr("For"), self.who)))

    def submit(self) -> None:
        def done(written: paper.Written) -> None:
            text = booklet_outcomes.booklets_written(path, len(written.raters), written.pages)
            self.desk.say(text, written.warnings)
            ask.reveal(path)

        raters, round = self.raters(), self.round
        proposed = self.proposed(f"{raters[0] if raters else tr('booklets')}.pdf")
        if not (chosen := ask.file_to_save(self, tr("Save as a PDF"), proposed, replace=True)):
            self.confirm.setEnabled(True)
            return
        path = chosen
        self.export(
            self.desk,
            tr("Writing booklets…"),
            lambda p, step: paper.write_booklets(
                p, path, raters=raters, round=round, progress=step
            ),
            done,
        )


class SheetsForm(_HandoutForm):
    def __init__(self, page: QWidget, desk: Desk) -> None:
        super().__init__(page, desk, tr("Write sheets"), tr("Write the sheets"))
        self.place = FolderField(unused_path(self.proposed(tr("sheets"))))
        text = tr(
            "Each rater gets an XLSX file with their own tasks and drop-down answers, for Excel "
            "or LibreOffice. When the files come back, choose “Merge sheets”."
        )
        self.lay_out(label(text), fields((tr("For"), self.who), (tr("Folder"), self.place)))

    def submit(self) -> None:
        def done(written: paper.Written) -> None:
            text = booklet_outcomes.sheets_written(folder, len(written.raters))
            self.desk.say(text, written.warnings)

        folder, raters, round = self.place.folder, self.raters(), self.round
        self.export(
            self.desk,
            tr("Writing sheets…"),
            lambda p, step: paper.write_sheets(
                p, folder, raters=raters, round=round, progress=step
            ),
            done,
        )


def ask_which_hold(parent: QWidget, differences: str) -> Differing | None:
    lines = differences.splitlines()
    shown = "\n".join(lines[:_LINES_SHOWN] + ["…"] * (len(lines) > _LINES_SHOWN))
    choice = ask.choose(parent, shown, tr("Keep the recorded ones"), tr("Replace them"))
    return None if choice is None else (Differing.KEEP, Differing.REPLACE)[choice]


def choose_sheets(page: QWidget, desk: Desk) -> None:
    if files := ask.files_to_open(page, tr("Merge sheets"), desk.path.parent, ask.table_files()):
        merge_sheets(page, desk, files)


def _first_reason(sheet: Entered) -> str:
    reason = (sheet.refused or "").partition("\n")[0]
    return labelled(sheet.file.name, reason) if sheet.file and sheet.differs else reason


def merge_sheets(page: QWidget, desk: Desk, files: list[Path]) -> None:
    """A sheet whose answers differ from recorded ones is asked about, once the rest are in."""
    outcomes: list[Entered] = []
    waiting: list[Entered] = []

    def merge(paths: list[Path], differing: Differing) -> None:
        desk.change(
            tr("Merging…"),
            lambda p, step: paper.merge_sheets(p, paths, differing=differing, progress=step),
            merged,
        )

    def merged(entered: list[Entered]) -> None:
        waiting.extend(each for each in entered if each.differs)
        outcomes.extend(each for each in entered if not each.differs)
        while waiting:
            sheet = waiting.pop(0)
            if sheet.file and (
                choice := ask_which_hold(page, f"{sheet.file.name}\n{sheet.refused}")
            ):
                merge([sheet.file], choice)
                return
            outcomes.append(sheet)
        refusals = [_first_reason(each) for each in outcomes if each.refused]
        taken = trn(
            "{n} sheet merged: {summary}",
            "{n} sheets merged: {summary}",
            len(outcomes) - len(refusals),
            summary=booklet_outcomes.entered_summary(outcomes),
        )
        count = trn("{n} was refused.", "{n} were refused.", len(refusals))
        desk.say(taken, [count, *refusals[:_REFUSALS_SHOWN]] if refusals else [])

    merge(files, Differing.REFUSE)
