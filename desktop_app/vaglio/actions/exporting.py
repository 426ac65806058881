"""Tidy tables for other programs."""

from functools import partial
from pathlib import Path

from vaglio.actions import export_rows
from vaglio.actions.clues import edit_rows
from vaglio.actions.matrix import write_matrix
from vaglio.actions.panels import compare_directions, panel_items
from vaglio.actions.projects import find_round, in_the_clear
from vaglio.actions.pseudonyms import before_sending
from vaglio.domain import errors
from vaglio.domain.files import AnyPath, require_suffix
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress, silent
from vaglio.formats import corpus_table
from vaglio.formats.table_writer import write_table
from vaglio.store.project import corpora
from vaglio.store.project.database import Project

EXPORTS = (
    *("answers", "marks", "verdicts", "agreement", "matrix", "results", "differences", "panels"),
    *("corpus", "originals", "edits"),
)
_OF_ANY_ROUND = ("answers", "marks", "verdicts", "agreement", "matrix")
_write = partial(write_table, bom=True)


def export(
    project: Project,
    table: str,
    out: AnyPath,
    *,
    round: int | None = None,
    codes: bool = False,
    criterion: str | None = None,
    group: str | None = None,
    reference: str | None = None,
    progress: Progress = silent,
) -> list[str]:
    """Write one of `EXPORTS` as CSV or XLSX. Returns warnings, and first a matrix's directions.

    With `codes`, raters have the report's codes, and their names are taken out of what they wrote.
    A matrix is CSV, and holds one `criterion`, for everyone or for one `group`. The table of panels
    has the items that they share with the `reference` panel.
    """
    if table not in EXPORTS:
        raise errors.UnknownChoice(what=tr("table"), name=table, choices=", ".join(EXPORTS))
    path, warnings = Path(out), []
    if reference is not None and table != "panels":
        message = tr("Only the table of panels has a reference.")
        raise errors.BadInput([errors.Finding(path.name, message)])
    if table in _OF_ANY_ROUND and (chosen := find_round(project, round)).is_training:
        warnings.append(tr("This table is from round {n}, which is for training.", n=chosen.number))
    if table == "matrix":
        directions = write_matrix(project, path, round, criterion, group)
        return directions + warnings + in_the_clear(project, out)
    require_suffix(path, ".csv", ".xlsx")
    if criterion or group:
        message = tr("Only a matrix is limited to one criterion or group.")
        raise errors.BadInput([errors.Finding(path.name, message)])
    if table in ("corpus", "originals"):
        with project.transaction():
            version = find_round(project, round).corpus_version if round else None
            corpus = corpora.load_corpus(project, version)
        _write(path, *corpus_table.corpus_rows(corpus, outputs=table == "corpus"))
        return before_sending(project, out)
    if table in ("answers", "marks", "verdicts"):
        chosen, makers = find_round(project, round), export_rows.makers_of(project, round)
        if makers is None and not chosen.is_training:
            warnings.append(tr("The round is open, so the column “system” is left empty."))
        makers = makers or {}
        with project.transaction():
            if table == "answers":
                _write(path, *export_rows.given_answers(project, chosen, makers, codes, progress))
            elif table == "marks":
                _write(path, *export_rows.given_marks(project, chosen, makers, codes))
            else:
                _write(path, *export_rows.verdicts(project, chosen, makers))
    elif table == "agreement":
        _write(path, *export_rows.agreement(project, round, progress))
    elif table == "results":
        _write(path, *export_rows.rates_and_means(project, round))
    elif table == "panels":
        _write(path, *_panel_rows(project, reference, round, progress))
    elif table == "differences":
        _write(path, *export_rows.differences(project, round))
    else:
        _write(path, *edit_rows(project))
    return warnings + in_the_clear(project, out)


def _panel_rows(
    project: Project, reference: str | None, round: int | None, progress: Progress
) -> export_rows.Export:
    """A row for each item, criterion and panel, the reference included."""
    found = compare_directions(project, reference, round=round, progress=progress)[0]
    rounds, first = {each.name: each.round for each in found.panels}, found.reference.panel
    headers = (
        *("document", "segment", "system", "item", "group", "criterion", "panel", "round"),
        *("value", "answers", "arbitrated", "reference", "reference_value", "simulated"),
        "direction",
    )
    return headers, (
        (
            *(item.document, item.segment, item.system, item.item, item.group, key, panel),
            *(rounds[panel].number, given.value, " ".join(given.answers), given.arbitrated),
            *(first, by_panel[first].value, rounds[panel].simulated, item.direction),
        )
        for item in panel_items(project, reference, round=round, progress=progress)
        for key, by_panel in item.given.items()
        for panel, given in by_panel.items()
    )
