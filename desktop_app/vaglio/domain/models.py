"""What is asked of a model's server, and what comes back."""

import ipaddress
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from vaglio.domain import errors
from vaglio.domain.i18n import tr

ABOUT_THE_TEXT = re.compile(
    r"context.(length|size|window|limit|shift|overflow)|(maximum|available).context"
    r"|too (long|large)|content.(filter|policy|management)",
    re.I,
)
"""A server's refusal that concerns one prompt, and not the request's form."""
KEY_VARIABLE = "VAGLIO_API_KEY"
# So narrow that no library can find another host in an address than we do.
_ADDRESS = re.compile(
    r"https?://(?P<host>[a-z0-9_.-]{1,253}|\[[0-9a-f:]{2,39}\])(:(?P<port>\d{1,5}))?(/[\w.~/-]*)?",
    re.ASCII | re.IGNORECASE,
)
_LAST_PORT = 65_535
_KEY_CHARACTERS, _WORD_CHARACTERS = 8, 16
_OUR_PARAMETERS = ("model", "messages", "stream", "n", "response_format")
_SECRET = re.compile(
    r"""((api|access|auth|subscription|hf)[_. -]?(key|token)|(?<![\w.-])(x-)?(key|token)"""
    r"""|authorization|password|secret([_-]?key)?)["']? {0,9}[=:]|(?<![\w-])sk-[\w-]{8}""",
    re.I,
)
_GOOD_ENDINGS = ("", "stop", "eos", "eos_token", "end_turn", "stop_sequence")


@dataclass(frozen=True)
class Server:
    """`parameters` join every request, and are recorded. The key is never stored or shown."""

    address: str
    model: str
    parameters: Mapping[str, Any] = field(default_factory=dict)
    api_key: str = field(default="", repr=False, compare=False)

    @property
    def host(self) -> str:
        if not self.address:
            raise errors.NoServer()
        require_no_secret(self.address)
        if not (found := _ADDRESS.fullmatch(self.address)) or int(found["port"] or 0) > _LAST_PORT:
            raise errors.BadAddress()
        return found["host"].strip("[]").lower()

    @property
    def is_local(self) -> bool:
        return is_loopback(self.host)

    @property
    def settings(self) -> str:
        """The parameters, as `parameters_from` reads them."""
        pairs = sorted(self.parameters.items())
        return "; ".join(f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in pairs)

    def check(self) -> None:
        if not self.host or not self.model.strip():
            raise errors.NoServer()
        if not re.fullmatch(r"[!-~]*", self.api_key):
            raise errors.UnfitKey()
        for name, value in self.parameters.items():
            if name in _OUR_PARAMETERS:
                raise errors.OwnParameter(name=name)
            try:
                json.dumps(value, allow_nan=False)
            except (TypeError, ValueError):
                raise errors.BadParameter(text=name) from None
        require_no_secret(self.address, self.settings)
        if any(self.without_key(text) != text for text in (self.address, self.settings)):
            raise errors.SecretInSettings(variable=KEY_VARIABLE)

    def without_key(self, text: str) -> str:
        """A local server takes any word as its key, and a text may well use that word."""
        key = self.api_key
        is_word = len(key) < (_WORD_CHARACTERS if key.isalpha() else _KEY_CHARACTERS)
        return text if is_word else text.replace(key, "…")


def require_no_secret(address: str, parameters: str = "") -> None:
    """Both are recorded. The `parameters` may be in any form."""
    if "@" in address or "?" in address or _SECRET.search(f"{address} {parameters}"):
        raise errors.SecretInSettings(variable=KEY_VARIABLE)


def is_loopback(host: str) -> bool:
    """By its spelling alone: what a name resolves to can change."""
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def parameters_from(texts: Iterable[str]) -> dict[str, Any]:
    """From "temperature=0; seed=7". A value is JSON, or else one plain word."""
    parameters, decoder = {}, json.JSONDecoder()
    for text in texts:
        rest = text.strip("; ")
        while rest:
            if not (named := re.match(r"([A-Za-z][\w.-]*) *= *", rest)):
                raise errors.BadParameter(text=rest[:40])
            try:
                value, end = decoder.raw_decode(rest, named.end())
            except (ValueError, RecursionError):
                if not (word := re.match(r"[A-Za-z][\w.-]*", rest[named.end() :])):
                    raise errors.BadParameter(text=named[1]) from None
                value, end = word[0], named.end() + word.end()
            if not re.match(r"$|[; ]|, ", rest[end:]) or named[1] in parameters:
                raise errors.BadParameter(text=named[1])
            parameters[named[1]], rest = value, rest[end:].lstrip(";, ")
    return parameters


@dataclass(frozen=True)
class Prompt:
    """One conversation. `key` is the caller's own, and is not sent. `schema` asks for JSON."""

    key: Any
    system: str
    user: str
    schema: dict[str, Any] | None = None


@dataclass(frozen=True)
class Reply:
    """It has a `text` or an `error`. `model` is as the server names it; `finish` is its reason."""

    key: Any
    text: str | None
    error: str | None
    model: str
    finish: str
    at: str
    seconds: float

    @property
    def is_cut_off(self) -> bool:
        return self.finish.lower() not in _GOOD_ENDINGS

    @property
    def flaw(self) -> str | None:
        """Why it is not a whole answer, if it is not."""
        if self.error:
            return self.error
        if self.finish == "length":
            return tr("The reply was cut off at the limit of tokens.")
        if self.finish == "content_filter":
            return tr("The server’s filter stopped the reply.")
        if self.is_cut_off:
            return tr("The server broke off the reply ({reason}).", reason=self.finish[:40])
        return None if (self.text or "").strip() else tr("The reply is empty.")
