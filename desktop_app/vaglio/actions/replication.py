"""Generating a subset again, and what that says about chance."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from vaglio.actions.corpus import read_corpus
from vaglio.actions.handout import round_items, seed_or_new
from vaglio.actions.projects import list_rounds, main_round, project_grid, rounds_for
from vaglio.actions.references import was_discussed
from vaglio.actions.round_ratings import RoundRatings, load_ratings
from vaglio.analysis.ratings import Integers
from vaglio.domain import errors
from vaglio.domain.composition import Replication
from vaglio.domain.corpus import Corpus, SegmentKey
from vaglio.domain.files import AnyPath, require_absent, require_suffix
from vaglio.domain.i18n import tr, trn
from vaglio.domain.review import SelfAgreement
from vaglio.domain.rounds import Identity, Item, Purpose, Round
from vaglio.formats.table_writer import write_table
from vaglio.planning import checks, runs
from vaglio.planning.coverage import balanced_subset
from vaglio.store.project import corpora
from vaglio.store.project.database import Project
from vaglio.text.preparing import prepared_as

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
    if not corpus.runs:
        raise errors.EmptyCorpus()
    discussed = was_discussed(project)
    scored = {key: s for key, s in corpus.segments.items() if not discussed(*key, s.source)}
    corpus = replace(corpus, segments=scored)
    if not (usual := usual_subset(corpus)):
        raise errors.OnlyControls()
    size = usual if segments is None else segments
    if not 1 <= size <= len(corpus.segments):
        raise errors.BadDesign(what=tr("segments"), most=len(corpus.segments), asked=size)
    keys = balanced_subset(corpus, size, Random(seed_or_new(seed)))
    write_table(Path(out), _SUBSET_HEADERS, _subset_rows(corpus, keys))
    return len(keys)


def _subset_rows(corpus: Corpus, keys: list[SegmentKey]) -> Iterator[tuple[str, ...]]:
    name = corpus.next_run_name()
    for system, first in corpus.first_runs().items():
        for key in filter(corpus.runs[first].__contains__, keys):
            facets = corpus.facets.get(key.document, {})
            settings = corpus.runs[first][key].parameters
            languages = (facets.get(side, "") for side in ("source_lang", "target_lang"))
            yield *key, *languages, corpus.segments[key].source, system, name, settings, "", ""


def replicated_corpus(project: Project, round: Round | None) -> Corpus:
    """The texts as the round rated them, whatever was corrected since, and every later run."""
    latest = read_corpus(project)
    if round is None or round.corpus_version == round.facts_version == latest.version:
        return latest
    own = read_corpus(project, round.corpus_version)
    kept = {key for key, segment in own.segments.items() if latest.source_of(key) == segment.source}
    if latest.preparation != own.preparation:  # Or a clean-up would pass for a changed output.
        latest = prepared_as(latest, own.preparation)
    later = {
        run: {key: output for key, output in latest.runs[run].items() if key in kept}
        for run, first in latest.later_runs().items()
        if first in own.runs
    }
    facets = corpora.load_facets(project, round.facts_version)
    made = {run: outputs for run, outputs in (own.runs | later).items() if outputs}
    return replace(own, runs=made, facets=facets, rated=latest.rated)


def _corpus_of(project: Project, round: int | None) -> Corpus:
    with project.transaction():
        return replicated_corpus(
            project, main_round(project, round) if list_rounds(project) else None
        )


def replication(project: Project, *, round: int | None = None) -> list[Replication]:
    """Each later run against its system's first: how many outputs came out the same."""
    return runs.replications(_corpus_of(project, round))


def check_replication(project: Project, *, round: int | None = None) -> list[str]:
    asked = project_grid(project).requirements
    corpus, latest = _corpus_of(project, round), read_corpus(project)
    again = {key for run in latest.later_runs() for key in latest.runs[run]}
    changed = sum(corpus.source_of(key) != latest.source_of(key) for key in again)
    wording = trn(
        "{n} segment is left out: its original has been corrected or pseudonymised since the "
        "round.",
        "{n} segments are left out: their originals have been corrected or pseudonymised since the "
        "round.",
        changed,
    )
    found = list(checks.replication_checks(corpus, asked))
    return [*found, wording] if changed else found


def replication_rounds(project: Project, parent: Round) -> list[Round]:
    return rounds_for(project, Purpose.REPLICATION, parent)


def self_agreement(project: Project, *, round: int | None = None) -> list[SelfAgreement]:
    """Each rater's answers to the items that a replication round repeated, against their first."""
    with project.transaction():
        parent = main_round(project, round)
        if not (again := replication_rounds(project, parent)):
            return []
        first = load_ratings(project, parent.number)
        numbers = item_numbers(round_items(project, parent))
        pairs: dict[str, list[tuple[int, bool]]] = {}
        for each in again:
            earlier = np.array([numbers.get(i.identity, -1) for i in round_items(project, each)])
            for rater, item, same in _repeats(first, load_ratings(project, each.number), earlier):
                pairs.setdefault(rater, []).append((item, same))
    return [
        SelfAgreement(rater, len(set(items)), len(same), sum(same), sum(same) / len(same))
        for rater in filter(pairs.__contains__, first.raters)
        for items, same in [zip(*pairs[rater], strict=True)]
    ]


def item_numbers(items: Sequence[Item]) -> dict[Identity, int]:
    return {item.identity: number for number, item in enumerate(items)}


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
