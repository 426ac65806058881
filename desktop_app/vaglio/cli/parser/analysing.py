"""Options of the commands that compute, print and export figures."""

from argparse import ArgumentParser
from datetime import date

from vaglio.cli.options import Commands, flag, listed
from vaglio.cli.parser.panels import add_reference
from vaglio.domain.grid import Level
from vaglio.domain.i18n import LANGUAGES, tr


def add(commands: Commands) -> None:
    listing = "project --round --json"
    summary = tr("show agreement, with no system named")
    agreement = commands.add("agreement", "analysing.agreement", summary, listing)
    _details(agreement)
    summary = tr("fix a round's answers and show its agreement")
    commands.add("close", "analysing.close", summary, f"{listing} --dry-run")
    results = commands.add(
        "results", "analysing.results", tr("show means or rates by system"), listing
    )
    flag(results, "--differences", tr("paired differences between systems instead"))
    for command in (agreement, results):
        flag(command, "--with-excluded", tr("count excluded raters too"))

    report = commands.add(
        "report", "analysing.report", tr("write the PDF"), "project --out --round"
    )
    report.add_argument("--lang", choices=LANGUAGES, help=tr("default: the interface’s language"))
    report.add_argument("--date", type=date.fromisoformat, help=tr("default: today"))
    add_reference(report)

    summary = tr("write a table as CSV or XLSX")
    export = commands.add("export", "analysing.export", summary, "project --out --round")
    tables = "answers marks verdicts agreement matrix results differences panels corpus originals"
    export.add_argument("table", choices=[*tables.split(), "edits"])
    export.add_argument("--criterion", metavar="KEY", help=tr("for matrix"))
    export.add_argument("--group", metavar="NAME", help=tr("for matrix"))
    add_reference(export)

    flag(export, "--codes", tr("show raters under the report's codes"))
    summary = tr("show agreement for any ratings table")
    alpha = commands.add("alpha", "analysing.alpha", summary, "--column --json")
    alpha.add_argument("tables", nargs="+", metavar="TABLE", help=tr("one CSV, or one per rater"))
    alpha.add_argument("--level", required=True, type=str.lower, choices=[v.value for v in Level])
    summary = tr("worded values, from lowest to highest")
    alpha.add_argument("--order", type=listed, default=[], metavar="A,B,...", help=summary)
    _details(alpha)


def _details(command: ArgumentParser) -> None:
    instead = command.add_mutually_exclusive_group()
    flag(instead, "--coefficients", tr("Fleiss' kappa, AC1, AC2 and ICC instead"))
    flag(instead, "--pairs", tr("Cohen's kappa for each pair of raters instead"))
    flag(instead, "--by-rater", tr("each rater's bias, and alpha without them, instead"))
