"""The PDF of a closed round."""

import datetime
from collections import Counter
from dataclasses import replace
from pathlib import Path

from vaglio.actions import agreement
from vaglio.actions.corpus import summarise
from vaglio.actions.results import apply_key, item_means
from vaglio.actions.round_ratings import load_ratings
from vaglio.analysis import systems
from vaglio.domain import errors
from vaglio.domain.files import AnyPath, require_suffix, staged
from vaglio.domain.i18n import available_languages, speaking, tr
from vaglio.domain.progress import Progress, silent
from vaglio.domain.rounds import Event
from vaglio.report.study import LISTED_ITEMS, Study
from vaglio.store.project import answers, corpora, rounds
from vaglio.store.project.database import Project


def write_report(
    project: Project,
    out: AnyPath,
    *,
    round: int | None = None,
    language: str = "en",
    date: datetime.date | None = None,
    progress: Progress = silent,
) -> list[str]:
    """Write the report. One project and date always give the same bytes. Returns warnings."""
    from vaglio.report.document import render

    require_suffix(Path(out), ".pdf")
    if language not in available_languages():
        choices = ", ".join(available_languages())
        raise errors.UnknownChoice(what=tr("report language"), name=language, choices=choices)
    with project.transaction():
        study = _gather(project, round, date or datetime.date.today(), progress)
    with speaking(language):
        content, unprintable = render(study, progress)
    with staged(Path(out), replace=True) as draft:
        draft.write_bytes(content)
    wording = tr(
        "The report's font lacks {signs}. They are printed as code points, such as [U+4E2D].",
        signs=" ".join(unprintable[:10]),
    )
    return [wording] if unprintable else []


def _gather(project: Project, number: int | None, date: datetime.date, progress: Progress) -> Study:
    ratings = load_ratings(project, number)
    round, key = ratings.round, apply_key(project, ratings)
    corpus = corpora.load_corpus(project, round.corpus_version)
    rated = {run: corpus.runs[run] for run in rounds.load_key(project, round)}
    items = len(ratings.originals)
    return Study(
        title=project.title,
        date=date,
        round=round,
        corpus=summarise(replace(corpus, runs=rated), progress),
        items=items,
        ratings_by_item=Counter(ratings.raters_by_item().tolist()),
        unblinded_by=[
            earlier.number
            for earlier in rounds.load_rounds(project)
            for entry in rounds.journal(project, earlier)
            if earlier.number != round.number
            and entry.event == Event.KEY_USED
            and entry.at <= (round.closed_at or "")
        ],
        merged_outputs=sum(map(len, key.systems.values())) - items,
        raters=answers.rater_statuses(project, round),
        agreement=agreement.agreement_rows(ratings, progress),
        coefficients=agreement.coefficient_rows(ratings, progress),
        results=systems.results(round.grid, ratings.options, key),
        item_means=item_means(ratings, key) if items <= LISTED_ITEMS else [],
        journal=rounds.journal(project, round),
    )
