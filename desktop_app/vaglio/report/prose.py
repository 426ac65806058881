"""The report's sentences about one study. Each says only what its figures show."""

from collections import Counter
from collections.abc import Iterator

from vaglio.domain.i18n import tr, trn
from vaglio.domain.results import TENTATIVE, Method
from vaglio.domain.rounds import Event
from vaglio.report import wording
from vaglio.report.study import Study
from vaglio.report.wording import criterion_name, interval, number

_FINDINGS_LISTED = 6
_FEW_DOCUMENTS = 20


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
    if study.results.differences:
        yield tr("Results."), _results_summary(study)


def _blinding(study: Study) -> str:
    if named := [entry for entry in study.journal if entry.event == Event.NAMED_OUTPUTS_ALLOWED]:
        return tr("Blinding was incomplete: {event}.", event=wording.event_name(named[0]))
    return tr("The raters’ files did not say which system wrote what.")


def _documents(study: Study) -> str:
    return trn("{n} document", "{n} documents", study.corpus.documents)


def _agreement_summary(study: Study) -> str:
    rows = [r for r in study.agreement if r.criterion and not r.group and r.alpha is not None]
    if not rows:
        return tr("Krippendorff’s alpha is undefined for every criterion; section 4 says why.")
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
    rows = study.results.differences
    shown = [row for row in rows if row.p_holm is not None and row.p_holm < 0.05]
    tested = sum(row.p_holm is not None for row in rows)
    counted = tr(
        "Comparisons between systems that show a difference at the 5% level: {n} of {all}.",
        n=len(shown),
        all=tested,
    )
    sentences = [counted] * bool(tested)
    if untested := [row for row in rows if row.p_holm is None]:
        sentences.append(
            trn(
                "{n} comparison has no test, because its gap does not vary between documents; "
                "that gap is {gap}.",
                "{n} comparisons have no test, because their gaps do not vary between documents; "
                "the largest is {gap}.",
                len(untested),
                gap=number(max(abs(row.value) for row in untested)),
            )
        )
    for row in shown if len(shown) <= _FINDINGS_LISTED else []:
        higher, lower = (row.system, row.other) if row.value > 0 else (row.other, row.system)
        low, high = sorted(abs(end or 0) for end in (row.low, row.high))
        name = criterion_name(study.round.grid, row.measure)
        sentences.append(
            tr(
                "On {criterion}, {higher} scores {gap} above {lower} ({interval}).",
                criterion=f"{name} ({row.direction})" if row.direction else name,
                higher=higher,
                lower=lower,
                gap=number(abs(row.value)),
                interval=interval(low, high),
            )
        )
    return " ".join(sentences)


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
    if any(row.criterion is None for row in study.agreement):
        sentences.append(
            tr("“All criteria” pools them, so differences between criteria can raise it.")
        )
    return " ".join(sentences)


def limits(study: Study) -> Iterator[str]:
    if study.round.simulated:
        yield wording.simulated_notice()
    yield from _sample_limits(study)
    yield tr(
        "The intervals allow for the choice of documents, not of raters. They describe this panel; "
        "other raters may be stricter or more lenient."
    )
    rows = [row for row in study.agreement if row.criterion and not row.group]
    if weak := [row for row in rows if row.alpha is not None and row.alpha < TENTATIVE]:
        names = ", ".join(criterion_name(study.round.grid, row.criterion) for row in weak)
        yield tr("Agreement is low for {names}, so those results call for caution.", names=names)
    if any(row.method == Method.LOG_F and (row.commonest_share or 0) > 0.8 for row in rows):
        yield tr("Where nearly all ratings are the same, the interval for alpha is too narrow.")
    if study.results.means:
        yield tr("Means treat the steps of a scale as equal, which ordinal ratings do not promise.")
    yield tr("Blinding hides names. It cannot hide a style by which raters recognise a system.")
    yield from _process_limits(study)


def _sample_limits(study: Study) -> Iterator[str]:
    rows = study.results.means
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
    given, expected = (
        sum(getattr(r, name) for r in study.raters) for name in ("answered", "expected")
    )
    if given < expected:
        yield tr(
            "Of {expected:,} answers asked for, {missing:,} are missing; raters who did not "
            "finish: {raters} of {all}. Their other answers count, and nothing is filled in.",
            expected=expected,
            missing=expected - given,
            raters=sum(rater.answered < rater.expected for rater in study.raters),
            all=len(study.raters),
        )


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
        if entry.event == Event.NAMED_OUTPUTS_ALLOWED:
            yield wording.event_name(entry) + "."
        elif unblinded and entry.event in (Event.LATE_ADMITTED, Event.CONFLICT_RESOLVED):
            yield tr(
                "After results by system had been seen: {event}.", event=wording.event_name(entry)
            )
        unblinded |= entry.event == Event.KEY_USED
