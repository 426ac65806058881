"""The board's dialogs. They are projected with it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QSpinBox, QWidget

from vaglio.actions.projects import Project
from vaglio.actions.timing import Extension, extend_time
from vaglio.actions.watching import ClassState
from vaglio.domain import limits
from vaglio.domain.i18n import tr
from vaglio.domain.names import folded
from vaglio.domain.progress import Progress
from vaglio.domain.rounds import Issue
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import Form, choices, fields
from vaglio.gui.coordinator.issuing.rater_forms import AddRatersForm
from vaglio.gui.widgets import label

_USUAL_MINUTES = 10


class ExtendForm(Form):
    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        state: ClassState,
        rater: str | None,
        then: Callable[[Extension], object],
    ) -> None:
        super().__init__(parent, desk.jobs, tr("Extend the time"), tr("Extend"))
        self._desk, self._round, self._then = desk, state.round.number, then
        self.minutes = QSpinBox(minimum=1, maximum=limits.MINUTES, value=_USUAL_MINUTES)
        names = sorted((each.rater for each in state.raters), key=folded)
        self.who = choices([(tr("Everyone"), None), *zip(names, names, strict=True)])
        self.who.setCurrentIndex(names.index(rater) + 1 if rater else 0)
        text = tr(
            "Raters who work in the shared folder get the time automatically. The others "
            "type a code, which the board will show. Time cannot be taken back."
        )
        self.lay_out(
            label(text, muted=True), fields((tr("Minutes"), self.minutes), (tr("For"), self.who))
        )
        self.minutes.selectAll()

    def submit(self) -> None:
        minutes, rater = self.minutes.value(), self.who.currentData()
        extend = partial(extend_time, minutes=minutes, rater=rater, round=self._round)
        self.save(self._desk, lambda project, _: extend(project), self._then)


class LatecomerForm(AddRatersForm):
    """Warnings can name systems, and slips hold passphrases: both stay in the project's window."""

    def __init__(
        self, parent: QWidget, desk: Desk, folder: Path, then: Callable[[Issue], object]
    ) -> None:
        super().__init__(parent, desk)
        self.place.text.setText(str(folder))
        self._then = then

    def preview(
        self, desk: Desk, plan: Callable[[Project, Progress], Issue], then: Callable[[], object]
    ) -> None:
        then()

    def write(self, job: Callable[[Project, Progress], Issue]) -> None:
        self.save(self.desk, job, self._then, title=tr("Writing rater files…"))
