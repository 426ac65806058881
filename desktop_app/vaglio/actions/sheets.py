"""Rating in a spreadsheet or on paper, instead of the window."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from vaglio.actions.rating import RaterSession
from vaglio.domain import errors
from vaglio.domain.answers import Origin, Task
from vaglio.domain.files import AnyPath, require_suffix, staged
from vaglio.domain.i18n import speaking, tr
from vaglio.domain.passphrases import not_encrypted
from vaglio.formats import sheet
from vaglio.formats.table_writer import write_table
from vaglio.report.booklet_text import Papers, instructions
from vaglio.report.wording import lacking_signs, simulated_notice
from vaglio.text.counts import length

PRINTED_TASKS = 10_000


class Filling(NamedTuple):
    """`changed` answers replace ones that the rater file already had."""

    new: int
    changed: int
    comments: int
    unread: Sequence[str] = ()

    def __str__(self) -> str:
        counts = tr(
            "New answers: {new:,}. Changed answers: {changed:,}. Comments: {comments:,}.",
            new=self.new,
            changed=self.changed,
            comments=self.comments,
        )
        unread = tr("Columns not read: {names}.", names=", ".join(self.unread))
        return f"{counts} {unread}" if self.unread else counts


def write_sheet(session: RaterSession, out: AnyPath) -> list[str]:
    """Write the rater's blind tasks, in order, with their current answers. Returns warnings.

    The ending of `out` chooses CSV, a workbook or a booklet.
    """
    require_suffix(path := Path(out), ".csv", ".xlsx", ".pdf")
    tasks = [(task, session.response(task.position)) for task in session.tasks]
    papers = Papers(session.cover, tasks, simulated_notice() if session.is_simulated else "")
    warnings = [not_encrypted(out)] if session.key else []
    if path.suffix.lower() == ".pdf":
        require_printable(len(tasks))
        return print_booklets(path, [papers])[1] + warnings
    if sheet.is_sheet_of(path, _by_token(session)) and _has_news(session, out):
        raise errors.UnrecordedSheet(path=out)
    if path.suffix.lower() == ".csv":
        write_table(path, *sheet.sheet_rows(session.cover, tasks))
    else:
        with staged(path, replace=True) as draft:
            draft.write_bytes(workbook_of(papers))
    return warnings


def require_printable(tasks: int) -> None:
    if tasks > PRINTED_TASKS:
        raise errors.OverLimit(count=tasks, what=tr("tasks in one PDF"), limit=PRINTED_TASKS)


def print_booklets(
    path: Path, booklets: Iterable[Papers], *, two_sided: bool = False
) -> tuple[int, list[str]]:
    """Returns the number of pages, and warnings."""
    from vaglio.report.booklet import render

    content, pages, unprintable = render(booklets, length, two_sided=two_sided)
    with staged(path, replace=True) as draft:
        draft.write_bytes(content)
    return pages, lacking_signs(unprintable)


def workbook_of(papers: Papers) -> bytes:
    from vaglio.formats.sheet_workbook import workbook

    cover = papers.cover
    with speaking(cover.grid.language):
        how = tr(
            "On the first sheet, give one answer in each yellow cell, or leave it empty if you "
            "cannot answer. Comments are optional. Change nothing else, then save the file and "
            "send it back."
        )
        passages = [(f"{cover.rater} · {cover.grid.title}", True), (how, False)]
        for text, sign, is_heading in instructions(papers, by_code=True):
            passages.append((f"{sign}   {text}".lstrip(), is_heading))
        return workbook(cover.grid, *sheet.sheet_rows(cover, papers.tasks), passages)


def _by_token(session: RaterSession) -> dict[str, Task]:
    return {task.token: task for task in session.tasks}


def _has_news(session: RaterSession, filled: AnyPath) -> bool:
    try:
        return any(fill(session, filled, dry_run=True)[:3])
    except errors.BadInput:
        return True


def fill(session: RaterSession, filled: AnyPath, *, dry_run: bool = False) -> Filling:
    """Record a filled-in sheet and save: all of it, or nothing. Empty cells change nothing."""
    tasks = _by_token(session)
    responses, unread = sheet.read_sheet(sheet.open_sheet(Path(filled)), session.cover, tasks)
    new = changed = comments = 0
    for token, response in responses.items():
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
        for key, text in response.rules.items():
            comments += text != before.rules.get(key)
            if not dry_run:
                session.rule(position, key, text, origin=Origin.SHEET)
    if not dry_run and not session.is_saved:
        session.save()
    return Filling(new, changed, comments, tuple(unread))
