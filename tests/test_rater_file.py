import subprocess
import sys

import pytest

from support import KEYS, answer, copy, crash_while_saving, edit, exported, read_csv, write_csv
from vaglio import api
from vaglio.domain import errors
from vaglio.gui.rater.activity import ActiveClock
from vaglio.store import file_kind, rater_file


def options(path, position=0):
    return api.RaterSession(path).response(position).options


def test_a_saved_answer_survives_a_kill_in_the_middle_of_the_next_write(files):
    script = """
import os, sys
from vaglio.actions.rating import RaterSession
from vaglio.store import rater_file
session = RaterSession(sys.argv[1])
session.position = 2
session.answer(2, "accuracy", "4")
session.save()
assert "pandas" not in sys.modules and "vaglio.store.project" not in sys.modules
os._exit(9)
"""
    order = api.RaterSession(files["Anna"]).tasks
    assert subprocess.run([sys.executable, "-c", script, files["Anna"]]).returncode == 9
    crash_while_saving(files["Anna"])
    session = api.RaterSession(files["Anna"])
    assert (session.position, session.tasks) == (2, order)
    assert (session.response(2).options, session.response(3).comment) == ({"accuracy": "4"}, "")


def test_one_file_holds_everything_between_writes(files):
    session = api.RaterSession(files["Anna"])
    session.answer(0, "clarity", "2")
    session.save()
    assert [path.name for path in files["Anna"].parent.glob("*Anna*")] == ["Anna.vrate"]
    assert options(copy(files["Anna"], "copy.vrate")) == {"clarity": "2"}


def test_two_sessions_on_one_file_lose_nothing(files):
    sessions = [api.RaterSession(files["Anna"]) for _ in range(2)]
    for turn, key in enumerate(KEYS):
        sessions[turn % 2].answer(0, key, "3")
        sessions[turn % 2].save()
    assert options(files["Anna"]) == sessions[0].response(0).options == dict.fromkeys(KEYS, "3")
    assert len(rater_file.read_rater_file(files["Anna"], None)[2]) == 5


def test_a_file_put_back_from_an_older_copy_is_brought_up_to_date(files):
    blank, session = files["Anna"].read_bytes(), api.RaterSession(files["Anna"])
    session.answer(0, "accuracy", "1")
    session.save()
    files["Anna"].write_bytes(blank)
    session.save()
    assert options(files["Anna"]) == {"accuracy": "1"}


def test_answers_outlive_their_file_and_never_enter_another_raters(stocked, files, tmp_path):
    session = api.RaterSession(answer(files["Anna"], "2"))
    session.answer(1, "accuracy", "5")
    files["Anna"].unlink()
    with pytest.raises(errors.FileMissing):
        session.save()
    copy(files["Bruno"], "Anna.vrate")
    with pytest.raises(errors.ReplacedFile):
        session.save()
    assert not session.is_saved
    session.save_as(tmp_path / "rescued.vrate")
    session.answer(2, "accuracy", "1")
    session.save()
    api.merge(stocked, tmp_path / "rescued.vrate")
    assert [row["value"] for row in exported(stocked)] == ["2", "5", "1"]


@pytest.mark.parametrize(
    ("pragma", "error"),
    [("max_page_count = 1", errors.DiskFull), ("query_only = 1", errors.ReadOnlyPlace)],
)
def test_a_full_or_read_only_place_is_named_and_a_retry_saves(files, monkeypatch, pragma, error):
    def connect(path, key, real=file_kind.connect, **settings):
        connection = real(path, key, **settings)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    session = api.RaterSession(files["Anna"])
    for position in range(8):
        session.comment(position, "x" * 9000)
    with monkeypatch.context() as patch, pytest.raises(error):
        patch.setattr(file_kind, "connect", connect)
        session.save()
    session.save()
    assert api.RaterSession(files["Anna"]).response(0).comment == "x" * 9000


def test_an_edited_file_does_not_open(files):
    with pytest.raises(errors.AlteredTexts):
        api.RaterSession(edit(files["Anna"], "UPDATE tasks SET source = 'other'"))


def test_only_the_grids_options_are_taken(files):
    with pytest.raises(errors.NotAnOption):
        api.RaterSession(files["Anna"]).answer(0, "accuracy", "6")


def test_active_time_leaves_out_pauses_and_absences():
    times, spent = iter([0, 10, 30, 5_000, 5_010, 9_000, 9_005]), []
    clock = ActiveClock(lambda: next(times))
    clock.run(True)
    clock.spend(lambda ms: False)  # An answer that changed nothing keeps its time.
    clock.touch()
    clock.run(False)
    clock.run(True)
    clock.spend(spent.append)
    assert spent == [(20 + 300 + 10 + 5) * 1000]


@pytest.fixture
def sheet(files, tmp_path):
    api.write_sheet(api.RaterSession(answer(files["Anna"], "2")), tmp_path / "sheet.csv")
    return read_csv(tmp_path / "sheet.csv")


def fill(path, rows, **saving):
    table = write_csv(
        path.with_suffix(".csv"), [rows[0].keys(), *(r.values() for r in rows)], **saving
    )
    return api.fill(api.RaterSession(path), table)


def test_a_sheet_is_matched_by_task_and_filling_twice_changes_nothing(files, sheet):
    assert list(sheet[0]) == ["task", "scope", "source", "output", *KEYS, "comment"]
    assert sheet[0]["accuracy"] == "2"
    sheet[0].update(accuracy="4,0", comment="però")
    sheet[5].update(language=" 3 ", clarity="Fully clear")
    assert fill(files["Anna"], sheet[::-1], delimiter=";", encoding="cp1252") == (2, 1, 1, ())
    assert options(files["Anna"], 5) == {"language": "3", "clarity": "5"}
    before = files["Anna"].read_bytes()
    assert fill(files["Anna"], sheet) == (0, 0, 0, ()) and files["Anna"].read_bytes() == before


def test_a_sheet_with_one_bad_cell_records_nothing(files, sheet):
    sheet[1]["accuracy"], sheet[2]["retention"] = "3", "4.5"
    with pytest.raises(
        errors.BadInput, match=r"row 4, column “retention”: There is no option “4\.5”"
    ):
        fill(files["Anna"], sheet)
    assert options(files["Anna"], 1) == {}
    with pytest.raises(errors.BadInput, match="not one of this rater's tasks"):
        fill(files["Bruno"], sheet)


def test_a_sheet_sorted_without_its_tasks_is_refused(files, sheet):
    rows = [row | {"task": other["task"]} for row, other in zip(sheet, sheet[::-1], strict=True)]
    with pytest.raises(errors.BadInput, match="another task’s"):
        fill(files["Anna"], rows)


def test_a_column_that_is_not_read_is_named(files, sheet):
    assert "Mie idee" in str(fill(files["Anna"], [row | {"Mie idee": "x"} for row in sheet]))


def test_a_sheet_with_unrecorded_answers_is_not_overwritten(files, sheet, tmp_path):
    sheet[1]["accuracy"] = "3"
    path = write_csv(tmp_path / "sheet.csv", [sheet[0].keys(), *(row.values() for row in sheet)])
    session = api.RaterSession(files["Anna"])
    with pytest.raises(errors.UnrecordedSheet):
        api.write_sheet(session, path)
    assert api.fill(session, path).new == 1
    api.write_sheet(session, path)


def test_an_answer_needs_a_task(files):
    session = api.RaterSession(files["Anna"])
    with pytest.raises(IndexError):
        session.answer(-1, "accuracy", "3")
    assert session.is_saved
