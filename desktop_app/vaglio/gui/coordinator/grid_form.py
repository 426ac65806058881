"""Rewording a grid's criteria, and choosing how severe each failure is."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QStackedLayout, QWidget

from vaglio.actions import grids
from vaglio.domain.grid import Criterion, Grid, Option, Outcome, Scope, Severity
from vaglio.domain.i18n import tr
from vaglio.gui import ask
from vaglio.gui.coordinator.cases import name_list
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import Form, choices, fields
from vaglio.gui.widgets import column, label, row, scrolling
from vaglio.report import wording


def announce_grid(desk: Desk, grid: Grid) -> None:
    desk.say(tr("The next round will use version {n} of the grid.", n=grid.version))


class _Text(QPlainTextEdit):
    """Qt changes some spaces in what it shows, so an untouched text is given back as it came."""

    def __init__(self, text: str, lines: int) -> None:
        super().__init__(text, tabChangesFocus=True)
        self._given = text
        self.setMinimumHeight(14 + lines * self.fontMetrics().lineSpacing())

    @property
    def text(self) -> str:
        typed = self.document().toRawText().replace("\u2029", "\n").strip()
        return typed if self.document().isModified() else self._given

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.text.split("\n"))))


class _CriterionFields(QWidget):
    def __init__(self, criterion: Criterion) -> None:
        super().__init__()
        self._criterion, self.question = criterion, QLineEdit(criterion.question)
        self.guidance = _Text("\n".join(criterion.guidance), 5)
        self.descriptions = {o.code: _Text(o.description, 3) for o in criterion.options}
        self.severities: dict[str, QComboBox] = {}
        rows: list[tuple[str, QWidget]] = [(tr("Question"), self.question)]
        for option in criterion.options:
            rows.append((option.short_name[:20], self.descriptions[option.code]))
            if option.outcome == Outcome.FAIL and criterion.scope == Scope.SEGMENT:
                levels = [(wording.severity_name(s), str(s)) for s in Severity]
                box = self.severities[option.code] = choices([*levels, (tr("In neither rate"), "")])
                box.setCurrentIndex(box.findData(str(option.severity or "")))
                rows.append(("", box))
        self.setLayout(fields(*rows, (tr("Guidance,\none point a line"), self.guidance)))

    def _option(self, option: Option) -> Option:
        if box := self.severities.get(option.code):
            option = replace(
                option, severity=Severity(box.currentData()) if box.currentData() else None
            )
        return replace(option, description=self.descriptions[option.code].text)

    @property
    def criterion(self) -> Criterion:
        options = tuple(map(self._option, self._criterion.options))
        question = self.question.text().strip()
        return replace(
            self._criterion, question=question, options=options, guidance=self.guidance.lines
        )


class GridForm(Form):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, desk.jobs, tr("Revise the grid"), tr("Save"))
        self._desk, grid = desk, desk.overview.grid
        self.criteria = list(map(_CriterionFields, grid.criteria))
        self.instructions = _Text("\n\n".join(grid.instructions), 5)
        names = name_list(
            [*(criterion.label for criterion in grid.criteria), tr("Instructions")], 170
        )
        pages = QStackedLayout()
        for page in (*map(scrolling, self.criteria), self.instructions):
            pages.addWidget(page)
        names.selectionModel().currentChanged.connect(
            lambda index: pages.setCurrentIndex(index.row())
        )
        names.setCurrentIndex(names.model().index(0, 0))
        hint = tr(
            "Rounds that have started keep their grid. Answers never carry over to a new one."
        )
        self.lay_out(label(hint, muted=True), row(names, column(pages), gap=16))
        self.resize(1000, 660)
        self._shown = self._revised()

    def _revised(self) -> Grid:
        criteria = tuple(each.criterion for each in self.criteria)
        return replace(
            self._desk.overview.grid, criteria=criteria, instructions=self.instructions.lines
        )

    def reject(self) -> None:
        question = tr("Your changes to the grid are not saved.")
        if self._revised() == self._shown or ask.confirm(self, question, tr("Discard them")):
            super().reject()

    def submit(self) -> None:
        grid = self._revised()
        self.save(
            self._desk,
            lambda project, _: grids.revise_grid(project, grid),
            lambda revised: announce_grid(self._desk, revised),
        )
