"""Answers that reach the project without a rater file."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple

from vaglio.domain.answers import COMMENT, Answer, Kind, Origin
from vaglio.domain.rounds import Event, Purpose, Round
from vaglio.store.project.answers import OF_TOKEN, add_answers, settled_query
from vaglio.store.project.arbitration import refresh_digest
from vaglio.store.project.database import Project
from vaglio.store.project.rounds import record


class Owner(NamedTuple):
    """A rater in a round. `token` is the assignment's."""

    round: int
    rater: str
    token: str


def task_tokens(project: Project) -> dict[Owner, list[str]]:
    """Of every round, in each rater's order."""
    owners = """SELECT round, name, token FROM assignments
        JOIN raters ON raters.id = rater ORDER BY assignments.id"""
    tasks = f"SELECT token FROM tasks WHERE assignment = {OF_TOKEN} ORDER BY position"
    return {
        owner: [token for (token,) in project.rows(tasks, owner.token)]
        for owner in map(Owner._make, project.rows(owners))
    }


def asked(project: Project, round: Round, token: str) -> list[tuple[str, tuple[str, ...]]]:
    """The token and the criteria of each of an assignment's tasks, in order."""
    query = f"SELECT token, criteria FROM tasks WHERE assignment = {OF_TOKEN} ORDER BY position"
    keys = [criterion.key for criterion in round.grid.criteria]
    return [
        (task, tuple(key for bit, key in enumerate(keys) if mask >> bit & 1))
        for task, mask in project.rows(query, token)
    ]


def add_entries(project: Project, round: Round, token: str, entries: Sequence[Answer]) -> None:
    """As merging does: late once the round is closed, and an arbiter's count at once."""
    if not entries:
        return
    add_answers(project, token, entries, late=round.closed_at is not None)
    project.change("UPDATE assignments SET handed_in = 1 WHERE token = ?", token)
    if round.purpose == Purpose.ARBITRATION:
        refresh_digest(project, round)
        record(project, round, Event.VERDICTS_MERGED, len(entries))


def has_typed_answers(project: Project) -> bool:
    """Far quicker than `count_origins`."""
    query = "SELECT 1 FROM answers WHERE origin IN (?, ?) LIMIT 1"
    return bool(project.row(query, str(Origin.PAPER), str(Origin.SHEET)))


def count_origins(project: Project, round: Round) -> dict[Origin, int]:
    """Of the answers that count: not late, in conflict, to a control or by an excluded rater."""
    query = f"""SELECT origin, count(*)
        FROM ({settled_query(", min(origin) AS origin")}) JOIN tasks USING (assignment, position)
        WHERE value NOT NULL AND item < ?2
            AND assignment IN (SELECT id FROM assignments WHERE excluded IS NULL)
        GROUP BY origin"""
    return {Origin(origin): n for origin, n in project.rows(query, round.number, round.scored)}


def add_first_answers(
    project: Project, token: str, given: Iterable[tuple[int, str, str]], origin: Origin
) -> None:
    """Positions, criteria and values, for an assignment that has none yet.

    Nothing is replaced, so the ids can count up from one that the token gives.
    """
    (number,) = project.row(f"SELECT {OF_TOKEN}", token)
    first = int.from_bytes(sha256(token.encode()).digest()[:8]) >> 2
    kind = f"iif(?2 = '{COMMENT}', '{Kind.COMMENT}', '{Kind.OPTION}')"
    project.insert_rows(
        f"""INSERT INTO answers
        VALUES ({number}, ?1, ?2, ?4, {kind}, ?3, NULL, 0, '', '{origin}', 0)""",
        ((*answer, identity) for identity, answer in enumerate(given, first)),
    )
    project.change("UPDATE assignments SET handed_in = 1 WHERE id = ?", number)
    if origin == Origin.SIMULATED:
        query = """UPDATE rounds SET simulated = 1
            WHERE number = (SELECT round FROM assignments WHERE id = ?)"""
        project.change(query, number)


def set_time_taken(project: Project, token: str, seconds: float) -> None:
    query = "UPDATE assignments SET elapsed_ms = ? WHERE token = ?"
    project.change(query, round(seconds * 1000), token)
