"""What the originals offer the Swiss checks: the density of phenomena, and key terms."""

from collections import Counter, defaultdict

from vaglio.actions.corpus import read_corpus
from vaglio.actions.swiss import counted_key_terms, swiss_directions, swiss_settings
from vaglio.domain import errors
from vaglio.domain.progress import Progress, silent, tracked
from vaglio.domain.results import CONTROLS
from vaglio.domain.swiss import Density, KeyTerm
from vaglio.store.project.database import Project

_PHENOMENA = ("references", "authorities", "quantities", "dates", "terms")
_Group = tuple[str, str | None, str | None]


def phenomena(
    project: Project, *, version: int | None = None, progress: Progress = silent
) -> list[Density]:
    """For each direction, each of its sectors and each document. Controls count apart."""
    from vaglio.text.swiss.checks import Checker

    corpus = read_corpus(project, version)
    if not (directions := swiss_directions(project, corpus.version)):
        raise errors.NoSwissDirection()
    checker = Checker(swiss_settings(project))
    counts: dict[_Group, Counter[str]] = defaultdict(Counter)
    for key in tracked([k for k in corpus.segments if k.document in directions], progress, 200):
        direction, cell = directions[key.document], corpus.cell(key.document)
        held = checker.phenomena(corpus.segments[key].source, direction.source)
        name, sector = cell.direction or "", CONTROLS if cell.control else cell.sector
        groups = {(name, sector, key.document), (name, sector, None)}
        for group in groups if cell.control else {*groups, (name, None, None)}:
            counts[group].update(["segments", *held, *(["any"] if held else [])])
    return [_density(group, counts[group]) for group in sorted(counts, key=_order)]


def _order(group: _Group) -> tuple[object, ...]:
    direction, sector, document = group
    return direction, sector == CONTROLS, sector or "", document or ""


def _density(group: _Group, counts: Counter[str]) -> Density:
    return Density(
        direction=group[0],
        sector=group[1],
        document=group[2],
        segments=counts["segments"],
        with_any=counts["any"],
        share=counts["any"] / counts["segments"],
        **{name: counts[name] for name in _PHENOMENA},
    )


def key_terms(project: Project) -> list[KeyTerm]:
    """Up to eight for each document, from its original."""
    corpus = read_corpus(project)
    if not swiss_directions(project):
        raise errors.NoSwissDirection()
    originals = [
        (name, "\n".join(corpus.segments[key].source for key in keys))
        for name, keys in corpus.documents().items()
    ]
    return [
        KeyTerm(name, term, times)
        for (name, _), terms in counted_key_terms(project, originals).items()
        for term, times in terms.items()
    ]
