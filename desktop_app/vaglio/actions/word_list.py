"""The project's basic vocabulary. The coordinator brings it, since De Mauro's cannot be shipped."""

from pathlib import Path

from vaglio.actions.projects import Project
from vaglio.domain.files import AnyPath
from vaglio.domain.i18n import tr
from vaglio.domain.readability import WordList
from vaglio.formats.word_list import LIST_SUFFIXES, read_word_list
from vaglio.store.project.settings import load_setting, save_setting

__all__ = ["LIST_SUFFIXES", "load_word_list", "remove_word_list", "word_list"]

_SETTING = "word_list"
_USUAL_LEAST = 100


def word_list(project: Project) -> WordList | None:
    """The basic vocabulary that is loaded, if any."""
    with project.transaction():
        saved = load_setting(project, _SETTING)
    return WordList(saved["name"], tuple(saved["words"])) if saved else None


def load_word_list(project: Project, file: AnyPath) -> list[str]:
    """Keep a list of Italian lemmas in the project, in place of any other. Returns warnings."""
    found, warnings = read_word_list(Path(file))
    with project.transaction():
        save_setting(project, _SETTING, vars(found))
    short = tr("The list is very short. A basic vocabulary has thousands of words: check the file.")
    return warnings + [short] * (len(found.words) < _USUAL_LEAST)


def remove_word_list(project: Project) -> None:
    """Take the basic vocabulary out of the project."""
    with project.transaction():
        save_setting(project, _SETTING, None)
