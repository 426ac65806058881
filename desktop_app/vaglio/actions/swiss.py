"""The Swiss checks' settings, and what they say of items. No run's name reaches them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from vaglio.actions.pseudonyms import veil
from vaglio.domain import errors
from vaglio.domain.grid import Scope
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress, silent, tracked
from vaglio.domain.rounds import Item
from vaglio.domain.swiss import Direction, Hint, Kind, Separator, SwissSettings
from vaglio.formats.glossary import read_glossary
from vaglio.store.project import corpora
from vaglio.store.project.database import Project
from vaglio.store.project.settings import load_setting, save_setting

_SEPARATOR, _GLOSSARY = "thousands_separator", "glossary"


def swiss_settings(project: Project) -> SwissSettings:
    """The thousands separator and the glossary that the project keeps."""
    with project.transaction():
        separator, glossary = load_setting(project, _SEPARATOR), load_setting(project, _GLOSSARY)
    entries, file = (glossary["entries"], glossary["file"]) if glossary else ([], "")
    return SwissSettings(Separator(separator or Separator.APOSTROPHE), entries, file)


def set_thousands_separator(project: Project, separator: Separator | str) -> None:
    """`apostrophe`, `space` or `either`."""
    if separator not in list(Separator):
        choices = ", ".join(Separator)
        raise errors.UnknownChoice(what=tr("separator"), name=separator, choices=choices)
    with project.transaction():
        save_setting(project, _SEPARATOR, str(separator))


def load_glossary(project: Project, file: Path | str) -> list[str]:
    """Keep this table in place of any earlier one. Returns warnings about rows left out."""
    entries, warnings = read_glossary(Path(file))
    with project.transaction():
        save_setting(project, _GLOSSARY, {"file": Path(file).name, "entries": entries})
    return list(map(str, warnings))


def remove_glossary(project: Project) -> None:
    with project.transaction():
        save_setting(project, _GLOSSARY, None)


def swiss_directions(project: Project, version: int | None = None) -> dict[str, Direction]:
    """By document, for those that the checks cover; by default in the latest corpus version."""
    with project.transaction():
        facets = corpora.load_facets(project, version or corpora.latest_version(project))
    return {name: found for name, own in facets.items() if (found := Direction.of(own))}


def hints_for(
    project: Project,
    items: Sequence[Item],
    *,
    version: int | None = None,
    progress: Progress = silent,
) -> list[list[Hint]]:
    """For each item. One in another direction has none."""
    from vaglio.text.swiss.checks import Checker

    directions, checker = swiss_directions(project, version), Checker(swiss_settings(project))
    veiled = veil(project).text

    def discreet(hint: Hint) -> Hint:
        """A firm's glossary may hold a name that the texts no longer do."""
        return hint._replace(expected=veiled(hint.expected)) if hint.kind == Kind.GLOSSARY else hint

    def hints(item: Item) -> list[Hint]:
        check = checker.hints if item.scope == Scope.SEGMENT else checker.document_hints
        direction = directions.get(item.document)
        return list(map(discreet, check(item.source, item.output, direction))) if direction else []

    return [hints(item) for item in tracked(items, progress, 200)]


def key_terms_for(
    project: Project, items: Sequence[Item], *, version: int | None = None
) -> list[list[str]]:
    """For each item. Only a whole document has any, and they come from its original alone."""
    originals = {(item.document, item.source) for item in items if item.scope == Scope.DOCUMENT}
    terms = counted_key_terms(project, originals, version)
    return [
        list(terms.get((item.document, item.source), [])) if item.scope == Scope.DOCUMENT else []
        for item in items
    ]


def counted_key_terms(
    project: Project, originals: Iterable[tuple[str, str]], version: int | None = None
) -> dict[tuple[str, str], dict[str, int]]:
    """By a document's name and text."""
    from vaglio.text.swiss.checks import Checker
    from vaglio.text.swiss.key_terms import key_terms

    directions = swiss_directions(project, version)
    glossaries = Checker(swiss_settings(project)).glossaries
    return {
        (name, text): key_terms(text, direction.source, glossaries[direction.source])
        for name, text in originals
        if (direction := directions.get(name))
    }
