"""Reading a grid's TOML tables field by field, and collecting every complaint."""

import math
import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, TypeVar

from vaglio.domain import errors
from vaglio.domain.grid_checks import repeated
from vaglio.domain.i18n import tr

E = TypeVar("E", bound=StrEnum)

_LANGUAGE = re.compile(r"[A-Za-z][\w-]{0,19}")


def _tidied(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


class Fields:
    """One TOML table. Reading a field consumes it, so that misspelt ones are left over."""

    def __init__(
        self, fields: dict[str, Any], place: str, language: str, findings: list[errors.Finding]
    ) -> None:
        self.unread, self.place, self.language, self.findings = fields, place, language, findings

    def complain(self, message: str) -> None:
        self.findings.append(errors.Finding(self.place, message))

    def _checked(self, name: str, value: Any, fits: bool, default: Any) -> Any:
        if not fits:
            self.complain(tr("“{name}” cannot be {value}.", name=name, value=repr(value)[:40]))
        return value if fits else default

    def _require(self, name: str) -> None:
        if self.unread.get(name) in (None, ""):
            self.complain(tr("“{name}” is missing.", name=name))

    def get(self, name: str, kind: type | tuple[type, ...], default: Any) -> Any:
        if name not in self.unread:
            return default
        value = self.unread.pop(name)
        fits = isinstance(value, kind) and isinstance(value, bool) == (kind is bool)
        if fits and isinstance(value, int | float):
            fits = abs(value) < 10**9 and math.isfinite(value)
        return self._checked(name, value, fits, default)

    def whole_number(self, name: str) -> int:
        self._require(name)
        return int(self.get(name, int, 0))

    def whole_numbers(self, name: str) -> tuple[int, ...]:
        values = self.get(name, list, [])
        fits = all(type(value) is int and abs(value) < 10**9 for value in values)
        return tuple(self._checked(name, values, fits, []))

    def languages(self) -> list[str]:
        codes = self.get("languages", list, ["en"])
        fits = bool(codes) and all(isinstance(c, str) and _LANGUAGE.fullmatch(c) for c in codes)
        return list(self._checked("languages", codes, fits, ["en"]))

    def name(self, name: str, pattern: re.Pattern[str]) -> str:
        self._require(name)
        value = str(self.get(name, (str, int), ""))
        if value and not pattern.fullmatch(value):
            message = tr("“{value}” must be one short word, in lower case for a key.", value=value)
            self.complain(message)
        return value

    def choice(self, name: str, choices: type[E], *, required: bool = False) -> E | None:
        if required:
            self._require(name)
        value = self.get(name, str, "")
        if value in list(choices):
            return choices(value)
        if value:
            error = errors.UnknownChoice(what=name, name=value, choices=", ".join(choices))
            self.complain(str(error))
        return None

    def _wording(self, name: str) -> Any:
        value = self.unread.pop(name, "")
        if not isinstance(value, dict):
            return value
        if self.language not in value:
            self.complain(tr("“{name}” is missing.", name=f"{name}.{self.language}"))
        return value.get(self.language, "")

    def text(self, name: str, *, required: bool = False) -> str:
        complaints, value = len(self.findings), self._wording(name)
        text = _tidied(self._checked(name, value, isinstance(value, str), ""))
        if required and not text and complaints == len(self.findings):
            self.complain(tr("“{name}” is missing.", name=name))
        return text

    def texts(self, name: str) -> tuple[str, ...]:
        value = self._wording(name)
        values = value if isinstance(value, list) else [value]
        values = self._checked(name, values, all(isinstance(v, str) for v in values), [])
        return tuple(filter(None, map(_tidied, values)))

    def children(self, name: str, least: int, most: int) -> list["Fields"]:
        values = self.get(name, list, [])
        values = self._checked(name, values, all(isinstance(v, dict) for v in values), [])
        if not least <= len(values) <= most:
            wording = tr("Give from {least} to {most} “{name}”.", least=least, most=most, name=name)
            self.complain(wording)
        return [
            Fields(fields, f"{self.place}, {name} {number}", self.language, self.findings)
            for number, fields in enumerate(values[:most], 1)
        ]

    def distinct(self, names: Iterable[str]) -> None:
        for name in repeated(names):
            self.complain(tr("“{name}” is used twice.", name=name))

    def finish(self) -> None:
        for name in self.unread:
            self.complain(tr("“{name}” is not a field of a grid.", name=name))
