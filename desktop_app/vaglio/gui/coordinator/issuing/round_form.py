"""Starting a round of any kind."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import Any

from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QLayout,
    QLineEdit,
    QRadioButton,
    QSpinBox,
    QWidget,
)

from vaglio.actions import issuing, round_aids
from vaglio.actions.projects import Project
from vaglio.domain import limits
from vaglio.domain.aids import Aid, aid_name
from vaglio.domain.errors import VaglioError
from vaglio.domain.files import unused_path
from vaglio.domain.i18n import figure, labelled, tr, trn
from vaglio.domain.names import first_few
from vaglio.domain.progress import Progress
from vaglio.domain.rounds import Issue, Purpose, usual_aids
from vaglio.domain.training import USUAL_ORIGINALS
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import accepts_named, choices, fields
from vaglio.gui.coordinator.issuing.rater_forms import RatersForm
from vaglio.gui.widgets import STRETCH, column, label, row

_USUAL_MINUTES, _MOST_CONTROLS = 90, 99


class Kind(StrEnum):
    """But for the first, these are the names of `start_round`'s arguments."""

    MAIN = "main"
    REPLICATION = "replication"
    CALIBRATION = "calibration"
    SECOND_VOTE = "second_vote"
    PRACTICE = "practice"


def _number(value: int, most: int, when: QCheckBox | QRadioButton) -> QSpinBox:
    number = QSpinBox(minimum=1, maximum=most)
    number.setValue(value)
    number.setFixedWidth(70)
    number.setEnabled(when.isChecked())
    when.toggled.connect(number.setEnabled)
    return number


