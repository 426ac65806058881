"""The goals for alpha, from the cases and contenders of alpha_peers.py."""

import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import alpha_peers

from timings.measuring import cost_of_command
from timings.tables import Goal, show

_TIMES_FASTER = {"evalica": 20, "irrCAC": 5}
_MOST_MEGABYTES = 400


def _computing(python, name, path, level):
    """None if that interpreter lacks the contender."""
    with redirect_stdout(StringIO()):
        found = alpha_peers.timed(python, name, path, level)
    return None if found is None else found[0]


def goals(peers):
    rows, found = [], []
    with TemporaryDirectory() as folder:
        path = Path(folder, "ratings.csv")
        for units, raters, values, level, peer in alpha_peers.CASES:
            alpha_peers.write_ratings(path, units, raters, values)
            case = f"{units:,} units, 3 of {raters} raters, {values} values"
            ours = _computing(sys.executable, "vaglio", path, level)
            theirs = peer and _computing(peers, peer, path, level)
            command = cost_of_command(["alpha", path, "--level", level])
            rows.append(
                [case, f"{ours:.3f} s", str(command), f"{peer}, {theirs:.2f} s" if theirs else ""]
            )
            if peer:
                work, faster = f"Alpha, {case}, faster than {peer}", theirs and theirs / ours
                found.append(Goal(work, faster, _TIMES_FASTER[peer], at_least=True))
            else:
                work = f"Alpha, {case}, whole command"
                found.append(Goal(work, command.megabytes, _MOST_MEGABYTES, " MB"))
    show("Alpha with its interval", ["Ratings", "Computing", "Command", "Peer computing"], rows)
    return found
