"""Creating and opening a project, and finding its rounds."""

from pathlib import Path

from vaglio.domain import errors
from vaglio.domain.files import PROJECT_SUFFIX, AnyPath, require_suffix
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import current_language, tr
from vaglio.domain.names import tidy
from vaglio.domain.rounds import Purpose, Round
from vaglio.formats import grid_toml
from vaglio.store.project import database, rounds
from vaglio.store.project.database import Project as Project


def built_in_grids() -> dict[str, Grid]:
    return {name: _read_grid(name, None)[1] for name in grid_toml.built_in_grids()}


def grid_languages(grid: AnyPath) -> list[str]:
    return grid_toml.grid_languages(grid_toml.read_grid_source(str(grid)), Path(grid).name)


def _read_grid(name: AnyPath, language: str | None) -> tuple[str, Grid]:
    source, file = grid_toml.read_grid_source(str(name)), Path(name).name
    if language is None and current_language() in grid_toml.grid_languages(source, file):
        language = current_language()
    return source, grid_toml.parse_grid(source, language, file)


def new_project(
    path: AnyPath, grid: AnyPath = "clarity", *, language: str | None = None, title: str = ""
) -> Project:
    """Create a project with a built-in grid or a TOML file, in which raters read `language`."""
    path = Path(path)
    require_suffix(path, PROJECT_SUFFIX)
    database.create_project(path, tidy(title) or path.stem, *_read_grid(grid, language))
    return Project(path)


def open_project(path: AnyPath) -> Project:
    return Project(Path(path))


def project_grid(project: Project) -> Grid:
    """The grid that the next round will use."""
    with project.transaction():
        return database.latest_grid(project)


def list_rounds(project: Project) -> list[Round]:
    with project.transaction():
        return rounds.load_rounds(project)


def find_round(project: Project, number: int | None = None) -> Round:
    """The round with this number, or else the latest main round."""
    known = list_rounds(project)
    if not known:
        raise errors.NoRound()
    for round in reversed(known):
        if round.number == number or (number is None and round.purpose == Purpose.MAIN):
            return round
    choices = ", ".join(str(round.number) for round in known)
    raise errors.UnknownChoice(what=tr("round"), name=number, choices=choices)


def rating_round(project: Project, number: int | None = None) -> Round:
    """As `find_round`, for what an arbitration has not: agreement, closing, more raters."""
    round = find_round(project, number)
    if round.purpose == Purpose.ARBITRATION:
        raise errors.ArbitrationRound(number=round.number, parent=round.parent)
    return round


def main_round(project: Project, number: int | None = None) -> Round:
    """Arbitrations and replications have no results of their own: they enter their parent's."""
    round = find_round(project, number)
    return main_round(project, round.parent) if round.parent else round
