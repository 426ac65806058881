"""The blinding check: what could betray a system, and approving each kind of clean-up."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from functools import partial

from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QCheckBox, QWidget

from vaglio.actions import clues
from vaglio.domain.habits import ClueCount, Edit, Habit, Naming
from vaglio.domain.i18n import tr
from vaglio.gui import theme
from vaglio.gui.coordinator.cases import name_list
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import Table
from vaglio.gui.coordinator.forms import Form
from vaglio.gui.coordinator.page import Body
from vaglio.gui.reading import Reader
from vaglio.gui.spoken import named
from vaglio.gui.widgets import Notice, label, row
from vaglio.report import clue_views

_TOKEN = re.compile(r"\w+|.", re.DOTALL)
_LONGEST_COMPARED = 5_000


def _visible(text: str) -> str:
    signs = {" ": "·", "\n": "¶\n", "\t": "→"}
    return "".join(
        signs.get(sign)
        or (f"[U+{ord(sign):04X}]" if unicodedata.category(sign) in ("Cf", "Cc", "Zs") else sign)
        for sign in text
    )


class EditBrowser(QWidget):
    """Each edit as a proof: what goes is struck through, and what comes is underlined."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        super().__init__()
        self._edits, self.view = edits, named(Reader(), tr("The text, with the edit marked"))
        self.view.setObjectName("card")
        self.view.document().setDocumentMargin(10)
        self._list = name_list([f"{e.system} · {e.document}/{e.segment}" for e in edits], 300)
        named(self._list, tr("Edits"))
        self.setLayout(row(self._list, self.view))
        self.setMinimumHeight(150)
        self._list.selectionModel().currentChanged.connect(lambda index: self._show(index.row()))
        self._list.setCurrentIndex(self._list.model().index(0, 0))

    def _show(self, number: int) -> None:
        edit, plain = self._edits[number], QTextCharFormat()
        gone, come = QTextCharFormat(), QTextCharFormat()
        gone.setFontStrikeOut(True)
        gone.setBackground(QColor(theme.colours().danger))
        come.setFontUnderline(True)
        come.setBackground(QColor(theme.colours().marker))
        before, after = _TOKEN.findall(edit.before), _TOKEN.findall(edit.after)
        matcher = SequenceMatcher(None, before, after, autojunk=len(before) > _LONGEST_COMPARED)
        self.view.clear()
        self.view.setAccessibleDescription(
            tr("Before: {before}\nAfter: {after}", before=edit.before, after=edit.after)
        )
        cursor, first = QTextCursor(self.view.document()), None
        for change, a, b, c, d in matcher.get_opcodes():
            old, new = "".join(before[a:b]), "".join(after[c:d])
            if change == "equal":
                cursor.insertText(old, plain)
                continue
            first = cursor.position() if first is None else first
            for text, look in ((old, gone), (new, come)):
                cursor.insertText(text if any(map(str.isalnum, text)) else _visible(text), look)
        cursor.setPosition(first or 0)
        self.view.setTextCursor(cursor)


class CluesForm(Form):
    def __init__(
        self, parent: QWidget, desk: Desk, rows: list[ClueCount], then: Callable[[], object] | None
    ) -> None:
        action = tr("Continue") if then else tr("Save")
        super().__init__(parent, desk.jobs, tr("Blinding check"), action)
        self._desk, self._lines, self._then = desk, clue_views.by_kind(rows), then
        self.approved = set(desk.overview.corpus.preparation.clean_ups)
        self._request: object = None
        self.table, self._detail = Table(clue_views.clue_table(rows)), Body()
        self.table.selectionModel().currentRowChanged.connect(lambda at: self._choose(at.row()))
        self._summary = label(muted=True)
        hint = tr(
            "Raters can learn to tell systems apart by these. Select a line to see its clean-up, "
            "which applies to all systems alike. Raw texts are kept, and edits are reported."
        )
        elsewhere = Notice("\n".join(clue_views.names_elsewhere(rows)), "caution")
        self.lay_out(label(hint, muted=True), elsewhere, self.table, self._detail, self._summary)
        self.resize(1200, 690)
        self.table.selectRow(0)
        self._sum_up()

    def _choose(self, number: int) -> None:
        line = self._lines[number]
        kind, self._request = line[0].kind, object()
        if isinstance(kind, Naming):
            text = tr(
                "No clean-up is safe for a name inside a text, though removing sign-offs may take "
                "it along. Correct these outputs and import them again, or hand them out knowingly."
            )
            examples = (label(f"{row.system}, {row.example}") for row in line if row.count)
            self._detail.fill(Notice(text, "caution"), *examples)
            return
        request = self._request
        self._detail.fill(label(tr("Computing…"), muted=True))
        self._desk.run(
            tr("Computing…"),
            lambda project, _: clues.clean_up_edits(project, kind),
            lambda edits: self._show(kind, edits) if request is self._request else None,
            self.refuse,
        )

    def _show(self, kind: Habit, edits: list[Edit]) -> None:
        self.approval = QCheckBox(clue_views.clean_up_name(kind))
        self.approval.setFont(theme.font(14, bold=True))
        self.approval.setChecked(kind in self.approved)
        self.approval.toggled.connect(partial(self._approve, kind))
        self._detail.fill(self.approval, *[EditBrowser(edits)] if edits else [], stretch=not edits)

    def _approve(self, kind: Habit, is_approved: bool) -> None:
        (self.approved.add if is_approved else self.approved.discard)(kind)
        self._sum_up()

    def _sum_up(self) -> None:
        names = ", ".join(clue_views.kind_name(kind) for kind in Habit if kind in self.approved)
        self._summary.setText(
            tr("Approved: {kinds}.", kinds=names) if names else tr("Nothing is approved.")
        )

    def submit(self) -> None:
        kinds, then = set(self.approved), self._then or (lambda: None)
        if kinds == set(self._desk.overview.corpus.preparation.clean_ups):
            self.accept()
            then()
        else:
            self.save(
                self._desk,
                lambda project, progress: clues.clean_up(project, kinds, progress=progress),
                lambda _: then(),
                texts=True,
            )


def check_blinding(page: QWidget, desk: Desk, then: Callable[[], object]) -> None:
    """The step before a round. With nothing to decide, it passes unseen."""

    def show(rows: list[ClueCount]) -> None:
        if any(row.count for line in clue_views.by_kind(rows) for row in line):
            CluesForm(page, desk, rows, then).open()
        else:
            then()

    desk.run(tr("Checking the blinding…"), lambda p, report: clues.clues(p, progress=report), show)
