"""What a table says of its documents, and of the frozen corpus that it came from."""

import re
from typing import NamedTuple

from vaglio.domain import errors
from vaglio.domain.corpus import CONTROL, Corpus
from vaglio.domain.i18n import tr
from vaglio.domain.names import folded, tidy

_YES = {"yes", "y", "true", "1", "x", "sì", "si", "vero", "ja", "wahr", "oui", "vrai", "control"}
_NO = {"", "no", "n", "false", "0", "-", "falso", "nein", "falsch", "non", "faux"}
_LANGUAGE = r"([a-z]{2,3}(?:[-_][a-z]{2})??)"
_DIRECTION = re.compile(rf"{_LANGUAGE} ?(?:[-–>→/_ ]|->|to) ?{_LANGUAGE}")
_STAMP = re.compile(r"v(\d{1,6}) (\d{4}-\d\d-\d\dT[\d:.+Z]+) ([0-9a-f]{64})")


def facets_in(role: str, cell: str) -> dict[str, str]:
    """An empty value says that the document lacks the facet."""
    text = folded(cell)
    if role == "direction":
        match = _DIRECTION.fullmatch(text)
        if text and not match:
            raise errors.BadDirection(text=cell[:40])
        languages = match.groups() if match else ("", "")
        return dict(zip(("source_lang", "target_lang"), languages, strict=True))
    if role == "control":
        if text not in _YES | _NO:
            raise errors.UnknownChoice(what=tr("answer"), name=cell[:40], choices="yes, no")
        return {role: CONTROL if text in _YES else ""}
    return {role: text if role.endswith("_lang") else tidy(cell)}


class Spellings:
    """“Contracts” and “contracts” are one sector, spelt as it first was."""

    def __init__(self, corpus: Corpus) -> None:
        known = {facet for facets in corpus.facets.values() for facet in facets.items()}
        self._known = {(name, folded(value)): value for name, value in sorted(known)}

    def of(self, name: str, value: str) -> str:
        return self._known.setdefault((name, folded(value)), value)


class Stamp(NamedTuple):
    """A frozen corpus's version, time and digest, which travel with its export."""

    version: int
    frozen_at: str
    digest: str


def stamp_of(corpus: Corpus) -> str:
    return f"v{corpus.version} {corpus.frozen_at} {corpus.digest}" if corpus.frozen_at else ""


def read_stamp(cells: list[str]) -> Stamp | None:
    found = next(filter(None, map(_STAMP.fullmatch, dict.fromkeys(cells))), None)
    return Stamp(int(found[1]), found[2], found[3]) if found else None
