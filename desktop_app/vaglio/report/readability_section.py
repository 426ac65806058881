"""The report's section on readability."""

from vaglio.domain.i18n import tr
from vaglio.domain.readability import RoundReadability
from vaglio.report import readability_views as views
from vaglio.report.pages import Pages
from vaglio.report.tables import Column, TextTable, figure, table_of
from vaglio.report.wording import UNDEFINED, criterion_name, interval, number


def add_section(pages: Pages, found: RoundReadability | None) -> None:
    """Only where some text is Italian: sentence length alone does not earn a section."""
    if not found or not views.has_italian(found.texts):
        return
    pages.section(tr("Readability"))
    listed = [views.list_account(found.texts.word_list)] if found.texts.word_list else []
    pages.text(" ".join([views.rules(), *listed, *views.language_notes(found.texts)]))
    texts = views.texts(found.texts)
    pages.table(texts.table, texts.notes[0], texts.signature)
    columns = tr("“Output” uses the output’s measure, and “Change” its change from the original.")
    notes = [views.how_to_read_relations(), *[columns] * any(r.change for r in found.relations)]
    caption = " ".join([*notes, *views.withheld_notes(found.relations)])
    pages.table(_side_by_side(found), caption, views.relations_signature(found))


def _side_by_side(found: RoundReadability) -> TextTable:
    changes = {(r.direction, r.measure, r.criterion): r for r in found.relations if r.change}
    rows = [
        (row, changes.get((row.direction, row.measure, row.criterion)))
        for row in found.relations
        if not row.change
    ]
    is_mixed = len({row.direction for row in found.relations}) > 1

    def columns(side: int, header: str) -> list[Column]:
        return [
            figure(header, lambda r: number(r[side].rho, signed=True) if r[side] else UNDEFINED),
            figure(tr("95% interval"), lambda r: r[side] and interval(r[side].low, r[side].high)),
        ]

    return table_of(
        rows,
        Column(tr("Direction"), lambda r: r[0].direction if is_mixed else None),
        Column(tr("Measure"), lambda r: views.measure_name(r[0].measure)),
        Column(tr("Criterion"), lambda r: criterion_name(found.round.grid, r[0].criterion)),
        figure(tr("Items"), lambda r: r[0].items),
        *columns(0, tr("Output")),
        *(columns(1, tr("Change")) if changes else ()),
        section=lambda r: (r[0].direction, r[0].measure),
    )
