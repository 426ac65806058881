"""Restoring a backup: its passphrase if needed, what it holds, and the go-ahead."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from vaglio.domain.backups import Restoring
from vaglio.domain.errors import PassphraseNeeded, VaglioError, WrongPassphrase
from vaglio.domain.files import BACKUP_SUFFIX
from vaglio.domain.i18n import tr
from vaglio.gui import ask
from vaglio.gui.worker import Failed
from vaglio.report import protection

Run = Callable[[dict[str, Any], Callable[[Restoring], object], Failed], object]
"""Runs the action `restore` with these keyword arguments."""


def choose_backup(parent: QWidget, folder: Path) -> Path | None:
    kinds = f"{tr('Backups')} (*{BACKUP_SUFFIX})"
    return ask.file_to_open(parent, tr("Restore a backup"), folder, kinds)


def restore(
    parent: QWidget,
    run: Run,
    done: Callable[[str | None], object],
    failed: Failed,
    passphrase: str | None = None,
) -> None:
    def previewed(outcome: Restoring) -> None:
        question = "\n\n".join([protection.restoring_outcome(outcome), *outcome.warnings])
        if ask.confirm(parent, question, tr("Restore it")):
            run({"passphrase": passphrase}, lambda _: done(passphrase), failed)

    def stopped(error: VaglioError) -> None:
        if not isinstance(error, PassphraseNeeded | WrongPassphrase):
            failed(error)
        elif typed := ask.text(parent, tr("{problem}\nPassphrase:", problem=error), secret=True):
            restore(parent, run, done, failed, typed)

    run({"passphrase": passphrase, "dry_run": True}, previewed, stopped)
