"""Time and peak memory, each in a process of its own so that no step inherits from another."""

import multiprocessing
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from timings.command import megabytes

BENCHMARKS = Path(__file__).parents[1]


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def apart(work):
    """What `work` returns in a fork of this process, which has everything imported."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe(duplex=False)
    child = context.Process(target=lambda: theirs.send(work()))
    child.start()
    theirs.close()  # So that the child's failure ends the wait.
    try:
        return ours.recv()
    finally:
        child.join()


def cost_of_call(work):
    return Cost(seconds(work), megabytes())


def run_module(name, *arguments):
    """The last line that it prints on standard error."""
    line = [sys.executable, "-m", f"timings.{name}", *map(str, arguments)]
    ended = subprocess.run(
        line, cwd=BENCHMARKS, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    if ended.returncode:
        sys.exit(f"{' '.join(line)}\n{ended.stderr}")
    return ended.stderr.splitlines()[-1]


def cost_of_command(arguments):
    start = time.perf_counter()
    peak = float(run_module("command", *arguments))
    return Cost(time.perf_counter() - start, peak)
