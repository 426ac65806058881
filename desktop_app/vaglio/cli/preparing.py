"""Commands from a new project to its rater files."""

from argparse import Namespace

from vaglio.actions import corpus, issuing, projects
from vaglio.cli.options import picked
from vaglio.cli.output import print_issue, say, show_progress
from vaglio.cli.prompts import announce_encryption
from vaglio.domain.i18n import language_name, tr
from vaglio.domain.passphrases import given_or_set


def demo(options: Namespace) -> int:
    from vaglio.actions.demo import build_demo

    built = build_demo(options.sample, options.out, language=options.lang, progress=show_progress)
    if not built.is_new:
        say(tr("The sample is already there, and is left as it is."))
    say(tr("Project, with simulated answers: {path}", path=built.project))
    say(tr("Report: {path}", path=built.report))
    say(tr("A blank rater file to try: {path}", path=built.blank))
    if options.no_window:
        return 0
    from vaglio.gui.launch import launch

    return launch(built.project)


def new(options: Namespace) -> None:
    with projects.new_project(
        options.project,
        options.grid,
        language=options.lang,
        title=options.title,
        encrypt=options.encrypt,
    ) as project:
        grid = projects.project_grid(project)
    say(
        tr(
            "Created {path} with the grid “{title}”, in {language}.",
            path=project.path,
            title=grid.title,
            language=language_name(grid.language),
        )
    )
    if project.is_encrypted:
        announce_encryption(given_or_set(None) or "")


def remove(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        removed = corpus.remove_texts(
            project, options.system, run=options.run, dry_run=options.dry_run
        )
    say(tr("Outputs removed: {n:,}.", n=removed))


def round(options: Namespace) -> None:
    names = ("groups", "per_item", "same_order", "panel", "seed", "allow_named", "dry_run")
    settings = picked(options, *names, "rules", "all_runs", "replication", "round")
    settings |= picked(options, "calibration", "second_vote", "practice", "originals", "documents")
    settings |= picked(options, "controls", "minutes", "full_screen", "aids")
    with projects.open_project(options.project) as project:
        issue = issuing.start_round(
            project, options.raters, options.out, progress=show_progress, **settings
        )
    print_issue(issue, options)
    if options.replication or options.calibration or options.second_vote or options.practice:
        say(tr("To name this round in other commands, add “--round {n}”.", n=issue.round))


def add_raters(options: Namespace) -> None:
    settings = picked(options, "like", "round", "dry_run")
    with projects.open_project(options.project) as project:
        print_issue(issuing.add_raters(project, options.raters, options.out, **settings), options)


def reissue(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        issue = issuing.reissue(project, options.rater, options.out, round=options.round)
    print_issue(issue, options)
