"""Sentences that more than one part of the report has."""

from vaglio.domain.i18n import tr, trn
from vaglio.domain.rounds import Event, Way
from vaglio.report import round_views, wording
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
