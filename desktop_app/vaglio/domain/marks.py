"""What a rater notes on the texts themselves. Offsets count the stored text's code points."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr

# These lead `criterion` in the log, which goes on to name the place. The value is the words.
MARK, TITLE = "mark:", "title:"

_NUMBER = "(0|[1-9][0-9]{0,8})"
_MARK_KEY = re.compile(rf"{MARK}([01]):{_NUMBER}:{_NUMBER}:(\S+)")
_TITLE_KEY = re.compile(rf"{TITLE}([01]):{_NUMBER}")
_BREAKS = "\n\r\u2029"
_LINE = re.compile(f"[^{_BREAKS}]+")
_QUOTED_CHARACTERS = 48

Texts = Sequence[str]
"""An original and an output, which a `Side` indexes."""


class Side(IntEnum):
    SOURCE = 0
    OUTPUT = 1


class Passage(NamedTuple):
    side: int
    start: int
    end: int

    def text(self, texts: Texts) -> str:
        return texts[self.side][self.start : self.end]

    def trimmed(self, texts: Texts) -> "Passage | None":
        """Without the spaces at its ends; None if it holds nothing else."""
        text = self.text(texts)
        start = self.start + len(text) - len(text.lstrip())
        return Passage(self.side, start, start + len(text.strip())) if text.strip() else None

    def quoted(self, texts: Texts) -> str:
        """On one line, with the middle of a long one left out."""
        line, half = " ".join(self.text(texts).split()), _QUOTED_CHARACTERS // 2
        if len(line) > _QUOTED_CHARACTERS:
            line = f"{line[:half].rsplit(' ', 1)[0]} … {line[-half:].split(' ', 1)[-1]}"
        return tr("“{text}”", text=line)


class Mark(NamedTuple):
    """A passage tied to a criterion. Those two identify it, in any copy of a file."""

    side: int
    start: int
    end: int
    criterion: str
    note: str = ""

    @property
    def passage(self) -> Passage:
        return Passage(self.side, self.start, self.end)

    @property
    def key(self) -> str:
        return f"{MARK}{self.side:d}:{self.start:d}:{self.end:d}:{self.criterion}"

    @classmethod
    def of(cls, key: str, note: str = "") -> "Mark | None":
        found = _MARK_KEY.fullmatch(key)
        return cls(int(found[1]), int(found[2]), int(found[3]), found[4], note) if found else None

    def fits(self, texts: Texts, asked: Sequence[str]) -> bool:
        is_known = self.side in (0, 1) and self.criterion in asked
        return is_known and 0 <= self.start < self.end <= len(texts[self.side])

    def wording(self, grid: Grid, texts: Texts) -> str:
        side = (grid.source_label, grid.output_label)[self.side]
        name, note = grid.criterion(self.criterion).label, " ".join(self.note.split())
        return " · ".join(filter(None, [name, f"{side} {self.passage.quoted(texts)}", note]))


class Title(NamedTuple):
    """A few words for the paragraph that begins at `start`."""

    side: int
    start: int
    text: str = ""

    @property
    def key(self) -> str:
        return f"{TITLE}{self.side:d}:{self.start:d}"

    @classmethod
    def of(cls, key: str, text: str = "") -> "Title | None":
        found = _TITLE_KEY.fullmatch(key)
        return cls(int(found[1]), int(found[2]), text) if found else None

    def fits(self, texts: Texts) -> bool:
        if self.side not in (0, 1) or not 0 <= self.start < len(text := texts[self.side]):
            return False
        return text[self.start] not in _BREAKS and text[self.start - 1 : self.start] in _BREAKS

    def paragraph(self, texts: Texts) -> Passage:
        found = _LINE.match(texts[self.side], self.start)
        return Passage(self.side, self.start, found.end() if found else self.start)


def paragraphs(texts: Texts) -> Iterator[Passage]:
    """The original's, then the output's."""
    for side in Side:
        lines = _LINE.finditer(texts[side])
        yield from (Passage(side, *line.span()) for line in lines if not line[0].isspace())
