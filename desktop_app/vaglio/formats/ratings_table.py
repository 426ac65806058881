"""Ratings from any table: long, one column per criterion, or units by raters."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from vaglio.domain import errors
from vaglio.domain.grid import Level
from vaglio.domain.i18n import tr, trn
from vaglio.domain.names import folded
from vaglio.formats.columns import Chosen, known_headers, match_roles, plain
from vaglio.formats.table import Table, read_table

ROLES = ("unit", "rater", "value", "criterion", "document", "segment", "system", "group")
_IGNORED = ("source", "output", "comment")
_MISSING = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "-", "–", "—", ".", "/", "*"}
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


@dataclass(frozen=True)
class ParsedRatings:
    """`ratings` has the columns criterion, item, document, rater and number."""

    ratings: pd.DataFrame
    numeric: bool
    warnings: list[str]


def read_ratings(
    paths: Sequence[Path], level: Level, chosen: Chosen, order: Sequence[str] = ()
) -> ParsedRatings:
    tables = [read_table(path, known_headers(ROLES, chosen)) for path in paths]
    cells = pd.concat([_cells(table, chosen, len(paths) > 1) for table in tables])
    codes, spellings = pd.factorize(cells["cell"])
    labels = [folded(spelling) for spelling in spellings]
    numbers, numeric = _numbers(labels, level, [folded(label) for label in order])
    cells["number"] = numbers[codes]
    left_out = cells["number"].isna()
    warnings = []
    if marked := cells.loc[left_out & (cells["cell"] != ""), "cell"].tolist():
        wording = trn(
            "{n} cell ({marks}) counts as missing.",
            "{n} cells ({marks}) count as missing.",
            len(marked),
            marks=", ".join(sorted(set(marked))),
        )
        warnings.append(wording)
    ratings = cells[~left_out].copy()
    if ratings.empty:
        raise tables[0].refusal(tr("The table holds no ratings."))
    for name in ("rater", "criterion"):
        ratings[name] = _one_spelling(ratings[name])
    ratings = _without_repeats(ratings)
    columns = ["criterion", "item", "document", "rater", "number"]
    return ParsedRatings(ratings[columns], numeric, warnings)


def _one_spelling(names: "pd.Series[str]") -> "pd.Series[str]":
    first: dict[str, str] = {}
    return names.map({name: first.setdefault(folded(name), name) for name in names.unique()})


def _without_repeats(ratings: pd.DataFrame) -> pd.DataFrame:
    key = ["criterion", "item", "rater"]
    unnamed = ratings[(ratings["item"] == "") | (ratings["rater"] == "")]
    problems = [(unnamed, tr("The rating lacks its unit or its rater."))]
    if ratings.duplicated(key).any():
        ratings = ratings.drop_duplicates([*key, "number"])
        message = tr("This rater already gave this unit another value. Is a key column missing?")
        problems.append((ratings[ratings.duplicated(key)], message))
    findings = [
        errors.Finding(file, message, row)
        for rows, message in problems
        for file, row in zip(rows["file"], rows["row"], strict=True)
    ]
    if findings:
        raise errors.BadInput(findings)
    return ratings


def _number(label: str) -> float | None:
    label = label.replace("−", "-")
    number = float(label.replace(",", ".")) if _NUMBER.fullmatch(label) else math.inf
    return number if math.isfinite(number) else None


def _numbers(labels: list[str], level: Level, order: list[str]) -> tuple[np.ndarray, bool]:
    """A number for each label, NaN where missing, and whether the numbers are a scale."""
    present = [label for label in labels if label in order or label not in _MISSING]
    numbers = {label: _number(label) for label in present}
    words = [label for label in present if numbers[label] is None]
    if order:
        for label in set(present) - set(order):
            raise errors.UnknownChoice(what=tr("label"), name=label, choices=", ".join(order))
        numbers = {label: order.index(label) + 1.0 for label in present}
    elif words and level != Level.NOMINAL:
        raise errors.NotNumbers(level=level, value=words[0][:40])
    elif words:
        names = {label: label if n is None else repr(n) for label, n in numbers.items()}
        ranks = {name: float(rank) for rank, name in enumerate(sorted(set(names.values())))}
        numbers = {label: ranks[name] for label, name in names.items()}
    elif (commas := [n for n in present if "," in n]) and all(map(_THOUSANDS.fullmatch, commas)):
        raise errors.AmbiguousNumber(value=commas[0])
    values = np.array([numbers.get(label) for label in labels], dtype=float)
    if level == Level.RATIO and (values < 0).any():
        raise errors.NegativeRatio(value=np.nanmin(values))
    return values, bool(order) or not words


def _cells(table: Table, chosen: Chosen, one_of_several: bool) -> pd.DataFrame:
    table = _with_header(table)
    roles = match_roles(table.file, table.headers, (*ROLES, *_IGNORED), chosen)
    used = {column for columns in roles.values() for column in columns}
    others = [c for c in range(len(table.headers)) if c not in used and any(table.keys([c]))]
    parts = [c for role in ("document", "segment", "system") for c in roles.get(role, [])]
    unit = roles.get("unit") or parts
    if not unit and "rater" not in roles and others and _names_rows(table, others[0]):
        unit = [others.pop(0)]
    values = roles.get("value", others)
    is_matrix = not roles.keys() & {"rater", "value"} and not one_of_several
    if not values or (not is_matrix and not (unit and ("rater" in roles or one_of_several))):
        raise table.refusal(
            tr(
                "Expected the columns unit, rater and value, or units in rows and raters in "
                "columns. The columns are: {columns}.",
                columns=", ".join(table.headers),
            )
        )
    by_row = {role: table.keys(roles.get(role)) for role in ("rater", "criterion", "document")}
    items = table.keys(unit) if unit else [str(index) for index in range(len(table.rows))]
    frame = pd.DataFrame({**by_row, "item": items, "row": table.row_numbers, "file": table.file})
    frame["document"] = frame["document"].where(frame["document"] != "", frame["item"])
    if not is_matrix and "rater" not in roles:
        frame["rater"] = Path(table.file).stem
    frames = []
    for column in values:
        header = table.headers[column]
        if not header or table.headers.count(header) > 1:
            raise table.refusal(tr("Column {n} needs a header of its own.", n=column + 1))
        heading = "rater" if is_matrix else "criterion"
        is_value = not is_matrix and len(values) == 1 and "value" in roles
        frames.append(
            frame.assign(cell=table.keys([column]), **{} if is_value else {heading: header})
        )
    return pd.concat(frames)


def _with_header(table: Table) -> Table:
    """A matrix of bare numbers has no header: its first row is a unit too."""
    first = [folded(cell) for cell in table.headers]
    if any(cell not in _MISSING and _number(cell) is None for cell in first):
        return table
    counting = [str(n) for n in range(1, len(first) + 1)]
    if first[1:] == counting[:-1] and not first[0] and len(first) > 2:
        return table
    if first == counting:
        wording = tr("The first row could be raters' numbers or ratings. Give the raters names.")
        raise table.refusal(wording)
    headers = [f"R{n}" for n in counting]
    numbers = [table.row_numbers[0] - 1, *table.row_numbers]
    return Table(table.file, headers, [table.headers, *table.rows], numbers)


def _names_rows(table: Table, column: int) -> bool:
    """Whether a matrix's first column holds the units' names rather than a rater's ratings."""
    if not plain(table.headers[column]):
        return True
    cells = table.keys([column])
    if len(set(cells)) < len(cells):
        return False
    rest = {cell.strip() for row in table.rows for cell in row[column + 1 :]}
    if rest.isdisjoint(cells) and all(_number(cell) is None for cell in cells):
        return True
    counts_rows = cells == [str(n) for n in range(1, len(cells) + 1)]
    stem = plain(table.headers[column]).rstrip("0123456789")
    alike = all(plain(h).rstrip("0123456789") == stem for h in table.headers[column + 1 :] if h)
    if alike or len(table.headers) == 2 or not (counts_rows or rest.isdisjoint(cells)):
        return False
    raise table.refusal(
        tr(
            "The column “{name}” could be a rater or the units' numbers. Call it “unit”, or add "
            "a column “unit”.",
            name=table.headers[column],
        )
    )
