"""The name patterns in a freedesktop `mime.cache`, which is all that file managers read.

`update-mime-database` writes the cache, but Vaglio starts no programs. Everything in the cache is
found by its offset, so a new list can go at the end and leave the rest where it is.
"""

import struct
from collections.abc import Collection

_VERSION = struct.pack(">HH", 1, 2)
_TREE_AT, _PATTERNS_AT, _HEADER_BYTES = 16, 20, 40
_WEIGHT = 50

EMPTY = _VERSION + struct.pack(">I", _HEADER_BYTES) * 9 + bytes(12)

_Row = tuple[int, int, int]
_ROW = struct.Struct(">III")


def revised(cache: bytes, dropped: Collection[str], added: dict[str, str]) -> bytes:
    """Without the `dropped` types, and with a pattern for each `added` one.

    Raises ValueError for a cache that is not understood.
    """
    if not cache.startswith(_VERSION):
        raise ValueError(cache[:4])
    written = bytearray(cache)
    try:
        start = _number(cache, _PATTERNS_AT)
        rows = _rows(cache, start + 4, _number(cache, start))
        rows = [row for row in rows if _text(cache, row[1]) not in dropped]
        _prune_tree(written, dropped)
    except struct.error as error:
        raise ValueError(error) from error
    for mime, pattern in added.items():
        texts = (_append(written, f"{text}\0".encode()) for text in (pattern, mime))
        rows.append((next(texts), next(texts), _WEIGHT))
    listed = struct.pack(">I", len(rows)) + b"".join(_ROW.pack(*row) for row in rows)
    start = _append(written, listed)
    struct.pack_into(">I", written, _PATTERNS_AT, start)
    return bytes(written)


def _prune_tree(cache: bytearray, dropped: Collection[str]) -> None:
    """Once the desktop's tool has run, plain endings are in a tree of their letters.

    A node is a letter, a count and the offset of its children. A leaf has no letter, and a type.
    """
    waiting, seen = [_number(cache, _TREE_AT)], set()
    while waiting:
        if (counted_at := waiting.pop()) in seen:
            raise ValueError(counted_at)
        seen.add(counted_at)
        first = _number(cache, counted_at + 4)
        children = _rows(cache, first, _number(cache, counted_at))
        kept = [row for row in children if row[0] or _text(cache, row[1]) not in dropped]
        struct.pack_into(">I", cache, counted_at, len(kept))
        for n, row in enumerate(kept):
            _ROW.pack_into(cache, first + n * _ROW.size, *row)
            if row[0]:
                waiting.append(first + n * _ROW.size + 4)


def _number(cache: bytes | bytearray, at: int) -> int:
    return int(struct.unpack_from(">I", cache, at)[0])


def _rows(cache: bytes | bytearray, at: int, count: int) -> list[_Row]:
    return [_ROW.unpack_from(cache, at + n * _ROW.size) for n in range(count)]


def _text(cache: bytes | bytearray, at: int) -> str:
    return cache[at : cache.index(0, at)].decode()


def _append(cache: bytearray, content: bytes) -> int:
    cache += bytes(-len(cache) % 4) + content
    return len(cache) - len(content)
