"""The texts: importing, browsing and removing them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from vaglio.actions import composition, corpus
from vaglio.domain.composition import has_swiss_direction
from vaglio.domain.i18n import day, tr, trn
from vaglio.domain.importing import Pasted
from vaglio.gui import ask
from vaglio.gui.coordinator import readability_tabs, swiss_tabs
from vaglio.gui.coordinator.asking.generate_form import open_generate_form
from vaglio.gui.coordinator.corpus_browser import CorpusBrowser
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import Table
from vaglio.gui.coordinator.importing.import_form import ImportForm, corpus_kinds
from vaglio.gui.coordinator.importing.paste_form import PasteForm
from vaglio.gui.coordinator.page import Page, next_step, offer, show_tab, tabs
from vaglio.gui.coordinator.pages import corpus_tabs
from vaglio.gui.coordinator.preparing.sample_form import SampleForm
from vaglio.gui.widgets import STRETCH, Button, label, literal, row
from vaglio.report import review_tables


class CorpusPage(Page):
    key = "corpus"

    def __init__(self, desk: Desk) -> None:
        self.remove = Button(tr("Remove…"))
        self.add = Button(tr("Import…"))
        self.sample = Button(tr("Draw a sample…"), lambda: SampleForm(self, desk).open())
        self.freeze = Button(tr("Freeze…"), self._freeze)
        super().__init__(desk, tr("Corpus"), self.remove, self.sample, self.freeze, self.add)
        adding = QMenu(self)
        for name, action in self._ways_in():
            adding.addAction(name, action)
        adding.addSeparator()
        adding.addAction(tr("Generate with a model…"), lambda: open_generate_form(self, desk))
        self.add.setMenu(adding)
        names = [tr("Texts"), tr("Documents"), tr("Coverage"), tr("Runs")]
        names += [tr("Pseudonyms"), tr("Blinding"), tr("Readability"), tr("Swiss checks")]
        self.tabs = tabs(names, self.build)
        self.parts.insertWidget(1, self.tabs)
        self._menu = QMenu(self)
        self.remove.setMenu(self._menu)

    def state(self) -> tuple[bool, str]:
        texts = self.desk.overview.corpus
        if not texts.segments:
            return False, tr("Import texts")
        originals = trn("{n} original", "{n} originals", len(texts.segments))
        systems = trn("{n} system", "{n} systems", len(texts.systems))
        return bool(texts.runs), f"{originals}, {systems}"

    def build(self) -> None:
        overview = self.desk.overview
        texts = overview.corpus
        for part in (self.remove, self.sample, self.add, self.tabs):
            part.setVisible(bool(texts.segments))
        self.freeze.setVisible(bool(texts.segments) and not texts.frozen_at)
        if not texts.segments:
            self._show_how()
            return
        self._menu.clear()
        for system in texts.systems:
            self._menu.addAction(literal(system), partial(self._remove, system))
        for run in texts.later_runs():
            name = tr("Run {run} of {system}", run=run.run, system=run.system)
            self._menu.addAction(literal(name), partial(self._remove, *run))
        self._menu.addSeparator()
        self._menu.addAction(tr("All texts"), partial(self._remove, None))
        self._request = None
        further = [
            corpus_tabs.show_documents,
            corpus_tabs.show_coverage,
            corpus_tabs.show_runs,
            corpus_tabs.show_pseudonyms,
            corpus_tabs.show_clues,
            readability_tabs.show_corpus,
            swiss_tabs.show_corpus,
        ]
        show_tab(self.tabs, len(further), has_swiss_direction(texts))
        if tab := self.tabs.currentIndex():
            further[tab - 1](self)
        else:
            self._show_texts()

    def _show_texts(self) -> None:
        overview = self.desk.overview
        texts, summary = overview.corpus, overview.summary
        if texts.lacks_texts:
            text = tr(
                "The items came from imported ratings, and have only their names. Agreement, "
                "results and the report work without texts. To have the texts rated, import them "
                "as a correction."
            )
            self.show_empty(tr("No texts"), text, self.link(tr("Go to Results"), "results"))
            return
        if summary.frozen_at:
            frozen = tr(
                "Version {version} was frozen on {date}, with the digest {digest}. You can add "
                "runs. Any other change makes a new version.",
                version=summary.version,
                date=day(summary.frozen_at),
                digest=(summary.digest or "")[:8],
            )
            step: QWidget = label(frozen, muted=True)
        elif texts.runs:
            text = tr("Check the texts below. When all systems are here, issue the rater files.")
            step = next_step(text, self.link(tr("Go to Raters"), "raters"))
        elif overview.grid.confidential and not texts.preparation.pseudonymised_at:
            text = tr("Pseudonymise the originals before they go to an outside engine.")
            step = next_step(text, corpus_tabs.review_button(self))
        else:
            step = corpus_tabs.export_step(self)
        table = Table(review_tables.corpus_table(summary), most_rows=8)
        self.body.fill(step, table, CorpusBrowser(texts, overview.grid), stretch=False)

    def _freeze(self) -> None:
        question = tr(
            "The originals get today’s date and a digest, so that a later study can show that it "
            "used the same ones. The first round does this anyway."
        )
        if ask.confirm(self, question, tr("Freeze")):
            self.desk.change(
                tr("Saving…"), lambda p, _: composition.freeze_corpus(p), lambda _: None, texts=True
            )

    def _ways_in(self) -> list[tuple[str, Callable[[], object]]]:
        return [
            (tr("Choose files…"), self._choose_files),
            (tr("Choose a folder…"), self._choose_folder),
            (tr("Paste…"), lambda: PasteForm(self, self.desk, self._preview).open()),
        ]

    def _show_how(self) -> None:
        buttons = [Button(name, action) for name, action in self._ways_in()]
        buttons[0].setObjectName("primary")
        kinds = [
            (
                tr("A spreadsheet"),
                tr(
                    "Excel, ODS, CSV or JSON Lines. Originals in one column, and a column for each "
                    "system; or a row for each output; or a file or sheet for each system."
                ),
            ),
            (
                tr("Word or text files"),
                tr(
                    "A folder “originals” beside one folder for each system, with files of the "
                    "same names. Or loose files, such as “lease” and “lease deepl”."
                ),
            ),
            (tr("Translation files"), tr("XLIFF, Trados, memoQ or TMX, one for each system.")),
        ]
        self.show_empty(
            tr("Start with the texts"),
            tr("Drop files or a folder here, as they are. You see a preview before any import."),
            row(*buttons, STRETCH),
            below=[offer(name, text) for name, text in kinds],
        )

    def _choose_files(self) -> None:
        if files := ask.files_to_open(self, tr("Import"), self.desk.path.parent, corpus_kinds()):
            self.import_files(files)

    def _choose_folder(self) -> None:
        if folder := ask.folder(self, tr("Import a folder"), self.desk.path.parent):
            self.import_files([folder])

    def import_files(self, files: list[Path]) -> None:
        self._preview(self, files)

    def _preview(self, parent: QWidget, files: Sequence[Path | Pasted]) -> ImportForm:
        form = ImportForm(parent, self.desk, files)
        form.open()
        return form

    def _remove(self, system: str | None, run: str | None = None) -> None:
        def removed(outputs: int) -> None:
            self.desk.say(tr("Outputs removed: {n:,}.", n=outputs))

        def previewed(outputs: int) -> None:
            question = trn("Remove {n} output?", "Remove {n} outputs?", outputs)
            if system is None:
                question += " " + tr("The originals go too.")
            if ask.confirm(self, question, tr("Remove")):
                self.desk.change(
                    title, lambda p, _: corpus.remove_texts(p, system, run=run), removed, texts=True
                )

        title = tr("Removing…")
        self.desk.run(
            title, lambda p, _: corpus.remove_texts(p, system, run=run, dry_run=True), previewed
        )
