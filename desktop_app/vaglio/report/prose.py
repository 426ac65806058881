"""The report's sentences about one study. Each says only what its figures show."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from vaglio.domain.grid import Grid, Severity
from vaglio.domain.i18n import later, tr, trn
from vaglio.domain.results import TENTATIVE, Difference, Method, is_unsettled
from vaglio.domain.rounds import Event
from vaglio.report import wording
from vaglio.report.study import Study
from vaglio.report.wording import criterion_name, interval, number

_FINDINGS_LISTED = 6


def summary(study: Study) -> Iterator[tuple[str, str]]:
    """Each paragraph's lead and text."""
    systems = len({row.system for row in study.corpus.runs[1:]})
    yield (
        tr("Study."),
        tr(
            "{raters} gave {answers} on {criteria} to the outputs of {systems} for {documents}. "
            "{blinding}",
            blinding=_blinding(study),
            raters=trn("{n} rater", "{n} raters", sum(bool(r.answered) for r in study.raters)),
            answers=trn("{n} answer", "{n} answers", sum(r.answered for r in study.raters)),
            criteria=trn("{n} criterion", "{n} criteria", len(study.round.grid.criteria)),
            systems=trn("{n} system", "{n} systems", systems),
            documents=_documents(study),
        ),
    )
    yield tr("Agreement."), _agreement_summary(study)
    if study.has_verdicts:
        yield tr("Arbitration."), _disputes(study)
    if study.results.differences:
        yield tr("Results."), _results_summary(study)
    if study.replications or study.round.grid.requirements.replication_days:
        yield tr("Replication."), _replication_summary(study)


def _blinding(study: Study) -> str:
    if named := [entry for entry in study.journal if entry.event == Event.NAMED_OUTPUTS_ALLOWED]:
        return tr("Blinding was incomplete: {event}.", event=wording.event_name(named[0]))
    return tr("The raters’ files did not say which system wrote what.")


def _documents(study: Study) -> str:
    return trn("{n} document", "{n} documents", study.corpus.documents)


