"""Creating and opening a project, and finding its rounds."""

from pathlib import Path

from vaglio.domain import errors
from vaglio.domain.files import PROJECT_SUFFIX, AnyPath, require_absent, require_suffix
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import current_language, tr
from vaglio.domain.names import tidy
from vaglio.domain.passphrases import checked_new, given_or_set, not_encrypted
from vaglio.domain.rounds import Purpose, Round, Way
from vaglio.formats import grid_toml
from vaglio.store.keys import Key
from vaglio.store.project import database, deliveries, rounds
from vaglio.store.project.database import Project as Project
from vaglio.store.project.schema import PROJECT_FILE


def built_in_grids() -> dict[str, Grid]:
    return {name: _read_grid(name, None)[1] for name in grid_toml.built_in_grids()}


def grid_languages(grid: AnyPath) -> list[str]:
    return grid_toml.grid_languages(grid_toml.read_grid_source(str(grid)), Path(grid).name)


def _read_grid(name: AnyPath, language: str | None) -> tuple[str, Grid]:
    source, file = grid_toml.read_grid_source(str(name)), Path(name).name
    if language is None and current_language() in grid_toml.grid_languages(source, file):
        language = current_language()
    return source, grid_toml.parse_grid(source, language, file)


def is_confidential(grid: AnyPath) -> bool:
    """Whether projects with this grid are encrypted by default."""
    return _read_grid(grid, None)[1].confidential


def new_project(
    path: AnyPath,
    grid: AnyPath = "clarity",
    *,
    language: str | None = None,
    title: str = "",
    encrypt: bool | None = None,
    passphrase: str | None = None,
) -> Project:
    """Create a project with a built-in grid or a TOML file, in which raters read `language`.

    By default it is encrypted if the grid is confidential or a `passphrase` is given.
    """
    path, key = Path(path), None
    require_suffix(path, PROJECT_SUFFIX)
    require_absent(path)
    source, parsed = _read_grid(grid, language)
    if (parsed.confidential or passphrase is not None) if encrypt is None else encrypt:
        if (passphrase := given_or_set(passphrase)) is None:
            raise errors.NoNewPassphrase(path=path)
        key = Key.derive(checked_new(passphrase))
    database.create_project(path, key, tidy(title) or path.stem, source, parsed)
    return Project(path, key)


def open_project(path: AnyPath, passphrase: str | None = None) -> Project:
    """Without a `passphrase`, an encrypted project takes it from VAGLIO_PASSPHRASE."""
    project = Project(Path(path), PROJECT_FILE.key_for(Path(path), passphrase))
    deliveries.settle_drafts(project)
    return project


def in_the_clear(project: Project, path: AnyPath) -> list[str]:
    """The warning for whatever is written out of an encrypted project."""
    return [not_encrypted(path)] if project.is_encrypted else []


def project_grid(project: Project) -> Grid:
    """The grid that the next round will use."""
    with project.transaction():
        return database.latest_grid(project)


def list_rounds(project: Project) -> list[Round]:
    with project.transaction():
        return rounds.load_rounds(project)


def rounds_for(project: Project, purpose: Purpose, parent: Round | None = None) -> list[Round]:
    """All with this purpose, or only those that follow from `parent`; oldest first."""
    return [
        each
        for each in list_rounds(project)
        if each.purpose == purpose and (parent is None or each.parent == parent.number)
    ]


def find_round(project: Project, number: int | None = None) -> Round:
    """The round with this number, or else the latest main round, or else the latest of all.

    A model's round is the default only while people have none.
    """
    known = list_rounds(project)
    if not known:
        raise errors.NoRound()
    for round in sorted(known, key=lambda each: (each.design.way == Way.MODEL, -each.number)):
        if round.number == number or (number is None and round.purpose == Purpose.MAIN):
            return round
    if number is None:
        return known[-1]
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
