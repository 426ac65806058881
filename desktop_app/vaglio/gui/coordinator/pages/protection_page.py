"""Encryption, backups, and what was sent where."""

from functools import partial
from pathlib import Path

from vaglio.actions import asking, backups
from vaglio.domain import clock
from vaglio.domain.backups import Backup
from vaglio.domain.files import BACKUP_SUFFIX, unused_path
from vaglio.domain.i18n import tr
from vaglio.domain.sendings import SendingRecord
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.figures import Table
from vaglio.gui.coordinator.page import Page, offer
from vaglio.gui.coordinator.protecting.passphrase_forms import PassphraseForm
from vaglio.gui.coordinator.protecting.restoring import choose_backup, restore
from vaglio.gui.locking import IDLE_MINUTES
from vaglio.gui.widgets import STRETCH, Button, Part, row
from vaglio.report import protection, sending_views


class ProtectionPage(Page):
    key = "protection"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, tr("Protection"))

    def state(self) -> tuple[bool, str]:
        is_encrypted = self.desk.is_encrypted
        return is_encrypted, tr("Encrypted; backups") if is_encrypted else tr("Plain; backups")

    def build(self) -> None:
        self.compute(
            lambda p, _: (backups.list_backups(p), asking.sendings(p)),
            lambda found: self._show(*found),
        )

    def _encryption(self) -> Part:
        def form(*, changes: bool) -> None:
            PassphraseForm(self, self.desk, changes=changes).open()

        if not self.desk.is_encrypted:
            text = tr("Whoever gets the project or a rater file can read its texts.")
            return offer(
                tr("Not encrypted"), text, Button(tr("Encrypt…"), partial(form, changes=True))
            )
        text = tr(
            "So are its backups and new rater files; exports and PDFs are not. The window locks "
            "after {n} idle minutes.",
            n=IDLE_MINUTES,
        )
        return offer(
            *(tr("The project is encrypted"), text),
            Button(tr("Lock now"), self.desk.lock_wanted.emit),
            Button(tr("Recovery sheet…"), partial(form, changes=False)),
            Button(tr("Change the passphrase…"), partial(form, changes=True)),
        )

    def _show(self, found: list[Backup], sent: list[SendingRecord]) -> None:
        text = tr(
            "Only the project can link answers to systems. Vaglio backs it up before each risky "
            "step, in a folder beside it. Keep a copy on another drive too."
        )
        parts = [
            self._encryption(),
            offer(
                *(tr("Backups"), text),
                Button(tr("Restore from a file…"), self._choose),
                Button(tr("Save a copy…"), self._save, "primary"),
            ),
        ]
        if found:
            table = Table(protection.backup_table(found), most_rows=12)
            table.selectRow(0)
            chosen = Button(
                tr("Restore this backup…"),
                lambda: self._restore(found[table.currentIndex().row()].file),
            )
            folder = Button(tr("Show the folder"), lambda: ask.reveal(found[0].file.parent))
            parts += [table, row(chosen, folder, STRETCH)]
        parts.append(offer(tr("What was sent where"), sending_views.account(sent)))
        if sent:
            parts.append(Table(sending_views.sending_table(sent[::-1]), most_rows=8))
        self.body.fill(*parts)

    def _save(self) -> None:
        name = f"{self.desk.path.stem} {clock.now()[:10]}{BACKUP_SUFFIX}"
        if path := ask.file_to_save(
            self, tr("Save a copy"), unused_path(Path.home() / name), replace=False
        ):
            self.desk.run(
                tr("Saving…"),
                lambda project, _: backups.back_up(project, path),
                lambda _: self.desk.say(tr("Wrote {path}.", path=path)),
            )

    def _choose(self) -> None:
        if backup := choose_backup(self, self.desk.path.parent):
            self._restore(backup)

    def _restore(self, backup: Path) -> None:
        desk = self.desk

        def restored(_: object) -> None:
            desk.start_afresh(lambda: desk.say(tr("The backup is restored.")))

        restore(
            self,
            lambda settings, done, failed: desk.run(
                tr("Restoring…"), lambda p, _: backups.restore(p, backup, **settings), done, failed
            ),
            restored,
            desk.refuse,
        )
