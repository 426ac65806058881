"""A group's blind tasks as a web form, and the Google Apps Script that builds it."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from operator import itemgetter
from typing import NamedTuple

from vaglio.domain.answers import Task
from vaglio.domain.bundled import RESOURCES
from vaglio.domain.context import Context
from vaglio.domain.form_titles import COMMENT_KEY, PARTICIPANT_MARK, marked
from vaglio.domain.grid import Criterion, Grid, Option
from vaglio.domain.i18n import labelled, tr
from vaglio.report.booklet_text import Length, Papers, Passage, instructions

_PARTICIPANT = r"\s*\w{24}(@\S+)?\s*"  # Prolific also gives its ids as e-mail addresses.


class Part(NamedTuple):
    """resources/web_form.gs has the kinds."""

    kind: str
    title: str
    text: str = ""
    choices: Sequence[str] = ()
    pattern: str = ""


def script(papers: Papers, codes: Sequence[str], completion_code: str, length: Length) -> str:
    """Texts stand only in JSON, which is all ASCII, so none can become code."""
    grid, passages = papers.cover.grid, instructions(papers, by_code=True)
    sections = zip(accumulate(p.is_heading for p in passages), passages, strict=True)
    opening, *criteria = ([p for _, p in own] for _, own in groupby(sections, itemgetter(0)))
    if opening[0].is_heading:
        opening, criteria = [], [opening, *criteria]
    parts = [Part("passage", heading.text, _joined(rest)) for heading, *rest in criteria]
    parts.append(Part("line", f"{tr('Who you are')} {PARTICIPANT_MARK}", pattern=_PARTICIPANT))
    for (task, _), code in zip(papers.tasks, codes, strict=True):
        parts += _page(task, code, grid, len(codes), length)
    form = {
        "title": grid.title,
        "description": _joined(opening),
        "confirmation": tr("Thank you. Your completion code is {code}", code=completion_code),
        "parts": [{key: value for key, value in p._asdict().items() if value} for p in parts],
    }
    builder = (RESOURCES / "web_form.gs").read_text(encoding="utf-8")
    return f"{builder}\nvar FORM = {json.dumps(form, indent=1)};\n"


def _joined(passages: Sequence[Passage]) -> str:
    def line(passage: Passage) -> str:
        if passage.sign == "•":
            return f"• {passage.text}"
        return labelled(passage.sign, passage.text) if passage.sign else passage.text

    return "\n\n".join(map(line, passages))


def _page(task: Task, code: str, grid: Grid, tasks: int, length: Length) -> Iterator[Part]:
    context = Context.from_json(task.context)
    name = tr("Task {n:,} of {tasks:,}", n=task.position + 1, tasks=tasks)
    yield Part("page", name, "\n".join(filter(None, [context.whereabouts, grid.reminder])))
    for label, text in (grid.source_label, task.source), (grid.output_label, task.output):
        words, characters = length(text)
        size = tr("{words:,} words, {characters:,} characters", words=words, characters=characters)
        yield Part("passage", f"{label} ({size})", text)
    for label, text in (
        (tr("Original, before"), context.before),
        (tr("Original, after"), context.after),
    ):
        if text:
            yield Part("passage", label, text)
    yield from (_question(grid.criterion(key), code) for key in task.criteria)
    yield Part("comment", marked(tr("Comment"), code, COMMENT_KEY))


def _question(criterion: Criterion, code: str) -> Part:
    title = marked(criterion.label, code, criterion.key)
    if not criterion.range:
        return Part("choice", title, criterion.question, list(map(_choice, criterion.options)))
    hints = [
        criterion.question,
        tr("A whole number from {low} to {high}.", **vars(criterion.range)),
    ]
    hints += (tr("{label}: type {code}.", label=o.label, code=o.code) for o in criterion.skips)
    pattern = "|".join(map(re.escape, criterion.codes))
    return Part("line", title, " ".join(filter(None, hints)), pattern=f"({pattern})")


def _choice(option: Option) -> str:
    return " - ".join(dict.fromkeys([option.short_name, option.label]))
