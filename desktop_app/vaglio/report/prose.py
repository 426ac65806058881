"""The report's sentences about one study. Each says only what its figures show."""

from collections import Counter
from collections.abc import Iterator

from vaglio.domain.answers import Origin
from vaglio.domain.i18n import day, later, tr, trn
from vaglio.domain.rounds import Event, Way
from vaglio.report import interval_wording, round_views, wording
from vaglio.report.grid_sections import on_aids
from vaglio.report.study import Study


def blinding(study: Study) -> str:
    if named := [entry for entry in study.journal if entry.event == Event.NAMED_OUTPUTS_ALLOWED]:
        return tr("Blinding was incomplete: {event}.", event=round_views.event_name(named[0]))
    if study.round.design.way == Way.TABLE:
        return tr("The answers were imported, so Vaglio cannot vouch for their blinding.")
    if not study.round.has_files:
        return tr("Nothing that was sent out said which system wrote what.")
    return tr("The raters’ files did not say which system wrote what.")


def documents(study: Study) -> str:
    return trn("{n} document", "{n} documents", study.corpus.documents)


def disputes(study: Study) -> str:
    state = study.arbitration
    return tr(
        "Disputes between raters: {all:,}. Settled: {settled:,}. Still open: {open:,}.",
        all=state.disputes,
        settled=state.disputes - state.open,
        open=state.open,
    )


def arbitration(study: Study) -> str:
    sentences = [
        tr("A verdict is the raters’ common answer, or else the arbiter’s."),
        disputes(study),
    ]
    if (arbiters := len({arbiter.name for arbiter in study.arbitration.arbiters})) > 1:
        sentences.append(tr("There were {n} arbiters.", n=arbiters))
    kinds = {arbiter.joint for arbiter in study.arbitration.arbiters}
    if False in kinds:
        sentences.append(
            tr(
                "An arbiter had not been given the items to rate, and saw the raters’ answers in "
                "random order, with names of raters and systems blanked out."
            )
        )
    if True in kinds:
        sentences.append(tr("The raters met to settle disputes, in a file that named no system."))
    return " ".join(sentences)


def independence(study: Study) -> str:
    if study.interests:
        stakes = "; ".join(f"{each.person} {wording.stake_name(each)}" for each in study.interests)
        return tr("Not everyone who judged was independent: {stakes}.", stakes=stakes)
    if study.knows_interests:
        return tr("Those recorded as having chosen or written a system did not rate or arbitrate.")
    return tr("Nobody is recorded as having chosen or written a system.")


def exceeding(study: Study) -> str:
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
    sentences.append(
        tr(
            "Outputs that changed: {changed:,}. Rated blind, with the same grid: {rated:,}. With a "
            "dispute still open: {disputed:,}.",
            **vars(study.rerating),
        )
    )
    sentences += (
        tr("Round {n} is still open, and does not count.", n=round.number)
        for round in study.replication_rounds
        if not round.closed_at
    )
    method = tr(
        "How often a verdict changed gives each system’s variance from run to run, and so the gap "
        "that chance could make between two of them; the table of differences shows it."
    )
    meaning = tr(
        "A gap that exceeds it would probably recur on these same texts. Whether it holds for "
        "other texts is what its p-value tests."
    )
    return " ".join([*sentences, method, exceeding(study), meaning])


def corpus(study: Study) -> str:
    found = study.corpus
    size = (
        tr("The corpus has {documents}, not divided into segments.", documents=documents(study))
        if found.segments == found.documents
        else trn(
            "The corpus has {documents}, in {n} segment.",
            "The corpus has {documents}, in {n} segments.",
            found.segments,
            documents=documents(study),
        )
    )
    frozen = (
        later("It was frozen as version {version} on {date}.")
        if study.round.design.way == Way.TABLE
        else later("It was frozen as version {version} on {date}, before any rater saw it.")
    )
    frozen = tr(frozen, version=found.version, date=day(found.frozen_at or study.round.opened_at))
    items = tr("An item is one original with one output, and there are {n:,}.", n=study.items)
    text = f"{size} {frozen} {items}"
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
    if plan.way == Way.TABLE:  # Vaglio did not see how they were collected.
        yield f"{round_views.way_name(study.round)} {_cover(study)}"
        return
    if plan.way == Way.MODEL:
        allocation = tr("The model was given every item.")
    elif plan.groups:
        sizes = Counter(rater.group or "" for rater in study.counted_raters if rater.answered)
        allocation = tr(
            "Raters worked in {groups} (raters who answered: {sizes}). Each group saw every "
            "original once, with the systems in rotation.",
            groups=round_views.design_name(plan),
            sizes=", ".join(f"{group} {size}" for group, size in sorted(sizes.items())),
        )
    elif plan.per_item:
        allocation = tr(
            "Items were dealt at random, planned for {design} and even loads.",
            design=round_views.design_name(plan),
        )
    else:
        allocation = tr("Every rater was given every item.")
    order = tr("Each rater met the items in a random order of their own.")
    if plan.same_order:
        order = tr("Raters with the same items met them in the same order, drawn at random.")
    if plan.way == Way.MODEL:
        order = tr("Each was a conversation of its own.")
    yield f"{allocation} {order} {_cover(study)}"
    if conditions := " ".join(_conditions(study)):
        yield conditions
    if study.round.has_files:
        yield on_aids(study.round)
    shown = tr(
        "A rater saw the original and one output side by side, in a file with no field for a "
        "system, a date or a source file."
    )
    if not study.round.has_files:
        shown = round_views.way_name(study.round)
    locked = tr(
        "This round’s results by system stayed locked until it was closed, on {date}.",
        date=day(study.round.closed_at or study.date),
    )
    earlier = (
        tr("Those of round {n}, on the same corpus, had been seen by then.", n=number)
        for number in study.unblinded_by
    )
    yield " ".join([shown, blinding(study), locked, *earlier])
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


