"""A rater's tasks as a table, to be filled in outside the window."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from vaglio.domain import errors, limits
from vaglio.domain.answers import Response, Task
from vaglio.domain.files import require_suffix
from vaglio.domain.grid import Criterion, Grid, Outcome
from vaglio.domain.i18n import tr
from vaglio.domain.names import folded
from vaglio.formats.columns import known_headers, match_roles, plain
from vaglio.formats.numbers import number_in
from vaglio.formats.table import Table, read_table
from vaglio.formats.table_writer import write_table

_NOT_ASKED = "/"
_ROLES = ("task", "scope", "source", "output", "comment")


def write_sheet(path: Path, grid: Grid, tasks: Iterable[tuple[Task, Response]]) -> None:
    require_suffix(path, ".csv")
    keys = [criterion.key for criterion in grid.criteria]
    rows = (
        [
            *(task.token, task.scope, task.source, task.output),
            *(response.options.get(k, "") if k in task.criteria else _NOT_ASKED for k in keys),
            response.comment,
        ]
        for task, response in tasks
    )
    write_table(path, ["task", "scope", "source", "output", *keys, "comment"], rows)


def read_sheet(path: Path, grid: Grid, asked: Mapping[str, tuple[str, ...]]) -> dict[str, Response]:
    """Responses by task token. `asked` gives each task's criteria. An empty cell says nothing."""
    table = read_table(path, known_headers(_ROLES, {}))
    roles = match_roles(table.file, table.headers, _ROLES, {})
    columns = _criterion_columns(table, grid, {c for found in roles.values() for c in found})
    if "task" not in roles:
        raise table.refusal(tr("The column “task” is missing, so answers cannot be matched."))
    findings, responses = [], dict[str, Response]()
    comments = table.keys(roles.get("comment"))
    for index, token in enumerate(map(str.lower, table.keys(roles["task"]))):
        if token not in asked:
            message = tr("“{task}” is not one of this rater's tasks.", task=token[:40])
            findings.append(table.finding(message, index, roles["task"][0]))
            continue
        response = Response(comment=comments[index])
        for column, (criterion, spellings) in columns.items():
            cell = table.columns[column][index].strip()
            if cell in ("", _NOT_ASKED):
                continue
            code = spellings.get(folded(cell))
            if code is None and (number := number_in(folded(cell))) is not None:
                code = next((c for c in criterion.codes if number_in(c) == number), None)
            if criterion.key not in asked[token]:
                message = tr("This task does not ask for this criterion.")
                findings.append(table.finding(message, index, column))
            elif code is None:
                choices = ", ".join(criterion.codes)
                error = errors.UnknownChoice(what=tr("option"), name=cell[:40], choices=choices)
                findings.append(table.finding(str(error), index, column))
            else:
                response.options[criterion.key] = code
        if len(response.comment) > limits.COMMENT_CHARACTERS:
            limit = limits.COMMENT_CHARACTERS
            message = tr("The text is over the limit of {limit:,} characters.", limit=limit)
            findings.append(table.finding(message, index, roles["comment"][0]))
        if responses.setdefault(token, response) != response:
            message = tr("Task {task} appears twice, with different answers.", task=token)
            findings.append(table.finding(message, index))
    if findings:
        raise errors.BadInput(findings)
    return responses


def _criterion_columns(
    table: Table, grid: Grid, used: set[int]
) -> dict[int, tuple[Criterion, dict[str, str]]]:
    names = {plain(c.label): c for c in grid.criteria} | {plain(c.key): c for c in grid.criteria}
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
    return {column: (criterion, _spellings(criterion)) for column, criterion in columns.items()}


def _spellings(criterion: Criterion) -> dict[str, str]:
    options = criterion.options
    labels = [folded(option.label) for option in options]
    skipping = [option.code for option in options if option.outcome == Outcome.NOT_APPLICABLE]
    return (
        dict(zip(["n/a"], skipping, strict=False))
        | {folded(o.label): o.code for o in options if labels.count(folded(o.label)) == 1}
        | {folded(o.code): o.code for o in options}
    )
