"""Options of the commands that use a model's server."""

from argparse import ArgumentParser

from vaglio.cli.options import Commands, flag, repeated
from vaglio.domain.i18n import tr
from vaglio.domain.models import KEY_VARIABLE


def add(commands: Commands) -> None:
    summary = tr("have a model rewrite or translate the originals; run it again to resume")
    first = commands.add("generate", "generating.generate", summary, "project --json")
    summary = tr("repeat a generated run with the same settings, or complete such a repeat")
    again = commands.add("generate-again", "generating.generate_again", summary, "project --json")
    for command in (first, again):
        command.add_argument("--system", required=True, metavar="NAME")
        command.add_argument("--run", metavar="NAME", help=tr("default: a number"))
    summary = tr("a text file, or simplify, clarify or translate with -en, -it, -de or -fr")
    first.add_argument("--prompt", required=True, metavar="NAME|FILE", help=summary)
    add_server_options(first)
    _add_address(again)
    flag(again, "--subset", tr("only a balanced subset: a fifth, 40 at least"))
    again.add_argument("--segments", type=int, metavar="N", help=tr("the subset's size"))
    again.add_argument("--seed", help=tr("repeat a draw; default: random"))
    summary = tr("list what was sent to models and crowds")
    commands.add("sendings", "generating.sendings", summary, "project --json")


def _add_address(command: ArgumentParser) -> None:
    summary = tr("an OpenAI-compatible address; its key is read from {name}", name=KEY_VARIABLE)
    command.add_argument("--server", default="", metavar="URL", help=summary)
    summary = tr("agree to send the texts to this host, if it is not this computer")
    command.add_argument("--consent", metavar="HOST", help=summary)


def add_server_options(command: ArgumentParser) -> None:
    _add_address(command)
    command.add_argument("--model", default="", metavar="NAME", help=tr("as the server calls it"))
    repeated(
        command, "--parameter", "NAME=VALUE", tr("sent with every request, such as temperature=0")
    )
