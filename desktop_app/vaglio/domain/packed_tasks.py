"""A rater file's tasks, compressed, so that a long file can be held whole in little memory."""

import hashlib
import marshal
import zlib
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import overload

from vaglio.domain.answers import Task
from vaglio.domain.grid import Scope

_BLOCK_CHARACTERS = 16_000  # Larger blocks pack closer, and take longer to open.
_EFFORT = 5  # Higher levels save little, and delay the first item.
_Entry = tuple[str, str]


class _Shelf:
    """Pairs of texts by number. All blocks but the last are compressed."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._usual = b""  # The first block, whose words the others need not spell out again.
        self._firsts, self._open, self._characters = [0], list[_Entry](), 0

    def add(self, entry: _Entry) -> int:
        if self._characters > _BLOCK_CHARACTERS:
            content = marshal.dumps(self._open)
            self._usual = self._usual or content[-_BLOCK_CHARACTERS:]
            packer = zlib.compressobj(_EFFORT, zdict=self._usual)
            self._blocks.append(packer.compress(content) + packer.flush())
            self._firsts.append(self._firsts[-1] + len(self._open))
            self._open, self._characters = [], 0
        self._open.append(entry)
        self._characters += len(entry[0]) + len(entry[1])
        return self._firsts[-1] + len(self._open) - 1

    def reader(self, blocks_kept: int | None) -> Callable[[int], _Entry]:
        @lru_cache(blocks_kept)
        def unpacked(block: int) -> list[_Entry]:
            if block == len(self._blocks):
                return self._open
            content = zlib.decompressobj(zdict=self._usual).decompress(self._blocks[block])
            entries: list[_Entry] = marshal.loads(content)
            return entries

        def entry(number: int) -> _Entry:
            block = bisect_right(self._firsts, number) - 1
            return unpacked(block)[number - self._firsts[block]]

        return entry


class PackedTasks(Sequence[Task]):
    """It reads as a list in the order of positions. An original is kept once for all outputs."""

    def __init__(self, stored: Iterable[Task], count: int) -> None:
        """`stored` has each position below `count` once, in any order."""
        self._own, self._originals = _Shelf(), _Shelf()
        self._rows, self._original_of = array("I", [0]) * count, array("I", [0]) * count
        self._positions = array("I")
        self.asked: list[tuple[str, ...]] = [()] * count
        self._documents: set[int] = set()
        known: dict[bytes, int] = {}
        for token, position, scope, criteria, source, output, context in stored:
            digest = hashlib.sha256(f"{len(source)} {source}{context}".encode()).digest()
            if digest not in known:
                known[digest] = self._originals.add((source, context))
            self._original_of[position] = known[digest]
            self._rows[position] = self._own.add((token, output))
            self._positions.append(position)
            self.asked[position] = criteria
            if scope == Scope.DOCUMENT:
                self._documents.add(position)
        self._read = self._reader(1, 1)
        self._latest: Task | None = None

    def _reader(self, own_kept: int | None, originals_kept: int | None) -> Callable[[int], Task]:
        own, original = self._own.reader(own_kept), self._originals.reader(originals_kept)

        def task(position: int) -> Task:
            token, output = own(self._rows[position])
            source, context = original(self._original_of[position])
            scope = Scope.DOCUMENT if position in self._documents else Scope.SEGMENT
            return Task(token, position, scope, self.asked[position], source, output, context)

        return task

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, place: int) -> Task: ...
    @overload
    def __getitem__(self, place: slice) -> list[Task]: ...
    def __getitem__(self, place: int | slice) -> Task | list[Task]:
        if isinstance(place, slice):
            return list(map(self._reader(None, None), range(len(self))[place]))
        task, position = self._latest, range(len(self))[place]
        if not task or task.position != position:
            task = self._latest = self._read(position)
        return task

    def __iter__(self) -> Iterator[Task]:
        for task in map(self._reader(None, None), range(len(self))):
            self._latest = task  # Whoever goes through them mostly asks for it again.
            yield task

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def contexts(self) -> Iterator[str]:
        """One for each original."""
        original = self._originals.reader(1)
        return (original(number)[1] for number in range(max(self._original_of) + 1))

    def as_stored(self) -> Iterator[Task]:
        return map(self._reader(1, None), self._positions)


def in_token_order(tasks: Sequence[Task]) -> Iterable[Task]:
    """A file has them so already, which spares unpacking them all at once."""
    if isinstance(tasks, PackedTasks):
        return tasks.as_stored()
    return sorted(tasks, key=lambda task: task.token)  # Whole tasks compare far more slowly.


def criteria_asked(tasks: Sequence[Task]) -> Sequence[tuple[str, ...]]:
    """By position, without unpacking a text."""
    return tasks.asked if isinstance(tasks, PackedTasks) else [task.criteria for task in tasks]
