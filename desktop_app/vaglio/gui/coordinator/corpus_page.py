"""The texts: importing, browsing and removing them."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QAbstractItemView, QListView, QMenu, QWidget

from vaglio.actions import corpus
from vaglio.domain.corpus import Corpus, run_labels
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr, trn
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import Table
from vaglio.gui.coordinator.forms import choices
from vaglio.gui.coordinator.import_form import ImportForm
from vaglio.gui.coordinator.page import Page, next_step
from vaglio.gui.reading import TextPair
from vaglio.gui.widgets import Button, column, label, literal, row
from vaglio.report import tables
from vaglio.report.tables import TextTable


class CorpusPage(Page):
    key = "corpus"

    def __init__(self, desk: Desk) -> None:
        self.remove = Button(tr("Remove…"))
        self.add = Button(tr("Import CSV files…"), self._choose_files)
        super().__init__(desk, tr("Corpus"), self.remove, self.add)
        self._menu = QMenu(self)
        self.remove.setMenu(self._menu)

    def state(self) -> tuple[bool, str]:
        texts = self.desk.overview.corpus
        if not texts.segments:
            return False, tr("Import texts")
        originals = trn("{n} original", "{n} originals", len(texts.segments))
        return bool(
            texts.runs
        ), f"{originals}, {trn('{n} system', '{n} systems', len(texts.systems))}"

    def build(self) -> None:
        overview = self.desk.overview
        texts, summary = overview.corpus, overview.summary
        for button in (self.remove, self.add):
            button.setVisible(bool(texts.segments))
        if not texts.segments:
            self._show_how()
            return
        self._menu.clear()
        for system in texts.systems:
            self._menu.addAction(literal(system), partial(self._remove, system))
        self._menu.addSeparator()
        self._menu.addAction(tr("All texts"), partial(self._remove, None))
        if summary.frozen_at:
            frozen = tr(
                "Version {version} was frozen on {date}, with the digest {digest}. You can add "
                "systems for a later round, but no originals.",
                version=summary.version,
                date=summary.frozen_at[:10],
                digest=(summary.digest or "")[:8],
            )
            step: QWidget = label(frozen, muted=True)
        elif texts.runs:
            text = tr("Check the texts below. When all systems are here, issue the rater files.")
            step = next_step(text, self.link(tr("Go to Raters"), "raters"))
        else:
            step = next_step(tr("There are originals but no outputs. Import those next."))
        table = Table(tables.corpus_table(summary), most_rows=8)
        self.body.fill(step, table, _Browser(texts, overview.grid), stretch=False)

    def _show_how(self) -> None:
        example = TextTable(
            ["document", "source", "system", "output"],
            [
                ["notice-1", tr("Applications shall be lodged by 30 April."), system, output]
                for system, output in [
                    ("editor", tr("Apply by 30 April.")),
                    ("machine", tr("Send your application by 30 April.")),
                ]
            ],
            [False] * 4,
        )
        self.show_empty(
            tr("Start with the texts"),
            tr(
                "Drop CSV files here, or choose them. A file can look like the table below, or "
                "have one output column for each system, or there can be one file for each system. "
                "You will see a preview before anything is imported."
            ),
            Table(example),
            Button(tr("Import CSV files…"), self._choose_files, "primary"),
        )

    def _choose_files(self) -> None:
        title = tr("Import CSV files")
        if files := ask.files_to_open(self, title, self.desk.path.parent, ask.csv_files()):
            self.import_files(files)

    def import_files(self, files: list[Path]) -> None:
        ImportForm(self, self.desk, files).open()

    def _remove(self, system: str | None) -> None:
        def removed(outputs: int) -> None:
            self.desk.say(tr("Outputs removed: {n:,}.", n=outputs))

        def previewed(outputs: int) -> None:
            question = trn("Remove {n} output?", "Remove {n} outputs?", outputs)
            if system is None:
                question += " " + tr("The originals go too.")
            if ask.confirm(self, question, tr("Remove")):
                self.desk.change(
                    title, lambda p, _: corpus.remove_texts(p, system), removed, texts=True
                )

        title = tr("Removing…")
        self.desk.run(title, lambda p, _: corpus.remove_texts(p, system, dry_run=True), previewed)


class _Browser(QWidget):
    def __init__(self, texts: Corpus, grid: Grid) -> None:
        super().__init__()
        self._texts, self._keys, self._runs = texts, list(texts.segments), list(texts.runs)
        segmented = len(texts.documents()) < len(self._keys)
        names = [str(key) if segmented else key.document for key in self._keys]
        self._list = QListView(uniformItemSizes=True)
        self._list.setModel(QStringListModel(names, self))
        self._list.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self._list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setStyleSheet("QListView::item { padding: 3px 6px; }")
        self._system = choices(
            ((name, None) for name in run_labels(self._runs).values()), self._show
        )
        self._pair = TextPair(grid)
        for part in (self._list, self._system):
            part.setFixedWidth(190)
        self.setLayout(row(column(self._system, self._list), self._pair))
        self.setMinimumHeight(240)
        self._list.selectionModel().currentChanged.connect(lambda: self._show())
        self._list.setCurrentIndex(self._list.model().index(0, 0))

    def _show(self) -> None:
        key = self._keys[self._list.currentIndex().row()]
        outputs = self._texts.runs[self._runs[self._system.currentIndex()]] if self._runs else {}
        self._pair.show_texts(
            self._texts.segments[key].source, outputs[key].text if key in outputs else ""
        )
