"""The limits of one study, drafted from its data."""

from collections.abc import Iterator

from vaglio.domain.grid import Scope
from vaglio.domain.i18n import later, tr, trn
from vaglio.domain.results import TENTATIVE
from vaglio.domain.rounds import Event
from vaglio.report import clue_views, judge_views, panel_wording, prose, round_views, wording
from vaglio.report.study import Study
from vaglio.report.wording import criterion_name

_CHANGES = (
    Event.LATE_ADMITTED,
    Event.CONFLICT_RESOLVED,
    Event.SENT_TO_ARBITER,
    Event.FACTS_CORRECTED,
    Event.EXCLUDED,
    Event.READMITTED,
)
_FEW_DOCUMENTS = 20
_FEW_OCCURRENCES = 10


def drafted_limits(study: Study) -> Iterator[str]:
    if study.round.simulated:
        yield wording.simulated_notice()
    if study.corpus_versions > study.round.facts_version:
        yield tr(
            "The corpus has since been corrected, to version {n}. This round predates it.",
            n=study.corpus_versions,
        )
    yield from study.shortfalls
    yield from _sample_limits(study)
    yield from _rare_criteria(study)
    if study.has_verdicts:
        yield from _verdict_limits(study)
    yield from _replication_limits(study)
    yield from dict.fromkeys(text for found in study.panels for text in panel_wording.limits(found))
    for facts in study.judges:
        yield from judge_views.limits(facts)
    if study.exclusions:
        caution = tr(
            "Leaving out raters who differ raises agreement by itself, and the intervals do not "
            "allow for that choice."
        )
        yield f"{prose.exclusions(study)} {caution}"
    if study.interests:
        yield prose.independence(study)
    yield tr(
        "The intervals allow for the choice of documents, not of raters. They describe this panel; "
        "other raters may be stricter or more lenient."
    )
    rows = [row for row in study.agreement if row.criterion and not row.group]
    if weak := [row for row in rows if row.alpha is not None and row.alpha < TENTATIVE]:
        names = ", ".join(criterion_name(study.round.grid, row.criterion) for row in weak)
        yield tr("Agreement is low for {names}, so those results call for caution.", names=names)
    if study.results.rates:
        yield tr("Where failures gather in a few documents, intervals can be a little too narrow.")
    if study.results.means:
        yield tr("Means treat the steps of a scale as equal, which ordinal ratings do not promise.")
    yield tr("Blinding hides names. It cannot hide a style by which raters recognise a system.")
    yield from clue_views.uneven_habits(study.clues)
    yield from _process_limits(study)
    if study.results.rates:
        yield tr(
            "Only the grid’s criteria are measured. The results hold for this corpus, these dates "
            "and these settings, and are no ranking of the systems."
        )


def _sample_limits(study: Study) -> Iterator[str]:
    rows = [*study.results.means, *(row for row in study.results.rates if row.n)]
    documents = min(
        (row.documents for row in rows if not row.sector), default=study.corpus.documents
    )
    if documents == 1:
        yield tr("Results that rest on one document hold for that document only.")
    elif documents < _FEW_DOCUMENTS:
        yield tr(
            "Results rest on as few as {n} documents, and extend only to texts like them.",
            n=documents,
        )
    raters = study.counted_raters
    given, expected = (sum(getattr(r, name) for r in raters) for name in ("answered", "expected"))
    if given < expected:
        asked = (
            later("Of {expected:,} answers, hidden controls included, {missing:,} are missing.")
            if study.controls
            else later("Of {expected:,} answers asked for, {missing:,} are missing.")
        )
        unfinished = tr(
            "Raters who did not finish: {raters} of {all}. Their other answers count, and nothing "
            "is filled in.",
            raters=sum(rater.answered < rater.expected for rater in raters),
            all=len(raters),
        )
        yield f"{tr(asked, expected=expected, missing=expected - given)} {unfinished}"


def _process_limits(study: Study) -> Iterator[str]:
    if conflicts := sum(rater.conflicts for rater in study.raters):
        yield trn(
            "{n} answer differs between two copies of a rater’s file, and counts as missing.",
            "{n} answers differ between two copies of a rater’s file, and count as missing.",
            conflicts,
        )
    if late := sum(rater.late for rater in study.raters):
        yield trn(
            "{n} answer arrived after the round closed, and is left out.",
            "{n} answers arrived after the round closed, and are left out.",
            late,
        )
    unblinded = False
    for entry in study.journal:
        if entry.event in (Event.NAMED_OUTPUTS_ALLOWED, Event.RESTORED_UNBLINDED):
            yield round_views.event_name(entry) + "."
        elif unblinded and entry.event in _CHANGES:
            yield tr(
                "After results by system had been seen: {event}.",
                event=round_views.event_name(entry),
            )
        unblinded |= entry.event in (Event.KEY_USED, Event.RESTORED_UNBLINDED)


def _rare_criteria(study: Study) -> Iterator[str]:
    """A criterion measures little where the corpus seldom gives it anything to judge."""
    grid = study.round.grid
    rare = dict.fromkeys(
        " ".join(filter(None, [criterion_name(grid, row.measure), row.direction]))
        for row in study.results.rates
        if row.sector is None and row.measure in grid.keys_in(Scope.SEGMENT)
        if row.n + row.undetermined < _FEW_OCCURRENCES
    )
    if rare:
        yield tr(
            "These criteria applied to fewer than {n} of a system’s segments: {names}.",
            n=_FEW_OCCURRENCES,
            names=", ".join(rare),
        )


def _verdict_limits(study: Study) -> Iterator[str]:
    if left := study.arbitration.open:
        yield trn(
            "{n} dispute is still open, so the figures that it touches are provisional.",
            "{n} disputes are still open, so the figures that they touch are provisional.",
            left,
        )
    if alone := sum(count.one_rater for count in study.arbitration.counts):
        yield trn(
            "{n} verdict rests on one rater’s answer, which nobody checked.",
            "{n} verdicts rest on one rater’s answer, which nobody checked.",
            alone,
        )
    if overruled := sum(count.overruled for count in study.arbitration.counts):
        yield trn(
            "Two arbiters differed on {n} dispute. The one who was asked later prevails.",
            "Two arbiters differed on {n} disputes. The one who was asked later prevails.",
            overruled,
        )
    if any(arbiter.joint for arbiter in study.arbitration.arbiters):
        yield tr("The raters settled disputes among themselves, with no independent arbiter.")


def _replication_limits(study: Study) -> Iterator[str]:
    gaps, again = study.results.differences, study.rerating
    if unsettled := again.changed - again.rated + again.disputed:
        yield trn(
            "{n} output that a later run changed is unrated or still disputed.",
            "{n} outputs that a later run changed are unrated or still disputed.",
            unsettled,
        )
    if not study.round.grid.requirements.replication_days:
        return
    if not study.replications:
        yield tr(
            "There was no replication. Any gap between systems may be due to chance in generation."
        )
    elif gaps and all(gap.variation is None for gap in gaps):
        yield tr("Variation between runs is not measured: too few outputs have a verdict.")
