"""A round's current marks and titles."""

from itertools import groupby
from operator import itemgetter

from vaglio.domain.answers import Answer, AnswerLog, Kind, Response
from vaglio.domain.rounds import Round
from vaglio.store.project.database import Project
from vaglio.store.rater_file import ANSWER_COLUMNS


def annotations(project: Project, round: Round) -> dict[tuple[int, int, int], Response]:
    """By assignment, position and item. Late ones and those on hidden controls are left out."""
    rows = project.rows(
        f"""SELECT assignment, item, {ANSWER_COLUMNS}
        FROM answers INDEXED BY words JOIN tasks USING (assignment, position)
        WHERE assignment IN (SELECT id FROM assignments WHERE round = ?) AND item < ? AND NOT late
            AND kind != '{Kind.OPTION}' AND kind IN ('{Kind.MARK}', '{Kind.TITLE}')
        ORDER BY assignment, position""",
        *(round.number, round.scored),
    )
    return {
        (assignment, position, item): AnswerLog(Answer(*row[2:]) for row in log).response(position)
        for (assignment, item, position), log in groupby(rows, itemgetter(0, 1, 2))
    }
