"""Calibration: what a class answered, what it agreed on, and whether that helped."""

from dataclasses import dataclass, field
from typing import NamedTuple

from vaglio.domain.marks import Mark

USUAL_ORIGINALS = 2


class Reference(NamedTuple):
    """The agreed option. A `reason` that `is_rule` joins the guidance of later rounds."""

    value: str
    reason: str = ""
    is_rule: bool = False


@dataclass(frozen=True)
class Topic:
    """An item to discuss, with no rater and no system. `discord` is from 0 to 1, by criterion."""

    item: int
    document: str
    segment: str | None
    source: str
    output: str
    votes: dict[str, dict[str, int]]  # By criterion and option.
    discord: dict[str, float]
    remarks: list[str] = field(default_factory=list)
    agreed: dict[str, Reference] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Progression:
    """Among the raters who voted both times. A `criterion` of None covers all of them."""

    criterion: str | None
    raters: int
    items: int
    alpha_before: float | None
    low_before: float | None
    high_before: float | None
    raw_before: float | None
    alpha_after: float | None
    low_after: float | None
    high_after: float | None
    raw_after: float | None


@dataclass(frozen=True)
class Training:
    """What a report tells of the rounds that came before a scored one."""

    originals: int  # Used for calibration, and so not scored.
    calibrated: int  # Raters of the scored round who took part.
    practised: int
    agreed: int
    controls: int
    progression: list[Progression]
