"""Commands for a model as judge."""

from argparse import Namespace
from collections.abc import Sequence

from vaglio.actions import judging, judging_by_hand, judging_replies, projects
from vaglio.actions.agreement import close_round
from vaglio.actions.judging_server import run_judge
from vaglio.actions.outside_panels import unlike_raters
from vaglio.actions.projects import Project
from vaglio.cli.options import picked, server_of
from vaglio.cli.output import (
    print_json,
    print_rows,
    print_table,
    say,
    say_written,
    show_progress,
    warn,
)
from vaglio.domain.i18n import tr
from vaglio.domain.judging import JudgeStatus
from vaglio.report import judge_views


def run(options: Namespace) -> int:
    server = server_of(options)
    with projects.open_project(options.project) as project:
        _warn_of_own_outputs(project, server.model, options.like)
        _warn_of_other_items(project, options)
        settings = picked(options, "panel", "repeats", "like", "allow_named", "again", "consent")
        status, failures = run_judge(project, server, **settings, progress=show_progress)
        warn(failures)
        _conclude(options, project, status)
    if not status.is_done:
        say(tr("Run the same command again to go on."))
    return int(status.has_failed or not status.is_done)


def prompts(options: Namespace) -> None:
    parameters = "; ".join(options.parameter).strip()
    with projects.open_project(options.project) as project, project.transaction():
        _warn_of_other_items(project, options)
        judge = judging.resumed_judge(
            *(project, options.panel, options.model, options.like),
            by_hand=True,
            parameters=parameters or None,
            repeats=options.repeats,
            local=options.local or None,
            destination=options.sent_to or None,
        ) or judging.start_judge(
            *(project, options.model, options.sent_to),
            parameters=parameters,
            repeats=1 if options.repeats is None else options.repeats,
            **picked(options, "local", "panel", "like", "allow_named"),
        )
        _warn_of_own_outputs(project, judge.model, judge.round)
        settings = {"panel": judge.panel, "again": options.again}
        warn(judging_by_hand.write_prompts(project, options.out, **settings))
    say_written(options.out)
    say(judge_views.fresh_conversation())
    say(tr("Put each reply in its file *.reply.txt, or in the column “reply”."))
    say(tr("Then read them with: vaglio judge replies PROJECT FILE_OR_DIR"))


def replies(options: Namespace) -> int:
    with projects.open_project(options.project) as project:
        settings = picked(options, "panel", "replace", "dry_run")
        status = judging_by_hand.import_replies(project, options.files, **settings)
        _conclude(options, project, status)
    return int(status.has_failed)


def _warn_of_other_items(project: Project, options: Namespace) -> None:
    if not judging.resumed_judge(project, options.panel, options.model, options.like):
        warn(unlike_raters(project, options.like))


def _warn_of_own_outputs(project: Project, model: str, like: int | None) -> None:
    warn(judge_views.own_outputs(model, judging.own_systems(project, model, like=like)))


def _conclude(options: Namespace, project: Project, status: JudgeStatus) -> None:
    warn(judge_views.gaps(status) + judge_views.failure(status))
    if status.can_close and status.identical:
        text = tr(
            "The round stays open. Correct the replies and read them with --replace, or accept "
            "them with: vaglio close PROJECT --round {n}",
            n=status.judge.round,
        )
        say(text)
    elif status.can_close and not (options.keep_open or getattr(options, "dry_run", False)):
        close_round(project, round=status.judge.round)
        status = judging.status_of(project, status.judge)
        say(tr("Round {n} is closed.", n=status.judge.round))
    _print(options, [status])


def _print(options: Namespace, rows: Sequence[JudgeStatus]) -> None:
    if options.json:
        print_json(rows, [{"judge": row.judge.panel, **vars(row.judge)} for row in rows])
    else:
        print_table(judge_views.judges_table(rows))


def list_judges(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        _print(options, judging.judges(project))


def show(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        facts = judging.facts_of(project, judging.find_judge(project, options.panel))
    table = judge_views.stability_table(facts) if facts.stability else None
    table = table or judge_views.judges_table([facts.status])
    print_rows(options, facts.stability, table, *judge_views.sentences(facts))


def record(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        if options.out:
            warn(judging_replies.export_judge(project, options.out, panel=options.panel))
            say_written(options.out)
        else:
            rows = judging_replies.judge_replies(project, panel=options.panel)
            print_rows(options, rows, judge_views.replies_table(rows))
