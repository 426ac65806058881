"""The report, section by section. Agreement comes before results, as it did in the study."""

from vaglio import __version__
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress
from vaglio.report import (
    panel_wording,
    readability_section,
    round_views,
    swiss_sections,
    wording,
)
from vaglio.report.corpus_sections import (
    corpus_section,
    generation_section,
    pseudonymisation_section,
    sendings_section,
)
from vaglio.report.design_sections import design_section, training_section
from vaglio.report.diagnostic_sections import exclusions_section, raters_section
from vaglio.report.grid_sections import grid_appendix, grid_section
from vaglio.report.limits import drafted_limits
from vaglio.report.pages import Pages
from vaglio.report.panel_sections import judges_section, panels_appendix, panels_section
from vaglio.report.result_sections import (
    agreement_section,
    arbitration_section,
    figures_appendices,
    replication_section,
    results_section,
)
from vaglio.report.study import Study
from vaglio.report.summary import summary
from vaglio.report.tables import Column, table_of


def render(study: Study, progress: Progress) -> tuple[bytes, list[str]]:
    """The PDF, and the signs that its font lacks."""
    pages = Pages()
    for part in (
        _opening,
        corpus_section,
        pseudonymisation_section,
        generation_section,
        design_section,
        training_section,
        grid_section,
        agreement_section,
        raters_section,
        arbitration_section,
        results_section,
        exclusions_section,
        _text_checks,
        panels_section,
        judges_section,
        replication_section,
        sendings_section,
        _limits,
        _signature,
        grid_appendix,
        figures_appendices,
        panels_appendix,
    ):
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


def _text_checks(pages: Pages, study: Study) -> None:
    readability_section.add_section(pages, study.readability)
    swiss_sections.add_section(pages, study.swiss)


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
