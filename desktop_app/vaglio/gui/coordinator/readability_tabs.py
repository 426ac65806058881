"""Readability: the texts' figures on the Corpus page, and against the ratings on Results."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from vaglio.actions import readability, word_list
from vaglio.actions.projects import Project
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress
from vaglio.domain.readability import CorpusReadability, RoundReadability
from vaglio.gui import ask
from vaglio.gui.coordinator.figures import Table, view_parts, with_copy_button
from vaglio.gui.coordinator.page import Page, next_step
from vaglio.gui.coordinator.pages.exporting import save_table
from vaglio.gui.widgets import Button, label
from vaglio.report import readability_views as views
from vaglio.report.views import View


def show_corpus(page: Page) -> None:
    def measure(project: Project, progress: Progress) -> tuple[CorpusReadability, View, View]:
        measured = readability.measured_corpus(project, progress)
        found = measured.by("system")
        return found, views.texts(found), views.texts(measured.by("document"))

    def show(outcome: tuple[CorpusReadability, View, View]) -> None:
        found, by_system, by_document = outcome
        export = Button(tr("Export by segment…"), partial(_export, page, "readability"))
        needs_list = views.has_italian(found) or found.word_list
        page.body.fill(
            *[_list_offer(page, found)] if needs_list else [],
            label(" ".join(by_system.notes), 13, muted=True),
            with_copy_button(Table(by_system.table, signature=by_system.signature)),
            label(tr("By document"), 16, bold=True),
            with_copy_button(Table(by_document.table, 40, by_document.signature)),
            next_step(views.rules(), export, look="card"),
        )

    page.compute(measure, show)


def show_results(page: Page) -> None:
    """Only for a closed round: `page.desk.overview.main`."""
    number = page.desk.overview.main.number if page.desk.overview.main else None

    def show(found: RoundReadability) -> None:
        if not found.relations:
            page.show_empty(tr("Nothing to show here"), views.no_relations())
            return
        export = partial(_export, page, "readability and ratings", ratings=True, round=number)
        text = tr("The export has each item’s measures beside its mean ratings.")
        page.body.fill(
            *view_parts(
                views.relations(found), subject=tr("Correlation with ratings, with 95% intervals")
            ),
            next_step(text, Button(tr("Export by item…"), export), look="card"),
        )

    page.compute(
        lambda p, progress: readability.readability_relations(p, round=number, progress=progress),
        show,
    )


def _list_offer(page: Page, found: CorpusReadability) -> QWidget:
    if not found.word_list:
        text = tr(
            "To see the share of basic words, load a list such as De Mauro’s “Nuovo vocabolario "
            "di base”, as text, CSV or Excel. Vaglio may not include it."
        )
        return next_step(text, Button(tr("Load a word list…"), partial(_load, page), "primary"))
    return next_step(
        views.list_account(found.word_list),
        Button(tr("Replace the list…"), partial(_load, page)),
        Button(tr("Remove the list"), partial(_remove, page)),
    )


def _load(page: Page) -> None:
    desk, patterns = page.desk, " ".join(f"*{suffix}" for suffix in word_list.LIST_SUFFIXES)
    kinds = f"{tr('Word lists')} ({patterns})"
    if path := ask.file_to_open(page, tr("Load a word list"), desk.path.parent, kinds):
        desk.change(
            tr("Reading the files…"),
            lambda project, _: word_list.load_word_list(project, path),
            partial(desk.say, tr("Loaded {name}.", name=path.name)),
        )


def _remove(page: Page) -> None:
    if ask.confirm(page, tr("Remove the word list from the project?"), tr("Remove")):
        page.desk.change(
            tr("Removing…"), lambda p, _: word_list.remove_word_list(p), lambda _: None
        )


def _export(page: Page, name: str, **settings: Any) -> None:
    export = partial(readability.export_readability, **settings)
    save_table(page, page.desk, f"{name}.xlsx", export)
