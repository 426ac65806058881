"""Build what installs without a network, into dist/, for the system that this runs on.

python3 packaging/build.py          the wheel folder and the portable program
python3 packaging/build.py wheels   the wheel folder alone
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

from run import CONSTRAINTS, ROOT, apt_install, say, succeeds
from slimming import DEBIAN_PACKAGES

DIST, BUILD = ROOT / "dist", ROOT / "build"
WHEELS, PORTABLE = DIST / "wheels", DIST / "Vaglio"
ENVIRONMENT = BUILD / "environment"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
CHECKSUMS = "SHA256SUMS"
_HERE = Path(__file__).parent


def pip(command: str, *arguments: str | Path) -> None:
    quiet = ["--quiet", "--disable-pip-version-check"]
    subprocess.run([PROGRAMS / "python", "-m", "pip", command, *quiet, *arguments], check=True)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in files_in(folder)) / 1e6


def checksums(folder: Path, files: list[Path]) -> bytes:
    """As `sha256sum --check` reads them."""
    lines = (
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(folder).as_posix()}\n"
        for path in files
        if path.name != CHECKSUMS
    )
    return "".join(lines).encode()


def build_wheels() -> None:
    pip("wheel", "--constraint", CONSTRAINTS, "--wheel-dir", WHEELS, ROOT)
    (WHEELS / CHECKSUMS).write_bytes(checksums(WHEELS, files_in(WHEELS)))


def build_portable() -> None:
    """From the wheel folder alone, so that nothing of a developer's environment gets in."""
    pip("install", "--no-compile", "--no-index", "--find-links", WHEELS, "vaglio")
    pip("install", "--no-compile", "--constraint", CONSTRAINTS, "pyinstaller")
    if sys.platform == "linux":
        _provide_debian_packages()
    places = ["--workpath", BUILD, "--distpath", BUILD / "made", _HERE / "vaglio.spec"]
    subprocess.run([PROGRAMS / "pyinstaller", "--log-level=WARN", *map(str, places)], check=True)
    if sys.platform == "darwin":
        PORTABLE.mkdir()
        (BUILD / "made" / "Vaglio.app").rename(PORTABLE / "Vaglio.app")
    else:
        (BUILD / "made" / "Vaglio").rename(PORTABLE)
    (BUILD / "vaglio" / "licences").rename(PORTABLE / "licences")
    shutil.copyfile(_HERE / "portable.txt", PORTABLE / "README.txt")
    (PORTABLE / CHECKSUMS).write_bytes(checksums(PORTABLE, files_in(PORTABLE)))


def _provide_debian_packages() -> None:
    query = "from vaglio.gui.launch import DEBIAN_PACKAGES as names; print(names)"
    for_qt = subprocess.check_output([PROGRAMS / "python", "-c", query], text=True).strip()
    require_packages(f"{DEBIAN_PACKAGES} {for_qt}")


def require_packages(packages: str) -> None:
    if not succeeds("dpkg", "--status", *packages.split()) and not apt_install(packages):
        sys.exit(f"This needs Debian or Ubuntu, with the packages: {packages}")


def archive() -> Path:
    version = next(WHEELS.glob("vaglio-*.whl")).name.split("-")[1]
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    name = f"vaglio-{version}-{system}-{platform.machine().lower()}"
    # Only a tar file keeps links and the right to run, and only a zip file suits Windows.
    kind = "zip" if os.name == "nt" else "gztar"
    made = Path(shutil.make_archive(str(DIST / name), kind, DIST, PORTABLE.name))
    (DIST / CHECKSUMS).write_bytes(checksums(DIST, [made]))
    return made


def main(arguments: list[str]) -> None:
    if arguments not in ([], ["wheels"]):
        sys.exit(__doc__)
    for folder in filter(Path.exists, (DIST, BUILD)):
        shutil.rmtree(folder)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    build_wheels()
    say(f"{WHEELS}: {megabytes(WHEELS):.1f} MB")
    if not arguments:
        build_portable()
        say(f"{PORTABLE}: {megabytes(PORTABLE):.1f} MB in {len(files_in(PORTABLE))} files")
        made = archive()
        say(f"{made}: {made.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(sys.argv[1:])
