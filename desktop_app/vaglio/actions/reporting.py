"""The PDF of a closed round."""

import datetime
from collections import Counter
from dataclasses import replace
from pathlib import Path

from vaglio.actions import agreement, clues, composition, replication, results, variation, verdicts
from vaglio.actions.asking import sendings
from vaglio.actions.corpus import summarise
from vaglio.actions.diagnostics import rater_diagnostics
from vaglio.actions.exclusion import exclusions_in
from vaglio.actions.handout import round_items
from vaglio.actions.interests import interested
from vaglio.actions.judging import judge_facts
from vaglio.actions.panels import compare_directions, panel_items
from vaglio.actions.projects import in_the_clear, main_round
from vaglio.actions.pseudonyms import pseudonymisation, veil
from vaglio.actions.readability import readability_for_report
from vaglio.actions.swiss_review import swiss_summary
from vaglio.actions.training import training_before
from vaglio.domain import errors, limits
from vaglio.domain.corpus import Corpus
from vaglio.domain.diagnostics import WithExcluded
from vaglio.domain.files import AnyPath, require_suffix, staged
from vaglio.domain.i18n import LANGUAGES, current_language, speaking, tr
from vaglio.domain.panels import Comparison, PanelItem, is_named
from vaglio.domain.progress import Progress, silent
from vaglio.domain.rounds import Purpose, RaterStatus, Round, code_number
from vaglio.planning import checks, runs
from vaglio.planning.clues import Names
from vaglio.report.limits import drafted_limits
from vaglio.report.study import LISTED_ITEMS, LISTED_PANEL_ROWS, Study
from vaglio.report.wording import lacking_signs
from vaglio.store.project import answers, arbitration, corpora, journal, rounds
from vaglio.store.project.database import Project
from vaglio.store.project.entering import count_origins, has_typed_answers
from vaglio.text.preparing import Veil


def write_report(
    project: Project,
    out: AnyPath,
    *,
    round: int | None = None,
    reference: str | None = None,
    language: str | None = None,
    date: datetime.date | None = None,
    progress: Progress = silent,
) -> list[str]:
    """Write the report. One project and date always give the same bytes. Returns warnings.

    Where several panels have closed, it compares them with the `reference` panel.
    """
    from vaglio.report.document import render

    require_suffix(Path(out), ".pdf")
    if (language := language or current_language()) not in LANGUAGES:
        choices = ", ".join(LANGUAGES)
        raise errors.UnknownChoice(what=tr("report language"), name=language, choices=choices)
    with speaking(language):
        day = date or datetime.date.today()
        study = _gather(project, round, day, progress, reference, checks_texts=True)
        content, unprintable = render(_veiled(study, veil(project)), progress)
    with staged(Path(out), replace=True) as draft:
        draft.write_bytes(content)
    return lacking_signs(unprintable) + in_the_clear(project, out)


def report_limits(
    project: Project, *, round: int | None = None, progress: Progress = silent
) -> list[str]:
    """The limits that the report drafts from the data. The coordinator's own follow them."""
    return list(drafted_limits(_gather(project, round, datetime.date.today(), progress)))


def set_own_limits(project: Project, text: str, *, round: int | None = None) -> None:
    """Keep the coordinator's own limits for the report, one on each line."""
    if len(text) > limits.COMMENT_CHARACTERS:
        raise errors.OverLimit(
            count=len(text), what=tr("characters"), limit=limits.COMMENT_CHARACTERS
        )
    with project.transaction():
        rounds.save_own_limits(project, main_round(project, round), text.strip())


