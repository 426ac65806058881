"""Tidy tables for other programs."""

from collections.abc import Iterator
from dataclasses import astuple, fields
from itertools import chain
from pathlib import Path
from typing import Any

from vaglio.actions.projects import find_round
from vaglio.actions.results import results, unlock_key
from vaglio.domain import errors
from vaglio.domain.corpus import RunKey
from vaglio.domain.files import AnyPath, require_suffix
from vaglio.domain.i18n import tr
from vaglio.domain.results import Difference, Mean
from vaglio.domain.rounds import Round
from vaglio.formats import corpus_table
from vaglio.formats.table_writer import write_table
from vaglio.store.project import answers, corpora, rounds
from vaglio.store.project.database import Project

EXPORTS = ("answers", "corpus", "results", "differences")
_ANSWER_HEADERS = (
    *("document", "segment", "system", "run", "item", "rater", "group", "criterion", "value"),
    *("comment", "position", "active_seconds", "given_at", "origin"),
)


def export(project: Project, table: str, out: AnyPath, *, round: int | None = None) -> list[str]:
    """Write one of `EXPORTS` as CSV or XLSX. Returns warnings."""
    if table not in EXPORTS:
        raise errors.UnknownChoice(what=tr("table"), name=table, choices=", ".join(EXPORTS))
    path = Path(out)
    require_suffix(path, ".csv", ".xlsx")
    if table == "corpus":
        with project.transaction():
            version = find_round(project, round).corpus_version if round else None
            corpus = corpora.load_corpus(project, version)
        write_table(path, corpus_table.ROLES, corpus_table.corpus_rows(corpus))
        return []
    chosen = find_round(project, round)
    if table == "answers":
        # The journal has the key's use before anything is written with it.
        with project.transaction():
            key = unlock_key(project, chosen) if chosen.closed_at else {}
        with project.transaction():
            write_table(path, _ANSWER_HEADERS, _answer_rows(project, chosen, key))
        return [] if key else [tr("The round is open, so the column “system” is left empty.")]
    found = results(project, round=round)
    kind, rows = (Mean, found.means) if table == "results" else (Difference, found.differences)
    label = ("simulated",) * chosen.simulated
    headers = [*(field.name for field in fields(kind)), *("origin" for _ in label)]
    write_table(path, headers, (astuple(row) + label for row in rows))
    return []


def _answer_rows(
    project: Project, round: Round, key: dict[RunKey, list[int]]
) -> Iterator[tuple[object, ...]]:
    """An output that several runs share has a row for each, under one `item`."""
    originals = rounds.item_originals(project, round)
    raters = {number: (name, group) for number, name, group, _ in rounds.roster(project, round)}
    makers: dict[int, list[RunKey]] = {}
    for run, items in key.items():
        for item in items:
            makers.setdefault(item, []).append(run)
    comments = answers.comments(project, round)
    unwritten = set(comments)

    def comments_alone() -> Iterator[Any]:
        yield from ((*task, "", "", 0, "", "") for task in sorted(unwritten))

    for row in chain(answers.option_rows(project, round), comments_alone()):
        task = assignment, position, item = row[:3]
        criterion, value, active_ms, given_at, origin = row[3:]
        unwritten.discard(task)
        rest = (comments.get(task, ""), position + 1, active_ms / 1000, given_at, origin)
        for run in makers.get(item, [RunKey("", "")]):
            yield (*originals[item], *run, item + 1, *raters[assignment], criterion, value, *rest)
