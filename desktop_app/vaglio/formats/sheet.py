"""A rater's tasks as a table, to be filled in outside the window."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from vaglio.domain import errors, limits
from vaglio.domain.answers import Cover, Response, Task
from vaglio.domain.context import Context
from vaglio.domain.grid import Criterion, Grid
from vaglio.domain.i18n import tr
from vaglio.domain.names import folded, tidy
from vaglio.formats.columns import known_headers, match_roles, plain
from vaglio.formats.grid_spellings import criterion_spellings, option_spellings, unknown_option
from vaglio.formats.numbers import number_in
from vaglio.formats.table import Table, loose_cells, read_table

NOT_ASKED = "/"
FIRST_ANSWER = 4  # The column of the first criterion.
_ROLES = ("task", "scope", "source", "output", "comment", "context", "rule")
_TELLING_HEADERS = {"task", "scope"}

_Columns = dict[int, tuple[Criterion, dict[str, str]]]
"""Each criterion's, with the spellings of its options."""


def sheet_rows(
    cover: Cover, tasks: Iterable[tuple[Task, Response]]
) -> tuple[list[str], Iterator[list[str]]]:
    """With the headers."""
    keys = [criterion.key for criterion in cover.grid.criteria]
    headers = ["task", "scope", "source", "output", *keys, "comment"]
    if cover.grid.show_context or cover.arbitrates:
        headers.append("context")
    if cover.arbitrates:
        headers.append("rule")
    rows = (
        [
            *(task.token, task.scope, task.source, task.output),
            *(response.options.get(k, "") if k in task.criteria else NOT_ASKED for k in keys),
            response.comment,
            _context(task, cover.grid),
            "\n".join(f"{key}: {text}" for key, text in response.rules.items()),
        ][: len(headers)]
        for task, response in tasks
    )
    return headers, rows


def _context(task: Task, grid: Grid) -> str:
    context = Context.from_json(task.context)
    given = (f"{key}: {' / '.join(codes)}" for key, codes in context.given.items())
    rules = (
        tr("Rule on {key}: {text}", key=key, text=text)
        for key in task.criteria
        for text in grid.criterion(key).rules
    )
    marks = (
        tr("Raters: {mark}", mark=mark.wording(grid, task.texts))
        for mark in dict.fromkeys(context.marks)
    )
    before = context.before and tr("Before: {text}", text=context.before)
    after = context.after and tr("After: {text}", text=context.after)
    lines = [context.whereabouts, *given, *context.remarks, *marks, *rules, before, after]
    return "\n".join(filter(None, lines))


def _rules(cell: str, asked: Sequence[str]) -> dict[str, str]:
    """A line that starts with “key:” begins that criterion's rule. Otherwise it is the first's."""
    keys = "|".join(map(re.escape, asked))
    parts = [asked[0], *re.split(rf"^({keys}):", cell, flags=re.MULTILINE)]
    return {
        key: text.strip() for key, text in zip(parts[::2], parts[1::2], strict=True) if text.strip()
    }


def open_sheet(path: Path, content: bytes | None = None) -> Table:
    return read_table(path, known_headers(_ROLES, {}), content)


def may_be_sheet(path: Path, content: bytes | None, tasks: Container[str]) -> bool:
    """Another project's sheet may, and so may a file that cannot be looked into."""
    try:
        table = open_sheet(path, content)
    except errors.VaglioError:
        try:
            cells = loose_cells(path, content)
        except errors.VaglioError:
            return True
        return cells >= _TELLING_HEADERS or any(cell in tasks for cell in cells)
    return set(table.headers) >= _TELLING_HEADERS or bool(tokens_in(table, tasks))


def tokens_in(table: Table, known: Container[str]) -> list[str]:
    cells = (cell.strip().lower() for column in table.columns for cell in column)
    return [cell for cell in cells if cell in known]


def is_sheet_of(path: Path, tasks: Container[str]) -> bool:
    try:
        return bool(tokens_in(open_sheet(path), tasks))
    except errors.VaglioError:
        return False


