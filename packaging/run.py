"""Run Vaglio from a checkout, setting up whatever is missing first.

python3 packaging/run.py demo     any vaglio command, or none for the window
python3 packaging/run.py test     the test suite; further arguments go to pytest
python3 packaging/run.py models   add the client for models' servers
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
OLDEST_PYTHON = (3, 11)

_LOAD_QT = """
import ctypes, sys
from PySide6 import QtCore, QtWidgets
if sys.argv[1:]:
    plugins = QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath)
    ctypes.CDLL(plugins + "/platforms/libqxcb.so")
"""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: object) -> bool:
    return subprocess.run(list(map(str, command)), capture_output=True).returncode == 0


def apt_install(packages: str) -> bool:
    """Where there is apt, and the right to use it. sudo asks for a password only at a terminal."""
    if not shutil.which("apt-get") or not (os.geteuid() == 0 or shutil.which("sudo")):
        return False
    say(f"Installing system packages: {packages}")
    sudo = [] if os.geteuid() == 0 else ["sudo"] if sys.stdin.isatty() else ["sudo", "-n"]
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], stdout=sys.stderr)
    install = [*apt, "install", "-y", "--no-install-recommends", *packages.split()]
    return subprocess.run(install, stdout=subprocess.DEVNULL).returncode == 0


def install(extra: str) -> None:
    """Into .venv, and again only when the requirements have changed or the checkout has moved."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + bytes(ROOT)
    stamp = ENVIRONMENT / f"{hashlib.sha256(wanted + extra.encode()).hexdigest()[:16]}.installed"
    if stamp.exists():
        return
    say("Setting up Vaglio in .venv. This takes a minute or two, once.")
    if not PYTHON.exists() or not succeeds(PYTHON, "-m", "pip", "--version"):
        # Debian ships Python without the part that puts pip into a new environment.
        if not succeeds(sys.executable, "-c", "import ensurepip") and not apt_install(
            "python3-venv"
        ):
            sys.exit("This Python cannot create environments. Install the package python3-venv.")
        venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run(
        [*pip, "-c", CONSTRAINTS, "-e", f".{extra}"], cwd=ROOT, stdout=sys.stderr
    ).returncode:
        sys.exit("The libraries could not be installed. The first set-up needs a network.")
    stamp.touch()


def provide_qt_libraries(*, window: bool) -> None:
    if sys.platform == "linux" and not succeeds(PYTHON, "-c", _LOAD_QT, *["window"] * window):
        query = "from vaglio.gui.launch import DEBIAN_PACKAGES as names; print(names)"
        packages = subprocess.check_output([PYTHON, "-c", query], text=True).strip()
        if not apt_install(packages):
            say(f"Qt lacks system libraries. On Debian:\n  sudo apt-get install {packages}")


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Vaglio needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[test,models]")
        provide_qt_libraries(window=False)
        pytest = ["-m", "pytest", "--numprocesses", "auto", "--maxprocesses", "4"]
        return subprocess.run([PYTHON, *pytest, *arguments[1:]], cwd=ROOT).returncode
    if arguments == ["models"]:
        install("[models]")
        say("Vaglio can now connect to a model's server that you name.")
        return 0
    install("")
    if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        provide_qt_libraries(window=True)
    return subprocess.run([PYTHON, "-m", "vaglio", *arguments]).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
