"""Results by system. Only a closed round has them, and the journal records the first look."""

import numpy as np

from vaglio.actions.round_ratings import RoundRatings, load_ratings, numbered
from vaglio.analysis import systems
from vaglio.domain import errors
from vaglio.domain.corpus import RunKey, direction, run_labels
from vaglio.domain.results import ItemMeans, Results
from vaglio.domain.rounds import Event, Round
from vaglio.store.project import corpora, rounds
from vaglio.store.project.database import Project


def results(project: Project, *, round: int | None = None) -> Results:
    """Means, paired differences and answer distributions."""
    with project.transaction():
        ratings = load_ratings(project, round)
        return systems.results(ratings.round.grid, ratings.options, apply_key(project, ratings))


def unlock_key(project: Project, round: Round) -> dict[RunKey, list[int]]:
    if not round.closed_at:
        raise errors.RoundOpen(number=round.number)
    if all(entry.event != Event.KEY_USED for entry in rounds.journal(project, round)):
        rounds.record(project, round, Event.KEY_USED)
    return rounds.load_key(project, round)


def apply_key(project: Project, ratings: RoundRatings) -> systems.Key:
    key = unlock_key(project, ratings.round)
    labels = run_labels(list(key))
    by_document = corpora.load_facets(project, ratings.round.corpus_version)
    facets = [by_document.get(document, {}) for document, _ in ratings.originals]
    return systems.Key(
        systems={labels[run]: np.array(items) for run, items in key.items()},
        original=numbered(list(ratings.originals)),
        document=ratings.documents,
        direction=[direction(found) for found in facets],
        sector=[found.get("sector") for found in facets],
    )


def item_means(ratings: RoundRatings, key: systems.Key) -> list[ItemMeans]:
    by_criterion = {
        c.key: systems.item_means(c, ratings.options[c.key], len(ratings.originals))
        for c in ratings.round.grid.criteria
    }
    owners = sorted(
        (int(key.original[i]), name, int(i)) for name, own in key.systems.items() for i in own
    )
    rows = [
        ItemMeans(
            document=ratings.originals[item][0],
            segment=ratings.originals[item][1],
            system=system,
            raters=max(int(counts[item]) for _, counts in by_criterion.values()),
            means={c: float(means[item]) for c, (means, n) in by_criterion.items() if n[item]},
        )
        for _, system, item in owners
    ]
    return [row for row in rows if row.means]
