"""Commands for rating outside the window."""

from argparse import Namespace
from collections.abc import Sequence

from vaglio.actions import entering_codes, paper, projects, sheets
from vaglio.actions.entering import Differing, Entered
from vaglio.actions.rating import RaterSession
from vaglio.cli.output import print_rows, say, say_written, show_progress, warn
from vaglio.domain import errors
from vaglio.domain.i18n import tr
from vaglio.report import booklet_outcomes


def sheet(options: Namespace) -> None:
    warn(sheets.write_sheet(RaterSession(options.rater_file), options.out))
    say_written(options.out)


def fill(options: Namespace) -> None:
    say(str(sheets.fill(RaterSession(options.rater_file), options.sheet, dry_run=options.dry_run)))


def booklets(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        written = paper.write_booklets(
            project, options.out, raters=options.rater, round=options.round, progress=show_progress
        )
    warn(written.warnings)
    say(booklet_outcomes.booklets_written(options.out, len(written.raters), written.pages))


def round_sheets(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        written = paper.write_sheets(
            project, options.out, raters=options.rater, round=options.round, progress=show_progress
        )
    warn(written.warnings)
    say(booklet_outcomes.sheets_written(options.out, len(written.raters)))


def enter(options: Namespace) -> int:
    if not (options.answers or options.comment or options.rule):
        say(tr("Give at least one task, as CODE=ANSWERS."))
        return 1
    with projects.open_project(options.project) as project:
        try:
            entered = entering_codes.enter(
                project,
                options.answers,
                comments=options.comment,
                rules=options.rule,
                rater=options.rater,
                round=options.round,
                differing=Differing(options.differing),
                dry_run=options.dry_run,
            )
        except errors.DifferentAnswers as error:
            say(f"{error}\n{_how_to_choose()}")
            return 1
    return _show(options, entered)


def merge_sheets(options: Namespace) -> int:
    with projects.open_project(options.project) as project:
        entered = paper.merge_sheets(
            project,
            options.files,
            differing=Differing(options.differing),
            dry_run=options.dry_run,
            progress=show_progress,
        )
    return _show(options, entered)


def _how_to_choose() -> str:
    return tr("Run it again with --replace or --keep, to say which answers hold.")


def _show(options: Namespace, entered: Sequence[Entered]) -> int:
    print_rows(options, entered, booklet_outcomes.entered_table(entered))
    if any(each.late for each in entered):
        warn([tr("The round is closed. Late answers count only after “vaglio admit”.")])
    refusals = [each.refused for each in entered if each.refused]
    for refusal in refusals:
        say(refusal)
    if any(each.differs for each in entered):
        say(_how_to_choose())
    return int(bool(refusals))
