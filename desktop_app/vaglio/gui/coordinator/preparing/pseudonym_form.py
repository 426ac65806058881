"""Reviewing suggested pseudonyms in context, and adding one's own."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from vaglio.actions import pseudonyms
from vaglio.domain.i18n import figure, tr, trn
from vaglio.domain.pseudonyms import (
    Decision,
    Entry,
    Identifier,
    Occurrence,
    Pseudonym,
    Pseudonymisation,
)
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import Form, choices
from vaglio.gui.coordinator.preparing.marked_document import MarkedDocument
from vaglio.gui.spoken import named
from vaglio.gui.widgets import Button, column, label, row
from vaglio.report import pseudonym_views

_TEXT, _KIND, _TIMES, _REPLACEMENT = range(4)
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class PseudonymForm(Form):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, desk.jobs, tr("Pseudonymise"), tr("Replace what is ticked"))
        self._desk, self._is_edited = desk, False
        self._entries: dict[QTreeWidgetItem, Entry] = {}
        self._marking = QTimer(self, singleShot=True, interval=50)
        self._marking.timeout.connect(self._mark)
        self.tree = named(QTreeWidget(), tr("Identifiers"))
        self.tree.setObjectName("card")
        self.tree.setRootIsDecorated(False)
        self.tree.setUniformRowHeights(True)
        self.tree.setHeaderLabels([tr("Found"), tr("Kind"), tr("Times"), tr("Replacement")])
        self.tree.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.tree.header().setSectionResizeMode(_TEXT, QHeaderView.ResizeMode.Stretch)
        self.tree.header().setStretchLastSection(False)
        for place, width in ((_KIND, 130), (_TIMES, 60), (_REPLACEMENT, 200)):
            self.tree.setColumnWidth(place, max(width, self.tree.header().sectionSizeHint(place)))
        self.tree.itemDoubleClicked.connect(lambda: self._edit())
        self.tree.itemChanged.connect(self._edited)
        self.tree.currentItemChanged.connect(lambda: self._list_occurrences())
        self.occurrences = named(QListWidget(), tr("Where it occurs"))
        self.occurrences.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.occurrences.setStyleSheet("QListView::item { padding: 3px 6px; }")
        self.occurrences.setFixedHeight(128)
        self.occurrences.currentRowChanged.connect(self._go_to)
        self.reading = MarkedDocument(pseudonyms.imported_documents(desk.overview.corpus))
        self.own = QLineEdit(placeholderText=tr("Select what was missed, or type it here"))
        named(self.reading.view, tr("The original, with the ticked text marked"))
        self.reading.view.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        named(self.own, tr("Text that was missed"))
        self.reading.selected.connect(self.own.setText)
        self.kind = choices((pseudonym_views.kind_name(kind), str(kind)) for kind in Identifier)
        named(self.kind, tr("Kind"))
        add = Button(tr("Add"), self._add)
        add.setAutoDefault(False)
        adding = row(self.own, self.kind, add)
        adding.setStretch(0, 1)
        self._count = label(tr("Looking for identifiers…"), 13, muted=True)
        sides = row(
            column(self.tree, self._count, gap=6),
            column(self.occurrences, self.reading, adding),
            gap=14,
        )
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)
        self.lay_out(label(pseudonym_views.what_is_missed(), muted=True), sides)
        self.resize(1280, 700)
        self._load([])

    def _load(self, more: list[Pseudonym]) -> None:
        listed = [pseudonym for pseudonym, _ in self._rows()]
        self.confirm.setEnabled(False)
        self._desk.run(
            tr("Looking for identifiers…"),
            lambda p, progress: pseudonyms.pseudonyms(p, more=listed + more, progress=progress),
            lambda entries: self._show(entries, [each.text for each in more]),
            self.refuse,
        )

    def _rows(self) -> list[tuple[Pseudonym, bool]]:
        return [
            (replace(entry, replacement=item.text(_REPLACEMENT)).pseudonym, _is_ticked(item))
            for item, entry in self._entries.items()
        ]

    def _show(self, entries: list[Entry], added: list[str]) -> None:
        """What has been ticked or typed stays as it is."""
        known = {entry.text: item for item, entry in self._entries.items()}
        self.tree.blockSignals(True)
        for entry in sorted(entries, key=lambda entry: list(Identifier).index(entry.kind)):
            if not (item := known.get(entry.text)):
                names = [entry.text, pseudonym_views.kind_name(entry.kind), "", entry.replacement]
                item = known[entry.text] = QTreeWidgetItem(self.tree, names)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
                item.setCheckState(_TEXT, _UNTICKED if entry.decision == Decision.KEPT else _TICKED)
            item.setText(_TIMES, figure(entry.count))
            self._entries[item] = entry
        self.tree.blockSignals(False)
        for text in filter(known.__contains__, added):
            known[text].setCheckState(_TEXT, _TICKED)
        for text in [*filter(known.__contains__, added), *known][:1]:
            self.tree.setCurrentItem(known[text])
        self.confirm.setEnabled(True)
        self._mark()

    def _edit(self) -> None:
        if item := self.tree.currentItem():
            self.tree.editItem(item, _REPLACEMENT)

    def _edited(self, item: QTreeWidgetItem, place: int) -> None:
        """The spellings of one name keep one replacement."""
        old, new = self._entries[item].replacement, item.text(_REPLACEMENT)
        if place == _REPLACEMENT and old != new:
            alike = [other for other, entry in self._entries.items() if entry.replacement == old]
            self._entries |= {o: replace(self._entries[o], replacement=new) for o in alike}
            for other in alike:
                other.setText(_REPLACEMENT, new)
        self._is_edited = True
        self._marking.start()

    def _mark(self) -> None:
        ticked = [pseudonym for pseudonym, is_ticked in self._rows() if is_ticked]
        self.reading.mark(pseudonyms.span_finder(ticked))
        counts = trn("{n} is ticked.", "{n} are ticked.", len(ticked))
        hint = tr("To change a replacement, double-click its line or press F2.")
        self._count.setText(f"{counts} {hint}")

    @property
    def _found(self) -> list[Occurrence]:
        item = self.tree.currentItem()
        return self._entries[item].occurrences if item else []

    def _list_occurrences(self) -> None:
        self.occurrences.clear()
        for _, _, before, text, after in self._found:
            self.occurrences.addItem(" ".join(f"…{before[-32:]}[{text}]{after}".split()))
        self.occurrences.setCurrentRow(0)

    def _go_to(self, number: int) -> None:
        if number >= 0:
            self.reading.go_to(self._found[number])

    def _add(self) -> None:
        if text := self.own.text().strip(' ,;:()«»“”„"'):
            self.own.clear()
            self._is_edited = True
            self._load([Pseudonym(text, Identifier(self.kind.currentData()))])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # It never saves by accident.
            self._add()
        elif event.key() == Qt.Key.Key_F2:
            self._edit()
        else:
            super().keyPressEvent(event)

    def reject(self) -> None:
        question = tr("Your review is not saved.")
        if not self._is_edited or ask.confirm(self, question, tr("Discard it")):
            super().reject()

    def submit(self) -> None:
        def done(found: Pseudonymisation) -> None:
            self._desk.say(pseudonym_views.outcome(found), pseudonym_views.cautions(found))

        ticked, kept = ([p for p, is_on in self._rows() if is_on == on] for on in (True, False))
        self.save(
            self._desk,
            lambda p, progress: pseudonyms.pseudonymise(p, ticked, keep=kept, progress=progress),
            done,
            texts=True,
        )


def _is_ticked(item: QTreeWidgetItem) -> bool:
    return item.checkState(_TEXT) == _TICKED
