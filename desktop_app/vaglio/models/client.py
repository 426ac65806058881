"""Conversations with one OpenAI-compatible server, and with no other host."""

import json
import re
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

import openai

from vaglio.domain import clock, errors
from vaglio.domain.i18n import tr
from vaglio.domain.models import ABOUT_THE_TEXT, Prompt, Reply, Server

RETRIES = 3
_TIMEOUT = openai.Timeout(600, connect=10)
_POLL_SECONDS = 0.1
_FAILURES_IN_A_ROW = 3
_REASON_CHARACTERS = 300
_BAD_GATEWAY = 502
_HEADERS = ("host", "accept", "accept-encoding", "content-type", "content-length", "user-agent")


class Client:
    def __init__(self, server: Server) -> None:
        self._server, self._failures = server, 0
        # A proxy from the environment, or a redirect, would take the texts to another host.
        transport = openai.DefaultHttpxClient(
            trust_env=False,
            follow_redirects=False,
            event_hooks={"request": [self._set_headers], "response": [_set_status]},
        )
        self._client = openai.OpenAI(
            base_url=server.address,
            api_key="set with the headers",
            timeout=_TIMEOUT,
            max_retries=RETRIES,
            http_client=transport,
        )

    def close(self) -> None:
        self._client.close()

    def _set_headers(self, request: Any) -> None:
        """The library would add facts about this computer, and accounts from OPENAI_* variables."""
        for name in set(request.headers) - set(_HEADERS):
            del request.headers[name]
        if self._server.api_key:
            request.headers["Authorization"] = f"Bearer {self._server.api_key}"

    def reply_to(self, prompt: Prompt, waiting: Callable[[], None]) -> Reply:
        """`waiting` is called all the while, and can give up by raising."""
        outcomes: SimpleQueue[Reply | Exception] = SimpleQueue()

        def work() -> None:
            try:
                outcomes.put(self._reply(prompt))
            except Exception as error:
                outcomes.put(error)

        Thread(target=work, daemon=True).start()
        while True:
            try:
                outcome = outcomes.get(timeout=_POLL_SECONDS)
            except Empty:
                waiting()
                continue
            if isinstance(outcome, Exception):
                raise outcome from None  # The library's error may quote the key.
            return outcome

    def _reply(self, prompt: Prompt) -> Reply:
        started, host = time.monotonic(), self._server.host
        text, error, model, finish = None, None, "", ""
        try:
            text, model, finish = map(self._server.without_key, _read(self._post(prompt), host))
            self._failures = 0
        except openai.APIStatusError as refusal:
            error = self._refused(refusal)
        except openai.APIConnectionError as failure:
            reason = self._quoted(str(failure.__cause__ or failure))
            raise errors.ServerUnreachable(host=host, reason=reason) from None
        seconds = round(time.monotonic() - started, 3)
        return Reply(prompt.key, text, error, model, finish, clock.now(), seconds)

    def _post(self, prompt: Prompt) -> bytes:
        messages = [{"role": "system", "content": prompt.system}] if prompt.system else []
        messages.append({"role": "user", "content": prompt.user})
        body = {**self._server.parameters, "model": self._server.model, "messages": messages}
        if prompt.schema:
            schema = {"name": "answer", "strict": True, "schema": prompt.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return self._client.post("/chat/completions", body=body, cast_to=bytes)

    def _refused(self, refusal: openai.APIStatusError) -> str:
        """Raises unless the next prompt has a chance."""
        host, status, body = self._server.host, refusal.status_code, refusal.body
        said = body.get("message", body) if isinstance(body, dict) else body
        reason = self._quoted(f"{status} {said or ''}")
        if status in (401, 403):  # Not quoted: servers repeat part of a wrong key.
            raise errors.KeyRefused(host=host, status=status)
        if status < 400:
            raise errors.ServerRedirects(host=host)
        if status in (404, 405) or refusal.code == "model_not_found":
            raise errors.UnknownModel(host=host, model=self._server.model, reason=reason)
        if status != 413 and not ABOUT_THE_TEXT.search(reason):
            self._failures += 1
        if status in (402, 429) or self._failures >= _FAILURES_IN_A_ROW:
            raise errors.ServerRefuses(host=host, reason=reason)
        return tr("The server answered: {reason}", reason=reason)

    def _quoted(self, reason: str) -> str:
        hidden = reason.replace(self._server.api_key, "…") if self._server.api_key else reason
        return " ".join(hidden.split())[:_REASON_CHARACTERS].rstrip(".")


def _set_status(response: Any) -> None:
    """Some gateways send an error as a success. With its own status, it is retried like any."""
    if not response.is_success:
        return
    try:
        answer = json.loads(response.read())
    except (ValueError, RecursionError):
        return
    if isinstance(answer, dict) and isinstance(error := answer.get("error"), dict) and error:
        code = str(error.get("code"))
        response.status_code = int(code) if re.fullmatch("[45][0-9][0-9]", code) else _BAD_GATEWAY


def _read(content: bytes, host: str) -> tuple[str, str, str]:
    """The text, the model and the reason for finishing. The library checks none of this."""
    try:
        answer = json.loads(content)
        choice = answer["choices"][0]
        parts = choice["message"].get("content"), answer.get("model"), choice.get("finish_reason")
        # JSON can hold half a surrogate pair, which no file can.
        text, model, finish = ((part or "").encode(errors="replace").decode() for part in parts)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise errors.NotAModelServer(host=host) from None
    return text, model, finish
