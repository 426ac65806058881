"""The report, section by section. Agreement comes before results, as it did in the study."""

from vaglio import __version__
from vaglio.domain.grid import Criterion, Scope
from vaglio.domain.i18n import language_name, tr
from vaglio.domain.progress import Progress
from vaglio.report import charts, prose, tables, views, wording
from vaglio.report.pages import Pages
from vaglio.report.study import Study
from vaglio.report.tables import Column, table_of


def render(study: Study, progress: Progress) -> tuple[bytes, list[str]]:
    """The PDF, and the signs that its font lacks."""
    pages = Pages()
    parts = (_opening, _corpus, _design, _grid, _agreement, _results, _limits, _signature)
    for part in (*parts, _instructions, _further_figures):
        progress(0, 0)
        part(pages, study)
    notice = tr("Simulated answers") if study.round.simulated else ""
    return pages.build(study.title, notice, progress), sorted(pages.typesetter.unprintable)


def _opening(pages: Pages, study: Study) -> None:
    pages.text(study.title, "title")
    subtitle = tr("Blind evaluation, round {n} · {date}", n=study.round.number, date=study.date)
    pages.text(subtitle, "subtitle")
    if study.round.simulated:
        pages.text(wording.simulated_notice(), "notice")
    pages.heading(tr("Summary"))
    for lead, text in prose.summary(study):
        pages.text(text, lead=lead)
    pages.contents()


def _corpus(pages: Pages, study: Study) -> None:
    pages.section(tr("Corpus"))
    pages.text(prose.corpus(study))
    caption = tr("The texts and their lengths. Characters include spaces.")
    pages.table(tables.corpus_table(study.corpus), caption)


def _design(pages: Pages, study: Study) -> None:
    pages.section(tr("Design"))
    for text in prose.design(study):
        pages.text(text)
    caption = tr("The raters, under codes. Active time is measured only in the rater's window.")
    pages.table(tables.status_table(study.raters, named=False), caption)


def _grid(pages: Pages, study: Study) -> None:
    def options(criterion: Criterion) -> str:
        shown = criterion.options
        if len(shown) == len(criterion.numbers) > 3:
            first, last = (f"{option.code} {option.label}" for option in (shown[0], shown[-1]))
            return f"{first} … {last}"
        return ", ".join(option.label for option in shown)

    grid = study.round.grid
    pages.section(tr("Grid"))
    text = tr(
        "Raters used the grid “{title}”, version {version}, in {language}. Appendix A gives it "
        "in full, as they read it.",
        title=grid.title,
        version=grid.version,
        language=language_name(grid.language),
    )
    pages.lead_in(f"{text} {grid.credit}")
    table = table_of(
        grid.criteria,
        Column(tr("Criterion"), lambda criterion: criterion.label),
        Column(tr("Question"), lambda criterion: criterion.question),
        Column(tr("Options"), options),
        Column(tr("Level"), lambda criterion: wording.level_name(criterion.level)),
        Column(tr("Scope"), lambda c: tr("document") if c.scope == Scope.DOCUMENT else None),
        section=lambda criterion: criterion.key,
    )
    pages.table(table, tr("The criteria."))


def _agreement(pages: Pages, study: Study) -> None:
    view = views.alpha(study.agreement, study.round)
    pages.section(tr("Agreement"))
    pages.text(f"{prose.agreement_method(study)} {view.notes[0]}")
    caption = tr(
        "Krippendorff’s alpha. Raw agreement is the share of equal pairs of ratings within an "
        "item, averaged over the items that have two ratings or more."
    )
    _figures(pages, view, caption, tr("Alpha with its 95% interval."))


def _figures(pages: Pages, view: views.View, table_caption: str, chart_caption: str) -> None:
    if view.chart:
        pages.chart(view.chart, chart_caption)
    pages.table(view.table, table_caption, view.signature)
    for note in view.notes[1:]:
        pages.text(note, "bullet")


def _results(pages: Pages, study: Study) -> None:
    found = study.results
    pages.section(tr("Results"))
    if found.means:
        view = views.means(found.means, study.round)
        pages.subsection(tr("Means"))
        pages.lead_in(view.notes[0])
        _figures(pages, view, tr("Means by system."), tr("Means with their 95% intervals."))
    pages.subsection(tr("Distribution of the answers"))
    chart = charts.distribution_chart(found.distributions, study.round.grid)
    pages.chart(chart, wording.how_to_read_distributions())
    if found.differences:
        view = views.differences(found.differences, study.round)
        pages.subsection(tr("Differences between systems"))
        pages.lead_in(view.notes[0])
        caption = tr("Paired differences: the first system minus the second.")
        _figures(pages, view, caption, tr("Paired differences with their 95% intervals."))
    elif len(study.corpus.runs) > 2:
        pages.text(wording.no_differences())


def _limits(pages: Pages, study: Study) -> None:
    pages.section(tr("Limits"))
    for limit in prose.limits(study):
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
        (tr("Raters excluded"), tr("none")),
        (tr("Seed of the allocation"), round.seed),
        (tr("Program"), f"Vaglio {__version__}"),
    ]
    pages.table(
        table_of(facts, Column(tr("What"), lambda f: f[0]), Column(tr("Value"), lambda f: f[1]))
    )
    journal = table_of(
        study.journal,
        Column(tr("When"), lambda entry: wording.moment(entry.at)),
        Column(tr("Event"), wording.event_name),
    )
    pages.table(journal, tr("The round’s journal."))


def _instructions(pages: Pages, study: Study) -> None:
    grid = study.round.grid
    pages.appendix(tr("The grid as raters read it"))
    for instruction in grid.instructions:
        pages.text(instruction)
    for criterion in grid.criteria:
        pages.heading(criterion.label)
        pages.lead_in(criterion.question)
        options = table_of(
            criterion.options,
            Column(tr("Code"), lambda option: option.code),
            Column(tr("Option"), lambda option: option.label),
            Column(tr("Description"), lambda option: option.description),
        )
        pages.table(options)
        for point in criterion.guidance:
            pages.text(point, "bullet")
        for example in criterion.examples:
            pair = f"“{example.source}” / “{example.output}” " if example.source else ""
            pages.text(pair + example.note, "example", tr("Example."))


def _further_figures(pages: Pages, study: Study) -> None:
    grid, signature = study.round.grid, wording.signature(study.round)
    pages.appendix(tr("Other coefficients of agreement"))
    view = views.coefficients(study.coefficients, study.round)
    pages.table(view.table, view.notes[0], signature)
    if study.item_means:
        pages.appendix(tr("Means by item"))
        pages.table(
            tables.item_table(study.item_means, grid), tr("Each output’s means."), signature
        )
