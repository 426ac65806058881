"""Options of the commands for disputes, arbitration and replication."""

from vaglio.cli.options import Commands, flag, repeated
from vaglio.domain.i18n import tr


def add(commands: Commands) -> None:
    listing = "project --round --json"
    summary = tr("list where raters differ, with no system named")
    disputes = commands.add("disputes", "reviewing.disputes", summary, listing)
    disputes.add_argument("--criterion", metavar="KEY")
    summary = tr("write an arbiter's file with the open disputes")
    arbitrate = commands.add(
        "arbitrate", "reviewing.arbitrate", summary, f"{listing} --out --dry-run"
    )
    arbitrate.add_argument("--arbiter", required=True, metavar="NAME")
    flag(arbitrate, "--joint", tr("NAME stands for the raters, meeting together"))
    commands.add("rules", "reviewing.rules", tr("list the arbiters' rules"), listing)

    summary = tr("list the items behind one figure of the results")
    segments = commands.add("segments", "reviewing.segments", summary, listing)
    for name in ("--system", "--measure", "--direction", "--sector"):
        segments.add_argument(name, required=name in ("--system", "--measure"), metavar="NAME")

    summary = tr("write a balanced subset to generate again")
    subset = commands.add("subset", "reviewing.subset", summary, "project --out")
    subset.add_argument(
        "--segments", type=int, metavar="N", help=tr("default: a fifth, 40 at least")
    )
    subset.add_argument("--seed", help=tr("repeat a draw; default: random"))
    summary = tr("compare later runs with the first")
    replication = commands.add("replication", "reviewing.replication", summary, listing)
    flag(replication, "--by-rater", tr("each rater's agreement with themselves instead"))

    summary = tr("show the report's limits, or add your own")
    limits = commands.add("limits", "reviewing.limits", summary, listing)
    repeated(limits, "--add", "TEXT")
    flag(limits, "--clear", tr("remove your own first"))
