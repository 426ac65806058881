"""Items one by one: the texts, with each panel's answers and reasons."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from vaglio.domain.i18n import tr
from vaglio.domain.panels import Comparison, PanelItem
from vaglio.gui.coordinator.cases import name_list
from vaglio.gui.coordinator.figures import Table
from vaglio.gui.coordinator.page import Body
from vaglio.gui.reading import TextPair
from vaglio.gui.widgets import column, label, row
from vaglio.report import panel_views


class ItemBrowser(QWidget):
    def __init__(self, found: Comparison, items: Sequence[PanelItem]) -> None:
        super().__init__()
        # The items on which the panels differ most are the ones worth reading.
        items = sorted(items, key=lambda item: -item.discord(found.criteria))
        self._found, self._items = found, items
        self.list = name_list([f"{item.place} · {item.system}" for item in items], 220)
        self.pair, self._said = TextPair(found.reference.grid), Body()
        details = column(self.pair, self._said)
        details.setStretch(0, 1)
        details.setStretch(1, 1)
        order = label(tr("Largest differences first"), 13, muted=True, wrap=False)
        self.setLayout(row(column(order, self.list, gap=4), details))
        self.setMinimumHeight(400)
        self.list.selectionModel().currentChanged.connect(lambda: self._show())
        self.list.setCurrentIndex(self.list.model().index(0, 0))

    def _show(self) -> None:
        item = self._items[self.list.currentIndex().row()]
        self.pair.setVisible(bool(item.source or item.output))
        self.pair.show_texts(item.source, item.output)
        self._said.fill(Table(panel_views.one_item(self._found, item)), *_reasons(item))


def _reasons(item: PanelItem) -> Iterator[QWidget]:
    if not item.source and not item.output:
        yield label(tr("These ratings were imported without their texts."), muted=True)
    if not item.reasons:
        yield label(tr("Nobody gave a reason for this item."), muted=True)
    for panel, reasons in item.reasons.items():
        yield label(tr("Reasons from “{panel}”", panel=panel), bold=True)
        said = label("\n".join(f"• {reason}" for reason in reasons))
        said.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        yield said
