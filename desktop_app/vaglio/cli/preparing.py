"""Commands from a new project to its rater files."""

from argparse import Namespace

from vaglio.actions import corpus, issuing, projects
from vaglio.cli.output import print_json, print_table, say, show_progress, warn
from vaglio.cli.parser import chosen_columns
from vaglio.domain.i18n import language_name, tr
from vaglio.domain.rounds import Issue
from vaglio.report import tables, wording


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
        options.project, options.grid, language=options.lang, title=options.title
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


def import_corpus(options: Namespace) -> int:
    with projects.open_project(options.project) as project:
        outcome = corpus.import_corpus(
            project,
            options.files,
            system=options.system,
            columns=chosen_columns(options.column),
            dry_run=options.dry_run,
            progress=show_progress,
        )
    if options.json:
        print_json([outcome], [{"readings": [vars(reading) for reading in outcome.readings]}])
    for reading in outcome.readings:
        roles = (f"{role}={'+'.join(found)}" for role, found in reading.roles.items() if found)
        say(f"{reading.file}: {', '.join(roles)}")
    warn(outcome.warnings)
    say(wording.import_outcome(outcome))
    return int(bool(outcome.findings))


def remove(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        removed = corpus.remove_texts(project, options.system, dry_run=options.dry_run)
    say(tr("Outputs removed: {n:,}.", n=removed))


def round(options: Namespace) -> None:
    names = ("groups", "per_item", "same_order", "panel", "seed", "allow_named", "dry_run")
    settings = {name: getattr(options, name) for name in names}
    with projects.open_project(options.project) as project:
        issue = issuing.start_round(
            project, options.raters, options.out, progress=show_progress, **settings
        )
    _print_issue(issue, options)


def add_raters(options: Namespace) -> None:
    settings = {name: getattr(options, name) for name in ("like", "round", "dry_run")}
    with projects.open_project(options.project) as project:
        _print_issue(issuing.add_raters(project, options.raters, options.out, **settings), options)


def reissue(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        issue = issuing.reissue(project, options.rater, options.out, round=options.round)
    _print_issue(issue, options)


def _print_issue(issue: Issue, options: Namespace) -> None:
    if options.json:
        print_json(issue.files, [{"round": issue.round}] * len(issue.files))
    else:
        print_table(tables.issue_table(issue.files))
    warn(issue.warnings)
