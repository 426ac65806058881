"""Options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from vaglio.domain.i18n import tr
from vaglio.domain.models import Server, parameters_from


def _role(text: str) -> tuple[str, str]:
    role, equals, header = text.partition("=")
    if not equals:
        raise ArgumentTypeError(tr("write it as ROLE=HEADER, such as source=Testo"))
    return role.strip().lower(), header


def listed(text: str) -> list[str]:
    return text.split(",")


def _shared() -> dict[str, dict[str, Any]]:
    return {
        "project": {"metavar": "PROJECT", "help": tr("the project, *.vaglio")},
        "rater_file": {"metavar": "RATER_FILE", "help": tr("a rater file, *.vrate")},
        "--json": {"action": "store_true", "help": tr("print one JSON array of rows")},
        "--round": {"type": int, "metavar": "N", "help": tr("default: the latest main round")},
        "--dry-run": {"action": "store_true", "help": tr("show the outcome, and change nothing")},
        "--out": {"required": True, "metavar": "PATH", "help": tr("where to write")},
        "--raters": {"required": True, "type": listed, "metavar": "A,B,...", "help": tr("names")},
        "--lang": {"metavar": "CODE", "help": tr("the grid's language, such as en or it")},
        "--column": {
            "action": "append",
            "type": _role,
            "default": [],
            "metavar": "ROLE=HEADER",
            "help": tr("name a role's column; A+B joins two into one key"),
        },
    }


class Commands:
    """A command's `handler` names a function, so that only its own module is imported."""

    def __init__(self, parser: ArgumentParser) -> None:
        self._choices = parser.add_subparsers(metavar="COMMAND", required=True)
        self._shared = _shared()

    def add(self, name: str, handler: str, summary: str, shared: str = "") -> ArgumentParser:
        command = self._choices.add_parser(name, help=summary, description=summary)
        command.set_defaults(handler=handler)
        for option in shared.split():
            command.add_argument(option, **self._shared[option])
        return command


def flag(command: Any, name: str, summary: str) -> None:
    command.add_argument(name, action="store_true", help=summary)


def repeated(command: ArgumentParser, name: str, form: str, summary: str | None = None) -> None:
    command.add_argument(name, action="append", default=[], metavar=form, help=summary)


def server_of(options: Namespace) -> Server:
    return Server(options.server, options.model, parameters_from(options.parameter))


def chosen_columns(pairs: list[tuple[str, str]]) -> dict[str, list[str]]:
    """`--column` given twice for one role names two columns, as for a wide table's outputs."""
    chosen: dict[str, list[str]] = {}
    for role, header in pairs:
        chosen.setdefault(role, []).append(header)
    return chosen


def picked(options: Namespace, *names: str) -> dict[str, Any]:
    """For an action whose keyword arguments are called as the options are."""
    return {name: getattr(options, name) for name in names}