class RoundForm(RatersForm):
    def __init__(self, parent: QWidget, desk: Desk, kind: Kind = Kind.MAIN) -> None:
        overview, self._kind, self._allow_named = desk.overview, kind, False
        titles = {
            Kind.CALIBRATION: (tr("Issue calibration files"), tr("calibration")),
            Kind.SECOND_VOTE: (tr("Issue files for a second vote"), tr("second vote")),
            Kind.PRACTICE: (tr("Issue practice files"), tr("practice")),
        }
        usual = tr("Issue rater files"), tr("round {n}", n=len(overview.rounds) + 1)
        title, name = titles.get(kind, usual)
        folder = unused_path(desk.path.parent / f"{desk.path.stem} - {name}")
        super().__init__(parent, desk, title, folder)
        self._add_options()
        self._tally = label("", 13, muted=True)
        options = self._option_fields(is_scored=kind not in titles)
        self.names.setMinimumHeight(260)
        raters = column(label(tr("Raters"), bold=True), self.names, self._tally, gap=6)
        sides = row(raters, column(options, STRETCH), gap=22)
        sides.setStretch(0, 1)
        self.lay_out(sides, fields((tr("Folder"), self.place)))
        self.setMinimumWidth(900)
        for changed in (self.names.textChanged, self.in_groups.toggled, self.groups.valueChanged):
            changed.connect(lambda: self._count())
        follows_training = overview.round and overview.round.is_training
        took_part = (r for r in overview.raters if r.file and (r.answered or follows_training))
        self.names.setPlainText("".join(f"{each.rater}\n" for each in took_part))
        if kind == Kind.REPLICATION and overview.main:
            self.panel.setText(overview.main.panel)

    def _option_fields(self, *, is_scored: bool) -> QLayout:
        """Only those that mean something for this kind of round."""
        overview, is_main = self.desk.overview, self._kind == Kind.MAIN
        has_training = any(round.is_training for round in overview.rounds)
        has_rules = has_training or any(round.arbitration_digest for round in overview.rounds)
        controls = row(self.hides, STRETCH, self.controls)
        rows: list[tuple[object, str, QWidget | QLayout]] = [
            (self._kind == Kind.CALIBRATION, tr("Texts"), self._texts),
            (is_scored, tr("Who rates what"), self._designs),
            (True, tr("Order"), self.same_order),
            (True, tr("Time limit"), row(self.timed, STRETCH, self.minutes)),
            (True, tr("Window"), self.full_screen),
            (True, tr("Reading aids"), self._offer_aids()),
            (is_main and has_training, tr("Hidden controls"), controls),
            (is_main and overview.corpus.later_runs(), tr("Runs"), self.all_runs),
            (has_rules, tr("Rules"), self.rules),
            (is_scored, tr("Panel’s name"), self.panel),
        ]
        return fields(*((name, field) for is_shown, name, field in rows if is_shown))

    def _add_options(self) -> None:
        corpus = self.desk.overview.corpus
        self.everyone = QRadioButton(tr("Everyone rates everything"))
        self.everyone.setChecked(True)
        self.everyone.setMinimumHeight(28)
        self.in_groups = QRadioButton(tr("Groups, each seeing every original once:"))
        self.groups = _number(len(corpus.systems), limits.GROUPS, self.in_groups)
        self.shared = QRadioButton(tr("Shared out, with this many raters for each item:"))
        self.per_item = _number(2, limits.RATERS, self.shared)
        self._designs = column(
            row(self.everyone),
            row(self.in_groups, STRETCH, self.groups),
            row(self.shared, STRETCH, self.per_item),
            gap=4,
        )
        self.originals = QSpinBox(minimum=1, maximum=len(corpus.segments))
        self.originals.setValue(USUAL_ORIGINALS)
        named = ((tr("The document {name}", name=name), name) for name in corpus.documents())
        self.document = choices(
            [(tr("Originals drawn at random:"), None), *named],
            lambda: self.originals.setEnabled(not self.document.currentData()),
        )
        self._texts = row(self.document, self.originals)
        self._texts.setStretch(0, 1)
        self.same_order = QCheckBox(tr("The same for raters with the same items"))
        self.timed = QCheckBox(tr("Limit each rater to this many minutes:"))
        self.minutes = _number(_USUAL_MINUTES, limits.MINUTES, self.timed)
        self.full_screen = QCheckBox(tr("Fills the rater’s screen"))
        self.hides = QCheckBox(tr("Mix in this many items with an agreed answer:"))
        self.controls = _number(1, _MOST_CONTROLS, self.hides)
        self.panel = QLineEdit(placeholderText=tr("Optional"))
        self.rules = QCheckBox(tr("Show those that the class or an arbiter recorded"))
        self.rules.setChecked(True)
        self.all_runs = QCheckBox(tr("Rate later runs too, as if they were systems"))

    def _offer_aids(self) -> QLayout:
        """Those that suit the corpus, set as in the round that this one repeats."""
        overview = self.desk.overview
        firsts = [r for r in overview.rounds if r.purpose == Purpose.CALIBRATION and not r.parent]
        repeated = {
            Kind.REPLICATION: overview.main,
            Kind.SECOND_VOTE: firsts[-1] if firsts else None,
        }
        usual = usual_aids(repeated.get(self._kind))
        unsuited = round_aids.obstacles(overview.corpus, list(overview.corpus.documents()))
        self.aids = {a: QCheckBox(aid_name(a)) for a in Aid if a in usual or a not in unsuited}
        table = QGridLayout()
        table.setVerticalSpacing(0)
        for place, (aid, box) in enumerate(self.aids.items()):
            box.setChecked(aid in usual)
            table.addWidget(box, *divmod(place, 2))
        return table

    def _count(self) -> None:
        names = self.raters()
        text = trn("{n} rater", "{n} raters", len(names))
        if self.in_groups.isChecked():
            sizes = (len(names[n :: self.groups.value()]) for n in range(self.groups.value()))
            text = tr(
                "{raters}, in groups of {sizes}", raters=text, sizes=" + ".join(map(str, sizes))
            )
        self._tally.setText(labelled(text, first_few(names, 2, "; ")) if names else "")

    def _job(self, *, dry_run: bool) -> Callable[[Project, Progress], Issue]:
        def chosen(number: QSpinBox) -> int | None:
            return number.value() if number.isEnabled() else None

        kind: dict[str, Any] = {} if self._kind == Kind.MAIN else {str(self._kind): True}
        if self._kind == Kind.CALIBRATION:
            document = self.document.currentData()
            kind |= {"documents": [document]} if document else {"originals": self.originals.value()}
        if self._kind == Kind.REPLICATION:
            kind["round"] = self.desk.round_number
        start: Callable[..., Issue] = partial(
            issuing.start_round,
            raters=self.raters(),
            out=self.place.folder,
            groups=chosen(self.groups),
            per_item=chosen(self.per_item),
            same_order=self.same_order.isChecked(),
            minutes=chosen(self.minutes),
            full_screen=self.full_screen.isChecked(),
            aids=[aid for aid, box in self.aids.items() if box.isChecked()],
            controls=chosen(self.controls) or 0,
            panel=self.panel.text().strip() or "main",
            allow_named=self._allow_named,
            rules=self.rules.isChecked(),
            all_runs=self.all_runs.isChecked(),
            dry_run=dry_run,
            **kind,
        )
        return lambda project, progress: start(project=project, progress=progress)

    def submit(self) -> None:
        self.desk.run(
            tr("Planning the round…"), self._job(dry_run=True), self._planned, self._stopped
        )

    def _stopped(self, error: VaglioError) -> None:
        if accepts_named(self, error):
            self._allow_named = True
            self.submit()
        else:
            self.refuse(error)

    def _planned(self, plan: Issue) -> None:
        self._seen = plan.warnings
        loads = sorted({file.tasks for file in plan.files})
        question = trn(
            "{n} rater will get {items} items.",
            "{n} raters will get {items} items each.",
            len(plan.files),
            items=" – ".join(map(figure, dict.fromkeys((loads[0], loads[-1])))),
        )
        if not self.desk.overview.corpus.frozen_at:
            question += " " + tr("The originals are frozen from now on.")
        text = f"\n\n{ask.BULLET}".join([question, *self._seen])
        if self.isVisible() and ask.confirm(self, text, tr("Write the rater files")):
            self.write(self._job(dry_run=False))
        else:
            self.confirm.setEnabled(True)
