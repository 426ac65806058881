"""Times Vaglio through the window, the command line and the Python API, and prints Markdown.

xvfb-run -s "-screen 0 1366x768x24" python tests/benchmarks/speed.py [--parts ...] [--sizes ...]

All answers are simulated. docs/speed.md gives the method.
"""

import argparse
import compileall
import gc
import importlib
import json
import pkgutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import rater_window
from timings import alpha, tables
from timings.measuring import apart, run_module
from timings.studies import SIZES, Study
from timings.walking import walk

import vaglio

PARTS = ("api", "commands", "window", "encrypted", "rater", "alpha")


def import_everything():
    """A call's time leaves out imports, and a command's leaves out compiling."""
    compileall.compile_dir(Path(vaglio.__file__).parent, quiet=1)
    for package in ("actions", "analysis", "formats", "report", "text"):
        path = importlib.import_module(f"vaglio.{package}").__path__
        for module in pkgutil.walk_packages(path, f"vaglio.{package}."):
            importlib.import_module(module.name)
    gc.freeze()  # Or a fork would copy all of that when it first looks for cycles.


def plain(parts, sizes):
    """The window opens the projects that the API has made."""
    steps, window = {}, {}
    for size in sizes:
        with TemporaryDirectory() as folder:
            study = Study(folder, size)
            steps[size] = walk(study, commands="commands" in parts, every=parts != ["window"])
            if "window" in parts and size != "million":
                window[size] = json.loads(run_module("window", folder, ",".join(study.raters)))
    tables.show_steps(steps, "plain")
    tables.show_window(window)
    return tables.step_goals(steps, "plain") + tables.window_goals(window)


def encrypted(parts, sizes):
    steps = {}
    for size in (size for size in sizes if size != "million"):
        with TemporaryDirectory() as folder:
            commands = "commands" in parts and size != "tenfold"
            steps[size] = walk(Study(folder, size), commands=commands, every=False, encrypted=True)
    tables.show_steps(steps, "encrypted")
    return tables.step_goals(steps, "encrypted")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument(
        "--peers", metavar="PYTHON", default=sys.executable, help="one with evalica and irrCAC"
    )
    options, goals = parser.parse_args(), []
    import_everything()
    if "rater" in options.parts:
        goals += apart(rater_window.goals)  # Or every fork would start with its memory.
    if {"api", "commands", "window"} & {*options.parts}:
        goals += plain(options.parts, options.sizes)
    if "encrypted" in options.parts:
        goals += encrypted(options.parts, options.sizes)
    if "alpha" in options.parts:
        goals += alpha.goals(options.peers)
    tables.show_goals(goals)


if __name__ == "__main__":
    main()
