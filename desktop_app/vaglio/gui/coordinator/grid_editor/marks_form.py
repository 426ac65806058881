"""What raters mark for a criterion, and which option the marks match."""

from dataclasses import replace

from PySide6.QtWidgets import QBoxLayout, QWidget

from vaglio.domain import grid_kinds as kinds
from vaglio.domain.grid import Tally
from vaglio.domain.grid_checks import highest_tally
from vaglio.domain.grid_draft import Draft
from vaglio.domain.i18n import tr
from vaglio.domain.tallies import tally_name
from vaglio.gui.coordinator.forms import choices, fields
from vaglio.gui.coordinator.grid_editor import controls
from vaglio.gui.coordinator.grid_editor.draft_form import DraftForm
from vaglio.gui.widgets import STRETCH, column, elided, label, row

_NAME_WIDTH = 150


class MarksForm(DraftForm):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        criterion, offered = draft.criterion, [None, *Tally]
        marking = controls.line(
            *(tr("What to mark"), criterion.marking),
            lambda text, field: self.put(replace(draft.criterion, marking=text), field),
            tr("Optional, such as “Each error”"),
        )
        tally = choices(
            [(tally_name(each), None) for each in offered],
            lambda: self.reshape(
                kinds.with_tally(draft.criterion, offered[tally.currentIndex()]), tr("Tally")
            ),
        )
        tally.setAccessibleName(tr("Tally"))
        tally.setCurrentIndex(offered.index(criterion.tally))
        banded = criterion.scale if criterion.tally and not criterion.range else []
        hint = tr("In rounds with marks, raters see which option theirs match. They still answer.")
        section = controls.section(
            *(tr("Marks"), hint, fields((tr("What to mark"), marking), (tr("Tally"), tally))),
            *(self._band(criterion.options.index(option)) for option in banded),
        )
        self.setLayout(column(section))

    def _band(self, place: int) -> QBoxLayout:
        """0 stands for no number."""

        def typed(_: int, field: QWidget) -> None:
            now = self.draft.criterion
            band = tuple(filter(None, (least.value(), most.value()))) if least.value() else ()
            options = kinds.swapped(now.options, place, replace(now.options[place], band=band))
            most.setEnabled(bool(band))
            self.put(replace(now, options=options), field)

        criterion = self.draft.criterion
        option, ends = criterion.options[place], (0, highest_tally(criterion))
        name, values = option.short_name, (*option.band, 0, 0)
        least = controls.Number(tr("Least tally for {name}", name=name), values[0], ends, typed)
        most = controls.Number(tr("Highest tally for {name}", name=name), values[1], ends, typed)
        most.setEnabled(bool(option.band))
        for number in (least, most):
            number.setSpecialValueText("–")
            number.setSuffix("%" * (criterion.tally == Tally.SHARE))
        title = elided(" ".join(dict.fromkeys([name, option.label])), _NAME_WIDTH)
        title.setFixedWidth(_NAME_WIDTH)
        words = (label(word, muted=True, wrap=False) for word in (tr("At least"), tr("At most")))
        return row(title, next(words), least, next(words), most, STRETCH)
