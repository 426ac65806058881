"""The PDF, and tables for other programs."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QGridLayout, QPlainTextEdit, QWidget

from vaglio.actions import reporting
from vaglio.domain.i18n import LANGUAGES, current_language, tr
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import Form, choices
from vaglio.gui.coordinator.page import Body, Page
from vaglio.gui.coordinator.pages.exporting import MatrixForm, export_table
from vaglio.gui.coordinator.pages.reference import reference_choice, reference_of
from vaglio.gui.widgets import STRETCH, Button, column, framed, label, row


class ReportPage(Page):
    key = "report"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, tr("Report"))
        self._written: Path | None = None
        self._codes, self._language = desk.is_encrypted, current_language()

    def state(self) -> tuple[bool, str]:
        return bool(self._written), tr("PDF and tables")

    def build(self) -> None:
        overview, written = self.desk.overview, self._written
        closed = overview.has_results
        contents = tr(
            "Corpus, design, grid, agreement, results, limits and signature, with charts. Raters "
            "appear under codes."
        )
        buttons = [Button(tr("Open it"), partial(ask.reveal, written))] if written else []
        buttons.append(Button(tr("Limits…"), lambda: LimitsForm(self, self.desk).open()))
        buttons.append(Button(tr("Save the PDF…"), self._save_report, "primary"))
        panels: list[QWidget] = []
        if reference := reference_of(self.desk):
            whose = label(tr("Reference panel"), muted=True, wrap=False)
            panels = [whose, reference_choice(self.desk, reference)]
        language = choices((name, code) for code, name in LANGUAGES.items())
        language.setCurrentIndex(language.findData(self._language))
        language.activated.connect(lambda: setattr(self, "_language", language.currentData()))
        named = label(tr("Language"), muted=True, wrap=False)
        named.setBuddy(language)
        settings = named, language, *panels
        if not closed:
            contents += " " + tr("Needs a closed round.")
        text = label(contents, muted=True)
        for control in (language, *buttons):
            control.setEnabled(closed)
        heading = label(tr("PDF report"), 16, bold=True, wrap=False)
        card = column(row(heading, STRETCH, *settings, *buttons), text, gap=6, margin=14)
        self.body.fill(framed(card), self._tables())

    def _tables(self) -> QWidget:
        codes = QCheckBox(tr("Answers name raters by their codes"))
        codes.setChecked(self._codes)
        codes.toggled.connect(lambda on: setattr(self, "_codes", on))
        lines = QGridLayout()
        lines.setSpacing(6)
        lines.setVerticalSpacing(4)
        lines.setColumnStretch(1, 1)
        lines.setColumnMinimumWidth(0, 130)
        for number, (table, name, text, lacking) in enumerate(_exports(self.desk)):
            line, rule = 2 * number + 1, framed(row())
            rule.setFixedHeight(1)
            lines.addWidget(rule, line - 1, 0, 1, 4)
            lines.addWidget(label(name, bold=True, wrap=False), line, 0)
            lines.addWidget(label(f"{text} {lacking}".strip(), muted=True), line, 1)
            buttons = [
                Button(kind, partial(self._export, table, suffix))
                for kind, suffix in (("CSV…", ".csv"), ("Excel…", ".xlsx"))
            ]
            if table == "matrix":
                buttons = [Button(tr("Choose…"), self._choose_matrix)]
            for place, button in enumerate(buttons, 2):
                button.setEnabled(not lacking)
                button.setAccessibleName(f"{name}, {button.text()}")
                lines.addWidget(button, line, place, 1, 2 // len(buttons))
        heading = label(tr("Tables for R, pandas or a spreadsheet"), 16, bold=True, wrap=False)
        return framed(column(row(heading, STRETCH, codes), lines, gap=12, margin=14))

    def _choose_matrix(self) -> None:
        if round := self.desk.overview.round:
            MatrixForm(self, self.desk, round).open()

    def _save_report(self) -> None:
        def saved(warnings: list[str]) -> None:
            self._written = path
            self.desk.changed.emit()
            self.desk.say(tr("Wrote {path}.", path=path), warnings)

        proposed, round = self.desk.path.with_suffix(".pdf"), self.desk.round_number
        if self._language != current_language():  # It may be wanted in both.
            proposed = proposed.with_stem(f"{proposed.stem} {self._language}")
        write = partial(reporting.write_report, round=round, reference=self.desk.reference)
        if path := ask.file_to_save(self, tr("Save the PDF"), proposed, replace=True):
            self.desk.run(
                tr("Writing the report…"),
                lambda p, progress: write(p, path, language=self._language, progress=progress),
                saved,
            )

    def _export(self, table: str, suffix: str) -> None:
        export_table(self, self.desk, table, suffix, codes=self._codes)


def _exports(desk: Desk) -> list[tuple[str, str, str, str]]:
    """Each table, its name, what it holds, and what it still needs."""
    overview = desk.overview
    panels = ("panels", tr("Panels"), tr("Each panel’s value, by item and criterion."), "")
    closing = "" if overview.has_results else tr("Needs a closed round.")
    answers = "" if overview.answered else tr("Needs answers.")
    texts = "" if overview.corpus.segments else tr("Needs a corpus.")
    edits = ("edits", tr("Edits"), tr("Texts before and after the clean-ups."), "")
    return [
        ("results", tr("Results"), tr("Means or rates by system, with intervals."), closing),
        ("differences", tr("Differences"), tr("Each pair of systems, with p-values."), closing),
        *[panels] * bool(reference_of(desk)),
        ("agreement", tr("Agreement"), tr("Alpha by criterion and group."), answers),
        ("verdicts", tr("Verdicts"), tr("What each item came to, and on what basis."), answers),
        ("answers", tr("Answers"), tr("One row for each, with comments and times."), answers),
        ("marks", tr("Marks"), tr("Marked passages, notes and titles."), answers),
        ("matrix", tr("Matrix"), tr("One criterion, for the K-Alpha Calculator."), answers),
        ("originals", tr("Originals"), tr("With their version, to use in another project."), texts),
        ("corpus", tr("Corpus"), tr("Originals and outputs, as they can be imported."), texts),
        *[edits] * bool(overview.corpus.preparation.clean_ups),
    ]


class LimitsForm(Form):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, desk.jobs, tr("The report’s limits"), tr("Save"))
        self._desk, self._drafted = desk, Body()
        self.own = QPlainTextEdit(desk.overview.main.own_limits if desk.overview.main else "")
        self.own.setPlaceholderText(tr("What the corpus does not cover, for example."))
        self.own.setFixedHeight(130)
        self.own.setTabChangesFocus(True)
        self.lay_out(
            *(label(tr("Drafted from the data"), bold=True), self._drafted),
            *(label(tr("Your own, one on each line"), bold=True), self.own),
        )
        self.resize(860, 620)
        round = desk.round_number
        desk.run(
            tr("Computing…"),
            lambda project, progress: reporting.report_limits(
                project, round=round, progress=progress
            ),
            lambda limits: self._drafted.fill(*(label(f"• {limit}") for limit in limits)),
            self.refuse,
        )

    def submit(self) -> None:
        text, round = self.own.toPlainText(), self._desk.round_number
        self.save(self._desk, lambda p, _: reporting.set_own_limits(p, text, round=round))
