import json
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from office_files import archive, ods, ods_cell, ods_row, parts_of, write, xls, xlsx
from vaglio.domain import errors
from vaglio.formats.table import read_table, read_tables, table_from_text

KNOWN = {"document", "source", "output", "date"}
HEADER = ["document", "source"]
TEXTS = st.text(st.characters(codec="utf-8", exclude_categories=["Cc"]) | st.sampled_from('\n\t"'))


def rows_of(table):
    return [list(row) for row in zip(*table.columns, strict=True)]


def test_a_sheet_is_searched_and_numbered_as_csv_is(tmp_path):
    rows = [["Study"], [], ["", *HEADER], ["", "a", "x"], [], ["", *HEADER], ["", "b", "y"]]
    table = read_table(xlsx(tmp_path / "a.xlsx", Texts=rows), KNOWN)
    assert (table.headers, table.row_numbers, table.sheet) == (HEADER, [4, 7], "")
    assert rows_of(table) == [["a", "x"], ["b", "y"]]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (4.0, "4"),
        (0.1 + 0.2, "0.3"),
        (7561234567897, "7561234567897"),
        ("007", "007"),
        ((7, "000"), "007"),
        ((1.1, "0.00"), "1.10"),
        ((3.75, "0"), "3.75"),
        ((0.07, "0%"), "7%"),
        ((5, '0 "days"'), "5"),
        ((5, "[Red]General"), "5"),
        (True, "TRUE"),
        ((datetime(2026, 3, 4), "dd/mm/yyyy"), "2026-03-04"),
        ((datetime(2026, 3, 4, 14, 30), "m/d/yy h:mm"), "2026-03-04T14:30:00"),
        ((0.5, "hh:mm"), "12:00:00"),
        ((1.5, "[h]:mm"), "36:00:00"),
        ("one\r\ntwo", "one\ntwo"),
        ("_x000D_", "_x000D_"),
        ("CHF\u00a01’000.–", "CHF\u00a01’000.–"),
    ],
)
def test_a_cell_is_the_text_that_the_user_sees(tmp_path, cell, text):
    path = xlsx(tmp_path / "a.xlsx", Texts=[HEADER, ["a", cell]])
    assert read_table(path, KNOWN).columns[1] == [text]


def test_dates_counted_from_1904(tmp_path):
    book = openpyxl.Workbook()
    book.epoch = datetime(1904, 1, 1)
    for row in (HEADER, ["a", datetime(2026, 3, 4)]):
        book.active.append(row)
    book.save(path := tmp_path / "a.xlsx")
    assert read_table(path, KNOWN).columns[1] == ["2026-03-04"]


