"""One column's dates as ISO text, never guessing between day and month."""

import re
from collections.abc import Iterable
from datetime import datetime

from dateutil import parser

from vaglio.domain.i18n import tr

_YEAR_FIRST = re.compile(r"\d{4}")
_DOTTED = re.compile(r"\d{1,2}\. ?\d{1,2}\. ?\d")


def read_dates(cells: Iterable[str]) -> tuple[dict[str, str], dict[str, str]]:
    """ISO spellings by cell, and the reason for each cell that has none."""
    readings = {cell: _readings(cell) for cell in set(cells) if cell}
    # A date such as 25/03 shows the order for the whole column.
    orders = {
        int(lead[0]) == int(found[0][8:10])
        for cell, found in readings.items()
        if len(found) == 1 and (lead := re.match(r"\d{1,2}(?=[/-]\d)", cell))
        if found[0][5:7] != found[0][8:10]
    }
    dates, problems = {"": ""}, {}
    for cell, found in readings.items():
        if len(found) == 1:
            dates[cell] = found[0]
        elif found and len(orders) == 1:
            dates[cell] = found[0 if True in orders else 1]
        elif found:
            problems[cell] = tr(
                "“{cell}” could be {first} or {second}. Write it as year-month-day.",
                cell=cell,
                first=found[0][:10],
                second=found[1][:10],
            )
        else:
            problems[cell] = tr("“{cell}” is not a date. Write it as year-month-day.", cell=cell)
    return dates, problems


def _readings(cell: str) -> list[str]:
    """Day first, then month first, where they differ."""
    orders = (
        [False] if _YEAR_FIRST.match(cell) else [True] if _DOTTED.match(cell) else [True, False]
    )
    try:
        # Two defaults expose a date that lacks its day, month or year.
        found = [
            [parser.parse(cell, dayfirst=order, default=datetime(n, n, n)) for n in (1, 3)]
            for order in orders
        ]
    except (ValueError, OverflowError):
        return []
    complete = [first.isoformat() for first, second in found if first == second]
    return list(dict.fromkeys(date.removesuffix("T00:00:00") for date in complete))
