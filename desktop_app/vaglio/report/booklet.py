"""Blind booklets, one after the other in a PDF."""

import io
from collections.abc import Iterable
from typing import Any, NamedTuple

from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from vaglio.domain.i18n import speaking, tr, trn
from vaglio.domain.task_codes import codes_of
from vaglio.report.booklet_pages import WIDTH, Band, Flow, Page, Setter, draw, height_of, joined
from vaglio.report.booklet_tasks import TaskSetter
from vaglio.report.booklet_text import Length, Papers, instructions
from vaglio.report.typesetting import REGULAR

_SIZES, _INDENT = (9.5, 9, 8.5), 22
_HEADING_ROOM = 90
_HEADER_Y = -22


class Printed(NamedTuple):
    content: bytes
    pages: int
    unprintable: list[str]


def render(booklets: Iterable[Papers], length: Length, *, two_sided: bool) -> Printed:
    """With `two_sided`, no booklet starts on the back of another."""
    content, setter, pages = io.BytesIO(), Setter(), 0
    font: Any = REGULAR  # Or Helvetica is listed, and not embedded.
    canvas = Canvas(content, A4, invariant=True, initialFontName=font)
    canvas.setTitle("Vaglio")
    canvas.setCreator("Vaglio")
    canvas.setAuthor("")
    canvas.setSubject("")
    for papers in booklets:
        canvas.bookmarkPage(str(pages))
        canvas.addOutlineEntry(papers.cover.rater, str(pages))
        with speaking(papers.cover.grid.language):
            for page in _pages(papers, setter, length, two_sided):
                draw(canvas, page)
                pages += 1
    canvas.save()
    return Printed(content.getvalue(), pages, setter.unprintable)


def _pages(papers: Papers, setter: Setter, length: Length, two_sided: bool) -> list[Page]:
    # The largest type among those that need the fewest pages.
    flow = min((_opening(papers, setter, size) for size in _SIZES), key=lambda f: len(f.pages))
    tasks = TaskSetter(setter, papers.cover, length)
    flow.new_page()
    codes = codes_of(task.token for task, _ in papers.tasks)
    for (task, given), code in zip(papers.tasks, codes, strict=True):
        tasks.add(flow, task, code, given)
    if two_sided and len(flow.pages) % 2:
        flow.new_page()
        flow.add([setter.lines(tr("This page is left blank."), _SIZES[0])])
    name = " · ".join(
        filter(None, [papers.cover.rater, papers.round, papers.notice and tr("Simulated answers")])
    )
    for number, page in enumerate(flow.pages, 1):
        place = tr("Page {n:,} of {pages:,}", n=number, pages=len(flow.pages))
        right = Band(0, [setter.to_the_right(place, 9, 9)])
        page.insert(0, (_HEADER_Y, joined(setter.lines(name, 9, 0, WIDTH - 90), [right])))
    return flow.pages


def _opening(papers: Papers, setter: Setter, size: float) -> Flow:
    flow, lines, cover = Flow(), setter.lines, papers.cover
    how = (
        trn("This booklet has {n} task.", "This booklet has {n} tasks.", len(papers.tasks)),
        tr(
            "Give one answer for each criterion. To change it, black it out and give another. "
            "Leave it blank if you cannot answer."
        ),
    )
    flow.add([[*lines(cover.rater, 22, bold=True), *lines(cover.grid.title, 13), Band(8)]])
    flow.add([[*lines(" ".join(how), size, bold=True), Band(5)]])
    for text, sign, is_heading in instructions(papers):
        if is_heading:
            flow.need(_HEADING_ROOM)
            flow.add([[Band(8), *lines(text, 12, bold=True), Band(2)]])
            continue
        x = _INDENT if sign else 0
        block = [lines(sign, size, bold=True), [*lines(text, size, x, WIDTH - x), Band(size / 4)]]
        flow.need(min(height_of([block]), _HEADING_ROOM))
        flow.add(block)
    return flow
