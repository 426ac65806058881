"""Two simulated raters and an arbiter review three invented engines, and then a later run."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from vaglio.actions import agreement, arbitration, interests, issuing, merging, reporting
from vaglio.actions.projects import Project
from vaglio.actions.rating import RaterSession
from vaglio.actions.samples.shared import BLANK, import_rows
from vaglio.domain.answers import Origin, Task
from vaglio.domain.grid import Criterion
from vaglio.domain.i18n import later
from vaglio.domain.marks import Mark, Side
from vaglio.domain.progress import Progress, tracked
from vaglio.domain.rounds import Issue

TITLE = later("Sample review: three invented engines on Swiss legal texts")
_RATERS, _ARBITER = ["Simulated 01", "Simulated 02"], "Simulated arbiter"
_FACETS = ("source_lang", "target_lang", "sector", "doc_type", "control")
_HEADERS = (
    *("document", "segment", "source", *_FACETS, "provenance"),
    *("system", "run", "generated_at", "parameters", "output"),
)
# A simulated rater's chance of missing a fault, of seeing one too many, and of doubting "N/A".
_MISSES, _IMAGINES, _DOUBTS = 0.09, 0.008, 0.012
# The share of faulty outputs that both raters pass, which leaves something for the second look.
_BOTH_MISS = 0.04


class _Label(NamedTuple):
    """An output's model-labelled options, around which the simulated raters scatter."""

    options: dict[str, str]
    note: str = ""
    terms: dict[str, list[str]] | None = None


def run(project: Project, sources: Path, files: Path, progress: Progress) -> None:
    study = _read(sources / "study.toml")
    documents = {path.stem: _read(path) for path in sorted(sources.glob("documents/*.toml"))}
    labels = {text: label for found in documents.values() for text, label in _labels(found)}

    def review(folder: Path, **kind: Any) -> None:
        issue = issuing.start_round(
            project, _RATERS, folder, panel="simulated", seed="sample", **kind
        )
        if not kind:
            issuing.add_raters(project, [BLANK], folder)
        answer(issue)
        agreement.close_round(project, round=issue.round)
        answer(arbitration.arbitrate(project, _ARBITER, folder, round=issue.round, seed="sample"))

    def answer(issue: Issue) -> None:
        for issued in tracked(issue.files, progress):
            _simulate(RaterSession(issued.file), labels, study["rules"], Random(issue.round))
            merging.merge(project, issued.file)

    import_rows(project, _HEADERS, _rows(documents, study, "first"))
    interests.declare_interest(project, "Simulated partner", "chose", "Brisolt")
    review(files)
    import_rows(project, _HEADERS, _rows(documents, study, "later"))
    review(files / "replication", replication=True)
    reporting.set_own_limits(project, "\n".join(study["limits"]))


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _rows(documents: dict[str, Any], study: dict[str, Any], run: str) -> Iterator[list[object]]:
    plan = study["runs"][run]
    for name, document in documents.items():
        if run == "later" and document["control"]:
            continue
        facts = [*(document[facet] for facet in _FACETS), study["provenance"]]
        for number, segment in enumerate(document["segments"][: plan.get("segments")], 1):
            for system, output in (segment["first"] | segment.get(run, {})).items():
                made = [system, plan["name"], plan["times"][system], study["parameters"]]
                yield [name, number, segment["source"], *facts, *made, output["text"]]


def _labels(document: dict[str, Any]) -> Iterator[tuple[str, _Label]]:
    for segment in document["segments"]:
        for output in [*segment["first"].values(), *segment.get("later", {}).values()]:
            options = dict.fromkeys(segment["applies"], "pass") | output.get("faults", {})
            yield output["text"], _Label(options, output.get("note", ""))
    for system, renderings in document["renderings"].items():
        text = "\n".join(segment["first"][system]["text"] for segment in document["segments"])
        verdict = "fail" if len(renderings) > 1 else "pass"
        yield text, _Label({"consistency": verdict}, terms={document["term"]: renderings})


def _simulate(
    session: RaterSession, labels: dict[str, _Label], rules: list[dict[str, Any]], random: Random
) -> None:
    random.seed(f"{random.random()}/{session.cover.rater}")
    simulated: dict[str, Any] = {"origin": Origin.SIMULATED}
    for task in session.tasks:
        label, given = labels[task.output], session.context(task.position).given
        for key in task.criteria:
            code = labelled = label.options.get(key, "na")
            if not session.cover.arbitrates:
                code = _scattered(session.cover.grid.criterion(key), labelled, random)
                if labelled == "fail" and Random(task.output).random() < _BOTH_MISS:
                    code = "pass"
            session.answer(
                task.position, key, code, active_ms=random.randint(3_000, 14_000), **simulated
            )
            if label.note and code == labelled not in ("pass", "na") and not given:
                session.comment(task.position, f"Model-written note: {label.note}", **simulated)
                if mark := _quoted_fault(task, key, label):
                    session.mark(task.position, mark, **simulated)
            for rule in rules:
                fits = rule["criterion"] == key and set(rule["when"]) == set(given.get(key, ()))
                if fits and rule["text"] not in [
                    *session.rules(key),
                    *session.cover.grid.criterion(key).rules,
                ]:
                    session.rule(task.position, key, rule["text"], **simulated)
        for term, renderings in (label.terms or {}).items():
            session.term(task.position, term, renderings, **simulated)
    session.save()


def _quoted_fault(task: Task, key: str, label: _Label) -> Mark | None:
    """The words that the note on an output's only fault quotes first, if the output has them."""
    quoted = re.search(r'"([^"]+)"', label.note)
    is_alone = sum(code not in ("pass", "na") for code in label.options.values()) == 1
    if not quoted or not is_alone or task.output.count(quoted[1]) != 1:
        return None
    start = task.output.index(quoted[1])
    return Mark(Side.OUTPUT, start, start + len(quoted[1]), key)


def _scattered(criterion: Criterion, labelled: str, random: Random) -> str:
    chance = random.random()
    if labelled == "na":
        return "pass" if chance < _DOUBTS else labelled
    if labelled == "pass":
        return "fail" if chance < _IMAGINES else labelled
    other = {"fail": "minor", "minor": "fail"}[labelled]
    if chance < _MISSES / 2 and other in criterion.codes:
        return other
    return "pass" if chance < _MISSES else labelled
