"""Texts that leave the computer: what the coordinator agrees to, and the record of it."""

from dataclasses import dataclass
from enum import StrEnum

from vaglio.domain.i18n import later, tr, trn


class Errand(StrEnum):
    """Why texts are sent."""

    GENERATE = "generate"
    JUDGE = "judge"
    CROWD = "crowd"


STATED_LOCAL = later("this computer, as the user states")  # As a host, stored untranslated.
_SENT = {
    Errand.GENERATE: later("originals, with the prompt"),
    Errand.JUDGE: later("originals and outputs, with the raters’ instructions"),
    Errand.CROWD: later("originals and outputs, with the raters’ instructions"),
}


@dataclass(frozen=True)
class Sending:
    """What is about to leave. `texts` counts prompts, or a form's items."""

    host: str
    what: str
    texts: int
    characters: int
    pseudonymised: bool = False
    in_the_clear: bool = False  # Over http.

    def __str__(self) -> str:
        sentences = [
            tr(
                "This sends {texts} ({characters:,} characters) to {host}: {what}.",
                texts=trn("{n} text", "{n} texts", self.texts),
                characters=self.characters,
                host=self.host,
                what=self.what,
            ),
            tr("They are pseudonymised.")
            if self.pseudonymised
            else tr("They keep any real names."),
            tr("Whoever runs that server can read and keep them."),
        ]
        if self.in_the_clear:
            sentences.append(tr("The connection is not encrypted."))
        return " ".join(sentences)


def what_is_sent(purpose: Errand) -> str:
    return tr(_SENT[purpose])


@dataclass(frozen=True)
class SendingRecord:
    """`sent` of the `texts` were handed over before the work ended."""

    at: str
    purpose: Errand
    host: str
    local: bool
    model: str
    corpus_version: int
    texts: int
    characters: int
    sent: int
    consent: str | None
    pseudonymised: bool
