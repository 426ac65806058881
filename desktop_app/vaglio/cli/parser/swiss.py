"""Options of the commands for the Swiss checks."""

from vaglio.cli.options import Commands, flag
from vaglio.domain.i18n import tr
from vaglio.domain.swiss import Separator


def add(commands: Commands) -> None:
    swiss = Commands(commands.add("swiss", "", tr("check Swiss references, figures and names")))
    summary = tr("count the segments with references, authorities, quantities and dates")
    density = swiss.add("density", "swiss.density", summary, "project --json")
    flag(density, "--documents", tr("each document instead"))
    swiss.add("terms", "swiss.terms", tr("suggest key terms for each document"), "project --json")
    summary = tr("list segments that passed although a check fires")
    swiss.add("second-look", "swiss.second_look", summary, "project --round --json")

    summary = tr("show, load or remove the glossary")
    glossary = swiss.add("glossary", "swiss.glossary", summary, "project --json")
    change = glossary.add_mutually_exclusive_group()
    change.add_argument("--load", metavar="FILE", help=tr("a table with a column per language"))
    flag(change, "--remove", tr("go on without a glossary"))
    summary = tr("show or set what is to stand between thousands")
    separator = swiss.add("separator", "swiss.separator", summary, "project")
    separator.add_argument("separator", nargs="?", choices=[each.value for each in Separator])
