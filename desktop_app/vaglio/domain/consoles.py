"""What a Windows console leaves to the program."""

import io
import os
import sys
from pathlib import Path


def mend_streams() -> None:
    """A windowed program has none, and a redirected one would lose all but Western letters."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def expanded(arguments: list[str]) -> list[str]:
    """With the files that a pattern such as returned\\*.vrate stands for, as other shells give."""
    return [found for argument in arguments for found in _matches(argument) or [argument]]


def _matches(argument: str) -> list[str]:
    """Only with an ending, so that a bare star or a comment stays as it was typed."""
    if "*" not in argument or not Path(argument).suffix[1:].isalnum():
        return []
    from glob import glob

    return sorted(glob(argument.replace("[", "[[]")))  # noqa: PTH207  (It may be absolute.)
