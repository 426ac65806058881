"""The texts: importing, browsing and removing them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QAbstractItemView, QMenu, QWidget

from vaglio.actions import clues, composition, corpus, pseudonyms
from vaglio.domain.composition import DocumentFacts, RunFacts, has_swiss_direction
from vaglio.domain.habits import ClueCount
from vaglio.domain.i18n import day, tr, trn
from vaglio.domain.importing import Pasted
from vaglio.domain.pseudonyms import Pseudonymisation
from vaglio.gui import ask
from vaglio.gui.coordinator import readability_tabs, swiss_tabs
from vaglio.gui.coordinator.asking.generate_form import open_generate_form
from vaglio.gui.coordinator.corpus_browser import CorpusBrowser
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import Table, view_parts
from vaglio.gui.coordinator.importing.import_form import ImportForm, corpus_kinds
from vaglio.gui.coordinator.importing.paste_form import PasteForm
from vaglio.gui.coordinator.page import Page, next_step, offer, show_tab, tabs
from vaglio.gui.coordinator.pages.report_page import export_table
from vaglio.gui.coordinator.preparing.clues_form import CluesForm
from vaglio.gui.coordinator.preparing.describing import DocumentsForm, RunForm
from vaglio.gui.coordinator.preparing.pseudonym_form import PseudonymForm
from vaglio.gui.coordinator.preparing.sample_form import SampleForm
from vaglio.gui.widgets import STRETCH, Button, Notice, label, literal, row
from vaglio.report import clue_views, pseudonym_views, review_tables, views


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
        return bool(
            texts.runs
        ), f"{originals}, {trn('{n} system', '{n} systems', len(texts.systems))}"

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
        shown: list[Callable[[], None]] = [self._show_texts, self._load_documents]
        shown += self._load_coverage, self._load_runs
        shown += self._load_pseudonyms, self._load_clues
        shown += (partial(tab.show_corpus, self) for tab in (readability_tabs, swiss_tabs))
        show_tab(self.tabs, len(shown) - 1, has_swiss_direction(texts))
        shown[self.tabs.currentIndex()]()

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
            step = next_step(text, self._review_button())
        else:
            text = tr("There are originals but no outputs. Have them made, and import those next.")
            step = next_step(text, self._export_button())
        table = Table(review_tables.corpus_table(summary), most_rows=8)
        self.body.fill(step, table, CorpusBrowser(texts, overview.grid), stretch=False)

    def _load_documents(self) -> None:
        def show(rows: list[DocumentFacts]) -> None:
            def describe() -> None:
                chosen = [rows[index.row()] for index in table.selectionModel().selectedRows()]
                DocumentsForm(self, self.desk, chosen or rows[:1], rows).open()

            table = Table(review_tables.document_table(rows), most_rows=16)
            table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
            table.selectRow(0)
            table.doubleClicked.connect(lambda: describe())
            text = tr("Select documents to set their facts, or to mark them as controls.")
            self.body.fill(next_step(text, Button(tr("Describe…"), describe, "primary")), table)

        self.compute(lambda project, _: composition.documents(project), show)

    def _load_coverage(self) -> None:
        self.compute(
            lambda p, _: (views.coverage(composition.coverage(p)), composition.check_corpus(p)),
            lambda found: self.body.fill(*_cautions(found[1]), *view_parts([found[0]])),
        )

    def _load_runs(self) -> None:
        def show(found: tuple[list[RunFacts], list[str]]) -> None:
            def describe() -> None:
                RunForm(self, self.desk, found[0][table.currentIndex().row()]).open()

            table = Table(review_tables.run_table(found[0]))
            table.selectRow(0)
            table.doubleClicked.connect(lambda: describe())
            text = tr("Systems compare fairly only with the same settings, at about the same time.")
            button = Button(tr("Describe…"), describe, "primary")
            button.setEnabled(bool(found[0]))
            self.body.fill(next_step(text, button), *_cautions(found[1]), table)

        self.compute(lambda p, _: (composition.runs(p), composition.check_runs(p)), show)

    def _review_button(self, look: str = "primary") -> Button:
        return Button(tr("Pseudonymise…"), lambda: PseudonymForm(self, self.desk).open(), look)

    def _export_button(self) -> Button:
        export = partial(export_table, self, self.desk, "originals", ".xlsx")
        return Button(tr("Export the originals…"), export, "primary")

    def _load_pseudonyms(self) -> None:
        def show(found: Pseudonymisation) -> None:
            text = tr("The table stays in the project, and applies to later imports too.")
            self.body.fill(
                next_step(text, self._review_button(""), self._export_button()),
                label(pseudonym_views.outcome(found)),
                *_cautions(pseudonym_views.seen_by_systems(found)),
                *[Table(pseudonym_views.kind_table(found))] if found.entries else [],
            )

        texts = self.desk.overview.corpus
        if texts.preparation.pseudonymised_at:
            self.compute(lambda *_: pseudonyms.pseudonymisation(texts), show)
            return
        text = tr(
            "Vaglio suggests names, companies, addresses and identifying numbers. You review them "
            "in context, and they are replaced in the same way throughout. Do this before the "
            "originals go to an outside engine."
        )
        self.show_empty(tr("The originals are not pseudonymised"), text, self._review_button())

    def _freeze(self) -> None:
        question = tr(
            "The originals get today’s date and a digest, so that a later study can show that it "
            "used the same ones. The first round does this anyway."
        )
        if ask.confirm(self, question, tr("Freeze")):
            self.desk.change(
                tr("Saving…"), lambda p, _: composition.freeze_corpus(p), lambda _: None, texts=True
            )

    def _load_clues(self) -> None:
        def show(rows: list[ClueCount]) -> None:
            cautions = _cautions(clue_views.names_elsewhere(rows))
            if not clue_views.by_kind(rows):
                self.show_empty(tr("Nothing found"), clue_views.no_clues(), below=cautions)
                return
            text = tr("Raters can learn to tell systems apart by what falls unevenly.")
            review = Button(
                tr("Review clean-ups…"),
                lambda: CluesForm(self, self.desk, rows, None).open(),
                "primary",
            )
            self.body.fill(next_step(text, review), *cautions, Table(clue_views.clue_table(rows)))

        self.compute(lambda project, progress: clues.clues(project, progress=progress), show)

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


def _cautions(warnings: list[str]) -> list[QWidget]:
    return [Notice("\n".join(warnings), "caution")] if warnings else []
