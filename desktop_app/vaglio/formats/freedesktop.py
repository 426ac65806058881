"""Vaglio's entries in one user's Linux desktop: a launcher, two file types and their icons."""

import os
import re
from contextlib import suppress
from html import escape
from pathlib import Path

from vaglio.domain import errors
from vaglio.domain.file_types import FILE_TYPES, PROGRAM_ICON, FileType
from vaglio.domain.files import os_errors, staged
from vaglio.domain.i18n import tr
from vaglio.formats import mime_cache

_LAUNCHER = "vaglio.desktop"
_TYPES = {f"application/x-vaglio-{kind.name}": kind for kind in FILE_TYPES}
_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_NAMESPACE = 'xmlns="http://www.freedesktop.org/standards/shared-mime-info"'


def is_registered(command: list[str]) -> bool:
    with suppress(OSError):
        lines = os.fsdecode((_home() / "applications" / _LAUNCHER).read_bytes()).splitlines()
        return _exec_line(command) in lines
    return False


def register(command: list[str]) -> None:
    _write(_shared_files(_TYPES) | _own_files(command))


def unregister() -> None:
    _write({path: content for path, content in _shared_files({}).items() if path.exists()})
    for path in _own_files([""]):
        with os_errors(path, writing=True):
            path.unlink(missing_ok=True)


def _home() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")


def _write(files: dict[Path, bytes]) -> None:
    for path, content in files.items():
        with staged(path, replace=True) as draft:
            draft.write_bytes(content)
    with suppress(OSError):  # Desktops look for new icons only once this folder has changed.
        os.utime(_home() / "icons" / "hicolor")


def _own_files(command: list[str]) -> dict[Path, bytes]:
    """The launcher comes last, since it is what shows that the rest is there."""
    icons, mime = _home() / "icons" / "hicolor", _home() / "mime"
    files = {icons / "128x128" / "apps" / "vaglio.png": PROGRAM_ICON.read_bytes()}
    for name, kind in _TYPES.items():
        icon = icons / "256x256" / "mimetypes" / f"{name.replace('/', '-')}.png"
        files[icon] = kind.icon(".png").read_bytes()
        files[mime / f"{name}.xml"] = (_XML + _element(name, kind)).encode()
    elements = "".join(_element(*each) for each in _TYPES.items())
    package = f"{_XML}<mime-info {_NAMESPACE}>\n{elements}</mime-info>\n"
    files[mime / "packages" / "vaglio.xml"] = package.encode()
    launcher = [
        *("[Desktop Entry]", "Type=Application", "Name=Vaglio", "Icon=vaglio"),
        f"Comment={tr('Blind human evaluation of rewritten and translated texts.')}",
        f"TryExec={_escaped(command[0])}",  # The entry is hidden while its stick is out.
        _exec_line(command),
        f"MimeType={';'.join(_TYPES)};",
        *("Categories=Office;", "StartupWMClass=vaglio", ""),
    ]
    return files | {_home() / "applications" / _LAUNCHER: os.fsencode("\n".join(launcher))}


def _element(name: str, kind: FileType) -> str:
    return (
        f'<mime-type {_NAMESPACE} type="{name}">\n'
        f"  <comment>{escape(tr(kind.description))}</comment>\n"
        f'  <glob pattern="*{kind.suffix}"/>\n</mime-type>\n'
    )


def _exec_line(command: list[str]) -> str:
    quoted = ('"' + re.sub(r'(["`$\\])', r"\\\1", part) + '"' for part in command)
    return f"Exec={_escaped(' '.join(quoted)).replace('%', '%%')} %f"


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace("\n", "\\n")


def _shared_files(types: dict[str, FileType]) -> dict[Path, bytes]:
    """The indexes that the desktop's tools derive, with other programs' entries as they were."""
    cache, files = _home() / "mime" / "mime.cache", {}
    patterns = {name: f"*{kind.suffix}" for name, kind in types.items()}
    try:
        files[cache] = mime_cache.revised(_read(cache) or mime_cache.EMPTY, _TYPES, patterns)
    except ValueError:
        raise errors.FileUnusable(path=cache, reason=tr("its format is not known")) from None
    for path, heading, added in [
        (cache.with_name("types"), [], list(types)),
        (
            _home() / "applications" / "mimeinfo.cache",
            ["[MIME Cache]"],
            [f"{name}={_LAUNCHER};" for name in types],
        ),
    ]:
        lines = os.fsdecode(_read(path)).splitlines() or heading
        kept = [line for line in lines if line.partition("=")[0] not in _TYPES]
        files[path] = os.fsencode("".join(f"{line}\n" for line in kept + added))
    return files


def _read(path: Path) -> bytes:
    with os_errors(path):
        return path.read_bytes() if path.exists() else b""
