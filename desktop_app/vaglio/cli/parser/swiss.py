"""Options."""

from vaglio.cli.options import Commands


def add(commands: Commands) -> None:
    pass
