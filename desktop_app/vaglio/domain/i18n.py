"""Every string shown to a user goes through gettext here."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from vaglio.domain.bundled import RESOURCES

_CATALOGUES = RESOURCES / "locale"
_language: ContextVar[str] = ContextVar("language", default="en")


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("vaglio", _CATALOGUES, [language], fallback=True)


def available_languages() -> list[str]:
    return ["en", *sorted(path.parts[-3] for path in _CATALOGUES.glob("*/LC_MESSAGES/vaglio.mo"))]


def current_language() -> str:
    return _language.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Word one job, such as a report, in a language other than the interface's."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def tr(message: str, /, **values: object) -> str:
    return _catalogue(_language.get()).gettext(message).format(**values)


def trn(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Choose by `n`, which the message can show as `{n}`."""
    wording = _catalogue(_language.get()).ngettext(singular, plural, n)
    return wording.format(n=f"{n:,}", **values)


def later(message: str) -> str:
    """Mark a constant for extraction; it goes through `tr` where it is shown."""
    return message


def language_name(code: str) -> str:
    names = {"en": tr("English"), "it": tr("Italian"), "de": tr("German"), "fr": tr("French")}
    return names.get(code, code)
