"""What a file leads to in the coordinator's window: a passphrase, a backup, or a project.

What only a project needs is imported on the worker, while the window is already on screen.
"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from vaglio.domain import places
from vaglio.domain.backups import backups_of, project_of
from vaglio.domain.errors import (
    Cancelled,
    FileBusy,
    NewerFile,
    PassphraseNeeded,
    VaglioError,
    WrongPassphrase,
)
from vaglio.domain.files import BACKUP_SUFFIX, PROJECT_SUFFIX, RATER_SUFFIX
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress
from vaglio.gui import ask, windows
from vaglio.gui.locking import UnlockPage

if TYPE_CHECKING:
    from vaglio.actions.projects import Project
    from vaglio.actions.rating import Key
    from vaglio.gui.coordinator.desk import Overview
    from vaglio.gui.coordinator.window import CoordinatorWindow


def open_file(window: "CoordinatorWindow", path: Path) -> None:
    if path.suffix.lower() == BACKUP_SUFFIX:
        restore_backup(window, path)
    elif path.suffix.lower() != RATER_SUFFIX:
        open_project(window, path, None)
    elif window.project and window.project.desk.is_encrypted:
        from vaglio.actions.encryption import rater_key

        then = partial(_open_rater_file, window, path)
        window.project.desk.run(tr("Opening…"), lambda p, _: rater_key(p, path), then)
    else:
        _open_rater_file(window, path, None)


def _open_rater_file(window: "CoordinatorWindow", path: Path, key: "Key | None") -> None:
    try:
        windows.open_window(path, key)
    except VaglioError as error:
        window.refuse(error)


def open_project(
    window: "CoordinatorWindow", path: Path, passphrase: str | None, *, is_new: bool = False
) -> None:
    def opened(found: "tuple[Project, Overview]") -> None:
        view = window.show_project(*found)
        if is_new and passphrase:
            from vaglio.gui.coordinator.protecting.passphrase_forms import offer_recovery_sheet

            offer_recovery_sheet(view, view.desk, passphrase)
        if places.is_temporary(path):
            text = tr("This project is in a temporary folder, which the computer may empty.")
            view.desk.say(text, [tr("Close it, and move it to a folder of your own.")])

    def failed(error: VaglioError) -> None:
        if not isinstance(error, PassphraseNeeded | WrongPassphrase):
            _offer_rescue(window, path, error)
        elif passphrase and isinstance(window.view, UnlockPage):
            window.view.refuse(error)
        else:
            text = tr("This project is encrypted. Type its passphrase.")
            window.show_view(UnlockPage(path.name, text, partial(open_project, window, path)))
            window.view.setFocus()

    window.jobs.run(tr("Opening…"), lambda _: _read(path, passphrase), opened, failed)


def _read(path: Path, passphrase: str | None) -> "tuple[Project, Overview]":
    import vaglio.actions.reporting  # noqa: F401  (The statistics, which the pages import.)
    from vaglio.actions import projects
    from vaglio.gui.coordinator.desk import read_overview

    project = projects.open_project(path, passphrase)
    try:
        return project, read_overview(project, None)
    except BaseException:
        project.close()
        raise


def _offer_rescue(window: "CoordinatorWindow", path: Path, error: VaglioError) -> None:
    if isinstance(window.view, UnlockPage):
        window.show_start()
    found = [] if isinstance(error, FileBusy | NewerFile | Cancelled) else backups_of(path)
    window.refuse(error, partial(restore_backup, window, found[0].file) if found else None)


def restore_backup(window: "CoordinatorWindow", backup: Path) -> None:
    """Into the project that it was made from, or else into a file of the user's choice."""
    from vaglio.actions import backups
    from vaglio.gui.coordinator.protecting.restoring import restore

    proposed, title = backup.with_suffix(PROJECT_SUFFIX), tr("Save the restored project")
    if path := project_of(backup) or ask.file_to_save(window, title, proposed, replace=True):
        window.show_start()
        restore(
            window,
            lambda settings, done, failed: window.jobs.run(
                tr("Restoring…"), lambda _: backups.restore(path, backup, **settings), done, failed
            ),
            partial(open_project, window, path),
            window.refuse,
        )


def open_sample(window: "CoordinatorWindow", name: str) -> None:
    def build(progress: Progress) -> Path:
        from vaglio.actions.demo import build_demo

        return build_demo(name, progress=progress).project

    window.jobs.run(tr("Building the sample…"), build, window.open_file, window.refuse)
