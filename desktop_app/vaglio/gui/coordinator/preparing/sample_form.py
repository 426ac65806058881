"""Drawing a random sample, and seeing it before the rest is removed."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from vaglio.actions.handout import seed_or_new
from vaglio.actions.sampling import draw_sample
from vaglio.domain import limits
from vaglio.domain.corpus import Corpus
from vaglio.domain.errors import VaglioError
from vaglio.domain.grid import Scope
from vaglio.domain.i18n import tr
from vaglio.domain.preparation import Balance
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import Table
from vaglio.gui.coordinator.forms import Form, choices, fields
from vaglio.gui.coordinator.page import Body
from vaglio.gui.spoken import named
from vaglio.gui.widgets import Notice, label, row
from vaglio.report import clue_views, import_views

_USUAL_SIZE, _USUAL_SECTION = 8, 2_000


class SampleForm(Form):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, desk.jobs, tr("Draw a sample"), tr("Keep only this sample"))
        self._desk, corpus = desk, desk.overview.corpus
        self.count = QSpinBox(minimum=1, maximum=len(corpus.segments))
        self.count.setValue(min(_USUAL_SIZE, len(corpus.documents())))
        units = [tr("segments"), tr("whole documents"), tr("sections of about")]
        self.unit = choices(zip(units, ("", "documents", "sections"), strict=True), self._preview)
        named(self.unit, tr("What to draw"))
        self.unit.setCurrentIndex(bool(desk.overview.grid.keys_in(Scope.DOCUMENT)))
        self.characters = QSpinBox(maximum=limits.TEXT_CHARACTERS // 2)
        named(self.characters, tr("Length of a section"))
        self.characters.setSuffix(" " + tr("characters"))
        self.characters.setValue(_USUAL_SECTION)
        ways = [tr("None"), tr("By cell and document"), tr("By length")]
        self.balance = choices(zip(ways, map(str, Balance), strict=True), self._preview)
        self.balance.setCurrentIndex(self.balance.findData(str(Balance.CELL)))
        self.seed = QLineEdit(seed_or_new(None))
        self.seed.textEdited.connect(lambda: self._preview())
        for number in (self.count, self.characters):
            number.setKeyboardTracking(False)
            number.valueChanged.connect(lambda: self._preview())
        self._drawn = Body()
        hint = tr(
            "The other texts are removed; a backup keeps them. The report says how the sample was "
            "drawn, and gives its seed."
        )
        drawing = row(self.count, self.unit, self.characters)
        drawing.setStretch(1, 1)
        settings = (tr("Draw"), drawing), (tr("Balance"), self.balance), (tr("Seed"), self.seed)
        self.lay_out(label(hint, muted=True), fields(*settings), self._drawn)
        self.confirm.setDefault(False)
        self.resize(900, 640)
        self._preview()

    def _preview(self) -> None:
        unit = self.unit.currentData()
        self.characters.setEnabled(unit == "sections")
        draw = self._draw = partial(
            draw_sample,
            size=self.count.value(),
            balance=self.balance.currentData(),
            documents=unit == "documents",
            characters=self.characters.value() if unit == "sections" else None,
            seed=self.seed.text(),
        )
        self.confirm.setEnabled(False)
        self._desk.run(tr("Drawing…"), lambda p, _: draw(p, dry_run=True), self._show, self._stop)

    def _stop(self, error: VaglioError) -> None:
        self._drawn.fill(Notice(str(error), "danger"))
        self.confirm.setEnabled(False)

    def _show(self, drawn: Corpus) -> None:
        rows = import_views.original_rows(drawn)[:500]
        self._drawn.fill(
            Notice(clue_views.sampling_account(drawn.preparation.samplings[-1])),
            Table(import_views.row_table(rows, characters=200), most_rows=9),
        )
        self.confirm.setEnabled(True)

    def submit(self) -> None:
        draw = self._draw
        self.save(
            self._desk,
            lambda project, _: draw(project),
            lambda new: self._desk.say(clue_views.sampling_account(new.preparation.samplings[-1])),
            texts=True,
        )
