"""The XML parts of a ZIP file, read in memory and within limits."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple

from vaglio.domain import limits
from vaglio.domain.i18n import tr
from vaglio.formats import safe_xml
from vaglio.formats.file_kinds import damaged, locked, refusal
from vaglio.formats.safe_xml import Element

_HARMLESS_BYTES = 10_000_000
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


class Link(NamedTuple):
    kind: str
    part: str


class Archive:
    def __init__(self, file: str, content: bytes) -> None:
        self.file, self._packed, self._unpacked = file, len(content), 0
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except _BROKEN as error:
            raise damaged(file) from error
        self.members = self._zip.infolist()
        self.parts = {m.filename.replace("\\", "/").lower(): m for m in self.members}

    @contextmanager
    def open(self, part: str | zipfile.ZipInfo) -> Iterator[IO[bytes]]:
        member = self.parts.get(part.lower()) if isinstance(part, str) else part
        # Only these two methods stop unpacking at the size that the member declares.
        if not member or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged(self.file)
        if member.flag_bits & 1:
            raise locked(self.file)
        plausible = max(_HARMLESS_BYTES, self._packed * limits.PACKING_RATIO)
        if self._unpacked + member.file_size > (limit := min(plausible, limits.UNPACKED_BYTES)):
            message = tr(
                "The file unpacks to more than {megabytes:,} MB, the limit for its size. "
                "Split it, or save its text in a new file.",
                megabytes=limit // 1_000_000,
            )
            raise refusal(self.file, message)
        self._unpacked += member.file_size
        try:
            with self._zip.open(member) as stream:
                yield stream
        except _BROKEN as error:
            raise damaged(self.file) from error

    def tree(self, part: str) -> Element:
        with self.open(part) as stream:
            return safe_xml.whole_tree(self.file, stream)

    def elements(self, part: str, *names: str) -> Iterator[Element]:
        with self.open(part) as stream:
            yield from safe_xml.elements(self.file, stream, names)

    def links(self, part: str) -> dict[str, Link]:
        """By id, the parts that an Office part refers to. The package itself is the part ""."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing.lower() not in self.parts:
            return {}
        return {
            link.get("Id", ""): Link(
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/"),
            )
            for link in self.elements(listing, "Relationship")
        }

    def linked(self, part: str) -> dict[str, str]:
        """The same by kind, such as "officeDocument" or "styles"."""
        return dict(self.links(part).values())
