"""What a student's page says. It describes, and gives no mark."""

import textwrap
from collections.abc import Iterator

from vaglio.domain.diagnostics import FEWEST_ITEMS, Contrast, Feedback, Standing, has_points
from vaglio.domain.grid import Criterion, Grid
from vaglio.domain.i18n import later, tr, trn
from vaglio.report.diagnostic_views import duration
from vaglio.report.wording import UNDEFINED, number, percent

_NOTICEABLE = 0.1  # Of a scale's range.
_UNUSUAL_PACE = 2
_LABEL = 44


def cut(text: str, length: int) -> str:
    line = " ".join(text[: 4 * length].split())
    if len(line) <= length:
        return line
    return textwrap.wrap(line[: length + 1], length)[0].rstrip(".,;:") + "…"


def name_of(criterion: Criterion) -> str:
    return cut(criterion.label, _LABEL)


def ends_of(criterion: Criterion) -> tuple[float, float]:
    if not has_points(criterion):
        return 0, 1
    numbers = criterion.numbers.values() or range(1, len(criterion.scale) + 1)
    return min(numbers), max(numbers)


def amount(criterion: Criterion, value: float | None) -> str:
    if not has_points(criterion):
        return percent(value)
    low, high = ends_of(criterion)
    return number(value, 0 if high - low >= 50 else 1)


def matches(standing: Standing) -> str:
    if not standing.reference_items:
        return UNDEFINED
    return tr("{n:,} of {all:,}", n=standing.reference_matches, all=standing.reference_items)


def opening(page: Feedback) -> str:
    thanks = trn("Thank you for rating {n} item.", "Thank you for rating {n} items.", page.items)
    meaning = tr(
        "This page is not a mark. Careful readers often differ, and the class is not always right. "
        "Use it to see where you read the grid in your own way."
    )
    return f"{thanks} {meaning}"


def observations(page: Feedback, grid: Grid) -> Iterator[str]:
    def share(standing: Standing, value: float) -> float:
        low, high = ends_of(grid.criterion(standing.criterion))
        return value / ((high - low) or 1)

    def lean(standing: Standing) -> float:
        if standing.own is None or standing.others is None or standing.items < FEWEST_ITEMS:
            return 0
        return share(standing, standing.own - standing.others)

    compared = [each for each in page.standings if each.items]
    if not compared:
        yield tr(
            "Too few classmates rated your items to show their answers without giving them away."
        )
        return
    if len(compared) > 1:
        closest = min(compared, key=lambda each: share(each, each.distance or 0))
        name = name_of(grid.criterion(closest.criterion))
        yield tr("Your answers were closest to your classmates’ on {name}.", name=name)
    furthest = max(compared, key=lambda each: abs(lean(each)))
    if abs(lean(furthest)) >= _NOTICEABLE:
        yield _leaning(grid.criterion(furthest.criterion), furthest, lean(furthest) > 0)
    elif any(each.others is not None and each.items >= FEWEST_ITEMS for each in compared):
        yield tr("On average, you were about as strict as the class.")


def _leaning(criterion: Criterion, standing: Standing, is_above: bool) -> str:
    if criterion.is_pass_fail:
        more = later("On {name} you found more failures than the class: {own} against {others}.")
        less = later("On {name} you found fewer failures than the class: {own} against {others}.")
    else:
        more = later("On {name} you tended to score above the class: {own} against {others}.")
        less = later("On {name} you tended to score below the class: {own} against {others}.")
    found = tr(
        more if is_above else less,
        name=name_of(criterion),
        own=amount(criterion, standing.own),
        others=amount(criterion, standing.others),
    )
    return f"{found} {tr('Its guidance in the grid is worth reading again.')}"


def key(rows: list[Standing], grid: Grid) -> Iterator[str]:
    """To the table, for what it shows."""
    meanings = {
        "own": tr("The dot is your average."),
        "others": tr("The bar is the class’s, on the same items."),
        "distance": tr("Your gap is how far your answer was from a classmate’s, on average."),
        "others_distance": tr("The usual gap is the same between two classmates."),
        "reference_distance": tr("“Agreed” answers are those that the class settled on."),
    }
    for name, meaning in meanings.items():
        if any(getattr(row, name) is not None for row in rows):
            yield meaning
    if grid.has_rates:
        yield tr("On pass/fail criteria, an average is the share of failures.")
    with_gaps = (row for row in rows if row.items or row.reference_items)
    if not all(has_points(grid.criterion(row.criterion)) for row in with_gaps):
        yield tr("A gap in per cent is how often two answers differ.")


def pace(page: Feedback) -> str:
    own, others = page.median_seconds, page.others_seconds
    if own is None:
        return tr("Time is measured only in the rating window, so your answers have none.")
    sentences = [tr("You typically spent {time} on an item.", time=duration(own))]
    if others is not None:
        sentences.append(tr("Your classmates typically spent {time}.", time=duration(others)))
        if own * _UNUSUAL_PACE < others:
            sentences.append(tr("A second reading of both texts may show you more."))
        elif own > others * _UNUSUAL_PACE:
            sentences.append(tr("Care is welcome, and speed comes with practice."))
    return " ".join(sentences)


def contrast(found: Contrast, grid: Grid) -> str:
    criterion = grid.criterion(found.criterion)
    own = (
        later("{name}: you {answer}")
        if found.own.isdigit()
        else later("{name}: you chose “{answer}”")
    )
    parts = [tr(own, name=name_of(criterion), answer=cut(found.own, _LABEL))]
    if found.others_mean is not None and criterion.numbers and has_points(criterion):
        parts.append(tr("class {mean}", mean=amount(criterion, found.others_mean)))
    elif found.others_differing is not None:
        share = percent(found.others_differing)
        parts.append(tr("{share} of the class chose otherwise", share=share))
    if found.agreed is not None:
        parts.append(tr("agreed {answer}", answer=cut(found.agreed, _LABEL)))
    return ", ".join(parts) + "."
