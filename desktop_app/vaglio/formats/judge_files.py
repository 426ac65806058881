"""A judge's prompts in a folder or a table, and the replies that come back in them."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from vaglio.domain import errors, limits
from vaglio.domain.files import os_errors, require_absent, staged
from vaglio.domain.i18n import tr
from vaglio.formats.columns import plain
from vaglio.formats.file_kinds import decode, read_content
from vaglio.formats.table import read_table
from vaglio.formats.table_writer import write_table

_TASK, _PROMPT, _REPLY = "task", "prompt", "reply"
_PROMPT_ENDING, _REPLY_ENDING = ".prompt.txt", ".reply.txt"
_BYTES_IN_A_CHARACTER = 4

Found = tuple[str, str, errors.Finding]
"""A task, its reply, and the place for a finding about them."""


def write_prompts(out: Path, prompts: Iterable[tuple[str, str]]) -> None:
    """Tasks and their prompts. Nothing that may hold a reply is overwritten."""
    if out.suffix.lower() in (".csv", ".xlsx"):
        require_absent(out)
        rows = ((task, prompt, None) for task, prompt in prompts)
        write_table(out, (_TASK, _PROMPT, _REPLY), rows, bom=True)
        return
    for task, prompt in prompts:
        with staged(out / (task + _PROMPT_ENDING), replace=True) as draft:
            draft.write_bytes(prompt.encode())
        with os_errors(out, writing=True):
            (out / (task + _REPLY_ENDING)).touch()


def read_replies(paths: Sequence[Path], tasks: Collection[str]) -> dict[str, str]:
    """By task. An empty file or cell is no reply."""
    replies, findings = dict[str, str](), []
    for task, text, place in (found for path in paths for found in _found_in(path)):
        if not text.strip():
            continue
        if (task := task.strip().upper()) not in tasks:
            message = tr("This judge has no task “{task}”.", task=task)
        elif len(text) > limits.REPLY_CHARACTERS:
            message = str(errors.LongReply(limit=limits.REPLY_CHARACTERS))
        elif replies.setdefault(task, text) != text:
            message = tr("The task {task} has two different replies.", task=task)
        else:
            continue
        findings.append(errors.Finding(place.file, message, place.row))
    if findings:
        raise errors.BadInput(findings)
    if not replies:
        message = tr("No reply was found. Fill in the files *.reply.txt, or the column “reply”.")
        raise errors.BadInput([errors.Finding(path.name, message) for path in paths])
    return replies


def _found_in(path: Path) -> list[Found]:
    if path.is_dir():
        with os_errors(path):
            return [_in_file(file) for file in sorted(path.glob("*" + _REPLY_ENDING))]
    if path.name.endswith(_REPLY_ENDING):
        return [_in_file(path)]
    table = read_table(path, (_TASK, _PROMPT, _REPLY))
    columns = dict(zip(map(plain, table.headers), table.columns, strict=True))
    if not {_TASK, _REPLY} <= columns.keys():
        raise errors.BadInput([table.finding(tr("It needs the columns “task” and “reply”."))])
    rows = enumerate(zip(columns[_TASK], columns[_REPLY], strict=True))
    return [(task, text, table.finding("", n)) for n, (task, text) in rows]


def _in_file(path: Path) -> Found:
    content = read_content(path, limits.REPLY_CHARACTERS * _BYTES_IN_A_CHARACTER, (".txt",))
    text = decode(path.name, content, tr("This is not a text file. Save it as UTF-8."))
    return path.name.removesuffix(_REPLY_ENDING), text, errors.Finding(path.name, "")
