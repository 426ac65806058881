"""Two groups of simulated raters score two rewrites of eight notices."""

import csv
from pathlib import Path
from random import Random

from vaglio.actions import agreement, issuing, merging
from vaglio.actions.projects import Project
from vaglio.actions.rating import RaterSession
from vaglio.actions.samples.shared import BLANK, import_rows
from vaglio.domain.answers import Origin
from vaglio.domain.i18n import later
from vaglio.domain.progress import Progress, tracked

TITLE = later("Sample study: two rewrites of eight administrative notices")
_SIMULATED = [f"Simulated {number:02}" for number in range(1, 14)]
_STOPS_AFTER = {"Simulated 04": 6, "Simulated 07": 5, "Simulated 12": 7}

Levels = dict[str, dict[str, str]]
"""By output text: the model-labelled level of each criterion, around which raters scatter."""


def run(project: Project, sources: Path, files: Path, progress: Progress) -> None:
    levels = _import_texts(project, sources)
    issue = issuing.start_round(
        project, _SIMULATED, files, groups=2, panel="simulated", seed="sample"
    )
    issuing.add_raters(project, [BLANK], files)
    for issued in tracked(issue.files, progress):
        _simulate(RaterSession(issued.file), levels)
    merging.merge(project, [issued.file for issued in issue.files])
    agreement.close_round(project)


def _import_texts(project: Project, sources: Path) -> Levels:
    def text(document: str, name: str) -> str:
        return (sources / "texts" / document / f"{name}.txt").read_text(encoding="utf-8").strip()

    with (sources / "levels.csv").open(encoding="utf-8", newline="") as file:
        levels = {text(row["document"], row["system"]): row for row in csv.DictReader(file)}
    rows = [
        (row["document"], text(row["document"], "original"), row["system"], output, "model-written")
        for output, row in levels.items()
    ]
    import_rows(project, ("document", "source", "system", "output", "provenance"), rows)
    return levels


def _simulate(session: RaterSession, levels: Levels) -> None:
    random = Random(session.cover.rater)
    severity = random.gauss(0, 0.18)
    for task in session.tasks[: _STOPS_AFTER.get(session.cover.rater)]:
        for place, key in enumerate(task.criteria):
            level = round(random.gauss(int(levels[task.output][key]) + severity, 0.42))
            seconds = random.uniform(10, 40) if place else random.uniform(330, 600)
            session.answer(
                *(task.position, key, str(min(5, max(1, level)))),
                active_ms=round(seconds * 1000),
                origin=Origin.SIMULATED,
            )
    session.save()
