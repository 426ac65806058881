"""Views on screen: notes, charts, tables and signatures."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar, QWidget

from vaglio.domain.i18n import tr
from vaglio.gui.coordinator.chart_card import chart_cards, quiet_button
from vaglio.gui.coordinator.page import tabs
from vaglio.gui.coordinator.text_table import Table
from vaglio.gui.widgets import STRETCH, column, framed, label, row
from vaglio.report.views import View

__all__ = ["Table", "chart_cards", "measure_tabs", "view_parts", "with_copy_button"]

_CHART_LINES_ON_TOP = 40


def measure_tabs(chosen: Callable[[], object], *more: str) -> QTabBar:
    """In the order of `views.AGREEMENT`."""
    names = [tr("Alpha"), tr("Other coefficients"), tr("Pairs of raters"), tr("Each rater")]
    return tabs([*names, *more], chosen)


def with_copy_button(table: Table) -> QWidget:
    copy = row(STRETCH, quiet_button(tr("Copy the table"), table.copy))
    return framed(column(copy, table, gap=0), "bare")


def view_parts(
    views: Sequence[View], opened: Callable[[Any], object] | None = None, subject: str = ""
) -> list[QWidget]:
    """How to read them and any findings come once, above the first. Charts show `subject`."""
    how_to_read, *findings = dict.fromkeys(note for view in views for note in view.notes)
    if opened:
        how_to_read += " " + tr(
            "Click an underlined figure, or press Enter on it, to see its items."
        )
    parts: list[QWidget] = [label(how_to_read, 13, muted=True), *map(label, findings)]
    for view in views:
        table = Table(view.table, signature=view.signature)
        if opened:
            table.opened.connect(opened)
        title = ". ".join(filter(None, [subject, view.title]))
        chart, figures = chart_cards(view.chart, title, view.signature), with_copy_button(table)
        parts += [label(view.title, 16, bold=True)] if view.title else []
        is_long = view.chart and len(view.chart.lines) > _CHART_LINES_ON_TOP
        parts += [figures, *chart] if is_long else [*chart, figures]
    for text in filter(None, dict.fromkeys(view.signature for view in views)):
        parts.append(signature := label(text, 12, muted=True))
        signature.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return parts
