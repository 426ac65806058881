"""The grid in the report: in brief among the methods, and in full as an appendix."""

from functools import partial

from vaglio.domain.aids import Aid
from vaglio.domain.grid import Criterion, Outcome, Range, Scope, Tally
from vaglio.domain.i18n import language_name, quoted, tr
from vaglio.domain.rounds import Round
from vaglio.domain.tallies import band_name
from vaglio.report import wording
from vaglio.report.pages import Pages
from vaglio.report.study import Study
from vaglio.report.tables import Column, table_of


def grid_section(pages: Pages, study: Study) -> None:
    def options(criterion: Criterion) -> str:
        if criterion.range:
            return ", ".join([str(criterion.range), *(skip.label for skip in criterion.skips)])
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
    if scored := {c.label: c.range for c in grid.criteria if c.range}:
        pages.text(_on_scores(scored))
    failures = [(c, o) for c in grid.criteria for o in c.options if o.outcome == Outcome.FAIL]
    table = table_of(
        failures,
        Column(tr("Criterion"), lambda row: row[0].label),
        Column(tr("Option"), lambda row: row[1].label),
        Column(
            tr("Severity"), lambda row: row[1].severity and wording.severity_name(row[1].severity)
        ),
        Column(tr("Definition"), lambda row: row[1].description),
        section=lambda row: row[0].key,
    )
    pages.table(table, tr("What counts as a failure, and how severe it is."))


def _on_scores(scored: dict[str, Range]) -> str:
    text = tr(
        "Scores on a wide range are seldom equal, so their raw agreement is low even where raters "
        "concur: read alpha."
    )
    tolerated = (
        tr("On {name}, scores up to {n} apart are not a dispute.", name=name, n=scores.tolerance)
        for name, scores in scored.items()
        if scores.tolerance
    )
    return " ".join([text, *tolerated])


def on_aids(round: Round) -> str:
    """For the design of a round with rater files."""
    aids = round.design.aids
    if not aids:
        return tr("Raters had no reading aids.")
    said = {
        Aid.MARKS: tr("They could mark a passage, tie it to a criterion and add a note."),
        Aid.TITLES: tr("They could give paragraphs short titles."),
        Aid.FIND: tr("They could search both texts."),
        Aid.CHANGES: tr("Words that differ between the two texts were highlighted."),
        Aid.SWISS_HINTS: tr(
            "They were shown the automatic Swiss checks’ hints and suggested key terms. Shared "
            "hints can inflate agreement."
        ),
    }
    tallied = [criterion for criterion in round.grid.criteria if criterion.tally]
    said[Aid.MARKS] = " ".join([said[Aid.MARKS], *map(_on_tally, tallied)])
    if any(option.band for criterion in tallied for option in criterion.options):
        said[Aid.MARKS] += " " + tr("The matching options were named.")
    first = tr("All raters had the same reading aids in Vaglio’s window.")
    last = tr("No aid gave an answer, and paper and spreadsheets had none.")
    return " ".join([first, *(said[aid] for aid in aids), last])


def _on_tally(criterion: Criterion) -> str:
    name = criterion.label
    if criterion.tally == Tally.SHARE:
        return tr("For {name}, they saw the share of the original that they had marked.", name=name)
    return tr("For {name}, they saw how many passages they had marked.", name=name)


def grid_appendix(pages: Pages, study: Study) -> None:
    grid, has_marks = study.round.grid, Aid.MARKS in study.round.design.aids
    pages.appendix(tr("The grid as raters read it"))
    for instruction in grid.instructions:
        pages.text(instruction)
    for criterion in grid.criteria:
        pages.heading(criterion.label)
        pages.lead_in(criterion.question)
        if scores := criterion.range:
            pages.text(tr("A whole number from {low} to {high}.", **vars(scores)))
        options = table_of(
            criterion.worded,
            Column(tr("Code"), lambda option: option.code),
            Column(tr("Option"), lambda option: option.label),
            Column(tr("Description"), lambda option: option.description),
            *[Column(tr("Marked"), partial(band_name, criterion))] * has_marks,
        )
        pages.table(options)
        if has_marks and criterion.marking:
            pages.text(criterion.marking, "bullet", tr("To mark."))
        for point in criterion.guidance:
            pages.text(point, "bullet")
        for rule in criterion.rules:
            pages.text(rule, "bullet", tr("Rule."))
        for example in criterion.examples:
            pair = f"{quoted(example.source)} / {quoted(example.output)} " if example.source else ""
            pages.text(pair + example.note, "example", tr("Example."))
