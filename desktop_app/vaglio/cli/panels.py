"""The command that compares panels."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from vaglio.actions import projects
from vaglio.actions.panels import compare_directions, panel_items
from vaglio.cli.options import picked
from vaglio.cli.output import (
    print_heading,
    print_json,
    print_table,
    print_text,
    say,
    show_progress,
    warn,
)
from vaglio.domain import errors
from vaglio.domain.i18n import labelled, tr
from vaglio.domain.panels import Comparison, PanelItem
from vaglio.report import panel_views, panel_wording
from vaglio.report.views import View


def panels(options: Namespace) -> None:
    settings = picked(options, "reference", "criteria", "direction", "round")
    with projects.open_project(options.project) as project:
        parts = compare_directions(project, progress=show_progress, **settings)
        by_item = options.items or options.item is not None
        items = panel_items(project, progress=show_progress, **settings) if by_item else []
    warn(_cautions(parts))
    if parts[0].simulated:
        say(panel_wording.simulated(parts[0]))
    if options.item is not None:
        items = [item for item in items if item.item == options.item]
        if not (parts := [found for found in parts if found.own(items)]):
            raise errors.UnknownItem(number=options.item)
    if options.json:
        _print_json(options, parts, items)
    elif options.item is not None:
        _print_item(parts[0], items[0])
    else:
        for found in parts:
            if found.direction:
                print_heading(panel_wording.direction_title(found), spaced=found is not parts[0])
            if chosen := _chosen(options, found, items):
                print_table(chosen[1].table, chosen[1].notes, chosen[1].signature)
            else:
                _print_overview(found)


def _cautions(parts: Sequence[Comparison]) -> list[str]:
    """One that does not hold in every direction names its own."""
    said = {found.direction: list(panel_wording.cautions(found)) for found in parts}
    texts = (
        text if all(text in other for other in said.values()) else labelled(direction or "", text)
        for direction, own in said.items()
        for text in own
    )
    return list(dict.fromkeys(texts))


def _chosen(
    options: Namespace, found: Comparison, items: Sequence[PanelItem]
) -> tuple[Sequence[Any], View] | None:
    """The rows and the view that an option asks for."""
    if own := found.own(items):
        return own, panel_views.item_table(found, own)
    if options.by_criterion:
        return found.by_criterion, panel_views.by_criterion(found)
    if options.differences:
        return found.differences, panel_views.differences(found)
    if options.agreement:
        return found.agreement, panel_views.agreement(found)
    return None


def _print_json(
    options: Namespace, parts: Sequence[Comparison], items: Sequence[PanelItem]
) -> None:
    rows, extra = list[Any](), list[dict[str, object]]()
    for found in parts:
        own, view = _chosen(options, found, items) or (found.rows, panel_views.errors(found))
        place = {"reference": found.reference.panel, "direction": found.direction}
        rows += own
        extra += [{**place, "signature": view.signature, "simulated": found.simulated}] * len(own)
    print_json(rows, extra)


def _print_overview(found: Comparison) -> None:
    print_table(panel_views.roster(found), [panel_wording.basis(found)])
    gaps, view = panel_views.gaps(found), panel_views.errors(found)
    print_heading(tr("Gap between means"), spaced=True)
    print_table(gaps.table, gaps.notes)
    print_heading(tr("Error by item"), spaced=True)
    notes = [*view.notes, " ".join(panel_wording.findings(found))]
    print_table(view.table, notes, view.signature)


def _print_item(found: Comparison, item: PanelItem) -> None:
    grid = found.reference.grid
    print_heading(f"{item.place} · {item.system}", spaced=False)
    print_table(panel_views.one_item(found, item))
    texts = [(grid.source_label, item.source), (grid.output_label, item.output)]
    reasons = [(panel, "\n\n".join(said)) for panel, said in item.reasons.items()]
    for name, text in [*texts, *reasons]:
        if text:
            print_text(f"\n[{name}]\n{text}")