def read_sheet(
    table: Table, cover: Cover, tasks: Mapping[str, Task]
) -> tuple[dict[str, Response], list[str]]:
    """Responses by task token, and the columns left unread. An empty cell says nothing."""
    # A criterion's key, such as “translation”, can also be a usual name for a role.
    keys = {criterion.key for criterion in cover.grid.criteria}
    others = ["" if header in keys else header for header in table.headers]
    roles = match_roles(table.file, others, _ROLES if cover.arbitrates else _ROLES[:-1], {})
    used = {column for found in roles.values() for column in found}
    columns, unread = _criterion_columns(table, cover.grid, used)
    if "task" not in roles:
        raise table.refusal(tr("The column “task” is missing, so answers cannot be matched."))
    findings, responses = _shifted_rows(table, roles, tasks), dict[str, Response]()
    comments, rules = table.keys(roles.get("comment")), table.keys(roles.get("rule"))
    for index, token in enumerate(map(str.lower, table.keys(roles["task"]))):
        if token not in tasks:
            message = tr("“{task}” is not one of this rater's tasks.", task=token[:40])
            findings.append(table.finding(message, index, roles["task"][0]))
            continue
        response = Response(comment=comments[index])
        if rules[index]:
            response.rules = _rules(rules[index], tasks[token].criteria)
        response.options = _options(table, index, columns, tasks[token], findings)
        if max(len(comments[index]), len(rules[index])) > limits.COMMENT_CHARACTERS:
            limit = limits.COMMENT_CHARACTERS
            message = tr("The text is over the limit of {limit:,} characters.", limit=limit)
            findings.append(table.finding(message, index))
        # A text too long for a workbook's cell goes on in further rows, which hold no answers.
        if response != Response() and responses.setdefault(token, response) != response:
            message = tr("Task {task} appears twice, with different answers.", task=token)
            findings.append(table.finding(message, index))
    if findings:
        raise errors.BadInput(findings)
    return responses, unread


def _options(
    table: Table, index: int, columns: _Columns, task: Task, findings: list[errors.Finding]
) -> dict[str, str]:
    options = {}
    for column, (criterion, spellings) in columns.items():
        cell = table.columns[column][index].strip()
        if cell in ("", NOT_ASKED):
            continue
        code = spellings.get(folded(cell))
        if code is None and (number := number_in(folded(cell))) is not None:
            code = spellings.get(repr(number))
        if criterion.key not in task.criteria:
            message = tr("This task does not ask for this criterion.")
            findings.append(table.finding(message, index, column))
        elif code is None:
            findings.append(table.finding(unknown_option(criterion, cell), index, column))
        else:
            options[criterion.key] = code
    return options


def _shifted_rows(
    table: Table, roles: Mapping[str, list[int]], tasks: Mapping[str, Task]
) -> list[errors.Finding]:
    """Sorting some columns and not others puts answers beside another task's token."""
    message = tr("The text is another task’s. Was the sheet sorted without its first column?")
    outputs = {token: tidy(task.output) for token, task in tasks.items()}
    known = set(outputs.values())
    rows = zip(table.keys(roles["task"]), map(tidy, table.keys(roles.get("output"))), strict=True)
    return [
        table.finding(message, index, roles["output"][0])
        for index, (token, text) in enumerate(rows)
        if text in known and outputs.get(token.lower(), text) != text
    ]


def _criterion_columns(table: Table, grid: Grid, used: set[int]) -> tuple[_Columns, list[str]]:
    names = criterion_spellings(grid)
    exact = {criterion.key: criterion for criterion in grid.criteria}
    columns: dict[int, Criterion] = {}
    unknown = []
    for column, header in enumerate(table.headers):
        if criterion := exact.get(header) or (column not in used and names.get(plain(header))):
            if criterion in columns.values():
                raise table.refusal(tr("Two columns are called “{name}”. Rename one.", name=header))
            columns[column] = criterion
        elif column not in used and any(table.keys([column])):
            unknown.append(header)
    # A retyped header would otherwise drop a whole column of answers in silence.
    if not columns or (unknown and len(columns) < len(grid.criteria)):
        absent = ", ".join(c.key for c in grid.criteria if c not in columns.values())
        raise table.refusal(tr("These columns are missing or renamed: {keys}.", keys=absent))
    return {column: (found, option_spellings(found)) for column, found in columns.items()}, unknown
