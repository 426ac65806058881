"""Merging one returned thing, whatever it is: a rater file, a sheet or a ZIP file."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from vaglio.actions.returned import Returned, Zip
from vaglio.domain import errors
from vaglio.domain.i18n import tr
from vaglio.domain.rounds import MergedFile
from vaglio.store.project.database import Project
from vaglio.store.project.merging import merge_file

if TYPE_CHECKING:
    from vaglio.actions.paper import SheetReader


class Receiver:
    def __init__(self, project: Project) -> None:
        self._project = project

    @cached_property
    def _sheets(self) -> "SheetReader":
        from vaglio.actions.paper import SheetReader

        return SheetReader(self._project)

    def take(self, path: Path, kind: Returned, *, is_chosen: bool = False) -> list[MergedFile]:
        """A table that was not chosen by name is passed over, unless it looks like a sheet."""
        if kind == Returned.RATER_FILE:
            return [merge_file(self._project, path, dry_run=False)]
        if kind == Returned.TABLE:
            return [self._sheet(path)] if is_chosen or self._sheets.may_be_sheet(path) else []
        if kind == Returned.ZIP:
            try:
                archive = Zip(path)
            except errors.VaglioError as error:
                return [MergedFile(path, refused=str(error))]
            return [row for member in archive.members() for row in self._member(archive, *member)]
        reason = tr(
            "Vaglio cannot look inside “{path}”. If it holds answers, take them out and merge "
            "again.",
            path=path,
        )
        return [MergedFile(path, refused=reason)]

    def _sheet(self, path: Path) -> MergedFile:
        found = self._sheets.record(path)
        if found.differs:
            reason = tr(
                "Some answers in “{path}” differ from the recorded ones. Use “Merge sheets” "
                "(merge-sheets) to choose which hold.",
                path=path,
            )
            return MergedFile(path, refused=reason)
        new = found.new + found.changed + found.comments
        return MergedFile(path, found.rater, found.round, new, found.late, refused=found.refused)

    def _member(self, archive: Zip, member: Path, kind: Returned) -> list[MergedFile]:
        if kind == Returned.PARCEL:
            return self.take(member, kind)

        def named(reason: str) -> str:
            return reason.replace(str(copy), str(member)).replace(copy.name, member.name)

        try:
            with archive.unpacked(member, self._project.path.parent) as copy:
                rows = self.take(copy, kind)
        except errors.BadInput as error:
            return [MergedFile(member, refused=str(error))]
        return [replace(r, file=member, refused=r.refused and named(r.refused)) for r in rows]
