"""Key terms of a whole document: where each occurs, and how it was rendered."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QHeaderView,
    QStyle,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from vaglio.domain.i18n import tr, trn
from vaglio.domain.limits import TERM_CHARACTERS
from vaglio.domain.names import folded, tidy
from vaglio.domain.terms import Finder, Occurrence, occurrences
from vaglio.gui import ask, theme
from vaglio.gui.fitting import Flow
from vaglio.gui.rater.aligned import OUTPUT, SOURCE, AlignedTexts
from vaglio.gui.rater.wrapping import wrapped
from vaglio.gui.spoken import announce, named
from vaglio.gui.widgets import STRETCH, Button, column, framed, label, restyle, scrolling

_LETTERS_IN_A_FULL_LINE = 29
_EDGES = " .,;:!?()[]«»“”„\"'’"


class _Line(NamedTuple):
    """A term (`rendering` is None), one rendering, or the segments that still lack one ("")."""

    term: str
    rendering: str | None
    segments: list[int]


class _Tree(QTreeWidget):
    """It leaves letters and digits to the page."""

    def sizeHint(self) -> QSize:
        return QSize(0, self.minimumHeight())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home, Qt.Key.Key_End):
            super().keyPressEvent(event)
            event.accept()
            if item := self.currentItem():
                self.itemClicked.emit(item, 0)
        elif event.key() not in (
            Qt.Key.Key_Delete,
            Qt.Key.Key_Backspace,
        ):  # Not meant for an answer.
            event.ignore()


class TermsPanel(QFrame):
    changed = Signal(str, object)  # A term, and its renderings or None.

    def __init__(self, texts: AlignedTexts) -> None:
        super().__init__()
        self.setObjectName("card")
        self._texts = texts
        self._terms: Mapping[str, list[str]] | None = None
        self._lines: dict[QTreeWidgetItem, _Line] = {}
        self._found: dict[tuple[str, ...], list[Occurrence]] = {}
        self._wanted: tuple[str, str | None] | None = None
        self.add_term = Button(tr("Add term"), lambda: self.take(SOURCE))
        self.add_rendering = Button(tr("Add rendering"), lambda: self.take(OUTPUT))
        self.remove = Button(tr("Remove"), self._remove, "quiet")
        self.previous = Button(tr("Previous"), lambda: self.step(-1), "quiet", repeats=True)
        self.next = Button(tr("Next (N)"), lambda: self.step(1), "quiet", repeats=True)
        self.only = QCheckBox(tr("Show only these segments"))
        self.only.toggled.connect(lambda: self._follow())
        self.tree = named(_Tree(columnCount=2), tr("Key terms"))
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.setHeaderHidden(True)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.tree.itemClicked.connect(lambda: self._follow(jump=True))
        self.hint, self.place = label("", 13, muted=True), label("", 13, muted=True, wrap=False)
        self.reuse = Button("", self._reuse)
        self._earlier: list[str] = []
        buttons = (self.add_term, self.add_rendering, self.remove)
        self.parts: list[QWidget] = [self.reuse, self.tree, *buttons, self.only]
        for part in (*self.parts, self.previous, self.next):
            part.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        header = Flow(label(tr("Key terms"), bold=True, wrap=False), STRETCH, *buttons, gap=4)
        footer = Flow(self.only, STRETCH, self.place, self.previous, self.next, gap=4)
        inside = column(header, self.hint, self.reuse, self.tree, footer, gap=4, margin=6)
        self.setLayout(column(scrolling(framed(inside, "bare")), margin=2))
        inside.setStretchFactor(self.tree, 1)
        self.restyle(14, 420)
        texts.selected.connect(self._offer)
        texts.all_wanted.connect(lambda: self.only.setChecked(False))

    @property
    def line(self) -> _Line | None:
        item = self.tree.currentItem()
        return self._lines.get(item) if item else None

    def start_afresh(self, suggested: list[str]) -> None:
        self._suggested = suggested
        self._terms = self._wanted = None
        self._found.clear()
        self.only.setChecked(False)

    def restyle(self, pixels: int, room: int) -> None:
        self._terms, self._pixels, self._room = None, max(14, pixels), room
        self.tree.setMinimumHeight(4 * self._pixels)

    def show_terms(self, terms: Mapping[str, list[str]], earlier: list[str]) -> None:
        """`earlier` terms were picked for another output of this original, or by the raters."""
        self._earlier = earlier or self._suggested
        self.reuse.setVisible(bool(self._earlier) and not terms)
        again = trn(
            "Add the term picked for this original before",
            "Add the {n} terms picked for this original before",
            len(earlier),
        )
        new = trn("Add the suggested term", "Add the {n} suggested terms", len(self._suggested))
        self.reuse.setAccessibleName(words := again if earlier else new)
        lines, _ = wrapped("", words, self._pixels, self._room - 64, 1)
        starts = [lines.lineAt(n).textStart() for n in range(lines.lineCount())]
        self.reuse.setText("\n".join(words[a:b].strip() for a, b in pairwise([*starts, None])))
        if terms == self._terms:
            return
        wanted = self._wanted or (self.line[:2] if self.line else None)
        self._terms, self._wanted, self._lines = terms, None, {}
        self.tree.clear()
        for term in sorted(terms, key=folded):
            self._list(term, terms[term])
        self.tree.expandAll()
        same = [item for item, line in self._lines.items() if wanted and line.term == wanted[0]]
        exact = [item for item in same if self._lines[item][:2] == wanted]
        for item in [*exact, *same, *self._lines][:1]:
            self.tree.setCurrentItem(item)
        self._follow()

    def _list(self, term: str, renderings: list[str]) -> None:
        if (asked := (term, *renderings)) not in self._found:
            self._found[asked] = occurrences(term, renderings, self._texts.segments)
        found = self._found[asked]
        count = trn("{n} rendering", "{n} renderings", len(renderings))
        if len(renderings) > 1:
            count = tr("{n} different renderings", n=len(renderings))
        top = self._item(self.tree, term, _Line(term, None, [each.segment for each in found]))
        if self._room < _LETTERS_IN_A_FULL_LINE * self._pixels:
            top.setText(0, f"{term}\n{count}")
        else:
            top.setText(1, f"{count} · {top.text(1)}")
        for place in (0, 1):
            top.setFont(place, theme.font(self._pixels, bold=not place or len(renderings) > 1))
            if len(renderings) > 1:
                top.setBackground(place, QColor(theme.colours().danger))
        if len(renderings) > 1:  # The colour is hidden while the line is chosen.
            top.setIcon(0, self.style().standardIcon(QStyle.StandardPixmap.SP_MessageBoxWarning))
        for rendering in renderings:
            segments = [each.segment for each in found if rendering in each.renderings]
            self._item(top, rendering, _Line(term, rendering, segments))
        lacking = [each.segment for each in found if not each.renderings]
        short = [each.segment for each in found if each.renderings and each.is_short]
        names = tr("(rendering not recorded yet)"), tr("(rendered less often than it occurs)")
        for name, segments in zip(names, (lacking, short), strict=True):
            if segments:
                item = self._item(top, name, _Line(term, "", segments))
                item.setForeground(0, QColor(theme.colours().muted))

    def _item(
        self, parent: QTreeWidget | QTreeWidgetItem, text: str, line: _Line
    ) -> QTreeWidgetItem:
        item = QTreeWidgetItem([text, trn("{n} segment ", "{n} segments ", len(line.segments))])
        item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        (parent.addTopLevelItem if isinstance(parent, QTreeWidget) else parent.addChild)(item)
        self._lines[item] = line
        return item

    def _follow(self, *, jump: bool = False) -> None:
        line, texts = self.line, self._texts
        renderings = (self._terms or {}).get(line.term, []) if line else []
        finders = Finder([line.term] if line else []), Finder(renderings)
        texts.marks = lambda segment, side: finders[side].spans(texts.segments[segment][side])
        texts.show_only(line.segments if line and line.segments and self.only.isChecked() else None)
        if not line or texts.current not in line.segments:
            texts.current = None
            if jump:
                self.step(1)
        texts.viewport().update()
        self._offer()

    def _offer(self) -> None:
        line, selection, current = self.line, self._texts.selection, self._texts.current
        side = selection.side if selection and self._texts.selected_text.strip() else None
        restyle(self.add_term, "primary" * (side == SOURCE))
        restyle(self.add_rendering, "primary" * (side == OUTPUT))
        self.add_rendering.setEnabled(bool(line))
        self.remove.setEnabled(line is not None and line.rendering != "")
        segments = line.segments if line else []
        for part in (self.previous, self.next, self.only):
            part.setEnabled(bool(segments))
        number = segments.index(current) + 1 if current in segments else 0
        self.place.setText(tr("{n} of {all}", n=number, all=len(segments)) * bool(number))
        first = tr("Select a term in the original and press T. A stem finds its other forms too.")
        later = tr("Select how it is rendered, or another term, and press T.")
        self.hint.setText(later if line else first)

    def step(self, offset: int) -> None:
        """To the chosen line's next or previous segment, and round again."""
        if segments := self.line.segments if self.line else []:
            current = self._texts.current
            place = segments.index(current) + offset if current in segments else min(offset, 0)
            self._texts.go_to(segment := segments[place % len(segments)])
            self._offer()
            announce(self, "\n".join([self.place.text(), *self._texts.segments[segment]]))

    def take(self, side: int | None = None) -> None:
        """The selection, as a term or a rendering by its side; or else what the rater types."""
        selection, text = self._texts.selection, self._texts.selected_text
        if not selection or side not in (None, selection.side) or not text.strip():
            side = side or SOURCE
            text = self._typed(side)
        else:
            side = selection.side
        text = tidy(text).strip(_EDGES)
        if len(text) > TERM_CHARACTERS:
            ask.tell(self, tr("That is too long for a term. Select a word or a short phrase."))
        elif text and (side == SOURCE or self.line):
            self._texts.selection = None
            self._record(side, text)

    def _typed(self, side: int) -> str:
        if side == OUTPUT and self.line:
            return ask.text(self, tr("A rendering of “{term}”:", term=self.line.term))
        return ask.text(
            self, tr("A key term, or its stem. With * before it, it is found inside words too:")
        )

    def _record(self, side: int, text: str) -> None:
        terms = self._terms or {}
        if side == OUTPUT and self.line:
            self._change(self.line.term, [*terms[self.line.term], text], "")
        else:
            term = next((known for known in terms if folded(known) == folded(text)), text)
            self._change(term, terms.get(term, []), None)

    def _reuse(self) -> None:
        for term in self._earlier[::-1]:
            self._change(term, [], None)

    def _remove(self) -> None:
        if line := self.line:
            kept = [each for each in (self._terms or {})[line.term] if each != line.rendering]
            self._change(line.term, None if line.rendering is None else kept, None)

    def _change(self, term: str, renderings: list[str] | None, then_on: str | None) -> None:
        self._wanted, self._terms = (term, then_on), None
        self.changed.emit(term, renderings)

    def shortcuts(self, *, shifted: bool) -> dict[int, Callable[[], object]]:
        take = self._reuse if shifted and self.reuse.isVisible() else self.take
        return {Qt.Key.Key_T: take, Qt.Key.Key_N: lambda: self.step(-1 if shifted else 1)}
