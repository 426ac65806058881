"""The table that says which column of a form is which item and criterion."""

import csv
import re
from collections.abc import Sequence
from dataclasses import astuple, fields, replace
from pathlib import Path

from vaglio.domain import errors
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr
from vaglio.domain.rating_import import IGNORED, PARTICIPANT, REMARK, Question
from vaglio.formats.columns import plain
from vaglio.formats.prolific import without_ids
from vaglio.formats.submissions import Gathering
from vaglio.formats.survey_exports import Survey
from vaglio.formats.table import read_table
from vaglio.formats.table_writer import write_table

_HEADERS = [field.name for field in fields(Question)]
_EXAMPLE_CHARACTERS = 40
_AGE = re.compile(r"\b(age|old|età|anni|alter|alt|âge)\b", re.I)  # It fits a scale up to 100.


def proposed(survey: Survey, gathering: Gathering) -> list[Question]:
    """A criterion is proposed where the header names it and no other. Items never are."""
    table, questions = survey.table, []
    identifying = [] if survey.participant is None else [survey.participant]
    for column in sorted({*identifying, *survey.questions}):
        header, cells = table.headers[column], list(filter(None, table.keys([column])))
        asks = criterion_in(header, gathering.grid) or ("" if cells or header else IGNORED)
        example = "" if _AGE.search(header) else _example(cells, gathering)
        if column == survey.participant:
            asks, example = PARTICIPANT, ""
        questions.append(Question(table.file, column + 1, header, asks, example=example))
    return questions


def _example(cells: list[str], gathering: Gathering) -> str:
    """Only of a column of ratings, since the others can say who answered."""
    ratings = list(filter(gathering.is_option, cells))
    return without_ids(ratings[0])[:_EXAMPLE_CHARACTERS] if 2 * len(ratings) > len(cells) else ""


def criterion_in(header: str, grid: Grid) -> str | None:
    """The key of the only one that it names."""
    text = plain(header)
    named = [
        c.key for c in grid.criteria if any(n and n in text for n in map(plain, (c.key, c.label)))
    ]
    return named[0] if len(named) == 1 else None


def in_blocks(
    questions: Sequence[Question],
    block: Sequence[str],
    items: Sequence[str],
    start: int | None = None,
    group: str = "",
) -> list[Question]:
    """Map a regular form: from the column `start`, the same `block` of questions for each item.

    A block lists criteria's keys, `comment` and `-`. An item reads `DOCUMENT,SYSTEM` or
    `DOCUMENT,SEGMENT,SYSTEM`. The columns outside the blocks are left out.
    """
    asks = [REMARK if each.strip() == "comment" else each.strip() for each in block if each.strip()]
    wanted = [(own, _item(item)) for item in items if item.strip() for own in asks]
    free = [q for q in questions if q.asks != PARTICIPANT and q.column >= (start or 0)]
    if not wanted:
        raise errors.NoBlocks()
    # With no start, columns to spare could as well come before the blocks as after them.
    if len(free) < len(wanted) or (start is None and len(free) > len(wanted)):
        raise errors.BlocksDoNotFit(needed=len(wanted), found=len(free))
    filled = {
        (q.file, q.column): replace(
            q, asks=own, document=doc, segment=segment, system=system, group=group.strip()
        )
        for q, (own, (doc, segment, system)) in zip(free, wanted, strict=False)
    }
    return [
        filled.get((q.file, q.column), q if q.asks == PARTICIPANT else replace(q, asks=IGNORED))
        for q in questions
    ]


def _item(text: str) -> tuple[str, str, str]:
    line = " ".join(text.strip("\t ").splitlines())
    cells = line.split("\t") if "\t" in line else next(csv.reader([line], skipinitialspace=True))
    if len(cells) > 3:
        raise errors.BadItemName(text=text[:60])
    document, *rest = map(str.strip, cells)
    return document, rest[0] if len(rest) > 1 else "", rest[-1] if rest else ""


def write_mapping(path: Path, questions: Sequence[Question]) -> None:
    write_table(path, _HEADERS, map(astuple, questions), bom=True)


def read_mapping(path: Path) -> list[Question]:
    table = read_table(path, _HEADERS)
    names = list(map(plain, table.headers))
    if absent := [name for name in _HEADERS[:4] if name not in names]:
        message = tr("These columns are missing or renamed: {keys}.", keys=", ".join(absent))
        raise table.refusal(message)
    columns = [table.keys([names.index(name)] if name in names else None) for name in _HEADERS]
    findings, questions = [], dict[tuple[str, int], Question]()
    for index, (file, place, *rest) in enumerate(zip(*columns, strict=True)):
        number = int(place) if place.isdecimal() and len(place) < 9 else 0
        if not number or (file, number) in questions:
            message = tr("Each row needs a column’s number of its own, from 1.")
            findings.append(table.finding(message, index))
        questions[file, number] = Question(file, number, *rest)
    if findings:
        raise errors.BadInput(findings)
    return list(questions.values())
