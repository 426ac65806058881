"""Generating a subset again, and what that says about chance."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np

from vaglio.actions.corpus import read_corpus
from vaglio.actions.handout import round_items
from vaglio.actions.projects import main_round, project_grid
from vaglio.actions.round_ratings import RoundRatings, load_ratings
from vaglio.actions.verdicts import load_verdicts
from vaglio.analysis import variation
from vaglio.analysis.measures import Measure, measures
from vaglio.analysis.ratings import Integers
from vaglio.domain import errors
from vaglio.domain.composition import Replication
from vaglio.domain.corpus import Corpus, RunKey, SegmentKey, run_labels
from vaglio.domain.files import AnyPath, require_absent, require_suffix
from vaglio.domain.i18n import tr
from vaglio.domain.results import Difference
from vaglio.domain.review import SelfAgreement
from vaglio.domain.rounds import Item, Purpose, Round
from vaglio.formats.table_writer import write_table
from vaglio.planning import checks, runs
from vaglio.planning.coverage import balanced_subset
from vaglio.store.project import corpora, rounds
from vaglio.store.project.database import Project

_USUAL_SUBSET = 40
_SUBSET_HEADERS = (
    *("document", "segment", "source_lang", "target_lang", "source"),
    *("system", "run", "parameters", "generated_at", "output"),
)


def usual_subset(corpus: Corpus) -> int:
    """A fifth of the segments, but no fewer than 40 where there are so many."""
    core = sum(
        len(keys) for name, keys in corpus.documents().items() if not corpus.cell(name).control
    )
    return min(core, max(_USUAL_SUBSET, core // 5))


def write_subset(
    project: Project, out: AnyPath, *, segments: int | None = None, seed: str | None = None
) -> int:
    """Write a balanced subset as a table to fill in and import. Returns its number of segments."""
    require_suffix(Path(out), ".csv")
    require_absent(Path(out))  # It may have been filled in already.
    corpus = read_corpus(project)
    size = usual_subset(corpus) if segments is None else segments
    if not corpus.runs:
        raise errors.EmptyCorpus()
    if not 1 <= size <= len(corpus.segments):
        raise errors.BadDesign(what=tr("segments"), most=len(corpus.segments), asked=size)
    keys = balanced_subset(corpus, size, Random(os.urandom(8).hex() if seed is None else str(seed)))
    write_table(Path(out), _SUBSET_HEADERS, _subset_rows(corpus, keys))
    return len(keys)


def _subset_rows(corpus: Corpus, keys: list[SegmentKey]) -> Iterator[tuple[str, ...]]:
    name = corpus.next_run_name()
    for system, first in corpus.first_runs().items():
        for key in filter(corpus.runs[first].__contains__, keys):
            facets, settings = (
                corpus.facets.get(key.document, {}),
                corpus.runs[first][key].parameters,
            )
            languages = (facets.get(side, "") for side in ("source_lang", "target_lang"))
            yield *key, *languages, corpus.segments[key].source, system, name, settings, "", ""


def replication(project: Project) -> list[Replication]:
    """Each later run against its system's first: how many outputs came out the same."""
    return runs.replications(read_corpus(project))


def check_replication(project: Project) -> list[str]:
    return list(checks.replication_checks(read_corpus(project), project_grid(project).requirements))


def replication_rounds(project: Project, parent: Round) -> list[Round]:
    rounds_of = (round for round in rounds.load_rounds(project) if round.parent == parent.number)
    return [round for round in rounds_of if round.purpose == Purpose.REPLICATION]


