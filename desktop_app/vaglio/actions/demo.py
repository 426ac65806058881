"""A sample study, built from its text sources, with simulated answers."""

import csv
import tempfile
from dataclasses import dataclass
from pathlib import Path
from random import Random

from vaglio.actions import agreement, corpus, issuing, merging, projects, reporting
from vaglio.actions.rating import RaterSession
from vaglio.domain import errors
from vaglio.domain.answers import Origin
from vaglio.domain.bundled import SAMPLES
from vaglio.domain.files import PROJECT_SUFFIX, RATER_SUFFIX, AnyPath, require_absent
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress, silent, tracked
from vaglio.formats.table_writer import write_table

_SIMULATED = [f"Simulated {number:02}" for number in range(1, 14)]
_STOPS_AFTER = {"Simulated 04": 6, "Simulated 07": 5, "Simulated 12": 7}
_BLANK = "Guest"

Levels = dict[str, dict[str, str]]
"""By output text: the model-labelled level of each criterion, around which raters scatter."""


@dataclass(frozen=True)
class Demo:
    project: Path
    blank: Path
    report: Path
    is_new: bool


def build_demo(
    name: str = "clarity",
    out: AnyPath | None = None,
    *,
    language: str | None = None,
    progress: Progress = silent,
) -> Demo:
    """Build a sample project, its rater files and its PDF. One that exists is left as it is."""
    samples = sorted(path.name for path in SAMPLES.iterdir() if path.is_dir())
    if name not in samples:
        raise errors.UnknownChoice(what=tr("sample"), name=name, choices=", ".join(samples))
    folder = Path.home() / "Vaglio samples" / name if out is None else Path(out)
    path, files = folder / (name + PROJECT_SUFFIX), folder / "rater files"
    demo = Demo(path, files / (_BLANK + RATER_SUFFIX), folder / f"{name}.pdf", not path.exists())
    if demo.is_new:
        made = [demo.report, *(files / (rater + RATER_SUFFIX) for rater in [*_SIMULATED, _BLANK])]
        for file in made:
            require_absent(file)
        title = tr("Sample study: two rewrites of eight administrative notices")
        project = projects.new_project(path, name, language=language, title=title)
        try:
            with project:
                _run_study(project, SAMPLES / name, demo, progress)
        except BaseException:
            for file in filter(Path.exists, [path, *made]):
                file.unlink()
            raise
    return demo


def _run_study(project: projects.Project, sources: Path, demo: Demo, progress: Progress) -> None:
    levels, files = _import_texts(project, sources), demo.blank.parent
    issue = issuing.start_round(
        project, _SIMULATED, files, groups=2, panel="simulated", seed="sample"
    )
    issuing.add_raters(project, [_BLANK], files)
    for issued in tracked(issue.files, progress):
        _simulate(RaterSession(issued.file), levels)
    merging.merge(project, [issued.file for issued in issue.files])
    agreement.close_round(project)
    reporting.write_report(project, demo.report, progress=progress)


def _import_texts(project: projects.Project, sources: Path) -> Levels:
    def text(document: str, name: str) -> str:
        return (sources / "texts" / document / f"{name}.txt").read_text(encoding="utf-8").strip()

    with (sources / "levels.csv").open(encoding="utf-8", newline="") as file:
        levels = {text(row["document"], row["system"]): row for row in csv.DictReader(file)}
    rows = [
        (row["document"], text(row["document"], "original"), row["system"], output, "model-written")
        for output, row in levels.items()
    ]
    with tempfile.TemporaryDirectory() as scratch:
        table = Path(scratch, "corpus.csv")
        write_table(table, ("document", "source", "system", "output", "provenance"), rows)
        corpus.import_corpus(project, table)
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
