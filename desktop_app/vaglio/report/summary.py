"""The report's first page: what was done and found, with no ranking."""

from collections.abc import Iterator
from itertools import groupby

from vaglio.domain.grid import Grid, Severity
from vaglio.domain.i18n import later, tr, trn
from vaglio.domain.results import TENTATIVE, Difference, is_unsettled
from vaglio.report import panel_wording, prose, wording
from vaglio.report.diagnostic_sections import finding_changes, gap_pairs
from vaglio.report.study import Study
from vaglio.report.wording import criterion_name, interval, number

_FINDINGS_LISTED = 6


def summary(study: Study) -> Iterator[tuple[str, str]]:
    """Each paragraph's lead and text."""
    systems = len({row.system for row in study.corpus.runs[1:]})
    if study.names_panel:
        yield tr("Scope."), _subject(study)
    yield (
        tr("Study."),
        trn(
            "{n} rater gave {answers} on {criteria} to the outputs of {systems} for {documents}. "
            "{blinding}",
            "{n} raters gave {answers} on {criteria} to the outputs of {systems} for {documents}. "
            "{blinding}",
            study.answering,
            blinding=prose.blinding(study),
            answers=trn("{n} answer", "{n} answers", study.answers),
            criteria=trn("{n} criterion", "{n} criteria", len(study.round.grid.criteria)),
            systems=trn("{n} system", "{n} systems", systems),
            documents=prose.documents(study),
        ),
    )
    if study.exclusions:
        yield tr("Exclusions."), " ".join([prose.exclusions(study), *_changed_findings(study)])
    yield tr("Agreement."), _agreement_summary(study)
    if study.has_verdicts:
        yield tr("Arbitration."), prose.disputes(study)
    if study.results.differences:
        yield tr("Results."), _results_summary(study)
    for found in study.panels:
        is_news = found is study.panels[0] and found.simulated and not study.round.simulated
        notice = [panel_wording.simulated(found)] if is_news else []
        if len(found.criteria) < len(found.reference.grid.criteria):
            notice.append(panel_wording.basis(found))
        lead = tr("Panels, {direction}.", direction=found.direction) if found.direction else ""
        yield lead or tr("Panels."), " ".join([*notice, *panel_wording.findings(found)])
    if study.replications or study.round.grid.requirements.replication_days:
        yield tr("Replication."), _replication_summary(study)


def _subject(study: Study) -> str:
    facts = {"panel": study.round.panel, "n": study.round.number}
    subject = tr("This report is about the panel “{panel}”, in round {n}.", **facts)
    others = tr("The other panels enter only where the panels are compared.")
    return f"{subject} {others}" if study.panels else subject


def _changed_findings(study: Study) -> Iterator[str]:
    if study.with_excluded and (pairs := gap_pairs(study.results, study.with_excluded.results)):
        changes = [finding_changes(pair, study) for pair in pairs]
        if known := len(pairs) - changes.count(None):
            yield tr(
                "Comparisons of systems whose finding changes if everybody counts: {n} of {all}.",
                n=changes.count(True),
                all=known,
            )
        if unknown := changes.count(None):
            yield trn(
                "For {n} comparison, open disputes hide what the exclusion changes.",
                "For {n} comparisons, open disputes hide what the exclusion changes.",
                unknown,
            )


def _agreement_summary(study: Study) -> str:
    if not study.has_overlap:
        return panel_wording.no_overlap(study.round, study.names_panel)
    rows = [r for r in study.agreement if r.criterion and not r.group and r.alpha is not None]
    if not rows:
        return tr("Krippendorff’s alpha is undefined for every criterion.")
    rows.sort(key=lambda row: row.alpha or 0)
    lowest, highest = (
        tr(
            "{alpha} for {criterion} (95% interval: {interval})",
            alpha=number(row.alpha, 3),
            criterion=criterion_name(study.round.grid, row.criterion),
            interval=interval(row.low, row.high),
        )
        for row in (rows[0], rows[-1])
    )
    if len(rows) == 1:
        return tr("Krippendorff’s alpha is {value}.", value=lowest)
    extent = tr("Krippendorff’s alpha runs from {low} to {high}.", low=lowest, high=highest)
    reached = tr(
        "Criteria that reach {threshold}, the usual minimum: {n} of {all}.",
        threshold=TENTATIVE,
        n=sum((row.alpha or 0) >= TENTATIVE for row in rows),
        all=len(study.round.grid.criteria),
    )
    return f"{extent} {reached}"


