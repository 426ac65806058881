"""Options of the commands on readability."""

from vaglio.cli.options import Commands, flag
from vaglio.domain.i18n import tr
from vaglio.domain.readability import UNITS


def add(commands: Commands) -> None:
    summary = tr("show GULPEASE, sentence length and the share of basic words")
    shown = commands.add("readability", "readability.readability", summary, "project --round")
    shown.add_argument("--by", choices=UNITS, help=tr("default: system, or segment with --out"))
    flag(shown, "--ratings", tr("set the measures against a closed round's ratings"))
    either = shown.add_mutually_exclusive_group()
    flag(either, "--json", tr("print one JSON array of rows"))
    either.add_argument("--out", metavar="PATH", help=tr("write the rows as CSV or XLSX instead"))

    summary = tr("load, show or remove the list of basic Italian words")
    listed = commands.add("word-list", "readability.word_list", summary, "project --json")
    either = listed.add_mutually_exclusive_group()
    either.add_argument("file", nargs="?", metavar="FILE", help=tr("text, CSV or a spreadsheet"))
    flag(either, "--remove", tr("take the list out of the project"))
