"""Commands about the corpus's make-up, the grid and the people."""

from argparse import Namespace

from vaglio.actions import composition, grids, projects
from vaglio.actions import interests as declaring
from vaglio.cli.options import picked
from vaglio.cli.output import print_rows, say, say_written, warn
from vaglio.domain.i18n import later, tr
from vaglio.domain.review import Stake
from vaglio.report import review_tables, views


def coverage(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        if options.documents:
            documents = composition.documents(project)
            print_rows(options, documents, review_tables.document_table(documents))
        else:
            view = views.coverage(cells := composition.coverage(project))
            print_rows(options, cells, view.table, *view.notes)
        warn(composition.check_corpus(project))


def runs(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        rows = composition.runs(project)
        print_rows(options, rows, review_tables.run_table(rows))
        warn(composition.check_runs(project))


def describe_documents(options: Namespace) -> None:
    facts = picked(options, "direction", "sector", "doc_type", "provenance", "control", "for_round")
    with projects.open_project(options.project) as project:
        version = composition.describe_documents(project, options.documents, **facts)
        started = [round for round in projects.list_rounds(project) if not round.parent]
    say(tr("The corpus is version {n}.", n=version))
    kept = later("Round {n} keeps its own facts. For these, repeat with “--for-round {n}”.")
    warn(tr(kept, n=round.number) for round in started[-1:] if round.facts_version != version)


def describe_run(options: Namespace) -> None:
    facts = picked(options, "system", "run", "generated_at", "parameters")
    with projects.open_project(options.project) as project:
        say(tr("Outputs described: {n:,}.", n=composition.describe_run(project, **facts)))


def freeze(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        corpus = composition.freeze_corpus(project)
    say(tr("Version {version}, frozen at {frozen_at}, has the digest {digest}.", **vars(corpus)))


def grid(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        if options.out:
            grids.write_grid(project, options.out)
            say_written(options.out)
        else:
            changes = grids.grid_changes(project, options.revise)
            revised = grids.revise_grid(project, options.revise)
            for change in changes:
                say(change)
            say(tr("The next round will use version {n} of the grid.", n=revised.version))


def interests(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        for stake in Stake:
            if named := getattr(options, stake):
                declaring.declare_interest(
                    project, named[0], stake, named[1], holds=not options.remove
                )
        rows = declaring.interests(project)
    print_rows(options, rows, review_tables.interest_table(rows))
