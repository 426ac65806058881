"""Sending a round's open disputes to an arbiter, who sees neither systems nor raters."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from vaglio.actions.handout import (
    handing_out,
    planner_for,
    round_items,
    round_texts,
    seed_or_new,
    spelt_as_known,
    travelling_rules,
)
from vaglio.actions.interests import interest_warnings
from vaglio.actions.marks import marks_by_item
from vaglio.actions.verdicts import Judged, counted_words, load_verdicts, remarks_by_item
from vaglio.domain import errors
from vaglio.domain.files import AnyPath
from vaglio.domain.i18n import later, tr, trn
from vaglio.domain.progress import Progress, silent
from vaglio.domain.review import Brief
from vaglio.domain.rounds import Design, Event, Identity, Issue, Item, Purpose, usual_aids
from vaglio.domain.terms import Finder
from vaglio.store.project import answers, arbitration, rounds
from vaglio.store.project.database import Project


def arbitrate(
    project: Project,
    arbiter: str,
    out: AnyPath,
    *,
    joint: bool = False,
    round: int | None = None,
    seed: str | None = None,
    dry_run: bool = False,
    progress: Progress = silent,
) -> Issue:
    """Write the arbiter's file into the folder `out`. `merge` takes it back.

    With `joint`, `arbiter` names the raters themselves, meeting to reach a consensus.
    """
    seed = seed_or_new(seed)
    with handing_out(project, out, dry_run, progress) as handout:
        names, judged = spelt_as_known(project, [arbiter]), load_verdicts(project, round)
        parent = judged.ratings.round
        if parent.is_training:
            raise errors.NotScored(number=parent.number)
        corpus, items = round_texts(project, parent)
        disputed = np.flatnonzero(judged.open).tolist()
        if not disputed:
            raise errors.NoDisputes(number=parent.number)
        rated = _rated_by(project, names[0])
        if not (numbers := [number for number in disputed if items[number].identity not in rated]):
            raise errors.ArbiterRated(name=names[0])
        handout.warnings += _already_out(project, judged, numbers)
        design = Design(joint=joint, aids=usual_aids(parent))
        started = rounds.add_round(
            *(project, parent.corpus_version, parent.panel, design, seed, []),
            rules=travelling_rules(project, items),
            purpose=Purpose.ARBITRATION,
            parent=parent,
        )
        briefs = _briefs(project, judged, items, numbers, Random(f"{seed}/briefs"))
        arbitration.add_briefs(project, started, briefs)
        (own,) = planner_for(project, started, [items[n] for n in numbers]).assign(names)
        assignment = replace(own, items=[numbers[index] for index in own.items])
        handout.warnings += interest_warnings(project, names, corpus.systems)
        handout.warnings += _cautions(judged, names[0], len(disputed) - len(numbers))
        handout.add(started, corpus, items, names, [assignment])
        sent = sum(len(brief.given) for brief in briefs.values())
        rounds.record(project, started, Event.SENT_TO_ARBITER, sent)
    return handout.issue(started)


def _rated_by(project: Project, person: str) -> set[Identity]:
    """In any round, since a revised grid brings the same items back."""
    rated: set[Identity] = set()
    for round in rounds.load_rounds(project):
        takes_part = any(row[1] == person for row in rounds.roster(project, round))
        if takes_part and round.purpose != Purpose.ARBITRATION:
            items = round_items(project, round)
            own = next(a for a in rounds.load_assignments(project, round) if a.rater == person)
            rated.update(items[number].identity for number in own.items)
    return rated


def _briefs(
    project: Project, judged: Judged, items: Sequence[Item], numbers: list[int], random: Random
) -> dict[int, Brief]:
    remarks = remarks_by_item(project, judged, items)
    marks = marks_by_item(project, judged.ratings, items)
    hinted = arbitration.load_briefs(project, judged.ratings.round)
    still_open = {key: found.open for key, found in judged.verdicts.items()}
    briefs, terms = {}, dict[int, set[str]]()
    for number, response in counted_words(project, judged, judged.ratings.round):
        found = (term for term in response.terms if Finder([term]).found_in(items[number].source))
        terms.setdefault(number, set()).update(found)
    for number in numbers:
        verdicts = (
            judged.verdicts[key].at(number) for key in still_open if still_open[key][number]
        )
        given = {v.criterion: random.sample(v.given, len(v.given)) for v in verdicts if v}
        kept = remarks.get(number, [])
        briefs[number] = replace(
            hinted.get(number, Brief({})),
            given=given,
            remarks=random.sample(kept, len(kept)),
            terms=sorted(terms.get(number, ())),
            marks=marks.get(number, []),
        )
    return briefs


def _already_out(project: Project, judged: Judged, numbers: list[int]) -> list[str]:
    wording = later(
        "{name} has some of these disputes already. If both answer, the new arbiter’s verdicts "
        "prevail, and the report says where they differed."
    )
    return [
        tr(wording, name=arbiter.rater)
        for round in arbitration.arbitrations(project, judged.ratings.round.number)
        if not arbitration.load_briefs(project, round).keys().isdisjoint(numbers)
        for arbiter in answers.rater_statuses(project, round)
        if arbiter.answered < arbiter.expected
    ]


def _cautions(judged: Judged, arbiter: str, withheld: int) -> list[str]:
    is_open = tr("The round is still open. A verdict lapses if the answers behind it change.")
    rated = trn(
        "{name} rated {n} disputed item, which needs another arbiter.",
        "{name} rated {n} disputed items, which need another arbiter.",
        withheld,
        name=arbiter,
    )
    return [is_open] * (not judged.ratings.round.closed_at) + [rated] * bool(withheld)
