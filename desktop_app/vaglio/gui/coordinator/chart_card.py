"""A chart on screen, which can be saved as a picture."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from vaglio.actions.projects import Project, in_the_clear
from vaglio.domain.errors import VaglioError
from vaglio.domain.files import require_suffix, staged
from vaglio.domain.i18n import tr
from vaglio.gui import ask, theme
from vaglio.gui.coordinator.chart_painting import Picture, height_of, paint, parts_of
from vaglio.gui.coordinator.page import Page
from vaglio.gui.spoken import named
from vaglio.gui.widgets import Button, column, label, row
from vaglio.report import wording
from vaglio.report.drawing import Chart, Ink

_MOST_LINES = 400
_RING_ROOM = 5


def quiet_button(text: str, action: Callable[[], object]) -> Button:
    button = Button(text, action, "quiet")
    button.setFont(theme.font(13))
    return button


class _Part(QWidget):
    def __init__(self, part: Chart, title: str) -> None:
        super().__init__()
        named(self, tr("Chart: {title}", title=title) if title else tr("Chart"), part.in_words())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._part = part
        self.setFixedHeight(height_of(part) + 2 * _RING_ROOM)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        ink = Ink(colours.text, colours.muted, colours.rule, colours.accent)
        with QPainter(self) as painter:
            painter.translate(_RING_ROOM, _RING_ROOM)
            paint(self._part, painter, self.width() - 2 * _RING_ROOM, ink)


class ChartCard(QFrame):
    def __init__(self, chart: Chart, title: str, signature: str) -> None:
        super().__init__()
        self._chart, self._title, self._signature = chart, title, signature
        self.setObjectName("card")
        header = row(
            label(title, 13, muted=True),
            quiet_button(tr("Save as SVG…"), partial(self._save, ".svg")),
            quiet_button(tr("Save as PNG…"), partial(self._save, ".png")),
            gap=0,
        )
        header.setStretch(0, 1)
        header.setContentsMargins(_RING_ROOM, 0, 0, 0)
        layout = column(header, *(_Part(part, title) for part in parts_of(chart)))
        layout.setContentsMargins(11, 6, 11, 7)
        self.setLayout(layout)

    def _page(self) -> Page | None:
        """None where a table is analysed with no project."""
        owner: QObject | None = self
        while owner:
            if isinstance(owner, Page):
                return owner
            owner = owner.parent()
        return None

    def _save(self, suffix: str) -> None:
        page = self._page()
        title = self._title or (page.name if page else tr("Agreement"))
        brief = re.sub(r",[^.]*", "", title)  # Without “, with 95% intervals”.
        name = " ".join(re.findall(r"[\w-]+", brief))[:80].lower() + suffix
        proposed = page.desk.path.with_name(f"{page.desk.path.stem} {name}") if page else None
        path = ask.file_to_save(
            self, tr("Save the chart"), proposed or Path.home() / name, replace=True
        )
        if not path:
            return
        simulated = [wording.simulated_notice()] * ("simulated answers" in self._signature)
        picture = Picture(self._chart, title, [*simulated, self._signature])
        content = picture.svg() if suffix == ".svg" else picture.png()
        write, wrote = partial(_write, path, suffix, content), tr("Wrote {path}.", path=path)
        if page:

            def job(project: Project, _: object) -> list[str]:
                write()
                return in_the_clear(project, path)

            page.desk.run(tr("Saving…"), job, partial(page.desk.say, wrote))
            return
        try:
            write()
        except VaglioError as error:
            ask.tell(self, str(error))


def _write(path: Path, suffix: str, content: bytes) -> None:
    require_suffix(path, suffix)
    with staged(path, replace=True) as draft:
        draft.write_bytes(content)


def chart_cards(chart: Chart | None, title: str = "", signature: str = "") -> list[QWidget]:
    """None for a chart that is empty, or too long to read. With no title it takes its page's."""
    if not chart or not 0 < len(chart.lines) <= _MOST_LINES:
        return []
    return [ChartCard(chart, title, signature)]
