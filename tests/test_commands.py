import argparse
import gc
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import (
    KEYS,
    answer,
    copy,
    corpus_rows,
    faults_of,
    judge,
    legal_rows,
    read_csv,
    write_csv,
)
from vaglio import api
from vaglio.cli.parser import build_parser

DOCS = Path(__file__).parents[1] / "docs"


def has_keys(rows, names):
    return rows and all(set(names.split()) <= set(row) for row in rows)


@pytest.mark.parametrize(
    "line",
    [
        "status",
        "disputes",
        "rules",
        "segments --system Arvena --measure disqualifying --direction de-it",
        "replication --by-rater",
    ],
)
def test_tables_of_simulated_answers_say_so(vaglio, legal_demo, tmp_path, line):
    (tmp_path / "s.vaglio").write_bytes(legal_demo.project.read_bytes())
    assert "simulated answers" in vaglio(f"{line} s.vaglio")
    assert {row["simulated"] for row in vaglio(f"{line} s.vaglio --json")} == {True}


def test_a_whole_legal_review(vaglio, tmp_path):
    write_csv(tmp_path / "corpus.csv", legal_rows())
    write_csv(tmp_path / "later.csv", legal_rows(run="2", day="2026-04-01"))
    vaglio("new s.vaglio --grid swiss-legal --lang de --no-encrypt")
    vaglio("import corpus s.vaglio corpus.csv")
    vaglio("describe documents s.vaglio doc3 --control")
    vaglio("describe run s.vaglio Quercia --parameters glossary")
    assert "Thin cells" in vaglio("coverage s.vaglio") and "Settings differ" in vaglio(
        "runs s.vaglio"
    )
    assert "has the digest" in vaglio("freeze s.vaglio")
    vaglio("interests s.vaglio --chose A Quercia")
    assert "A chose Quercia" in vaglio("round s.vaglio --raters A,B --out out")
    judge(tmp_path / "out/A.vrate", faults_of({(0, 0, 0): {"reference": "fail"}}))
    judge(tmp_path / "out/B.vrate")
    vaglio("merge s.vaglio out")
    vaglio("close s.vaglio")
    assert [row["given"] for row in vaglio("disputes s.vaglio --json")] == [["pass", "fail"]]
    assert has_keys(
        vaglio("arbitrate s.vaglio --arbiter C --out out --json"), "rater file tasks passphrase"
    )
    judge(tmp_path / "out/C.vrate", lambda task: {"reference": "fail"})
    vaglio("merge s.vaglio out")
    assert "arbitration" in vaglio("close s.vaglio --round 2", 1)
    assert has_keys(
        vaglio("results s.vaglio --json"), "system direction sector measure n count value low high"
    )
    behind = "segments s.vaglio --system Quercia --measure disqualifying"
    assert vaglio(f"{behind} --direction de-it --json")[0]["output"] == "Rewrite 0 0 0"
    assert "de-it, it-de" in vaglio(behind, 1)
    vaglio("subset s.vaglio --out subset.csv")
    vaglio("import corpus s.vaglio later.csv")
    assert has_keys(vaglio("replication s.vaglio --json"), "system run segments identical")
    assert "--round 3" in vaglio("round s.vaglio --replication --raters A,B --out again")
    assert vaglio("limits s.vaglio --add Small --json")[-1] == {"own": True, "text": "Small"}
    for line in ("results", "results --differences", "disputes", "rules", "replication --by-rater"):
        assert vaglio(f"{line} s.vaglio")


