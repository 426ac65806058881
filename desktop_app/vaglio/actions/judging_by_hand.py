"""A judge with no connection: the user carries the prompts out, and the replies back."""

from collections.abc import Mapping
from pathlib import Path

from vaglio.actions.asking import record_sending
from vaglio.actions.judging import find_judge, questions, status_of
from vaglio.actions.judging_replies import open_round_of, pending, save_reply
from vaglio.actions.projects import in_the_clear
from vaglio.actions.sending import require_sendable
from vaglio.domain import errors, limits
from vaglio.domain.files import AnyPath, paths_of
from vaglio.domain.i18n import tr
from vaglio.domain.judging import Judge, JudgeStatus, Question, whole_prompt
from vaglio.domain.sendings import STATED_LOCAL, Errand
from vaglio.formats import judge_files
from vaglio.formats.judge_reply import storable
from vaglio.store.project import judging
from vaglio.store.project.database import Project


def _carried(project: Project, panel: str | None) -> Judge:
    if not (judge := find_judge(project, panel)).by_hand:
        raise errors.JudgeChanged(panel=judge.panel, what=tr("way"), before=tr("through a server"))
    return judge


def give_out(project: Project, *, panel: str | None = None, again: bool = False) -> list[Question]:
    """The `pending` questions, which the journal then counts as sent."""
    with project.transaction():
        judge = _carried(project, panel)
        version = open_round_of(project, judge).corpus_version
        if not judge.local:
            require_sendable(project, version)
        if waiting := pending(project, judge, again):
            record_sending(
                project,
                host=STATED_LOCAL if judge.local else judge.destination,
                texts=len(waiting),
                characters=sum(len(whole_prompt(judge, each)) for each in waiting),
                purpose=Errand.JUDGE,
                version=version,
                model=judge.model,
                local=judge.local,
            )
    return waiting


def write_prompts(
    project: Project, out: AnyPath, *, panel: str | None = None, again: bool = False
) -> list[str]:
    """Those with no reply yet, into a folder or as CSV or XLSX. Returns warnings.

    `again` adds those whose reply could not be read in full.
    """
    with project.transaction():
        judge, waiting = find_judge(project, panel), give_out(project, panel=panel, again=again)
        if not waiting:
            raise errors.NoPromptsLeft(panel=judge.panel)
        judge_files.write_prompts(Path(out), ((q.task, whole_prompt(judge, q)) for q in waiting))
    return in_the_clear(project, out)


def import_replies(
    project: Project,
    files: AnyPath | list[AnyPath],
    *,
    panel: str | None = None,
    replace: bool = False,
    dry_run: bool = False,
) -> JudgeStatus:
    """From the folders or tables that `write_prompts` made."""
    tasks = {question.task for question in questions(project, find_judge(project, panel))}
    replies = judge_files.read_replies(paths_of(files), tasks)
    return record_replies(project, replies, panel=panel, replace=replace, dry_run=dry_run)


def record_replies(
    project: Project,
    replies: Mapping[str, str],
    *,
    panel: str | None = None,
    replace: bool = False,
    dry_run: bool = False,
) -> JudgeStatus:
    """By task: all of them, or none. One that was read in full gives way only with `replace`."""
    with project.transaction(dry_run=dry_run):
        judge, findings = _carried(project, panel), []
        asked = {question.task: question for question in questions(project, judge)}
        known = {(r.repeat, r.position): r.text for r in judging.load_replies(project, judge)}
        for task, text in replies.items():
            question = asked.get(task)
            if question and known.get((question.repeat, question.position)) == storable(text):
                continue
            if problem := _problem(question, text, replace):
                findings.append(errors.Finding(task, problem))
            elif question:
                save_reply(project, judge, open_round_of(project, judge), question, text)
        if findings:
            raise errors.BadInput(findings)
        return status_of(project, judge)


def _problem(question: Question | None, text: str, replace: bool) -> str | None:
    if question is None:
        return tr("This judge has no such task.")
    if len(text) > limits.REPLY_CHARACTERS:
        return str(errors.LongReply(limit=limits.REPLY_CHARACTERS))
    if question.is_repeated_in(text):
        return tr("This is the prompt, and not the model’s reply.")
    if question.is_complete and not replace:
        return tr("Another reply is recorded, and stays unless you choose to replace it.")
    return None
