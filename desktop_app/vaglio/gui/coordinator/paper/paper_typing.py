"""What has been typed for one booklet, and where the next key goes."""

from vaglio.actions.entering import Booklet, Cell
from vaglio.domain.answers import COMMENT, RULE
from vaglio.domain.grid import SKIP_KEY, Criterion


class Typing:
    def __init__(self, booklet: Booklet) -> None:
        self.booklet = booklet
        self.cells = [(n, key) for n, line in enumerate(booklet.lines) for key in line.criteria]
        self.entries: dict[Cell, str | None] = {}
        self.blanks: set[Cell] = set()
        self.digits = ""  # Of a score that could still go on.
        self.place = 0  # Among `cells`, or one past the last.
        self.subject = self.cells[0]  # Last typed or picked: a comment belongs to its task.

    @property
    def cell(self) -> Cell | None:
        return self.cells[self.place] if self.place < len(self.cells) else None

    @property
    def criterion(self) -> Criterion | None:
        return self.booklet.round.grid.criterion(self.cell[1]) if self.cell else None

    @property
    def is_begun(self) -> bool:
        return bool(self.entries or self.blanks or self.digits)

    def recorded(self, cell: Cell) -> str | None:
        given, key = self.booklet.lines[cell[0]].recorded, cell[1]
        if key == COMMENT:
            return given.comment or None
        return given.rules.get(key[len(RULE) :]) if key.startswith(RULE) else given.options.get(key)

    def text(self, cell: Cell) -> str:
        return self.entries.get(cell, self.recorded(cell)) or ""

    def write(self, cell: Cell, text: str) -> None:
        self.entries[cell] = text.strip() or None
        if self.entries[cell] == self.recorded(cell):
            del self.entries[cell]

    @property
    def unreached(self) -> int:
        """Empty cells that got no key at all, as when one was skipped and the rest slid up."""
        passed = self.blanks | self.entries.keys()
        return sum(cell not in passed and not self.recorded(cell) for cell in self.cells)

    def type(self, sign: str) -> bool:
        """Returns whether the key is an answer here."""
        if not (criterion := self.criterion):
            return False
        if criterion.range and sign.upper() != SKIP_KEY:
            return self._type_score(self.digits + sign, criterion)
        keys = dict(zip(criterion.digits, criterion.worded, strict=True))
        if option := keys.get(sign.upper()):
            self._give(option.code)
        return bool(option)

    def _type_score(self, typed: str, criterion: Criterion) -> bool:
        """As in the rater's window: “07” is 7, and “10” waits to become “100”."""
        codes = criterion.numbers
        width = min(2, max(map(len, codes)))
        spellings = {*codes, *(code.zfill(width) for code in codes)}
        if any(each.startswith(typed) and each != typed for each in spellings):
            self.digits = typed
        elif typed in spellings:
            self._give(str(int(typed)))
        else:
            return False
        return True

    def finish_score(self) -> bool:
        """Returns whether one was half typed."""
        typed, self.digits = self.digits, ""
        if typed and self.criterion and str(int(typed)) in self.criterion.numbers:
            self._give(str(int(typed)))
        return bool(typed)

    def _give(self, value: str | None) -> None:
        if cell := self.cell:
            self.entries[cell] = value
            self._advance(cell)

    def _advance(self, cell: Cell) -> None:
        self.subject, self.digits = cell, ""
        self.place += 1

    def blank(self) -> None:
        if not self.finish_score() and (cell := self.cell):
            self.entries.pop(cell, None)
            self.blanks.add(cell)
            self._advance(cell)

    def erase(self) -> None:
        """The only way to take back an answer that is already recorded."""
        self.digits = ""
        if self.cell and self.recorded(self.cell):
            self._give(None)
        else:
            self.blank()

    def back(self) -> None:
        if self.digits:
            self.digits = ""
        elif self.place:
            self.move_to(self.place - 1)
            self.entries.pop(self.subject, None)
            self.blanks.discard(self.subject)

    def move_to(self, place: int) -> None:
        self.finish_score()
        self.place = max(0, min(place, len(self.cells) - 1))
        self.subject = self.cells[self.place]

    def pick(self, position: int, key: str) -> None:
        """That cell, or else the task's first."""
        if 0 <= position < len(self.booklet.lines):
            asked = self.booklet.lines[position].criteria
            self.move_to(self.cells.index((position, key if key in asked else asked[0])))
