"""Two groups of simulated raters score two rewrites of eight notices, after two other panels."""

import csv
from collections.abc import Callable
from pathlib import Path
from random import Random

from vaglio.actions import agreement, issuing, merging, panel_rounds
from vaglio.actions.handout import round_items
from vaglio.actions.projects import Project
from vaglio.actions.rating import RaterSession
from vaglio.actions.samples.shared import BLANK, import_rows
from vaglio.domain.answers import COMMENT, Origin, Task
from vaglio.domain.i18n import later
from vaglio.domain.marks import Mark, Side
from vaglio.domain.progress import Progress, tracked
from vaglio.domain.rounds import Way
from vaglio.store.project.entering import add_first_answers

TITLE = later("Sample study: two rewrites of eight administrative notices")
_SIMULATED = [f"Simulated {number:02}" for number in range(1, 14)]
_STOPS_AFTER = {"Simulated 04": 6, "Simulated 07": 5, "Simulated 12": 7}
_NOTICES = 0.7  # A simulated rater's chance of marking a model-labelled passage.

Levels = dict[str, dict[str, str]]
"""By output text: the model-labelled level of each criterion, around which raters scatter."""


def run(project: Project, sources: Path, files: Path, progress: Progress) -> None:
    levels = _import_texts(project, sources)
    _add_panel(project, "simulated experts", 1, levels, _as_labelled)
    _add_panel(project, "simulated crowd", 6, levels, _carelessly)
    issue = issuing.start_round(
        project, _SIMULATED, files, groups=2, panel="simulated class", seed="sample"
    )
    issuing.add_raters(project, [BLANK], files)
    passages = _rows(sources / "marks.csv")
    for issued in tracked(issue.files, progress):
        _simulate(RaterSession(issued.file), levels, passages)
    merging.merge(project, [issued.file for issued in issue.files])
    agreement.close_round(project)


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _import_texts(project: Project, sources: Path) -> Levels:
    def text(document: str, name: str) -> str:
        return (sources / "texts" / document / f"{name}.txt").read_text(encoding="utf-8").strip()

    levels = {text(row["document"], row["system"]): row for row in _rows(sources / "levels.csv")}
    rows = [
        (row["document"], text(row["document"], "original"), row["system"], output, "model-written")
        for output, row in levels.items()
    ]
    import_rows(project, ("document", "source", "system", "output", "provenance"), rows)
    return levels


def _add_panel(
    project: Project,
    name: str,
    per_group: int,
    levels: Levels,
    answers: Callable[[dict[str, str], list[str], Random], dict[str, str]],
) -> None:
    with project.transaction():
        opened = panel_rounds.open_panel(project, name, Way.TABLE, groups=2, seed="sample")
        items, keys = round_items(project, opened), [c.key for c in opened.grid.criteria]
        for group, own in panel_rounds.group_items(project, opened).items():
            for number in range(1, per_group + 1):
                rater = f"{name.capitalize()} {group}{number}"
                random, entries = Random(rater), []
                for position, item in enumerate(own):
                    given = answers(levels[items[item].output], keys, random)
                    entries += [(position, key, value) for key, value in given.items()]
                owner = panel_rounds.enrol(project, opened, rater, own, group)
                add_first_answers(project, owner.token, entries, Origin.SIMULATED)
    agreement.close_round(project, round=opened.number)


def _as_labelled(level: dict[str, str], keys: list[str], _: Random) -> dict[str, str]:
    return {key: level[key] for key in keys} | {COMMENT: level["reason"]}


def _carelessly(level: dict[str, str], keys: list[str], random: Random) -> dict[str, str]:
    """Drawn towards the middle of the scale, and widely scattered."""
    return {key: _on_scale(random.gauss(0.5 * int(level[key]) + 1.7, 0.9)) for key in keys}


def _on_scale(level: float) -> str:
    return str(min(5, max(1, round(level))))


def _simulate(session: RaterSession, levels: Levels, passages: list[dict[str, str]]) -> None:
    random = Random(session.cover.rater)
    severity = random.gauss(0, 0.18)
    for task in session.tasks[: _STOPS_AFTER.get(session.cover.rater)]:
        for place, key in enumerate(task.criteria):
            level = random.gauss(int(levels[task.output][key]) + severity, 0.42)
            seconds = random.uniform(10, 40) if place else random.uniform(330, 600)
            session.answer(
                *(task.position, key, _on_scale(level)),
                active_ms=round(seconds * 1000),
                origin=Origin.SIMULATED,
            )
        _mark(session, task, levels[task.output], passages)
    session.save()


def _mark(
    session: RaterSession, task: Task, level: dict[str, str], passages: list[dict[str, str]]
) -> None:
    for row in passages:
        is_here = all(row[name] == level[name] for name in ("document", "system"))
        if is_here and Random(session.cover.rater + row["passage"]).random() < _NOTICES:
            side = Side[row["side"].upper()]
            start = task.texts[side].index(row["passage"])
            mark = Mark(side, start, start + len(row["passage"]), row["criterion"])
            session.mark(task.position, mark, origin=Origin.SIMULATED)
