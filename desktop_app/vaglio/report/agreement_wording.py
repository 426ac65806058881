"""What alpha means, and why it can be missing or surprising."""

from collections.abc import Iterable, Sequence

from vaglio.domain.grid import Grid
from vaglio.domain.i18n import labelled, tr
from vaglio.domain.results import RELIABLE, TENTATIVE, Agreement, Gap
from vaglio.report.wording import criterion_name

_LOPSIDED = 0.8


def reading(row: Agreement) -> str:
    """Alpha against Krippendorff's two thresholds, qualified where its interval crosses one."""
    if row.alpha is None:
        return {
            Gap.NO_SHARED_ITEMS: tr("Undefined: no shared items"),
            Gap.ONE_ITEM: tr("Undefined: only one item"),
        }.get(row.gap or Gap.NO_VARIATION, tr("Undefined: no variation"))
    low, high = (-1, 1) if row.low is None or row.high is None else (row.low, row.high)
    if row.alpha >= RELIABLE:
        if low >= TENTATIVE:
            return tr("Reliable") if low >= RELIABLE else tr("Probably reliable")
        return tr("High, but uncertain")
    if row.alpha >= TENTATIVE:
        return tr("Tentative") if low >= TENTATIVE else tr("Tentative, uncertain")
    return tr("Low") if high < TENTATIVE else tr("Low, but uncertain")


def how_to_read_alpha() -> str:
    return tr(
        "Alpha is 1 when raters always agree and 0 when they agree only as often as chance would "
        "have it. From {reliable:.3f} ratings count as reliable, and from {tentative:.3f} they "
        "support tentative conclusions. “Uncertain” means that the 95% interval reaches across "
        "{tentative:.3f}, or that there is none.",
        reliable=RELIABLE,
        tentative=TENTATIVE,
    )


def low_criteria(rows: Sequence[Agreement]) -> list[str]:
    """The lowest first."""
    overall = [
        (r.alpha, r.criterion) for r in rows if r.criterion and not r.group and r.alpha is not None
    ]
    return [key for alpha, key in sorted(overall) if alpha < TENTATIVE]


def agreement_notes(rows: Sequence[Agreement], grid: Grid | None) -> list[str]:
    """Why a figure is missing or surprising, for all raters together."""
    overall = [row for row in rows if row.group is None]
    low = [row for row in overall if row.alpha is not None and row.alpha < TENTATIVE]
    lopsided = [row for row in low if (row.commonest_share or 0) >= _LOPSIDED]
    cases = [
        (
            lopsided,
            tr(
                "Nearly all ratings are the same, so raters would mostly agree by chance. Alpha "
                "counts only agreement beyond that, and can be near 0 while raw agreement is high."
            ),
        ),
        (
            [row for row in low if row not in lopsided and row.criterion],
            tr("Alpha is low. Raters may read the grid differently, or the items differ little."),
        ),
        (
            [row for row in overall if row.gap == Gap.NO_VARIATION],
            tr("Every rating is the same. Raters agree fully, but alpha needs some variation."),
        ),
        (
            [row for row in overall if row.gap == Gap.LITTLE_VARIATION],
            tr("There is too little variation for an interval."),
        ),
        (
            [row for row in overall if row.documents == 1 and row.method],
            tr("All items come from one document, and the interval holds for that one only."),
        ),
    ]
    return [
        note if len(found) == len(overall) else labelled(_names(found, grid), note)
        for found, note in cases
        if found
    ]


def _names(rows: Iterable[Agreement], grid: Grid | None) -> str:
    return ", ".join(criterion_name(grid, row.criterion) for row in rows)
