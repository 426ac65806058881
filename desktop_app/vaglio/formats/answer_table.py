"""Answers to a grid from a spreadsheet: long, one column per criterion, or one per rater."""

from collections.abc import Iterator, Mapping
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from vaglio.domain import errors
from vaglio.domain.grid import Criterion, Grid, Scope
from vaglio.domain.i18n import tr
from vaglio.domain.names import first_few, folded, tidy
from vaglio.domain.rating_import import ItemName
from vaglio.formats.columns import Chosen, known_headers, match_roles, plain
from vaglio.formats.prolific import asks_for_id
from vaglio.formats.ratings_table import TRUE, without_summaries
from vaglio.formats.submissions import Gathering, Submission
from vaglio.formats.table import Table, read_table

ITEM_ROLES = ("document", "segment", "unit", "system", "run")
ROLES = (*ITEM_ROLES, "rater", "group", "criterion", "value", "comment", "source", "output")
_EXPORTED = {"item", "number", "position", "active_seconds", "given_at", "origin", "excluded"}

Roles = dict[str, list[int]]
"""Columns by role. Those that hold one criterion's answers are under its key, after a “=”."""
Key = Mapping[str, ItemName]
"""The item behind each id that another tool knew it by."""


class _Values(NamedTuple):
    """A column of answers, with what its header says of them."""

    column: int
    criterion: Criterion | None = None
    rater: str = ""


def answer_headers(grid: Grid, chosen: Chosen) -> set[str]:
    names = {plain(name) for each in grid.criteria for name in (each.key, each.label)}
    return known_headers(ROLES, chosen) | names - {""}


def _roles_in(table: Table, gathering: Gathering, chosen: Chosen) -> Roles:
    """A criterion's key is a role too, and wins over a usual name such as “translation”."""
    keys = [criterion.key for criterion in gathering.grid.criteria if criterion.key not in ROLES]
    taken = known_headers((), chosen)
    named: Roles = {}
    for column, header in enumerate(table.headers):
        found = gathering.criterion(header)
        if found and found.key not in chosen and plain(header) not in taken:
            named.setdefault(found.key, []).append(column)
    asked = {column for columns in named.values() for column in columns}
    headers = ["" if column in asked else h for column, h in enumerate(table.headers)]
    off: Chosen = dict.fromkeys(keys, "")
    roles = match_roles(table.file, headers, (*ROLES, *keys), {**off, **chosen})
    if "rater" not in roles and "rater" not in chosen:
        used = {column for found in roles.values() for column in found}
        if ids := [n for n, header in enumerate(headers) if n not in used and asks_for_id(header)]:
            roles["rater"] = [max(ids, key=lambda n: len(set(table.columns[n])))]
    roles = {f"={role}" if role in keys else role: found for role, found in roles.items()}
    return roles | {f"={key}": found for key, found in named.items()}


def is_answer_table(table: Table, gathering: Gathering) -> bool:
    """Rather than a form's export, whose headers repeat and whose rows name no item."""
    names = set(map(plain, table.headers))
    if not names & known_headers(("document", "segment", "unit"), {}) - {"id", "nr", "no", "n"}:
        return not names.isdisjoint(known_headers(("system", "criterion"), {}))
    asks = not names.isdisjoint(known_headers(("criterion", "value"), {}))
    return asks or any(map(gathering.criterion, table.headers)) or len(gathering.grid.criteria) == 1


def read_answers(table: Table, gathering: Gathering, chosen: Chosen, key: Key) -> None:
    outcome, table = gathering.outcome, without_summaries(table, gathering.outcome.warnings)
    roles = _roles_in(table, gathering, chosen)
    values = _value_columns(table, roles, gathering.grid)
    outcome.readings.append(_reading(table, roles, values))
    unread = _unread(table, roles, values)
    gathering.warn_unread(table, [table.headers[column] or str(column + 1) for column in unread])
    if "origin" in table.headers and "simulated" in table.columns[table.headers.index("origin")]:
        gathering.is_simulated = True
    names_of_rows = list(_item_names(table, roles, key, gathering))
    if "rater" not in roles and not values[0].rater:
        _require_one_rater(table, roles, values, names_of_rows)
    for own in values:
        _read_column(table, roles, own, names_of_rows, gathering)


