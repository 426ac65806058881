"""The Python API. docs/api.md describes it."""

from vaglio.actions.agreement import (
    agreement,
    close_round,
    coefficients,
    pair_kappas,
    rater_effects,
)
from vaglio.actions.any_table import RatingsTable
from vaglio.actions.corpus import import_corpus, read_corpus, remove_texts
from vaglio.actions.demo import build_demo
from vaglio.actions.exporting import export
from vaglio.actions.issuing import add_raters, reissue, start_round
from vaglio.actions.merging import admit_late, conflicts, merge, resolve, status
from vaglio.actions.projects import Project, list_rounds, new_project, open_project, project_grid
from vaglio.actions.rating import RaterSession
from vaglio.actions.reporting import write_report
from vaglio.actions.results import results
from vaglio.actions.sheets import fill, write_sheet
from vaglio.domain.errors import Cancelled, VaglioError

__all__ = [
    "Cancelled",
    "Project",
    "RaterSession",
    "RatingsTable",
    "VaglioError",
    "add_raters",
    "admit_late",
    "agreement",
    "build_demo",
    "close_round",
    "coefficients",
    "conflicts",
    "export",
    "fill",
    "import_corpus",
    "list_rounds",
    "merge",
    "new_project",
    "open_project",
    "pair_kappas",
    "project_grid",
    "rater_effects",
    "read_corpus",
    "reissue",
    "remove_texts",
    "resolve",
    "results",
    "start_round",
    "status",
    "write_report",
    "write_sheet",
]
