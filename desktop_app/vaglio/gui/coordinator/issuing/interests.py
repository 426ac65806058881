"""Recording who chose a system or wrote its outputs."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from vaglio.actions.interests import declare_interest
from vaglio.domain.i18n import tr
from vaglio.domain.review import Interest, Stake
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import Form, choices, fields
from vaglio.gui.coordinator.page import offer
from vaglio.gui.spoken import named
from vaglio.gui.widgets import STRETCH, Button, Part, label, row


def _sentence(interest: Interest) -> str:
    names = {"person": interest.person, "system": interest.system}
    if interest.stake == Stake.CHOSE:
        return tr("{person} chose {system}.", **names)
    return tr("{person} wrote the outputs of {system}.", **names)


def interest_parts(page: QWidget, desk: Desk) -> list[Part]:
    def remove(each: Interest) -> None:
        desk.change(
            tr("Saving…"),
            lambda p, _: declare_interest(p, each.person, each.stake, each.system, holds=False),
            lambda _: None,
        )

    text = tr(
        "Whoever chose a system or wrote its outputs should not judge it. Vaglio warns before "
        "they do, and the report says so."
    )
    record = Button(tr("Record someone…"), lambda: InterestForm(page, desk).open())
    lines = [
        row(
            label(_sentence(each), wrap=False),
            named(
                Button(tr("Remove"), partial(remove, each), "quiet"), tr("Remove"), _sentence(each)
            ),
            STRETCH,
        )
        for each in desk.overview.interests
    ]
    for line in lines:
        line.setContentsMargins(14, 0, 0, 0)
    return [offer(tr("Who has an interest"), text, record), *lines]


class InterestForm(Form):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, desk.jobs, tr("Record an interest"), tr("Record"))
        self._desk = desk
        self.person = QLineEdit(placeholderText=tr("As it would be written on a rater file"))
        stakes = (tr("Chose the system"), tr("Wrote its outputs"))
        self.stake = choices(zip(stakes, map(str, Stake), strict=True))
        self.system = choices((name, name) for name in desk.overview.corpus.systems)
        self.lay_out(
            fields(
                (tr("Name"), self.person), (tr("Interest"), self.stake), (tr("System"), self.system)
            )
        )

    def submit(self) -> None:
        facts = self.person.text(), self.stake.currentData(), self.system.currentData()
        self.save(self._desk, lambda project, _: declare_interest(project, *facts))
