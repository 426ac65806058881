"""A coordinator's steps through the API and the command line, against floors from the same run.

python tests/benchmarks/study.py

All answers are simulated. A floor does the bare minimum of a step, and checks nothing.
"""

import compileall
import csv
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

import krippendorff
import pandas as pd
from synthetic import write_corpus

import vaglio
from vaglio import api
from vaglio.domain.answers import Origin

STUDIES = [
    {"segments": 8, "systems": 2, "raters": 13, "words": 280, "design": {"groups": 2}},
    {"segments": 10_000, "systems": 4, "raters": 100, "words": 50, "design": {"per_item": 5}},
]


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def simulate(folder):
    for file in folder.iterdir():
        session, random = api.RaterSession(file), Random(file.name)
        for task in session.tasks:
            for key in task.criteria:
                level = min(5, max(1, len(task.output) % 5 + round(random.gauss(1, 0.7))))
                session.answer(task.position, key, str(level), origin=Origin.SIMULATED)
        session.save()


def bare_import(table, target):
    with (
        closing(sqlite3.connect(target)) as db,
        table.open(encoding="utf-8", newline="") as file,
        db,
    ):
        db.execute("CREATE TABLE texts (a, b, c, d, e)")
        db.executemany("INSERT INTO texts VALUES (?, ?, ?, ?, ?)", csv.reader(file))


def bare_merge(folder, target):
    with closing(sqlite3.connect(target, isolation_level=None)) as db:
        db.execute(
            "CREATE TABLE log (rater, a, b, c, d, e, f, g, h, i, j,"
            " PRIMARY KEY (rater, b, c, d)) WITHOUT ROWID"
        )
        for number, file in enumerate(folder.iterdir()):
            db.execute("ATTACH ? AS returned", [str(file)])
            db.execute("INSERT OR IGNORE INTO log SELECT ?, * FROM returned.answers", [number])
            db.execute("DETACH returned")


def library_alphas(ratings):
    """pandas and krippendorff: point estimates only."""
    for _, part in ratings.groupby("criterion"):
        counts = part.groupby(["item", "value"]).size().unstack(fill_value=0)
        krippendorff.alpha(
            value_counts=counts.to_numpy(),
            value_domain=counts.columns.to_numpy(),
            level_of_measurement="ordinal",
        )


def bare_agreement(path):
    query = "SELECT item, criterion, value FROM answers JOIN tasks USING (assignment, position)"
    with closing(sqlite3.connect(path)) as db:
        library_alphas(pd.read_sql(query, db).astype({"value": int}))


def measure(folder, segments, systems, raters, words, design):
    table = write_corpus(folder / "corpus.csv", segments, systems, words)
    names, files, answers = (
        [f"R{n}" for n in range(raters)],
        folder / "files",
        folder / "answers.csv",
    )
    options = [f"--{name.replace('_', '-')}={value}" for name, value in design.items()]
    project = api.new_project(folder / "study.vaglio")

    def step(name, work, command, floor=None):
        """The command runs on a copy of the project as it is before the step."""
        twin = shutil.copy(project.path, folder / "twin.vaglio")
        line = [
            sys.executable,
            "-m",
            "vaglio",
            *(twin if part is project else part for part in command),
        ]
        whole = seconds(lambda: subprocess.run(line, check=True, capture_output=True))
        ours, base = seconds(work), floor and seconds(floor)
        ratio = f"   floor {base:6.3f} s   {ours / base:5.2f}x" if base else ""
        print(f"  {name:10} command {whole:6.2f} s   API {ours:6.3f} s{ratio}", flush=True)

    print(f"\n{segments * systems:,} outputs, {raters} raters, {design}")
    step(
        "import",
        lambda: api.import_corpus(project, table),
        ["import", "corpus", project, table],
        lambda: bare_import(table, folder / "import.db"),
    )
    step(
        "round",
        lambda: api.start_round(project, names, files, **design),
        ["round", project, "--raters", ",".join(names), "--out", folder / "twins", *options],
    )
    simulate(files)
    step(
        "merge",
        lambda: api.merge(project, files),
        ["merge", project, files],
        lambda: bare_merge(files, folder / "merge.db"),
    )
    step("status", lambda: api.status(project), ["status", project])
    step(
        "agreement",
        lambda: api.agreement(project),
        ["agreement", project],
        lambda: bare_agreement(project.path),
    )
    step("close", lambda: api.close_round(project), ["close", project])
    step("results", lambda: api.results(project), ["results", project])
    step(
        "report",
        lambda: api.write_report(project, folder / "r.pdf"),
        ["report", project, "--out", folder / "r.pdf"],
    )
    step(
        "export",
        lambda: api.export(project, "answers", answers),
        ["export", project, "answers", "--out", answers],
    )
    step(
        "alpha",
        lambda: api.RatingsTable(answers, "ordinal").agreement(),
        ["alpha", answers, "--level", "ordinal"],
        lambda: library_alphas(pd.read_csv(answers)),
    )
    print(f"  {sum(rater.answered for rater in api.status(project)):,} answers")
    project.close()


if __name__ == "__main__":
    compileall.compile_dir(Path(vaglio.__file__).parent, quiet=1)
    for study in STUDIES:
        with tempfile.TemporaryDirectory() as name:
            measure(Path(name), **study)
