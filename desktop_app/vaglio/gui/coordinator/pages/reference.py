"""The panel that others are compared with, on screen and in the report."""

from PySide6.QtWidgets import QComboBox

from vaglio.domain.i18n import tr
from vaglio.domain.panels import compared_rounds, default_reference
from vaglio.domain.rounds import Round
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import choices


def reference_of(desk: Desk) -> Round | None:
    """The one chosen, here or for the report. None until two panels have closed."""
    rounds = compared_rounds(desk.overview.rounds)
    if len(rounds) < 2:
        return None
    return next((r for r in rounds if r.panel == desk.reference), default_reference(rounds))


def reference_choice(desk: Desk, reference: Round) -> QComboBox:
    def chosen() -> None:
        desk.reference = box.currentData()
        desk.changed.emit()

    box = choices(((r.panel, r.panel) for r in compared_rounds(desk.overview.rounds)), chosen)
    box.setCurrentIndex(box.findData(reference.panel))
    box.setAccessibleName(tr("Reference panel"))
    box.setFixedWidth(190)
    return box
