"""How the round was run, as the report tells it: who rated what, on what terms and how blind."""

from collections import Counter
from collections.abc import Iterator

from vaglio.domain.answers import Origin
from vaglio.domain.i18n import day, tr, trn
from vaglio.domain.rounds import Design, Way
from vaglio.report import clue_views, prose, round_views, training_views
from vaglio.report.grid_sections import on_aids
from vaglio.report.pages import Pages
from vaglio.report.study import Study


def design_section(pages: Pages, study: Study) -> None:
    pages.section(tr("Design"))
    for text in _paragraphs(study):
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


def _paragraphs(study: Study) -> Iterator[str]:
    round = study.round
    if round.design.way == Way.TABLE:  # Vaglio did not see how they were collected.
        yield f"{round_views.way_name(round)} {_cover(study)}"
        return
    yield f"{_allocation(study)} {_order(round.design)} {_cover(study)}"
    if conditions := " ".join(_conditions(study)):
        yield conditions
    if round.has_files:
        yield on_aids(round)
    yield " ".join(_blinding(study))
    if history := " ".join(_history(study)):
        yield history


def _allocation(study: Study) -> str:
    plan = study.round.design
    if plan.way == Way.MODEL:
        return tr("The model was given every item.")
    if plan.groups:
        sizes = Counter(rater.group or "" for rater in study.counted_raters if rater.answered)
        return tr(
            "Raters worked in {groups} (raters who answered: {sizes}). Each group saw every "
            "original once, with the systems in rotation.",
            groups=round_views.design_name(plan),
            sizes=", ".join(f"{group} {size}" for group, size in sorted(sizes.items())),
        )
    if plan.per_item:
        return tr(
            "Items were dealt at random, planned for {design} and even loads.",
            design=round_views.design_name(plan),
        )
    return tr("Every rater was given every item.")


def _order(plan: Design) -> str:
    if plan.way == Way.MODEL:
        return tr("Each was a conversation of its own.")
    if plan.same_order:
        return tr("Raters with the same items met them in the same order, drawn at random.")
    return tr("Each rater met the items in a random order of their own.")


def _blinding(study: Study) -> Iterator[str]:
    if study.round.has_files:
        yield tr(
            "A rater saw the original and one output side by side, in a file with no field for a "
            "system, a date or a source file."
        )
    else:
        yield round_views.way_name(study.round)
    yield prose.blinding(study)
    yield tr(
        "This round’s results by system stayed locked until it was closed, on {date}.",
        date=day(study.round.closed_at or study.date),
    )
    for number in study.unblinded_by:
        yield tr("Those of round {n}, on the same corpus, had been seen by then.", n=number)


def _history(study: Study) -> Iterator[str]:
    if study.interests or study.knows_interests or study.round.grid.requirements.raters_per_item:
        yield prose.independence(study)
    for number, version in study.earlier_grids:
        yield tr(
            "Round {n} came before, with version {version} of the grid; its answers "
            "are not used here.",
            n=number,
            version=version,
        )


def _conditions(study: Study) -> Iterator[str]:
    round = study.round
    if absent := [rater.code for rater in study.raters if rater.absent]:
        codes = ", ".join(absent)
        yield trn("{codes} was absent.", "{codes} were absent.", len(absent), codes=codes)
    if minutes := round.design.minutes:
        yield trn("The time limit was {n} minute.", "The time limit was {n} minutes.", minutes)
    if round.extra_minutes:
        yield trn(
            "It was extended by {n} minute for everyone.",
            "It was extended by {n} minutes for everyone.",
            round.extra_minutes,
        )
    for rater in study.raters:
        if more := rater.extra_minutes:
            yield trn(
                "{code} had {n} minute more.", "{code} had {n} minutes more.", more, code=rater.code
            )
    if on_paper := study.origins.get(Origin.PAPER):
        yield trn(
            "{n} answer was typed in from paper, with no time kept.",
            "{n} answers were typed in from paper, with no time kept.",
            on_paper,
        )
    if in_sheets := study.origins.get(Origin.SHEET):
        yield trn(
            "{n} answer was given in a spreadsheet, with no time kept.",
            "{n} answers were given in spreadsheets, with no time kept.",
            in_sheets,
        )
    if study.controls:
        yield trn(
            "Each rater also met {n} hidden control item with an agreed answer. It counts as a "
            "task below, and enters only the rater diagnostics.",
            "Each rater also met {n} hidden control items with agreed answers. They count as "
            "tasks below, and enter only the rater diagnostics.",
            study.controls,
        )


def _cover(study: Study) -> str:
    counts = sorted(raters for raters in study.ratings_by_item if raters)
    least, most = counts[0], counts[-1]
    text = (
        tr("Each rated item has answers from {least} to {most} raters.", least=least, most=most)
        if least < most
        else trn(
            "Each rated item has answers from {n} rater.",
            "Each rated item has answers from {n} raters.",
            most,
        )
    )
    unrated = study.ratings_by_item[0]
    none = trn("{n} item has no answer.", "{n} items have no answer.", unrated)
    return f"{text} {none}" if unrated else text


def training_section(pages: Pages, study: Study) -> None:
    if not study.training:
        return
    grid = study.round.grid
    pages.section(tr("Training"))
    pages.text(training_views.account(study.training))
    known = {None, *(criterion.key for criterion in grid.criteria)}
    rows = [row for row in study.training.progression if row.criterion in known]
    pages.table(training_views.progression_table(rows, grid), training_views.how_to_read())
