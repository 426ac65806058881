"""Opening files on a double click."""

from argparse import Namespace

from vaglio.actions.associations import associate_files
from vaglio.cli.output import say


def associate(options: Namespace) -> None:
    say(associate_files(undo=options.undo))
