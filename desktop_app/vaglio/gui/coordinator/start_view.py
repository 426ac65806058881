"""The first screen when no file is open."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from pathlib import Path
from threading import Thread

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QGridLayout, QWidget

from vaglio.domain.bundled import RESOURCES
from vaglio.domain.i18n import tr
from vaglio.gui import theme
from vaglio.gui.widgets import STRETCH, Button, Notice, column, elided, framed, label, row

_KEPT, _SHOWN = 12, 6
_WIDTH, _PADDING = 260, 9
_LOOK_EVERY_MS = 20


def recent_projects() -> list[Path]:
    return [Path(name) for name in str(theme.settings().value("recent", "")).split("\n") if name]


def remember(project: Path, *, listed: bool) -> None:
    """An encrypted project is not `listed`: its name may be a client's."""
    kept = [project] * listed + [path for path in recent_projects() if path != project]
    theme.settings().setValue("recent", "\n".join(map(str, kept[:_KEPT])))


class RecentEntry(Button):
    def __init__(self, path: Path, open_file: Callable[[Path], object]) -> None:
        super().__init__("", partial(open_file, path), "quiet")
        self.path, room = path, _WIDTH - 2 * _PADDING
        self.setAccessibleName(f"{path.stem}, {path.parent}")
        self.setToolTip(f"<qt>{escape(str(path))}</qt>")
        folder = label("", 12, muted=True, wrap=False)
        middle = Qt.TextElideMode.ElideMiddle
        folder.setText(folder.fontMetrics().elidedText(str(path.parent), middle, room))
        lines = column(elided(path.stem, room, bold=True), folder, gap=0)
        lines.setContentsMargins(_PADDING, 5, _PADDING, 5)
        self.setLayout(lines)
        self.setFixedHeight(46)


class RecentList(QWidget):
    """A project shows once its file is found. One on an unplugged drive is not forgotten."""

    def __init__(self, open_file: Callable[[Path], object]) -> None:
        super().__init__()
        self.setFixedWidth(_WIDTH)
        self._entries = [RecentEntry(path, open_file) for path in recent_projects()]
        self._none = label(tr("Projects that you open will be listed here."), 13, muted=True)
        never = label(tr("Encrypted projects are never listed."), 12, muted=True)
        heading = label(tr("Recent projects"), bold=True)
        for words in (heading, self._none, never):
            words.setContentsMargins(_PADDING, 0, 0, 4)
        self.setLayout(column(heading, self._none, *self._entries, STRETCH, never, gap=2))
        self._exists: dict[Path, bool] = {}
        # A thread each, and none the window's worker: a network drive can take minutes to answer.
        for entry in self._entries:
            Thread(target=_look_for, args=(entry.path, self._exists), daemon=True).start()
        self._timer = QTimer(self, interval=_LOOK_EVERY_MS)
        self._timer.timeout.connect(self._show_found)
        self._timer.start()
        self._show_found()

    def _show_found(self) -> None:
        if all(entry.path in self._exists for entry in self._entries):
            self._timer.stop()
        found = [entry for entry in self._entries if self._exists.get(entry.path)][:_SHOWN]
        for entry in self._entries:
            entry.setVisible(entry in found)
        self._none.setVisible(not found and not self._timer.isActive())


def _look_for(path: Path, exists: dict[Path, bool]) -> None:
    try:
        exists[path] = path.is_file()
    except OSError:
        exists[path] = False


class StartView(QWidget):
    def __init__(
        self,
        offers: Sequence[tuple[str, str, Callable[[], object]]],
        open_file: Callable[[Path], object],
    ) -> None:
        """Each offer is a button's text, what it is for, and its action."""
        super().__init__()
        icon = label()
        picture = QPixmap(str(RESOURCES / "icon.png"))
        picture.setDevicePixelRatio(2)
        icon.setPixmap(picture)
        purpose = tr(
            "Blind evaluation of rewritten and translated texts. Nothing leaves this computer."
        )
        names = column(label("Vaglio", 30, bold=True), label(purpose, muted=True), gap=0)
        table = QGridLayout()
        table.setHorizontalSpacing(18)
        table.setVerticalSpacing(14)
        table.setColumnStretch(1, 1)
        for line, (name, text, action) in enumerate(offers):
            button = Button(name, action, "primary" if line < 2 else "")
            button.setAccessibleDescription(text)
            button.setMinimumHeight(40)
            table.addWidget(button, line, 0)
            table.addWidget(label(text), line, 1)
        table.setRowStretch(len(offers), 1)
        hint = tr("Or drop a file on this window: a rater file, a project or a table of ratings.")
        choices = row(table, RecentList(open_file), gap=26)
        heading = row(icon, names, gap=16)
        heading.setStretch(1, 1)
        card = framed(column(heading, choices, Notice(hint), gap=22, margin=30))
        card.setFixedWidth(960)
        self.setLayout(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH))
