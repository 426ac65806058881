"""What the coordinator's pages share."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QScrollArea, QTabBar, QWidget

from vaglio.actions.projects import Project
from vaglio.domain.errors import VaglioError
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.focus import reveal, stops
from vaglio.gui.reading import Reader
from vaglio.gui.spoken import announce, named
from vaglio.gui.widgets import STRETCH, Button, Part, column, framed, label, row, scrolling

T = TypeVar("T")
INSET = 6


class Body(QWidget):
    """A scrolling column whose content is replaced as a whole.

    The focus returns to the control of the same name. Until there is one, the column holds it,
    with no ring. An `inset` keeps the content clear of the ring that Tab gives a long column.
    """

    def __init__(self, inset: int = 0) -> None:
        super().__init__()
        self._inset = inset
        self.area: QScrollArea = named(scrolling(), tr("Contents"))
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.area.verticalScrollBar().rangeChanged.connect(self._offer_scrolling)
        self._focused: tuple[str, int] | None = None
        self.setLayout(column(self.area))

    def _offer_scrolling(self, _: int, hidden: int) -> None:
        """Tab stops here while there is something for the arrow keys to scroll to."""
        self.area.setFocusPolicy(Qt.FocusPolicy.TabFocus if hidden else Qt.FocusPolicy.NoFocus)

    def fill(self, *parts: Part, stretch: bool = True) -> None:
        focus = self.window().focusWidget()
        if focus is not self:
            self._focused = None
        if focus and self.area.viewport().isAncestorOf(focus):
            self._focused = next((k for k, c in self._controls().items() if c is focus), None)
            self.setFocus()
        if old := self.area.takeWidget():
            old.deleteLater()  # One of its buttons may still be inside its click.
        layout = column(*parts, *[STRETCH] * stretch, gap=12)
        layout.setContentsMargins(self._inset, self._inset, INSET, self._inset)
        self.area.setWidget(framed(layout, "bare"))
        for reader in self.area.findChildren(Reader):  # Raters have keys of their own for these.
            reader.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if self._focused and (successor := self._controls().get(self._focused)):
            successor.setFocus()
            QTimer.singleShot(0, successor, partial(reveal, successor))

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """The column has no place in Tab's order, so it hands the focus to its first control."""
        usable = (each for each in stops(self) if each.isVisible() and each.isEnabled())
        if forwards and self.hasFocus() and (first := next(usable, None)):
            first.setFocus(Qt.FocusReason.TabFocusReason)
            return True
        return super().focusNextPrevChild(forwards)

    def _controls(self) -> dict[tuple[str, int], QWidget]:
        """By name, and by place among those of that name."""
        found: dict[tuple[str, int], QWidget] = {}
        seen = Counter[str]()
        for control in stops(self):
            name = control.accessibleName() or control.property("text") or ""
            seen[name] += 1
            found[name, seen[name]] = control
        return found


class Page(QWidget):
    """It is built afresh from the desk's overview, when it is shown after a change."""

    key: ClassVar[str]

    def __init__(self, desk: Desk, name: str, *buttons: QPushButton) -> None:
        super().__init__()
        self.desk, self.name, self._stale = desk, name, True
        self._request: object = None
        self.body = named(Body(INSET), name)
        named(self.body.area, name)
        header = row(label(name, 24, bold=True, wrap=False), STRETCH, *buttons)
        self.parts = column(header, gap=12)
        self.parts.setContentsMargins(INSET, 0, INSET, 0)
        whole = column(self.parts, self.body, gap=12 - INSET)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        desk.changed.connect(self._outdate)

    def state(self) -> tuple[bool, str]:
        """Whether this step is done, and a few words on it for the side bar."""
        raise NotImplementedError

    def build(self) -> None:
        raise NotImplementedError

    def _outdate(self) -> None:
        self._stale = not self.isVisible()
        self._request = None
        if self.isVisible():
            self.build()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._outdate()

    def compute(self, job: Callable[[Project, Progress], T], show: Callable[[T], object]) -> None:
        """Fill the page from a job, unless the page has been built again meanwhile."""

        def failed(error: VaglioError) -> None:
            if request is self._request:
                again = Button(tr("Try again"), self.build)
                self.body.fill(next_step(str(error), again, look="caution"))
                announce(self, str(error), urgent=True)

        request = self._request = object()
        self.body.fill(label(tr("Computing…"), muted=True))
        self.desk.run(
            tr("Computing…"),
            job,
            lambda value: request is self._request and show(value),
            failed,
        )

    def link(self, text: str, page: str, look: str = "primary") -> Button:
        return Button(text, lambda: self.desk.page_wanted.emit(page), look)

    def show_empty(self, heading: str, text: str, *parts: Part, below: Sequence[Part] = ()) -> None:
        """An empty page says how to fill it."""
        shown = [row(part, STRETCH) if isinstance(part, Button) else part for part in parts]
        card = column(label(heading, 18, bold=True), label(text), *shown, gap=14, margin=28)
        self.body.fill(framed(card), *below)

    def show_no_round(self) -> None:
        if (round := self.desk.overview.round) and round.is_training:
            text = tr(
                "Round {n} is for training, and this page is for scored ones.", n=round.number
            )
            self.show_empty(
                tr("Nothing to do here"), text, self.link(tr("Go to Training"), "training")
            )
            return
        text = tr("This page fills once rater files have been issued and have come back.")
        self.show_empty(tr("No round yet"), text, self.link(tr("Go to Raters"), "raters"))


def next_step(text: str, *buttons: QPushButton, look: str = "info") -> QWidget:
    for button in buttons:
        button.setAccessibleDescription(text)
    layout = row(label(text), *buttons, margin=10)
    layout.setStretch(0, 1)
    return framed(layout, look)


def offer(name: str, text: str, *controls: QWidget, ready: bool = True) -> QWidget:
    for control in controls:
        control.setEnabled(ready)
        control.setAccessibleDescription(f"{name}\n{text}")
    words = column(label(name, 16, bold=True), label(text, muted=True), gap=4)
    layout = row(words, *controls, margin=14)
    layout.setStretch(0, 1)
    return framed(layout)


def show_tab(bar: QTabBar, tab: int, shown: object) -> None:
    # A call that changes nothing makes Qt forget to lay out the earlier changes.
    if bar.isTabVisible(tab) != bool(shown):
        bar.setTabVisible(tab, bool(shown))


def tabs(names: list[str], chosen: Callable[[], object]) -> QTabBar:
    bar = QTabBar(expanding=False, drawBase=False)
    bar.setCursor(Qt.CursorShape.PointingHandCursor)
    for name in names:
        bar.addTab(name)
    bar.currentChanged.connect(lambda: chosen())
    return bar
