"""A round's current answers, and what follows from them."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

from vaglio.domain.answers import Answer, Kind, Response
from vaglio.domain.rounds import RaterStatus, Round, rater_code
from vaglio.store.project.database import Project
from vaglio.store.project.remembering import remembered
from vaglio.store.project.rounds import roster
from vaglio.store.rater_file import ANSWER_COLUMNS

# `AnswerLog` holds this rule for one rater in memory; a property test keeps the two equal.
_CURRENT = """NOT late AND answers.value NOT NULL AND id NOT IN (
    SELECT old.value FROM answers INDEXED BY corrections, json_each(replaces) AS old
    WHERE late = 0 AND replaces NOT NULL
)"""
_OF_ROUND = "assignment IN (SELECT id FROM assignments WHERE round = ?1)"
OF_TOKEN = "(SELECT id FROM assignments WHERE token = ?)"


def settled_query(more: str = "", among: str = _OF_ROUND) -> str:
    """One row for each question answered. Where two copies differ, `value` is NULL.

    The order is the table's own. Stating it spares a sort to a query that groups by assignment.
    """
    return f"""SELECT assignment, position, criterion,
            iif(min(value) = max(value), min(value), NULL) AS value {more}
        FROM answers WHERE {among} AND kind = '{Kind.OPTION}' AND {_CURRENT}
        GROUP BY assignment, position, criterion ORDER BY assignment, position, criterion"""


def count_conflicts(project: Project, assignment: int) -> int:
    query = f"SELECT count(*) - count(value) FROM ({settled_query(among='assignment = ?1')})"
    return int(project.row(query, assignment)[0])


def rater_statuses(project: Project, round: Round) -> list[RaterStatus]:
    query = f"""SELECT assignment, count(value), count(*) - count(value)
        FROM ({settled_query()}) GROUP BY assignment"""
    counts = {number: found for number, *found in project.rows(query, round.number)}
    return [
        _status(project, number, rater, group, *counts.get(number, (0, 0)))
        for number, rater, group, _ in roster(project, round)
    ]


def _status(
    project: Project, number: int, rater: str, group: str | None, answered: int, conflicts: int
) -> RaterStatus:
    (own,) = project.db.query("SELECT * FROM assignments WHERE id = ?", [number])
    entries, late, active_ms = project.row(
        "SELECT count(*), total(late), total(active_ms) FROM answers WHERE assignment = ?", number
    )
    masks = project.rows(
        "SELECT criteria, count(*) FROM tasks WHERE assignment = ? GROUP BY 1", number
    )
    started = bool(own["started"] or entries)
    return RaterStatus(
        rater=rater,
        code=rater_code(own["code"]),
        group=group,
        tasks=sum(tasks for _, tasks in masks),
        answered=answered,
        expected=sum(mask.bit_count() * tasks for mask, tasks in masks),
        conflicts=conflicts,
        late=int(late),
        active_minutes=active_ms / 60_000,
        handed_in=bool(own["handed_in"]),
        file=own["file"],
        started=started,
        elapsed_minutes=own["elapsed_ms"] / 60_000,
        extra_minutes=own["extra_minutes"],
        absent=bool(own["absent"]) and not started,
        excluded=own["excluded"],
    )


def packed_options(
    project: Project, round: Round, *, controls: bool = False
) -> Sequence[tuple[int, str, str, str]]:
    """An assignment, a criterion, an option, and the items that got it, joined by commas.

    A million answers cross into Python as a few thousand strings. They are those to the scored
    items, or else to the hidden `controls`.
    """
    return _packed_options(project, round.number, round.scored, controls)


@remembered
def _packed_options(project: Project, number: int, scored: int, controls: bool) -> Sequence[Any]:
    query = f"""SELECT assignment, criterion, value, group_concat(item)
        FROM ({settled_query()}) JOIN tasks USING (assignment, position)
        WHERE value NOT NULL AND (item >= ?2) = ?3 GROUP BY assignment, criterion, value"""
    return tuple(project.rows(query, number, scored, controls))


def conflict_rows(project: Project, round: Round) -> list[tuple[str, str, int, int, str, str]]:
    """Rater, task token, position, item, criterion, and the values joined by spaces."""
    return project.rows(
        f"""SELECT name, tasks.token, position, item, criterion, given
        FROM ({settled_query(", group_concat(value, ' ') AS given")})
        JOIN tasks USING (assignment, position)
        JOIN assignments ON assignments.id = assignment JOIN raters ON raters.id = rater
        WHERE value IS NULL ORDER BY assignment, position, criterion""",
        round.number,
    )


def option_rows(project: Project, round: Round) -> Iterator[Any]:
    """Assignment, position, item, criterion, value, active time, time given and origin."""
    more = ", total(active_ms) AS active_ms, max(given_at) AS given_at, min(origin) AS origin"
    query = f"""SELECT assignment, position, item, criterion, value, active_ms, given_at, origin
        FROM ({settled_query(more)}) JOIN tasks USING (assignment, position)
        WHERE value NOT NULL AND item < ?2"""
    return project.db.execute(query, [round.number, round.scored])


def words(project: Project, round: Round) -> dict[tuple[int, int, int], Response]:
    """Comments, rules and key terms, by assignment, position and item."""
    found: dict[tuple[int, int, int], list[tuple[str, str]]] = {}
    for assignment, position, item, criterion, text in project.rows(
        f"""SELECT assignment, position, item, criterion, value
        FROM answers INDEXED BY words JOIN tasks USING (assignment, position)
        WHERE {_OF_ROUND} AND kind != '{Kind.OPTION}' AND kind != '{Kind.MARK}' AND {_CURRENT}
            AND item < ?2
        ORDER BY 1, 2""",
        *(round.number, round.scored),
    ):
        found.setdefault((assignment, position, item), []).append((criterion, text))
    return {task: Response.of(given) for task, given in found.items()}


def answers_of(project: Project, token: str, *, with_late: bool) -> list[Answer]:
    """The whole log of the assignment with this token."""
    query = f"SELECT {ANSWER_COLUMNS} FROM answers WHERE assignment = {OF_TOKEN} AND late <= ?"
    return list(map(Answer._make, project.rows(query, token, with_late)))


def answers_to(project: Project, token: str, position: int) -> list[Answer]:
    """One task's log."""
    query = f"SELECT {ANSWER_COLUMNS} FROM answers WHERE assignment = {OF_TOKEN} AND position = ?"
    return list(map(Answer._make, project.rows(query, token, position)))


def add_answers(
    project: Project, token: str, answers: Sequence[Answer], *, late: bool = False
) -> None:
    places = ", ".join("?" * len(Answer._fields))
    project.insert_rows(
        f"INSERT INTO answers VALUES ({OF_TOKEN}, {places}, ?)",
        ((token, *answer, late) for answer in answers),
    )


def admit_late(project: Project, round: Round) -> int:
    return project.change(f"UPDATE answers SET late = 0 WHERE late AND {_OF_ROUND}", round.number)


def closure_digest(project: Project, round: Round) -> str:
    """Of who said what about which item, so the order of merging plays no part."""
    digest = hashlib.sha256()
    places = {row[0]: place for place, row in enumerate(roster(project, round))}
    for assignment, criterion, value, items in packed_options(project, round):
        in_order = ",".join(sorted(items.split(",")))
        digest.update(f"{places[assignment]} {criterion} {value} {in_order}\n".encode())
    return digest.hexdigest()


def count_entries(project: Project) -> int:
    return int(project.row("SELECT count(*) FROM answers")[0])
