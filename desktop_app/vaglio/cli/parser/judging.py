"""Options of the commands for a model as judge."""

from vaglio.cli.options import Commands, flag, repeated
from vaglio.cli.parser.generating import add_server_options
from vaglio.domain.i18n import tr


def add(commands: Commands) -> None:
    judge = Commands(commands.add("judge", "", tr("have a model rate the items, as a panel")))
    summary = tr("ask a model's server, or go on where it stopped")
    run = judge.add("run", "judging.run", summary, "project --json")
    add_server_options(run)
    summary = tr("write prompts into a folder or a table, to carry to a model by hand")
    prompts = judge.add("prompts", "judging.prompts", summary, "project --out")
    prompts.add_argument("--model", default="", metavar="NAME", help=tr("with its version"))
    settings = tr("a setting to record, such as temperature=0")
    repeated(prompts, "--parameter", "TEXT", settings)
    where = prompts.add_mutually_exclusive_group()
    where.add_argument("--sent-to", default="", metavar="HOST", help=tr("where the prompts go"))
    flag(where, "--local", tr("the model runs on this computer"))
    for command in (run, prompts):
        command.add_argument("--panel", default="", metavar="NAME", help=tr("default: the model"))
        command.add_argument("--repeats", type=int, metavar="N", help=tr("default: 1"))
        like = tr("use this round's items and instructions; default: the present corpus and grid")
        command.add_argument("--like", type=int, metavar="N", help=like)
        flag(command, "--again", tr("also repeat prompts whose reply was not read in full"))
        flag(command, "--allow-named", tr("hand out outputs that name a system"))
    summary = tr("read replies from the folder or table")
    replies = judge.add("replies", "judging.replies", summary, "project --dry-run --json")
    replies.add_argument("files", nargs="+", metavar="FILE_OR_DIR")
    flag(replies, "--replace", tr("replace replies that were read in full"))
    for command in (run, replies):
        flag(command, "--keep-open", tr("do not close the round when every prompt has a reply"))
    judge.add("list", "judging.list_judges", tr("show each judge's progress"), "project --json")
    summary = tr("show how a judge was run, and its stability")
    show = judge.add("show", "judging.show", summary, "project --json")
    summary = tr("show or export a judge's prompts and raw replies")
    record = judge.add("record", "judging.record", summary, "project --json")
    record.add_argument("--out", metavar="FILE", help=tr("write them as CSV or XLSX instead"))
    for command in (replies, show, record):
        command.add_argument("--panel", metavar="NAME", help=tr("default: the latest judge"))
