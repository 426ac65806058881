"""The rater's window against a bare Qt window: the part `rater` of speed.py."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from synthetic import write_corpus
from timings.measuring import run_module
from timings.tables import Goal, show

from vaglio import api

RUNS, STEPS = 11, 40


def measure(kind, path, folder, steps):
    environment = os.environ | {"STEPS": str(steps), "XDG_CONFIG_HOME": str(folder)}
    command = [sys.executable, Path(__file__).with_name("probe.py"), kind, path]
    figures, start = {}, time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as child:
        for line in child.stdout:
            moment = {line.strip(): time.perf_counter() - start}
            figures |= json.loads(line) if line.startswith("{") else moment
    return figures


def compare(rater_file, folder):
    """The number of tasks, and the medians for the bare window and for ours."""
    tasks = api.RaterSession(rater_file).tasks
    texts = folder / "texts.json"
    texts.write_text(
        json.dumps([(t.source, t.output) for t in tasks[: STEPS + 1]]), encoding="utf-8"
    )
    steps = min(STEPS, len(tasks) - 1)  # Each leads to an item that has no answers yet.
    runs = [
        (
            measure("bare", texts, folder, steps),
            measure(
                "product", shutil.copy(rater_file, tempfile.mkdtemp(dir=folder)), folder, steps
            ),
        )
        for _ in range(RUNS)
    ]
    floor, ours = (
        {key: median(run[key] for run in side) for key in side[0]}
        for side in zip(*runs, strict=True)
    )
    return len(tasks), floor, ours


def long_file(folder, segments):
    with api.new_project(folder / f"{segments}.vaglio") as project:
        api.import_corpus(project, write_corpus(folder / "corpus.csv", segments, 4, 60))
        return api.start_round(project, [str(segments)], folder).files[0].file


def against(ours, floor):
    return f"{1000 * ours:.1f} ms, {ours / floor:.1f}×"


def goals():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = api.build_demo(out=folder / "sample").blank, long_file(folder, 5_000)
        found = [compare(file, folder) for file in files]
        document = json.loads(run_module("long_document", folder))
    show(
        "The rater’s window, against a bare one",
        ["Tasks", "First screen", "First item ready", "Next item", "Memory"],
        (
            [
                f"{tasks:,}",
                against(ours["painted"], floor["painted"]),
                against(ours["ready"], floor["painted"]),
                against(ours["step"], floor["step"]),
                f"{ours['megabytes']:.0f} MB, {ours['megabytes'] / floor['megabytes']:.1f}×",
            ]
            for tasks, floor, ours in found
        ),
    )
    show(
        "A document of 60 pages, against a bare `QTextEdit`",
        ["Work", "Time"],
        (
            [work, against(ours, floor) if floor else f"{1000 * ours:.1f} ms"]
            for work, ours, floor in document
        ),
    )
    return [
        goal
        for tasks, floor, ours in found
        for goal in [
            Goal(f"Rater’s first screen, {tasks:,} tasks", ours["painted"] / floor["painted"], 1.6),
            Goal(f"Next item, {tasks:,} tasks", ours["step"] / floor["step"], 2),
            Goal(f"Rater’s memory, {tasks:,} tasks", ours["megabytes"], 100, " MB"),
        ]
    ]
