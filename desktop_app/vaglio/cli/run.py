"""Running one command."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from importlib import import_module

from vaglio.cli.argparse_words import translate_argparse
from vaglio.cli.output import say
from vaglio.cli.parser import build_parser
from vaglio.domain import errors
from vaglio.domain.errors import Cancelled, VaglioError
from vaglio.domain.i18n import tr
from vaglio.domain.passphrases import VARIABLE

_INTERRUPTED = 130
_HELPING_OPTIONS = {
    errors.OutputsNameSystems: "--allow-named",
    errors.UncheckedAlignment: "vaglio preview --out, --accept-alignment",
    errors.NoPanel: "--panel",
    errors.NotNumbers: "--order",
    errors.FeedbackTooEarly: "--allow-open",
    errors.PassphraseNeeded: VARIABLE,
    errors.NoNewPassphrase: f"{VARIABLE}, --no-encrypt",
}


def _unlocking(command: Callable[[Namespace], int | None], options: Namespace) -> int | None:
    """A command finds that it needs a passphrase before it does anything, so it can start again."""
    try:
        return command(options)
    except (errors.PassphraseNeeded, errors.NoNewPassphrase) as error:
        from vaglio.cli import prompts

        if not prompts.may_ask():
            raise
        is_new, path = isinstance(error, errors.NoNewPassphrase), error.details["path"]
        os.environ[VARIABLE] = prompts.new_passphrase() if is_new else prompts.passphrase_of(path)
    try:
        return command(options)
    finally:
        del os.environ[VARIABLE]


def run(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    translate_argparse()
    options = build_parser().parse_args(arguments)
    module, function = options.handler.split(".")
    try:
        code = _unlocking(getattr(import_module(f"vaglio.cli.{module}"), function), options)
        sys.stdout.flush()
    except VaglioError as error:
        option = _HELPING_OPTIONS.get(type(error))
        say(f"{error} {tr('See {option}.', option=option)}" if option else str(error))
        return 1
    except KeyboardInterrupt:
        say(str(Cancelled()))
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    if getattr(options, "dry_run", False):
        say(tr("This was a dry run: nothing has changed."))
    return int(code or 0)
