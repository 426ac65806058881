"""Passphrases: making one that is easy to type, and reading one as it was meant."""

import os
import re
import unicodedata
from dataclasses import dataclass, field
from random import SystemRandom

from vaglio.domain import errors
from vaglio.domain.i18n import tr

VARIABLE = "VAGLIO_PASSPHRASE"
SHORTEST, ADVISED = 8, 15

# No Shift, no y or z, which keyboards swap, and no l, which looks like 1. A word has 18 bits.
_CONSONANTS, _VOWELS = "bdfghkmnprstv", "aeiou"
_WORD = f"(?:[{_CONSONANTS}][{_VOWELS}]){{3}}"
RATER_WORDS, PROJECT_WORDS = 4, 5


@dataclass(frozen=True)
class Slip:
    """What a rater needs to open their file."""

    rater: str
    file: str
    round: int
    passphrase: str = field(repr=False)


def generated(words: int) -> str:
    pick = SystemRandom().choice
    return "-".join("".join(pick(_CONSONANTS) + pick(_VOWELS) for _ in "123") for _ in range(words))


def canonical(typed: str) -> str:
    """A generated passphrase may be typed in any letter case, with or without its hyphens."""
    letters = re.sub(r"[\s\-–]", "", typed).lower()
    if re.fullmatch(f"(?:{_WORD}){{{RATER_WORDS},}}", letters):
        return "-".join(re.findall(_WORD, letters))
    return unicodedata.normalize("NFC", " ".join(typed.split()))


def given_or_set(passphrase: str | None) -> str | None:
    return os.environ.get(VARIABLE) or None if passphrase is None else passphrase


def checked_new(passphrase: str) -> str:
    if len(canonical(passphrase)) < SHORTEST:
        raise errors.ShortPassphrase(least=SHORTEST)
    return passphrase


def loss_warning() -> str:
    return tr(
        "If you lose the passphrase, nobody can recover it or open the project, not even Vaglio’s "
        "makers."
    )


def not_encrypted(path: object) -> str:
    return tr("“{path}” is not encrypted: whoever gets it can read it.", path=path)


def weakness(passphrase: str) -> list[str]:
    wording = tr("A passphrase of under {n} characters can be guessed by a computer.", n=ADVISED)
    return [wording] if len(canonical(passphrase)) < ADVISED else []
