"""What keeps a judge or a crowd from getting, storing or counting the wrong thing."""

import pytest

from stand_in import Answer
from support import corpus_rows, project_with, read_csv, write_csv
from test_judge import opened, reply_to
from vaglio import api
from vaglio.actions.judging_by_hand import give_out
from vaglio.domain import errors
from vaglio.gui import ask
from vaglio.gui.coordinator.asking.judge_by_hand import ByHand
from vaglio.gui.coordinator.asking.judge_record import JudgeRecord

GRID = """
key = "own"
title = "For Zurbriggen"
instructions = ["Think of Zurbriggen."]
[[criteria]]
key = "meaning"
label = "Meaning"
range = [0, 100]
examples = [{ source = "Zurbriggen pays.", output = "Zurbriggen paid.", note = "Tense." }]
"""
UNLIKE = "--like 1"


@pytest.fixture
def declined(open_window, monkeypatch):
    """The questions that the window asks, each answered with no."""
    asked = []
    monkeypatch.setattr(ask, "confirm", lambda _, text, __: asked.append(text))
    return asked


@pytest.mark.parametrize(
    "options",
    [
        "--local --parameter api_key=abc",
        "--local --parameter sk-very-secret",
        "--sent-to https://me:abc@localhost/v1",
        "--sent-to localhost/v1?key=abc",
    ],
)
def test_a_key_is_not_recorded_by_hand(stocked, vaglio, options):
    assert "cannot hold a key" in vaglio(
        f"judge prompts study.vaglio --model m --out p {options}", 1
    )
    assert not api.list_rounds(stocked)


def test_the_grid_goes_out_pseudonymised_and_is_exported_as_sent(tmp_path, stand_in):
    stand_in.answer = lambda request: reply_to(request.user)
    with project_with(tmp_path, corpus_rows(1), GRID) as project:
        api.pseudonymise(project, ["Zurbriggen"])
        api.run_judge(project, stand_in.server())
        [form] = api.write_forms(project, tmp_path / "forms").forms
        sent = [f"{request.system}\n\n{request.user}" for request in stand_in.requests]
        for text in (*sent, form.file.read_text(encoding="utf-8")):
            assert "pays." in text and "Zurbriggen" not in text
        assert not api.export_judge(project, out := tmp_path / "record.csv")
        api.pseudonymise(project, ["Original"])
        assert "now have pseudonyms" in api.export_judge(project, out)[0]
    assert [row["prompt"] for row in read_csv(out)] == sent


@pytest.mark.parametrize("finish", ["length", "abort"])
def test_a_judge_with_no_readable_reply_fails(stocked, vaglio, stand_in, finish):
    stand_in.answer = lambda request: Answer(reply_to(request.user), finish)
    said = vaglio(f"judge run study.vaglio --server {stand_in.address} --model tiny", 1)
    assert "under another name" in said and "Failed" in said and "Done" not in said


def test_the_commands_warn_when_the_raters_had_other_items(stocked, files, vaglio, stand_in):
    stand_in.answer = lambda request: reply_to(request.user)
    lines = [
        "crowd study.vaglio --out f{0} --panel c{0}",
        "judge prompts study.vaglio --local --out p{0} --model h{0}",
        f"judge run study.vaglio --server {stand_in.address} --model s{{0}}",
    ]
    assert not any(UNLIKE in vaglio(line.format(1)) for line in lines)
    rows = corpus_rows(5)
    more = write_csv(stocked.path.with_name("more.csv"), [rows[0], *rows[-2:]])
    api.import_corpus(stocked, more, correct=True)
    assert all(UNLIKE in vaglio(line.format(2)) for line in lines)
    assert not any(UNLIKE in vaglio(f"{line.format(3)} {UNLIKE}") for line in lines)
    assert len(api.list_rounds(stocked)) == 10


def test_the_form_warns_when_the_raters_had_another_grid(tmp_path, open_window, declined):
    with project_with(tmp_path, corpus_rows(1), GRID) as project:
        api.start_round(project, ["Anna", "Bruno"], tmp_path / "out")
        (tmp_path / "new.toml").write_text(GRID.replace("Tense", "Time"), encoding="utf-8")
        api.revise_grid(project, tmp_path / "new.toml")
        user = open_window(project.path)
        opened(user).server.model.setText("tiny")
        user.click("Start")
        assert UNLIKE in declined[0] and not api.judges(project)


def test_one_reply_for_every_item_keeps_the_round_open(stocked, vaglio, tmp_path):
    api.start_judge(stocked, "tiny", "", local=True)
    asked = give_out(stocked)
    rows = [(each.task, reply_to(asked[0].text)) for each in asked]
    write_csv(tmp_path / "same.csv", [("task", "reply"), *rows])
    assert "8 replies from tiny are the same" in vaglio("judge replies study.vaglio same.csv")
    assert not api.judges(stocked)[0].closed
    vaglio("close study.vaglio --round 1")


def resumed(user):
    user.window.project.show_page("panels")
    user.settle()
    user.click("Resume the judge")


def test_prompts_open_at_the_item_and_skipping_asks(stocked, open_window, declined):
    api.start_judge(stocked, "tiny", "", local=True)
    resumed(user := open_window(stocked.path))
    (window,) = user.visible(ByHand)
    for _ in range(2):
        assert window.prompt.firstVisibleBlock().text() == "# Item to rate"
        user.click("Skip")
    window.reply.setPlainText("Pasted")
    user.click("Skip")
    user.click("Back")
    assert (len(declined), window.reply.toPlainText()) == (2, "Pasted")


def test_the_panels_page_resumes_a_stopped_server(stocked, open_window, stand_in):
    stand_in.answer = lambda r: Answer(status=401) if stand_in.requests[2:] else reply_to(r.user)
    with pytest.raises(errors.KeyRefused):
        api.run_judge(stocked, stand_in.server())
    stand_in.answer = lambda request: reply_to(request.user)
    resumed(user := open_window(stocked.path))
    user.click("Resume")
    assert api.judges(stocked)[0].closed
    (record,) = user.visible(JudgeRecord)
    record.tabs.setCurrentIndex(1)
    user.qtbot.waitUntil(lambda: record.prompt.firstVisibleBlock().text() == "# Item to rate")
