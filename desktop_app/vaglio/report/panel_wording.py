"""What a comparison of panels shows, and what it rests on, in words."""

from collections.abc import Iterator

from vaglio.domain.i18n import quoted, tr, trn
from vaglio.domain.panels import (
    FEWEST_CLUSTERS,
    Baseline,
    Closeness,
    Comparison,
    ErrorDifference,
    Panel,
)
from vaglio.domain.results import Agreement, Gap
from vaglio.domain.rounds import Round
from vaglio.report.wording import criterion_name, interval, number

_FEW_DOCUMENTS = 20


def whose(round: Round) -> str:
    return tr("Panel “{panel}”, round {n}", panel=round.panel, n=round.number)


def is_alone(row: Agreement) -> bool:
    return row.gap == Gap.NO_SHARED_ITEMS and row.applies_agreement is None


def no_overlap(round: Round, named: bool) -> str:
    if named:
        return tr(
            "No item has two raters in the panel “{panel}”, so its agreement cannot be measured.",
            panel=round.panel,
        )
    return tr("No item has two raters, so agreement cannot be measured.")


def direction_title(found: Comparison) -> str:
    return tr("Direction {name}", name=found.direction) if found.direction else ""


def baseline_name(levels: str, is_rate: bool) -> str:
    """`levels` are the one or two numbers that it answers."""
    first, *second = levels.split()
    if second:
        scored = tr("({first} or {second} at random)", first=first, second=second[0])
        return tr("(pass or fail at random)") if is_rate else scored
    if is_rate:
        return tr("(always fail)") if float(first) else tr("(always pass)")
    return tr("(always {level})", level=first)


def is_rate(found: Comparison, key: str | None = None) -> bool:
    return found.reference.grid.is_rate(key or found.criteria[0])


def decimals(found: Comparison, key: str | None = None) -> int:
    """Of an interval. Shares of failures are often small, and a score of 0 to 100 needs few."""
    criterion = found.reference.grid.criterion(key or found.criteria[0])
    return 3 if criterion.is_pass_fail else 1 if max(criterion.numbers.values()) > 20 else 2


def figure_decimals(found: Comparison, key: str | None = None) -> int:
    return min(decimals(found, key) + 1, 3)


def figure_text(
    found: Comparison, value: float, key: str | None = None, *, signed: bool = False
) -> str:
    return number(value, figure_decimals(found, key), signed=signed)


def _names(found: Comparison, keys: list[str]) -> str:
    return ", ".join(criterion_name(found.reference.grid, key) for key in keys)


def _error(found: Comparison, row: Closeness) -> str:
    places = decimals(found)
    bounds = interval(row.mae_low, row.mae_high, places)
    return tr("{error} (95% interval: {bounds})", error=figure_text(found, row.mae), bounds=bounds)


def findings(found: Comparison) -> list[str]:
    """A panel is called closer only where the paired difference in error allows it."""
    totals = sorted((row for row in found.totals if not row.baseline), key=lambda row: row.mae)
    pairs = [row for row in found.differences if not row.baseline]
    wins = [(row.closer, _farther(row)) for row in pairs if row.closer]
    closest = [r for r in totals if sum(name == r.panel for name, _ in wins) == len(totals) - 1]
    best = (closest or totals)[0]
    facts = {"panel": best.panel, "reference": found.reference.panel, "error": _error(found, best)}
    if len(totals) == 1:
        said = [tr("Against “{reference}”, “{panel}” has a mean error of {error}.", **facts)]
    elif closest:
        said = [
            tr("“{panel}” comes closest to “{reference}”, with a mean error of {error}.", **facts)
        ]
    else:
        text = tr(
            "These data do not show which panel comes closest to “{reference}”. The smallest mean "
            "error is that of “{panel}”, {error}, but it is not shown to be below all the others.",
            **facts,
        )
        said = [text, *(tr("“{a}” is closer than “{b}”.", a=a, b=b) for a, b in wins)]
    said += _against_constant(found)
    if len(totals) > 1:
        gaps = (f"{quoted(row.panel)} {figure_text(found, row.gap)}" for row in totals)
        said.append(
            tr("The gaps between means, which are not tested: {gaps}.", gaps=", ".join(gaps))
        )
    return said


def _farther(row: ErrorDifference) -> str:
    return row.other if row.value < 0 else row.panel


