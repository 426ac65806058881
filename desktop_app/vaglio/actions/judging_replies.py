"""Recording a judge's replies, and reading them back."""

from pathlib import Path

from vaglio.actions.judging import find_judge, questions
from vaglio.actions.projects import find_round, in_the_clear
from vaglio.actions.pseudonyms import veil
from vaglio.domain import clock, errors, limits
from vaglio.domain.answers import COMMENT, AnswerLog, Origin
from vaglio.domain.files import AnyPath
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr
from vaglio.domain.judging import Exchange, Judge, Question, Reading, whole_prompt
from vaglio.domain.names import shortened
from vaglio.domain.rounds import Round
from vaglio.formats.judge_reply import read_reply, storable
from vaglio.formats.table_writer import write_table
from vaglio.store.project import answers, entering, judging, rounds
from vaglio.store.project.database import Project

_EXPORTED = (
    *("task", "repeat", "document", "segment", "model", "served_by", "parameters"),
    *("with_schema", "at", "seconds", "counts", "problems", "prompt", "reply"),
)


def reading_of(grid: Grid, question: Question, text: str, *, cut_off: bool = False) -> Reading:
    return read_reply(text, [grid.criterion(key) for key in question.criteria], cut_off=cut_off)


def open_round_of(project: Project, judge: Judge) -> Round:
    if (round := find_round(project, judge.round)).closed_at:
        raise errors.JudgeClosed(panel=judge.panel)
    return round


def pending(project: Project, judge: Judge, again: bool) -> list[Question]:
    """Those with no reply, and with `again` those whose reply could not be read in full."""
    asked = questions(project, judge)
    return [each for each in asked if each.read is None or (again and not each.is_complete)]


def save_reply(
    project: Project,
    judge: Judge,
    round: Round,
    question: Question,
    text: str,
    *,
    cut_off: bool = False,
    seconds: float | None = None,
    served_by: str = "",
    with_schema: bool = False,
) -> Reading:
    """Inside the caller's transaction. It takes the place of any earlier reply, as a whole."""
    cut_off = cut_off or len(text) > limits.REPLY_CHARACTERS
    text = storable(text[: limits.REPLY_CHARACTERS])
    reading, position = reading_of(round.grid, question, text, cut_off=cut_off), question.position
    stored = text, cut_off, len(reading.options), clock.now(), seconds, served_by, with_schema
    judging.add_reply(project, judge, judging.StoredReply(question.repeat, position, *stored))
    # Only this task's log, so that a reply takes no longer as the round fills.
    log = AnswerLog(answers.answers_to(project, question.assignment, position))
    known, earlier = len(log.answers), log.response(position)
    before = {**earlier.options, COMMENT: earlier.comment or None}
    now = {**reading.options, COMMENT: _comment(round.grid, reading) or None}
    for key in (*question.criteria, COMMENT):
        if before.get(key) != now.get(key):
            log.give(question.token, position, key, now.get(key), Origin.MODEL)
    entering.add_entries(project, round, question.assignment, log.answers[known:])
    return reading


def _comment(grid: Grid, reading: Reading) -> str:
    lines = [f"{grid.criterion(key).label}: {text}" for key, text in reading.reasons.items()]
    room = limits.COMMENT_CHARACTERS // max(len(lines), 1) - 2
    return "\n".join(shortened(line, room) for line in lines)


def judge_replies(project: Project, *, panel: str | None = None) -> list[Exchange]:
    """Every reply as it came, oldest first, with its prompt and what was read from it."""
    with project.transaction():
        judge = find_judge(project, panel)
        round, replies = find_round(project, judge.round), judging.load_replies(project, judge)
        asked = {(each.repeat, each.position): each for each in questions(project, judge)}
        order = rounds.load_assignments(project, round)[0].items
        originals = rounds.item_originals(project, round)
    latest, found = {(reply.repeat, reply.position): reply for reply in replies}, []
    for reply in replies:
        question = asked[place := (reply.repeat, reply.position)]
        reading = reading_of(round.grid, question, reply.text, cut_off=reply.cut_off)
        exchange = Exchange(
            *(question.task, reply.repeat, *originals[order[reply.position]]),
            model=judge.model,
            served_by=reply.served_by,
            parameters=judge.parameters,
            with_schema=bool(reply.with_schema),
            at=reply.at,
            seconds=reply.seconds,
            counts=latest[place] is reply,
            answers=reading.options,
            reasons=reading.reasons,
            problems=reading.problems,
            prompt=whole_prompt(judge, question),
            reply=reply.text,
        )
        found.append(exchange)
    return found


def export_judge(project: Project, out: AnyPath, *, panel: str | None = None) -> list[str]:
    """Write `judge_replies` as CSV or XLSX, as they were sent and received. Returns warnings."""
    veiled, exchanges = veil(project), judge_replies(project, panel=panel)

    def cells(exchange: Exchange) -> list[object]:
        texts = {
            "document": veiled.name(exchange.document),
            "problems": "\n".join(exchange.problems),
        }
        return [texts.get(name, getattr(exchange, name)) for name in _EXPORTED]

    write_table(Path(out), _EXPORTED, map(cells, exchanges), bom=True)
    has_names = any(veiled.text(text) != text for e in exchanges for text in (e.prompt, e.reply))
    warning = tr(
        "The file holds names that now have pseudonyms, because it shows the prompts and replies "
        "as they were sent and received."
    )
    return ([warning] if has_names else []) + in_the_clear(project, out)
