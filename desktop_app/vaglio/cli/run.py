"""Running one command."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from vaglio.cli.output import say
from vaglio.cli.parser import build_parser
from vaglio.domain.errors import Cancelled, NotNumbers, OutputsNameSystems, VaglioError
from vaglio.domain.i18n import tr

_INTERRUPTED = 130
_HELPING_OPTIONS = {OutputsNameSystems: "--allow-named", NotNumbers: "--order"}


def run(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    options = build_parser().parse_args(arguments)
    module, function = options.handler.split(".")
    try:
        code = getattr(import_module(f"vaglio.cli.{module}"), function)(options)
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
