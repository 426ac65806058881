"""What is never replaced: legal references, literature, authorities, amounts and dates."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from vaglio.domain.pseudonyms import Identifier
from vaglio.text.pseudonyms.citations import LATIN_ORDINAL, cited_authors
from vaglio.text.pseudonyms.words import CAPITALISED, SPACE, TOKEN, key, known, listed, one_of

_PARTIES = {Identifier.PERSON, Identifier.COMPANY}
_VAGUE = {Identifier.ADDRESS, Identifier.CASE, Identifier.OTHER}


class _Span(NamedTuple):
    start: int
    end: int
    sure: bool = True
    """False for an unlisted word after an authority: its seat, or else a party's name."""


def _words(name: str) -> str:
    """A list as a pattern that takes composed and decomposed accents."""
    return one_of({unicodedata.normalize(f, word) for word in listed(name) for f in ("NFC", "NFD")})


_S = r"\s{0,3}+"
_ORDINAL = rf"\d{{1,4}}+(?:-?{LATIN_ORDINAL}|[a-z])?\b"
_PART = (
    r"(?:Abs|al|cpv|para?|co|comm[ai]|Ziff|ch|n|Nr|no|N|Rz|lit|let|lett|Bst|Satz|Absatz|alinéa"
    r"|capoverso|lettera|E|Erw|consid|S|p|pag)\b\.?"
)
_PARTS = (
    rf"(?:,?{_S}{_PART}{_S}(?:{_ORDINAL}(?:\.\d{{1,2}}\b){{0,3}}|[a-z]\b\)?)"
    rf"|{_S}(?:ff?|ss?|segg?)\b\.?|{_S}(?:[-–]|und|et|e|and){_S}{_ORDINAL}){{0,12}}"
)
_ACT = (
    r"(?:C[o]?st\b\.?|c\.(?:p\.)?[cp]\.|[A-ZÖÜ]{2,5}\b|(?:FINMAG|FIDLEG)\b"
    r"|[A-Z][a-zö]{0,6}[A-ZÜ]{1,3}\b|L[A-Z]{1,2}[a-z]{1,4}\b)"
)
_NUMBER = r"\d{1,3}(?:['’.,\u00a0\u202f ]\d{3}(?!\d)){1,5}|\d{1,15}+"
_SUM = rf"(?:{_NUMBER})(?:[.,](?:\d{{1,2}}(?!\d)|[-–—]{{1,2}}))?"
_CURRENCY = r"(?:CHF|EUR|USD|GBP|S?[Ff]rs?\.|[€$£]|[Ee]uros?|EURO|Franken|francs?|franchi)"
_MONTH = f"(?i:{_words('months')})"
_SIGNED = re.compile(
    rf"(?<![^\W_])(?:(?:(?i:artt?|artikel|articles?|articol[oi])\b\.?|§§?){_S}{_ORDINAL}{_PARTS}"
    rf"(?:,?{SPACE}{_ACT})?"
    rf"|(?:BGE|ATF|DTF|BVGE|ATAF|DTAF|TPF){_S}\d{{1,4}}(?:/|{_S}[IV]{{1,3}}[ab]?{_S})\d+{_PARTS}"
    rf"|(?:SR|RS){_S}\d{{1,3}}(?:\.\d{{1,3}}){{0,5}}\b|(?:BBl|FF|AS|RO|RU){_S}\d{{4}}\s\d+"
    rf"|(?i:d\.?{_S}lgs|d\.?p\.?r|d\.?p\.?c\.?m|d\.?{_S}[lm]|l\.?r|l(?=\.)|legge(?:\sregionale)?"
    rf"|decreto(?:[-\s](?:legislativo|legge))?|direttiva|regolamento|cass(?:\.\s(?:civ|pen))?)"
    rf"\b\.?,?{_S}(?:\(?(?:UE|CE)\)?{_S})?(?:\d{{1,2}}\s{_MONTH}\s\d{{4}},?{_S})?"
    rf"(?:n[.°r]{{1,2}}{_S})?\d{{1,5}}(?:/\d{{1,4}})?(?![\d.]\d)"
    rf"|{_CURRENCY}{_S}{_SUM}"
    rf"|{_MONTH}\.?\s{{1,3}}(?:\d{{1,2}}(?:st|nd|rd|th)?,\s)?(?:19|20)\d\d(?!\d))"
)
_COUNTED = re.compile(
    rf"(?=\d)(?<![^\W_])(?<!\d[.'’/])(?:"
    rf"\d{{1,2}}(?:\.|er|°|º|st|nd|rd|th)?{_S}{_MONTH}\b\.?(?:{_S}\d{{4}}(?!\d))?"
    r"|[0-3]?\d([./-])\s?[01]?\d\1\s?(?:19|20)?\d\d(?![./-]?\d)|(?:19|20)\d\d-[01]\d-[0-3]\d(?!\d)"
    rf"|{_SUM}{_S}(?:%|(?:Mio\.|Millionen|millions?|milioni)?{_S}{_CURRENCY}(?!\w)(?!\s?\d))"
    r"|\d{1,3}(?:['’]\d{3})++(?:\.\d\d)?|\d{1,15}+\.[-–—])"
)
# Not "von", "de" or "di", which also come before a name.
_BEFORE_MONTH = re.compile(
    r"\b(?:(?:Ende|Anfangs?|Mitte|Monats?|im|seit|ab|bis|fin|début|mi|en|depuis|dès|fine|inizio|metà"
    r"|nel|entro|in|early|late|mid|since|until)[\s-]|(?:end|beginning|middle|month)\sof\s"
    r"|(?:mois|fin|début|mese|fine|inizio|metà|primi)\s(?:d[ei]\s|d['’]))$",
    re.IGNORECASE,
)
_TO_MONTH = re.compile(rf"(?:\s(?:bis|à|a|to)\s|\s?[–/]\s?){_MONTH}\b")

