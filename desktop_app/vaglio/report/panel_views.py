"""The tables and the chart of a comparison of panels."""

from collections.abc import Callable, Sequence
from functools import partial

from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr
from vaglio.domain.panels import Baseline, Closeness, Comparison, ErrorDifference, Given, PanelItem
from vaglio.domain.results import SIGNIFICANT, Agreement, Gap
from vaglio.report import agreement_wording, signatures, wording
from vaglio.report import panel_wording as words
from vaglio.report.drawing import Chart, Estimate
from vaglio.report.tables import Column, TextTable, figure, table_of
from vaglio.report.views import View
from vaglio.report.wording import criterion_name, interval, number

_METHOD = "interval:document jackknife"
_LISTED_ANSWERS = 8


def _panel() -> Column:
    return Column(tr("Panel"), lambda row: row.panel)


def roster(found: Comparison) -> TextTable:
    return table_of(
        found.panels,
        Column(tr("Panel"), lambda panel: panel.name),
        Column(tr("Role"), lambda panel: tr("reference") * (panel is found.panels[0])),
        figure(tr("Round"), lambda panel: panel.round.number),
        figure(tr("Raters"), lambda panel: panel.raters),
        figure(tr("Items rated"), lambda panel: panel.items),
        figure(tr("Items shared"), lambda panel: panel.shared),
        Column(tr("Answers"), lambda panel: tr("simulated") * panel.round.simulated),
    )


def gaps(found: Comparison) -> View:
    shown = partial(words.figure_text, found)
    table = table_of(
        found.rows,
        _panel(),
        Column(tr("Group"), lambda row: row.group or tr("All") * bool(found.grouped_by)),
        figure(tr("Items"), lambda row: row.items),
        figure(tr("Mean"), lambda row: shown(row.mean)),
        figure(tr("Reference’s mean"), lambda row: shown(row.reference_mean)),
        figure(tr("Gap"), lambda row: shown(row.gap)),
        section=lambda row: row.panel if found.grouped_by else row.baseline is None,
    )
    note = tr(
        "The gap is the distance between a panel’s mean and the reference’s. Errors in opposite "
        "directions cancel in it, so a small gap does not show agreement on single items."
    )
    if found.grouped_by:
        note += " " + tr("The gap for all groups is the sum of the groups’ gaps.")
    return View(table, [note], signatures.panels_signature(found))


def _error_columns(found: Comparison) -> list[Column]:
    def shown(name: str, row: Closeness) -> str:
        if name == "rho":
            return number(row.rho)
        return words.figure_text(found, getattr(row, name), row.criterion, signed=name == "bias")

    def bounds(name: str, row: Closeness) -> str:
        places = 2 if name == "rho" else words.decimals(found, row.criterion)
        return interval(getattr(row, f"{name}_low"), getattr(row, f"{name}_high"), places)

    headers = {"mae": tr("Error"), "bias": tr("Bias"), "rho": tr("Rank corr.")}
    return [
        figure(title, partial(cell, name))
        for name, header in headers.items()
        for title, cell in ((header, shown), (tr("95% interval"), bounds))
    ]


def _how_to_read_errors() -> str:
    return tr(
        "Error is the mean distance from the reference, item by item and criterion by criterion. "
        "Bias is above 0 where the panel’s values are higher. Rank correlation is Spearman’s. In "
        "brackets are the baselines, which need no reading of the texts."
    )


def errors(found: Comparison) -> View:
    rows = found.totals
    table = table_of(rows, _panel(), *_error_columns(found), section=lambda r: r.baseline is None)
    notes = [f"{_how_to_read_errors()} {words.withheld()}"]
    if all(row.baseline != Baseline.RANDOM for row in rows):
        notes.append(tr("On so fine a scale, guessing between the top two levels is no baseline."))
    estimates = [Estimate(row.panel, row.mae, row.mae_low, row.mae_high) for row in rows]
    reach = max(row.mae_high or row.mae for row in rows) or 1
    chart = Chart([("", estimates)], (0, reach), decimals=words.figure_decimals(found))
    return View(table, notes, signatures.panels_signature(found, _METHOD), chart)


def by_criterion(found: Comparison) -> View:
    table = table_of(
        found.by_criterion,
        Column(tr("Criterion"), lambda row: criterion_name(found.reference.grid, row.criterion)),
        _panel(),
        *_error_columns(found),
        section=lambda row: row.criterion,
    )
    note = f"{_how_to_read_errors()} {words.withheld()}"
    return View(table, [note], signatures.panels_signature(found, _METHOD))


