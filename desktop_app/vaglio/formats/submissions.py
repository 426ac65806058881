"""Raters' answers as they are gathered from tables and forms, with all that is wrong in them."""

import re
from collections import Counter
from dataclasses import dataclass, field

from vaglio.domain import errors, limits
from vaglio.domain.answers import COMMENT
from vaglio.domain.grid import Criterion, Grid
from vaglio.domain.i18n import tr, trn
from vaglio.domain.names import first_few, folded
from vaglio.domain.rating_import import ItemName, RatingsImport
from vaglio.formats.columns import plain
from vaglio.formats.grid_spellings import criterion_spellings, option_spellings, unknown_option
from vaglio.formats.numbers import number_in
from vaglio.formats.rating_values import MISSING
from vaglio.formats.table import Table

_NUMBERED = re.compile(r"(\d{1,3}) ?[-–—.:=)(] ?([^\d\s].*)")
_SECOND_CHOICE = re.compile(r"[;,] ?\d{1,3} ?[-–—.:=)] ")
_MOST_FINDINGS = 1_000


@dataclass
class Submission:
    """`answers` are by item, then by criterion or `COMMENT`. `row` is the first of them."""

    rater: str
    file: str
    row: int | None
    group: str = ""
    is_form: bool = False
    is_finished: bool = True
    has_id: bool = False  # Whether a table's header says that `rater` is a participant's id.
    excluded: str | None = None
    status: str | None = None
    seconds: float | None = None
    answers: dict[ItemName, dict[str, str]] = field(default_factory=dict)

    @property
    def count(self) -> int:
        return sum(len(given) - (COMMENT in given) for given in self.answers.values())


class _Options(dict[str, str | None]):
    """A cell's option: empty where it is missing, and None where it cannot be read."""

    def __init__(self, criterion: Criterion) -> None:
        self._spellings = option_spellings(criterion)

    def __missing__(self, cell: str) -> str | None:
        code = self[cell] = self._read(folded(cell))
        return code

    def _read(self, text: str) -> str | None:
        spellings = self._spellings
        if text in spellings or text in MISSING:
            return spellings.get(text, "")
        if (number := number_in(text)) is not None:
            return spellings.get(repr(number))
        if not (choice := _NUMBERED.fullmatch(text)) or _SECOND_CHOICE.search(text):
            return None
        code = spellings.get(choice[1])
        # “1 - Excellent” belongs to a scale that runs the other way.
        return code if spellings.get(choice[2].removesuffix(")"), code) == code else None


class Gathering:
    def __init__(self, grid: Grid, outcome: RatingsImport) -> None:
        self.grid, self.outcome = grid, outcome
        self.submissions: list[Submission] = []
        self.places: dict[ItemName, tuple[str, int | None]] = {}  # Where each is first named.
        self.named: dict[tuple[str, str], Submission] = {}  # Of tables, by rater and group.
        self.is_simulated = False
        self._options = {criterion.key: _Options(criterion) for criterion in grid.criteria}
        self._names = criterion_spellings(grid)
        self._missing: Counter[str] = Counter()

    def criterion(self, name: str) -> Criterion | None:
        return self.grid.criterion(name) if name in self._options else self._names.get(plain(name))

    def is_option(self, cell: str) -> bool:
        """Of any criterion."""
        return any(options[cell] for options in self._options.values())

    def unknown_criterion(self, name: str) -> str:
        keys = ", ".join(self._options)
        return str(errors.UnknownChoice(what=tr("criterion"), name=name[:40], choices=keys))

    def find(self, finding: errors.Finding) -> None:
        self.outcome.findings.append(finding)
        if len(self.outcome.findings) >= _MOST_FINDINGS:
            raise errors.BadInput(self.outcome.findings)

    def warn_unread(self, table: Table, columns: list[str]) -> None:
        if columns:
            wording = tr(
                "{file}: not read: {names}.", file=table.file, names=first_few(columns, 12)
            )
            self.outcome.warnings.append(wording)

    def answer(
        self, given: dict[str, str], key: str, table: Table, index: int, column: int
    ) -> None:
        """Put a cell among one rater's answers to one item."""
        cell = table.columns[column][index]
        if code := self._options[key][cell]:
            if given.setdefault(key, code) != code:
                message = tr(
                    "This rater already gave this item another value. Is a key column missing?"
                )
                self.find(table.finding(message, index, column))
        elif code is None:
            self.find(table.finding(unknown_option(self.grid.criterion(key), cell), index, column))
        elif cell.strip() not in ("", "/"):
            self._missing[cell.strip()] += 1

    def comment(self, given: dict[str, str], table: Table, index: int, column: int) -> None:
        """A long table repeats an item's comment on each row, or has one for each criterion."""
        text, known = table.columns[column][index].strip(), given.get(COMMENT, "")
        if not text or f"\n{text}\n" in f"\n{known}\n":
            return
        if len(joined := f"{known}\n{text}".lstrip()) > limits.COMMENT_CHARACTERS:
            error = errors.LongComment(limit=limits.COMMENT_CHARACTERS)
            self.find(table.finding(str(error), index, column))
        else:
            given[COMMENT] = joined

    def finish(self) -> int:
        """Only what was answered stays. Returns the number of empty submissions."""
        for each in self.submissions:
            each.answers = {name: given for name, given in each.answers.items() if given}
        blank = sum(each.is_form and not each.answers for each in self.submissions)
        self.submissions = [each for each in self.submissions if each.answers]
        if self._missing:
            wording = trn(
                "{n} cell ({marks}) counts as missing.",
                "{n} cells ({marks}) count as missing.",
                self._missing.total(),
                marks=first_few(sorted(self._missing), 8),
            )
            self.outcome.warnings.append(wording)
        return blank
