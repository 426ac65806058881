"""A Word document that is a table of originals and outputs."""

from collections.abc import Collection
from itertools import chain

from vaglio.domain.i18n import trn
from vaglio.domain.importing import BULLET
from vaglio.formats.columns import known_headers, plain
from vaglio.formats.corpus_roles import VAGUE_SOURCES
from vaglio.formats.documents import Cell, Document
from vaglio.formats.table_rows import HEADER_SEARCH_ROWS, Table, by_columns, find_header


def tables_in(
    file: str,
    document: Document,
    known: Collection[str],
    sources: Collection[str],
    *,
    numbers: bool,
) -> tuple[list[Table], list[str]]:
    """With warnings. None unless most of the text is under a header that names the originals.

    `sources` are the user's own names for that column. Tables with the same header are one.
    """
    if not document.tables:
        return [], []
    names = known_headers(["source"], {}) - VAGUE_SOURCES | set(map(plain, sources))
    outputs = known_headers(["output"], {})
    paragraphs = document.numbered() if numbers else document.paragraphs
    bodies: dict[tuple[str, ...], list[list[str]]] = {}
    held: set[int] = set()
    for cells in filter(None, document.tables):
        texts = {cell: _text_of(cell, paragraphs) for cell in set(chain(*cells))}
        rows = [[texts[cell] for cell in row] for row in cells]
        start = find_header(rows[:HEADER_SEARCH_ROWS], known).position
        header = set(map(plain, rows[start])) - {""}
        is_named = header & names or (header & VAGUE_SOURCES and header & outputs)
        if is_named and len(header) > 1 and rows[start + 1 :]:
            width = max(map(len, rows))
            padded = rows[start] + [""] * (width - len(rows[start]))
            bodies.setdefault(tuple(padded), []).extend(rows[start + 1 :])
            held.update(n for cell in set(chain(*cells[start:])) for n in cell.paragraphs)
    if 2 * sum(len(paragraphs[n]) for n in held) <= sum(map(len, paragraphs)):
        return [], []
    tables = [by_columns(file, list(h), enumerate(rows, 2), []) for h, rows in bodies.items()]
    left = len(paragraphs) - len(held) + len(document.footnotes)
    wording = trn(
        "{n} paragraph or footnote outside the table is left out.",
        "{n} paragraphs or footnotes outside the table are left out.",
        left,
    )
    return tables, [wording] if left else []


def _text_of(cell: Cell, paragraphs: list[str]) -> str:
    """Rows are often numbered by a list in an empty column."""
    text = "\n".join(paragraphs[n] for n in cell.paragraphs)
    return text or cell.label.strip("()." + BULLET)
