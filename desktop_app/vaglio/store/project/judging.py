"""Judges, their prompts and their raw replies."""

from collections.abc import Iterable
from typing import NamedTuple

from vaglio.domain.judging import Judge
from vaglio.store.project.database import Project


class StoredReply(NamedTuple):
    repeat: int
    position: int
    text: str
    cut_off: bool
    read: int
    at: str
    seconds: float | None
    served_by: str
    with_schema: bool


def add_judge(project: Project, judge: Judge, texts: Iterable[str]) -> None:
    project.insert("judges", **{name: v for name, v in vars(judge).items() if name != "panel"})
    rows = ((judge.round, position, text) for position, text in enumerate(texts))
    project.insert_rows("INSERT INTO judge_prompts VALUES (?, ?, ?)", rows)


def load_judges(project: Project) -> list[Judge]:
    query = """SELECT round, panel, model, parameters, destination, by_hand, local, repeats,
        instructions FROM judges JOIN rounds ON number = round ORDER BY round"""
    return [
        Judge(round, panel, model, parameters, where, bool(by_hand), bool(local), *rest)
        for round, panel, model, parameters, where, by_hand, local, *rest in project.rows(query)
    ]


def prompt_texts(project: Project, judge: Judge) -> list[str]:
    query = "SELECT text FROM judge_prompts WHERE round = ? ORDER BY position"
    return [text for (text,) in project.rows(query, judge.round)]


def add_reply(project: Project, judge: Judge, reply: StoredReply) -> None:
    query = "INSERT INTO judge_replies VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    project.change(query, judge.round, *reply)


def load_replies(project: Project, judge: Judge) -> list[StoredReply]:
    """Oldest first."""
    columns = ", ".join(StoredReply._fields)
    query = f"SELECT {columns} FROM judge_replies WHERE round = ? ORDER BY id"
    return list(map(StoredReply._make, project.rows(query, judge.round)))
