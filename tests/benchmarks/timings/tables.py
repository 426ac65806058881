"""The figures as Markdown tables, and the goals that follow from them."""

from itertools import pairwise
from typing import NamedTuple

HEADINGS = {"class": "Class", "firm": "Firm", "tenfold": "Firm × 10", "million": "1M answers"}
_MOST_GROWTH, _LONGEST_BLOCK_MS, _MERGE_OVER_FLOOR = 12, 100, 4
_TOO_SHORT_TO_JUDGE = 0.1  # Seconds, at the larger size.


class Goal(NamedTuple):
    work: str
    figure: float | None
    limit: float
    unit: str = "×"
    at_least: bool = False

    def cells(self):
        goal = f"{'at least' if self.at_least else 'at most'} {self.limit:g}{self.unit}"
        if self.figure is None:
            return self.work, goal, "", "not measured"
        is_met = self.figure >= self.limit if self.at_least else self.figure <= self.limit
        figure = f"{self.figure:.{2 if self.unit == '×' else 0}f}{self.unit}"
        return self.work, goal, figure, "met" if is_met else "**missed**"


def show(title, headers, rows):
    if not (rows := [list(row) for row in rows]):
        return
    widths = [max(map(len, column)) for column in zip(headers, *rows, strict=True)]
    print(f"\n### {title}\n")
    for row in [headers, ["-" * width for width in widths], *rows]:
        print(f"| {' | '.join(map(str.ljust, row, widths))} |", flush=True)


def _by_size(title, found, cell):
    """`found` is by size, then by step."""
    names = []
    for steps in found.values():
        for earlier, name in pairwise([None, *steps]):
            if name not in names:
                names.insert(names.index(earlier) + 1 if earlier else 0, name)
    rows = ([n, *(cell(own[n]) if n in own else "" for own in found.values())] for n in names)
    show(title, ["Work", *map(HEADINGS.get, found)], rows)


def show_steps(found, kind):
    _by_size(f"Python API, {kind}", found, lambda timing: str(timing.call))
    commands = {size: {n: t.command for n, t in own.items() if t[1]} for size, own in found.items()}
    _by_size(f"Commands, {kind}", {size: own for size, own in commands.items() if own}, str)
    show(
        "A million answers against floors",
        ["Work", "API", "Floor", "Ratio"],
        (
            [name, f"{call.seconds:.2f} s", f"{floor:.2f} s", f"{call.seconds / floor:.1f}×"]
            for name, (call, _, floor) in found.get("million", {}).items()
            if floor
        ),
    )


def show_window(found):
    """`found` is by size: each stage's seconds and longest block, and the peak memory."""
    cells = {
        size: {name: f"{s:.2f} s, {1000 * block:.0f} ms" for name, (s, block) in stages.items()}
        | {"Peak memory": f"{megabytes:.0f} MB"}
        for size, (stages, megabytes) in found.items()
    }
    _by_size("The coordinator’s window: time, and longest block", cells, str)


def _worst(work, figures, limit, unit="×"):
    """One goal for each figure that misses it, or else for the nearest."""
    ranked = sorted(figures.items(), key=lambda each: -each[1])
    shown = [each for each in ranked if each[1] > limit] or ranked[:1]
    return [Goal(f"{work}: {name}", figure, limit, unit) for name, figure in shown]


def step_goals(found, kind):
    goals = []
    if merge := found.get("million", {}).get("Merge"):
        work = "Merging 1M answers from 50 files, against `INSERT … SELECT`"
        goals.append(Goal(work, merge.call.seconds / merge.floor, _MERGE_OVER_FLOOR))
    pairs = {
        f"{name} ({way}, {kind})": (before, after)
        for name, large in found.get("tenfold", {}).items()
        if (small := found.get("firm", {}).get(name))
        for way, before, after in [("API", small.call, large.call), ("command", small[1], large[1])]
        if before and after
    }
    memory = {name: after.megabytes / before.megabytes for name, (before, after) in pairs.items()}
    times = {name: (before.seconds, after.seconds) for name, (before, after) in pairs.items()}
    return goals + _time_growth(times) + _worst("Memory at ten times", memory, _MOST_GROWTH)


def _time_growth(times):
    growth = {n: b / a for n, (a, b) in times.items() if b >= _TOO_SHORT_TO_JUDGE}
    return _worst("Time at ten times", growth, _MOST_GROWTH)


def window_goals(found):
    blocks = {
        f"{name} ({HEADINGS[size]})": 1000 * block
        for size, (stages, _) in found.items()
        for name, (_, block) in stages.items()
    }
    goals = _worst("Longest block of the window", blocks, _LONGEST_BLOCK_MS, " ms")
    if {"firm", "tenfold"} <= found.keys():
        (small, least), (large, most) = found["firm"], found["tenfold"]
        goals += _time_growth({f"{n} (window)": (small[n][0], large[n][0]) for n in large})
        goals.append(Goal("Memory at ten times: the window", most / least, _MOST_GROWTH))
    return goals


def show_goals(goals):
    show("Goals", ["Work", "Goal", "Measured", "Outcome"], map(Goal.cells, goals))