def test_a_whole_study(vaglio, tmp_path):
    write_csv(tmp_path / "corpus.csv", corpus_rows(6))
    vaglio("new s.vaglio --grid clarity --lang it")
    assert "6 new originals and 12 new outputs" in vaglio("import corpus s.vaglio corpus.csv")
    issued = vaglio("round s.vaglio --raters A,B,C,D --groups 2 --panel class --out out --json")
    assert has_keys(issued, "rater file tasks passphrase")
    for offset, row in enumerate(issued):
        vaglio(f"sheet {row['file']} --out sheet.csv")
        levels = [
            (r["task"], 1 + (int(r["source"].split()[1]) + offset // 3) % 5)
            for r in read_csv(tmp_path / "sheet.csv")
        ]
        write_csv(tmp_path / "sheet.csv", [("task", *KEYS), *((t, *[n] * 5) for t, n in levels)])
        assert "New answers: 30" in vaglio(f"fill {row['file']} sheet.csv")
    vaglio("merge s.vaglio out")
    assert [(r["answered"], r["conflicts"]) for r in vaglio("status s.vaglio --json")] == [
        (30, 0)
    ] * 4
    assert "still open" in vaglio("results s.vaglio", code=1)
    rows = vaglio("agreement s.vaglio --json")
    assert has_keys(rows, "panel group criterion level alpha low high raw_agreement items")
    assert {(r["group"], r["criterion"]) for r in rows} == {
        (g, c) for g in ("A", "B", None) for c in (*KEYS, None)
    }
    assert "Quercia" not in str(rows) + vaglio("agreement s.vaglio")
    assert [r["alpha"] for r in vaglio("close s.vaglio --json")] == [r["alpha"] for r in rows]
    assert has_keys(
        vaglio("results s.vaglio --json"), "system direction sector measure n count value low high"
    )
    assert "Betulla - Quercia" in vaglio("results s.vaglio --differences")
    vaglio("report s.vaglio --out s.pdf")
    assert (tmp_path / "s.pdf").read_bytes().startswith(b"%PDF")
    vaglio("export s.vaglio answers --out answers.csv")
    again = {
        r["criterion"]: (r["alpha"], r["low"])
        for r in vaglio("alpha answers.csv --level ordinal --json")
    }
    for row in rows[-6:]:
        assert again[row["criterion"]] == pytest.approx((row["alpha"], row["low"]))
    for detail, header in [("coefficients", "Fleiss"), ("pairs", "Cohen"), ("by-rater", "Bias")]:
        assert header in vaglio(f"agreement s.vaglio --{detail}")
        assert header in vaglio(f"alpha answers.csv --level ordinal --{detail}")


def test_mending_a_round(vaglio, files):
    answer(copy(files["Anna"], "again.vrate"), "2")
    answer(files["Anna"], "4")
    files["Bruno"].write_text("oops", encoding="utf-8")
    printed = vaglio("merge study.vaglio out", code=1)
    assert "not a Vaglio rater file" in printed and "vaglio conflicts" in printed
    (conflict,) = vaglio("conflicts study.vaglio --json")
    vaglio(f"resolve study.vaglio {conflict['task']} accuracy 4")
    vaglio("reissue study.vaglio Bruno --out new")
    vaglio("add-raters study.vaglio --raters Dora --out new")
    assert "4 raters have not finished" in vaglio("close study.vaglio")
    answer(Path("new/Bruno.vrate"), "1")
    assert "vaglio admit" in vaglio("merge study.vaglio new")
    vaglio("admit study.vaglio")
    assert [row["answered"] for row in vaglio("status study.vaglio --json")] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("new study.vaglio --grid clarity", "already exists"),
        ("new x.vaglio --grid nonesuch", "no grid"),
        ("new x.vaglio --grid clarity --lang xx", "no grid language"),
        ("status missing.vaglio", "cannot be found"),
        ("status corpus.csv", "not a Vaglio project"),
        ("status out/Anna.vrate", "not a Vaglio project"),
        ("status out", "cannot be used"),
        ("status study.vaglio --round 7", "no round “7”"),
        ("sheet out/Anna.vrate --out out/Bruno.vrate", "must end in .csv"),
        ("export study.vaglio corpus --out study.vaglio", "must end in"),
        ("export study.vaglio corpus --out corpus.csv/x.csv", "cannot be used"),
        ("import corpus study.vaglio corpus.csv --column source=Nope", "no column “Nope”"),
        ("remove study.vaglio --all", "A round uses"),
        ("demo nonesuch --no-window", "no sample"),
    ],
)
def test_a_refusal_names_its_cause_and_creates_nothing(vaglio, files, tmp_path, line, cause):
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert cause in vaglio(line, code=1)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


def process(*arguments, **environment):
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    kept = {name: value for name, value in os.environ.items() if name not in displays}
    command = [sys.executable, "-m", "vaglio", *map(str, arguments)]
    return subprocess.run(
        command, env=kept | environment, capture_output=True, text=True, timeout=60
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(
    ("environment", "advice"),
    [({}, "no display"), ({"QT_QPA_PLATFORM": "absent"}, "apt-get install")],
)
def test_a_window_that_cannot_open_says_what_to_do(environment, advice):
    done = process(**environment)
    assert done.returncode == 1 and advice in done.stderr and "Traceback" not in done.stderr


def test_the_systems_encoding_plays_no_part(project, tmp_path):
    table = write_csv(
        tmp_path / "c.csv",
        [("document", "source", "system", "output"), ("a", "Überprüfung è più", "Größe", "così")],
    )
    legacy = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert process("import", "corpus", project.path, table, **legacy).returncode == 0
    assert process("export", project.path, "corpus", "--out", table, **legacy).returncode == 0
    assert read_csv(table)[0]["source"] == "Überprüfung è più"


def names_in(parser):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                yield name
                yield from names_in(command)
        elif not isinstance(action, argparse._HelpAction):
            yield from action.option_strings


def test_every_command_option_and_function_is_documented():
    commands, functions = (
        (DOCS / name).read_text(encoding="utf-8") for name in ("commands.md", "api.md")
    )
    assert [name for name in names_in(build_parser()) if name not in commands] == []
    assert [name for name in api.__all__ if f"`{name}" not in functions] == []


def test_the_api_leaves_its_callers_garbage_collection_as_it_was(stocked):
    before = gc.get_threshold()
    with pytest.raises(api.VaglioError), stocked.transaction():
        assert gc.get_threshold()[0] >= 50_000
        api.results(stocked)
    assert gc.get_threshold() == before
