"""The PDF, and tables for other programs."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vaglio.actions import exporting, reporting
from vaglio.domain.i18n import tr
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.page import Page
from vaglio.gui.widgets import Button, column, framed, label, row


def _offer(name: str, text: str, *buttons: Button, ready: bool) -> QWidget:
    for button in buttons:
        button.setEnabled(ready)
    layout = row(
        column(label(name, 16, bold=True), label(text, muted=True), gap=4), *buttons, margin=16
    )
    layout.setStretch(0, 1)
    return framed(layout)


class ReportPage(Page):
    key = "report"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, tr("Report"))
        self._written: Path | None = None

    def state(self) -> tuple[bool, str]:
        return bool(self._written), tr("PDF and tables")

    def build(self) -> None:
        overview, written = self.desk.overview, self._written
        closed, locked = overview.is_closed, " " + tr("Needs a closed round.")
        contents = tr(
            "Corpus, design, grid, agreement, results, limits and signature, with charts. Raters "
            "appear under codes."
        )
        buttons = [Button(tr("Open it"), partial(ask.reveal, written))] if written else []
        buttons.append(Button(tr("Save the PDF…"), self._save_report, "primary"))
        parts = [_offer(tr("PDF report"), contents + locked * (not closed), *buttons, ready=closed)]
        for table, name, text, ready in [
            ("results", tr("Results"), tr("Means by system, with intervals."), closed),
            ("differences", tr("Differences"), tr("Each pair of systems, with p-values."), closed),
            (
                "answers",
                tr("Answers"),
                tr("One row for each answer, with comments and times."),
                overview.answered,
            ),
            (
                "corpus",
                tr("Corpus"),
                tr("Originals and outputs, as they can be imported."),
                overview.corpus.segments,
            ),
        ]:
            formats = [
                Button(label, partial(self._export, table, suffix))
                for label, suffix in (("CSV…", ".csv"), ("Excel…", ".xlsx"))
            ]
            parts.append(_offer(name, text, *formats, ready=bool(ready)))
        self.body.fill(*parts)

    def _save_report(self) -> None:
        def saved(warnings: list[str]) -> None:
            self._written = path
            self.desk.changed.emit()
            self.desk.say(tr("Wrote {path}.", path=path), warnings)

        proposed, round = self.desk.path.with_suffix(".pdf"), self.desk.round_number
        if path := ask.file_to_save(self, tr("Save the PDF"), proposed, replace=True):
            self.desk.run(
                tr("Writing the report…"),
                lambda p, progress: reporting.write_report(p, path, round=round, progress=progress),
                saved,
            )

    def _export(self, table: str, suffix: str) -> None:
        proposed = self.desk.path.with_name(f"{self.desk.path.stem} {table}{suffix}")
        round = self.desk.round_number
        if path := ask.file_to_save(self, tr("Export"), proposed, replace=True):
            self.desk.run(
                tr("Exporting…"),
                lambda project, _: exporting.export(project, table, path, round=round),
                lambda warnings: self.desk.say(tr("Wrote {path}.", path=path), warnings),
            )
