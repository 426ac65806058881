"""Options of the command that makes files open on a double click."""

from vaglio.cli.options import Commands, flag
from vaglio.domain.i18n import tr


def add(commands: Commands) -> None:
    summary = tr("have projects and rater files open on a double click")
    command = commands.add("associate", "associating.associate", summary)
    flag(command, "--undo", tr("take that back"))
