"""The round's reading aids at work on the rater's page. None of them gives an answer."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QBoxLayout, QMenu

from vaglio.actions.rating import RaterSession
from vaglio.domain.aids import Aid
from vaglio.domain.errors import VaglioError
from vaglio.domain.i18n import tr
from vaglio.domain.marks import Mark, Passage, Title, paragraphs
from vaglio.gui import ask
from vaglio.gui.pair_markup import PairMarkup
from vaglio.gui.rater.aligned_markup import AlignedMarkup
from vaglio.gui.rater.find_bar import FindBar
from vaglio.gui.rater.notes import ItemNotes
from vaglio.gui.rater.notes_panel import NotesPanel
from vaglio.gui.rater.selector import Markup, Selector
from vaglio.gui.shading import Look, Shading
from vaglio.gui.spoken import announce
from vaglio.gui.widgets import Button, literal

if TYPE_CHECKING:
    from vaglio.gui.rater.task_page import TaskPage

_DIGITS = "1234567890"
_HITS_SHADED = 2_000  # More, as for a first letter typed, are only counted and stepped through.


class ReadingAids(QObject):
    """The page builds it when it is first needed. Its parts go into `side`, beneath the grid."""

    def __init__(self, page: "TaskPage", session: RaterSession, side: QBoxLayout) -> None:
        super().__init__(page)
        self._page, self._session, self._aids = page, session, session.cover.aids
        self.panel, self.finder = NotesPanel(), FindBar(session.cover.grid)
        self.selector, self.menu = Selector(page), QMenu(page)
        for part in (self.selector, self.finder, self.panel):
            side.insertWidget(side.indexOf(page.grid) + 1, part)
        self.offer = Button(tr("Mark (M)"), self.mark, "primary")
        self.offer.setParent(page.texts)
        self.offer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._connect()
        self.show_task()

    def _connect(self) -> None:
        panel = self.panel
        panel.list.chosen.connect(self._follow_list)
        panel.list.removing.connect(self.remove)
        panel.remove.clicked.connect(self.remove)
        panel.retie.clicked.connect(self._retie)
        for box in (panel.note, panel.title):
            box.edited.connect(self._save_words)
            box.quoting.connect(self._page.texts.copy)
        for part in (panel.note, panel.title, self.finder):
            part.left.connect(self._page.setFocus)
        panel.list.left.connect(self.dismiss)
        self.finder.found.connect(self._show_hit)
        for moved in (self._page.texts.scrolled, self._page.texts.pair.fitted):
            moved.connect(self.offer.hide)

    @cached_property
    def _pair(self) -> PairMarkup:
        return PairMarkup(self._page.texts.pair)

    def show_task(self) -> None:
        document = self._page.texts.reading
        self.markup: Markup = AlignedMarkup(document) if document else self._pair
        self._notes = ItemNotes(self._session)
        self._chosen: Mark | Title | int | None = None  # A number is a row that came with the file.
        self._caret: Passage | None = None
        self._shaded: object = None
        self.finder.hits = []
        for part in (self.finder, self.offer, self.menu):
            part.hide()

    def restyle(self, pixels: int) -> None:
        self.panel.set_size(pixels)
        self._shaded = None

    def refresh(self) -> None:
        response, chosen = self._session.response(self._session.position), self._chosen
        untitled = chosen._replace(text="") if isinstance(chosen, Title) else None
        entries = self._notes.entries(response, untitled)
        if isinstance(chosen, Mark | Title):
            keys = [entry.own.key if entry.own else "" for entry in entries]
            row = keys.index(chosen.key) if chosen.key in keys else -1
            self._chosen = entries[row].own if row >= 0 else None
        else:
            row = -1 if chosen is None else chosen
        if not entries and self.panel.list.hasFocus():
            self._page.setFocus()
        self.panel.show_notes(entries, row, self._notes.tallies(response), self._notes.caution)
        self.markup.show_titles(response.titles)
        lit = entries[row].passages if row >= 0 else ()
        hits = self.finder.hits if len(self.finder.hits) <= _HITS_SHADED else []
        state = response.marks, self._page.focus * bool(response.marks), hits, lit
        if state != self._shaded:
            self._shaded = state
            highlights = list(self._notes.highlights(response, self._page.focus))
            highlights += ((hit, Look.FOUND) for hit in hits)
            self.markup.shade(Shading([*highlights, *((passage, Look.CHOSEN) for passage in lit)]))

    def _record(self, change: Callable[..., bool], *what: object) -> None:
        try:
            self._page.annotate(change, *what)
        except VaglioError as error:
            ask.tell(self._page, str(error))
        self.refresh()

    def _choose(self, chosen: Mark | Title | int | None) -> None:
        self.panel.flush()
        if self.panel.note.hasFocus() or self.panel.title.hasFocus():
            self._page.setFocus()
        self._chosen = chosen
        self.refresh()

    def _follow_list(self) -> None:
        entry, row = self.panel.list.entry, self.panel.list.currentRow()
        self._unselect()
        self._choose((entry.own or row) if entry else None)
        for passage in entry.passages if entry else ():
            self.markup.reveal(passage)

    def _unselect(self) -> None:
        self.markup.select(None)
        self.offer.hide()

    @property
    def _selection(self) -> Passage | None:
        found = self.markup.selection
        return found.trimmed(self._notes.texts) if found else None

    def clicked(self, point: QPoint) -> None:
        """A new selection can be marked, and a click on one's own mark chooses it."""
        self._caret = place = self.markup.place_at(point)
        selection, area = self._selection, self._page.texts
        self.offer.setVisible(bool(selection) and Aid.MARKS in self._aids)
        if selection:
            self.offer.adjustSize()
            at, room = area.mapFromGlobal(point) + QPoint(8, 14), area.size() - self.offer.size()
            self.offer.move(max(0, min(at.x(), room.width())), max(0, min(at.y(), room.height())))
            self.offer.raise_()
        elif place:
            marks = self._session.response(self._session.position).marks
            under = [m for m in marks if m.side == place.side and m.start <= place.start < m.end]
            self._choose(min(under, key=lambda mark: mark.end - mark.start, default=None))
            if under:
                self.panel.list.setFocus()

    def show_menu(self, point: QPoint) -> None:
        """For a right click on a text."""
        self._caret = self.markup.place_at(point)
        self.menu.clear()
        if selection := self._selection:
            if Aid.MARKS in self._aids:
                self._add_criteria(selection)
                self.menu.addSeparator()
            self.menu.addAction(tr("Copy"), self._page.texts.copy)
        if Aid.TITLES in self._aids:
            self.menu.addAction(tr("Give the paragraph a title") + "\tP", self.give_title)
        if not self.menu.isEmpty():
            self.menu.popup(point)

    def mark(self) -> None:
        """The selection; or the chosen mark, for another criterion; or else start selecting."""
        if selection := self._selection:
            key, *others = self._notes.task.criteria
            if not others and not self._session.cover.grid.criterion(key).marking:
                self._tie(selection, key, None)
            else:
                self._ask_criterion(selection, self.markup.point_after(selection))
        elif isinstance(self._chosen, Mark) and self.panel.list.hasFocus():
            self._retie()
        else:
            self.select()

    def _retie(self) -> None:
        self.panel.flush()
        if isinstance(old := self._chosen, Mark):
            self._ask_criterion(old.passage, self.panel.retie.mapToGlobal(QPoint()), old)

    def _ask_criterion(self, passage: Passage, point: QPoint, old: Mark | None = None) -> None:
        self.offer.hide()
        self.menu.clear()
        self._add_criteria(passage, old)
        self.menu.popup(point)
        usual = self._notes.task.criteria.index(old.criterion if old else self._page.focus)
        self.menu.setActiveAction(self.menu.actions()[usual])

    def _add_criteria(self, passage: Passage, old: Mark | None = None) -> None:
        for place, key in enumerate(self._notes.task.criteria):
            criterion = self._session.cover.grid.criterion(key)
            name = " ".join(" · ".join(filter(None, [criterion.label, criterion.marking])).split())
            digit = f"&{_DIGITS[place]}   " if place < len(_DIGITS) else ""
            self.menu.addAction(digit + literal(name), partial(self._tie, passage, key, old))

    def _tie(self, passage: Passage, key: str, old: Mark | None) -> None:
        made = Mark(*passage, key, old.note if old else "")
        known = self._session.response(self._session.position).marks
        self._unselect()
        self._caret = passage._replace(start=passage.end)
        self._choose(None)
        if old or all(mark.key != made.key for mark in known):  # Or its note would be lost.
            self._record(self._session.mark, made, old)
        self._choose(made)
        announce(self._page, made.wording(self._session.cover.grid, self._notes.texts))

    def _save_words(self, text: str) -> None:
        if isinstance(chosen := self._chosen, Mark):
            self._record(self._session.mark, chosen._replace(note=text))
        elif isinstance(chosen, Title):
            self._record(self._session.title, chosen._replace(text=text))

    def remove(self) -> None:
        self.panel.flush()
        chosen, row = self._chosen, self.panel.list.currentRow()
        if not isinstance(chosen, Mark | Title):
            return
        self._choose(None)
        if isinstance(chosen, Mark):
            self._record(self._session.unmark, chosen)
        else:
            self._record(self._session.title, chosen._replace(text=""))
        if self.panel.list.hasFocus():
            self.panel.list.setCurrentRow(min(row, self.panel.list.count() - 1))

    def edit(self) -> None:
        if isinstance(self._chosen, Mark | Title):
            (self.panel.note if isinstance(self._chosen, Mark) else self.panel.title).setFocus()

    def give_title(self) -> None:
        """To the paragraph selected or clicked in, or else to the next one that has none."""
        every = [Title(side, start) for side, start, _ in paragraphs(self._notes.texts)]
        if at := self._selection or self._caret:
            found = [each for each in every if each.side == at.side and each.start <= at.start][-1:]
        else:
            titled = {title.key for title in self._session.response(self._session.position).titles}
            last = self._chosen[:2] if isinstance(self._chosen, Title) else ()
            found = sorted((t for t in every if t.key not in titled), key=lambda t: t[:2] <= last)
        self._unselect()
        self._caret = None
        for title in (found or every)[:1]:
            self._choose(title)
            self.markup.reveal(title.paragraph(self._notes.texts))
            self.edit()

    def select(self) -> None:
        self.offer.hide()
        self.selector.begin(self.markup, self._notes.texts, self._caret)

    def go_to_list(self) -> None:
        if self.panel.list.entries:
            self.panel.list.setFocus()
            self.panel.list.setCurrentRow(max(0, self.panel.list.currentRow()))

    def find(self) -> None:
        self.finder.open_on(self._notes.texts, self._selection)
        self.finder.take_keyboard()

    def find_again(self, offset: int) -> None:
        if self.finder.isVisible():
            self.finder.step(offset)
        elif self.finder.field.text():
            self.finder.open_on(self._notes.texts, None)
        else:
            self.find()

    def _show_hit(self, hit: Passage | None) -> None:
        self.refresh()
        if self.finder.isVisible():
            self.offer.hide()
            self.markup.select(hit)

    def dismiss(self) -> None:
        """Esc puts away whatever is open or selected."""
        self._page.setFocus()
        self.finder.put_away()
        self._unselect()
        self._caret = None
        self._choose(None)
