"""The rater's window against a bare Qt window, in one run. It needs a display, and Linux.

xvfb-run -s "-screen 0 1366x768x24" python tests/benchmarks/rater_window.py
"""

import compileall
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

import vaglio
from vaglio import api

RUNS, STEPS = 11, 40


def measure(kind, path, folder):
    environment = os.environ | {"STEPS": str(STEPS), "XDG_CONFIG_HOME": str(folder)}
    command = [sys.executable, Path(__file__).with_name("probe.py"), kind, path]
    figures, start = {}, time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as child:
        for line in child.stdout:
            moment = {line.strip(): time.perf_counter() - start}
            figures |= json.loads(line) if line.startswith("{") else moment
    return figures


def compare(name, rater_file, folder):
    tasks = api.RaterSession(rater_file).tasks
    texts = folder / "texts.json"
    texts.write_text(json.dumps([(t.source, t.output) for t in tasks[:STEPS]]), encoding="utf-8")
    runs = [
        (
            measure("bare", texts, folder),
            measure("product", shutil.copy(rater_file, tempfile.mkdtemp(dir=folder)), folder),
        )
        for _ in range(RUNS)
    ]
    floor, ours = (
        {key: median(run[key] for run in side) for key in side[0]}
        for side in zip(*runs, strict=True)
    )
    print(f"\n{name}: {len(tasks):,} tasks, {rater_file.stat().st_size / 1e6:.1f} MB")
    for label, key, base, unit, scale, goal in [
        ("first screen", "painted", "painted", "ms", 1000, "1.6x"),
        ("first item", "ready", "painted", "ms", 1000, "none"),
        ("next item", "step", "step", "ms", 1000, "2x"),
        ("memory", "megabytes", "megabytes", "MB", 1, "100 MB"),
    ]:
        print(
            f"  {label:13}{ours[key] * scale:7.1f} {unit}   floor {floor[base] * scale:6.1f} {unit}"
            f"   {ours[key] / floor[base]:5.2f}x   goal {goal}"
        )


def main():
    compileall.compile_dir(Path(vaglio.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        compare("The sample", api.build_demo(out=folder / "sample").blank, folder)
        for segments in (600, 5_000):
            with api.new_project(folder / f"{segments}.vaglio") as project:
                api.import_corpus(project, write_corpus(folder / "corpus.csv", segments, 6, 60))
                issue = api.start_round(project, [str(segments)], folder)
            compare("Synthetic paragraphs", issue.files[0].file, folder)


if __name__ == "__main__":
    main()
