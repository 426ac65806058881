"""Raters' names, which are also file names on every system."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from vaglio.domain import errors, limits
from vaglio.domain.i18n import tr

_UNFIT = re.compile(r'[\\/:*?"<>|\x00-\x1f]|^\.|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def folded(name: str) -> str:
    """Equal for spellings that differ only in spacing, letter case, letter width or a full stop."""
    return tidy(unicodedata.normalize("NFKC", name)).casefold().removesuffix(".")


def first_few(names: Sequence[str], most: int, between: str = ", ") -> str:
    return between.join([*names[:most], "…"] if len(names) > most else names)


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