def exclusions(study: Study) -> str:
    left_out, after = study.exclusions, sum(each.after_results for each in study.exclusions)
    codes = [
        each.code
        if each.round == study.round.number
        else tr("{code} of round {n}", code=each.code, n=each.round)
        for each in left_out
    ]
    counted = trn(
        "{n} rater was excluded ({codes}); “Excluded raters” has the figures with and without.",
        "{n} raters were excluded ({codes}); “Excluded raters” has the figures with and without.",
        len(left_out),
        codes=", ".join(codes),
    )
    late = trn(
        "{n} exclusion came after results by system had been seen.",
        "{n} exclusions came after results by system had been seen.",
        after,
    )
    return f"{counted} {late}" if after else counted


def _conditions(study: Study) -> Iterator[str]:
    round = study.round
    if absent := [rater.code for rater in study.raters if rater.absent]:
        codes = ", ".join(absent)
        yield trn("{codes} was absent.", "{codes} were absent.", len(absent), codes=codes)
    if minutes := round.design.minutes:
        yield trn("The time limit was {n} minute.", "The time limit was {n} minutes.", minutes)
    if round.extra_minutes:
        yield trn(
            "It was extended by {n} minute for everyone.",
            "It was extended by {n} minutes for everyone.",
            round.extra_minutes,
        )
    for rater in study.raters:
        if more := rater.extra_minutes:
            yield trn(
                "{code} had {n} minute more.", "{code} had {n} minutes more.", more, code=rater.code
            )
    if on_paper := study.origins.get(Origin.PAPER):
        yield trn(
            "{n} answer was typed in from paper, with no time kept.",
            "{n} answers were typed in from paper, with no time kept.",
            on_paper,
        )
    if in_sheets := study.origins.get(Origin.SHEET):
        yield trn(
            "{n} answer was given in a spreadsheet, with no time kept.",
            "{n} answers were given in spreadsheets, with no time kept.",
            in_sheets,
        )
    if study.controls:
        yield trn(
            "Each rater also met {n} hidden control item with an agreed answer. It counts as a "
            "task below, and enters only the rater diagnostics.",
            "Each rater also met {n} hidden control items with agreed answers. They count as "
            "tasks below, and enter only the rater diagnostics.",
            study.controls,
        )


def _cover(study: Study) -> str:
    counts = sorted(raters for raters in study.ratings_by_item if raters)
    least, most = counts[0], counts[-1]
    text = (
        tr("Each rated item has answers from {least} to {most} raters.", least=least, most=most)
        if least < most
        else trn(
            "Each rated item has answers from {n} rater.",
            "Each rated item has answers from {n} raters.",
            most,
        )
    )
    unrated = study.ratings_by_item[0]
    none = trn("{n} item has no answer.", "{n} items have no answer.", unrated)
    return f"{text} {none}" if unrated else text


def agreement_method(study: Study) -> str:
    sentences = [tr("Agreement is Krippendorff’s alpha, at the level that the grid declares.")]
    sentences += interval_wording.alpha_methods({row.method for row in study.agreement})
    if study.has_verdicts:
        sentences.append(tr("It uses the raters’ own answers, from before any arbitration."))
    if study.results.rates:
        sentences.append(
            tr("On pass/fail criteria it compares outcomes, and leaves out “not applicable”.")
        )
    if any(row.criterion is None for row in study.agreement):
        sentences.append(
            tr(
                "“{name}” pools criteria, so differences between them can raise it.",
                name=wording.criterion_name(study.round.grid, None),
            )
        )
    return " ".join(sentences)
