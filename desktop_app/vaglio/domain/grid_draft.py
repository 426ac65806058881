"""A grid being edited. Every step can be undone, and keys and codes are derived from names."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import chain, count
from typing import NamedTuple

from vaglio.domain import grid_kinds as kinds
from vaglio.domain.grid import Criterion, Grid, Level, Option
from vaglio.domain.grid_checks import RESERVED_KEYS
from vaglio.domain.grid_kinds import UNNAMED, Kind
from vaglio.domain.i18n import speaking, tr

_KEY_LETTERS, _CODE_LETTERS = 30, 16
# A table of ratings has these beside one column for each criterion.
_COLUMNS = ("document", "segment", "system", "rater", "group", "criterion", "value")


class State(NamedTuple):
    """`origin` is the grid that editing began from. `place` None is the title and instructions."""

    grid: Grid
    origin: Grid
    place: int | None


def derived(name: str, fallback: str, taken: Collection[str], letters: int = _KEY_LETTERS) -> str:
    """“Fedeltà al testo” gives “fedelta_al_testo”."""
    bare = unicodedata.normalize("NFKD", name.casefold())
    words = re.findall("[a-z0-9]+", "".join(c for c in bare if not unicodedata.combining(c)))
    stem = "_".join(words).lstrip("0123456789_")[:letters].rstrip("_") or fallback
    return next(key for key in chain([stem], (f"{stem}_{n}" for n in count(2))) if key not in taken)


class Draft:
    """A key or code follows its name until a round has used it, and stays from then on."""

    def __init__(self, grid: Grid, used: Iterable[Grid] = ()) -> None:
        self.saved, self._used = grid, list(used)
        self.state = State(grid, grid, 0)
        self.past: list[State] = []
        self.future: list[State] = []
        self._typing_in: object = None
        self._other_kinds: dict[tuple[str, Kind], Criterion] = {}

    @property
    def grid(self) -> Grid:
        return self.state.grid

    @property
    def place(self) -> int:
        """Of the chosen criterion, or else the first."""
        return self.state.place or 0

    @property
    def criterion(self) -> Criterion:
        return self.grid.criteria[self.place]

    def choose(self, place: int | None) -> None:
        self.state, self._typing_in = self.state._replace(place=place), None

    def change(self, grid: Grid, typing_in: object = None) -> None:
        """Typing in one field is undone as one step."""
        if grid == self.grid:
            return
        if typing_in is None or typing_in is not self._typing_in:
            self.past.append(self.state)
        self.state, self._typing_in, self.future = self.state._replace(grid=grid), typing_in, []

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def _travel(self, towards: list[State], behind: list[State]) -> None:
        if towards:
            behind.append(self.state)
            self.state, self._typing_in = towards.pop(), None

    def start_from(self, grid: Grid) -> None:
        self.change(replace(grid, version=self.saved.version))
        self.state = State(self.grid, self.grid, None)
        self._other_kinds.clear()

    def put(self, criterion: Criterion, typing_in: object = None) -> None:
        criteria = kinds.swapped(self.grid.criteria, self.place, criterion)
        self.change(replace(self.grid, criteria=criteria), typing_in)

    def _arrange(self, criteria: tuple[Criterion, ...], place: int) -> None:
        self.change(replace(self.grid, criteria=criteria))
        self.choose(max(0, min(place, len(criteria) - 1)))

    def _insert(self, criterion: Criterion, place: int) -> None:
        known = chain((c.key for c in self.grid.criteria), (key for key, _ in self._other_kinds))
        added = replace(criterion, key=kinds.unnamed(known))
        self._arrange(kinds.moved([added, *self.grid.criteria], 0, place), place)

    def add(self, kind: Kind) -> None:
        with speaking(self.grid.language):
            added = kinds.as_kind(Criterion("", "", Level.NOMINAL, ()), kind)
        self._insert(added, len(self.grid.criteria))

    def duplicate(self) -> None:
        name = self.criterion.label and tr("{name} (copy)", name=self.criterion.label)
        self._insert(replace(self.criterion, label=name), self.place + 1)

    def remove(self) -> None:
        self._arrange(kinds.without(self.grid.criteria, self.place), self.place)

    def move(self, offset: int) -> None:
        self._arrange(kinds.moved(self.grid.criteria, self.place, offset), self.place + offset)

    def set_kind(self, kind: Kind) -> None:
        """Going back to an earlier kind brings back the options that it had."""
        now = self.criterion
        self._other_kinds[now.key, kinds.kind_of(now)] = now
        with speaking(self.grid.language):
            other = self._other_kinds.get((now.key, kind)) or kinds.as_kind(now, kind)
        other = kinds.with_tally(other, now.tally)
        self.put(replace(now, level=other.level, options=other.options, range=other.range))

    def offer_skip(self, offered: bool) -> None:
        with speaking(self.grid.language):
            self.put(kinds.with_skip(self.criterion, offered))

    def settled(self) -> Grid:
        """The grid as it would be saved."""
        grid, origin = self.grid, self.state.origin
        first = {criterion.key: criterion for criterion in origin.criteria}
        used = {criterion.key for each in self._used for criterion in each.criteria}
        kept = {
            c.key
            for c in grid.criteria
            if c.key in first and (c.key in used or c.label == first[c.key].label)
        }
        taken, criteria = {*RESERVED_KEYS, *_COLUMNS, *kept}, []
        for each in grid.criteria:
            key = each.key if each.key in kept else derived(each.label, "question", taken)
            taken.add(key)
            renamable = [] if each.key in used or each.key not in first else first[each.key].options
            criteria.append(replace(_with_codes(each, renamable), key=key))
        keeps_key = self._used or grid.title == origin.title
        key = grid.key if keeps_key else derived(grid.title, "grid", ())
        return replace(grid, key=key, criteria=tuple(criteria))


def _with_codes(criterion: Criterion, renamable: Iterable[Option]) -> Criterion:
    if scores := criterion.range:
        return criterion.with_range(replace(scores, anchors=kinds.in_order(scores.anchors)))
    is_categories = kinds.kind_of(criterion) == Kind.CATEGORIES
    labels = {o.code: o.label for o in renamable if is_categories and not o.outcome}
    loose = {
        option.code
        for option in criterion.options
        if option.code.startswith(UNNAMED) or labels.get(option.code, option.label) != option.label
    }
    # “na” is kept for “not applicable”, which can be added later.
    taken, options = {"na", *(code.casefold() for code in criterion.codes if code not in loose)}, []
    for option in criterion.options:
        if option.code in loose:
            option = replace(option, code=derived(option.label, "option", taken, _CODE_LETTERS))
            taken.add(option.code)
        options.append(option)
    return replace(criterion, options=tuple(options))
