"""The commands and their options. docs/commands.md describes each."""

from argparse import ArgumentParser, ArgumentTypeError
from datetime import date
from typing import Any

from vaglio import __version__
from vaglio.domain.grid import Level
from vaglio.domain.i18n import tr


def _role(text: str) -> tuple[str, str]:
    role, equals, header = text.partition("=")
    if not equals:
        raise ArgumentTypeError(tr("write it as ROLE=HEADER, such as source=Testo"))
    return role.strip().lower(), header


def _listed(text: str) -> list[str]:
    return text.split(",")


def _shared() -> dict[str, dict[str, Any]]:
    return {
        "project": {"metavar": "PROJECT", "help": tr("the project, *.vaglio")},
        "rater_file": {"metavar": "RATER_FILE", "help": tr("a rater file, *.vrate")},
        "--json": {"action": "store_true", "help": tr("print one JSON array of rows")},
        "--round": {"type": int, "metavar": "N", "help": tr("default: the latest main round")},
        "--dry-run": {"action": "store_true", "help": tr("show the outcome, and change nothing")},
        "--out": {"required": True, "metavar": "PATH", "help": tr("where to write")},
        "--raters": {"required": True, "type": _listed, "metavar": "A,B,...", "help": tr("names")},
        "--lang": {"metavar": "CODE", "help": tr("the grid's language, such as en or it")},
        "--column": {
            "action": "append",
            "type": _role,
            "default": [],
            "metavar": "ROLE=HEADER",
            "help": tr("name a role's column; A+B joins two into one key"),
        },
    }


class _Commands:
    """A command's `handler` names a function, so that only its own module is imported."""

    def __init__(self, parser: ArgumentParser) -> None:
        self._choices, self._shared = (
            parser.add_subparsers(metavar="COMMAND", required=True),
            _shared(),
        )

    def add(self, name: str, handler: str, summary: str, shared: str = "") -> ArgumentParser:
        command = self._choices.add_parser(name, help=summary, description=summary)
        command.set_defaults(handler=handler)
        for option in shared.split():
            command.add_argument(option, **self._shared[option])
        return command


def _flag(command: Any, name: str, summary: str) -> None:
    command.add_argument(name, action="store_true", help=summary)


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="vaglio",
        description=tr("Blind human evaluation of rewritten and translated texts."),
        epilog=tr("“vaglio” alone opens the window; “vaglio FILE” opens a project or rater file."),
    )
    parser.add_argument("--version", action="version", version=f"vaglio {__version__}")
    commands = _Commands(parser)
    for add in (_preparing, _collecting, _analysing):
        add(commands)
    return parser


def _preparing(commands: _Commands) -> None:
    demo = commands.add("demo", "preparing.demo", tr("build a sample study and open it"), "--lang")
    demo.add_argument("sample", nargs="?", default="clarity", help=tr("default: clarity"))
    demo.add_argument("--out", metavar="DIR", help=tr("default: “Vaglio samples” in your home"))
    _flag(demo, "--no-window", tr("only build it"))

    new = commands.add("new", "preparing.new", tr("create a project"), "project --lang")
    new.add_argument("--grid", required=True, help=tr("clarity, or a TOML file"))
    new.add_argument("--title", default="", help=tr("printed on the report"))
    _flag(new, "--no-encrypt", tr("keep the files unencrypted (the default)"))

    corpus = _Commands(commands.add("import", "", tr("add texts to a project"))).add(
        *("corpus", "preparing.import_corpus", tr("add originals and outputs from CSV files")),
        "project --column --dry-run --json",
    )
    corpus.add_argument("files", nargs="+", metavar="FILE")
    corpus.add_argument("--system", metavar="NAME", help=tr("default: the file's name"))

    summary = tr("remove texts that no round uses")
    remove = commands.add("remove", "preparing.remove", summary, "project --dry-run")
    what = remove.add_mutually_exclusive_group(required=True)
    what.add_argument("--system", metavar="NAME", help=tr("this system's outputs"))
    _flag(what, "--all", tr("the whole corpus"))

    summary = tr("freeze the corpus and write rater files")
    start = commands.add(
        "round", "preparing.round", summary, "project --raters --out --dry-run --json"
    )
    start.add_argument("--groups", type=int, metavar="N", help=tr("counterbalanced groups"))
    start.add_argument("--per-item", type=int, metavar="N", help=tr("raters for each item"))
    start.add_argument("--panel", default="main", metavar="NAME", help=tr("default: main"))
    start.add_argument("--seed", help=tr("repeat an allocation; default: random"))
    _flag(start, "--same-order", tr("one order for raters with the same items"))
    _flag(start, "--allow-named", tr("hand out outputs that name a system"))

    more = commands.add(
        *("add-raters", "preparing.add_raters", tr("add raters to an open round")),
        "project --raters --out --round --dry-run --json",
    )
    more.add_argument("--like", metavar="RATER", help=tr("give them this rater's items"))

    summary = tr("write a lost rater file again")
    again = commands.add("reissue", "preparing.reissue", summary, "project --out --round --json")
    again.add_argument("rater", metavar="RATER")