def _gather(
    project: Project,
    number: int | None,
    date: datetime.date,
    progress: Progress,
    reference: str | None = None,
    *,
    checks_texts: bool = False,
) -> Study:
    with project.transaction():
        judged = verdicts.load_verdicts(project, main_round(project, number).number)
        ratings, round = judged.ratings, judged.ratings.round
        key, items = results.apply_key(project, ratings), len(ratings.originals)
        latest = replication.replicated_corpus(project, round)
        rated = latest.with_runs(rounds.load_key(project, round))
        latest = latest.with_runs(run for run in latest.runs if run.system in set(rated.systems))
        raters = sorted(answers.rater_statuses(project, round), key=lambda r: code_number(r.code))
        state = verdicts.state_of(project, judged)
        again = replication.replication_rounds(project, round)
        codes = _codes(project, raters, [round, *again])
        people = Names([], rounds.people(project))
        own = _own_originals(rated, ratings.originals)
        exclusions = [found for each in (round, *again) for found in exclusions_in(project, each)]
        panels, listed = _panels(project, round, reference, progress)
        compared = [panel.round.number for panel in panels[0].panels] if panels else []
        judges = (judge_facts(project, n) for n in sorted({round.number, *compared}))
        study = Study(
            title=project.title,
            date=date,
            round=round,
            corpus=summarise(own, progress),
            items=items,
            ratings_by_item=Counter(ratings.raters_by_item().tolist()),
            unblinded_by=journal.unblinded_before(project, round),
            merged_outputs=sum(map(len, key.systems.values())) - items,
            raters=raters,
            agreement=agreement.agreement_rows(ratings, progress),
            coefficients=agreement.coefficient_rows(ratings, progress),
            results=results.results_of(project, judged, key),
            item_means=results.item_means(judged, key) if items <= LISTED_ITEMS else [],
            journal=rounds.journal(project, round),
            coverage=composition.coverage_of(own, round.grid),
            provenances=Counter(segment.provenance for segment in own.segments.values()),
            runs=runs.run_facts(
                replace(rated, runs=rated.runs | latest.with_runs(latest.later_runs()).runs)
            ),
            shortfalls=[
                *composition.corpus_warnings(own, round.grid),
                *checks.replication_checks(latest, round.grid.requirements),
            ],
            interests=[
                replace(each, person=codes[each.person])
                for each in interested(project, codes, rated.systems)
            ],
            knows_interests=bool(arbitration.load_interests(project)),
            arbitration=replace(
                state, rules=[replace(r, text=people.masked(r.text)) for r in state.rules]
            ),
            rerating=variation.rerating(project, round, latest),
            corpus_versions=corpora.latest_version(project),
            earlier_grids=[
                (each.number, each.grid.version)
                for each in rounds.load_rounds(project)
                if each.purpose == Purpose.MAIN and each.number < round.number
                if each.number not in compared
            ],
            replications=runs.replications(latest),
            replication_rounds=again,
            preparation=rated.preparation,
            edits=clues.edits_made(rated),
            clues=clues.output_clues(project, round_items(project, round), [], progress),
            pseudonymisation=pseudonymisation(rated),
            self_agreement=sorted(
                (
                    replace(row, rater=codes[row.rater])
                    for row in replication.self_agreement(project, round=round.number)
                ),
                key=lambda row: row.rater,
            ),
            answers=ratings.answers,
            origins=count_origins(project, round) if has_typed_answers(project) else {},
            answering=len(ratings.answering),
            controls=len(rounds.item_originals(project, round, controls=True)) - items,
            training=training_before(project, round),
            diagnostics=sorted(
                rater_diagnostics(project, round=round.number), key=lambda r: code_number(r.code)
            ),
            exclusions=exclusions,
            with_excluded=_with_excluded(project, round, progress) if exclusions else None,
            names_panel=is_named(round, rounds.load_rounds(project)),
            panels=panels,
            judges=list(filter(None, judges)),
            sendings=sendings(project),
            panel_items=listed,
        )
        if not checks_texts:
            return study
        readability = readability_for_report(project, judged, key, progress)
    return replace(study, readability=readability, swiss=swiss_summary(project, round, progress))


def _veiled(study: Study, veil: Veil) -> Study:
    """What people wrote can name a party, and the round may be older than the pseudonyms."""
    provenances = Counter[str]()
    for provenance, segments in study.provenances.items():
        provenances[veil.name(provenance)] += segments
    rules = [replace(rule, text=veil.text(rule.text)) for rule in study.arbitration.rules]
    made = [replace(run, parameters=list(map(veil.text, run.parameters))) for run in study.runs]
    return replace(
        study,
        runs=made,
        shortfalls=list(map(veil.text, study.shortfalls)),
        round=replace(study.round, own_limits=veil.text(study.round.own_limits)),
        provenances=provenances,
        arbitration=replace(study.arbitration, rules=rules),
        exclusions=[replace(each, reason=veil.text(each.reason)) for each in study.exclusions],
        item_means=[replace(row, document=veil.name(row.document)) for row in study.item_means],
        edits=[replace(edit, document=veil.name(edit.document)) for edit in study.edits],
    )


def _own_originals(corpus: Corpus, originals: list[tuple[str, str | None]]) -> Corpus:
    """Without those that served for calibration. Some grids judge only whole documents."""
    rated, by_segment = set(originals), any(segment is not None for _, segment in originals)
    segments = {
        key: segment
        for key, segment in corpus.segments.items()
        if (key.document, key.segment if by_segment else None) in rated
    }
    outputs = ({k: o for k, o in made.items() if k in segments} for made in corpus.runs.values())
    made = {run: own for run, own in zip(corpus.runs, outputs, strict=True) if own}
    return replace(corpus, segments=segments, runs=made)


def _with_excluded(project: Project, round: Round, progress: Progress) -> WithExcluded:
    judged = verdicts.load_verdicts(project, round.number, with_excluded=True)
    key = results.apply_key(project, judged.ratings)
    return WithExcluded(
        agreement.agreement_rows(judged.ratings, progress),
        results.results_of(project, judged, key, with_excluded=True),
    )


def _codes(project: Project, raters: list[RaterStatus], rated: list[Round]) -> dict[str, str]:
    """What the report calls everyone who had a part in these rounds."""
    codes = {rater.rater: rater.code for rater in raters}
    for round in rated:
        for _, name, *_ in rounds.roster(project, round):
            codes.setdefault(name, tr("a rater of round {n}", n=round.number))
        for name in sorted(rounds.arbiters_of(project, round)):
            codes.setdefault(name, tr("an arbiter"))
    return codes


def _panels(
    project: Project, round: Round, reference: str | None, progress: Progress
) -> tuple[list[Comparison], list[PanelItem]]:
    """The report's round stands for its panel. The items are listed only if they are few."""
    try:
        found = compare_directions(project, reference, round=round.number, progress=progress)
    except errors.NoComparison:
        if reference is None:
            return [], []
        raise
    shared = sum(each.panels[0].shared for each in found)
    if shared * len(found[0].reference.grid.criteria) > LISTED_PANEL_ROWS:
        return found, []
    return found, panel_items(project, reference, round=round.number, progress=progress)
