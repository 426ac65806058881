"""Commands on readability."""

from argparse import Namespace

from vaglio.actions import projects
from vaglio.actions import readability as measuring
from vaglio.actions import word_list as lists
from vaglio.cli.output import (
    print_heading,
    print_json,
    print_table,
    say,
    say_written,
    show_progress,
    warn,
)
from vaglio.domain import errors
from vaglio.domain.i18n import tr
from vaglio.domain.readability import CorpusReadability, RoundReadability
from vaglio.report import readability_views, wording


def readability(options: Namespace) -> None:
    ratings = options.ratings or options.round is not None
    with projects.open_project(options.project) as project:
        if options.out:
            settings = {"by": options.by or "segment", "ratings": ratings, "round": options.round}
            warn(
                measuring.export_readability(
                    project, options.out, progress=show_progress, **settings
                )
            )
            say_written(options.out)
        elif not ratings:
            by = options.by or "system"
            _print_texts(measuring.readability(project, by=by, progress=show_progress), options)
        elif options.by not in (None, "segment"):
            raise errors.RatingsByItem()
        else:
            found = measuring.readability_relations(
                project, round=options.round, progress=show_progress
            )
            _print_relations(found, options)


def _print_texts(found: CorpusReadability, options: Namespace) -> None:
    if options.json:
        print_json(found.rows)
        warn(readability_views.language_notes(found))
        return
    view = readability_views.texts(found)
    listed = [readability_views.list_account(found.word_list)] if found.word_list else []
    print_table(view.table, [*view.notes, *listed, readability_views.rules()], view.signature)


def _print_relations(found: RoundReadability, options: Namespace) -> None:
    signature, simulated = readability_views.relations_signature(found), found.round.simulated
    if options.json:
        extra = {"signature": signature, "simulated": simulated}
        print_json(found.relations, [extra] * len(found.relations))
    elif views := readability_views.relations(found):
        notes = [wording.simulated_notice()] * simulated + views[0].notes
        for view in views:
            print_heading(view.title, spaced=view is not views[0])
            print_table(view.table, *(notes, signature) if view is views[-1] else ())
    if not found.relations:
        say(readability_views.no_relations())


def word_list(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        if options.file:
            warn(lists.load_word_list(project, options.file))
        elif options.remove:
            lists.remove_word_list(project)
        found = lists.word_list(project)
    if options.json:
        print_json([found] if found else [])
    say(readability_views.list_account(found) if found else tr("The project has no word list."))
