"""Tables on standard output; everything else on standard error."""

import json
import re
import shutil
import sys
import textwrap
from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from vaglio.domain.i18n import tr
from vaglio.domain.rounds import Issue, Round
from vaglio.report.round_views import issue_table
from vaglio.report.tables import TextTable
from vaglio.report.wording import simulated_notice

# A text could otherwise move the cursor or retitle the terminal.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def _harmless(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def say(text: str) -> None:
    print(_harmless(text), file=sys.stderr)


def say_written(path: object) -> None:
    say(tr("Wrote {path}.", path=path))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(tr("Warning: {text}", text=warning))


def show_progress(done: int, total: int) -> None:
    if total > 1 and sys.stderr.isatty():
        # The cursor is left at the start, and the last step blanks the line.
        print(f"{done + 1}/{total}" if done + 1 < total else " " * 16, end="\r", file=sys.stderr)


def print_json(rows: Sequence[Any], extra: Sequence[Mapping[str, object]] = ()) -> None:
    """Rows are dataclasses. `extra` adds keys to each."""
    objects = [{field.name: getattr(row, field.name) for field in fields(row)} for row in rows]
    for found, more in zip(objects, extra, strict=False):
        found.update(more)
    print(json.dumps(objects, default=_plain, allow_nan=False))


def _plain(value: object) -> object:
    return vars(value) if is_dataclass(value) else str(value)


def print_table(table: TextTable, notes: Iterable[str] = (), signature: str = "") -> None:
    lines = [
        [_harmless(cell).replace("\n", " ").replace("−", "-") for cell in row]
        for row in [table.headers, *table.rows]
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for number, line in enumerate(lines, -2):
        if number in table.section_starts:
            print()
        cells = zip(line, widths, table.numeric, strict=True)
        print("  ".join(c.rjust(w) if right else c.ljust(w) for c, w, right in cells).rstrip())
    for note in notes:
        print("\n" + textwrap.fill(_harmless(note), min(100, shutil.get_terminal_size().columns)))
    if signature:
        print("\n" + signature)


def print_text(text: str) -> None:
    print(_harmless(text))


def print_heading(text: str, *, spaced: bool) -> None:
    print("\n" * spaced + f"{_harmless(text)}\n" * bool(text))


def print_rows(options: Namespace, rows: Sequence[Any], table: TextTable, *notes: str) -> None:
    if options.json:
        print_json(rows)
    else:
        print_table(table, notes)


def print_answers(
    options: Namespace,
    round: Round,
    rows: Sequence[Any],
    table: TextTable,
    *notes: str,
    extra: Sequence[Mapping[str, object]] = (),
) -> None:
    """For rows that come from a round's answers, which may be simulated."""
    if options.json:
        label = {"simulated": round.simulated}
        print_json(rows, [{**more, **label} for more in extra] or [label] * len(rows))
    else:
        print_table(table, [*notes, *[simulated_notice()] * round.simulated])


def print_issue(issue: Issue, options: Namespace) -> None:
    if options.json:
        print_json(issue.files, [{"round": issue.round}] * len(issue.files))
    else:
        print_table(issue_table(issue.files))
    warn(issue.warnings)
