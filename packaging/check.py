"""Use what build.py made as a user would, and compare it with Vaglio installed from its wheels.

python3 packaging/check.py      as root on Linux, "unshare --net" before it takes the network away
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from build import CHECKSUMS, DIST, PORTABLE, PROGRAMS, checksums, files_in, megabytes
from run import ROOT, say

MOST_MEGABYTES = 150
_NOBODY = 65534
_COMMAND = {"win32": "vaglio-cli.exe", "darwin": "Vaglio.app/Contents/MacOS/vaglio"}
_UNFIT_FOR_A_STICK = re.compile(r'[\\:*?"<>|]|[. ](/|$)')
_PATIENCE_SECONDS = 60
_RATER_FILE = "clarity rater files/Guest.vrate"
_MEMORY = """<tmx version="1.4"><header srclang="de"/><body><tu>
<tuv xml:lang="de"><seg>Für CH93 0076 2011 6238 5295 7, Tel. +41 44 668 18 00.</seg></tuv>
<tuv xml:lang="it"><seg>Bonifico a CH93 0076 2011 6238 5295 7, tel. +41 44 668 18 00.</seg></tuv>
</tu></body></tmx>"""
# Between them, these reach the libraries for statistics, tables, XML, encryption and words.
_STUDY = """
    demo clarity --out . --no-window
    demo swiss-legal --out . --no-window
    agreement swiss-legal.vaglio --json
    results clarity.vaglio --differences --json
    export clarity.vaglio answers --out answers.xlsx
    alpha answers.xlsx --level ordinal --json
    readability clarity.vaglio --json
    preview texts --split sentences --json
    new sealed.vaglio --grid swiss-legal --encrypt
    import corpus sealed.vaglio memory.tmx --system engine
    pseudonyms sealed.vaglio --json
"""


def require(condition: object, fault: str) -> None:
    if not condition:
        sys.exit(f"Check failed: {fault}")


class User:
    """Someone with an empty home, and nothing on their PATH."""

    def __init__(self, program: Path, home: Path, *, account: int | None = None) -> None:
        shutil.copytree(ROOT / "sample_projects/clarity/texts/tari", home / "texts")
        (home / "memory.tmx").write_text(_MEMORY, encoding="utf-8")
        if account:
            os.chown(home, account, account)
        self._program, self.home = program, home
        self._variables = dict.fromkeys(("HOME", "USERPROFILE", "PATH", "TEMP"), str(home))
        self._variables["VAGLIO_PASSPHRASE"] = "nine tall herons crossed the lake"
        self._variables["SYSTEMROOT"] = os.environ.get("SYSTEMROOT", "")
        self._settings: dict[str, Any] = {"cwd": home, "user": account, "group": account}
        self._settings |= dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)

    def start(self, *arguments: str, **variables: str) -> subprocess.Popen[bytes]:
        command, environment = [str(self._program), *arguments], self._variables | variables
        return subprocess.Popen(command, env=environment, **self._settings)

    def run(self, *arguments: str) -> bytes:
        process = self.start(*arguments)
        printed, said = process.communicate()
        require(not process.returncode, f"{self._program} {' '.join(arguments)}\n{said.decode()}")
        return printed

    def run_study(self) -> list[object]:
        lines = _STUDY.strip().splitlines()
        printed = {line: self.run(*line.split()) for line in lines}
        for sample in ("clarity", "swiss-legal"):
            require((self.home / f"{sample}.pdf").read_bytes()[:5] == b"%PDF-", f"{sample}.pdf")
        (self.home / "empty.xls").write_bytes(b"no workbook")
        refusal = self.start("preview", "empty.xls").communicate()[1]
        tables = [json.loads(printed[n], parse_float=_rounded) for n in lines if "--json" in n]
        return [*tables, refusal]

    def sheet(self) -> bytes:
        self.run("sheet", _RATER_FILE, "--out", "sheet.csv")
        return (self.home / "sheet.csv").read_bytes()


def _rounded(number: str) -> float:
    return round(float(number), 9)


def unpack(stick: Path) -> Path:
    (archive,) = DIST.glob("vaglio-*")
    shutil.unpack_archive(archive, stick)
    folder = stick / PORTABLE.name
    names = [path.relative_to(folder).as_posix() for path in folder.rglob("*")]
    require(len(set(map(str.casefold, names))) == len(names), "names differ only in case")
    require(not any(map(_UNFIT_FOR_A_STICK.search, names)), "a name does not fit a stick")
    if sys.platform != "darwin":
        require(not any(path.is_symlink() for path in folder.rglob("*")), "a stick holds no links")
    if sys.platform == "linux":
        require(megabytes(folder) < MOST_MEGABYTES, f"it takes {megabytes(folder):.1f} MB")
    return folder


@contextmanager
def _running(process: subprocess.Popen[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    with process:
        try:
            yield process
        finally:
            process.terminate()


def _require_open(window: subprocess.Popen[bytes]) -> None:
    if window.poll() is not None:
        require(False, f"the window closed\n{window.communicate()[1].decode()}")


def rate_in_a_window(user: User) -> None:
    """With real keys on a virtual screen, until an answer is in the file."""
    blank, until = user.sheet(), time.monotonic() + _PATIENCE_SECONDS
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"]
    with _running(subprocess.Popen(command, stdout=subprocess.PIPE)) as screen:
        assert screen.stdout
        display = f":{int(screen.stdout.readline())}"
        keys = (
            "xdotool search --onlyvisible --name Guest windowfocus --sync key --window 0 Return 4"
        )
        with _running(user.start(_RATER_FILE, DISPLAY=display)) as window:
            while user.sheet() == blank:
                _require_open(window)
                require(time.monotonic() < until, "the window saved no answer")
                subprocess.run(keys.split(), env=os.environ | {"DISPLAY": display})


def open_unseen(user: User) -> None:
    with _running(user.start(_RATER_FILE, QT_QPA_PLATFORM="offscreen")) as window:
        with suppress(subprocess.TimeoutExpired):
            window.wait(10)
        _require_open(window)


def main(scratch: Path) -> None:
    scratch.chmod(0o755)
    folder = unpack(scratch / "chiavetta più piena")
    # Such an account can neither write to the program's folder nor read root's files.
    account = _NOBODY if sys.platform == "linux" and os.geteuid() == 0 else None
    program = folder / _COMMAND.get(sys.platform, "vaglio")
    portable = User(program, scratch / "Zoë Müller", account=account)
    installed = User(PROGRAMS / "vaglio", scratch / "installed")
    with ThreadPoolExecutor() as pool:
        ours, theirs = pool.map(User.run_study, (portable, installed))
    require(all(ours) and ours == theirs, "the portable program's figures differ from the wheel's")
    (rate_in_a_window if sys.platform == "linux" else open_unseen)(portable)
    listed = (folder / CHECKSUMS).read_bytes()
    require(listed == checksums(folder, files_in(folder)), "the checksums do not match")
    say(f"The wheel folder and the portable program ({megabytes(folder):.1f} MB) work.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
