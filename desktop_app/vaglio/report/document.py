"""The report, section by section. Agreement comes before results, as it did in the study."""

from dataclasses import replace

from vaglio import __version__
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress
from vaglio.report import (
    agreement_tables,
    charts,
    clue_views,
    judge_views,
    panel_wording,
    prose,
    pseudonym_views,
    readability_section,
    result_tables,
    result_views,
    review_tables,
    round_views,
    sending_views,
    signatures,
    swiss_sections,
    tables,
    training_views,
    views,
    wording,
)
from vaglio.report.diagnostic_sections import exclusions_section, raters_section
from vaglio.report.grid_sections import grid_appendix, grid_section
from vaglio.report.limits import drafted_limits
from vaglio.report.pages import Pages
from vaglio.report.panel_sections import panels_appendix, panels_section
from vaglio.report.study import Study
from vaglio.report.summary import summary
from vaglio.report.tables import Column, table_of

_PROVENANCES = 40


def render(study: Study, progress: Progress) -> tuple[bytes, list[str]]:
    """The PDF, and the signs that its font lacks."""
    pages = Pages()
    study_parts = (
        _opening,
        _corpus,
        _pseudonymisation,
        _generation,
        _design,
        _training,
        grid_section,
        _agreement,
        raters_section,
        _arbitration,
    )
    findings = (
        _results,
        exclusions_section,
        _text_checks,
        panels_section,
        _judges,
        _replication,
        _sendings,
        _limits,
        _signature,
    )
    for part in (*study_parts, *findings, grid_appendix, _further_figures, panels_appendix):
        progress(0, 0)
        part(pages, study)
    notice = tr("Simulated answers") if study.round.simulated else ""
    return pages.build(study.title, notice, progress), sorted(pages.typesetter.unprintable)


def _opening(pages: Pages, study: Study) -> None:
    pages.text(study.title, "title")
    subtitle = tr("Blind evaluation, round {n} · {date}", n=study.round.number, date=study.date)
    if study.names_panel:
        whose = panel_wording.whose(study.round)
        subtitle = tr("Blind evaluation · {whose} · {date}", whose=whose, date=study.date)
    pages.text(subtitle, "subtitle")
    if study.round.simulated:
        pages.text(wording.simulated_notice(), "notice")
    pages.heading(tr("Summary"))
    for lead, text in summary(study):
        pages.text(text, lead=lead)
    pages.contents()


def _corpus(pages: Pages, study: Study) -> None:
    pages.section(tr("Corpus"))
    drawn = map(clue_views.sampling_account, study.preparation.samplings)
    pages.text(" ".join([prose.corpus(study), *drawn]))
    caption = tr("The texts and their lengths. Characters include spaces.")
    if any(row.direction or row.sector for row in study.coverage):
        view = views.coverage(study.coverage)
        pages.table(view.table, f"{tr('Coverage.')} {view.notes[0]}")
    if any(row.characters for row in study.corpus.runs):  # Imported ratings may have no texts.
        pages.table(review_tables.corpus_table(study.corpus), caption)
    if any(study.provenances):
        found = sorted(study.provenances.items(), key=lambda entry: -entry[1])
        rest = [(tr("(all others)"), sum(n for _, n in found[_PROVENANCES:]))]
        table = table_of(
            found[:_PROVENANCES] + rest * (len(found) > _PROVENANCES),
            Column(tr("Provenance"), lambda entry: entry[0] or tr("(not recorded)")),
            tables.figure(tr("Segments"), lambda entry: entry[1]),
        )
        pages.table(table, tr("Where the originals come from."))


def _pseudonymisation(pages: Pages, study: Study) -> None:
    found = study.pseudonymisation
    if found.at or study.round.grid.confidential:
        pages.subsection(tr("Pseudonymisation"))
        pages.text(pseudonym_views.account(found))
        pages.table(pseudonym_views.kind_table(found), tr("The kinds of identifier replaced."))


def _text_checks(pages: Pages, study: Study) -> None:
    readability_section.add_section(pages, study.readability)
    swiss_sections.add_section(pages, study.swiss)


def _sendings(pages: Pages, study: Study) -> None:
    sending_views.add_section(pages, study.sendings)


def _judges(pages: Pages, study: Study) -> None:
    if study.judges:
        pages.section(tr("A model as judge"))
    for facts in study.judges:
        pages.text(" ".join(judge_views.sentences(facts)))
        if facts.stability:
            caption = tr("Agreement between the repeats of “{panel}”.", **vars(facts.status.judge))
            pages.table(judge_views.stability_table(facts), caption)


def _generation(pages: Pages, study: Study) -> None:
    is_recorded = any(run.started or any(run.parameters) for run in study.runs)
    if is_recorded or study.round.grid.requirements.generation_hours:
        pages.section(tr("Generation"))
        caption = tr("Each run, with its time and its parameters as they were recorded.")
        pages.table(review_tables.run_table(study.runs, in_full=True), caption)


