"""The fields for a new passphrase. A strong one is proposed, and must be typed once."""

from PySide6.QtWidgets import QLayout, QWidget

from vaglio.domain import errors, passphrases
from vaglio.domain.i18n import tr
from vaglio.gui.locking import PassphraseField
from vaglio.gui.spoken import named
from vaglio.gui.widgets import Notice


class NewPassphrase:
    def __init__(self) -> None:
        self.first, self.again = PassphraseField(), PassphraseField()
        named(self.first, tr("New passphrase"))
        named(self.again, tr("The new passphrase once more"))
        self.first.setText(passphrases.generated(passphrases.PROJECT_WORDS))
        self.first.reveal(True)
        self.first.textEdited.connect(lambda: self._edited())
        self.again.setPlaceholderText(tr("Type the one above, or replace it with your own"))
        self._notice = Notice(passphrases.loss_warning(), "caution")
        self.rows: list[tuple[str, QWidget | QLayout]] = [
            (tr("New passphrase"), self.first),
            (tr("Once more"), self.again),
            ("", self._notice),
        ]

    def _edited(self) -> None:
        self.first.reveal(False)
        warnings = [passphrases.loss_warning(), *passphrases.weakness(self.first.text())]
        self._notice.say(" ".join(warnings), "caution")

    def value(self) -> str:
        typed = passphrases.checked_new(self.first.text())
        if passphrases.canonical(typed) != passphrases.canonical(self.again.text()):
            raise errors.PassphrasesDiffer()
        return typed