def _agreement_summary(study: Study) -> str:
    rows = [r for r in study.agreement if r.criterion and not r.group and r.alpha is not None]
    if not rows:
        return tr("Krippendorff’s alpha is undefined for every criterion.")
    rows.sort(key=lambda row: row.alpha or 0)
    lowest, highest = (
        tr(
            "{alpha} for {criterion} (95% interval: {interval})",
            alpha=number(row.alpha, 3),
            criterion=criterion_name(study.round.grid, row.criterion),
            interval=tr("none") if row.low is None else interval(row.low, row.high),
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
    shown = [row for row in rows if row.p_holm is not None and row.p_holm < 0.05]
    tested = sum(row.p_holm is not None for row in rows)
    counted = tr(
        later("Gaps in the rates by severity that are significant at 5%: {n} of {all}.")
        if rows[0].measure in grid.severities
        else later("Gaps between systems that are significant at 5%: {n} of {all}."),
        n=len(shown),
        all=tested,
    )
    sentences = [*_rate_ranges(study), *[counted] * bool(tested)]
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
    for row in shown if len(shown) <= _FINDINGS_LISTED else []:
        higher, lower = (row.system, row.other) if row.value > 0 else (row.other, row.system)
        name, is_rate = criterion_name(grid, row.measure), grid.is_rate(row.measure)
        low, high = sorted(abs(end or 0) * (100 if is_rate else 1) for end in (row.low, row.high))
        fails = later("On {criterion}, {higher} fails {gap} more often than {lower} ({interval}).")
        scores = later("On {criterion}, {higher} scores {gap} above {lower} ({interval}).")
        sentences.append(
            tr(
                fails if is_rate else scores,
                criterion=f"{name} ({row.direction})" if row.direction else name,
                higher=higher,
                lower=lower,
                gap=_gap(row, grid),
                interval=interval(low, high, 0 if is_rate else 2),
            )
        )
    return " ".join(sentences)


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


def _disputes(study: Study) -> str:
    state = study.arbitration
    return tr(
        "Disputes, where raters chose different options: {all:,}. Settled: {settled:,}. Still "
        "open: {open:,}.",
        all=state.disputes,
        settled=state.disputes - state.open,
        open=state.open,
    )


def arbitration(study: Study) -> str:
    sentences = [
        tr("A verdict is the raters’ common answer, or else the arbiter’s."),
        _disputes(study),
    ]
    kinds = {arbiter.joint for arbiter in study.arbitration.arbiters}
    if False in kinds:
        sentences.append(
            tr(
                "The arbiter had not been given these items to rate, and saw the raters’ answers "
                "in random order, with no name of a rater or a system."
            )
        )
    if True in kinds:
        sentences.append(tr("The raters met to settle disputes, with systems still hidden."))
    return " ".join(sentences)


def independence(study: Study) -> str:
    if study.interests:
        stakes = "; ".join(f"{each.person} {wording.stake_name(each)}" for each in study.interests)
        return tr("Not everyone who judged was independent: {stakes}.", stakes=stakes)
    if study.knows_interests:
        return tr("Those recorded as having chosen or written a system did not rate or arbitrate.")
    return tr("Nobody is recorded as having chosen or written a system.")


def _replication_summary(study: Study) -> str:
    shares = sorted(row.share for row in study.replications if row.share is not None)
    if not shares:
        return tr("None was made, so variation between runs is not measured.")
    span = _span(shares[0], shares[-1])
    same = tr("Generated again, {share} of a system’s outputs were identical.", share=span)
    return f"{same} {_exceeding(study)}"


def _exceeding(study: Study) -> str:
    gaps = study.results.differences
    measured = [gap for gap in gaps if gap.variation is not None]
    return tr(
        "Gaps between systems that exceed the variation between runs: {n} of {measured}. Not "
        "measured: {others}.",
        n=sum(bool(gap.exceeds_variation) for gap in measured),
        measured=len(measured),
        others=len(gaps) - len(measured),
    )


def replication(study: Study) -> str:
    if not study.replications:
        return tr("No system was run a second time, so variation between runs is not measured.")
    sentences = [tr("A subset of the corpus was generated again.")]
    for round in study.replication_rounds:
        rated = later("The changed outputs were rated blind in round {n}, with the same grid.")
        sentences.append(
            tr(
                rated if round.closed_at else later("Round {n} is still open, and does not count."),
                n=round.number,
            )
        )
    method = tr(
        "How often a verdict changed gives each system’s variance from run to run, and so the gap "
        "that chance could make between two of them; the table of differences shows it."
    )
    meaning = tr(
        "A gap that exceeds it would probably recur on these same texts. Whether it holds for "
        "other texts is what its p-value tests."
    )
    return " ".join([*sentences, method, _exceeding(study), meaning])


def corpus(study: Study) -> str:
    found = study.corpus
    text = tr(
        "The corpus has {documents}, {segments}. It was frozen as version {version} on {date}, "
        "before any rater saw it. An item is one original with one output, and there are {items}.",
        documents=_documents(study),
        segments=tr("not divided into segments")
        if found.segments == found.documents
        else trn("in {n} segment", "in {n} segments", found.segments),
        version=found.version,
        date=(found.frozen_at or "")[:10],
        items=f"{study.items:,}",
    )
    if not study.merged_outputs:
        return text
    shared = trn(
        "{n} output repeats another system’s word for word.",
        "{n} outputs repeat another system’s word for word.",
        study.merged_outputs,
    )
    rule = tr(
        "Identical outputs are judged once, count once in agreement, and are credited to each."
    )
    return f"{text} {shared} {rule}"


def design(study: Study) -> Iterator[str]:
    plan = study.round.design
    if plan.groups:
        sizes = Counter(rater.group or "" for rater in study.raters if rater.answered)
        allocation = tr(
            "Raters worked in {groups} (raters who answered: {sizes}). Each group saw every "
            "original once, with the systems in rotation.",
            groups=wording.design_name(plan),
            sizes=", ".join(f"{group} {size}" for group, size in sorted(sizes.items())),
        )
    elif plan.per_item:
        allocation = tr(
            "Items were dealt at random, planned for {design} and even loads.",
            design=wording.design_name(plan),
        )
    else:
        allocation = tr("Every rater was given every item.")
    order = tr("Each rater met the items in a random order of their own.")
    if plan.same_order:
        order = tr("Raters with the same items met them in the same order, drawn at random.")
    yield f"{allocation} {order} {_cover(study)}"
    shown = tr(
        "A rater saw the original and one output side by side, as imported, in a file with no "
        "field for a system, a date or a source file."
    )
    locked = tr(
        "This round’s results by system stayed locked until it was closed, on {date}.",
        date=(study.round.closed_at or "")[:10],
    )
    earlier = (
        tr("Those of round {n}, on the same corpus, had been seen by then.", n=number)
        for number in study.unblinded_by
    )
    yield " ".join([shown, _blinding(study), locked, *earlier])
    history = [
        tr(
            "Round {n} came before, with version {version} of the grid; its answers "
            "are not used here.",
            n=n,
            version=version,
        )
        for n, version in study.earlier_grids
    ]
    is_asked = (
        study.interests or study.knows_interests or study.round.grid.requirements.raters_per_item
    )
    if sentences := [independence(study)] * bool(is_asked) + history:
        yield " ".join(sentences)


def _cover(study: Study) -> str:
    counts = sorted(raters for raters in study.ratings_by_item if raters)
    raters = trn("{n} rater", "{n} raters", counts[-1])
    if len(counts) > 1:
        raters = tr("{least} to {most}", least=counts[0], most=raters)
    text = tr("Each rated item has answers from {raters}.", raters=raters)
    unrated = study.ratings_by_item[0]
    none = trn("{n} item has no answer.", "{n} items have no answer.", unrated)
    return f"{text} {none}" if unrated else text


def agreement_method(study: Study) -> str:
    methods = {row.method for row in study.agreement}
    sentences = [tr("Agreement is Krippendorff’s alpha, at the level that the grid declares.")]
    if Method.LOG_F in methods:
        sentences.append(tr("For scales, its interval is a log-F jackknife over documents."))
    if Method.JEFFREYS in methods:
        sentences.append(tr("For two-valued criteria, it is a Jeffreys bootstrap over documents."))
    if study.has_verdicts:
        sentences.append(tr("It uses the raters’ own answers, from before any arbitration."))
    if study.results.rates:
        sentences.append(
            tr("On pass/fail criteria it compares outcomes, and leaves out “not applicable”.")
        )
    if any(row.criterion is None for row in study.agreement):
        sentences.append(
            tr("“All criteria” pools them, so differences between criteria can raise it.")
        )
    return " ".join(sentences)
