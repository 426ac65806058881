"""Having projects and rater files open on a double click, for this user alone."""

import sys

from vaglio.domain.file_types import window_command
from vaglio.domain.i18n import tr

if sys.platform == "win32":
    from vaglio.formats import windows_registry as _desktop
else:
    from vaglio.formats import freedesktop as _desktop


def files_are_associated() -> bool:
    """With this copy of Vaglio, where it is now."""
    return _desktop.is_registered(window_command())


def associate_files(*, undo: bool = False) -> str:
    """Returns what to tell the user."""
    if sys.platform == "darwin":  # The Finder reads the types from the program itself.
        return tr(
            "Nothing has changed. On a Mac, Vaglio’s files open on a double click for as long as "
            "Vaglio.app is on the computer."
        )
    if undo:
        _desktop.unregister()
        return tr("Projects and rater files no longer open on a double click.")
    _desktop.register(window_command())
    return tr(
        "Projects and rater files now open on a double click. Their icons may appear only when "
        "you next sign in. If you move Vaglio, do this again."
    )
