"""A choice that a user names, checked against those there are."""

from enum import StrEnum
from typing import TypeVar

from vaglio.domain import errors

Choice = TypeVar("Choice", bound=StrEnum)


def known_choice(choices: type[Choice], name: str, what: str) -> Choice:
    if name not in list(choices):
        raise errors.UnknownChoice(what=what, name=name, choices=", ".join(choices))
    return choices(name)
