"""What the statistics return. None means undefined, and a `Gap` says why."""

from dataclasses import dataclass
from enum import StrEnum

from vaglio.domain.grid import Level

RELIABLE = 0.800
TENTATIVE = 0.667
SIGNIFICANT = 0.05
_MANY_OPEN = 0.05
BOOTSTRAP_SEED = 1
BOOTSTRAP_DRAWS = 4_000
CONTROLS = "(controls)"
"""Stands in the `sector` of a row about the control documents."""


class Gap(StrEnum):
    NO_SHARED_ITEMS = "no_shared_items"
    ONE_ITEM = "one_item"
    NO_VARIATION = "no_variation"
    LITTLE_VARIATION = "little_variation"


class Method(StrEnum):
    LOG_F = "log-F jackknife"
    JEFFREYS = "Jeffreys bootstrap"
    RAISED = "log-F jackknife with Jeffreys upper end"


@dataclass(frozen=True, kw_only=True)
class Agreement:
    """A `group` or `criterion` of None covers all of them."""

    panel: str | None = None
    group: str | None = None
    criterion: str | None = None
    level: Level
    alpha: float | None = None
    low: float | None = None
    high: float | None = None
    raw_agreement: float | None = None
    items: int = 0
    ratings: int = 0
    raters: int = 0
    documents: int = 0
    commonest_share: float | None = None
    prevalence: float | None = None
    ac1: float | None = None
    applies_agreement: float | None = None
    method: Method | None = None
    gap: Gap | None = None


@dataclass(frozen=True, kw_only=True)
class Coefficients:
    group: str | None = None
    criterion: str | None = None
    fleiss_kappa: float | None = None
    ac1: float | None = None
    ac1_se: float | None = None
    ac2: float | None = None
    ac2_se: float | None = None
    icc_1_1: float | None = None
    icc_1_k: float | None = None
    icc_2_1: float | None = None
    icc_2_k: float | None = None
    icc_3_1: float | None = None
    icc_3_k: float | None = None
    complete_items: int = 0


@dataclass(frozen=True, kw_only=True)
class PairKappa:
    criterion: str | None
    rater: str
    other: str
    items: int
    raw_agreement: float
    kappa: float | None
    kappa_linear: float | None
    kappa_quadratic: float | None


@dataclass(frozen=True, kw_only=True)
class RaterEffect:
    criterion: str | None
    rater: str
    items: int
    bias: float | None
    alpha_without: float | None


@dataclass(frozen=True, kw_only=True)
class Mean:
    """`n` is items. A `sector` of None covers all sectors, but never the controls."""

    system: str
    direction: str | None
    sector: str | None
    measure: str
    n: int
    count: int | None = None
    value: float | None
    low: float | None
    high: float | None
    ratings: int
    documents: int
    control: bool = False


@dataclass(frozen=True, kw_only=True)
class Rate(Mean):
    """`count` failures among `n` items. `undetermined` ones are in neither.

    Once those are settled, the rate will lie from `least` to `most`.
    """

    undetermined: int
    least: float | None
    most: float | None


@dataclass(frozen=True, kw_only=True)
class Difference:
    """`system` minus `other`, over the `n` originals on which both were rated.

    `variation` is the gap that generating again could make by itself; None if not measured.
    """

    system: str
    other: str
    direction: str | None
    measure: str
    n: int
    value: float
    low: float | None
    high: float | None
    p: float | None
    p_holm: float | None
    documents: int
    undetermined: int = 0  # Pairs that open disputes or missing answers keep out of `n`.
    variation: float | None = None
    exceeds_variation: bool | None = None


def is_unsettled(row: Rate | Difference) -> bool:
    """So many items are open that a figure over the others would mislead."""
    return row.undetermined > _MANY_OPEN * (row.n + row.undetermined)


@dataclass(frozen=True, kw_only=True)
class Distribution:
    system: str
    direction: str | None
    measure: str
    counts: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class ItemMeans:
    document: str
    segment: str | None
    system: str
    raters: int
    means: dict[str, float]


@dataclass(frozen=True)
class Results:
    means: list[Mean]
    rates: list[Rate]
    differences: list[Difference]
    distributions: list[Distribution]
    missing: dict[str, int]  # Segments for which a system has no output, though another has.
    later_digest: str = ""  # Of the later runs and their verdicts.
    arbitrated: int = 0  # Disputes whose verdict stands for the raters' answers.
