"""Numbers as spreadsheets write them, with a decimal point or a decimal comma."""

import math
import re

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?")


def number_in(label: str) -> float | None:
    label = label.replace("−", "-")
    number = float(label.replace(",", ".")) if _NUMBER.fullmatch(label) else math.inf
    return number if math.isfinite(number) else None
