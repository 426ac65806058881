"""Rating in a spreadsheet instead of the window."""

from pathlib import Path
from typing import NamedTuple

from vaglio.actions.rating import RaterSession
from vaglio.domain.answers import Origin
from vaglio.domain.files import AnyPath
from vaglio.domain.i18n import later, tr
from vaglio.formats import sheet


class Filling(NamedTuple):
    """`changed` answers replace ones that the rater file already had."""

    new: int
    changed: int
    comments: int

    def __str__(self) -> str:
        wording = later(
            "New answers: {new:,}. Changed answers: {changed:,}. Comments: {comments:,}."
        )
        return tr(wording, **self._asdict())


def write_sheet(session: RaterSession, out: AnyPath) -> None:
    """Write the rater's blind tasks, in order, with their current answers."""
    tasks = ((task, session.response(task.position)) for task in session.tasks)
    sheet.write_sheet(Path(out), session.cover.grid, tasks)


def fill(session: RaterSession, filled: AnyPath, *, dry_run: bool = False) -> Filling:
    """Record a filled-in sheet and save: all of it, or nothing. Empty cells change nothing."""
    tasks = {task.token: task for task in session.tasks}
    asked = {token: task.criteria for token, task in tasks.items()}
    new = changed = comments = 0
    for token, response in sheet.read_sheet(Path(filled), session.cover.grid, asked).items():
        position = tasks[token].position
        before = session.response(position)
        for key, code in response.options.items():
            new += key not in before.options
            changed += before.options.get(key, code) != code
            if not dry_run:
                session.answer(position, key, code, origin=Origin.SHEET)
        if response.comment not in ("", before.comment):
            comments += 1
            if not dry_run:
                session.comment(position, response.comment, origin=Origin.SHEET)
    if not dry_run and not session.is_saved:
        session.save()
    return Filling(new, changed, comments)
