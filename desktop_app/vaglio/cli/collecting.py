"""Commands that record answers and take them back."""

from argparse import Namespace

from vaglio.actions import merging, projects
from vaglio.cli.output import (
    print_answers,
    print_json,
    print_rows,
    print_table,
    say,
    show_progress,
    warn,
)
from vaglio.cli.panel_heading import name_panel
from vaglio.domain.i18n import tr
from vaglio.report import round_views


def merge(options: Namespace) -> int:
    with projects.open_project(options.project) as project:
        files = merging.merge(
            project, options.files, dry_run=options.dry_run, progress=show_progress
        )
    print_rows(options, files, round_views.merge_table(files))
    if any(file.late for file in files):
        warn([tr("The round is closed. Late answers count only after “vaglio admit”.")])
    if any(file.conflicts for file in files):
        warn([tr("Two copies of a rater's file differ. “vaglio conflicts” shows where.")])
    refusals = [file.refused for file in files if file.refused]
    for refusal in refusals:
        say(refusal)
    return int(bool(refusals))


def status(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        round = projects.find_round(project, options.round)
        raters = merging.status(project, round=round.number)
        name_panel(round, projects.list_rounds(project), as_heading=not options.json)
    print_answers(
        options, round, raters, round_views.status_table(raters), round_views.round_name(round)
    )


def conflicts(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        found = merging.conflicts(project, round=options.round)
    if options.json:
        print_json(found)
    elif found:
        hint = tr("Settle each with: vaglio resolve PROJECT TASK CRITERION VALUE")
        print_table(round_views.conflict_table(found), [hint])
    else:
        say(tr("There are no conflicts."))


def resolve(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        merging.resolve(
            project, options.task, options.criterion, options.value, round=options.round
        )
    say(tr("The conflict is settled."))


def admit(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        admitted = merging.admit_late(project, round=options.round, dry_run=options.dry_run)
    say(tr("Late entries admitted: {n:,}.", n=admitted))
