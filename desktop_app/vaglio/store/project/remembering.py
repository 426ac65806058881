"""Reading once what several steps of an action, or several pages, need."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from vaglio.store.project.database import Project

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def remembered(read: Callable[[Project, *Arguments], T]) -> Callable[[Project, *Arguments], T]:
    """Until the project changes. All callers get the same value, so none may alter it."""

    @wraps(read)
    def once(project: Project, /, *arguments: *Arguments) -> T:
        known: dict[Hashable, T] = project.readings()
        if (key := (read, *arguments)) not in known:
            known[key] = read(project, *arguments)
        return known[key]

    return once
