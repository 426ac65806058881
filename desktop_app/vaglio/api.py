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
from vaglio.actions.asking import sendings
from vaglio.actions.associations import associate_files, files_are_associated
from vaglio.actions.backups import back_up, list_backups, restore
from vaglio.actions.clues import clean_up, clean_up_edits, clues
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
from vaglio.actions.corpus import read_corpus, remove_texts
from vaglio.actions.crowd import write_forms
from vaglio.actions.demo import build_demo
from vaglio.actions.diagnostics import rater_diagnostics
from vaglio.actions.encryption import set_passphrase, slips, write_recovery_sheet, write_slips
from vaglio.actions.entering import Differing, answers_by_origin
from vaglio.actions.entering_codes import enter
from vaglio.actions.exclusion import exclude_rater, readmit_rater
from vaglio.actions.exporting import export
from vaglio.actions.feedback import write_feedback
from vaglio.actions.generating import generate, generate_again, recipes
from vaglio.actions.grids import grid_changes, read_grid, revise_grid, write_grid
from vaglio.actions.importing import import_corpus, preview, write_preview
from vaglio.actions.interests import declare_interest, interests
from vaglio.actions.issuing import add_raters, mark_absent, reissue, start_round
from vaglio.actions.judging import judge_facts, judges, own_systems, start_judge
from vaglio.actions.judging_by_hand import import_replies, record_replies, write_prompts
from vaglio.actions.judging_replies import export_judge, judge_replies
from vaglio.actions.judging_server import run_judge
from vaglio.actions.merging import admit_late, conflicts, merge, resolve, status
from vaglio.actions.panels import compare_directions, compare_panels, panel_items
from vaglio.actions.paper import merge_sheets, write_booklets, write_sheets
from vaglio.actions.projects import Project, list_rounds, new_project, open_project, project_grid
from vaglio.actions.pseudonyms import pseudonymise, pseudonyms
from vaglio.actions.rating import RaterSession
from vaglio.actions.rating_import import import_ratings, in_blocks, propose_mapping, write_mapping
from vaglio.actions.readability import (
    export_readability,
    readability,
    readability_items,
    readability_relations,
)
from vaglio.actions.replication import check_replication, replication, self_agreement, write_subset
from vaglio.actions.reporting import report_limits, set_own_limits, write_report
from vaglio.actions.results import cases_behind, results
from vaglio.actions.sampling import draw_sample
from vaglio.actions.sheets import fill, write_sheet
from vaglio.actions.swiss import (
    load_glossary,
    remove_glossary,
    set_thousands_separator,
    swiss_settings,
)
from vaglio.actions.swiss_corpus import key_terms, phenomena
from vaglio.actions.swiss_review import second_look
from vaglio.actions.timing import extend_time
from vaglio.actions.training import agree, progression, topics
from vaglio.actions.verdicts import arbitration_state, disputes
from vaglio.actions.watching import Watcher
from vaglio.actions.word_list import load_word_list, remove_word_list, word_list
from vaglio.domain.errors import Cancelled, VaglioError
from vaglio.domain.importing import Pasted, Placement
from vaglio.domain.marks import Mark, Side, Title
from vaglio.domain.models import Server
from vaglio.domain.pseudonyms import Pseudonym

__all__ = [
    "Cancelled",
    "Differing",
    "Mark",
    "Pasted",
    "Placement",
    "Project",
    "Pseudonym",
    "RaterSession",
    "RatingsTable",
    "Server",
    "Side",
    "Title",
    "VaglioError",
    "Watcher",
    "add_raters",
    "admit_late",
    "agree",
    "agreement",
    "answers_by_origin",
    "arbitrate",
    "arbitration_state",
    "associate_files",
    "back_up",
    "build_demo",
    "cases_behind",
    "check_corpus",
    "check_replication",
    "check_runs",
    "clean_up",
    "clean_up_edits",
    "close_round",
    "clues",
    "coefficients",
    "compare_directions",
    "compare_panels",
    "conflicts",
    "coverage",
    "declare_interest",
    "describe_documents",
    "describe_run",
    "disputes",
    "documents",
    "draw_sample",
    "enter",
    "exclude_rater",
    "export",
    "export_judge",
    "export_readability",
    "extend_time",
    "files_are_associated",
    "fill",
    "freeze_corpus",
    "generate",
    "generate_again",
    "grid_changes",
    "import_corpus",
    "import_ratings",
    "import_replies",
    "in_blocks",
    "interests",
    "judge_facts",
    "judge_replies",
    "judges",
    "key_terms",
    "list_backups",
    "list_rounds",
    "load_glossary",
    "load_word_list",
    "mark_absent",
    "merge",
    "merge_sheets",
    "new_project",
    "open_project",
    "own_systems",
    "pair_kappas",
    "panel_items",
    "phenomena",
    "preview",
    "progression",
    "project_grid",
    "propose_mapping",
    "pseudonymise",
    "pseudonyms",
    "rater_diagnostics",
    "rater_effects",
    "read_corpus",
    "read_grid",
    "readability",
    "readability_items",
    "readability_relations",
    "readmit_rater",
    "recipes",
    "record_replies",
    "reissue",
    "remove_glossary",
    "remove_texts",
    "remove_word_list",
    "replication",
    "report_limits",
    "resolve",
    "restore",
    "results",
    "revise_grid",
    "run_judge",
    "runs",
    "second_look",
    "self_agreement",
    "sendings",
    "set_own_limits",
    "set_passphrase",
    "set_thousands_separator",
    "slips",
    "start_judge",
    "start_round",
    "status",
    "swiss_settings",
    "topics",
    "word_list",
    "write_booklets",
    "write_feedback",
    "write_forms",
    "write_grid",
    "write_mapping",
    "write_preview",
    "write_prompts",
    "write_recovery_sheet",
    "write_report",
    "write_sheet",
    "write_sheets",
    "write_slips",
    "write_subset",
]
