"""Adding answers that were given elsewhere."""

import dataclasses
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from vaglio.actions import rating_import_forms as forms
from vaglio.actions import rating_import_people as people
from vaglio.actions.backups import back_up_for
from vaglio.actions.projects import in_the_clear, project_grid
from vaglio.actions.rating_import_files import Files, open_files, read_files
from vaglio.actions.rating_import_panel import add_panel
from vaglio.domain import errors
from vaglio.domain.backups import Step
from vaglio.domain.files import AnyPath, paths_of, require_absent
from vaglio.domain.i18n import tr, trn
from vaglio.domain.importing import Chosen
from vaglio.domain.names import folded
from vaglio.domain.progress import Progress, silent
from vaglio.domain.rating_import import Question, RatingsImport
from vaglio.domain.rounds import Round
from vaglio.formats import answer_table, survey_mapping
from vaglio.formats.submissions import Gathering
from vaglio.formats.survey_mapping import in_blocks as in_blocks
from vaglio.formats.table import TABLE_SUFFIXES as TABLE_SUFFIXES
from vaglio.store.project.database import Project


def import_ratings(
    project: Project,
    files: AnyPath | Iterable[AnyPath],
    *,
    panel: str | None = None,
    replace: bool = False,
    columns: Chosen | None = None,
    mapping: AnyPath | Sequence[Question] = (),
    key: AnyPath | None = None,
    any_status: bool = False,
    dry_run: bool = False,
    progress: Progress = silent,
) -> RatingsImport:
    """Add the files' answers, all of them or none, as the closed round of a new `panel`.

    Answers to Vaglio's own forms go into their open round instead. Other forms need a `mapping`,
    and files that know items only by an id need a `key`. With Prolific's export among the files,
    whoever is neither approved nor awaiting review is excluded, unless `any_status`.
    With `replace`, the round takes the place of an imported panel's in comparisons.
    """
    outcome = RatingsImport()
    try:
        gathering = Gathering(project_grid(project), outcome)
        opened = open_files(_paths(files), gathering, columns or {})
        if isinstance(mapping, str | PathLike):
            mapping = survey_mapping.read_mapping(Path(mapping))
        ids = answer_table.read_key(Path(key)) if key else {}
        read_files(opened, gathering, columns or {}, mapping, ids)
        back_up_for(project, Step.MERGE, dry_run=dry_run or bool(outcome.findings))
        with project.transaction(dry_run=dry_run):
            _add(project, opened, gathering, panel, replace, any_status, progress)
    except errors.BadInput as error:
        findings = list(dict.fromkeys([*outcome.findings, *error.findings]))
        if not dry_run:
            raise errors.BadInput(findings) from None
        return dataclasses.replace(outcome, round=None, raters=[], findings=findings)
    return outcome


def _paths(files: AnyPath | Iterable[AnyPath]) -> list[Path]:
    return list(dict.fromkeys(paths_of(files)))


def _add(
    project: Project,
    files: Files,
    gathering: Gathering,
    panel: str | None,
    replace: bool,
    any_status: bool,
    progress: Progress,
) -> None:
    outcome, standings = gathering.outcome, people.read_standings(project, files.prolific)
    round = _own_round(project, files, gathering, panel, standings)
    if round:
        gathering = Gathering(round.grid, outcome)
        forms.read_forms(project, round, files.own, gathering)
    if blank := gathering.finish():
        wording = trn(
            "{n} submission has no answer, and is left out.",
            "{n} submissions have no answer, and are left out.",
            blank,
        )
        outcome.warnings.append(wording)
    people.hide_ids(project, gathering)
    people.keep_first_submissions(gathering)
    if round:
        forms.known_participants(project, round, standings, gathering)
    people.join_standings(project, gathering, standings, any_status)
    if not round:
        add_panel(project, panel, replace, gathering, progress)
    elif outcome.findings:
        raise errors.BadInput(outcome.findings)
    else:
        forms.add_to_round(project, round, gathering, progress)


def _own_round(
    project: Project, files: Files, gathering: Gathering, panel: str | None, codes: Iterable[str]
) -> Round | None:
    """None where the answers make a new panel."""
    if gathering.outcome.needs_panel and files.own:
        message = tr("This form has a round of its own. Import it apart from the other files.")
        raise files.own[0].table.refusal(message)
    if gathering.outcome.needs_panel or (gathering.outcome.findings and not files.own):
        return None
    if files.own:
        round = forms.round_of_forms(project, files.own)
    else:
        round = forms.round_of_participants(project, set(codes))
    if panel and folded(panel) != folded(round.panel):
        wording = tr("These forms belong to the panel “{name}”, and go there.", name=round.panel)
        gathering.outcome.warnings.append(wording)
    return round


def propose_mapping(project: Project, files: AnyPath | Iterable[AnyPath]) -> list[Question]:
    """A row for each question of the forms that Vaglio did not make."""
    gathering = Gathering(project_grid(project), RatingsImport())
    open_files(_paths(files), gathering, {})
    if gathering.outcome.findings:
        raise errors.BadInput(gathering.outcome.findings)
    if not gathering.outcome.questions:
        raise errors.NothingToMap()
    return gathering.outcome.questions


def write_mapping(project: Project, mapping: Sequence[Question], out: AnyPath) -> list[str]:
    """As CSV or XLSX, and never over a file that may have been edited. Returns warnings."""
    require_absent(Path(out))
    survey_mapping.write_mapping(Path(out), mapping)
    return in_the_clear(project, out)
