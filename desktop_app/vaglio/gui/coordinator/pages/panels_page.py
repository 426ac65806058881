"""Panels against a reference: errors, gaps, agreement, and the items behind them."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from vaglio.actions.panels import compare_directions, panel_items
from vaglio.domain.i18n import tr, trn
from vaglio.domain.panels import Comparison, PanelItem, compared_rounds
from vaglio.domain.rounds import Round
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import Table, view_parts
from vaglio.gui.coordinator.forms import choices
from vaglio.gui.coordinator.page import Page, tabs
from vaglio.gui.coordinator.pages import panel_ways
from vaglio.gui.coordinator.pages.panel_items import ItemBrowser
from vaglio.gui.coordinator.pages.reference import reference_choice, reference_of
from vaglio.gui.widgets import Button, Notice, framed, label, literal, row
from vaglio.report import panel_views, panel_wording

_ERRORS, _GAPS, _CRITERIA, _AGREEMENT, _TABLE, _ITEMS, _ADD = range(7)


class PanelsPage(Page):
    key = "panels"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, tr("Panels"))
        self._parts: list[Comparison] = []  # One for each direction.
        self._items: list[PanelItem] | None = None
        self._keys: list[str] = []  # Empty for the default.
        self._reference: Round | None = None
        self._choice = row()
        self.criteria, self._menu = Button(""), QMenu(self)
        self.criteria.setMenu(self._menu)
        named = label(tr("Reference"), muted=True, wrap=False)
        self.direction = choices([], self._show)
        self.direction.setAccessibleName(tr("Direction"))
        self.direction.setFixedWidth(170)
        self._settings = framed(row(named, self._choice, self.direction, self.criteria), "bare")
        self.direction.hide()
        if (first := self.parts.itemAt(0)) and (header := first.layout()):
            header.addWidget(self._settings)
        names = [tr("Closeness"), tr("Gaps"), tr("By criterion"), tr("Agreement")]
        self.tabs = tabs([*names, tr("Full table"), tr("Items"), tr("Add a panel")], self._show)
        self.parts.insertWidget(1, self.tabs)

    def state(self) -> tuple[bool, str]:
        count = len(compared_rounds(self.desk.overview.rounds))
        compared = trn("{n} panel compared", "{n} panels compared", count)
        return count > 1, compared if count > 1 else tr("Experts, crowd or model")

    def build(self) -> None:
        earlier, reference = self._reference, reference_of(self.desk)
        self._reference, self._parts, self._items = reference, [], None
        for part in (self.tabs, self._settings):
            part.setVisible(bool(reference))
        if not reference:
            text = tr(
                "A panel is one kind of rater: experts, a class, a crowd or a model. Once two have "
                "rated the same items and their rounds are closed, this page shows how close they "
                "come."
            )
            self.body.fill(label(text), *panel_ways.ways(self, self.desk))
            return
        if not earlier or earlier.grid_digest != reference.grid_digest:
            self._keys = []
        if (old := self._choice.takeAt(0)) and (box := old.widget()):
            box.hide()
            box.deleteLater()
        self.reference = reference_choice(self.desk, reference)
        self._choice.addWidget(self.reference)
        self._offer_criteria(reference)
        self._show()

    def _offer_criteria(self, reference: Round) -> None:
        count = trn("{n} criterion", "{n} criteria", len(self._keys))
        self.criteria.setText((count if self._keys else tr("All criteria")) + "…")
        for old in self._menu.actions():
            self._menu.removeAction(old)
            old.deleteLater()  # It may still be inside its click.
        self._menu.addAction(tr("All criteria"), partial(self._choose, []))
        self._menu.addSeparator()
        for criterion in reference.grid.criteria:
            toggled = sorted(set(self._keys) ^ {criterion.key})
            action = self._menu.addAction(literal(criterion.label), partial(self._choose, toggled))
            action.setCheckable(True)
            action.setChecked(criterion.key in self._keys)

    def _choose(self, keys: list[str]) -> None:
        self._keys = keys
        self.build()

    def _show(self) -> None:
        """The items name systems, so they are read only once somebody asks for them."""
        tab, keys = self.tabs.currentIndex(), self._keys
        found = self._parts[self.direction.currentIndex()] if self._parts else None
        name, self._request = self._reference.panel if self._reference else None, None
        if tab == _ADD:
            self.body.fill(*panel_ways.ways(self, self.desk))
        elif not found:
            self.compute(
                lambda p, progress: compare_directions(p, name, criteria=keys, progress=progress),
                self._keep,
            )
        elif tab not in (_TABLE, _ITEMS):
            self.body.fill(*_figures(found, tab))
        elif self._items is None:
            self.compute(
                lambda p, progress: panel_items(p, name, criteria=keys, progress=progress),
                self._keep_items,
            )
        elif tab == _TABLE:
            table = view_parts([panel_views.item_table(found, found.own(self._items))])
            self.body.fill(*_simulated(found), *table)
        else:
            self.body.fill(
                *_simulated(found), ItemBrowser(found, found.own(self._items)), stretch=False
            )

    def _keep(self, parts: list[Comparison]) -> None:
        self._parts, chosen = parts, self.direction.currentData()
        self.direction.clear()
        for found in parts:
            self.direction.addItem(panel_wording.direction_title(found), found.direction)
        self.direction.setCurrentIndex(max(0, self.direction.findData(chosen)))
        self.direction.setVisible(len(parts) > 1)
        self._show()

    def _keep_items(self, items: list[PanelItem]) -> None:
        self._items = items
        self._show()


def _simulated(found: Comparison) -> list[QWidget]:
    return [label(panel_wording.simulated(found), 13, bold=True)] if found.simulated else []


def _figures(found: Comparison, tab: int) -> list[QWidget]:
    cautions = "\n".join(panel_wording.cautions(found))
    above = [*_simulated(found), *([Notice(cautions, "caution")] if cautions else [])]
    if tab != _ERRORS:
        view = {_GAPS: panel_views.gaps, _CRITERIA: panel_views.by_criterion}
        return [*above, *view_parts([view.get(tab, panel_views.agreement)(found)])]
    subject = tr("Mean error against “{name}”, with 95% intervals", name=found.reference.panel)
    return [
        Notice(" ".join([*panel_wording.findings(found), panel_wording.basis(found)])),
        *above,
        *view_parts([panel_views.errors(found)], subject=subject),
        label(tr("Differences in error"), 16, bold=True),
        *view_parts([panel_views.differences(found)]),
        label(tr("The panels"), 16, bold=True),
        label(" ".join(panel_wording.limits(found)), 13, muted=True),
        Table(panel_views.roster(found)),
    ]
