"""Raters' names, which are also file names on every system."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from vaglio.domain import errors, limits
from vaglio.domain.i18n import tr

_UNFIT = re.compile(
    r'[\\/:*?"<>|\x00-\x1f]|^\.|^~\$'  # Hidden files, and Office's locks.
    r"|^(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)",  # Windows' devices.
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"^(\d{1,3}[.)]?|[-•*]) |[ ,]*(?<![^ ,<(])[<(]?[^\s,<>()@]+@[^\s,]+"
)  # Numbers, addresses.
_NAME_HEADER = re.compile(
    r"((first|last|full|given|family|student) ?|sur|vor|nach|familien)?name|nominativo|(cog)?nome"
    r"|(pré)?nom( de famille)?"
    r"|(cog)?nome e (cog)?nome|student[ei]?|raters?|alunn[oi]|élève|étudiant",
    re.IGNORECASE,
)


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def folded(name: str) -> str:
    """Equal for spellings that differ only in spacing, letter case, letter width or a full stop."""
    return tidy(unicodedata.normalize("NFKC", name)).casefold().removesuffix(".")


def first_few(names: Sequence[str], most: int, between: str = ", ") -> str:
    return between.join([*names[:most], "…"] if len(names) > most else names)


def shortened(text: str, most: int) -> str:
    return f"{text[:most]}…" if len(text) > most else text


def class_list(text: str) -> list[str]:
    """Names as they are pasted from a register: without numbers, addresses or a header.

    Commas separate names only within a single line, so that "Rossi, Anna" can be listed.
    """
    lines = text.splitlines() if "\n" in text.strip() or "\t" in text else re.split("[,;]", text)
    first = next(filter(str.strip, lines), "")
    is_csv = "," in first and any(_NAME_HEADER.fullmatch(tidy(c)) for c in first.split(","))
    rows = [re.split("[\t;,]" if is_csv else "[\t;]", line) for line in lines]
    rows = [[_ASIDE.sub("", tidy(cell)) or tidy(cell) for cell in row] for row in rows]
    rows = [row for row in rows if any(row)]
    if len(rows) > 1 and (
        named := [n for n, cell in enumerate(rows[0]) if _NAME_HEADER.fullmatch(cell)]
    ):
        rows = [[cell for n, cell in enumerate(row) if n in named] for row in rows[1:]]
    names = (
        [c for c in row if any(map(str.isalpha, c)) and "@" not in c] or row[:1] for row in rows
    )
    return list(filter(None, (tidy(" ".join(cells)) for cells in names)))


def checked_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    names = names.split(",") if isinstance(names, str) else names
    seen = {folded(name): name for name in taken}
    accepted = []
    for name in filter(None, map(tidy, names)):
        if _UNFIT.search(name) or len(name) > limits.NAME_CHARACTERS:
            raise errors.BadRaterName(name=name, limit=limits.NAME_CHARACTERS)
        if folded(name) in seen:
            raise errors.SameRater(name=name, other=seen[folded(name)])
        seen[folded(name)] = name
        accepted.append(name)
    if not accepted:
        raise errors.NoRaters()
    if len(seen) > limits.RATERS:
        raise errors.OverLimit(count=len(seen), what=tr("raters"), limit=limits.RATERS)
    return accepted
