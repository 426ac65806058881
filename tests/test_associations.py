"""Files that open on a double click."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import nullcontext, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMenu

import info_plist
from vaglio.actions.associations import associate_files, files_are_associated
from vaglio.domain import errors
from vaglio.domain.file_types import window_command
from vaglio.formats import freedesktop, mime_cache, windows_registry
from vaglio.gui import ask, windows
from vaglio.gui.coordinator.associating import add_double_click
from vaglio.gui.finder import FinderFiles

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It would change the real system.")
with_mime_tool = pytest.mark.skipif(
    not shutil.which("update-mime-database"), reason="shared-mime-info is not installed."
)
OURS = ["application/x-vaglio-project", "application/x-vaglio-rater-file"]
UNKNOWN = "application/octet-stream"
OTHER_PROGRAM = """<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
<mime-type type="application/x-other"><glob pattern="*.grate"/><glob pattern="o?her*"/></mime-type>
</mime-info>"""
ASK_QT = """import json, sys
from PySide6.QtCore import QMimeDatabase as D
print(json.dumps([D().mimeTypeForFile(n, D.MatchMode.MatchExtension).name() for n in sys.argv[1:]]))
"""


@pytest.fixture(autouse=True)
def share(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    return tmp_path / "share"


def types_of(*names):
    """As KDE finds them. In a new process, since Qt keeps what it has read."""
    return json.loads(subprocess.check_output([sys.executable, "-c", ASK_QT, *names]))


@on_linux
def test_a_linux_desktop_learns_the_types_and_forgets_them(share):
    assert not files_are_associated()
    associate_files()
    associate_files()
    assert files_are_associated()
    assert types_of("study.vaglio", "ANNA.VRATE") == OURS
    handlers = (share / "applications" / "mimeinfo.cache").read_text().splitlines()
    assert handlers == ["[MIME Cache]", *(f"{name}=vaglio.desktop;" for name in OURS)]
    associate_files(undo=True)
    assert not files_are_associated()
    assert types_of("study.vaglio") == [UNKNOWN]
    left = [path for path in share.rglob("*") if path.is_file()]
    assert {path.name for path in left} == {"mime.cache", "types", "mimeinfo.cache"}


@on_linux
def test_undoing_what_was_never_done_writes_nothing(share):
    associate_files(undo=True)
    assert not share.exists()


@on_linux
@with_mime_tool
def test_other_programs_keep_their_types_whenever_the_desktops_tool_runs(share):
    (share / "mime" / "packages").mkdir(parents=True)
    (share / "mime" / "packages" / "other.xml").write_text(OTHER_PROGRAM)
    names, theirs = ["a.grate", "other", "a.vaglio", "a.vrate"], ["application/x-other"] * 2
    quick = os.environ | {"PKGSYSTEM_ENABLE_FSYNC": "0"}
    for undo, expected in [(False, OURS), (True, [UNKNOWN] * 2)]:
        subprocess.run(["update-mime-database", share / "mime"], check=True, env=quick)
        assert types_of(*names)[2:] != expected
        associate_files(undo=undo)
        assert types_of(*names) == theirs + expected


@on_linux
def test_a_moved_program_is_no_longer_the_associated_one(share):
    freedesktop.register(['/media/my stick/100% "$x"/vaglio'])
    launcher = (share / "applications" / "vaglio.desktop").read_text()
    assert r'Exec="/media/my stick/100%% \\"\\$x\\"/vaglio" %f' in launcher.splitlines()
    assert not files_are_associated()


@on_linux
def test_an_unknown_cache_is_refused_before_anything_is_written(share):
    (cache := share / "mime" / "mime.cache").parent.mkdir(parents=True)
    cache.write_bytes(b"\0\2\0\0" + bytes(60))
    with pytest.raises(errors.FileUnusable, match="format is not known"):
        associate_files()
    assert [path for path in share.rglob("*") if path.is_file()] == [cache]


@given(st.binary(max_size=80) | st.lists(st.integers(0, 60), max_size=20))
def test_a_damaged_cache_is_revised_or_refused(rest):
    rest = rest if isinstance(rest, bytes) else b"".join(n.to_bytes(4) for n in rest)
    with suppress(ValueError):
        assert b"*.x\0" in mime_cache.revised(mime_cache.EMPTY[:4] + rest, ["a/b"], {"a/b": "*.x"})


@on_linux
def test_the_menu_entry_switches_it_on_and_off(qtbot, monkeypatch):
    told, menu = [], QMenu()
    monkeypatch.setattr(ask, "tell", lambda _, text: told.append(text))
    add_double_click(menu)
    (entry,) = menu.actions()
    for was_on in (False, True):
        menu.aboutToShow.emit()
        assert entry.isChecked() == was_on
        entry.trigger()
        assert files_are_associated() != was_on
    assert "now open" in told[0] and "no longer" in told[1]


class Registry(dict):
    """As much of winreg as is used. Like it, this deletes no key that holds others."""

    HKEY_CURRENT_USER, REG_SZ = "user", 1

    def inside(self, key):
        return [name for parent, _, name in (k.rpartition("\\") for k in self) if parent == key]

    def SetValue(self, root, key, kind, value):
        for parent in (key.rsplit("\\", n)[0] for n in range(key.count("\\") - 1)):
            self.setdefault(parent, "")
        self[key] = value

    def QueryValue(self, root, key):
        if key not in self:
            raise FileNotFoundError(2, key)
        return self[key]

    def OpenKey(self, root, key):
        self.QueryValue(root, key)
        return nullcontext(key)

    def QueryInfoKey(self, key):
        return (len(self.inside(key)),)

    def EnumKey(self, key, number):
        return self.inside(key)[number]

    def DeleteKey(self, root, key):
        assert not self.inside(key)
        del self[key]


def test_windows_learns_the_types_and_forgets_only_what_is_ours(monkeypatch):
    monkeypatch.setattr(windows_registry, "winreg", registry := Registry())
    windows_registry.register(command := [r"E:\my stick\Vaglio.exe"])
    kind = "Software\\Classes\\" + registry[r"Software\Classes\.vrate"]
    assert registry[kind + r"\shell\open\command"] == r'"E:\my stick\Vaglio.exe" "%1"'
    assert Path(registry[kind + r"\DefaultIcon"]).is_file()
    assert windows_registry.is_registered(command)
    assert not windows_registry.is_registered([r"F:\Vaglio.exe"])
    registry[r"Software\Classes\.vaglio"] = "Other.Program"
    windows_registry.unregister()
    windows_registry.unregister()
    assert registry == {r"Software\Classes\.vaglio": "Other.Program"}


def test_the_console_program_registers_the_windowed_one(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "executable", "stick/vaglio-cli.exe")
    assert Path(window_command()[0]) == Path("stick/pythonw.exe")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert window_command() == [str(Path("stick/Vaglio.exe"))]


def test_the_mac_bundle_declares_what_it_opens():
    entries = info_plist.entries()
    endings = {
        declared["UTTypeIdentifier"]: declared["UTTypeTagSpecification"]
        for declared in entries["UTExportedTypeDeclarations"]
    }
    opened = [endings[kind["LSItemContentTypes"][0]] for kind in entries["CFBundleDocumentTypes"]]
    assert [each["public.filename-extension"] for each in opened] == [["vaglio"], ["vrate"]]


def test_a_file_from_the_finder_takes_the_start_screens_place(
    qapp, qtbot, themed, files, monkeypatch
):
    told = []
    monkeypatch.setattr(ask, "tell", lambda _, text: told.append(text))
    monkeypatch.setattr(windows, "_open", [])
    with monkeypatch.context() as starting:
        starting.setattr(windows, "sys", SimpleNamespace(platform="darwin"))
        start = windows.open_window(None)
    try:
        qtbot.waitUntil(lambda: not start.jobs.worker.pending)
        QApplication.sendEvent(qapp, QFileOpenEvent(str(files["Anna"].with_stem("Nobody"))))
        assert start.isVisible() and "cannot be found" in told[0]
        QApplication.sendEvent(qapp, QFileOpenEvent(str(files["Anna"])))
        assert [w.windowTitle() for w in windows._open if w.isVisible()] == ["Anna.vrate"]
        qtbot.waitUntil(lambda: not windows._open[-1].worker.pending)
    finally:
        qapp.removeEventFilter(qapp.findChild(FinderFiles))
        for window in windows._open:
            window.close()
