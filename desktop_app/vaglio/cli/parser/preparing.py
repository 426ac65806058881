"""Options of the commands from a new project to its rater files."""

from argparse import BooleanOptionalAction

from vaglio.cli.options import Commands, flag, listed
from vaglio.domain.aids import USUAL_AIDS, Aid
from vaglio.domain.i18n import tr


def add(commands: Commands) -> None:
    demo = commands.add("demo", "preparing.demo", tr("build a sample study and open it"), "--lang")
    demo.add_argument("sample", nargs="?", default="clarity", help=tr("clarity or swiss-legal"))
    demo.add_argument("--out", metavar="DIR", help=tr("default: “Vaglio samples” in your home"))
    flag(demo, "--no-window", tr("only build it"))

    new = commands.add("new", "preparing.new", tr("create a project"), "project --lang")
    new.add_argument("--grid", required=True, help=tr("clarity, swiss-legal, blank or a TOML file"))
    new.add_argument("--title", default="", help=tr("printed on the report"))
    new.add_argument("--encrypt", action=BooleanOptionalAction, help=tr("default: for swiss-legal"))

    summary = tr("remove texts that no round uses")
    remove = commands.add("remove", "preparing.remove", summary, "project --dry-run")
    what = remove.add_mutually_exclusive_group(required=True)
    what.add_argument("--system", metavar="NAME", help=tr("this system's outputs"))
    flag(what, "--all", tr("the whole corpus"))
    remove.add_argument("--run", metavar="NAME", help=tr("only this run of the system"))

    summary = tr("freeze the corpus and write rater files")
    start = commands.add(
        "round", "preparing.round", summary, "project --raters --out --round --dry-run --json"
    )
    start.add_argument("--groups", type=int, metavar="N", help=tr("counterbalanced groups"))
    start.add_argument("--per-item", type=int, metavar="N", help=tr("raters for each item"))
    start.add_argument("--panel", default="main", metavar="NAME", help=tr("default: main"))
    start.add_argument("--seed", help=tr("repeat an allocation; default: random"))
    flag(start, "--same-order", tr("one order for raters with the same items"))
    flag(start, "--allow-named", tr("hand out outputs that name a system"))
    start.add_argument(
        "--no-rules", dest="rules", action="store_false", help=tr("leave out recorded rules")
    )
    runs = start.add_mutually_exclusive_group()
    flag(runs, "--all-runs", tr("rate later runs too, as if they were systems"))
    flag(runs, "--replication", tr("rate what later runs changed, among repeated items"))
    flag(runs, "--calibration", tr("train on a few originals, which are then never scored"))
    flag(runs, "--second-vote", tr("rate a calibration's items again"))
    flag(runs, "--practice", tr("items with an agreed answer, with feedback"))
    texts = start.add_mutually_exclusive_group()
    texts.add_argument("--originals", type=int, metavar="N", help=tr("to calibrate on; default: 2"))
    texts.add_argument(
        "--documents", type=listed, default=[], metavar="A,B,...", help=tr("to calibrate on")
    )
    start.add_argument("--controls", type=int, default=0, metavar="N", help=tr("hidden items"))
    start.add_argument("--minutes", type=int, metavar="N", help=tr("each rater's time limit"))
    flag(start, "--full-screen", tr("raters' windows fill the screen"))
    start.add_argument(
        "--aids",
        type=lambda names: [] if names == "none" else listed(names),
        metavar="A,B,...",
        help=tr(
            "raters' reading aids, from {all}; or none. Default: {usual}",
            all=", ".join(Aid),
            usual=",".join(USUAL_AIDS),
        ),
    )

    more = commands.add(
        *("add-raters", "preparing.add_raters", tr("add raters to an open round")),
        "project --raters --out --round --dry-run --json",
    )
    more.add_argument("--like", metavar="RATER", help=tr("give them this rater's items"))

    summary = tr("write a lost rater file again")
    again = commands.add("reissue", "preparing.reissue", summary, "project --out --round --json")
    again.add_argument("rater", metavar="RATER")
