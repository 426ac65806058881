"""The commands and their options. docs/commands.md describes each."""

from argparse import ArgumentParser

from vaglio import __version__
from vaglio.cli.options import Commands
from vaglio.cli.parser import (
    analysing,
    associating,
    classroom,
    collecting,
    composing,
    crowd,
    diagnosing,
    generating,
    importing,
    judging,
    panels,
    paper,
    preparing,
    protecting,
    readability,
    reviewing,
    swiss,
    training,
)
from vaglio.domain.i18n import tr


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="vaglio",
        description=tr("Blind human evaluation of rewritten and translated texts."),
        epilog=tr("“vaglio” alone opens the window; “vaglio FILE” opens a project or rater file."),
    )
    parser.add_argument("--version", action="version", version=f"vaglio {__version__}")
    commands = Commands(parser)
    before = preparing, importing, generating, composing, training, classroom, crowd, judging
    after = collecting, diagnosing, analysing, panels, reviewing, readability, swiss, protecting
    for group in (*before, paper, *after, associating):
        group.add(commands)
    return parser