def _require_one_rater(
    table: Table, roles: Roles, values: list[_Values], names: list[ItemName]
) -> None:
    """Several people who agree would otherwise pass for one."""
    asked, groups = (table.keys(roles.get(role)) for role in ("criterion", "group"))
    for own in values:
        firsts: dict[tuple[ItemName, str, str], int] = {}
        for index, about in enumerate(zip(names, asked, groups, strict=True)):
            if (
                table.columns[own.column][index].strip()
                and firsts.setdefault(about, index) != index
            ):
                message = tr(
                    "“{item}” is rated again, and no column names the rater. Say which column "
                    "does, or which tells the items apart. The columns are: {columns}.",
                    item=str(about[0])[:120],
                    columns=first_few(table.headers, 20),
                )
                raise errors.BadInput([table.finding(message, index)])


def _unread(table: Table, roles: Roles, values: list[_Values]) -> list[int]:
    used = {column for found in roles.values() for column in found} | {v.column for v in values}
    known = _EXPORTED if _is_export(table) else {"excluded"}
    return [
        column
        for column, header in enumerate(table.headers)
        if column not in used and header not in known and any(map(str.strip, table.columns[column]))
    ]


def _is_export(table: Table) -> bool:
    return set(table.headers) >= {"item", "run", "system", "origin"}


def _value_columns(table: Table, roles: Roles, grid: Grid) -> list[_Values]:
    only = grid.criteria[0] if len(grid.criteria) == 1 and "criterion" not in roles else None
    wide = [_Values(column, c) for c in grid.criteria for column in roles.get(f"={c.key}", [])]
    if wide and "criterion" not in roles:
        roles.pop("value", None)
        return wide
    if "criterion" in roles or only:
        if "value" in roles:
            return [_Values(column, only) for column in roles["value"]]
        raters = [] if "rater" in roles else _unread(table, roles, [])
        if raters and all(table.headers[column] for column in raters):
            return [_Values(column, only, table.headers[column]) for column in raters]
    raise table.refusal(
        tr(
            "Expected the columns criterion and value, or a column for each criterion ({keys}). "
            "The columns are: {columns}.",
            keys=", ".join(criterion.key for criterion in grid.criteria),
            columns=first_few(table.headers, 20),
        )
    )


def _reading(table: Table, roles: Roles, values: list[_Values]) -> str:
    parts = [
        f"{role.removeprefix('=')}={'+'.join(table.headers[column] for column in columns)}"
        for role, columns in roles.items()
    ]
    if raters := [each.rater for each in values if each.rater]:
        parts.append(tr("one column for each rater: {names}", names=first_few(raters, 8)))
    elif "rater" not in roles:
        parts.append(tr("the file’s name is the rater’s"))
    return f"{table.file}: {', '.join(parts)}"


def _item_names(table: Table, roles: Roles, key: Key, gathering: Gathering) -> Iterator[ItemName]:
    """Equal names are one object, which keeps a long table light."""
    known: dict[tuple[str, ...], ItemName] = {}
    is_export = _is_export(table)
    for index, cells in enumerate(
        zip(*(table.keys(roles.get(r)) for r in ITEM_ROLES), strict=True)
    ):
        if not (name := known.get(cells)):
            document, segment, unit, system, run = cells
            name = ItemName(document, segment or unit, system, run)
            if is_export:
                name = ItemName(document, segment, system, run, unit)
            elif key and (own := unit or segment or document) not in key:
                message = tr("The key does not list “{name}”.", name=own[:40])
                gathering.find(table.finding(message, index))
            elif key:
                name = key[own]
            known[cells] = name
        yield name


