"""Readability of a project's texts and, once a round is closed, against its ratings."""

from collections.abc import Iterator
from dataclasses import fields, replace
from itertools import product
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vaglio.actions.corpus import read_corpus
from vaglio.actions.measured_corpus import MeasuredCorpus
from vaglio.actions.projects import Project, in_the_clear, main_round
from vaglio.actions.pseudonyms import veil
from vaglio.actions.results import apply_key, unlock_key
from vaglio.actions.verdicts import Judged, load_verdicts
from vaglio.actions.word_list import word_list
from vaglio.analysis.measures import Measure, measures
from vaglio.analysis.readability import association
from vaglio.analysis.systems import Key
from vaglio.domain import errors
from vaglio.domain.corpus import Corpus
from vaglio.domain.files import AnyPath, require_suffix
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress, silent, tracked
from vaglio.domain.readability import (
    MEASURES,
    UNITS,
    CorpusReadability,
    RatedText,
    Readability,
    Relation,
    RoundReadability,
)
from vaglio.formats.table_writer import write_table
from vaglio.store.project import corpora


def readability(
    project: Project, *, by: str = "system", progress: Progress = silent
) -> CorpusReadability:
    """GULPEASE, sentence length and basic vocabulary, by system, document or segment."""
    if by not in UNITS:
        raise errors.UnknownChoice(what=tr("unit"), name=by, choices=", ".join(UNITS))
    return measured_corpus(project, progress).by(by)


def measured_corpus(project: Project, progress: Progress) -> MeasuredCorpus:
    return _measured(project, read_corpus(project), progress)


def readability_relations(
    project: Project, *, round: int | None = None, progress: Progress = silent
) -> RoundReadability:
    """How each measure, and its change, goes with each criterion's item means in a closed round."""
    with project.transaction():
        judged = load_verdicts(project, main_round(project, round).number)
        return _related(project, judged, apply_key(project, judged.ratings), progress)


def readability_for_report(
    project: Project, judged: Judged, key: Key, progress: Progress
) -> RoundReadability | None:
    """None where there are no texts, or the grid has no scale to set them against."""
    criteria = judged.ratings.round.grid.criteria
    if not any(criterion.numbers and not criterion.is_pass_fail for criterion in criteria):
        return None
    try:
        return _related(project, judged, key, progress)
    except errors.NothingToMeasure:
        return None


def readability_items(
    project: Project, *, round: int | None = None, progress: Progress = silent
) -> list[RatedText]:
    """Each output of a closed round, with its measures and its mean on each criterion."""
    with project.transaction():
        judged = load_verdicts(project, main_round(project, round).number)
        rated = _rated(project, judged, progress)
    means = {s.key: np.where(s.counted, s.values, np.array(None)).tolist() for s in rated.scales}
    named = veil(project).name  # The round may be older than the pseudonyms.
    return [
        RatedText(
            replace(text, document=named(text.document or "")),
            {key: values[item] for key, values in means.items()},
        )
        for item, text in sorted(rated.outputs, key=lambda output: output[0])
    ]


def export_readability(
    project: Project,
    out: AnyPath,
    *,
    by: str = "segment",
    ratings: bool = False,
    round: int | None = None,
    progress: Progress = silent,
) -> list[str]:
    """Write the measures as CSV or XLSX; with `ratings`, a closed round's items and their means."""
    require_suffix(Path(out), ".csv", ".xlsx")
    names = [field.name for field in fields(Readability)]
    cells = attrgetter(*names)
    if not ratings:
        write_table(
            Path(out), names, map(cells, readability(project, by=by, progress=progress).rows)
        )
    elif by != "segment":
        raise errors.RatingsByItem()
    else:
        items = readability_items(project, round=round, progress=progress)
        simulated = main_round(project, round).simulated
        names += [*(f"mean_{key}" for key in items[0].means), "simulated"]
        rows = ((*cells(text), *means.values(), simulated) for text, means in items)
        write_table(Path(out), names, rows)
    return in_the_clear(project, out)


def _measured(project: Project, corpus: Corpus, progress: Progress) -> MeasuredCorpus:
    if corpus.lacks_texts or not corpus.segments:
        raise errors.NothingToMeasure()
    return MeasuredCorpus(corpus, word_list(project), progress)


class _Rated(NamedTuple):
    """`outputs` come with their items' numbers. Identical outputs share one."""

    corpus: MeasuredCorpus
    outputs: list[tuple[int, Readability]]
    scales: list[Measure]


def _rated(project: Project, judged: Judged, progress: Progress) -> _Rated:
    round, originals = judged.ratings.round, judged.ratings.originals
    key = unlock_key(project, round)
    corpus = read_corpus(project, round.corpus_version).with_runs(key)
    asked, by_segment = set(originals), any(segment is not None for _, segment in originals)
    segments = {
        place: segment
        for place, segment in corpus.segments.items()
        if (place.document, place.segment if by_segment else None) in asked
    }
    facets = corpora.load_facets(project, round.facts_version)
    measured = _measured(project, replace(corpus, segments=segments, facets=facets), progress)
    outputs = [(i, measured.of(run, *originals[i])) for run, items in key.items() for i in items]
    scales = [each for each in measures(round.grid, judged.verdicts) if not each.is_rate]
    return _Rated(measured, outputs, scales)


def _related(project: Project, judged: Judged, key: Key, progress: Progress) -> RoundReadability:
    rated = _rated(project, judged, progress)
    relations = list(_relations(rated, key, progress))
    return RoundReadability(judged.ratings.round, rated.corpus.by("system"), relations)


def _relations(rated: _Rated, key: Key, progress: Progress) -> Iterator[Relation]:
    """Each direction by itself, and without control documents, as in the results."""
    directions = [direction for direction, sector in key.rows if sector is None]
    numbers = [number for number, _ in rated.outputs]
    for direction, name, change in tracked(
        list(product(directions, MEASURES, (False, True))), progress
    ):
        values, field = np.full(len(key.document), np.nan), name + "_change" * change
        values[numbers] = np.array([getattr(text, field) for _, text in rated.outputs], float)
        values[~key.rows[direction, None]] = np.nan
        for scale in rated.scales:
            if found := association(values, scale.values, key.document):
                yield Relation(direction, name, change, scale.key, *found)