def _design(pages: Pages, study: Study) -> None:
    pages.section(tr("Design"))
    for text in prose.design(study):
        pages.text(text)
    caption = tr("The raters, under codes. Active time is measured only in the rater's window.")
    pages.table(round_views.status_table(study.raters, named=False), caption)
    if kinds := study.preparation.clean_ups:
        pages.subsection(tr("Clean-ups before rating"))
        pages.lead_in(
            tr("These were applied to all systems alike. The project keeps the raw texts.")
        )
        for kind in kinds:
            pages.text(clue_views.clean_up_name(kind), "bullet", f"{clue_views.kind_name(kind)}.")
        caption = tr("The outputs that were edited. The export “edits” has each before and after.")
        pages.table(clue_views.edit_table(study.edits), caption)


def _training(pages: Pages, study: Study) -> None:
    if study.training:
        training_views.add_section(pages, study.training, study.round.grid)


def _agreement(pages: Pages, study: Study) -> None:
    pages.section(tr("Agreement"))
    if not study.has_overlap:
        pages.text(panel_wording.no_overlap(study.round, study.names_panel))
        return
    view = views.alpha(study.agreement, study.round)
    pages.text(f"{prose.agreement_method(study)} {view.notes[0]}")
    caption = tr(
        "Krippendorff’s alpha. Raw agreement is the share of equal pairs of ratings within an "
        "item, averaged over the items that have two ratings or more."
    )
    _figures(pages, view, caption, tr("Alpha with its 95% interval."))


def _figures(pages: Pages, view: views.View, table_caption: str, chart_caption: str) -> None:
    title = f"{view.title}. " * bool(view.title)
    if view.chart:
        pages.chart(view.chart, title + chart_caption)
    pages.table(view.table, title + table_caption, view.signature)
    for note in view.notes[1:]:
        pages.text(note, "bullet")


def _arbitration(pages: Pages, study: Study) -> None:
    if study.has_verdicts:
        grid, state = study.round.grid, study.arbitration
        pages.section(tr("Arbitration"))
        pages.lead_in(prose.arbitration(study))
        caption = tr("Disputes. Any difference of option is one, “not applicable” included.")
        if any(criterion.range and criterion.range.tolerance for criterion in grid.criteria):
            caption += " " + tr("Scores within the grid’s tolerance of each other are not.")
        pages.table(review_tables.dispute_count_table(state.counts, grid), caption)
        caption = tr("The rules that the arbiter recorded for later cases.")
        pages.table(review_tables.rule_table(state.rules, grid), caption)


def _results(pages: Pages, study: Study) -> None:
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
        *(pages, tr("Differences between systems"), result_views.differences(found, round)),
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


def _replication(pages: Pages, study: Study) -> None:
    if study.replications or study.round.grid.requirements.replication_days:
        pages.section(tr("Replication"))
        pages.text(prose.replication(study))
        for view in (
            views.replication(study.replications),
            views.self_agreement(study.self_agreement),
        ):
            pages.table(view.table, view.notes[0])
        table = agreement_tables.agreement_table(study.rerating.agreement, study.round.grid)
        pages.table(table, tr("Agreement between the raters of the replication round."))


def _limits(pages: Pages, study: Study) -> None:
    pages.section(tr("Limits"))
    for limit in drafted_limits(study):
        pages.text(limit, "bullet")
    if own := list(filter(str.strip, study.round.own_limits.splitlines())):
        pages.heading(tr("Added by the coordinator"))
        for limit in own:
            pages.text(limit, "bullet")


def _signature(pages: Pages, study: Study) -> None:
    round = study.round
    pages.section(tr("Signature"))
    pages.lead_in(
        tr(
            "The same project gives the same figures. These SHA-256 digests identify what they "
            "rest on; the line under each table repeats their first characters."
        )
    )
    facts = [
        (tr("Originals"), round.corpus_digest),
        (tr("Outputs and their systems"), round.items_digest),
        (tr("Grid"), round.grid_digest),
        (tr("Answers"), round.closure_digest),
        *[(tr("Arbitration"), round.arbitration_digest)] * bool(round.arbitration_digest),
        *(
            (tr("Answers of round {n}", n=again.number), again.closure_digest)
            for again in study.replication_rounds
            if again.closed_at
        ),
        (tr("Raters excluded"), ", ".join(round.excluded) or tr("none")),
        (tr("Seed of the allocation"), round.seed),
        (tr("Program"), f"Vaglio {__version__}"),
    ]
    pages.table(
        table_of(facts, Column(tr("What"), lambda f: f[0]), Column(tr("Value"), lambda f: f[1]))
    )
    journal = table_of(
        study.journal,
        Column(tr("When"), lambda entry: wording.moment(entry.at)),
        Column(tr("Event"), round_views.event_name),
    )
    pages.table(journal, tr("The round’s journal."))


def _further_figures(pages: Pages, study: Study) -> None:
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
