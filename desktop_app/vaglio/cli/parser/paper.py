"""Options of the commands for sheets and booklets."""

from argparse import ArgumentParser

from vaglio.cli.options import Commands, repeated
from vaglio.domain.i18n import tr


def add(commands: Commands) -> None:
    summary = tr("write a rater's tasks as CSV, XLSX or a PDF booklet")
    commands.add("sheet", "paper.sheet", summary, "rater_file --out")
    summary = tr("record a filled-in sheet in its rater file")
    fill = commands.add("fill", "paper.fill", summary, "rater_file --dry-run")
    fill.add_argument("sheet", metavar="SHEET")
    for name, handler, summary in [
        ("booklets", "paper.booklets", tr("write a round's booklets as one PDF")),
        ("sheets", "paper.round_sheets", tr("write a round's XLSX sheets into a folder")),
    ]:
        command = commands.add(name, handler, summary, "project --out --round")
        repeated(command, "--rater", "NAME", tr("default: everyone who is not absent"))
    _add_enter(commands)
    summary = tr("record filled-in sheets in the project")
    merge = commands.add("merge-sheets", "paper.merge_sheets", summary, "project --dry-run --json")
    merge.add_argument("files", nargs="+", metavar="FILE_OR_DIR")
    _add_differing(merge)


def _add_enter(commands: Commands) -> None:
    summary = tr("record answers from paper")
    enter = commands.add("enter", "paper.enter", summary, "project --dry-run --json")
    how = tr("a digit for each criterion, or answers between commas; . is blank and - erases")
    enter.add_argument("answers", nargs="*", metavar="CODE=ANSWERS", help=how)
    repeated(enter, "--comment", "CODE=TEXT", tr("a task's comment"))
    repeated(enter, "--rule", "CODE=KEY:TEXT", tr("an arbiter's rule on a criterion"))
    enter.add_argument("--rater", metavar="NAME", help=tr("take only this rater's codes"))
    enter.add_argument("--round", type=int, metavar="N", help=tr("take only this round's codes"))
    _add_differing(enter)


def _add_differing(command: ArgumentParser) -> None:
    command.set_defaults(differing="refuse")
    either = command.add_mutually_exclusive_group()
    for choice, summary in [
        ("replace", tr("replace recorded answers that differ")),
        ("keep", tr("keep recorded answers that differ, and record the rest")),
    ]:
        either.add_argument(
            f"--{choice}", dest="differing", action="store_const", const=choice, help=summary
        )