def _collecting(commands: _Commands) -> None:
    commands.add(
        "sheet", "collecting.sheet", tr("write a rater's tasks as CSV"), "rater_file --out"
    )
    summary = tr("record a filled-in sheet in its rater file")
    fill = commands.add("fill", "collecting.fill", summary, "rater_file --dry-run")
    fill.add_argument("sheet", metavar="SHEET")
    summary = tr("merge returned rater files")
    merge = commands.add("merge", "collecting.merge", summary, "project --dry-run --json")
    merge.add_argument("files", nargs="+", metavar="FILE_OR_DIR")
    listing = "project --round --json"
    commands.add("status", "collecting.status", tr("show progress by rater"), listing)
    summary = tr("list where two copies of a rater's file differ")
    commands.add("conflicts", "collecting.conflicts", summary, listing)
    resolve = commands.add(
        "resolve", "collecting.resolve", tr("settle a conflict"), "project --round"
    )
    for name in ("task", "criterion", "value"):
        resolve.add_argument(name, metavar=name.upper())
    summary = tr("let answers that came after closing count")
    commands.add("admit", "collecting.admit", summary, "project --round --dry-run")


def _analysing(commands: _Commands) -> None:
    listing = "project --round --json"
    summary = tr("show agreement, with no system named")
    _details(commands.add("agreement", "analysing.agreement", summary, listing))
    summary = tr("fix a round's answers and show its agreement")
    commands.add("close", "analysing.close", summary, f"{listing} --dry-run")
    results = commands.add("results", "analysing.results", tr("show means by system"), listing)
    _flag(results, "--differences", tr("paired differences between systems instead"))

    report = commands.add(
        "report", "analysing.report", tr("write the PDF"), "project --out --round"
    )
    report.add_argument("--lang", default="en", metavar="CODE", help=tr("default: en"))
    report.add_argument("--date", type=date.fromisoformat, help=tr("default: today"))

    summary = tr("write a table as CSV or XLSX")
    export = commands.add("export", "analysing.export", summary, "project --out --round")
    export.add_argument("table", choices=("answers", "corpus", "results", "differences"))

    summary = tr("show agreement for any ratings table")
    alpha = commands.add("alpha", "analysing.alpha", summary, "--column --json")
    alpha.add_argument("tables", nargs="+", metavar="TABLE", help=tr("one CSV, or one per rater"))
    alpha.add_argument("--level", required=True, type=str.lower, choices=[v.value for v in Level])
    summary = tr("worded values, from lowest to highest")
    alpha.add_argument("--order", type=_listed, default=[], metavar="A,B,...", help=summary)
    _details(alpha)


def _details(command: ArgumentParser) -> None:
    instead = command.add_mutually_exclusive_group()
    _flag(instead, "--coefficients", tr("Fleiss' kappa, AC1, AC2 and ICC instead"))
    _flag(instead, "--pairs", tr("Cohen's kappa for each pair of raters instead"))
    _flag(instead, "--by-rater", tr("each rater's bias, and alpha without them, instead"))


def chosen_columns(pairs: list[tuple[str, str]]) -> dict[str, list[str]]:
    """`--column` given twice for one role names two columns, as for a wide table's outputs."""
    chosen: dict[str, list[str]] = {}
    for role, header in pairs:
        chosen.setdefault(role, []).append(header)
    return chosen
