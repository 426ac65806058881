"""Commands from a coordinator's files to a corpus that is fit to hand out."""

import difflib
from argparse import Namespace
from typing import Any

from vaglio.actions import clues as checking
from vaglio.actions import corpus, importing, projects, sampling
from vaglio.cli.options import chosen_columns, picked
from vaglio.cli.output import (
    print_json,
    print_rows,
    print_text,
    say,
    say_written,
    show_progress,
    warn,
)
from vaglio.domain.i18n import labelled, tr
from vaglio.domain.importing import Understanding
from vaglio.report import clue_views, import_views, wording


def _reading(options: Namespace) -> dict[str, Any]:
    names = ("system", "source_lang", "target_lang", "split", "originals", "footnotes")
    settings = {"columns": chosen_columns(options.column), "progress": show_progress}
    return picked(options, *names, "numbers") | settings


def _tell(told: Understanding) -> None:
    for reading in told.readings:
        roles = (f"{role}={'+'.join(found)}" for role, found in reading.roles.items() if found)
        say(labelled(reading.file, ", ".join(roles)))
    for file, placement in told.placements.items():
        say(labelled(file, import_views.placement_name(placement)))
    for line in import_views.direction_summary(told):
        say(line)
    if told.pairings:
        say(import_views.alignment_summary(told))
    warn(told.warnings)


def preview(options: Namespace) -> None:
    told = importing.preview(options.files, **_reading(options))
    _tell(told)
    if options.out:
        importing.write_preview(told, options.out)
        say_written(options.out)
    else:
        print_rows(options, told.rows, import_views.row_table(told.rows, characters=45))


def import_corpus(options: Namespace) -> int:
    settings = _reading(options) | picked(options, "run", "correct", "accept_alignment", "dry_run")
    with projects.open_project(options.project) as project:
        outcome = importing.import_corpus(project, options.files, **settings)
    if options.json:
        print_json([outcome])
    _tell(outcome)
    say("\n".join(map(str, outcome.findings)) or wording.import_outcome(outcome))
    return int(bool(outcome.findings))


def sample(options: Namespace) -> None:
    settings = picked(options, "size", "balance", "documents", "characters", "seed", "dry_run")
    with projects.open_project(options.project) as project:
        drawn = sampling.draw_sample(project, **settings)
    say(clue_views.sampling_account(drawn.preparation.samplings[-1]))
    rows = import_views.original_rows(drawn)
    print_rows(options, rows, import_views.row_table(rows, characters=70))


def clues(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        if options.show:
            _show_edits(options, project)
            return
        if options.clean or options.undo:
            approved = {*corpus.read_corpus(project).preparation.clean_ups, *options.clean}
            version = checking.clean_up(
                project, approved - set(options.undo), progress=show_progress
            )
            say(tr("The corpus is version {n}.", n=version))
        rows = checking.clues(project, progress=show_progress)
    if options.json or clue_views.by_kind(rows):
        hint = tr("Preview a clean-up with --show KIND, and approve it with --clean KIND.")
        print_rows(options, rows, clue_views.clue_table(rows), hint)
    else:
        say(clue_views.no_clues())
    warn(clue_views.names_elsewhere(rows))


def _show_edits(options: Namespace, project: projects.Project) -> None:
    edits = checking.clean_up_edits(project, options.show)
    if options.json:
        print_json(edits)
        return
    for edit in edits:
        lines = difflib.unified_diff(edit.before.split("\n"), edit.after.split("\n"), n=0)
        changed = [line for line in list(lines)[2:] if line[0] in "+-"]
        print_text("\n".join([f"{edit.system}, {edit.document}/{edit.segment}", *changed, ""]))
