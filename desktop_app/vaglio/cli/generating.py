"""Commands for generating with a model, and for the record of what was sent."""

from argparse import Namespace

from vaglio.actions import asking, generating, projects
from vaglio.cli.options import picked, server_of
from vaglio.cli.output import print_json, print_rows, say, show_progress, warn
from vaglio.domain.generating import Generation
from vaglio.report import sending_views


def generate(options: Namespace) -> int:
    settings = picked(options, "system", "prompt", "run", "consent")
    with projects.open_project(options.project) as project:
        server = server_of(options)
        made = generating.generate(project, server=server, **settings, progress=show_progress)
    return _tell(made, options)


def generate_again(options: Namespace) -> int:
    settings = picked(options, "system", "run", "subset", "segments", "seed", "consent")
    with projects.open_project(options.project) as project:
        made = generating.generate_again(
            project, address=options.server, **settings, progress=show_progress
        )
    return _tell(made, options)


def _tell(made: Generation, options: Namespace) -> int:
    if options.json:
        print_json([made])
    say(sending_views.generation_outcome(made))
    warn(sending_views.generation_warnings(made))
    return int(bool(made.missing))


def sendings(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        rows = asking.sendings(project)
    print_rows(options, rows, sending_views.sending_table(rows), sending_views.account(rows))
