"""A basic vocabulary as people have it: lines, a table, or running text copied from a PDF."""

import csv
import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from vaglio.domain import errors
from vaglio.domain.i18n import quoted, tr
from vaglio.domain.names import first_few
from vaglio.domain.readability import LIST_BYTES, LIST_WORDS, WordList, spelling
from vaglio.formats.columns import plain
from vaglio.formats.file_kinds import decode, read_content, refusal, with_newlines
from vaglio.formats.table_rows import HEADER_SEARCH_ROWS
from vaglio.formats.workbook import WORKBOOK_SUFFIXES, Workbook

LIST_SUFFIXES = (".txt", ".csv", ".tsv", *WORKBOOK_SUFFIXES)

_WIDEST_TABLE = 50
_WORD_HEADER = re.compile(
    r"lemm(?:as?|i)|parol[ae]|voc(?:e|i|abol[oi])|termin[ei]|words?|headword|wort|mots?|lemme"
)
_OTHER_HEADER = re.compile(r"pos$|categ|marca|fascia|trad|transl|defini|signific|esempi|not[ae]")
_CATEGORY = re.compile(
    r"fo|au|ad|sostantivo|nome|verbo|aggettivo|avverbio|articolo|pronome|preposizione|congiunzione"
    r"|interiezione|noun|verb|adjective|adverb|adj|adv|agg|avv|s|n|v|m|f|e|sm|sf|sigla"
    r"|fondamentale|alto|uso|alta|disponibilità"
)
_GRAMMAR = re.compile(
    r"\w*\.\w.*|(?:[smfvnp]|agg|avv|art|prep|cong|pron|inter|loc|tr|intr|inv|pl|sing|sost|num|pass"
    r"|pres|poss|pers|rel|indef|dimostr|interr|escl|det|indet|simb|abbr|comm|lat|ingl|fr)\."
)
_WORD = re.compile(r"[^\W\d_]++(?:['-][^\W\d_]++)*+'?")
_AROUND = '0123456789⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉.:_*#•-–"“”«»[]{}()\ufeff'
_WRAPPING = ("sep=", "```")
_ASIDE = re.compile(r"\([^()]*\)")
_BROKEN_WORD = re.compile(r"(?<=\w)[-\xad]\n(?=[a-zàèéìòù])")
# An Italian spreadsheet takes these two words for truth values.
_RETYPED = {"TRUE": "vero", "FALSE": "falso"}

Rows = list[list[str]]


def read_word_list(path: Path) -> tuple[WordList, list[str]]:
    """The list, and warnings."""
    content, warnings = read_content(path, LIST_BYTES, LIST_SUFFIXES), list[str]()
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        workbook = Workbook(path, content, ())
        warnings += workbook.warnings
        sheets = [
            [
                [_RETYPED.get(c, c) for c in row]
                for row in [t.headers, *zip(*t.columns, strict=True)]
            ]
            for t in workbook.tables()
        ]
    else:
        otherwise = tr("This is not a text file. Save the list as text, CSV or Excel.")
        sheets = [_text_rows(with_newlines(decode(path.name, content, otherwise)))]
    entries = [entry for rows in sheets for entry in _listed(rows, warnings)]
    words = {entry for entry in entries if _WORD.fullmatch(entry)}
    if not words:
        message = tr("No words were found. Give one on each line, or separate them with commas.")
        raise refusal(path.name, message)
    if len(words) > LIST_WORDS:
        raise errors.OverLimit(count=len(words), what=tr("words"), limit=LIST_WORDS)
    if others := [entry[:40] for entry in dict.fromkeys(entries) if entry not in words]:
        wording = tr(
            "Entries that are not single words were left out ({n:,}): {entries}.",
            n=len(others),
            entries=first_few([quoted(entry) for entry in others], 4),
        )
        warnings.append(wording)
    return WordList(path.name, tuple(sorted(words))), list(dict.fromkeys(warnings))


def _text_rows(text: str) -> Rows:
    if text.count(",") > text.count("\n"):
        text = _BROKEN_WORD.sub("", text)
    lines = [each for each in text.split("\n") if each.strip() and not each.startswith(_WRAPPING)]
    separator = max("\t;|,", key=lambda sign: sum(sign in line for line in lines))
    csv.field_size_limit(max(csv.field_size_limit(), LIST_BYTES))
    # Line by line, so that a stray quotation mark cannot swallow the rest.
    return [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines]


def _entries(cell: str) -> Iterator[str]:
    """Without homograph numbers and grammar: `1abbonare v.tr.` gives `abbonare`."""
    for piece in re.split("[,;/\n]", _ASIDE.sub(" ", spelling(cell))):
        tokens = [token for token in piece.split() if any(map(str.isalpha, token))]
        if tokens and not _GRAMMAR.fullmatch(tokens[0].strip('"')):
            rest = [t for t in tokens[1:] if "." not in t and not _CATEGORY.fullmatch(t)]
            yield " ".join(tokens) if rest else tokens[0].strip(_AROUND)


def _listed(rows: Rows, warnings: list[str]) -> list[str]:
    """The entries of the column that a header names, or else of all that hold words."""
    if max(map(len, rows), default=0) > _WIDEST_TABLE:
        rows = [[cell] for row in rows for cell in row]
    start, named = _header(rows)
    columns = [
        [entry for cell in column if cell for entry in _entries(cell)]
        for column in zip_longest(*rows[start + 1 :], fillvalue="")
    ]
    most = max((len(set(column)) for column in columns), default=0)
    wordy = [column for column in columns if _holds_words(column, most)]
    if named is not None:
        header = [plain(cell) for cell in rows[start] if cell.strip()]
        if len(wordy) < max(len(header), 2) or any(map(_OTHER_HEADER.match, header)):
            return columns[named] if named < len(columns) else []
    if len(wordy) > 1:
        warnings.append(
            tr("Words were taken from every column. To use only one, give it the header “lemma”.")
        )
    first = [entry for cell in rows[start] for entry in _entries(cell)] if named is not None else []
    return first + [entry for column in wordy or columns[:1] for entry in column]


def _header(rows: Rows) -> tuple[int, int | None]:
    """Its row, or -1, and the column of the words. Titles can stand above it."""
    is_top = True
    for number, row in enumerate(rows[:HEADER_SEARCH_ROWS]):
        cells = [spelling(cell).strip() for cell in row]
        named = [n for n, cell in enumerate(cells) if _WORD_HEADER.fullmatch(plain(cell))]
        is_plain = not any(cell.isdigit() or _GRAMMAR.fullmatch(cell) for cell in cells)
        if named and is_plain and (is_top or (number < 3 and any(map(_OTHER_HEADER.match, cells)))):
            return number, min(named, key=lambda n: "lemm" not in cells[n])
        is_title = sum(map(bool, cells)) < 3 and any(" " in cell or ":" in cell for cell in cells)
        is_top &= is_title or not any(cells)
    return -1, None


def _holds_words(column: list[str], most_distinct: int) -> bool:
    """A column of categories repeats itself."""
    distinct = set(column)
    is_varied = len(distinct) == most_distinct or 2 * len(distinct) > len(column)
    return is_varied and not all(_CATEGORY.fullmatch(entry) for entry in distinct)