def _read_column(
    table: Table, roles: Roles, own: _Values, names: list[ItemName], gathering: Gathering
) -> None:
    raters = table.keys(roles.get("rater"))
    if "rater" not in roles:
        raters = [own.rater or Path(table.file).stem] * len(table)
    asked = table.keys(roles.get("criterion"))
    criteria = {name: own.criterion or gathering.criterion(name) for name in dict.fromkeys(asked)}
    for cell, found in criteria.items():
        if cell and not found:
            gathering.find(table.finding(gathering.unknown_criterion(cell), asked.index(cell)))
    marks = table.columns[table.headers.index("excluded")] if "excluded" in table.headers else None
    rows = zip(raters, table.keys(roles.get("group")), marks or repeat(""), strict=False)
    known: dict[tuple[str, str, str], Submission] = {}
    comments = [] if own.rater else roles.get("comment", [])
    cells, is_segmental = table.columns[own.column], bool(gathering.grid.keys_in(Scope.SEGMENT))
    has_wholes = "segment" in roles and gathering.grid.keys_in(Scope.DOCUMENT)
    for index, (whose, name, criterion) in enumerate(
        zip(rows, names, map(criteria.__getitem__, asked), strict=True)
    ):
        if not (submission := known.get(whose)):
            submission = known[whose] = _submission(table, index, gathering, *whose)
            submission.has_id |= any(asks_for_id(table.headers[n]) for n in roles.get("rater", ()))
        if criterion and criterion.scope == Scope.DOCUMENT:
            name = name._replace(segment=None)
        elif not is_segmental or (has_wholes and not name.segment):
            # Beside numbered segments, a row with none is the whole document's.
            name = name if criterion and cells[index].strip("/ ") else name._replace(segment=None)
        if (given := submission.answers.get(name)) is None:
            given = submission.answers[name] = {}
            gathering.places.setdefault(name, (table.place, table.row_numbers[index]))
        if criterion:
            gathering.answer(given, criterion.key, table, index, own.column)
        elif not asked[index] and cells[index].strip():
            gathering.find(table.finding(tr("The answer lacks its criterion."), index))
        is_elsewhere = own.criterion and name.segment is None and names[index].segment
        for column in () if is_elsewhere and is_segmental else comments:
            gathering.comment(given, table, index, column)


def _submission(
    table: Table, index: int, gathering: Gathering, rater: str, group: str, mark: str
) -> Submission:
    if not rater:
        gathering.find(table.finding(tr("The answer lacks its rater."), index))
    key = folded(rater), tidy(group)
    is_excluded = folded(mark) in TRUE
    if key not in gathering.named:
        gathering.named[key] = Submission(
            tidy(rater), table.place, table.row_numbers[index], key[1]
        )
        gathering.submissions.append(gathering.named[key])
        if is_excluded:
            gathering.named[key].excluded = tr("Marked as excluded in the imported table")
    elif is_excluded != (gathering.named[key].excluded is not None):
        message = tr("Only some of this rater’s rows are marked as excluded. Mark all or none.")
        gathering.find(table.finding(message, index))
    return gathering.named[key]


def read_key(path: Path) -> Key:
    """Its first column holds the ids."""
    table = read_table(path, known_headers(ITEM_ROLES, {}))
    roles = match_roles(table.file, ["", *table.headers[1:]], ITEM_ROLES, {"unit": ""})
    if roles.keys().isdisjoint(("document", "segment")):
        message = tr("A key needs the ids in its first column, then document, segment and system.")
        raise table.refusal(message)
    parts = (table.keys(roles.get(role)) for role in ("document", "segment", "system", "run"))
    key: dict[str, ItemName] = {}
    for own, name in zip(table.keys([0]), map(ItemName, *parts), strict=True):
        if key.setdefault(own, name) != name:
            raise table.refusal(tr("The key lists “{name}” for two items.", name=own[:40]))
    return key