def differences(found: Comparison) -> View:
    def finding(row: ErrorDifference) -> str:
        return row.closer or (tr("no test") if row.p is None else tr("not shown"))

    places = words.decimals(found)
    table = table_of(
        found.differences,
        _panel(),
        Column(tr("Against"), lambda row: row.other),
        figure(tr("Items"), lambda row: row.items),
        figure(tr("Difference"), lambda row: words.figure_text(found, row.value, signed=True)),
        figure(tr("95% interval"), lambda row: interval(row.low, row.high, places)),
        figure(tr("p (Holm)"), lambda row: wording.p_value(row.p_holm)),
        Column(tr("Closer"), finding),
        section=lambda row: row.baseline,
    )
    note = tr(
        "The first panel’s error minus the second’s, on what both and the reference rated. One is "
        "called closer if p is below {p} after Holm’s correction; the intervals are uncorrected.",
        p=SIGNIFICANT,
    )
    return View(table, [note], signatures.panels_signature(found, f"{_METHOD} | p:Holm"))


def agreement(found: Comparison) -> View:
    """A panel in which no item has two ratings takes one line."""
    rows: list[Agreement] = []
    for panel in found.panels:
        own = [row for row in found.agreement if row.panel == panel.name]
        rows += own if any(row.items for row in own) else own[-1:]

    def reading(row: Agreement) -> str:
        is_alone = row.gap == Gap.NO_SHARED_ITEMS
        return tr("No item has two ratings") if is_alone else agreement_wording.reading(row)

    def criterion(row: Agreement) -> str:
        key = row.criterion
        return criterion_name(found.reference.grid, key) if key else tr("All of these")

    table = table_of(
        rows,
        _panel(),
        Column(tr("Criterion"), criterion),
        Column(tr("Level"), lambda row: wording.level_name(row.level)),
        figure(tr("Alpha"), lambda row: number(row.alpha, 3)),
        figure(tr("95% interval"), lambda row: interval(row.low, row.high)),
        figure(tr("Raw"), lambda row: wording.percent(row.raw_agreement)),
        figure("AC1", lambda row: None if row.ac1 is None else number(row.ac1, 3)),
        figure(tr("Items"), lambda row: row.items),
        Column(tr("Reading"), reading),
        section=lambda row: row.panel,
    )
    note = tr(
        "Krippendorff’s alpha and raw agreement among each panel’s own raters, on the shared items "
        "and before arbitration. For a model that was asked several times, this is its stability."
    )
    method = signatures.agreement_method(found.agreement)
    return View(table, [note], signatures.panels_signature(found, method))


def _value(grid: Grid, key: str, given: Given | None) -> str:
    if given and given.value is None:
        return _answers(grid, key, given) if not given.arbitrated else tr("N/A")
    return number(given.value if given else None)


def _answers(grid: Grid, key: str, given: Given) -> str:
    """A few numbers in full, or else each option with how many chose it."""
    criterion = grid.criterion(key)
    names = {option.code: option.short_name for option in criterion.options}
    if len(given.answers) <= _LISTED_ANSWERS and set(given.answers) <= set(criterion.numbers):
        return " ".join(given.answers)
    counts = {code: given.answers.count(code) for code in dict.fromkeys(given.answers)}
    return ", ".join(names.get(code, code) + f" ×{n}" * (n > 1) for code, n in counts.items())


def _panel_columns(found: Comparison, cell: Callable[..., str]) -> list[Column]:
    return [figure(each.name, partial(cell, each.name)) for each in found.panels if each.shared]


def item_table(found: Comparison, items: Sequence[PanelItem]) -> View:
    grid = found.reference.grid
    table = table_of(
        [(item, key) for item in items for key in item.given],
        figure(tr("Item"), lambda row: str(row[0].item)),
        Column(tr("Original"), lambda row: row[0].place),
        Column(tr("System"), lambda row: row[0].system),
        Column(tr("Group"), lambda row: row[0].group),
        Column(tr("Criterion"), lambda row: criterion_name(grid, row[1])),
        *_panel_columns(found, lambda p, row: _value(grid, row[1], row[0].given[row[1]].get(p))),
        section=lambda row: row[0].item,
    )
    note = tr("Each panel’s mean, or its arbiter’s verdict. The first panel is the reference.")
    if grid.has_rates:
        note += " " + tr("On a pass/fail criterion it is the share of raters who failed the item.")
    return View(table, [note], signatures.panels_signature(found))


def one_item(found: Comparison, item: PanelItem) -> TextTable:
    """Each panel's value, with the answers behind it."""
    grid = found.reference.grid

    def cell(panel: str, key: str) -> str:
        if not (given := item.given[key].get(panel)):
            return wording.UNDEFINED
        answers = _answers(grid, key, given)
        if given.arbitrated:
            return tr(
                "{value}, arbitrated ({answers})", value=_value(grid, key, given), answers=answers
            )
        is_plain = given.value is None or grid.is_rate(key) or len(given.answers) == 1
        return answers if is_plain else f"{number(given.value)} ({answers})"

    columns = (column._replace(numeric=False) for column in _panel_columns(found, cell))
    name = Column(tr("Criterion"), lambda key: criterion_name(grid, key))
    return table_of(list(item.given), name, *columns)
