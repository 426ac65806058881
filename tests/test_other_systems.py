"""Windows and macOS, as far as they can be imitated."""

import errno
import io
import os
import sys
import unicodedata
from pathlib import Path
from types import SimpleNamespace

import pytest

from vaglio import __main__, api
from vaglio.domain import consoles, errors, files, places
from vaglio.domain.names import checked_names


def windows_error(number, name="file"):
    error = OSError(errno.ENOENT if number == 3 else errno.EACCES, "refused", name)
    error.winerror = number
    return error


@pytest.fixture
def held_open(monkeypatch):
    """The next so many renamings fail as Windows makes them."""

    def hold(times, number):
        refusals, replace = [windows_error(number)] * times, Path.replace

        def refuse(draft, path):
            if refusals:
                raise refusals.pop()
            return replace(draft, path)

        monkeypatch.setattr(Path, "replace", refuse)
        monkeypatch.setattr(files, "time", SimpleNamespace(sleep=lambda seconds: None))

    return hold


def test_saving_waits_for_a_virus_scanner(tmp_path, held_open):
    held_open(3, 32)
    with files.staged(tmp_path / "report.pdf") as draft:
        draft.write_text("new")
    assert (tmp_path / "report.pdf").read_text() == "new"


def test_a_file_that_a_viewer_holds_is_called_busy_and_kept(tmp_path, held_open):
    (report := tmp_path / "report.pdf").write_text("old")
    held_open(100, 5)
    with pytest.raises(errors.FileBusy, match="report"), files.staged(report, replace=True):
        pass
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (windows_error(32), "in use by another program"),
        (windows_error(3, "folder/" * 40), "too long"),
        (windows_error(3), "cannot be found"),
    ],
)
def test_windows_errors_are_named_by_their_cause(error, said, monkeypatch):
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    with pytest.raises(errors.VaglioError, match=said), files.os_errors(Path("a"), writing=True):
        raise error


def test_a_mac_flushes_its_drive_where_it_can(tmp_path, monkeypatch):
    asked = []

    def refuse(handle, request):
        asked.append(request)
        raise OSError(errno.ENOTSUP, "a network drive")

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(F_FULLFSYNC="full", fcntl=refuse))
    with files.staged(tmp_path / "file"):
        pass
    assert asked[0] == "full" and (tmp_path / "file").exists()


@pytest.mark.parametrize("name", ["NUL", "con.", "Aux .b", "COM¹", "CONOUT$", "a:b", "~$Anna"])
def test_a_rater_is_not_named_as_no_file_can_be(name):
    with pytest.raises(errors.BadRaterName):
        checked_names([name])


def test_names_that_only_resemble_devices_are_taken():
    assert checked_names(names := ["Con Lee", "Connie", "Anna B.", "Nuland"]) == names


def test_names_that_would_share_a_file_are_one_rater():
    with pytest.raises(errors.SameRater):
        checked_names(["Zoë", unicodedata.normalize("NFD", "ZOË")])


def test_a_macs_file_names_find_their_documents(project, tmp_path):
    (folder := tmp_path / "texts").mkdir()
    for form, name in [("NFC", "Kündigung_original"), ("NFD", "Kündigung_Müller")]:
        (folder / unicodedata.normalize(form, f"{name}.txt")).write_text(f"Ein Text in {form}.")
    api.import_corpus(project, folder)
    corpus = api.read_corpus(project)
    assert (list(corpus.documents()), list(corpus.systems)) == (["Kündigung"], ["Müller"])


@pytest.mark.skipif(os.name == "nt", reason="Making links takes a privilege.")
def test_a_temporary_folder_is_known_behind_a_link(tmp_path, monkeypatch):
    (tmp_path / "var").symlink_to("/private/var")
    monkeypatch.setenv("TMPDIR", str(tmp_path / "var" / "folders"))
    assert places.is_temporary(Path("/private/var/folders/study.vaglio"))
    assert not places.is_temporary(Path("/private/kept/study.vaglio"))


def test_a_command_runs_in_a_program_without_a_console(tmp_path, monkeypatch):
    arguments = ["vaglio", "new", str(tmp_path / "study.vaglio"), "--grid", "clarity"]
    monkeypatch.setattr(__main__, "sys", SimpleNamespace(platform="win32", argv=arguments))
    monkeypatch.setattr(__main__, "guard_against_crash_reports", lambda: None)
    monkeypatch.setattr(__main__, "collect_seldom", lambda: None)
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert __main__.main() == 0 and (tmp_path / "study.vaglio").exists()
    sys.stdout.close()
    sys.stderr.close()


def test_redirected_output_keeps_every_letter(monkeypatch):
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "cp1252"))
    consoles.mend_streams()
    print("α ≥ 0.8, Łucja", end="", flush=True)
    assert sys.stdout.buffer.getvalue().decode() == "α ≥ 0.8, Łucja"


def test_a_pattern_stands_for_its_files(tmp_path, monkeypatch):
    (folder := tmp_path / "back [2]").mkdir()
    for name in ("b.vrate", "a.vrate", "c.txt"):
        (folder / name).touch()
    found = [str(folder / name) for name in ("a.vrate", "b.vrate")]
    monkeypatch.chdir(folder)
    kept = ["merge", "*", "*.xlsx", "see *this*"]
    assert consoles.expanded([*kept, str(folder / "*.vrate")]) == kept + found


def test_a_file_that_ends_in_ctrl_z_is_saved_whole(tmp_path, monkeypatch):
    def open_as_windows_does(path, flags, *mode):
        if flags & os.O_RDWR and not flags & os.O_BINARY:
            path.write_bytes(path.read_bytes().removesuffix(b"\x1a"))
        return open_plainly(path, flags & ~os.O_BINARY, *mode)

    if os.name != "nt":
        open_plainly = os.open
        monkeypatch.setattr(os, "O_BINARY", 1 << 30, raising=False)
        monkeypatch.setattr(os, "open", open_as_windows_does)
    with files.staged(tmp_path / "Anna.vrate") as draft:
        draft.write_bytes(b"noise\x1a")
    assert (tmp_path / "Anna.vrate").read_bytes() == b"noise\x1a"