def _results_summary(study: Study) -> str:
    grid = study.round.grid
    rows = [row for row in study.results.differences if row.measure in grid.severities]
    rows = rows or study.results.differences
    shown = list(filter(wording.is_significant, rows))
    tested = sum(row.p_holm is not None for row in rows)
    counted = tr(
        later("Gaps in the rates by severity that are significant at 5%: {n} of {all}.")
        if rows[0].measure in grid.severities
        else later("Gaps between systems that are significant at 5%: {n} of {all}."),
        n=len(shown),
        all=tested,
    )
    sentences = list(_rate_ranges(study))
    if tested:
        sentences.append(counted)
    if waiting := sum(map(is_unsettled, rows)):
        sentences.append(
            trn(
                "{n} comparison waits for undetermined items.",
                "{n} comparisons wait for undetermined items.",
                waiting,
            )
        )
    if untested := [row for row in rows if row.p_holm is None and not is_unsettled(row)]:
        sentences.append(
            trn(
                "{n} comparison has no test, because its gap does not vary between documents; "
                "that gap is {gap}.",
                "{n} comparisons have no test, because their gaps do not vary between documents; "
                "the largest is {gap}.",
                len(untested),
                gap=_gap(max(untested, key=lambda row: abs(row.value)), grid),
            )
        )
    # A list of who fails more than whom would be the league table that rates must not become.
    if len(shown) <= _FINDINGS_LISTED and not grid.severities:
        sentences += (_finding(row, grid) for row in shown)
    return " ".join(sentences)


def _finding(row: Difference, grid: Grid) -> str:
    higher, lower = (row.system, row.other) if row.value > 0 else (row.other, row.system)
    name, is_rate = criterion_name(grid, row.measure), grid.is_rate(row.measure)
    low, high = sorted(abs(end or 0) * (100 if is_rate else 1) for end in (row.low, row.high))
    fails = later("On {criterion}, {higher} fails {gap} more often than {lower} ({interval}).")
    scores = later("On {criterion}, {higher} scores {gap} above {lower} ({interval}).")
    return tr(
        fails if is_rate else scores,
        criterion=f"{name} ({row.direction})" if row.direction else name,
        higher=higher,
        lower=lower,
        gap=_gap(row, grid),
        interval=interval(low, high, 0 if is_rate else 2),
    )


def _gap(row: Difference, grid: Grid) -> str:
    if grid.is_rate(row.measure):
        return trn("{n} point", "{n} points", round(100 * abs(row.value)))
    return number(abs(row.value))


def _rate_ranges(study: Study) -> Iterator[str]:
    """Over the systems, which the summary does not rank."""
    rows = [r for r in study.results.rates if r.measure == Severity.DISQUALIFYING and not r.sector]
    spans = []
    for direction, found in groupby(rows, lambda row: row.direction):
        ends = [end for row in found for end in (row.least, row.most) if end is not None]
        span = _span(min(ends, default=None), max(ends, default=None))
        spans.append(f"{span} ({direction})" if direction else span)
    if spans:
        yield tr(
            "By system, the share of segments with a disqualifying failure is {spans}.",
            spans=", ".join(spans),
        )


def _span(least: float | None, most: float | None) -> str:
    low, high = wording.percent(least), wording.percent(most)
    return low if low == high else tr("{low} to {high}", low=low, high=high)


def _replication_summary(study: Study) -> str:
    shares = sorted(row.share for row in study.replications if row.share is not None)
    if not shares:
        return tr("None was made, so variation between runs is not measured.")
    span = _span(shares[0], shares[-1])
    same = tr("Generated again, {share} of a system’s outputs were identical.", share=span)
    return f"{same} {prose.exceeding(study)}"
