"""Choosing a passphrase, and putting passphrases on paper."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from vaglio.actions import encryption
from vaglio.actions.projects import Project
from vaglio.domain.errors import VaglioError
from vaglio.domain.i18n import tr
from vaglio.domain.passphrases import Slip, canonical, loss_warning
from vaglio.domain.progress import Progress
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import Table
from vaglio.gui.coordinator.forms import Form, fields, grow_to_fit
from vaglio.gui.coordinator.protecting.new_passphrase import NewPassphrase
from vaglio.gui.coordinator.protecting.printing import ask_for_pdf, print_cards
from vaglio.gui.locking import PassphraseField
from vaglio.gui.widgets import STRETCH, Button, Notice, Part, column, label, row
from vaglio.report import cards, protection


class PaperDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        title: str,
        parts: Sequence[Part],
        printed: Sequence[cards.Card],
        write: Callable[[Project, Path], list[str]],
    ) -> None:
        super().__init__(parent)
        self._desk, self._write, self.notice = desk, write, Notice()
        self.setWindowTitle(title)
        self.setMinimumWidth(700)
        buttons = row(
            Button(tr("Close"), self.accept),
            STRETCH,
            Button(
                tr("Save as a PDF…"), lambda: ask_for_pdf(self, title, desk.path.parent, self._save)
            ),
            printing := Button(
                tr("Print…"), lambda: print_cards(self, printed, self._save), "primary"
            ),
        )
        printing.setDefault(True)
        heading = label(title, 18, bold=True)
        self.setLayout(column(heading, *parts, self.notice, buttons, gap=14, margin=22))
        self.resize(self.minimumWidth(), self.heightForWidth(self.minimumWidth()))

    def _save(self, path: Path) -> None:
        self._desk.run(
            tr("Saving…"),
            lambda project, _: self._write(project, path),
            lambda warnings: self._say(" ".join(warnings), "caution"),
            lambda error: self._say(str(error), "danger"),
        )

    def _say(self, text: str, look: str) -> None:
        self.notice.say(text, look)
        grow_to_fit(self)


def show_slips(parent: QWidget, desk: Desk, round: int | None) -> None:
    def show(slips: list[Slip]) -> None:
        text = tr(
            "Each opens only that rater’s file. Give it by another way than the file: on paper or "
            "by telephone. You do not need them to merge."
        )
        PaperDialog(
            *(parent, desk, tr("Passphrase slips")),
            [label(text), Table(protection.slip_table(slips), most_rows=12)],
            cards.slip_cards(slips),
            lambda project, path: encryption.write_slips(project, path, round=round),
        ).open()

    desk.run(tr("Opening…"), lambda project, _: encryption.slips(project, round=round), show)


def offer_recovery_sheet(parent: QWidget, desk: Desk, passphrase: str) -> None:
    text = tr("The recovery sheet shows the passphrase. Print it, and lock it away.")
    PaperDialog(
        *(parent, desk, tr("Recovery sheet")),
        [Notice(loss_warning(), "caution"), label(text)],
        [cards.recovery_card(desk.path.name, canonical(passphrase))],
        lambda project, path: encryption.write_recovery_sheet(project, passphrase, path),
    ).open()


class PassphraseForm(Form):
    """Whoever finds the window open must still know the passphrase to change or print it."""

    def __init__(self, page: QWidget, desk: Desk, *, changes: bool) -> None:
        changing = tr("Change the passphrase") if desk.is_encrypted else tr("Encrypt the project")
        title = changing if changes else tr("Recovery sheet")
        super().__init__(page, desk.jobs, title, title if changes else tr("Continue"))
        self._page, self._desk = page, desk
        self.current = PassphraseField() if desk.is_encrypted else None
        self.new = NewPassphrase() if changes else None
        rows = [(tr("Present passphrase"), self.current)] if self.current else []
        self.lay_out(fields(*rows, *(self.new.rows if self.new else [])))

    def submit(self) -> None:
        current = self.current.text() if self.current else None
        try:
            new = self.new.value() if self.new else None
        except VaglioError as error:
            self.refuse(error)
            return

        def job(project: Project, progress: Progress) -> list[str]:
            if current is not None:
                encryption.check_passphrase(project, current)
            return encryption.set_passphrase(project, new, progress=progress) if new else []

        def done(warnings: list[str]) -> None:
            if new:
                self._desk.say(tr("The project is encrypted with the new passphrase."), warnings)
            offer_recovery_sheet(self._page, self._desk, new or current or "")

        self.save(self._desk, job, done)
