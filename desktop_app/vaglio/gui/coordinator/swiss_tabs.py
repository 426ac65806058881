"""The Swiss checks' tabs on the Corpus and Results pages."""

from functools import partial

from PySide6.QtWidgets import QWidget

from vaglio.actions import swiss, swiss_corpus, swiss_review
from vaglio.actions.projects import Project
from vaglio.domain.errors import first_problems
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress
from vaglio.domain.swiss import Density, KeyTerm, SecondLook, Separator, SwissSettings
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import Table, view_parts, with_copy_button
from vaglio.gui.coordinator.forms import choices
from vaglio.gui.coordinator.page import Page
from vaglio.gui.coordinator.swiss_doubts import DoubtBrowser
from vaglio.gui.widgets import Button, column, framed, label, row
from vaglio.report import swiss_views
from vaglio.report.tables import TextTable

_Found = tuple[SwissSettings, list[Density], list[KeyTerm]]
_GLOSSARY_ROWS_SHOWN, _WARNINGS_SHOWN = 10, 3


def _load_glossary(page: Page) -> None:
    desk = page.desk
    if file := ask.file_to_open(page, tr("Load a glossary"), desk.path.parent, ask.table_files()):
        desk.change(
            tr("Reading the files…"),
            lambda project, _: swiss.load_glossary(project, file),
            lambda warnings: desk.say(
                tr("The glossary is loaded."), first_problems(warnings, _WARNINGS_SHOWN)
            ),
        )


def _remove_glossary(page: Page) -> None:
    if ask.confirm(page, tr("Remove the glossary from this project?"), tr("Remove")):
        page.desk.change(
            tr("Saving…"),
            lambda project, _: swiss.remove_glossary(project),
            lambda _: page.desk.say(tr("The glossary is removed.")),
        )


def _separator_box(desk: Desk, current: Separator) -> QWidget:
    def save() -> None:
        if (chosen := box.currentData()) != current:
            desk.change(
                tr("Saving…"),
                lambda project, _: swiss.set_thousands_separator(project, chosen),
                lambda _: None,
            )

    box = choices([(swiss_views.separator_name(each), each.value) for each in Separator], save)
    box.setCurrentIndex(list(Separator).index(current))
    box.setMinimumContentsLength(max(len(box.itemText(n)) for n in range(box.count())))
    return box


def _settings(page: Page, settings: SwissSettings) -> QWidget:
    how = tr("A glossary is a table with a column for each language, headed de, fr or it.")
    state = column(label(swiss_views.glossary_state(settings)), label(how, 13, muted=True), gap=2)
    buttons = [Button(tr("Load a glossary…"), partial(_load_glossary, page))]
    if settings.glossary:
        buttons.append(Button(tr("Remove the glossary…"), partial(_remove_glossary, page)))
    separator = column(
        label(tr("Between thousands"), 13, muted=True, wrap=False),
        _separator_box(page.desk, settings.separator),
        gap=2,
    )
    layout = row(separator, state, *buttons, gap=16, margin=12)
    layout.setStretch(1, 1)
    return framed(layout)


def _heading(text: str) -> QWidget:
    return label(text, 16, bold=True)


def show_corpus(page: Page) -> None:
    def read(project: Project, progress: Progress) -> _Found:
        density = swiss_corpus.phenomena(project, progress=progress)
        return swiss.swiss_settings(project), density, swiss_corpus.key_terms(project)

    def show(found: _Found) -> None:
        settings, density, terms = found
        by_document = swiss_views.density([each for each in density if each.document])
        parts = [
            _settings(page, settings),
            _heading(tr("Density of phenomena")),
            *view_parts([swiss_views.density([each for each in density if not each.document])]),
            _heading(tr("By document")),
            with_copy_button(Table(by_document.table)),
        ]
        if terms:
            parts += _heading(tr("Key terms")), *view_parts([swiss_views.key_terms(terms)])
        if settings.glossary:
            glossary = Table(swiss_views.glossary_table(settings), _GLOSSARY_ROWS_SHOWN)
            parts += _heading(tr("Glossary")), glossary
        page.body.fill(*parts)

    page.compute(read, show)


def show_results(page: Page) -> None:
    """Only for a closed round."""
    if not (round := page.desk.overview.main):
        return

    def compute(project: Project, progress: Progress) -> tuple[SecondLook, TextTable]:
        look = swiss_review.second_look(project, round=round.number, progress=progress)
        return look, swiss_views.doubts(look).table

    def show(look: SecondLook, table: TextTable) -> None:
        notes = f"{swiss_views.caution()} {swiss_views.settings_sentences(look.settings)}"
        found, small = swiss_views.finding(look), label(notes, 13, muted=True)
        if look.doubts:
            words = column(label(found), small, gap=4)
            page.body.fill(words, DoubtBrowser(look, table, round.grid), stretch=False)
        else:
            load = Button(tr("Load a glossary…"), partial(_load_glossary, page))
            page.show_empty(tr("Nothing found"), f"{swiss_views.method()} {found}", small, load)

    page.compute(compute, lambda found: show(*found))
