"""A firm's glossary: a table with a column for each language."""

import re
from pathlib import Path

from vaglio.domain import errors, limits
from vaglio.domain.i18n import language_name, tr
from vaglio.domain.swiss import LANGUAGES, Entry
from vaglio.formats.languages import untagged
from vaglio.formats.table import Table, read_table

MOST_ENTRIES = 20_000
MOST_WORDS = 20
_HEADERS = {*LANGUAGES, "dech", "frch", "itch", "deutsch", "francais", "italiano"}
"""Enough to tell the header from a title above it."""
_VARIANTS = re.compile(r"[|;\n]|\s/\s")
_REMARK = re.compile(r"\s\([^()]*\)")
_WORD = re.compile(r"[^\W_]+")


def _columns(table: Table) -> dict[str, int]:
    """A header that is only a language wins over one such as “Note DE”."""
    columns, findings = {}, []
    for code in LANGUAGES:
        tagged = [n for n, name in enumerate(table.headers) if untagged(name).languages == (code,)]
        found = [n for n in tagged if not untagged(table.headers[n]).rest] or tagged
        if len(found) > 1:
            message = tr(
                "Several columns could hold the terms in {language}: {columns}. Keep one.",
                language=language_name(code),
                columns=", ".join(f"“{table.headers[n]}”" for n in found),
            )
            findings.append(table.finding(message))
        elif found:
            columns[code] = found[0]
    if findings:
        raise errors.BadInput(findings)
    if len(columns) < 2:
        message = tr("A glossary needs a column for each of two languages, headed de, fr or it.")
        raise table.refusal(message)
    return columns


def _terms(cell: str) -> list[str]:
    variants = (" ".join(each.split()) for each in _VARIANTS.split(_REMARK.sub("", cell)))
    return list(dict.fromkeys(filter(_WORD.search, variants)))


def _is_too_long(term: str) -> bool:
    return len(term) > limits.TERM_CHARACTERS or len(_WORD.findall(term)) > MOST_WORDS


def read_glossary(path: Path) -> tuple[list[Entry], list[errors.Finding]]:
    """The entries, and a warning for each row that is left out for want of a translation."""
    table = read_table(path, _HEADERS)
    if len(table) > MOST_ENTRIES:
        raise table.refusal(tr("A glossary can have at most {n:,} rows.", n=MOST_ENTRIES))
    columns, entries = _columns(table), dict[str, Entry]()
    findings, warnings = [], []
    for row in range(len(table)):
        entry = {
            code: terms for code, n in columns.items() if (terms := _terms(table.columns[n][row]))
        }
        for code in (code for code, terms in entry.items() if any(map(_is_too_long, terms))):
            message = tr(
                "A term can have at most {words} words and {characters} characters.",
                words=MOST_WORDS,
                characters=limits.TERM_CHARACTERS,
            )
            findings.append(table.finding(message, row, columns[code]))
        if len(entry) > 1:
            entries[repr(entry)] = entry
        elif entry:
            warnings.append(table.finding(tr("Left out: the term has no translation."), row))
    if findings:
        raise errors.BadInput(findings)
    if not entries:
        raise table.refusal(tr("No row has a term in two languages."))
    return list(entries.values()), warnings
