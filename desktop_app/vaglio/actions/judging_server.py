"""A judge behind a server. Each reply is saved as it arrives."""

import re
from collections.abc import Callable
from functools import partial

from vaglio.actions import asking
from vaglio.actions.handout import seed_or_new
from vaglio.actions.judging import resumed_judge, start_judge, status_of
from vaglio.actions.judging_replies import open_round_of, pending, save_reply
from vaglio.domain import errors
from vaglio.domain.i18n import tr
from vaglio.domain.judging import Judge, JudgeRun, Question
from vaglio.domain.models import ABOUT_THE_TEXT, Prompt, Reply, Server
from vaglio.domain.progress import Progress, silent
from vaglio.domain.sendings import Errand
from vaglio.formats.judge_reply import reply_schema
from vaglio.store.project.database import Project

_ABOUT_THE_SCHEMA = re.compile(r"\b(400|422|501)\b|schema|response.format|grammar", re.IGNORECASE)


class _NoSchema(Exception):
    """The server refuses to be given one."""


def run_judge(
    project: Project,
    server: Server,
    *,
    panel: str = "",
    repeats: int | None = None,
    like: int | None = None,
    allow_named: bool = False,
    again: bool = False,
    consent: str | None = None,
    progress: Progress = silent,
) -> JudgeRun:
    """Start the judge of this name, or go on where it stopped. Its round is left open.

    `again` also repeats the prompts whose reply could not be read in full.
    """
    server.check()
    settings = {"by_hand": False, "parameters": server.settings, "repeats": repeats}
    known = resumed_judge(project, panel, server.model, like, **settings)
    if known and Server(known.destination, known.model).host != server.host:
        raise errors.JudgeChanged(panel=known.panel, what=tr("place"), before=known.destination)
    start = partial(
        start_judge,
        *(project, server.model, server.address),
        parameters=server.settings,
        local=server.is_local,
        panel=panel,
        repeats=1 if repeats is None else repeats,
        like=like,
        allow_named=allow_named,
        by_hand=False,
        seed=seed_or_new(None),
    )
    run = _Run(project, known, start, again)
    try:
        run.ask(server, consent, progress)
    except _NoSchema:
        run.with_schema = False
        run.ask(server, consent, progress)
    if not run.is_opened:
        raise errors.ServerRefuses(host=server.host, reason=run.failures[0].rstrip("."))
    return JudgeRun(status_of(project, run.judge), list(dict.fromkeys(run.failures)))


class _Run:
    """A new panel opens with its first reply, so that a mistyped address leaves none behind."""

    def __init__(
        self, project: Project, known: Judge | None, start: Callable[[], Judge], again: bool
    ) -> None:
        self._project, self._start, self._has_replies = project, start, False
        self.is_opened, self.with_schema = known is not None, True
        self.failures: list[str] = []
        with project.transaction(dry_run=True):
            self.judge = known or start()
            self._round = open_round_of(project, self.judge)
            self._waiting = pending(project, self.judge, again)

    def ask(self, server: Server, consent: str | None, progress: Progress) -> None:
        asking.ask(
            *(self._project, server, list(map(self._prompt, self._waiting))),
            purpose=Errand.JUDGE,
            version=self._round.corpus_version,
            consent=consent,
            on_reply=self._save,
            progress=progress,
        )

    def _prompt(self, question: Question) -> Prompt:
        criteria = [self._round.grid.criterion(key) for key in question.criteria]
        schema = reply_schema(criteria) if self.with_schema else None
        return Prompt(question, self.judge.instructions, question.text, schema)

    def _save(self, reply: Reply) -> None:
        if error := reply.error:  # The model has said nothing, so the prompt still waits.
            is_doubtful = self.with_schema and not self._has_replies
            if is_doubtful and _ABOUT_THE_SCHEMA.search(error) and not ABOUT_THE_TEXT.search(error):
                raise _NoSchema
            self.failures.append(error)
            return
        with self._project.transaction():
            if not self.is_opened and self._start() != self.judge:
                raise errors.RoundOpenedMeanwhile()
            save_reply(
                *(self._project, self.judge, open_round_of(self._project, self.judge)),
                *(reply.key, reply.text or ""),
                cut_off=reply.is_cut_off,
                seconds=reply.seconds,
                served_by=reply.model,
                with_schema=self.with_schema,
            )
        self.is_opened = self._has_replies = True
