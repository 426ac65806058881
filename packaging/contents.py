"""What the portable program leaves out, of all that PyInstaller would take."""

import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path, PurePath
from typing import NamedTuple


class Entry(NamedTuple):
    """A row of PyInstaller's tables."""

    name: str
    source: str
    kind: str


_CLIENT = "vaglio.models.client"  # Vaglio explains that it is absent.
_DONE_WITHOUT = (_CLIENT, "fcntl", "resource", "winreg")
# Besides the client, what the libraries import only for work that Vaglio never gives them.
MODULES_LEFT_OUT = f"""
    {_CLIENT} openai
    PIL PySide6.QtNetwork PySide6.QtOpenGL PySide6.QtDBus
    pandas.io.formats.style pandas.io.clipboard pandas.plotting._matplotlib
    sqlite_utils.cli
    _distutils_hack distutils pip pkg_resources setuptools
    asyncio curses doctest multiprocessing pdb pydoc_data readline tkinter xmlrpc
""".split()

_QT_PLUGINS = r"""
    platforms/(lib)?q(xcb|wayland[\w-]*|windows|cocoa|offscreen)\.
    | platforminputcontexts/lib(compose|ibus)
    | platformthemes/libqxdgdesktopportal
    | printsupport/
    | wayland-shell-integration/libxdg-shell | wayland-decoration-client/libbradient
"""
_FILES_LEFT_OUT = re.compile(
    rf"""
    PySide6/(Qt/)?plugins/(?!{_QT_PLUGINS})
    | PySide6/(Qt/)?translations/(?!qtbase_(it|de|fr)\.qm)
    | opengl32sw\.dll
    | simplemma/.*/data/(?!it\.)
    | lxml/(builder|html|isoschematron|objectify|sax)
    | \.libs/lib(gfortran|quadmath)-\w.*\.so  # slimming.py replaces the library that needs them.
    | rapidfuzz/.*_cpp  # It has the same in Python, which is quick enough for a segment.
    | reportlab/fonts/
    | stdnum/(?!iban\.dat|(ch|it|de|fr|be|at)/).*\.dat$
    | \.dist-info/
    | \.(pyi|pyx|pxd|h|a|lib|po)$
    """,
    re.VERBOSE,
)
# Every Linux desktop has the other libraries, in versions that match its drivers and its fonts.
_SYSTEM_LIBRARIES_TAKEN = re.compile(
    r"lib(python|bz2|ffi|xkbcommon|xcb-(cursor|icccm|image|keysyms|render-util|shape|util|xkb))"
)


def is_wanted(entry: Entry) -> bool:
    if entry.kind == "SYMLINK":  # A stick holds none, and only a macOS bundle needs them.
        return sys.platform == "darwin"
    if sys.platform == "linux" and entry.kind == "BINARY" and not is_installed(entry):
        return bool(_SYSTEM_LIBRARIES_TAKEN.match(entry.name))
    return not _FILES_LEFT_OUT.search(PurePath(entry.name).as_posix())


def is_installed(entry: Entry) -> bool:
    """Whether it came from a wheel."""
    return "site-packages" in Path(entry.source).parts


def without_orphans(entries: list[Entry], needs: Callable[[str], Iterable[str]]) -> list[Entry]:
    """Without the libraries and links that only the files left out had asked for."""
    libraries = [e for e in entries if e.kind == "BINARY" and not _is_loaded_by_name(e)]
    unasked = {PurePath(entry.name).name.lower(): entry for entry in libraries}
    waiting = [e for e in entries if e.kind in ("BINARY", "EXTENSION") and e not in libraries]
    while waiting:
        asked = (PurePath(name).name.lower() for name in needs(waiting.pop().source))
        waiting += [unasked.pop(name) for name in asked if name in unasked]
    kept = [entry for entry in entries if entry not in unasked.values()]
    frameworks = {_framework(entry) for entry in kept if entry.kind == "BINARY"} | {""}
    kept = [entry for entry in kept if _framework(entry) in frameworks]
    files = {PurePath(entry.name).name for entry in kept if entry.kind != "SYMLINK"}
    return [
        entry
        for entry in kept
        if entry.kind != "SYMLINK" or _framework(entry) or PurePath(entry.source).name in files
    ]


def _is_loaded_by_name(entry: Entry) -> bool:
    path = PurePath(entry.name.lower())
    return "plugins" in path.parts or "python" in path.name


def _framework(entry: Entry) -> str:
    """On macOS, a library is a folder."""
    return next((part for part in PurePath(entry.name).parts if part.endswith(".framework")), "")


def require_nothing_missed(warnings: str) -> None:
    """An import of what is left out or undeclared would fail only when a user reached it."""
    missed = re.findall(
        # A missing name within a package is only a function that was taken for a module.
        r"^(?:excluded|missing(?= module named (?:\w+|'[\w.]+') )) module named '?([\w.]+)'?"
        r" - imported by (?:.*, )?(vaglio[\w.]*) ",
        warnings,
        re.MULTILINE,
    )
    if unmet := [f"{user} needs {name}" for name, user in missed if name not in _DONE_WITHOUT]:
        sys.exit(f"The portable program would lack a module: {'; '.join(unmet)}.")