_GERMAN_BODY = re.compile(
    r"\w{2,40}(?:gericht(?:e?s|shofe?s?)?|anwaltschaft|(?<!ges)amt(?:e?s)?|behörde|departements?"
    r"|direktion|polizei|kommission|register|steuerverwaltung)",
    re.IGNORECASE,
)
_BODY = re.compile(rf"{_words('authorities')}(?![^\W_])", re.IGNORECASE)
_BODY_STARTS = frozenset(key(TOKEN.findall(name)[0]) for name in listed("authorities"))
_LINK = r"(?:(?:de\sla|de[ls]?|du|di|dell[aeo]|degli|dei|der|of\sthe|of|per\s(?:il|la)|für)\s{1,3}"
_LINK += r"|(?:de\sl|d|dell)['’])"
_QUALIFIERS = re.compile(
    rf"(?:\s{{1,3}}(?:et\s|e\s)?{_LINK}?{_words('authority_words')}(?![^\W_])){{0,6}}",
    re.IGNORECASE,
)
_SEAT_LINK = re.compile(rf"{SPACE}{{1,3}}({_LINK})?|\n", re.IGNORECASE)
_SEAT = re.compile(rf"(?:(?:St\.|San|Sankt|La|Le)\s)?{CAPITALISED}(?![-./]?\d)")
_SEATED = re.compile(r"(?i:tribunale?|pretura|comm?une|provincia|justice|giudice|municip\w+)\b")
_MORE_SEAT = re.compile(rf"\s(?:[a-z]{{1,5}}[\s'’])?{CAPITALISED}")


class Shield:
    """The parts of one text that are left alone."""

    def __init__(self, text: str) -> None:
        self._at: dict[int, list[_Span]] = {}
        for span in _spans(text.replace("_", " ")):
            for position in range(span.start, span.end):
                self._at.setdefault(position, []).append(span)

    def allows(self, start: int, end: int, kind: Identifier) -> bool:
        """Whether replacing this spares every protected part, or else covers the whole of it."""
        for span in (*self._at.get(start, ()), *self._at.get(end - 1, ())):
            covers = start <= span.start and span.end <= end
            # In "Hans Mai 2020" or an IBAN before "CHF", the date or amount is the illusion.
            outruns = kind not in _VAGUE and (start < span.start or span.end < end)
            if not (covers or outruns or (kind in _PARTIES and not span.sure)):
                return False
        return True

    def holds(self, start: int, end: int) -> bool:
        """Whether this lies within one protected part."""
        return any(end <= span.end for span in self._at.get(start, ()))


def _spans(text: str) -> list[_Span]:
    patterns = (_SIGNED, _COUNTED) if re.search(r"\d", text) else ()
    spans = [_Span(*match.span()) for each in patterns for match in each.finditer(text)]
    spans += (_Span(*authors) for authors in cited_authors(text))
    for word in TOKEN.finditer(text):
        if _is_month(word[0]):
            spans += _month(text, *word.span())
        if _is_body(word[0]):
            body = _BODY.match(text, word.start()) or _GERMAN_BODY.fullmatch(text, *word.span())
            if body:
                spans += _authority(text, *body.span())
    return spans


@lru_cache(maxsize=1 << 16)
def _is_month(word: str) -> bool:
    """With no number beside it, Jan is a man."""
    return key(word) in known("months") and key(word) != "jan"


def _month(text: str, start: int, end: int) -> list[_Span]:
    before = _BEFORE_MONTH.search(text, max(0, start - 16), start)
    onward = _TO_MONTH.match(text, end)
    if not before and not onward:
        return []
    return [_Span(before.start() if before else start, onward.end() if onward else end)]


@lru_cache(maxsize=1 << 16)
def _is_body(word: str) -> bool:
    if word[0].isupper() and _GERMAN_BODY.fullmatch(word):
        return True
    return key(word) in _BODY_STARTS


def _authority(text: str, start: int, end: int) -> list[_Span]:
    if qualifiers := _QUALIFIERS.match(text, end):
        end = qualifiers.end()
    link = _SEAT_LINK.match(text, end)
    seat = link and _SEAT.match(text, link.end())
    if not link or not seat:
        return [_Span(start, end)]
    more = _MORE_SEAT.match(text, seat.end())
    if more and key(seat[0] + more[0]) in known("places"):
        return [_Span(start, more.end())]
    is_listed = {key(seat[0]), key(seat[0].partition("-")[0])} & known("places")
    if is_listed or (link[1] and _SEATED.match(text, start)):
        return [_Span(start, seat.end())]
    return [_Span(start, end), _Span(start, seat.end(), sure=False)]
