"""Putting prompts to a model's server: with consent, and on the record."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from vaglio.actions.sending import is_pseudonymised, require_sendable
from vaglio.domain import clock, errors
from vaglio.domain.models import KEY_VARIABLE, Prompt, Reply, Server
from vaglio.domain.progress import Progress, silent
from vaglio.domain.sendings import Errand, Sending, SendingRecord, what_is_sent
from vaglio.store.project import corpora
from vaglio.store.project import sendings as store
from vaglio.store.project.database import Project

if TYPE_CHECKING:
    from vaglio.models.client import Client


def ask(
    project: Project,
    server: Server,
    prompts: Sequence[Prompt],
    *,
    purpose: str,
    version: int | None = None,
    consent: str | None = None,
    on_reply: Callable[[Reply], object] = lambda reply: None,
    progress: Progress = silent,
) -> list[Reply]:
    """One fresh conversation for each prompt, whose texts come from this corpus `version`.

    Call it outside any transaction, or an error would take the record back. `on_reply` also gets
    the replies that failed: see `Reply.flaw`. A server with no key takes VAGLIO_API_KEY.
    """
    server = replace(server, api_key=(server.api_key or os.environ.get(KEY_VARIABLE, "")).strip())
    server.check()
    if not prompts:
        return []
    characters = sum(len(prompt.system) + len(prompt.user) for prompt in prompts)
    record = _record(project, purpose, server.host, len(prompts), characters, version)
    record = replace(record, local=server.is_local, model=server.model, sent=0)
    replies: list[Reply] = []
    with closing(_client(server)) as client:
        if not record.local:
            require_sendable(project, version)
            _require_consent(server, record, consent)
            record = replace(record, consent=server.host)
        progress(0, len(prompts))
        with project.transaction():
            number = store.add_sending(project, record)
        for done, prompt in enumerate(prompts):
            (waiting := partial(progress, done, len(prompts)))()
            with project.transaction():
                store.count_sent(project, number)
            replies.append(client.reply_to(prompt, waiting))
            on_reply(replies[-1])
    return replies


def record_sending(
    project: Project,
    *,
    host: str,
    texts: int,
    characters: int,
    purpose: str = Errand.CROWD,
    version: int | None = None,
    model: str = "",
    local: bool = False,
) -> None:
    """For texts that Vaglio writes out, and the coordinator carries to `host`."""
    with project.transaction():
        record = _record(project, purpose, host, texts, characters, version)
        store.add_sending(project, replace(record, model=model, local=local))


def sendings(project: Project) -> list[SendingRecord]:
    """What was sent where, the earliest first."""
    with project.transaction():
        return store.load_sendings(project)


def _record(
    project: Project, purpose: str, host: str, texts: int, characters: int, version: int | None
) -> SendingRecord:
    with project.transaction():
        version = version or corpora.latest_version(project)
        is_veiled = is_pseudonymised(project, version)
    return SendingRecord(
        at=clock.now(),
        purpose=Errand(purpose),
        host=host,
        local=False,
        model="",
        corpus_version=version,
        texts=texts,
        characters=characters,
        sent=texts,
        consent=None,
        pseudonymised=is_veiled,
    )


def _require_consent(server: Server, record: SendingRecord, consent: str | None) -> None:
    if (consent or "").strip().lower() != server.host:
        sending = Sending(
            *(server.host, what_is_sent(record.purpose), record.texts, record.characters),
            pseudonymised=record.pseudonymised,
            in_the_clear=not server.address.lower().startswith("https:"),
        )
        raise errors.ConsentNeeded(sending=sending, host=server.host)


def _client(server: Server) -> "Client":
    try:
        from vaglio.models.client import Client
    except ModuleNotFoundError:
        raise errors.NoModelsExtra() from None
    return Client(server)