def self_agreement(project: Project, *, round: int | None = None) -> list[SelfAgreement]:
    """Each rater's answers to the items that a replication round repeated, against their first."""
    with project.transaction():
        parent = main_round(project, round)
        if not (again := replication_rounds(project, parent)):
            return []
        first = load_ratings(project, parent.number)
        numbers = _numbers(round_items(project, parent))
        pairs: dict[str, list[tuple[int, bool]]] = {}
        for each in again:
            earlier = np.array([numbers.get(i[:4], -1) for i in round_items(project, each)])
            for rater, item, same in _repeats(first, load_ratings(project, each.number), earlier):
                pairs.setdefault(rater, []).append((item, same))
    return [
        SelfAgreement(rater, len(set(items)), len(same), sum(same), sum(same) / len(same))
        for rater in filter(pairs.__contains__, first.raters)
        for items, same in [zip(*pairs[rater], strict=True)]
    ]


def _numbers(items: Sequence[Item]) -> dict[tuple[str | None, ...], int]:
    """Items of different rounds are the same if their texts are."""
    return {item[:4]: number for number, item in enumerate(items)}


def _repeats(
    first: RoundRatings, again: RoundRatings, earlier: Integers
) -> Iterator[tuple[str, int, bool]]:
    for key, later in again.options.items():
        before = first.options[key].where(np.isin(first.options[key].item, earlier))
        given = {
            (first.raters[rater], item): value
            for rater, item, value in zip(before.rater, before.item, before.value, strict=True)
        }
        for rater, item, value in zip(later.rater, earlier[later.item], later.value, strict=True):
            if (asked := (again.raters[rater], item)) in given:
                yield *asked, bool(given[asked] == value)


def with_variation(
    project: Project, round: Round, first: Sequence[Measure], gaps: Sequence[Difference]
) -> list[Difference]:
    """Set each gap against what generating again changed, where that has been rated."""
    known = corpora.run_ids(project, corpora.latest_version(project))
    if len(known) == len({run.system for run in known}):
        return list(gaps)
    corpus, items = corpora.load_corpus(project), round_items(project, round)
    sources = [(_numbers(items), first)]
    for each in replication_rounds(project, round):
        if each.closed_at:
            again = measures(each.grid, load_verdicts(project, each.number).verdicts)
            sources.append((_numbers(round_items(project, each)), again))
    noises: dict[tuple[str, str | None, str], variation.Noise | None] = {}
    for (system, direction), pairs in _regenerated(corpus, items).items():
        before = np.array([number for number, _ in pairs])
        changed = np.array([texts != items[number][:4] for number, texts in pairs])
        places = [np.array([numbers.get(t, -1) for _, t in pairs]) for numbers, _ in sources]
        for index, measure in enumerate(first):
            later = np.full(len(pairs), np.nan)
            for place, (_, found) in zip(places, sources, strict=True):
                values = np.append(found[index].values, np.nan)[place]
                later = np.where(np.isnan(values), later, values)
            noise = variation.noise(measure.values[before], later, changed, measure.step)
            noises[system, direction, measure.key] = noise
    return [
        variation.against_variation(
            gap,
            *(noises.get((name, gap.direction, gap.measure)) for name in (gap.system, gap.other)),
        )
        for gap in gaps
    ]


def _regenerated(
    corpus: Corpus, items: Sequence[Item]
) -> dict[tuple[str, str | None], list[tuple[int, tuple[str | None, ...]]]]:
    """By system and direction: an item's number, and its texts as a later run made them."""
    labels = run_labels(list({run for item in items for run in item.runs}))
    later: dict[RunKey, list[RunKey]] = {}
    for run, first in corpus.later_runs().items():
        later.setdefault(first, []).append(run)
    found: dict[tuple[str, str | None], list[tuple[int, tuple[str | None, ...]]]] = {}
    for number, item in enumerate(items):
        cell, key = corpus.cell(item.document), SegmentKey(item.document, item.segment or "")
        if cell.control or corpus.source_of(key) != item.source:
            continue
        for first in item.runs:
            for output in filter(None, (corpus.runs[run].get(key) for run in later.get(first, []))):
                pair = number, (*key, item.source, output.text)
                found.setdefault((labels[first], cell.direction), []).append(pair)
    return found
