"""Reading a grid, trying it out, revising a project's own, and writing it to a file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from threading import Lock

from vaglio.actions.rating import RaterSession
from vaglio.domain import errors
from vaglio.domain import grid_changes as comparing
from vaglio.domain.answers import AnswerLog, Cover, Task
from vaglio.domain.files import AnyPath, require_suffix, staged
from vaglio.domain.grid import Grid
from vaglio.formats import grid_toml
from vaglio.store.project import database
from vaglio.store.project.database import Project


def _checked(grid: Grid | AnyPath, language: str | None) -> tuple[str, Grid]:
    """Its TOML, and the grid in `language` if it has that."""
    if isinstance(grid, Grid):
        source, file = grid_toml.grid_source(grid), grid.title
    else:
        source, file = grid_toml.read_grid_source(str(grid)), Path(grid).name
    speaks_it = language in grid_toml.grid_languages(source, file)
    return source, grid_toml.parse_grid(source, language if speaks_it else None, file)


def read_grid(grid: AnyPath, language: str | None = None) -> Grid:
    """A built-in grid or a TOML file, in `language` or else in its first."""
    return _checked(grid, language)[1]


def revise_grid(project: Project, revised: Grid | AnyPath) -> Grid:
    """Use this grid or TOML file from the next round on. One that a round has used is kept."""
    with project.transaction():
        current = database.latest_grid(project)
        source, grid = _checked(revised, current.language)
        if replace(grid, version=current.version) == current:
            raise errors.SameGrid()
        least = current.version + database.grid_is_used(project)
        grid = replace(grid, version=max(grid.version, least))
        database.save_grid(project, source, grid)
    return grid


def grid_changes(project: Project, revised: Grid | AnyPath | None = None) -> list[str]:
    """What `revised` would change, or else what the latest version changed, in plain sentences."""
    with project.transaction():
        latest, previous = database.latest_grid(project), database.previous_grid(project)
    if revised is not None:
        return comparing.grid_changes(latest, _checked(revised, latest.language)[1])
    return comparing.grid_changes(previous, latest) if previous else []


def write_grid(grid: Project | Grid, out: AnyPath) -> None:
    """Write a grid, or a project's latest, as TOML: to edit, or to use in another project."""
    require_suffix(Path(out), ".toml")
    if isinstance(grid, Project):
        with grid.transaction():
            grid = database.latest_grid(grid)
    source, _ = _checked(grid, None)
    with staged(Path(out), replace=True) as draft:
        draft.write_text(source, encoding="utf-8")


class Rehearsal(RaterSession):
    """A rater's session with no file behind it, for trying out a grid."""

    def __init__(self, grid: Grid, tasks: Sequence[Task], rater: str) -> None:
        self.cover, self.tasks, self.position = Cover("", rater, grid, len(tasks)), list(tasks), 0
        self._log, self._lock, self._steps = AnswerLog(), Lock(), []
        self.unanswered = [len(task.criteria) for task in tasks]
