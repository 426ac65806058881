"""The record of what was sent where."""

from dataclasses import fields, replace
from itertools import starmap

from vaglio.domain.sendings import Errand, SendingRecord
from vaglio.store.project.database import Project

_COLUMNS = ", ".join(field.name for field in fields(SendingRecord))


def add_sending(project: Project, record: SendingRecord) -> int:
    return project.insert("sendings", **vars(record) | {"purpose": str(record.purpose)})


def count_sent(project: Project, sending: int) -> None:
    project.change("UPDATE sendings SET sent = sent + 1 WHERE id = ?", sending)


def load_sendings(project: Project) -> list[SendingRecord]:
    rows = project.rows(f"SELECT {_COLUMNS} FROM sendings ORDER BY at, id")
    return [
        replace(
            row,
            purpose=Errand(row.purpose),
            local=bool(row.local),
            pseudonymised=bool(row.pseudonymised),
        )
        for row in starmap(SendingRecord, rows)
    ]
