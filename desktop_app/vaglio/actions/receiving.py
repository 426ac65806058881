"""Merging one returned thing, whatever it is: a rater file, a sheet or a ZIP file."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from vaglio.actions.returned import Member, Returned, Zip
from vaglio.domain import errors
from vaglio.domain.files import draft_beside
from vaglio.domain.i18n import tr
from vaglio.domain.rounds import MergedFile
from vaglio.store.project.database import Project
from vaglio.store.project.merging import merge_file

if TYPE_CHECKING:
    from vaglio.actions.paper import SheetReader

MERGING = "merging-"  # In the name of each passing copy beside the project.


class Receiver:
    def __init__(self, project: Project, home: Path) -> None:
        """`home` is the project's own file, also when `project` is a copy for a dry run."""
        self._project, self._home = project, home

    @cached_property
    def _sheets(self) -> "SheetReader":
        from vaglio.actions.paper import SheetReader

        return SheetReader(self._project)

    def take(self, path: Path, kind: Returned, *, is_chosen: bool = False) -> list[MergedFile]:
        """A table that was not chosen by name is passed over, unless it looks like a sheet."""
        if kind == Returned.RATER_FILE:
            return [merge_file(self._project, path)]
        if kind == Returned.TABLE:
            return self._table(path, None, is_chosen=is_chosen)
        if kind != Returned.PARCEL:
            return self._zip(path, tables=kind == Returned.TABLES_IN_ZIP)
        reason = tr(
            "Vaglio cannot look inside “{path}”. If it holds answers, take them out and merge "
            "again.",
            path=path,
        )
        return [MergedFile(path, refused=reason)]

    def _table(self, path: Path, content: bytes | None, *, is_chosen: bool) -> list[MergedFile]:
        is_wanted = is_chosen or self._sheets.may_be_sheet(path, content)
        return [self._sheet(path, content)] if is_wanted else []

    def _sheet(self, path: Path, content: bytes | None) -> MergedFile:
        found = self._sheets.record(path, content=content)
        if found.differs:
            reason = tr(
                "Some answers in “{path}” differ from the recorded ones. Use “Merge sheets” "
                "(merge-sheets) to choose which hold.",
                path=path,
            )
            return MergedFile(path, refused=reason)
        new = found.new + found.changed + found.comments
        return MergedFile(path, found.rater, found.round, new, found.late, refused=found.refused)

    def _zip(self, path: Path, *, tables: bool) -> list[MergedFile]:
        """Either its tables or all the rest. It is refused once, with the rest."""
        try:
            archive = Zip(path)
        except errors.VaglioError as error:
            return [] if tables else [MergedFile(path, refused=str(error))]
        members = (each for each in archive.members if (each.kind == Returned.TABLE) == tables)
        return [row for member in members for row in self._member(archive, member)]

    def _member(self, archive: Zip, member: Member) -> list[MergedFile]:
        path = member.path
        if member.kind == Returned.PARCEL:
            return self.take(path, member.kind)
        try:
            content = archive.content(member)
        except errors.BadInput as error:
            return [MergedFile(path, refused=str(error))]
        if member.kind == Returned.TABLE:  # Never written out, since no sheet is encrypted.
            return self._table(path, content, is_chosen=False)
        # Under a name of ours, so that no member chooses where it is written.
        with draft_beside(self._home, MERGING) as copy:
            copy.write_bytes(content)
            row = merge_file(self._project, copy)
        reason = row.refused and row.refused.replace(str(copy), str(path))
        return [replace(row, file=path, refused=reason and reason.replace(copy.name, path.name))]
