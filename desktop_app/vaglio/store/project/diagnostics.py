"""Raters' order and time, and their exclusion."""

from collections.abc import Iterator

from vaglio.domain.rounds import Round
from vaglio.store.project.database import Project


def packed_tasks(project: Project, round: Round) -> Iterator[tuple[int, str]]:
    """An assignment, and each task's position, item and active time, all joined by commas.

    Time spent on corrections and comments counts too.
    """
    query = """SELECT assignment, group_concat(position || ',' || item || ',' || spent)
        FROM (
            SELECT assignment, position, sum(active_ms) AS spent FROM answers
            WHERE assignment IN (SELECT id FROM assignments WHERE round = ?) AND NOT late
            GROUP BY assignment, position ORDER BY assignment, position
        ) JOIN tasks USING (assignment, position) GROUP BY assignment"""
    return project.db.execute(query, [round.number])


def exclusion_reasons(project: Project, round: Round) -> dict[int, str]:
    """By assignment."""
    query = "SELECT id, excluded FROM assignments WHERE round = ? AND excluded NOT NULL"
    return dict(project.rows(query, round.number))


def set_excluded(project: Project, assignment: int, reason: str | None) -> None:
    project.change("UPDATE assignments SET excluded = ? WHERE id = ?", reason, assignment)
