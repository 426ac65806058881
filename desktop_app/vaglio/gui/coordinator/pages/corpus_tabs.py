"""The Corpus page's tabs that describe the texts and prepare them."""

from functools import partial

from PySide6.QtWidgets import QAbstractItemView, QWidget

from vaglio.actions import clues, composition, pseudonyms
from vaglio.domain.composition import DocumentFacts, RunFacts
from vaglio.domain.habits import ClueCount
from vaglio.domain.i18n import tr
from vaglio.domain.pseudonyms import Pseudonymisation
from vaglio.gui.coordinator.figures import Table, view_parts
from vaglio.gui.coordinator.page import Page, next_step
from vaglio.gui.coordinator.pages.exporting import export_table
from vaglio.gui.coordinator.preparing.clues_form import CluesForm
from vaglio.gui.coordinator.preparing.describing import DocumentsForm, RunForm
from vaglio.gui.coordinator.preparing.pseudonym_form import PseudonymForm
from vaglio.gui.widgets import Button, Notice, label
from vaglio.report import clue_views, pseudonym_views, review_tables, views


def show_documents(page: Page) -> None:
    def show(rows: list[DocumentFacts]) -> None:
        def describe() -> None:
            chosen = [rows[index.row()] for index in table.selectionModel().selectedRows()]
            DocumentsForm(page, page.desk, chosen or rows[:1], rows).open()

        table = Table(review_tables.document_table(rows), most_rows=16)
        table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        table.selectRow(0)
        table.doubleClicked.connect(lambda: describe())
        text = tr("Select documents to set their facts, or to mark them as controls.")
        page.body.fill(next_step(text, Button(tr("Describe…"), describe, "primary")), table)

    page.compute(lambda project, _: composition.documents(project), show)


def show_coverage(page: Page) -> None:
    page.compute(
        lambda p, _: (views.coverage(composition.coverage(p)), composition.check_corpus(p)),
        lambda found: page.body.fill(*_cautions(found[1]), *view_parts([found[0]])),
    )


def show_runs(page: Page) -> None:
    def show(found: tuple[list[RunFacts], list[str]]) -> None:
        def describe() -> None:
            RunForm(page, page.desk, found[0][table.currentIndex().row()]).open()

        table = Table(review_tables.run_table(found[0]))
        table.selectRow(0)
        table.doubleClicked.connect(lambda: describe())
        text = tr("Systems compare fairly only with the same settings, at about the same time.")
        button = Button(tr("Describe…"), describe, "primary")
        button.setEnabled(bool(found[0]))
        page.body.fill(next_step(text, button), *_cautions(found[1]), table)

    page.compute(lambda p, _: (composition.runs(p), composition.check_runs(p)), show)


def review_button(page: Page, look: str = "primary") -> Button:
    return Button(tr("Pseudonymise…"), lambda: PseudonymForm(page, page.desk).open(), look)


def export_step(page: Page) -> QWidget:
    text = tr(
        "Export the originals as a workbook. Add a column for each system, with its name at the "
        "top and its outputs below. Then drop the workbook on this window."
    )
    export = partial(export_table, page, page.desk, "originals", ".xlsx")
    return next_step(text, Button(tr("Export the originals…"), export, "primary"))


def show_pseudonyms(page: Page) -> None:
    def show(found: Pseudonymisation) -> None:
        text = tr("The table stays in the project, and applies to later imports too.")
        page.body.fill(
            export_step(page),
            next_step(text, review_button(page, ""), look="card"),
            label(pseudonym_views.outcome(found)),
            *_cautions(pseudonym_views.seen_by_systems(found)),
            *[Table(pseudonym_views.kind_table(found))] if found.entries else [],
        )

    texts = page.desk.overview.corpus
    if texts.preparation.pseudonymised_at:
        page.compute(lambda *_: pseudonyms.pseudonymisation(texts), show)
        return
    text = tr(
        "Vaglio suggests names, companies, addresses and identifying numbers. You review them "
        "in context, and they are replaced in the same way throughout. Do this before the "
        "originals go to an outside engine."
    )
    page.show_empty(tr("The originals are not pseudonymised"), text, review_button(page))


def show_clues(page: Page) -> None:
    def show(rows: list[ClueCount]) -> None:
        cautions = _cautions(clue_views.names_elsewhere(rows))
        if not clue_views.by_kind(rows):
            page.show_empty(tr("Nothing found"), clue_views.no_clues(), below=cautions)
            return
        text = tr("Raters can learn to tell systems apart by what falls unevenly.")
        review = Button(
            tr("Review clean-ups…"),
            lambda: CluesForm(page, page.desk, rows, None).open(),
            "primary",
        )
        page.body.fill(next_step(text, review), *cautions, Table(clue_views.clue_table(rows)))

    page.compute(lambda project, progress: clues.clues(project, progress=progress), show)


def _cautions(warnings: list[str]) -> list[QWidget]:
    return [Notice("\n".join(warnings), "caution")] if warnings else []