def _against_constant(found: Comparison) -> Iterator[str]:
    constant = next(row for row in found.totals if row.baseline == Baseline.CONSTANT)
    yield tr(
        "The best constant answer {name} has an error of {error}.",
        name=constant.panel,
        error=figure_text(found, constant.mae),
    )
    rows = [row for row in found.differences if row.baseline]
    if better := [quoted(row.panel) for row in rows if row.closer and row.value < 0]:
        yield tr("Shown to do better than that: {names}.", names=", ".join(better))
    else:
        yield tr("No panel is shown to do better than that.")
    if worse := [quoted(row.panel) for row in rows if row.closer and row.value > 0]:
        yield tr("Shown to do worse: {names}.", names=", ".join(worse))


def simulated(found: Comparison) -> str:
    names = ", ".join(quoted(panel.name) for panel in found.panels if panel.round.simulated)
    return tr(
        "The answers of {names} are simulated, so their figures measure nothing.", names=names
    )


def basis(found: Comparison) -> str:
    items = trn("{n} shared item", "{n} shared items", found.panels[0].shared)
    facts = {"items": items, "criteria": _names(found, found.criteria)}
    if found.direction:
        facts["items"] = f"{items} ({found.direction})"
    text = tr("The comparison rests on {items}, and on these criteria: {criteria}.", **facts)
    shares = tr("An item’s value is the share of its raters who failed it, from 0 to 1.")
    return f"{text} {shares}" if is_rate(found) else text


def cautions(found: Comparison) -> Iterator[str]:
    """Whatever makes the panels less alike than the tables suggest."""
    rest = [c.key for c in found.reference.grid.criteria if c.key not in found.criteria]
    if rest and not found.is_subset:
        yield tr(
            "Left out of the totals, for another scale, scope or severity or for having no "
            "numbers: {names}.",
            names=_names(found, rest),
        )
    for round in found.unused:
        facts = {"n": round.number, "panel": round.panel}
        if round.closed_at:
            yield tr("Round {n} is left out: another round stands for “{panel}”.", **facts)
        else:
            yield tr("Round {n} (“{panel}”) is still open, and is left out.", **facts)
    for panel in found.panels:
        yield from _panel_cautions(found, panel)
    if len({row.n for row in found.totals}) > 1:
        yield tr(
            "The panels do not all cover the same items and criteria, so their gaps and errors "
            "are not like for like. The paired differences are."
        )
    if any(row.documents == 1 for row in found.totals):
        yield tr("Figures that rest on one document hold for that document only.")


def _panel_cautions(found: Comparison, panel: Panel) -> Iterator[str]:
    own, reference, name = panel.round, found.reference, panel.name
    if not panel.shared:
        yield tr("“{name}” shares no rated item with the reference, and has no figures.", name=name)
    if own.grid.version != reference.grid.version:
        yield tr(
            "“{name}” had version {own} of the grid, and the reference had version {other}.",
            name=name,
            own=own.grid.version,
            other=reference.grid.version,
        )
    elif own.grid_digest != reference.grid_digest:
        yield tr("“{name}” and the reference were given different arbiters’ rules.", name=name)
    if panel.unlike:
        yield tr(
            "The grid of “{name}” lacks these criteria, or has them on another scale: {names}.",
            name=name,
            names=_names(found, panel.unlike),
        )
    if panel.regrouped:
        yield tr(
            "“{name}” had other groups. The groups shown are those of “{other}”.",
            name=name,
            other=found.grouped_by,
        )
    if own.excluded:
        yield tr("Excluded from “{name}”: {codes}.", name=name, codes=", ".join(own.excluded))
    if panel.arbitrated:
        yield trn(
            "In “{name}”, {n} arbiter’s verdict stands for the raters’ answers.",
            "In “{name}”, {n} arbiter’s verdicts stand for the raters’ answers.",
            panel.arbitrated,
            name=name,
        )


def limits(found: Comparison) -> Iterator[str]:
    yield tr(
        "The panel “{name}” is taken as right, though it has errors of its own. The mean of many "
        "raters is steadier than one rater’s answer, which favours large panels.",
        name=found.reference.panel,
    )
    if min(row.documents for row in found.totals) < _FEW_DOCUMENTS:
        yield tr("With so few documents, panels that cannot be told apart may still differ.")


def withheld() -> str:
    return tr(
        "A dash marks what is undefined, or an interval withheld because there are fewer than {n} "
        "documents or too few of them vary.",
        n=FEWEST_CLUSTERS,
    )
