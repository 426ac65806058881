"""Options of the commands for reading files into a corpus."""

from argparse import BooleanOptionalAction

from vaglio.cli.options import Commands, flag, listed, repeated
from vaglio.domain.habits import Habit
from vaglio.domain.i18n import tr
from vaglio.domain.importing import Split
from vaglio.domain.preparation import Balance


def add(commands: Commands) -> None:
    summary = tr("show the segments that files hold")
    preview = commands.add("preview", "importing.preview", summary, "--column --json")
    preview.add_argument("--out", metavar="FILE", help=tr("write them as CSV or XLSX instead"))
    imports = Commands(commands.add("import", "", tr("add texts or answers to a project")))
    corpus = imports.add(
        *("corpus", "importing.import_corpus", tr("add originals and outputs")),
        "project --column --dry-run --json",
    )
    for command in (preview, corpus):
        command.add_argument("files", nargs="+", metavar="FILE_OR_DIR")
        command.add_argument("--system", metavar="NAME", help=tr("default: the file's name"))
        command.add_argument("--source-lang", metavar="CODE", help=tr("in XLIFF or TMX"))
        command.add_argument("--target-lang", metavar="CODE", help=tr("in XLIFF or TMX"))
        command.add_argument("--split", choices=[each.value for each in Split])
        command.add_argument(
            "--originals", metavar="NAME", help=tr("their folder, file, sheet or language tag")
        )
        flag(command, "--footnotes", tr("add a Word file's footnotes at its end"))
        numbers = tr("add Word’s automatic numbers; default: where another text has them typed")
        command.add_argument("--numbers", action=BooleanOptionalAction, help=numbers)
    corpus.add_argument("--run", metavar="NAME", help=tr("where the file names none; default: 1"))
    flag(corpus, "--correct", tr("replace what differs, in a new version if frozen"))
    flag(corpus, "--accept-alignment", tr("take the alignment that “vaglio preview” shows"))
    _add_ratings(imports)

    summary = tr("keep only a random sample of the corpus")
    sample = commands.add("sample", "importing.sample", summary, "project --dry-run --json")
    sample.add_argument("--size", type=int, required=True, metavar="N")
    sample.add_argument("--balance", default="cell", choices=[each.value for each in Balance])
    sample.add_argument("--seed", help=tr("repeat a draw; default: random"))
    unit = sample.add_mutually_exclusive_group()
    flag(unit, "--documents", tr("draw whole documents"))
    unit.add_argument("--characters", type=int, metavar="N", help=tr("draw sections this long"))

    summary = tr("list what could betray a system, or clean it up")
    clues = commands.add("clues", "importing.clues", summary, "project --json")
    kinds = [habit.value for habit in Habit]
    clues.add_argument("--show", choices=kinds, help=tr("what this clean-up changes"))
    for name, summary in (("--clean", tr("approve it")), ("--undo", tr("take it back"))):
        clues.add_argument(
            name, action="append", default=[], choices=kinds, metavar="KIND", help=summary
        )


def _add_ratings(imports: Commands) -> None:
    ratings = imports.add(
        *("ratings", "rating_import.import_ratings", tr("add answers given elsewhere")),
        "project --column --dry-run --json",
    )
    ratings.add_argument("files", nargs="+", metavar="FILE")
    ratings.add_argument("--panel", metavar="NAME", help=tr("not needed for Vaglio’s own forms"))
    flag(ratings, "--replace", tr("take the place of the imported panel of this name"))
    ratings.add_argument("--key", metavar="FILE", help=tr("the item behind each id in the files"))
    flag(ratings, "--any-status", tr("count participants whatever their status on Prolific"))
    mapping = ratings.add_mutually_exclusive_group()
    mapping.add_argument("--mapping", metavar="FILE", help=tr("what a form’s columns ask"))
    mapping.add_argument("--propose", metavar="FILE", help=tr("only write a mapping to edit"))
    summary = tr("the questions for one item: criteria, comment, or - to skip one")
    ratings.add_argument("--block", type=listed, default=[], metavar="A,B,...", help=summary)
    summary = tr("repeat it for each block, in order")
    repeated(ratings, "--item", "DOCUMENT,[SEGMENT,]SYSTEM", summary)
    ratings.add_argument("--from-column", type=int, metavar="N", help=tr("of the first block"))
