"""Which items each kind of round gets."""

from collections.abc import Collection
from dataclasses import dataclass, field

from vaglio.actions.composition import corpus_warnings
from vaglio.actions.handout import round_items, round_texts
from vaglio.actions.projects import find_round
from vaglio.actions.references import calibrations, references, was_discussed
from vaglio.domain import errors
from vaglio.domain.corpus import Corpus
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr, trn
from vaglio.domain.rounds import Item, Purpose, Round
from vaglio.planning import checks, training
from vaglio.planning.items import build_items, replication_items
from vaglio.store.project.database import Project


@dataclass(frozen=True)
class RoundPlan:
    purpose: Purpose
    corpus: Corpus
    items: list[Item]
    warnings: list[str] = field(default_factory=list)
    controls: list[Item] = field(default_factory=list)
    parent: Round | None = None


def _first_items(corpus: Corpus, grid: Grid, *, all_runs: bool = False) -> list[Item]:
    if corpus.lacks_texts:
        raise errors.NoTexts()
    later = {} if all_runs else corpus.later_runs()
    if items := build_items(corpus.with_runs(run for run in corpus.runs if run not in later), grid):
        return items
    raise errors.EmptyCorpus()


def main_plan(
    project: Project, corpus: Corpus, grid: Grid, all_runs: bool, controls: int, seed: str
) -> RoundPlan:
    """Texts that a class has discussed would no longer be rated independently."""
    every, discussed = _first_items(corpus, grid, all_runs=all_runs), was_discussed(project)
    items = [item for item in every if not discussed(*item.original, item.source)]
    if not items:
        raise errors.AllCalibrated()
    warnings = corpus_warnings(corpus, grid)
    if not all_runs and (later := corpus.later_runs()):
        wording = tr(
            "Later runs are kept for replication, and are not in this round: {runs}.",
            runs=", ".join(f"{run.system} ({run.run})" for run in later),
        )
        warnings.append(wording)
    if aside := {i.original for i in every if i.segment} - {item.original for item in items}:
        wording = trn(
            "{n} original served for calibration, and is not scored.",
            "{n} originals served for calibration, and are not scored.",
            len(aside),
        )
        warnings.append(wording)
    agreed = references(project, grid) if controls else {}
    # Raters see the rules, and one can give its own item's answer away.
    known = {item for item, own in agreed.items() if not any(r.is_rule for r in own.values())}
    hidden = training.control_items([i for i in every if i.identity in known], controls, seed)
    return RoundPlan(Purpose.MAIN, corpus, items, warnings, hidden)


def replication_plan(project: Project, corpus: Corpus, parent: Round, seed: str) -> RoundPlan:
    if parent.is_training:
        raise errors.NotScored(number=parent.number)
    if not corpus.later_runs():
        raise errors.NoLaterRun()
    items = replication_items(corpus, parent.grid, round_items(project, parent), seed)
    if not items:
        raise errors.NothingToReplicate(number=parent.number)
    warnings = list(checks.replication_checks(corpus, parent.grid.requirements))
    return RoundPlan(Purpose.REPLICATION, corpus, items, warnings, parent=parent)


def calibration_plan(
    corpus: Corpus, grid: Grid, originals: int | None, documents: Collection[str], seed: str
) -> RoundPlan:
    every = _first_items(corpus, grid)
    items = training.calibration_items(every, originals, documents, seed)
    taken, total = (len({i.original for i in each if i.segment}) for each in (items, every))
    wording = tr(
        "Of {total:,} originals, {taken:,} will serve for calibration, and not be scored.",
        total=total,
        taken=taken,
    )
    return RoundPlan(Purpose.CALIBRATION, corpus, items, [wording] if total else [])


def first_vote(project: Project, number: int | None) -> Round:
    """The calibration with this number, or the one that it repeats, or else the latest."""
    known = calibrations(project)
    asked = find_round(project, number) if number else None
    own = [each for each in known if asked and each.number in (asked.number, asked.parent)]
    if not known:
        raise errors.NoCalibration()
    return (own or known)[-1]


def second_vote_plan(project: Project, number: int | None) -> RoundPlan:
    parent = first_vote(project, number)
    return RoundPlan(Purpose.CALIBRATION, *round_texts(project, parent), parent=parent)


def practice_plan(project: Project, corpus: Corpus, grid: Grid) -> RoundPlan:
    known = references(project, grid)
    if not (items := [item for item in _first_items(corpus, grid) if item.identity in known]):
        raise errors.NoReferences()
    return RoundPlan(Purpose.PRACTICE, corpus, items)
