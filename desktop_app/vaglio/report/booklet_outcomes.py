"""What came of writing booklets and sheets, and of taking them back."""

from collections.abc import Sequence
from typing import Any

from vaglio.domain.i18n import tr, trn
from vaglio.report.tables import Column, TextTable, figure, table_of


def booklets_written(path: object, booklets: int, pages: int) -> str:
    return trn(
        "Wrote {n} booklet to “{path}”, on {pages:,} pages.",
        "Wrote {n} booklets to “{path}”, on {pages:,} pages. Each starts on a fresh sheet when "
        "printed on both sides.",
        booklets,
        path=path,
        pages=pages,
    )


def sheets_written(path: object, sheets: int) -> str:
    return trn("Wrote {n} sheet to “{path}”.", "Wrote {n} sheets to “{path}”.", sheets, path=path)


def entered_table(rows: Sequence[Any]) -> TextTable:
    def outcome(row: Any) -> str:
        if row.refused:
            return tr("Refused")
        if row.late:
            return tr("Kept as late")
        return tr("Recorded") if _changes(row) else tr("Nothing new")

    return table_of(
        rows,
        Column(tr("File"), lambda row: row.file and row.file.name),
        Column(tr("Rater"), lambda row: row.rater),
        figure(tr("Round"), lambda row: row.round),
        figure(tr("New"), lambda row: None if row.refused else row.new),
        figure(tr("Changed"), lambda row: row.changed or None),
        figure(tr("Erased"), lambda row: row.erased or None),
        figure(tr("Comments"), lambda row: row.comments or None),
        figure(tr("Not replaced"), lambda row: row.kept or None),
        figure(tr("Missing"), lambda row: None if row.refused else row.missing),
        Column(tr("Outcome"), outcome),
    )


def _changes(row: Any) -> int:
    return int(row.new + row.changed + row.erased + row.comments)


def entered_summary(rows: Sequence[Any]) -> str:
    def total(name: str) -> int:
        return sum(getattr(row, name) for row in rows)

    counts = [
        ("new", trn("{n} new answer", "{n} new answers", total("new"))),
        ("changed", trn("{n} answer changed", "{n} answers changed", total("changed"))),
        ("erased", trn("{n} answer erased", "{n} answers erased", total("erased"))),
        ("comments", trn("{n} comment", "{n} comments", total("comments"))),
        ("kept", trn("{n} answer not replaced", "{n} answers not replaced", total("kept"))),
        ("missing", trn("{n} answer missing", "{n} answers missing", total("missing"))),
    ]
    parts = [] if any(map(_changes, rows)) else [tr("nothing new")]
    summary = ", ".join(parts + [text for name, text in counts if total(name)]) + "."
    late = tr("The round is closed, so they count only once late answers are admitted.")
    return f"{summary} {late}" if total("late") else summary
