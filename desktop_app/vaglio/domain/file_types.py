"""The files that open on a double click, as each system needs them described."""

import sys
from pathlib import Path
from typing import NamedTuple

from vaglio.domain.bundled import RESOURCES
from vaglio.domain.files import PROJECT_SUFFIX, RATER_SUFFIX
from vaglio.domain.i18n import later

PROGRAM_ICON = RESOURCES / "icon.png"
WINDOWED_PROGRAM = "Vaglio.exe"  # Windows gives each executable a console, or none.


class FileType(NamedTuple):
    name: str
    suffix: str
    description: str

    def icon(self, suffix: str) -> Path:
        return RESOURCES / "icons" / (self.name + suffix)


FILE_TYPES = (
    FileType("project", PROJECT_SUFFIX, later("Vaglio project")),
    FileType("rater-file", RATER_SUFFIX, later("Vaglio rater file")),
)


def window_command() -> list[str]:
    """What starts this copy of Vaglio, with no terminal."""
    program, is_windows = Path(sys.executable), sys.platform == "win32"
    if getattr(sys, "frozen", False):
        return [str(program.with_name(WINDOWED_PROGRAM) if is_windows else program)]
    # Without -P, Python would import from the folder of the file that was clicked.
    return [str(program.with_name("pythonw.exe") if is_windows else program), "-P", "-m", "vaglio"]
