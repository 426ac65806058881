"""The licences of whatever the portable program holds."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

# What wheels hold without its licence.
_OTHERS = Path(__file__).with_name("licences")
_NOTICE = re.compile(
    r"\.dist-info/(licenses/|licen[cs]e|copying|notice|sboms/.*(cdx|cyclonedx))", re.IGNORECASE
)
_LINKED_IN = ("libopenblas64-serial-dev",)


def gather(sources: list[Path], folder: Path) -> None:
    """`sources` are where the program's files and modules came from."""
    shutil.copytree(_OTHERS, folder, dirs_exist_ok=True)
    index = [_python(folder), *_wheels(set(sources), folder)]
    if sys.platform == "linux":
        index += _system_packages(sources, folder)
    with (folder / "README.txt").open("a", encoding="utf-8") as file:
        file.writelines(f"  {line}\n" for line in sorted(index, key=str.casefold))


def _copy(file: Path, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(file, to)


def _python(folder: Path) -> str:
    places = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)]
    _copy(next(f for place in places for f in place.glob("LICENSE*")), folder / "Python.txt")
    return f"Python {platform.python_version()}"


def _wheels(sources: set[Path], folder: Path) -> list[str]:
    index = []
    for wheel in metadata.distributions():
        files = {file.as_posix(): Path(str(file.locate())) for file in wheel.files or []}
        if sources.isdisjoint(files.values()):
            continue
        notices = [name for name in files if _NOTICE.search(name)]
        if not notices and not re.match("pyside6|shiboken6", wheel.name, re.IGNORECASE):
            sys.exit(f"{wheel.name} has no licence file. Put its licence in {_OTHERS}.")
        for name in notices:
            inner = name.partition("/")[2].removeprefix("licenses/")
            _copy(files[name], folder / wheel.name / inner.replace("/", "-"))
        index.append(f"{wheel.name} {wheel.version}")
    return index


def _system_packages(sources: list[Path], folder: Path) -> list[str]:
    libraries = [
        f"*/{s.resolve().name}" for s in sources if re.match(r"(/usr)?/lib/[^/]+/lib[^/]+$", str(s))
    ]
    owners = subprocess.check_output(["dpkg-query", "--search", *libraries], text=True)
    packages = sorted({line.partition(":")[0] for line in owners.splitlines()} | {*_LINKED_IN})
    for package in packages:
        _copy(Path("/usr/share/doc", package, "copyright"), folder / f"{package}.txt")
    return (
        subprocess.check_output(["dpkg-query", "--show", *packages], text=True)
        .expandtabs(1)
        .splitlines()
    )
