"""Reading a file's bytes or text, and saying what to do if it is not what its name says."""

import io
import math
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import charset_normalizer

from vaglio.domain import errors, limits
from vaglio.domain.files import os_errors, require_size
from vaglio.domain.i18n import later, tr

_SAME_KIND = {".xlsm": ".xlsx"}
_CONTAINERS = (".xlsx", ".xls", ".ods", ".docx", ".mqxlz")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_STREAMS = {"EncryptedPackage": "locked", "WordDocument": ".doc", "Workbook": ".xls"}
_MEMBERS = {
    "xl/workbook.xml": ".xlsx",
    "xl/workbook.bin": ".xlsb",
    "word/document": ".docx",
    "document.mqxliff": ".mqxlz",
    "encrypted-package": "locked",
    "Index/Document.iwa": "apple",
}
_OPEN_DOCUMENTS = {b"opendocument.spreadsheet": ".ods", b"opendocument.text": ".odt"}
_SAVE_AS_DOCX = later("This kind of document cannot be read. Open it and save it as DOCX.")
_ADVICE = {
    ".doc": later("This is an old Word file (.doc). Open it and save it as DOCX."),
    ".odt": _SAVE_AS_DOCX,
    ".rtf": _SAVE_AS_DOCX,
    ".pdf": later(
        "A PDF cannot be read. Use the file it was made from, or copy its text into a DOCX file."
    ),
    ".xlsb": later("This is a binary workbook (.xlsb). Open it and save it as XLSX."),
    "apple": later("This is a Pages or Numbers file. Export it as DOCX or XLSX."),
    "locked": later("The file is protected by a password. Open it and save a copy without one."),
}


def refusal(file: str, message: str) -> errors.BadInput:
    return errors.BadInput([errors.Finding(file, message)])


def locked(file: str) -> errors.BadInput:
    return refusal(file, tr(_ADVICE["locked"]))


def damaged(file: str) -> errors.BadInput:
    message = tr("The file is damaged or was copied only in part. Save it again, or use a copy.")
    return refusal(file, message)


def require_characters(file: str, count: int) -> None:
    """For formats in which a small file can repeat a long text many times."""
    if count > limits.UNPACKED_BYTES:
        message = tr(
            "The file unfolds to more than {limit:,} characters. Split it.",
            limit=limits.UNPACKED_BYTES,
        )
        raise refusal(file, message)


@contextmanager
def malformed_is_damaged(file: str) -> Iterator[None]:
    """For values that a format forbids, such as a row number that is not a number."""
    try:
        yield
    except (ValueError, LookupError, OverflowError, RecursionError) as error:
        raise damaged(file) from error


def read_content(
    path: Path, limit: int, readable: Collection[str], content: bytes | None = None
) -> bytes:
    """The bytes of a file that is what its suffix says. `readable` lists the caller's suffixes.

    With `content`, as from a ZIP file, `path` only names it.
    """
    if content is None:
        require_size(path, limit)
        with os_errors(path):
            content = path.read_bytes()
    elif len(content) > limit:
        raise errors.FileTooLarge(path=path, megabytes=limit // 1_000_000)
    suffix = _SAME_KIND.get(path.suffix.lower(), path.suffix.lower())
    kind = _kind_of(content, suffix)
    if kind in _ADVICE:
        raise refusal(path.name, tr(_ADVICE[kind]))
    if kind and kind not in readable:
        message = tr(
            "This is a {kind} file, but one of these is needed here: {suffixes}.",
            kind=kind,
            suffixes=", ".join(readable),
        )
        raise refusal(path.name, message)
    if kind and kind != suffix:
        message = tr("This is really a {kind} file. Rename it to end in {kind}.", kind=kind)
        raise refusal(path.name, message)
    if suffix in _CONTAINERS and not content.startswith((b"PK", _COMPOUND_FILE)):
        message = tr(
            "This is not really a {kind} file. Open it and save it as one, or give it back its "
            "own ending, such as .csv or .txt.",
            kind=path.suffix.lower(),
        )
        raise refusal(path.name, message)
    return content


def _kind_of(content: bytes, suffix: str) -> str:
    """Empty for text, and for whatever is not recognised."""
    if content.startswith(b"%PDF-"):
        return ".pdf"
    if content.startswith(b"{\\rtf"):
        return ".rtf"
    kinds = []
    if content.startswith(_COMPOUND_FILE):
        kinds = [k for name, k in _STREAMS.items() if f"{name}\0".encode("utf-16-le") in content]
    elif content.startswith(b"PK\x03\x04"):
        kinds = [kind for mark, kind in _OPEN_DOCUMENTS.items() if mark in content[:100]]
        kinds += _kinds_in_archive(content)
    # A workbook can embed a document, and a document a workbook.
    return suffix if suffix in kinds else next(iter(kinds), "")


def _kinds_in_archive(content: bytes) -> list[str]:
    import zipfile

    try:
        names = zipfile.ZipFile(io.BytesIO(content)).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return []
    return [kind for start, kind in _MEMBERS.items() if any(n.startswith(start) for n in names)]


def decode(file: str, content: bytes, otherwise: str) -> str:
    """`otherwise` is the message for bytes that are not text."""
    readings = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf
    )
    # Not `best()`, which takes valid UTF-8 for cp1252 when the text has many symbols.
    decoded = max(readings, key=lambda reading: reading.multi_byte_usage, default=None)
    if decoded is None or "\0" in str(decoded):
        raise refusal(file, otherwise)
    return str(decoded)


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
