"""What a rater's marks add up to, and which options the grid gives for that. It answers nothing."""

from collections.abc import Iterable

from vaglio.domain.grid import Criterion, Option, Tally
from vaglio.domain.i18n import tr, trn
from vaglio.domain.marks import Mark, Side


def _ink(text: str) -> int:
    return sum(map(len, text.split()))


def percent_marked(source: str, marks: Iterable[Mark]) -> int:
    """Of its characters other than spaces, each once. Only nothing is 0, and only all is 100."""
    marked = reached = 0
    for mark in sorted(marks):
        marked += _ink(source[max(mark.start, reached) : mark.end])
        reached = max(reached, mark.end)
    if not marked or marked == (whole := _ink(source)):
        return 100 * bool(marked)
    return min(max((200 * marked + whole) // (2 * whole), 1), 99)


def tally(criterion: Criterion, source: str, marks: Iterable[Mark]) -> int:
    """A percentage of the original, or a number of marks in the output."""
    side = Side.SOURCE if criterion.tally == Tally.SHARE else Side.OUTPUT
    own = [mark for mark in marks if (mark.side, mark.criterion) == (side, criterion.key)]
    return percent_marked(source, own) if criterion.tally == Tally.SHARE else len(own)


def matching(criterion: Criterion, figure: int) -> list[Option]:
    banded = (option for option in criterion.options if option.band)
    return [o for o in banded if o.band[0] <= figure <= min(o.band[1:], default=figure)]


def tally_wording(criterion: Criterion, source: str, marks: Iterable[Mark]) -> str:
    """With nothing marked no option is named: a rater who does not mark must not be led."""
    figure, is_share = tally(criterion, source, marks), criterion.tally == Tally.SHARE
    if not figure:
        in_source = tr("Only marks in the original are added up.")
        return in_source if is_share else tr("Only marks in the text to judge are counted.")
    *others, options = [option.short_name for option in matching(criterion, figure)] or [""]
    if others:
        options = tr("{others} or {last}", others=", ".join(others), last=options)
    if is_share and options:
        return tr(
            "{share:.0%} of the original underlined: matches {options}",
            share=figure / 100,
            options=options,
        )
    if is_share:
        return tr("{share:.0%} of the original underlined", share=figure / 100)
    if options:
        return trn(
            "{n} passage marked: matches {options}",
            "{n} passages marked: matches {options}",
            figure,
            options=options,
        )
    return trn("{n} passage marked", "{n} passages marked", figure)


def tally_name(kind: Tally | None) -> str:
    return {
        None: tr("Not added up"),
        Tally.SHARE: tr("Share of the original marked"),
        Tally.COUNT: tr("Number of marks in the text to judge"),
    }[kind]


def band_name(criterion: Criterion, option: Option) -> str:
    """Empty where it has none."""
    if not option.band:
        return ""
    least, most = option.band[0], option.band[-1]
    if criterion.tally == Tally.SHARE:
        most = most if option.band[1:] else 100
        return tr("{least:.0%} to {most:.0%}", least=least / 100, most=most / 100)
    if not option.band[1:]:
        return tr("{least} or more", least=least)
    return tr("{least} to {most}", least=least, most=most)
