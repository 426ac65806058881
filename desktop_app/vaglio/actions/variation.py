"""Setting each gap between systems against what generating again changed."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vaglio.actions.agreement import agreement_rows
from vaglio.actions.handout import round_items
from vaglio.actions.replication import item_numbers, replicated_corpus, replication_rounds
from vaglio.actions.round_ratings import counting
from vaglio.actions.verdicts import load_verdicts
from vaglio.analysis import variation
from vaglio.analysis.measures import Measure, measures
from vaglio.domain.corpus import Corpus, RunKey, SegmentKey, run_labels
from vaglio.domain.progress import silent
from vaglio.domain.results import Results
from vaglio.domain.review import Rerating
from vaglio.domain.rounds import Identity, Item, Round
from vaglio.store.project import corpora
from vaglio.store.project.database import Project

Regenerated = dict[tuple[str, str | None], list[tuple[int, Identity]]]
"""By system and direction: an item's number, and its texts as a later run made them."""


def with_variation(
    project: Project, round: Round, first: Sequence[Measure], found: Results, with_excluded: bool
) -> Results:
    known = corpora.run_ids(project, corpora.latest_version(project))
    if len(known) == len({run.system for run in known}):
        return found
    items = round_items(project, round)
    regenerated = _regenerated(replicated_corpus(project, round), items)
    later_rounds = replication_rounds(project, round)
    closed = [counting(each, with_excluded) for each in later_rounds if each.closed_at]
    sources = [(item_numbers(items), first)]
    for each in closed:
        judged = load_verdicts(project, each.number, with_excluded=with_excluded)
        again = measures(each.grid, judged.verdicts)
        sources.append((item_numbers(round_items(project, each)), again))
    noises: dict[tuple[str, str | None, str], variation.Noise | None] = {}
    for (system, direction), pairs in regenerated.items():
        before = np.array([number for number, _ in pairs])
        changed = np.array([texts != items[number].identity for number, texts in pairs])
        places = [np.array([numbers.get(t, -1) for _, t in pairs]) for numbers, _ in sources]
        for index, measure in enumerate(first):
            later = np.full(len(pairs), np.nan)
            for place, (_, measured) in zip(places, sources, strict=True):
                values = np.append(measured[index].values, np.nan)[place]
                later = np.where(np.isnan(values), later, values)
            noise = variation.noise(before, measure.values[before], later, changed, measure.step)
            noises[system, direction, measure.key] = noise
    gaps = [
        variation.against_variation(
            gap,
            *(noises.get((name, gap.direction, gap.measure)) for name in (gap.system, gap.other)),
        )
        for gap in found.differences
    ]
    basis = regenerated, [(r.closure_digest, r.arbitration_digest, *r.excluded) for r in closed]
    digest = hashlib.sha256(repr(basis).encode()).hexdigest()
    return replace(found, differences=gaps, later_digest=digest if regenerated else "")


def _regenerated(corpus: Corpus, items: Sequence[Item]) -> Regenerated:
    labels = run_labels(list({run for item in items for run in item.runs}))
    later: dict[RunKey, list[RunKey]] = {}
    for run, first in corpus.later_runs().items():
        later.setdefault(first, []).append(run)
    repeated = {key for runs in later.values() for run in runs for key in corpus.runs[run]}
    found: Regenerated = {}
    for number, item in enumerate(items):
        if item.original not in repeated or (cell := corpus.cell(item.document)).control:
            continue
        key = SegmentKey(item.document, item.segment or "")
        for first in item.runs:
            for output in filter(None, (corpus.runs[run].get(key) for run in later.get(first, []))):
                pair = number, item._replace(output=output.text).identity
                found.setdefault((labels[first], cell.direction), []).append(pair)
    return found


def rerating(project: Project, round: Round, corpus: Corpus) -> Rerating:
    """How far the outputs that changed have been rated. `corpus` is the round's replicated one."""
    if not corpus.later_runs():
        return Rerating(0, 0, 0, [])
    items = round_items(project, round)
    pairs = (pair for found in _regenerated(corpus, items).values() for pair in found)
    changed = {texts for number, texts in pairs if texts != items[number].identity}
    rated = changed.intersection(item.identity for item in items)
    disputed, rows = set[Identity](), []
    for each in filter(lambda again: again.closed_at, replication_rounds(project, round)):
        judged = load_verdicts(project, each.number)
        is_open = judged.open
        answered = judged.ratings.raters_by_item()
        for texts, number in item_numbers(round_items(project, each)).items():
            if texts in changed and answered[number]:
                rated.add(texts)
                if is_open[number]:
                    disputed.add(texts)
        rows = [r for r in agreement_rows(judged.ratings, silent) if r.items and not r.group]
    return Rerating(len(changed), len(rated), len(disputed), rows)
