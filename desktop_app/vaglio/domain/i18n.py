"""Every string, figure and date shown to a user is put into their language here."""

import datetime
import gettext
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from string import Formatter
from typing import NamedTuple

from vaglio.domain.bundled import RESOURCES

DOMAIN, CATALOGUES = "vaglio", RESOURCES / "locale"
LANGUAGES = {"en": "English", "it": "Italiano", "de": "Deutsch", "fr": "Français"}
VARIABLE = "VAGLIO_LANG"
_NO_BREAK = "\u00a0"


class Locale(NamedTuple):
    language: str
    is_swiss: bool = False

    @classmethod
    def of(cls, *tags: str) -> "Locale":
        """From tags such as `de_CH.UTF-8` or `it-IT`: the first whose language Vaglio has."""
        parts = [tag.partition(".")[0].lower().replace("-", "_").split("_") for tag in tags]
        language = next((found[0] for found in parts if found[0] in LANGUAGES), "en")
        return cls(language, any("ch" in found[1:] for found in parts))


class _Writing(NamedTuple):
    thousands: str
    decimal: str
    percent: str
    day: str


_WRITING = {
    Locale("en"): _Writing(",", ".", "%", "%Y-%m-%d"),  # British and American order would clash.
    Locale("it"): _Writing(".", ",", "%", "%d/%m/%Y"),
    Locale("de"): _Writing(".", ",", f"{_NO_BREAK}%", "%d.%m.%Y"),
    Locale("fr"): _Writing(_NO_BREAK, ",", f"{_NO_BREAK}%", "%d/%m/%Y"),
    Locale("it", True): _Writing("’", ".", "%", "%d.%m.%Y"),
    Locale("de", True): _Writing("’", ".", "%", "%d.%m.%Y"),
    Locale("fr", True): _Writing("’", ",", "%", "%d.%m.%Y"),
}


def _asked_for() -> Locale:
    if asked := os.environ.get(VARIABLE):
        return Locale.of(asked)
    if os.name == "nt":
        import locale

        return Locale.of(locale.normalize(locale.getlocale()[0] or ""))
    system = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return Locale.of(*os.environ.get("LANGUAGE", "").split(":"), system)


_interface = _asked_for()
_spoken: ContextVar[Locale | None] = ContextVar("spoken", default=None)


def current_locale() -> Locale:
    return _spoken.get() or _interface


def current_language() -> str:
    return current_locale().language


def set_interface(locale: Locale) -> None:
    """For every thread."""
    global _interface
    _interface = locale


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Word one job, such as a report, in a language other than the interface's."""
    token = _spoken.set(_interface._replace(language=Locale.of(language).language))
    try:
        yield
    finally:
        _spoken.reset(token)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.translation(DOMAIN, CATALOGUES, [language])


@cache
def _writing(locale: Locale) -> tuple[dict[int, str], str]:
    way = _WRITING.get(locale) or _WRITING[Locale(locale.language)]
    return str.maketrans({",": way.thousands, ".": way.decimal, "%": way.percent}), way.day


def figure(value: float, spec: str = ",") -> str:
    """As `format` gives it, with the local separators."""
    return format(value, spec).translate(_writing(current_locale())[0])


def separators() -> tuple[str, str]:
    """Between thousands, and before decimals."""
    signs = _writing(current_locale())[0]
    return signs[ord(",")], signs[ord(".")]


def percent_sign() -> str:
    return "%".translate(_writing(current_locale())[0])


def day(when: datetime.date | str) -> str:
    """Of a date, or of a timestamp in ISO form."""
    date = datetime.date.fromisoformat(when[:10]) if isinstance(when, str) else when
    return date.strftime(_writing(current_locale())[1])


class _Localising(Formatter):
    def format_field(self, value: object, spec: str) -> str:
        if isinstance(value, datetime.datetime):
            return f"{day(value)} {value:%H:%M}"
        if isinstance(value, datetime.date):
            return day(value)
        return figure(value, spec) if isinstance(value, int | float) else format(value, spec)


def _filled(wording: str, locale: Locale, values: dict[str, object]) -> str:
    if locale.is_swiss:
        wording = wording.replace("ß", "ss")
    return _Localising().vformat(wording, (), values) if "{" in wording else wording


def tr(message: str, /, **values: object) -> str:
    locale = current_locale()
    return _filled(message and _catalogue(locale.language).gettext(message), locale, values)


def trn(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Choose by `n`, which the message can show as `{n}`."""
    locale = current_locale()
    wording = _catalogue(locale.language).ngettext(singular, plural, n)
    return _filled(wording, locale, {"n": figure(n), **values})


def later(message: str) -> str:
    """Mark a constant for extraction; it goes through `tr` where it is shown."""
    return message


def quoted(text: object) -> str:
    return tr("“{text}”", text=text)


def labelled(label: str, text: object) -> str:
    return tr("{label}: {text}", label=label, text=text)


def language_name(code: str, *, alone: bool = False) -> str:
    """Italian and French give it a capital only where it stands `alone`."""
    names = {"en": tr("English"), "it": tr("Italian"), "de": tr("German"), "fr": tr("French")}
    return names[code].capitalize() if alone and code in names else names.get(code, code)
