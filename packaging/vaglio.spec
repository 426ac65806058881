# PyInstaller runs this, from build.py, in an environment that holds Vaglio's wheel.
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
import contents
import icons
import info_plist
import notices
import slimming
from vaglio import __version__
from vaglio.domain.file_types import FILE_TYPES, WINDOWED_PROGRAM

scratch = Path(workpath)
found = Analysis(
    [Path(SPECPATH, "start.py")],
    datas=[*collect_data_files("vaglio"), *collect_data_files("simplemma")],
    # Commands' handlers and sqlite-utils are imported by name.
    hiddenimports=[*collect_submodules("vaglio"), "sqlite_utils"],
    excludes=contents.MODULES_LEFT_OUT,
    optimize=2,
)
contents.require_nothing_missed(Path(workpath, "warn-vaglio.txt").read_text(encoding="utf-8"))
entries = map(contents.Entry._make, found.binaries + found.datas)
files = origins = list(filter(contents.is_wanted, entries))
if sys.platform == "linux":
    files = [slimming.slimmed(entry, scratch / "slim") for entry in origins]
files = contents.without_orphans(files, lambda library: dict(get_imports(library)))
kept = {entry.name for entry in files}
notices.gather(
    [Path(source) for name, source, _ in origins if name in kept]
    + [Path(source) for _, source, _ in found.pure + found.scripts],
    scratch / "licences",
)
modules = PYZ(found.pure)


def program(name, *, console, icon=None):
    settings = {"name": name, "console": console, "icon": icon, "exclude_binaries": True}
    return EXE(modules, found.scripts, [("O", None, "OPTION")] * 2, **settings)


if sys.platform == "linux":
    COLLECT(program("vaglio", console=True), files, name="Vaglio")
elif sys.platform == "win32":
    icon = str(icons.save(icons.program(), scratch / "program.ico"))
    window = program(Path(WINDOWED_PROGRAM).stem, console=False, icon=icon)
    COLLECT(window, program("vaglio-cli", console=True, icon=icon), files, name="Vaglio")
else:
    pictures = [icons.save(icons.document(t.name), scratch / f"{t.name}.icns") for t in FILE_TYPES]
    files += [(picture.name, str(picture), "DATA") for picture in pictures]
    BUNDLE(
        COLLECT(program("vaglio", console=False), files, name="parts"),
        name="Vaglio.app",
        icon=str(icons.save(icons.program(), scratch / "program.icns")),
        bundle_identifier=info_plist.BUNDLE_ID,
        version=__version__,
        info_plist=info_plist.entries(),
    )
