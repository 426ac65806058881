"""Splits a paragraph of German, English, French or Italian into sentences.

A sentence ends at `.`, `!`, `?` or `…` before a capital, a number or a list item, and at a line
break unless the next line carries on in lower case. The stop of a title, a list number or a German
ordinal ends nothing. That of an abbreviation or an initial ends a sentence only before a word
that usually opens one, such as "Il" or "Die".
"""

import re

_TITLE = re.compile(
    r"dott|dr|dres|prof|avv|sig|sigg|ing|arch|geom|rag|on|egr|gent|spett|hr|mr|mrs|ms|mme|me|st"
    r"|vgl|cfr|cf|bzw|sog|inkl|v|vs|z\.b|d\.h|e\.g|i\.e|p\.es|p\.ex",
    re.IGNORECASE,
)
_ABBREVIATION = re.compile(
    r"artt?|cpv|lett?|lit|litt|nn|nr|no|nos|num|co|par|para|cap|all|tab|fig|pagg?|pp|sez|segg?|ss"
    r"|lgs|dlgs|reg|delib|det|decr|circ|prot|rif|cod|civ|pen|proc|cost|cass|sent|trib|ord|dir|disp"
    r"|consid|cons|doc|vol|ed|es|ecc|etc|tel|fax|ca|fr|frs|sfr|mio|mia|mrd|min|max|soc|coop|succ"
    r"|mod|loc|prov|uff|abs|bst|ziff|rz|erw|ff|aufl|bd|kap|anh|anm|abt|lic|iur|gem|ggf|evtl|usw"
    r"|insb|zzgl|exkl|betr|bzgl|bspw|resp|str|kt|al|ch|chap|sect|éd|réf|env|tél|av|sec|cl|ltd|inc"
    r"|corp|approx|jan|feb|febr|apr|aug|sept?|okt|oct|nov|dez|dec|déc|janv|févr|gen|ott|dic"
    r"|rep|cm|mm|km|kmq|mq|mc|kg|mln|mld|lg|dpr|dpcm|sgg|tit|rev|ult"
    r"|[a-z€]|(?-i:É)|(?:[^\W\d_]{1,4}\.)+[^\W\d_]{1,4}",
    re.IGNORECASE,
)
_OPENER = re.compile(
    r"(?:Il|Lo|La|I|Gli|Le|Un|Una|In|Nel|Nella|Per|Con|Se|Si|Non|Quest[aeio]|Tal[ei]|Ess[aeio]"
    r"|È|Tuttavia|Qualora|Quando|Ogni|Sono|Ai|Al|All[ae]|Ne(?:i|gli|lle)|Chi|Ciò|Dopo|Pertanto"
    r"|Inoltre|Der|Die|Das|Den|Dem|Ein|Eine|Er|Sie|Es|Wir|Diese[rs]?|Im|Am|Mit|Nach|Bei|Für|Les|Une"
    r"|Elles?|Ils|Ce|Ces|Cette|Dans|Pour|En|Nous|The|This|These|It|We|If)\b(?!\.)|L['’]"
)
_MONTH = re.compile(
    r"(?:Jan(?:uar)?|Feb(?:ruar)?|März|April|Mai|Ju[nl]i|Aug(?:ust)?|(?:Sept|Nov|Dez)(?:ember)?"
    r"|Okt(?:ober)?)\b"
)
_BEFORE_ORDINAL = re.compile(
    r"d(?:er|ie|as|e[mns])|[ai]m|vom|zu[mr]|beim|(?:ein|sein|ihr|jed)e[mnrs]?", re.IGNORECASE
)
_NUMBER = re.compile(r"\d{1,3}(?:\.\d{1,2})*|[IVX]{1,5}")
_LIST_ITEM = re.compile(r"[-–•*+]|\(?(?:\d{1,2}|[a-z])\)|(?:\d{1,2}\.)+|[a-z]\.")
_OPENING_MARKS = "\"'«»“„‘‹([*"
_CLOSING_MARKS = "\"'»«”“’›)]*"
# A guillemet set off by a space, as in French, stays with its word.
_TOKEN = re.compile(r"(?:«[^\S\n])?\S+(?:[^\S\n]»(?!\w)\S*)?")
_GLUE = "\0"
# Looking only here is several times faster than going from word to word.
_POSSIBLE_END = re.compile(
    rf"[.!?…\n](?:(?<=\n)|[{re.escape(_CLOSING_MARKS)}\0–—-]*+\s)\s*+(?=(?P<coming>\S+))"
)
_LOOK_BACK = 200


def _last_word(token: str) -> str:
    """`dell'art` gives `art`."""
    return re.split(r"['’/(]", token.lstrip(_OPENING_MARKS))[-1]


def _stop_ends(earlier: str, token: str, following: str) -> bool:
    """`earlier` is the token before this one in its sentence, if there is one."""
    start, bare = following.lstrip(_OPENING_MARKS), token.rstrip(_CLOSING_MARKS)
    is_item = bool(_LIST_ITEM.fullmatch(following))
    if not (start[:1].isupper() or start[:1].isdigit() or is_item):
        return False
    if bare.endswith((".–", ".-", ".—")):
        return bool(_OPENER.match(start))
    if not bare.endswith("."):
        return bare.endswith(("!", "?", "…")) and not is_item
    word = _last_word(bare[:-1])
    is_number = bool(_NUMBER.fullmatch(bare[:-1].lstrip("*")))
    is_first = not earlier.strip("#") or earlier.endswith((":", ";"))
    if is_first and (is_number or len(bare) == 2):
        return False
    if is_number:
        is_ordinal = _MONTH.match(start) or _BEFORE_ORDINAL.fullmatch(earlier)
        return not is_ordinal and start[:1].isupper() and not following.endswith(".")
    # In capitals it is the name of an act, such as CO, which can end a sentence.
    if word.isupper() and word.isalpha() and len(word) > 1 and start[:1].isupper():
        return not _TITLE.fullmatch(word)
    if _TITLE.fullmatch(word):
        return False
    return bool(_OPENER.match(start)) or not _ABBREVIATION.fullmatch(word)


def is_list_mark(token: str) -> bool:
    """Such as `-`, `3.` or `b)`, if it opens a sentence."""
    return bool(_LIST_ITEM.fullmatch(token.strip("*")))


def _line_ends(token: str, following: str) -> bool:
    carries_on = following[0].islower() and not _LIST_ITEM.fullmatch(following)
    return token.endswith((":", ";")) or not carries_on


def sentences(paragraph: str) -> list[str]:
    """Only the white space around the sentences is lost."""
    text = glued = paragraph.strip()
    if "«" in text or "»" in text:
        glued = _TOKEN.sub(lambda token: _GLUE.join(token[0].split()), text)
    found, start = [], 0
    for gap in _POSSIBLE_END.finditer(glued):
        before = glued[max(start, gap.start() - _LOOK_BACK) : gap.end()].replace(_GLUE, "")
        *_, earlier, this = "", "", *before.rsplit(None, 2)
        coming = gap["coming"].replace(_GLUE, "") or _GLUE
        if ("\n" in gap[0] and _line_ends(this, coming)) or _stop_ends(earlier, this, coming):
            found.append(text[start : gap.end()].rstrip())
            start = gap.end()
    return [*found, text[start:]] if text else []
