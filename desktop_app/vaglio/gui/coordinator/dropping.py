"""Where files go that are dropped on an open project."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from vaglio.actions.paper import are_sheets
from vaglio.actions.projects import Project
from vaglio.actions.returned import Returned, holds_rater_files, kind_of
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress
from vaglio.gui.coordinator.paper.paper_handout import merge_sheets

if TYPE_CHECKING:
    from vaglio.gui.coordinator.project_view import ProjectView


def take_dropped(view: "ProjectView", paths: list[Path]) -> None:
    """Rater files, sheets, and their folders and ZIP files are merged. The rest is a corpus."""

    def look(project: Project, _: Progress) -> Returned | None:
        if holds_rater_files(paths) or all(kind_of(path) == Returned.ZIP for path in paths):
            return Returned.RATER_FILE
        return Returned.TABLE if are_sheets(project, paths) else None

    if view.desk.overview.rounds:
        view.desk.run(tr("Reading…"), look, partial(_take, view, paths))
    else:
        _take(view, paths, Returned.RATER_FILE if holds_rater_files(paths) else None)


def _take(view: "ProjectView", paths: list[Path], kind: Returned | None) -> None:
    if not (kind and view.pages["arbitration"].isVisible()):
        view.show_page("answers" if kind else "corpus")
    if kind == Returned.RATER_FILE:
        view.answers.merge(paths)
    elif kind == Returned.TABLE:
        merge_sheets(view, view.desk, paths)
    else:
        view.corpus.import_files(paths)
