"""Panels compared with a reference panel. None means undefined or withheld."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from vaglio.domain.grid import Criterion, Scope
from vaglio.domain.names import folded
from vaglio.domain.results import SIGNIFICANT, Agreement
from vaglio.domain.rounds import Purpose, Round

FEWEST_CLUSTERS = 5
"""With fewer documents there is no interval."""
UNGROUPED = "(none)"
"""Stands in `group` or `direction` for items that have none where others do."""
_EXPERTS = {
    *("expert", "experts", "esperti", "esperte", "esperto", "esperta"),
    *("experte", "experten", "expertin", "expertinnen", "expertes", "fachleute"),
}


class Baseline(StrEnum):
    CONSTANT = "constant"
    RANDOM = "random"


def compared_rounds(rounds: Sequence[Round], preferred: int | None = None) -> list[Round]:
    """One closed main round for each panel: the `preferred` one, or else the latest."""
    closed = [round for round in rounds if round.purpose == Purpose.MAIN and round.closed_at]
    chosen = {folded(round.panel): round for round in closed}
    chosen |= {folded(round.panel): round for round in closed if round.number == preferred}
    return list(chosen.values())


def is_named(round: Round, rounds: Sequence[Round]) -> bool:
    """Whether its figures must say whose they are."""
    panels = [round.panel, *(each.panel for each in rounds if each.purpose == Purpose.MAIN)]
    return any(folded(panel) != "main" for panel in panels)


def default_reference(rounds: Sequence[Round]) -> Round:
    return next((round for round in rounds if folded(round.panel) in _EXPERTS), rounds[0])


def values_of(criterion: Criterion) -> dict[str, float]:
    """What each option counts as. A failure is 1, so that a mean is a share of failures."""
    if criterion.is_pass_fail:
        return {option.code: float(option.outcome == "fail") for option in criterion.scale}
    return criterion.numbers


def scale_of(criterion: Criterion) -> tuple[Scope, bool, tuple[float, ...]]:
    """Only criteria for which this is equal are compared between grids."""
    levels = tuple(sorted(set(values_of(criterion).values())))
    return criterion.scope, criterion.is_pass_fail, levels


def pool_of(criterion: Criterion) -> tuple[object, ...]:
    """Only criteria for which this is equal are averaged."""
    severities = frozenset(filter(None, (option.severity for option in criterion.options)))
    return *scale_of(criterion), severities


@dataclass(frozen=True, kw_only=True)
class Closeness:
    """A panel against the reference, over `n` pairs of an item and a criterion.

    A `group` or `criterion` of None covers all. That row's `gap` is the sum of the groups' gaps.
    """

    panel: str
    group: str | None = None
    criterion: str | None = None
    baseline: Baseline | None = None
    mean: float
    reference_mean: float
    gap: float
    mae: float
    mae_low: float | None
    mae_high: float | None
    bias: float
    bias_low: float | None
    bias_high: float | None
    rho: float | None
    rho_low: float | None
    rho_high: float | None
    n: int
    items: int
    documents: int


@dataclass(frozen=True, kw_only=True)
class ErrorDifference:
    """The error of `panel` minus that of `other`, where both and the reference have answered."""

    panel: str
    other: str
    baseline: Baseline | None = None  # What `other` is, if not a panel.
    value: float
    low: float | None
    high: float | None
    p: float | None
    p_holm: float | None = None
    n: int
    items: int

    @property
    def closer(self) -> str | None:
        if self.p_holm is None or self.p_holm >= SIGNIFICANT:
            return None
        return self.panel if self.value < 0 else self.other


@dataclass(frozen=True)
class Panel:
    round: Round
    raters: int
    items: int  # Those with any answer.
    shared: int  # With the reference; for the reference, with any panel.
    arbitrated: int
    unlike: list[str]  # Criteria that its grid lacks, or puts on another scale.
    regrouped: bool  # Whether its own groups differ from those of the comparison.

    @property
    def name(self) -> str:
        return self.round.panel


@dataclass(frozen=True)
class Comparison:
    """In one direction. `rows` and `differences` pool `criteria`; `by_criterion` has the rest."""

    direction: str | None
    panels: list[Panel]  # The reference first.
    criteria: list[str]
    rows: list[Closeness]
    by_criterion: list[Closeness]
    differences: list[ErrorDifference]
    agreement: list[Agreement]
    grouped_by: str | None  # The panel whose groups these are.
    unused: list[Round]  # Main rounds that are open, or that another of their panel stands for.
    is_subset: bool  # Whether the criteria were asked for.

    @property
    def reference(self) -> Round:
        return self.panels[0].round

    @property
    def simulated(self) -> bool:
        return any(panel.round.simulated for panel in self.panels)

    @property
    def totals(self) -> list[Closeness]:
        return [row for row in self.rows if row.group is None]

    def own(self, items: Sequence["PanelItem"]) -> list["PanelItem"]:
        return [item for item in items if item.direction == self.direction]


@dataclass(frozen=True)
class Given:
    """One panel's answers to one criterion of an item. `value` is their mean, or a verdict."""

    value: float | None
    answers: list[str]
    arbitrated: bool


@dataclass(frozen=True)
class PanelItem:
    """`given` is by criterion and then by panel, and `reasons` by panel."""

    item: int
    document: str
    segment: str | None
    system: str
    group: str | None
    direction: str | None
    source: str
    output: str
    given: dict[str, dict[str, Given]] = field(default_factory=dict)
    reasons: dict[str, list[str]] = field(default_factory=dict)

    @property
    def place(self) -> str:
        # Ratings that came with no documents have one for each segment, under its name.
        if self.document == self.segment and not self.source:
            return self.document
        return " / ".join(filter(None, [self.document, self.segment]))

    def discord(self, criteria: Sequence[str]) -> float:
        """The distance from the highest panel to the lowest, summed over these criteria."""
        by_panel = (self.given.get(key, {}).values() for key in criteria)
        values = ([g.value for g in given if g.value is not None] for given in by_panel)
        return sum(max(own) - min(own) for own in values if own)
