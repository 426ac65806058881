"""Alpha with its interval, timed against evalica and irrCAC.

python tests/benchmarks/alpha_peers.py [--peers PYTHON]

PYTHON is an interpreter with the peers installed; irrCAC needs an older NumPy than Vaglio does.
Each contender runs in a process of its own, on the same CSV file. Memory is read as on Linux.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np

RUNS = 3
# Units, raters in all, the scale's values, the level, and the peer. Each unit has three raters.
CASES = [
    (10_000, 3, 5, "ordinal", "evalica"),
    (200_000, 50, 5, "interval", "irrCAC"),
    (20_000, 3, 101, "interval", None),
]


def write_ratings(path, units, raters, values):
    random = np.random.default_rng(1)
    scores = random.normal(2, 0.9, (units, 1)) + random.normal(0, 0.7, (units, 3))
    given = (scores * (values - 1) / 4).round().clip(0, values - 1)
    rater = (random.integers(raters, size=(units, 1)) + np.arange(3)) % raters
    rows = np.column_stack([np.arange(units).repeat(3), rater.ravel(), given.ravel()])
    np.savetxt(path, rows, "u%d,r%d,%d", header="unit,rater,value", comments="")


def ready(name, path, level):
    """Reads the file, and returns a function that computes alpha and its interval."""
    if name == "vaglio":
        from vaglio.actions.any_table import RatingsTable

        table = RatingsTable(path, level)
        return lambda: next((row.alpha, row.low, row.high) for row in table.agreement())
    import pandas as pd

    matrix = pd.read_csv(path).pivot(index="unit", columns="rater", values="value")
    if name == "evalica":
        from evalica import alpha_bootstrap

        def bootstrap():
            found = alpha_bootstrap(matrix.T, level, n_resamples=2_000, random_state=1)
            return found.alpha, found.low, found.high

        return bootstrap
    from irrCAC.raw import CAC

    def analytic():
        found = CAC(matrix, weights="quadratic").krippendorff()["est"]
        return found["coefficient_value"], *found["confidence_interval"]

    return analytic


def contend(name, path, level):
    if find_spec(name):
        compute, start = ready(name, path, level), time.perf_counter()
        print(json.dumps([list(map(float, compute())), time.perf_counter() - start]))


def run(*command):
    """What it printed, its seconds and its peak megabytes."""
    start, quiet = time.perf_counter(), subprocess.DEVNULL
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=quiet) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {' '.join(map(str, command))}")
    return printed, time.perf_counter() - start, usage.ru_maxrss / 1024


def timed(python, name, path, level):
    """The quickest seconds for the computation alone, and for the whole process."""
    runs = [run(python, __file__, "--contend", name, path, level) for _ in range(RUNS)]
    if not runs[0][0]:
        print(f"  {name}: not installed")
        return None
    figures, computing = min((json.loads(printed) for printed, _, _ in runs), key=lambda r: r[1])
    if name == "vaglio":
        command = Path(python).with_name("vaglio"), "alpha", path, "--level", level, "--json"
        runs = [run(*command) for _ in range(RUNS)]
    _, whole, megabytes = min(runs, key=lambda each: each[1])
    print(
        f"  {name}: computing {computing:.3f} s; whole process {whole:.2f} s, {megabytes:.0f} MB;",
        "alpha {:.4f}, {:.4f} to {:.4f}".format(*figures),
    )
    return np.array([computing, whole])


def compare(peers):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ratings.csv")
        for units, raters, values, level, peer in CASES:
            print(f"{units:,} units, 3 of {raters} raters each, {values} values, {level}")
            write_ratings(path, units, raters, values)
            ours = timed(sys.executable, "vaglio", path, level)
            if peer and (theirs := timed(peers, peer, path, level)) is not None:
                print("  faster by {:.1f}x computing, {:.1f}x as a whole".format(*theirs / ours))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", metavar="PYTHON", default=sys.executable)
    parser.add_argument("--contend", nargs=3, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.contend:
        contend(*given.contend)
    else:
        compare(given.peers)