def test_merged_cells_fill_down_and_a_stray_cell_costs_one_column(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Title"], HEADER, ["a", "x"], [None, "y"], [], [None, "z"]):
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("A3:A5")
    book.active["XFD1048576"] = "!"
    book.save(path := tmp_path / "a.xlsx")
    assert read_table(path, KNOWN).columns[:2] == [["a", "a", "", ""], ["x", "y", "z", ""]]


def test_errors_and_uncomputed_formulas_are_all_reported(tmp_path):
    book = openpyxl.Workbook()
    for row in (HEADER, ["a", "#REF!"], ["b", "=A3"]):
        book.active.append(row)
    book.save(path := tmp_path / "a.xlsx")
    with pytest.raises(errors.BadInput, match=r"(?s)row 2, column “source”.*#REF!.*row 3.*formula"):
        read_table(path, KNOWN)


def test_a_formula_counts_only_once_it_has_been_computed(tmp_path):
    path = xlsx(tmp_path / "a.xlsx", Texts=[HEADER, ["a", "=1-1"]])
    with pytest.raises(errors.BadInput, match="no saved result"):
        read_table(path, KNOWN)
    archive(path, {n: p.replace(b'fullCalcOnLoad="1"', b"") for n, p in parts_of(path).items()})
    assert read_table(path, KNOWN).columns[1] == ["0"]


def test_notes_and_hidden_sheets_are_left_out(tmp_path):
    notes, texts = [["Date", "March"], ["By", "Anna"]], [HEADER, ["a", "x"]]
    path = xlsx(tmp_path / "a.xlsx", ["Old"], Notes=notes, Texts=texts, Old=texts, Empty=[])
    tables, warnings = read_tables(path, KNOWN)
    assert tables == [read_table(path, KNOWN)]
    assert (tables[0].sheet, rows_of(tables[0])) == ("", [["a", "x"]])
    assert ["“Old”" in warnings[0], "“Notes”" in warnings[1], len(warnings)] == [True, True, 2]


@pytest.mark.parametrize("header", [HEADER, ["foo", "bar"]])
def test_several_sheets_are_named(tmp_path, header):
    path = xlsx(tmp_path / "a.xlsx", One=[header, ["a", "x"]], Two=[header, ["b", "y"]])
    with pytest.raises(errors.BadInput, match="“One”, “Two”"):
        read_table(path, KNOWN)
    _, second = read_tables(path, KNOWN)[0]
    assert (second.file, second.sheet) == ("a.xlsx", "Two")
    assert str(second.finding("No.", 0)) == "a.xlsx, sheet “Two”, row 2: No."


def test_ods(tmp_path):
    number = 'office:value-type="float" office:value="{}"'.format
    rows = [
        ods_row("<table:table-cell/>", repeated=2),
        ods_row(*HEADER, '<table:table-cell table:number-columns-repeated="16000"/>'),
        ods_row(
            ods_cell("a", 'table:number-rows-spanned="2"'),
            'x<text:s text:c="2"/><text:span>y</text:span></text:p><text:p>z',
        ),
        ods_row("<table:covered-table-cell/>", ods_cell("1’234,50", number(1234.5))),
        ods_row(ods_cell("007", f'{number(7)} table:number-columns-repeated="2"'), repeated=2),
        ods_row(
            ods_cell("TRUE", number(1)),
            ods_cell("4.3.26", 'office:value-type="date" office:date-value="2026-03-04"'),
        ),
        ods_row("<table:table-cell/>", repeated=1_048_000),
    ]
    hidden = ods_row(*HEADER) + ods_row("old", "old")
    table = read_table(ods(tmp_path / "a.ods", "".join(rows), hidden), KNOWN)
    assert table.columns[0] == ["a", "a", "007", "007", "TRUE"]
    assert table.columns[1] == ["x  y\nz", "1234.5", "007", "007", "2026-03-04"]
    assert table.row_numbers == [4, 5, 6, 7, 8]


def test_ods_errors_and_uncomputed_formulas(tmp_path):
    formula = 'table:formula="of:=1/0"'
    row = ods_row(ods_cell("#DIV/0!", formula), f"<table:table-cell {formula}/>")
    with pytest.raises(errors.BadInput, match=r"(?s)#DIV/0!.*no saved result"):
        read_table(ods(tmp_path / "a.ods", ods_row(*HEADER) + row), KNOWN)


def test_xls(tmp_path):
    path = xls(tmp_path / "a.xls", [["Title"], HEADER, ["è", 4.0], ["", 0.5]], [(2, 3, 0, 0)])
    table = read_table(path, KNOWN)
    assert (rows_of(table), table.row_numbers) == ([["è", "4"], ["è", "0.5"]], [3, 4])
    with pytest.raises(errors.BadInput, match="#DIV/0!"):
        read_table(xls(path, [HEADER, ["a", b"\7"]]), KNOWN)


def test_json_lines_flatten_and_keep_their_line_numbers(tmp_path):
    text = (
        '{"id": 4.0, "translation": {"de": "a\u2028b", "it": null}}\r\n\r\n'
        '{"id": 1.10, "refs": ["x", "y"], "ok": true}\r\n'
    )
    table = read_table(write(tmp_path / "a.jsonl", text, "utf-8-sig"), KNOWN)
    assert table.headers == ["id", "translation.de", "translation.it", "refs.1", "refs.2", "ok"]
    assert rows_of(table) == [["4", "a\u2028b", "", "", "", ""], ["1.10", "", "", "x", "y", "true"]]
    assert table.row_numbers == [1, 3]


def test_every_bad_json_line_is_named(tmp_path):
    lines = ['{"a": 1}', '{"a": ', "[1]", '{"a": 1, "a": 2}', '{"a": "\\ud800"}']
    with pytest.raises(errors.BadInput) as refusal:
        read_table(write(tmp_path / "a.jsonl", "\n".join(lines)), KNOWN)
    assert [finding.row for finding in refusal.value.findings] == [2, 3, 4, 5]


@given(st.lists(TEXTS, min_size=1), st.sampled_from(["lines", "array", "wrapped"]))
def test_any_text_survives_json(tmp_path, texts, layout):
    records = [{"document": "a", "source": text} for text in texts]
    spelt = json.dumps({"data": records} if layout == "wrapped" else records, indent=1)
    if layout == "lines":
        spelt = "\n".join(map(json.dumps, records))
    assert read_table(write(tmp_path / "a.json", spelt), KNOWN).columns[1] == texts


def test_pasted_cells_keep_their_quotation_marks():
    text = 'document\tsource\r\na\t"Yes", he said\r\nb\t"one\n""two"""\r\nc\t"Yes"\r\nd\t"open\r\n'
    sources = table_from_text("Pasted", text, KNOWN).columns[1]
    assert sources == ['"Yes", he said', 'one\n"two"', '"Yes"', '"open']


def test_one_pasted_column_and_pasted_csv():
    assert table_from_text("Pasted", "source\na, b\nc, d", KNOWN).columns == [["a, b", "c, d"]]
    assert table_from_text("Pasted", "document;source\na;b", KNOWN).columns == [["a"], ["b"]]


def test_a_code_fence_is_no_row(tmp_path):
    table = read_table(write(tmp_path / "a.csv", "```csv\ndocument,source\na,b\n```\n"), KNOWN)
    assert (rows_of(table), table.row_numbers) == ([["a", "b"]], [3])


def test_a_long_run_of_digits_in_a_header_is_read():
    header = "1" * 500_000 + "x"
    assert table_from_text("t", f"{header}\tb\nc\td", KNOWN).headers == [header, "b"]
