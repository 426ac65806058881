"""Results by system. Only a closed round has them, and the journal records the first look."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vaglio.actions.projects import main_round
from vaglio.actions.round_ratings import RoundRatings, numbered
from vaglio.actions.variation import with_variation
from vaglio.actions.verdicts import Judged, cases_of, load_verdicts
from vaglio.analysis import systems
from vaglio.analysis.measures import Measure, measures
from vaglio.domain import errors
from vaglio.domain.corpus import Cell, RunKey, run_labels
from vaglio.domain.i18n import tr
from vaglio.domain.names import folded
from vaglio.domain.results import ItemMeans, Results
from vaglio.domain.review import Case, Counted
from vaglio.domain.rounds import Event, Round
from vaglio.store.project import corpora, rounds
from vaglio.store.project.database import Project


def results(project: Project, *, round: int | None = None, with_excluded: bool = False) -> Results:
    """Means, rates, paired differences and answer distributions."""
    with project.transaction():
        number = main_round(project, round).number
        judged = load_verdicts(project, number, with_excluded=with_excluded)
        return results_of(project, judged, apply_key(project, judged.ratings), with_excluded)


def results_of(
    project: Project, judged: Judged, key: systems.Key, with_excluded: bool = False
) -> Results:
    round = judged.ratings.round
    measured = measures(round.grid, judged.verdicts)
    found = systems.results(measured, judged.verdicts, key)
    return with_variation(project, round, measured, found, with_excluded)


def unlock_key(project: Project, round: Round) -> dict[RunKey, list[int]]:
    if round.is_training:
        raise errors.NotScored(number=round.number)
    if not round.closed_at:
        raise errors.RoundOpen(number=round.number)
    if all(entry.event != Event.KEY_USED for entry in rounds.journal(project, round)):
        rounds.record(project, round, Event.KEY_USED)
    return rounds.load_key(project, round)


def apply_key(project: Project, ratings: RoundRatings) -> systems.Key:
    key = unlock_key(project, ratings.round)
    labels = run_labels(list(key))
    facets = corpora.load_facets(project, ratings.round.facts_version)
    documents = dict.fromkeys(document for document, _ in ratings.originals)
    segments = {original for original in ratings.originals if original[1] is not None}
    lacking = {
        labels[run]: len(segments) - sum(ratings.originals[item][1] is not None for item in items)
        for run, items in key.items()
    }
    return systems.Key(
        missing={system: count for system, count in lacking.items() if count},
        systems={labels[run]: np.array(items) for run, items in key.items()},
        original=numbered(list(ratings.originals)),
        document=ratings.documents,
        cells=[Cell.of(facets.get(document, {})) for document in documents],
    )


def cases_behind(
    project: Project,
    system: str,
    measure: str,
    *,
    direction: str | None = None,
    sector: str | None = None,
    round: int | None = None,
) -> list[Case]:
    """The items that one figure rests on: failures or the lowest scores first."""
    with project.transaction():
        judged = load_verdicts(project, main_round(project, round).number)
        key = apply_key(project, judged.ratings)
        known = {each.key: each for each in measures(judged.ratings.round.grid, judged.verdicts)}
        found = known[_among(tr("measure"), measure, list(known)) or ""]
        direction = _among(tr("direction"), direction, [row[0] for row in key.rows])
        sector = _among(tr("sector"), sector, [row[1] for row in key.rows if row[0] == direction])
        own = key.within((direction, sector))[_among(tr("system"), system, list(key.systems)) or ""]
        own = own[found.counted[own] | found.undetermined[own]]
        worst = -np.nan_to_num(found.values[own], nan=0.5) if found.is_rate else found.values[own]
        numbers = own[np.argsort(worst, kind="stable")].tolist()
        cases = cases_of(project, judged, numbers)
    return [_counted(case, found, number) for case, number in zip(cases, numbers, strict=True)]


def _among(what: str, name: str | None, known: Sequence[str | None]) -> str | None:
    """None stands for the only one, where there is only one."""
    known = list(dict.fromkeys(known))
    for each in known:
        if folded(each or "") == folded(name or "") or (name is None and len(known) == 1):
            return each
    choices = ", ".join(filter(None, known))
    if name is None:
        raise errors.ChoiceNeeded(what=what, choices=choices)
    raise errors.UnknownChoice(what=what, name=name, choices=choices)


def _counted(case: Case, measure: Measure, item: int) -> Case:
    if measure.undetermined[item]:
        return replace(case, counted=Counted.UNDETERMINED)
    value = float(measure.values[item])
    outcome = Counted.FAILED if value else Counted.PASSED
    return replace(case, counted=outcome if measure.is_rate else Counted.SCORED, value=value)


def item_means(judged: Judged, key: systems.Key) -> list[ItemMeans]:
    scales = [m for m in measures(judged.ratings.round.grid, judged.verdicts) if not m.is_rate]
    owners = sorted(
        (int(key.original[i]), name, int(i)) for name, own in key.systems.items() for i in own
    )
    rows = [
        ItemMeans(
            document=judged.ratings.originals[item][0],
            segment=judged.ratings.originals[item][1],
            system=system,
            raters=max((int(scale.ratings[item]) for scale in scales), default=0),
            means={s.key: float(s.values[item]) for s in scales if not np.isnan(s.values[item])},
        )
        for _, system, item in owners
    ]
    return [row for row in rows if row.means]
