"""After closing: segments that passed although a Swiss check fires. No verdict changes."""

from collections import defaultdict

from vaglio.actions.handout import round_items
from vaglio.actions.projects import main_round
from vaglio.actions.results import unlock_key
from vaglio.actions.swiss import hints_for, swiss_directions, swiss_settings
from vaglio.actions.swiss_corpus import phenomena
from vaglio.actions.verdicts import Judged, load_verdicts
from vaglio.domain import errors
from vaglio.domain.corpus import run_labels
from vaglio.domain.grid import Outcome, Scope, Severity
from vaglio.domain.progress import Progress, silent
from vaglio.domain.rounds import Round
from vaglio.domain.swiss import SLIGHT, Doubt, SecondLook, SwissSummary
from vaglio.store.project.database import Project


def _deciding(round: Round) -> list[str]:
    return [
        key for key in round.grid.keys_in(Scope.SEGMENT) if round.grid.criterion(key).is_pass_fail
    ]


def _passed(judged: Judged) -> dict[int, bool]:
    """Segments with a verdict on every criterion and no grave failure; True for a slight one."""
    given = [
        # A missing verdict is -1, and takes the last place.
        [[*verdicts.criterion.options, None][place] for place in verdicts.value.tolist()]
        for key in _deciding(judged.ratings.round)
        for verdicts in [judged.verdicts[key]]
    ]
    passed = {}
    for item, options in enumerate(zip(*given, strict=True)):
        failures = [each for each in options if each and each.outcome == Outcome.FAIL]
        if all(options) and all(each.severity == Severity.TO_CORRECT for each in failures):
            passed[item] = bool(failures)
    return passed


def second_look(
    project: Project, *, round: int | None = None, progress: Progress = silent
) -> SecondLook:
    """It names systems, so it needs a closed round and counts as a use of the key.

    A segment that is only to be corrected is listed if a check suggests something graver.
    """
    with project.transaction():
        chosen = main_round(project, round)
        if not (directions := swiss_directions(project, chosen.facts_version)):
            raise errors.NoSwissDirection()
        if not _deciding(chosen):
            raise errors.NothingPasses()
        key = unlock_key(project, chosen)
        items, judged = round_items(project, chosen), load_verdicts(project, chosen.number)
    systems = defaultdict(list)
    for run, label in run_labels(list(key)).items():
        for number in key[run]:
            systems[number].append(label)
    passed = {n: slight for n, slight in _passed(judged).items() if items[n].document in directions}
    checked = [items[number] for number in passed]
    found = hints_for(project, checked, version=chosen.facts_version, progress=progress)
    doubts = [
        Doubt(
            document=item.document,
            segment=item.segment or "",
            direction="-".join(directions[item.document]),
            systems=sorted(systems[number]),
            source=item.source,
            output=item.output,
            to_correct=passed[number],
            hints=hints,
        )
        for number, item, hints in zip(passed, checked, found, strict=True)
        if any(hint.kind not in SLIGHT or not passed[number] for hint in hints)
    ]
    doubts.sort(key=lambda doubt: all(hint.kind in SLIGHT for hint in doubt.hints))
    return SecondLook(
        round=chosen.number,
        passed=len(passed),
        doubts=doubts,
        settings=swiss_settings(project),
        simulated=chosen.simulated,
    )


def swiss_summary(
    project: Project, round: Round, progress: Progress = silent
) -> SwissSummary | None:
    """For the report of a closed round. None where the checks cover no document."""
    if not swiss_directions(project, round.facts_version):
        return None
    density = phenomena(project, version=round.facts_version, progress=progress)
    return SwissSummary(
        [row for row in density if not row.document],
        second_look(project, round=round.number, progress=progress) if _deciding(round) else None,
    )
