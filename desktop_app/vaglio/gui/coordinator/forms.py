"""What the coordinator's dialogs share."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QLayout,
    QLineEdit,
    QWidget,
)

from vaglio.domain.errors import OutputsNameSystems, VaglioError
from vaglio.domain.i18n import tr
from vaglio.gui import ask
from vaglio.gui.coordinator.jobs import JobBar
from vaglio.gui.focus import set_order, stops
from vaglio.gui.spoken import caption
from vaglio.gui.widgets import STRETCH, Button, Notice, Part, column, label, row

if TYPE_CHECKING:
    from vaglio.actions.projects import Project
    from vaglio.domain.progress import Progress
    from vaglio.gui.coordinator.desk import Desk

T = TypeVar("T")


class Form(QDialog):
    """It stays open, with what was typed, until its action has succeeded."""

    def __init__(self, parent: QWidget, jobs: JobBar, title: str, action: str) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self.setWindowTitle(title)
        self.setMinimumWidth(640)
        self.notice = Notice()
        self.confirm = Button(action, self._confirmed, "primary")
        self.confirm.setDefault(True)

    def lay_out(self, *parts: Part) -> None:
        buttons = row(STRETCH, Button(tr("Cancel"), self.reject), self.confirm)
        heading = label(self.windowTitle(), 18, bold=True)
        self.setLayout(column(heading, *parts, self.notice, buttons, gap=14, margin=22))

    def showEvent(self, event: QShowEvent) -> None:
        """A least width that was set would otherwise win over what long captions need."""
        self.setMinimumWidth(max(self.minimumWidth(), self.minimumSizeHint().width()))
        super().showEvent(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        set_order(stops(self))
        return super().focusNextPrevChild(forwards)

    def submit(self) -> None:
        raise NotImplementedError

    def _confirmed(self) -> None:
        self.confirm.setEnabled(False)
        self.notice.say("")
        self.submit()

    def save(
        self,
        desk: "Desk",
        job: "Callable[[Project, Progress], T]",
        then: Callable[[T], object] = lambda _: None,
        *,
        title: str = "",
        texts: bool = False,
    ) -> None:
        done = partial(self._succeed, then)
        desk.change(title or tr("Saving…"), job, done, self.refuse, texts=texts)

    def export(
        self,
        desk: "Desk",
        title: str,
        job: "Callable[[Project, Progress], T]",
        then: Callable[[T], object],
    ) -> None:
        """As `save`, for a job that changes nothing that the pages show."""
        desk.run(title, job, partial(self._succeed, then), self.refuse)

    def _succeed(self, then: Callable[[T], object], value: T) -> None:
        self.accept()
        then(value)

    def reject(self) -> None:
        """The form covers the progress bar's own Cancel."""
        if not self.confirm.isEnabled():
            self._jobs.cancel_all()
        super().reject()

    def refuse(self, error: VaglioError) -> None:
        self.confirm.setEnabled(True)
        self.say(str(error), "danger")

    def say(self, text: str, look: str) -> None:
        self.notice.say(text, look)
        grow_to_fit(self)


def grow_to_fit(dialog: QDialog) -> None:
    dialog.resize(dialog.width(), max(dialog.height(), dialog.heightForWidth(dialog.width())))


def accepts_named(form: QWidget, error: VaglioError) -> bool:
    """Whether the refusal is of outputs that name a system, and the user hands them out anyway."""
    is_clue = isinstance(error, OutputsNameSystems)
    return is_clue and ask.confirm(form, str(error), tr("Hand them out anyway"))


def fields(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    form = QFormLayout()
    form.setVerticalSpacing(10)
    form.setHorizontalSpacing(14)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    for name, field in rows:
        form.addRow(words := label(name, wrap=False), field)
        caption(words, field)
    return form


class _Choices(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it must not change it."""
        event.ignore()


def choices(
    options: Iterable[tuple[str, object]], chosen: Callable[[], object] | None = None
) -> QComboBox:
    """`options` are labels with their values. `chosen` runs when the user picks one."""
    box = _Choices(minimumContentsLength=12)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for name, value in options:
        box.addItem(name, value)
    if chosen:
        box.activated.connect(lambda: chosen())
    return box


class FolderField(QWidget):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._base = folder.parent
        self.text = QLineEdit(str(folder))
        self.setLayout(row(self.text, Button(tr("Choose…"), self._choose)))

    @property
    def folder(self) -> Path:
        return self._base / Path(self.text.text().strip()).expanduser()

    def _choose(self) -> None:
        if folder := ask.folder(self, tr("Choose a folder"), self._base):
            self.text.setText(str(folder))
