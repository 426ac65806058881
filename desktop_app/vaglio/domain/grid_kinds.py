"""The kinds of criterion that the editor offers, and the edits that keep each one sound."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import count
from typing import TypeVar

from vaglio.domain.grid import Criterion, Level, Option, Outcome, Range, Severity, Tally
from vaglio.domain.i18n import tr

T = TypeVar("T")

UNNAMED = "?"  # Leads a key or a code that is still to be derived from a name.
_USUAL_TOLERANCE = 20


class Kind(Enum):
    SCALE = auto()
    YES_NO = auto()
    PASS_FAIL = auto()
    CATEGORIES = auto()
    SCORE = auto()


def kind_name(kind: Kind) -> str:
    return {
        Kind.SCALE: tr("Scale of steps"),
        Kind.YES_NO: tr("Yes or no"),
        Kind.PASS_FAIL: tr("Pass or fail, with severities"),
        Kind.CATEGORIES: tr("Categories"),
        Kind.SCORE: tr("Score, such as 0–100"),
    }[kind]


def kind_of(criterion: Criterion) -> Kind:
    if criterion.range:
        return Kind.SCORE
    if criterion.level != Level.NOMINAL:
        return Kind.SCALE
    plain = not criterion.numbers and not any(option.severity for option in criterion.options)
    if plain and [option.code for option in criterion.scale] == ["yes", "no"]:
        return Kind.YES_NO
    return Kind.PASS_FAIL if criterion.is_pass_fail else Kind.CATEGORIES


def counts_as(outcome: Outcome | None, severity: Severity | None) -> str:
    if severity:
        grave = severity == Severity.DISQUALIFYING
        return tr("Disqualifying failure") if grave else tr("Failure to correct")
    names = {Outcome.PASS: tr("Pass"), Outcome.FAIL: tr("Failure")}
    return names.get(outcome, tr("Not applicable")) if outcome else tr("Neither pass nor failure")


def unnamed(taken: Iterable[str]) -> str:
    taken = set(taken)
    return next(name for n in count(1) if (name := f"{UNNAMED}{n}") not in taken)


def moved(items: Sequence[T], place: int, offset: int) -> tuple[T, ...]:
    rest = [*items[:place], *items[place + 1 :]]
    rest.insert(max(0, place + offset), items[place])
    return tuple(rest)


def without(items: Sequence[T], place: int) -> tuple[T, ...]:
    return (*items[:place], *items[place + 1 :])


def swapped(items: Sequence[T], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


def as_kind(criterion: Criterion, kind: Kind) -> Criterion:
    """With that kind's usual options, and everything else as it was."""
    if kind == Kind.SCORE:
        ends = Option("0", tr("Worst"), number=0), Option("100", tr("Best"), number=100)
        scores = Range(anchors=ends, tolerance=_USUAL_TOLERANCE)
        return replace(criterion, level=Level.INTERVAL).with_range(scores)
    steps = tr("Very poor"), tr("Poor"), tr("Fair"), tr("Good"), tr("Very good")
    options = {
        Kind.SCALE: [Option(str(n), name, number=n) for n, name in enumerate(steps, 1)],
        Kind.YES_NO: [
            Option("yes", tr("Yes"), outcome=Outcome.PASS),
            Option("no", tr("No"), outcome=Outcome.FAIL),
        ],
        Kind.PASS_FAIL: [
            Option("pass", tr("Pass"), outcome=Outcome.PASS),
            Option("minor", tr("Minor"), outcome=Outcome.FAIL, severity=Severity.TO_CORRECT),
            Option("fail", tr("Fail"), outcome=Outcome.FAIL, severity=Severity.DISQUALIFYING),
        ],
        Kind.CATEGORIES: [Option(f"{UNNAMED}{n}", "") for n in (1, 2)],
    }[kind]
    level = Level.ORDINAL if kind == Kind.SCALE else Level.NOMINAL
    return replace(criterion, level=level, range=None, options=(*options, *criterion.skips))


def with_skip(criterion: Criterion, offered: bool) -> Criterion:
    if not offered:
        return replace(criterion, options=tuple(criterion.scale))
    code = unnamed(criterion.codes) if "na" in criterion.codes else "na"
    skip = Option(code, tr("N/A"), outcome=Outcome.NOT_APPLICABLE)
    return replace(criterion, options=(*criterion.scale, *(criterion.skips or [skip])))


def with_tally(criterion: Criterion, tally: Tally | None) -> Criterion:
    """Bands of per cent are no bands of marks, so another tally starts with none."""
    if tally == criterion.tally:
        return criterion
    options = tuple(replace(option, band=()) for option in criterion.options)
    return replace(criterion, tally=tally, options=options)


def with_failure(criterion: Criterion, code: str | None) -> Criterion:
    """A yes/no criterion on which this answer fails, or neither does."""

    def judged(option: Option) -> Option:
        outcome = (Outcome.FAIL if option.code == code else Outcome.PASS) if code else None
        return option if option in criterion.skips else replace(option, outcome=outcome)

    return replace(criterion, options=tuple(map(judged, criterion.options)))


def with_another_option(criterion: Criterion) -> Criterion:
    last, numbers = criterion.scale[-1], criterion.numbers.values()
    added = Option(
        *(unnamed(criterion.codes), ""),
        number=max(numbers) + 1 if numbers else None,
        outcome=Outcome.FAIL if criterion.is_pass_fail else None,
    )
    place = criterion.options.index(last) + 1
    return with_options(criterion, moved([added, *criterion.options], 0, place))


def with_options(criterion: Criterion, options: Sequence[Option]) -> Criterion:
    """On a scale the numbers keep their places, and the words move between them."""
    numbers = list(criterion.numbers.values())
    if criterion.level == Level.NOMINAL or not numbers:
        return replace(criterion, options=tuple(options))
    places = iter([*numbers, round(2 * numbers[-1] - numbers[-2], 9)])

    def renumbered(option: Option) -> Option:
        if option.number is None or (number := next(places)) == option.number == _read(option.code):
            return option
        follows = option.code.startswith(UNNAMED) or _read(option.code) is not None
        code = f"{number:.10g}" if follows else option.code
        label = code if follows and option.label in (option.code, "") else option.label
        return replace(option, code=code, label=label, number=number)

    steps = (option if option.outcome else renumbered(option) for option in options)
    return replace(criterion, options=tuple(steps))


def _read(code: str) -> float | None:
    try:
        return float(code)
    except ValueError:
        return None


def with_another_anchor(criterion: Criterion, scores: Range) -> Criterion:
    """In the middle of the widest stretch that has none."""
    taken = [int(anchor.code) for anchor in scores.anchors]
    free = range(scores.low, scores.high + 1)
    number = max(free, key=lambda n: min((abs(n - other) for other in taken), default=0))
    anchors = [*scores.anchors, Option(str(number), "", number=number)]
    return criterion.with_range(replace(scores, anchors=in_order(anchors)))


def in_order(anchors: Iterable[Option]) -> tuple[Option, ...]:
    return tuple(sorted(anchors, key=lambda anchor: int(anchor.code)))
