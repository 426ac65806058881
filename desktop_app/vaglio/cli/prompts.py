"""Passphrases at a terminal. Without one, nothing is ever asked."""

import sys
from getpass import getpass

from vaglio.cli.output import say, warn
from vaglio.domain import errors, passphrases
from vaglio.domain.i18n import tr

NEW_VARIABLE = "VAGLIO_NEW_PASSPHRASE"


def may_ask() -> bool:
    streams = [sys.stdin, *[sys.stderr] * (sys.platform == "win32")]  # There, NUL is a terminal.
    return all(stream and stream.isatty() for stream in streams)


def _typed(question: str) -> str:
    try:
        return getpass(question + " ")
    except EOFError:
        raise errors.Cancelled() from None
    except UnicodeError:
        raise errors.UnreadableTyping() from None


def passphrase_of(path: object) -> str:
    if not (typed := _typed(tr("Passphrase of {path}:", path=path))):
        raise errors.Cancelled()
    return typed


def new_passphrase() -> str:
    suggestion = passphrases.generated(passphrases.PROJECT_WORDS)
    say(passphrases.loss_warning())
    say(tr("Choose a passphrase, or type this one: {suggestion}", suggestion=suggestion))
    typed = passphrases.checked_new(_typed(tr("New passphrase:")))
    if typed != _typed(tr("Once more:")):
        raise errors.PassphrasesDiffer()
    return typed


def announce_encryption(passphrase: str) -> None:
    say(f"{tr('The project is encrypted.')} {passphrases.loss_warning()}")
    how = "vaglio recovery-sheet PROJECT --out ../recovery.pdf"
    say(tr("Save a recovery sheet outside the project’s folder, and print it: {how}", how=how))
    warn(passphrases.weakness(passphrase))
