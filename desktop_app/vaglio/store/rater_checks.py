"""Whether a rater file makes sense. Its checksums have no secret, so anyone can make them match."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from types import UnionType
from typing import Any

from vaglio.domain import errors, limits
from vaglio.domain.aids import Aid
from vaglio.domain.answers import RULE, Kind, Origin, kind_of
from vaglio.domain.context import Context
from vaglio.domain.grid import Criterion, Grid, Scope
from vaglio.domain.marks import Mark, Title
from vaglio.store.driver import Connection

_LARGEST_NUMBER = 10**9
_LONGEST_MS = 10**12  # So that a sum of them cannot overflow.
_NEEDS = {Kind.MARK: Aid.MARKS, Kind.TITLE: Aid.TITLES}
_CONTEXT_TYPES = {field.name: field.type for field in fields(Context)}


@cache
def _fixed_parts(kind: Any) -> list[Any]:
    if hasattr(kind, "_fields"):
        return list(kind.__annotations__.values())
    is_fixed = getattr(kind, "__origin__", None) is tuple and ... not in kind.__args__
    return list(kind.__args__) if is_fixed else []


def _has_type(value: Any, kind: Any) -> bool:
    """Raises ValueError for half a surrogate pair, which JSON can spell and no file can hold."""
    if kind is str:
        return type(value) is str and value.encode() is not None
    if kind in (int, float):
        return type(value) in (int, kind) and abs(value) < _LARGEST_NUMBER
    if isinstance(kind, UnionType):
        return any(_has_type(value, each) for each in kind.__args__)
    if kinds := _fixed_parts(kind):  # JSON has such a tuple as a list.
        return (
            type(value) is list and len(value) == len(kinds) and all(map(_has_type, value, kinds))
        )
    if not isinstance(value, getattr(kind, "__origin__", kind)):
        return False
    if isinstance(value, dict):
        return all(_has_type(each, kind.__args__[1]) for each in value.values())
    if isinstance(value, list | tuple):
        return all(_has_type(each, kind.__args__[0]) for each in value)
    parts = fields(value) if is_dataclass(value) else ()
    return all(_has_type(getattr(value, part.name), part.type) for part in parts)


def _are_names(names: Sequence[str]) -> bool:
    """At least one, each a single word, and none twice."""
    return bool(names) and " ".join(names).split() == list(dict.fromkeys(names)) == list(names)


def _can_be_asked(criterion: Criterion) -> bool:
    if criterion.range:
        numbers = criterion.numbers
        fits = all(a.code in numbers and a.number == int(a.code) for a in criterion.range.anchors)
    else:
        fits = len(criterion.options) <= limits.OPTIONS
    return fits and _are_names(criterion.codes) and kind_of(criterion.key) == Kind.OPTION


def is_sound_grid(grid: Grid) -> bool:
    return (
        len(grid.criteria) <= limits.CRITERIA
        and _has_type(grid, Grid)
        and _are_names([criterion.key for criterion in grid.criteria])
        and all(map(_can_be_asked, grid.criteria))
    )


def are_sound_tasks(connection: Connection, grid: Grid) -> bool:
    """Positions are unique by the schema, so these ends leave no gap."""
    ends = "SELECT min(position), max(position) + 1 - count(*) FROM tasks"
    asked = connection.execute("SELECT DISTINCT scope, criteria FROM tasks")
    return connection.execute(ends).fetchone() == (0, 0) and all(
        _may_ask(grid, Scope(scope), keys.split()) for scope, keys in asked.fetchall()
    )


def are_sound_contexts(contexts: Iterable[str], grid: Grid) -> bool:
    codes = {criterion.key: set(criterion.codes) for criterion in grid.criteria}
    return all(_is_context(text, codes) for text in contexts if text)


def _may_ask(grid: Grid, scope: Scope, keys: Sequence[str]) -> bool:
    return _are_names(keys) and set(keys) <= set(grid.keys_in(scope))


def _is_context(text: str, codes: dict[str, set[str]]) -> bool:
    found = json.loads(text)
    reference = found.get("reference", {})
    return (
        all(_has_type(value, _CONTEXT_TYPES[name]) for name, value in found.items())
        and len(found.get("source_lengths", ())) == len(found.get("output_lengths", ()))
        and all(codes[key].issuperset(given) for key, given in found.get("given", {}).items())
        and all(code in codes[key] for key, code in reference.items())
        and found.get("reasons", {}).keys() <= reference.keys()
        and all(side in (0, 1) and key in codes for side, _, _, key, _ in found.get("marks", ()))
    )


def check_answers(connection: Connection, path: Path, grid: Grid, schema: str = "main") -> None:
    allowed = {(c.key, code) for c in grid.criteria for code in [*c.codes, None]}
    found = _combinations(connection, schema)
    for keys, kind, key, value, origin, is_timely in found:
        asked = (keys or "").split()
        if kind == Kind.OPTION:
            fits = (key, value) in allowed and key in asked
        else:
            fits = bool(asked) and not value and kind == kind_of(key)
            fits = fits and (kind != Kind.RULE or key.removeprefix(RULE) in asked)
        if not fits:
            raise errors.InvalidAnswer(path=path, answer=f"{key or kind} = {value}"[:60])
        if not is_timely or origin not in list(Origin):
            raise errors.AlteredAnswers(path=path)
    if any(kind in _NEEDS for _, kind, *_ in found):
        _check_annotations(connection, path, schema)
    if connection.execute(_stray_replacements(schema)).fetchall():
        raise errors.AlteredAnswers(path=path)


def _combinations(connection: Connection, schema: str) -> list[tuple[Any, ...]]:
    """Of what a task asks and what an answer holds. Few remain, however many answers there are.

    Most tasks ask what the first does, and positions have no gaps, so most need no look-up.
    """
    tasks = f"{schema}.tasks"
    (usual,) = connection.execute(
        f"SELECT criteria FROM {tasks} WHERE position = 0"
    ).fetchone() or [""]
    query = f"""SELECT DISTINCT
            iif(
                position BETWEEN 0 AND (SELECT max(position) FROM {tasks})
                    AND position NOT IN (SELECT position FROM {tasks} WHERE criteria != ?),
                0,
                (SELECT criteria FROM {tasks} WHERE position = answers.position)
            ),
            kind, criterion,
            iif(kind = '{Kind.OPTION}', value, length(value) > {limits.COMMENT_CHARACTERS}),
            origin, active_ms BETWEEN 0 AND {_LONGEST_MS}
        FROM {schema}.answers"""
    found = connection.execute(query, [usual]).fetchall()
    return [(usual if keys == 0 else keys, *rest) for keys, *rest in found]


def _check_annotations(connection: Connection, path: Path, schema: str) -> None:
    """Each lies within its text, in a round that has the aid. Withdrawn ones count too."""
    aids = connection.execute(f"SELECT aids FROM {schema}.cover").fetchone()[0].split()
    noted = f"""SELECT DISTINCT position, kind, criterion FROM {schema}.answers
        WHERE kind IN ('{Kind.MARK}', '{Kind.TITLE}') ORDER BY position"""
    task = f"SELECT criteria, source, output FROM {schema}.tasks WHERE position = ?"
    for position, rows in groupby(connection.execute(noted).fetchall(), itemgetter(0)):
        keys, *texts = connection.execute(task, [position]).fetchone()
        for _, kind, key in rows:
            mark, title = Mark.of(key), Title.of(key)
            fits = mark.fits(texts, keys.split()) if mark else title and title.fits(texts)
            if not fits or _NEEDS[kind] not in aids:
                raise errors.InvalidAnswer(path=path, answer=key[:60])


def _stray_replacements(schema: str) -> str:
    """An answer replaces only others to the same question."""
    return f"""WITH replaced AS (
            SELECT position, criterion, old.value AS id FROM {schema}.answers, json_each(iif(
                json_valid(replaces) AND replaces GLOB '[[]*'
                    AND length(replaces) = octet_length(replaces),
                replaces, '[null]'
            )) AS old
            WHERE replaces NOT NULL
        )
        SELECT * FROM replaced EXCEPT
        SELECT position, criterion, id FROM {schema}.answers
        WHERE id IN (SELECT id FROM replaced) LIMIT 1"""
