"""Figures in words, the same in the window, the terminal and the PDF."""

from collections.abc import Iterable

from vaglio.domain.errors import BadInput
from vaglio.domain.grid import Grid, Level, Scope, Severity
from vaglio.domain.i18n import day, figure, later, percent_sign, tr, trn
from vaglio.domain.importing import CorpusImport
from vaglio.domain.results import (
    SIGNIFICANT,
    Difference,
    is_unsettled,
)
from vaglio.domain.review import Basis, Case, Counted, Interest, Stake

UNDEFINED = "–"


def number(value: float | None, decimals: int = 2, *, signed: bool = False) -> str:
    if value is None:
        return UNDEFINED
    sign = "+" if signed and round(value, decimals) else ""
    return figure(value, f"{sign}z,.{decimals}f").replace("-", "−")


def out_of(part: int, whole: int) -> str:
    return f"{figure(part)} / {figure(whole)}"


def interval(low: float | None, high: float | None, decimals: int = 2) -> str:
    if low is None or high is None:
        return UNDEFINED
    return tr("{low} to {high}", low=number(low, decimals), high=number(high, decimals))


def percent(share: float | None) -> str:
    """100% and 0% are kept for all and none."""
    if share is None:
        return UNDEFINED
    sign, shown = (">", 0.99) if 0.995 <= share < 1 else ("", share)
    return "<" + figure(0.01, ".0%") if 0 < share <= 0.005 else sign + figure(shown, ".0%")


def percent_range(low: float | None, high: float | None) -> str:
    """Without the sign."""
    return "–".join(percent(share).removesuffix(percent_sign()) for share in (low, high))


def p_value(p: float | None) -> str:
    return "<" + number(0.001, 3) if p is not None and p < 0.001 else number(p, 3)


def moment(timestamp: str) -> str:
    return f"{day(timestamp)} {timestamp[11:16]} UTC"


def criterion_name(grid: Grid | None, key: str | None) -> str:
    if key is None:
        is_mixed = grid and all(map(grid.keys_in, Scope))
        return tr("All by segment") if is_mixed else tr("All criteria")
    if grid and key in list(Severity):
        return severity_name(Severity(key))
    return grid.criterion(key).label if grid else key


def severity_name(severity: Severity) -> str:
    return tr("Disqualifying") if severity == Severity.DISQUALIFYING else tr("To correct")


def basis_name(basis: Basis) -> str:
    return {
        Basis.AGREED: tr("agreed"),
        Basis.ONE_RATER: tr("one rater"),
        Basis.ARBITRATED: tr("arbitrated"),
        Basis.OPEN: tr("unsettled"),
        Basis.STALE: tr("unsettled again"),
    }[basis]


def counted_name(case: Case) -> str:
    return {
        Counted.FAILED: tr("failure"),
        Counted.UNDETERMINED: tr("undetermined"),
        Counted.PASSED: tr("no failure"),
        Counted.SCORED: number(case.value),
        None: "",
    }[case.counted]


def stake_name(interest: Interest) -> str:
    if interest.stake == Stake.CHOSE:
        return tr("chose {system}", system=interest.system)
    return tr("wrote the outputs of {system}", system=interest.system)


def level_name(level: Level) -> str:
    return {
        Level.NOMINAL: tr("nominal"),
        Level.ORDINAL: tr("ordinal"),
        Level.INTERVAL: tr("interval"),
        Level.RATIO: tr("ratio"),
    }[level]


def how_to_read_distributions() -> str:
    return tr("How often each option was chosen, over all ratings of a system’s outputs.")


def gap(row: Difference, value: float | None, grid: Grid, *, signed: bool = False) -> str:
    """On the row's measure: between rates, in percentage points."""
    if value is not None and grid.is_rate(row.measure):
        return number(100 * value, 0, signed=signed)
    return number(value, signed=signed)


def is_significant(row: Difference) -> bool:
    return row.p_holm is not None and row.p_holm < SIGNIFICANT


def finding(row: Difference, grid: Grid) -> str:
    if is_unsettled(row):
        return tr("Too many still open")
    if row.p_holm is None:
        return tr("No test possible")
    if not is_significant(row):
        return tr("Not shown to differ")
    higher = later("{system} fails more") if grid.is_rate(row.measure) else later("{system} higher")
    return tr(higher, system=row.system if row.value > 0 else row.other)


def no_differences() -> str:
    return tr(
        "Systems cannot be compared here. That needs two of them rated on the same originals, on "
        "a criterion whose options have numbers or outcomes. Controls are not compared."
    )


def import_outcome(outcome: CorpusImport) -> str:
    if outcome.findings:
        return str(BadInput(outcome.findings))
    corrected = tr(
        "Entries corrected or dropped: {n:,}. The corpus is version {version}. ",
        n=outcome.corrected or 0,
        version=outcome.version,
    )
    return ("" if outcome.corrected is None else corrected) + tr(
        "{originals} and {outputs}. Systems in the project: {systems}.",
        originals=trn("{n} new original", "{n} new originals", outcome.new_segments),
        outputs=trn("{n} new output", "{n} new outputs", outcome.new_outputs),
        systems=", ".join(outcome.systems) or tr("none"),
    )


def subset_written(path: object, segments: int) -> str:
    return trn(
        "Wrote {n} segment to “{path}”. Fill in “output” and “generated_at”, then import it.",
        "Wrote {n} segments to “{path}”. Fill in “output” and “generated_at”, then import it.",
        segments,
        path=path,
    )


def simulated_notice() -> str:
    return tr("This round holds simulated answers, so its figures measure nothing.")


def lacking_signs(signs: Iterable[str]) -> list[str]:
    """A warning, if a PDF's font lacks any."""
    warning = later(
        "The PDF’s font lacks {signs}. They are printed as code points, such as [U+4E2D]."
    )
    found = sorted(signs)
    return [tr(warning, signs=" ".join(found[:10]))] if found else []
