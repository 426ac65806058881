"""Folders whose files are deleted without asking."""

import os
import re
from pathlib import Path

# Where Outlook, Apple Mail, Thunderbird, Evolution, KMail, browsers and archivers unpack a file.
_ATTACHMENTS = re.compile(
    r"/(content\.outlook|inetcache|temporary internet files|olk/attachments|mail downloads"
    r"|outlook temp|temporaryitems|evolution/tmp|\.cache/\.fr-\w+|appdata/local/temp"
    r"|(tmp|t)/(pid-\d+|mozilla\w*|thunderbird\w*|messageviewer\w*|evolution-[\w-]+))/"
)


def is_attachment(path: Path) -> bool:
    """Whether it was opened straight from a message or an archive."""
    return bool(_ATTACHMENTS.search(path.absolute().as_posix().lower()))


def is_temporary(path: Path) -> bool:
    folders = filter(None, ["/tmp", *map(os.environ.get, ("TMPDIR", "TEMP", "TMP"))])
    # macOS reaches them through links, and Windows gives TEMP with shortened names.
    real = Path(os.path.realpath(path))
    return is_attachment(path) or any(real.is_relative_to(os.path.realpath(f)) for f in folders)


def lasting_folder() -> Path:
    return Path.home() / "Vaglio answers"
