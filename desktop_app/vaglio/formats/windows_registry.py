"""Vaglio's file types in one user's part of the Windows registry."""

import sys
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any

from vaglio.domain.file_types import FILE_TYPES, FileType
from vaglio.domain.files import os_errors
from vaglio.domain.i18n import tr

if sys.platform == "win32":
    import winreg
else:
    winreg: Any = None

_CLASSES = PureWindowsPath("Software/Classes")
_SHOWN_AS = Path("HKEY_CURRENT_USER", _CLASSES)


def is_registered(command: list[str]) -> bool:
    return all(
        _value(_CLASSES / kind.suffix) == _key(kind).name
        and _value(_command_key(kind)) == _command_line(command)
        for kind in FILE_TYPES
    )


def register(command: list[str]) -> None:
    with os_errors(_SHOWN_AS, writing=True):
        for kind in FILE_TYPES:
            for key, value in [
                (_key(kind), tr(kind.description)),
                (_key(kind) / "DefaultIcon", str(kind.icon(".ico"))),
                (_command_key(kind), _command_line(command)),
                (_CLASSES / kind.suffix, _key(kind).name),
            ]:
                winreg.SetValue(winreg.HKEY_CURRENT_USER, str(key), winreg.REG_SZ, value)


def unregister() -> None:
    """An ending that another program has taken since is left to it."""
    with os_errors(_SHOWN_AS, writing=True):
        for kind in FILE_TYPES:
            if _value(_CLASSES / kind.suffix) == _key(kind).name:
                _delete(_CLASSES / kind.suffix)
            with suppress(FileNotFoundError):
                _delete(_key(kind))


def _key(kind: FileType) -> PureWindowsPath:
    return _CLASSES / f"Vaglio.{kind.name.title().replace('-', '')}"


def _command_key(kind: FileType) -> PureWindowsPath:
    return _key(kind) / "shell" / "open" / "command"


def _command_line(command: list[str]) -> str:
    return " ".join(f'"{part}"' for part in [*(p.replace("%", "%%") for p in command), "%1"])


def _value(key: PureWindowsPath) -> str | None:
    with suppress(OSError):
        return str(winreg.QueryValue(winreg.HKEY_CURRENT_USER, str(key)))
    return None


def _delete(key: PureWindowsPath) -> None:
    """Windows deletes no key that holds others."""
    with winreg.OpenKey(winreg.HKEY_CURRENT_USER, str(key)) as opened:
        inner = [winreg.EnumKey(opened, n) for n in range(winreg.QueryInfoKey(opened)[0])]
    for name in inner:
        _delete(key / name)
    winreg.DeleteKey(winreg.HKEY_CURRENT_USER, str(key))
