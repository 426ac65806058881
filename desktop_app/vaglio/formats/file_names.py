"""What the name of a file, folder or sheet says: that it holds originals, and of which document."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath

from vaglio.formats.columns import plain
from vaglio.formats.documents import DOCUMENT_SUFFIXES
from vaglio.formats.languages import JOINS, WORD, untagged
from vaglio.formats.table import TABLE_SUFFIXES

_ORIGINAL = re.compile(
    r"orig(inal([eis]|en)?|inaux|inaltexte?)?|sources?|src|sorgent[ei]|ausgangstexte?|quelltexte?"
)


def _composed(name: str) -> str:
    """macOS writes an accent apart from its letter, where it would split the word."""
    return unicodedata.normalize("NFC", name)


def stem_of(file: str) -> str:
    """Line-aligned files are told apart by endings such as .src and .hyp, which therefore stay."""
    path = PurePosixPath(file)
    return path.stem if path.suffix.lower() in (*DOCUMENT_SUFFIXES, *TABLE_SUFFIXES) else path.name


def mark_in(name: str, originals: str | None) -> str | None:
    """What is left of a name that marks originals. `originals` is the user's own mark."""
    name, mark = _composed(name), plain(stem_of(originals or ""))
    if mark and mark in (plain(name), plain(PurePosixPath(name).stem)):
        return ""
    is_mark = mark.__eq__ if originals else _ORIGINAL.fullmatch
    found = next((word for word in WORD.finditer(name) if is_mark(plain(word[0]))), None)
    return _without(name, *found.span()) if found else None


def _without(name: str, start: int, end: int) -> str:
    return " ".join(filter(None, [name[:start].strip(JOINS), name[end:].strip(JOINS)]))


def words_of(name: str) -> tuple[str, ...]:
    return tuple(map(plain, WORD.findall(_composed(name))))


class Documents:
    """With `tags`, “lease_DE” is also found in “lease_IT”."""

    def __init__(self, names: Iterable[str], *, tags: bool = False) -> None:
        own = {words_of(name): (name, "") for name in names}
        tagged = [(name, untagged(name)) for name, _ in own.values() if tags]
        shared = Counter(words_of(tag.rest) for _, tag in tagged)
        bare = {words_of(tag.rest): (name, tag.language) for name, tag in tagged}
        self._names = {words: found for words, found in bare.items() if shared[words] == 1} | own

    def within(self, name: str, *, whole: bool = True) -> tuple[str, str] | None:
        """The longest document's name in `name`, and what is left: “lease_deepl” has “lease”."""
        name = _composed(name)
        words, plains = list(WORD.finditer(name)), words_of(name)
        for length in range(len(words) - (not whole), 0, -1):
            for start in range(len(words) - length + 1):
                if found := self._names.get(plains[start : start + length]):
                    rest = _without(name, words[start].start(), words[start + length - 1].end())
                    if not found[1] or untagged(rest).language != found[1]:
                        return found[0], rest
        return None
