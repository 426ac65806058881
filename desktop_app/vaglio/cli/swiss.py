"""Commands for the Swiss checks."""

from argparse import Namespace
from dataclasses import make_dataclass

from vaglio.actions import projects, swiss, swiss_corpus, swiss_review
from vaglio.cli.output import print_answers, print_rows, print_text, say, show_progress, warn
from vaglio.domain.swiss import LANGUAGES
from vaglio.report import swiss_views

_GlossaryRow = make_dataclass("_GlossaryRow", LANGUAGES)


def density(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        found = swiss_corpus.phenomena(project, progress=show_progress)
    rows = [row for row in found if bool(row.document) == options.documents]
    view = swiss_views.density(rows)
    print_rows(options, rows, view.table, *view.notes)


def terms(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        rows = swiss_corpus.key_terms(project)
    view = swiss_views.key_terms(rows)
    print_rows(options, rows, view.table, *view.notes)


def second_look(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        look = swiss_review.second_look(project, round=options.round, progress=show_progress)
        round = projects.find_round(project, look.round)
    view = swiss_views.doubts(look)
    hints = [
        {"hints": [hint._asdict() | {"wording": hint.wording()} for hint in doubt.hints]}
        for doubt in look.doubts
    ]
    print_answers(options, round, look.doubts, view.table, *view.notes, extra=hints)


def glossary(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        if options.load:
            warn(swiss.load_glossary(project, options.load))
        elif options.remove:
            swiss.remove_glossary(project)
        settings = swiss.swiss_settings(project)
    if options.json or (settings.glossary and not options.load):
        rows = [_GlossaryRow(*(each.get(c, []) for c in LANGUAGES)) for each in settings.glossary]
        print_rows(options, rows, swiss_views.glossary_table(settings))
    say(swiss_views.glossary_state(settings))


def separator(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        if options.separator:
            swiss.set_thousands_separator(project, options.separator)
        print_text(swiss_views.separator_name(swiss.swiss_settings(project).separator))
