"""Citations of case law and of literature. In doubt it is no citation, so that nothing leaks."""

import re
from collections.abc import Iterable, Iterator

from vaglio.text.pseudonyms.codes import Found
from vaglio.text.pseudonyms.forms import PARTICLE
from vaglio.text.pseudonyms.words import CAPITALISED, SPACE, UPPER

LATIN_ORDINAL = r"(?:bis|ter|quater|quinquies|sexies|septies|octies|novies|decies)"
"""What follows the number of an article that was inserted later."""

_REACH = 120
_COMPARE = r"\b(?i:vgl\.|siehe|cfr?\.|voir|vedi|v\.|see)"
_RULING = (
    r"\b(?i:\w*urteil(?:e[ns]?|s)?|\w*entscheid(?:e[ns]?|s)?|beschluss|arrêts?|décisions?"
    r"|sentenz[ae]|decision[ei]|judge?ments?|decisions?|rulings?)\b"
)
_FEDERAL = r"(?i:bundes\w*gericht|f[ée]d[ée]ral)"
_COURT = r"\b(?:B(?:V|St|Pat)?Ger?|BGE|[OHKV]Ger|S?T[AP]?F|[AD]TF)\b"
_BETWEEN = r"(?:[^\d;()\n]{0,60}(?:\d\d?(?:\.|er|°)?\s?\w{1,9}[\s.]\d{4})?[^\d;)\n]{0,12})$"
_AFTER_RULING = re.compile(_RULING + _BETWEEN)
_AFTER_COURT = re.compile(rf"{_COURT}(?:\s[A-Z]{{2}})?,?\s(?:(?i:nr|no?)[.°]?\s)?$")
_COMPARED = re.compile(rf"{_COMPARE}[^;()\n]{{0,30}}{_RULING}")
_CONTESTED = re.compile(
    r"\b(?i:gegen|angefochten\w*|revision|aufheb\w+|contre|attaqu\w+|révision|contro|avverso"
    r"|impugna\w+|revisione|against|appealed|ihre[mnrs]?|unsere?[mnrs]?|[vn]otre|vostr[ao]|y?our"
    r"|geschäfts\w*|verfahren\w*|dossier|cause|incarto|causa|ricorso|recours|beschwerde)\b"
    r"[^;().\n]{0,70}$"
)
_FEDERAL_DOCKET = re.compile(r"(?:\d{1,2}[A-Z][_.\s]|[A-F]-)\d+/\d{4}")
_DATED = r"(?:,?\s(?:vom|du|del|dell['’]|of)\s?\d\d?(?:\.|er|°)?\s?\w{1,9}[\s.]\d{4})?"
_PINPOINT = r",?\s(?:E\.|Erw\.|consid\.?|cons\.|c\.)\s?\d[\d.a-z/]{0,10}"
_PINPOINTED = re.compile(_DATED + _PINPOINT)
_LISTED = re.compile(rf"{_DATED}(?:{_PINPOINT})?(?:[;,]|\s(?:und|sowie|et|e|and))\s")

_AUTHOR = rf"(?:(?:{PARTICLE}|[{UPPER}]\.|{CAPITALISED}){SPACE}){{0,2}}{CAPITALISED}"
_TITLES = rf"(?:\s[{UPPER}][^,;()\n]{{1,90}},){{0,3}}"
_WORK = (
    r"(?:a\.\s?a\.\s?O\.|(?:op|loc)\.\s?cit\.|\d\d?(?:\.|e|ème|a|ª|st|nd|rd|th)\s?(?:Aufl|[ée]d\b|ediz)"
    r"|in\s?:|Diss\.|thèse|(?:\w{3,12}\s)?\w{0,12}(?:Kommentar|Commentaire|Commentario)\b"
    r"|(?:in\s)?(?:AJP|PJA|SJZ|ZBJV|ZSR|SZW|ZBl|JdT|SJ|RDAF|RtiD|Jusletter)\s\d)"
)
_ACT = r"(?:OR|ZGB|ZPO|StGB|StPO|SchKG|IPRG|CO|CC|CPC|CPP|LP|LEF)\b"
_PAGE = r"(?:N|Rz|Nr|no?|S|p|pag)\b[.°]?\s?\d"
_OPENING = rf"(?:^|[(;]\s?|\.\s|{_COMPARE}\s(?:auch\s|aussi\s|anche\s|also\s)?)"
_LITERATURE = re.compile(
    rf"{_OPENING}({_AUTHOR},){_TITLES}\s{_WORK}"
    rf"|(?<![\w/])({_AUTHOR}(?:\s?/\s?{_AUTHOR}){{1,6}},)(?:\s{_ACT}|{_TITLES}\s{_WORK})"
    rf"|{_COMPARE}\s({CAPITALISED}(?:/{CAPITALISED}){{1,6}},){_TITLES}\s{_PAGE}"
    rf"|\b((?:BSK|BK|ZK|CHK|KUKO|OFK|CR|CPra)[\s-]{_ACT}(?:\s[IV]{{1,3}})?\s?[-–]\s?"
    rf"{CAPITALISED}(?:/{CAPITALISED}){{0,6}})",
    re.MULTILINE,
)
_HINT = re.compile(rf"/\s?[{UPPER}]|,\s{_WORK}|{_ACT}[\sIV]{{0,5}}[-–]")
"""Much quicker than the full pattern."""
_PARTY = re.compile(
    r"\b(?:Herrn?|Frau|Eheleute|Zeug\w+|Gutachten|Einvernahme|Aussage|Sachen|Monsieur|Madame|époux"
    r"|[Tt]émoin|[Ss]ignora?|coniugi|[Tt]este|Mrs?)\b|\bi\.\s?S\."
)


def cited_dockets(text: str, dockets: Iterable[Found]) -> set[Found]:
    """Those that stand for another case's judgment."""
    cited: set[Found] = set()
    end = 0
    for docket in sorted(dockets):
        if _is_cited(text, docket) or (cited and _LISTED.fullmatch(text, end, docket.start)):
            cited.add(docket)
            end = docket.end
    return cited


def _is_cited(text: str, docket: Found) -> bool:
    before = text[max(0, docket.start - _REACH) : docket.start]
    ruling = _AFTER_RULING.search(before)
    if _CONTESTED.search(before) or (ruling and _CONTESTED.search(before, 0, ruling.start())):
        return False
    if _AFTER_COURT.search(before) or _PINPOINTED.match(text, docket.end):
        return True
    if not ruling:
        return False
    is_federal = re.search(_FEDERAL, ruling[0]) or _FEDERAL_DOCKET.match(text, docket.start)
    return bool(is_federal or _COMPARED.search(before, max(0, ruling.start() - 40)))


def cited_authors(text: str) -> Iterator[tuple[int, int]]:
    """Each with a sign beside the names, so that no name covers the whole."""
    for citation in _LITERATURE.finditer(text) if _HINT.search(text) else ():
        start, end = citation.span(citation.lastindex or 0)
        if not _PARTY.search(text, max(0, start - 10), end):
            yield start, end
