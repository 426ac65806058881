"""The rater's own screen, on a session that saves nothing."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QBoxLayout, QStackedLayout, QWidget

from vaglio.actions.grids import Rehearsal
from vaglio.domain.aids import USUAL_AIDS
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr
from vaglio.gui.coordinator.grid_editor.samples import Pair, sample_tasks
from vaglio.gui.coordinator.page import tabs
from vaglio.gui.instructions import Instructions
from vaglio.gui.rater.activity import ActiveClock
from vaglio.gui.rater.task_page import TaskPage
from vaglio.gui.rater.welcome import WelcomePage
from vaglio.gui.widgets import STRETCH, Button, column, framed, label, row, scrolling

ITEM, INSTRUCTIONS, CHANGES = range(3)
_PIXELS = 14
_NARROW_TEXTS = 128


def change_list(changes: list[str]) -> QBoxLayout:
    lines = []
    for change in changes:
        bullet, text = label("•", muted=True, wrap=False), label(change)
        bullet.setAlignment(Qt.AlignmentFlag.AlignTop)
        lines.append(line := row(bullet, text))
        line.setStretch(1, 1)
    return column(*lines, gap=6)


class _NarrowTaskPage(TaskPage):
    """The texts above the grid, which then has the width that raters see."""

    def _arrange(self, reading: QBoxLayout) -> None:
        self.texts.setFixedHeight(_NARROW_TEXTS)
        self.setLayout(column(reading, self._side))
        if self.terms:
            self.terms.setMaximumHeight(0)

    def _fit_side(self) -> None:
        """It takes the whole width."""


class Preview(QWidget):
    widened = Signal(bool)

    def __init__(self, pairs: list[Pair], *, shows_changes: bool) -> None:
        super().__init__()
        self._pairs, self.is_wide = pairs, False
        self._shown: tuple[Grid, int, list[str]] | None = None
        names = [tr("Rater’s screen"), tr("Instructions"), *[tr("Changes")] * shows_changes]
        self.tabs = tabs(names, self._build)
        self.tabs.setStyleSheet("QTabBar::tab { padding: 8px 6px; }")  # Room for longer languages.
        self.widen = Button(tr("Full size"), self.toggle_width, "quiet")
        self.page, self._pages = QWidget(), QStackedLayout()
        self._pages.addWidget(self.page)
        self.setLayout(column(row(self.tabs, STRETCH, self.widen, gap=0), self._pages))

    def toggle_width(self) -> None:
        self.is_wide = not self.is_wide
        self.widen.setText(tr("Back to editing") if self.is_wide else tr("Full size"))
        self.widened.emit(self.is_wide)
        self._build()
        if self.is_wide:
            self.page.setFocus()

    def show_grid(self, grid: Grid, place: int, changes: list[str], tab: int | None) -> None:
        named = (replace(c, label=c.label or tr("(no name)")) for c in grid.criteria)
        self._shown = replace(grid, criteria=tuple(named)), place, changes
        if tab is not None and self.tabs.currentIndex() != tab:
            self.tabs.setCurrentIndex(tab)
        else:
            self._build()

    def _build(self) -> None:
        if not self._shown:
            return
        (grid, place, changes), old, tab = self._shown, self.page, self.tabs.currentIndex()
        if tab == CHANGES:
            listed = change_list(changes) if changes else label(tr("Nothing yet."), muted=True)
            inside = framed(column(listed, STRETCH, margin=12), "bare")
            page: QWidget = framed(column(scrolling(inside), margin=2))
        else:
            page = self._item(grid, place) if tab == ITEM else self._instructions(grid)
        self._pages.addWidget(page)
        self._pages.setCurrentWidget(page)
        if isinstance(page, Instructions) and isinstance(old, Instructions):
            page.document().size()  # Lays it out, so that it can scroll.
            page.verticalScrollBar().setValue(old.verticalScrollBar().value())
        self.page = page
        self._pages.removeWidget(old)
        old.deleteLater()

    def _session(self, grid: Grid) -> Rehearsal:
        tasks = sample_tasks(grid, self._pairs, with_context=self.is_wide)
        session = Rehearsal(grid, tasks, tr("A rater"))
        session.cover = replace(session.cover, aids=USUAL_AIDS)
        return session

    def _instructions(self, grid: Grid) -> QWidget:
        if not self.is_wide:
            return Instructions(grid, _PIXELS)

        def start() -> None:
            self.tabs.setCurrentIndex(ITEM)
            self.page.setFocus()

        return WelcomePage(self._session(grid).cover, _PIXELS, start)

    def _item(self, grid: Grid, place: int) -> TaskPage:
        session, key = self._session(grid), grid.criteria[place].key
        session.position = next(task.position for task in session.tasks if key in task.criteria)
        page = (TaskPage if self.is_wide else _NarrowTaskPage)(session, ActiveClock(), _PIXELS)
        page.focus = key
        page.refresh()
        QTimer.singleShot(0, page, page.refresh)  # Once laid out, it can scroll to that row.
        page.finished.connect(lambda: page.go_to(0))
        return page
