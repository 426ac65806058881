"""The report's figures: agreement, arbitration, results and replication."""

from dataclasses import replace

from vaglio.domain.i18n import tr
from vaglio.report import (
    agreement_tables,
    charts,
    interval_wording,
    panel_wording,
    prose,
    result_tables,
    result_views,
    review_tables,
    signatures,
    views,
    wording,
)
from vaglio.report.pages import Pages
from vaglio.report.study import Study


def agreement_section(pages: Pages, study: Study) -> None:
    pages.section(tr("Agreement"))
    if not study.has_overlap:
        pages.text(panel_wording.no_overlap(study.round, study.names_panel))
        return
    view = views.alpha(study.agreement, study.round)
    pages.text(f"{_on_agreement(study)} {view.notes[0]}")
    caption = tr(
        "Krippendorff’s alpha. Raw agreement is the share of equal pairs of ratings within an "
        "item, averaged over the items that have two ratings or more."
    )
    _figures(pages, view, caption, tr("Alpha with its 95% interval."))


def _on_agreement(study: Study) -> str:
    sentences = [tr("Agreement is Krippendorff’s alpha, at the level that the grid declares.")]
    sentences += interval_wording.alpha_methods({row.method for row in study.agreement})
    if study.has_verdicts:
        sentences.append(tr("It uses the raters’ own answers, from before any arbitration."))
    if study.results.rates:
        sentences.append(
            tr("On pass/fail criteria it compares outcomes, and leaves out “not applicable”.")
        )
    if any(row.criterion is None for row in study.agreement):
        sentences.append(
            tr(
                "“{name}” pools criteria, so differences between them can raise it.",
                name=wording.criterion_name(study.round.grid, None),
            )
        )
    return " ".join(sentences)


def _figures(pages: Pages, view: views.View, table_caption: str, chart_caption: str) -> None:
    title = f"{view.title}. " if view.title else ""
    if view.chart:
        pages.chart(view.chart, title + chart_caption)
    pages.table(view.table, title + table_caption, view.signature)
    for note in view.notes[1:]:
        pages.text(note, "bullet")


def arbitration_section(pages: Pages, study: Study) -> None:
    if study.has_verdicts:
        grid, state = study.round.grid, study.arbitration
        pages.section(tr("Arbitration"))
        pages.lead_in(_on_arbitration(study))
        caption = tr("Disputes. Any difference of option is one, “not applicable” included.")
        if any(criterion.range and criterion.range.tolerance for criterion in grid.criteria):
            caption += " " + tr("Scores within the grid’s tolerance of each other are not.")
        pages.table(review_tables.dispute_count_table(state.counts, grid), caption)
        caption = tr("The rules that the arbiter recorded for later cases.")
        pages.table(review_tables.rule_table(state.rules, grid), caption)


def _on_arbitration(study: Study) -> str:
    sentences = [
        tr("A verdict is the raters’ common answer, or else the arbiter’s."),
        prose.disputes(study),
    ]
    if (arbiters := len({arbiter.name for arbiter in study.arbitration.arbiters})) > 1:
        sentences.append(tr("There were {n} arbiters.", n=arbiters))
    kinds = {arbiter.joint for arbiter in study.arbitration.arbiters}
    if False in kinds:
        sentences.append(
            tr(
                "An arbiter had not been given the items to rate, and saw the raters’ answers in "
                "random order, with names of raters and systems blanked out."
            )
        )
    if True in kinds:
        sentences.append(tr("The raters met to settle disputes, in a file that named no system."))
    return " ".join(sentences)


def results_section(pages: Pages, study: Study) -> None:
    (found, short_names), round = result_views.abbreviated(study.results), study.round
    pages.section(tr("Results"))
    if short_names:
        legend = "; ".join(f"{short} = {name}" for name, short in short_names.items())
        pages.text(tr("Long names are shortened here: {legend}.", legend=legend))
    rates = tr("Failures among the items counted."), tr("Rates with their 95% intervals.")
    _part(pages, tr("Rates by severity"), result_views.severity_rates(found, round), *rates)
    _part(pages, tr("Rates by criterion"), result_views.criterion_rates(found, round), *rates)
    if found.means:
        captions = tr("Means by system."), tr("Means with their 95% intervals.")
        _part(pages, tr("Means"), [result_views.means(found, round)], *captions)
    if (chart := charts.distribution_chart(found.distributions, round.grid)).sections:
        pages.subsection(tr("Distribution of the answers"))
        pages.chart(chart, wording.how_to_read_distributions())
    _part(
        pages,
        tr("Differences between systems"),
        result_views.differences(found, round),
        tr("Paired differences: the first system minus the second."),
        tr("Paired differences with their 95% intervals."),
    )
    if not found.differences and len(study.corpus.runs) > 2:
        pages.text(wording.no_differences())


def _part(pages: Pages, title: str, found: list[views.View], table: str, chart: str) -> None:
    """Its notes come once, after the last table."""
    if found:
        pages.subsection(title)
        pages.lead_in(found[0].notes[0])
        for view in found[:-1]:
            _figures(pages, replace(view, notes=[]), table, chart)
        notes = dict.fromkeys(note for view in found for note in view.notes)
        _figures(pages, replace(found[-1], notes=list(notes)), table, chart)


def replication_section(pages: Pages, study: Study) -> None:
    if study.replications or study.round.grid.requirements.replication_days:
        pages.section(tr("Replication"))
        pages.text(_on_replication(study))
        for view in (
            views.replication(study.replications),
            views.self_agreement(study.self_agreement),
        ):
            pages.table(view.table, view.notes[0])
        table = agreement_tables.agreement_table(study.rerating.agreement, study.round.grid)
        pages.table(table, tr("Agreement between the raters of the replication round."))


def _on_replication(study: Study) -> str:
    if not study.replications:
        return tr("No system was run a second time, so variation between runs is not measured.")
    sentences = [
        tr("A subset of the corpus was generated again."),
        tr(
            "Outputs that changed: {changed:,}. Rated blind, with the same grid: {rated:,}. With a "
            "dispute still open: {disputed:,}.",
            **vars(study.rerating),
        ),
    ]
    sentences += (
        tr("Round {n} is still open, and does not count.", n=round.number)
        for round in study.replication_rounds
        if not round.closed_at
    )
    method = tr(
        "How often a verdict changed gives each system’s variance from run to run, and so the gap "
        "that chance could make between two of them; the table of differences shows it."
    )
    meaning = tr(
        "A gap that exceeds it would probably recur on these same texts. Whether it holds for "
        "other texts is what its p-value tests."
    )
    return " ".join([*sentences, method, prose.exceeding(study), meaning])


def figures_appendices(pages: Pages, study: Study) -> None:
    grid, signature = study.round.grid, signatures.signature(study.round)
    if study.has_overlap:
        pages.appendix(tr("Other coefficients of agreement"))
        view = views.coefficients(study.coefficients, study.round)
        pages.table(view.table, view.notes[0], signature)
    if study.item_means:
        pages.appendix(tr("Means by item"))
        pages.table(
            result_tables.item_table(study.item_means, grid), tr("Each output’s means."), signature
        )
