"""The Python API. docs/api.md describes it."""

from vaglio.actions.agreement import (
    agreement,
    close_round,
    coefficients,
    pair_kappas,
    rater_effects,
)
from vaglio.actions.any_table import RatingsTable
from vaglio.actions.arbitration import arbitrate
from vaglio.actions.composition import (
    check_corpus,
    check_runs,
    coverage,
    describe_documents,
    describe_run,
    documents,
    freeze_corpus,
    runs,
)
from vaglio.actions.corpus import import_corpus, read_corpus, remove_texts
from vaglio.actions.demo import build_demo
from vaglio.actions.exporting import export
from vaglio.actions.grids import revise_grid, write_grid
from vaglio.actions.interests import declare_interest, interests
from vaglio.actions.issuing import add_raters, reissue, start_round
from vaglio.actions.merging import admit_late, conflicts, merge, resolve, status
from vaglio.actions.projects import Project, list_rounds, new_project, open_project, project_grid
from vaglio.actions.rating import RaterSession
from vaglio.actions.replication import check_replication, replication, self_agreement, write_subset
from vaglio.actions.reporting import report_limits, set_own_limits, write_report
from vaglio.actions.results import cases_behind, results
from vaglio.actions.sheets import fill, write_sheet
from vaglio.actions.verdicts import arbitration_state, disputes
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
    "arbitrate",
    "arbitration_state",
    "build_demo",
    "cases_behind",
    "check_corpus",
    "check_replication",
    "check_runs",
    "close_round",
    "coefficients",
    "conflicts",
    "coverage",
    "declare_interest",
    "describe_documents",
    "describe_run",
    "disputes",
    "documents",
    "export",
    "fill",
    "freeze_corpus",
    "import_corpus",
    "interests",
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
    "replication",
    "report_limits",
    "resolve",
    "results",
    "revise_grid",
    "runs",
    "self_agreement",
    "set_own_limits",
    "start_round",
    "status",
    "write_grid",
    "write_report",
    "write_sheet",
    "write_subset",
]
