"""Revising a project's grid, and writing it out."""

from dataclasses import replace
from pathlib import Path

from vaglio.domain import errors
from vaglio.domain.files import AnyPath, require_suffix, staged
from vaglio.domain.grid import Grid
from vaglio.formats import grid_toml
from vaglio.store.project import database
from vaglio.store.project.database import Project


def revise_grid(project: Project, revised: Grid | AnyPath) -> Grid:
    """Use this grid or TOML file from the next round on. One that a round has used is kept."""
    with project.transaction():
        current = database.latest_grid(project)
        if isinstance(revised, Grid):
            source, file = grid_toml.grid_source(revised), revised.title
        else:
            source, file = grid_toml.read_grid_source(str(revised)), Path(revised).name
        speaks_alike = current.language in grid_toml.grid_languages(source, file)
        grid = grid_toml.parse_grid(source, current.language if speaks_alike else None, file)
        if replace(grid, version=current.version) == current:
            raise errors.SameGrid()
        least = current.version + database.grid_is_used(project)
        grid = replace(grid, version=max(grid.version, least))
        database.save_grid(project, source, grid)
    return grid


def write_grid(project: Project, out: AnyPath) -> None:
    """Write the latest grid as TOML, to edit or to use in another project."""
    require_suffix(Path(out), ".toml")
    with project.transaction(), staged(Path(out), replace=True) as draft:
        draft.write_text(grid_toml.grid_source(database.latest_grid(project)), encoding="utf-8")
