"""What keeps a grid from being used, whether it comes from a file or from the editor."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vaglio.domain import limits
from vaglio.domain.grid import Criterion, Grid, Level, Outcome, Range, Severity, Tally
from vaglio.domain.i18n import tr
from vaglio.domain.names import folded

EXAMPLES = 20
ANCHORS = 11
# Sheets and results use these names beside the criteria's own.
RESERVED_KEYS = {"task", "scope", "source", "output", "comment", "rule", "context", *Severity}


class Problem(NamedTuple):
    """`place` is a criterion's, or None for the grid as a whole."""

    place: int | None
    message: str


def repeated(names: Iterable[str]) -> list[str]:
    names = list(filter(None, names))
    counts = Counter(map(folded, names))
    return list({folded(name): name for name in names if counts[folded(name)] > 1}.values())


def scale_problems(criterion: Criterion) -> Iterator[str]:
    yield from _band_problems(criterion)
    if criterion.range:
        yield from _range_problems(criterion, criterion.range)
        return
    scale, numbers = criterion.scale, list(criterion.numbers.values())
    if len(scale) < 2 <= len(criterion.options):
        yield tr("At least two options must be other than “not applicable”.")
    needs_numbers = numbers or criterion.level in (Level.INTERVAL, Level.RATIO)
    if needs_numbers and len(numbers) < len(scale):
        yield tr("Give every option a number, except “not applicable”.")
    if criterion.level != Level.NOMINAL and sorted(set(numbers)) not in (numbers, numbers[::-1]):
        yield tr("List the options in the order of their numbers, each number once.")
    elif len(numbers) > 1 and max(numbers) - min(numbers) < 0.001:
        yield tr("The options’ numbers must differ.")
    if criterion.level == Level.RATIO and min(numbers, default=0) < 0:
        yield tr("The ratio level needs numbers of zero or more.")
    if outcomes := {option.outcome for option in scale} - {None}:
        if not criterion.is_pass_fail:
            yield tr("Give every option an outcome, or none.")
        elif outcomes != {Outcome.PASS, Outcome.FAIL}:
            yield tr("At least one option must count as a pass, and one as a failure.")
        if criterion.level != Level.NOMINAL:
            yield tr("A pass/fail criterion has the nominal level.")


def highest_tally(criterion: Criterion) -> int:
    return 100 if criterion.tally == Tally.SHARE else limits.MARKS


def _band_problems(criterion: Criterion) -> Iterator[str]:
    banded, most = [option for option in criterion.options if option.band], highest_tally(criterion)
    if banded and not criterion.tally:
        yield tr("An option can have a “band” only if its criterion has a “tally”.")
        return
    for option in banded:
        if len(option.band) > 2 or not 1 <= option.band[0] <= option.band[-1] <= most:
            yield tr(
                "The band of “{name}” needs a least number and at most one other, no smaller, "
                "both from 1 to {most}.",
                name=option.short_name,
                most=most,
            )


def _range_problems(criterion: Criterion, scores: Range) -> Iterator[str]:
    if criterion.level == Level.NOMINAL:
        yield tr("A score cannot have the nominal level.")
    for anchor in scores.anchors:
        if not scores.low <= (anchor.number or 0) <= scores.high:
            yield tr("The point {n} lies outside {range}.", n=anchor.code, range=scores)
    for code in repeated(anchor.code for anchor in scores.anchors):
        yield tr("The point {n} is named twice.", n=code)
    if not 0 <= scores.tolerance <= scores.high - scores.low:
        yield tr("The tolerance must be from 0 to {n}.", n=scores.high - scores.low)


def problems(grid: Grid) -> list[Problem]:
    """For the editor, which sees to keys and codes itself."""
    found = [] if grid.title else [Problem(None, tr("Give the grid a title."))]
    if not grid.source_label or not grid.output_label:
        found.append(Problem(None, tr("Give both texts a heading.")))
    names = Counter(folded(criterion.label) for criterion in grid.criteria)
    for place, criterion in enumerate(grid.criteria):
        messages = [*_wording_problems(criterion), *scale_problems(criterion)]
        if criterion.label and names[folded(criterion.label)] > 1:
            messages.insert(0, tr("Another criterion has the same name."))
        found += (Problem(place, message) for message in messages)
    return found


def _wording_problems(criterion: Criterion) -> Iterator[str]:
    if not criterion.label:
        yield tr("Give this criterion a name.")
    if not all(option.label for option in criterion.worded):
        yield (
            tr("Give every point a name, or remove it.")
            if criterion.range
            else tr("Give every option a name.")
        )
    if not criterion.numbers:  # Steps are told apart by their numbers.
        for label in repeated(option.label for option in criterion.options):
            yield tr("Two options are called “{name}”.", name=label)
    for number, example in enumerate(criterion.examples, 1):
        if not example.note:
            yield tr("Say what example {n} shows.", n=number)
