"""What the live board and `vaglio watch` say. It is projected, so it quotes no answer."""

from collections import Counter
from collections.abc import Sequence

from vaglio.domain.i18n import figure, tr, trn
from vaglio.domain.names import first_few
from vaglio.domain.rounds import RaterStatus

_FILES_NAMED = 4


def progress(rater: RaterStatus) -> str:
    share = figure(100 * rater.answered // rater.expected / 100, ".0%")
    if rater.conflicts:
        return tr("Two copies differ")
    if rater.handed_in:
        is_whole = rater.answered == rater.expected
        return tr("Handed in") if is_whole else tr("Handed in {share}", share=share)
    if rater.absent:
        return tr("Absent")
    if not rater.started:
        return tr("Not started")
    return share if rater.answered else tr("Started")


def headcount(raters: Sequence[RaterStatus]) -> str:
    return tr(
        "{started} of {present} started · {handed} handed in",
        started=sum(rater.started or rater.handed_in for rater in raters),
        present=sum(not rater.absent or rater.handed_in for rater in raters),
        handed=sum(rater.handed_in for rater in raters),
    )


def attendance(raters: Sequence[RaterStatus]) -> str:
    listed = Counter(rater.group or "" for rater in raters)
    present = Counter(rater.group or "" for rater in raters if not rater.absent)
    counts = []
    for group in sorted(listed):
        count = tr("{n} of {listed}", n=present[group], listed=listed[group])
        counts.append(tr("{count} in group {group}", group=group, count=count) if group else count)
    return tr("Present: {counts}", counts=" · ".join(counts))


def extension(total: int, rater: str | None) -> str:
    minutes = trn("{n} extra minute", "{n} extra minutes", total)
    if rater:
        return tr("{minutes} in all for {rater}. The code:", minutes=minutes, rater=rater)
    return tr("{minutes} in all for everyone. The code:", minutes=minutes)


def unreadable(names: Sequence[str]) -> str:
    listed = first_few(names, _FILES_NAMED)
    return tr("Cannot be read: {names}. An ordinary merge tells why.", names=listed)


def unreachable() -> str:
    return tr("The folder cannot be reached. Watching goes on when it is back.")
