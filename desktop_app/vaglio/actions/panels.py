"""Closed panels compared with a reference, on the items that they share with it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vaglio.actions.panel_answers import (
    Answers,
    by_direction,
    chosen_criteria,
    common_groups,
    load_answers,
    pooled_criteria,
)
from vaglio.actions.projects import rounds_for
from vaglio.actions.pseudonyms import veil
from vaglio.actions.results import unlock_key
from vaglio.actions.round_ratings import numbered
from vaglio.actions.verdicts import remarks_by_item
from vaglio.analysis import panels as analysis
from vaglio.analysis.agreement import grid_agreement
from vaglio.analysis.panels import Contender, Frame
from vaglio.analysis.ratings import Booleans
from vaglio.domain import errors
from vaglio.domain.corpus import run_labels
from vaglio.domain.grid import Criterion
from vaglio.domain.panels import (
    UNGROUPED,
    Comparison,
    Given,
    Panel,
    PanelItem,
    scale_of,
    values_of,
)
from vaglio.domain.progress import Progress, silent, tracked
from vaglio.domain.results import Agreement
from vaglio.domain.review import Basis
from vaglio.domain.rounds import Purpose, Round
from vaglio.report.panel_wording import baseline_name
from vaglio.store.project.database import Project


def compare_panels(
    project: Project,
    reference: str | None = None,
    *,
    criteria: Sequence[str] = (),
    direction: str | None = None,
    round: int | None = None,
    progress: Progress = silent,
) -> Comparison:
    """Gaps, errors, baselines and agreement. No system is named.

    The reference is by default the panel called experts, or else the first. Each panel's latest
    closed round stands for it, unless `round` names another. Where the panels share items in
    several directions, `direction` must name one.
    """
    first, *others = compare_directions(
        project, reference, criteria=criteria, direction=direction, round=round, progress=progress
    )
    if others:
        choices = ", ".join(str(each.direction) for each in (first, *others))
        raise errors.SeveralDirections(choices=choices)
    return first


def compare_directions(
    project: Project,
    reference: str | None = None,
    *,
    criteria: Sequence[str] = (),
    direction: str | None = None,
    round: int | None = None,
    progress: Progress = silent,
) -> list[Comparison]:
    """As `compare_panels`, once for each direction in which anything is shared."""
    with project.transaction():
        panels = load_answers(project, reference, round, progress)
        main = rounds_for(project, Purpose.MAIN)
    parts = by_direction(panels, direction).items()
    compared = (_compare(name, own, criteria, main, progress) for name, own in parts)
    if not (found := list(filter(None, compared))):
        raise errors.NothingShared(name=panels[0].round.panel)
    return found


def _compare(
    direction: str | None,
    panels: Sequence[Answers],
    criteria: Sequence[str],
    main: Sequence[Round],
    progress: Progress,
) -> Comparison | None:
    grid, (grouped_by, groups) = panels[0].round.grid, common_groups(panels)
    pooled, chosen = pooled_criteria(grid, criteria), chosen_criteria(grid, criteria)
    frame, contenders = _contest(panels, pooled, groups)
    shared = [np.asarray(~np.isnan(c.errors).all(1)) for c in contenders if not c.baseline]
    shared.insert(0, np.asarray(np.any(shared, 0)))
    if not shared[0].any():
        return None
    by_criterion = []
    for criterion in tracked(list(filter(values_of, chosen)), progress):
        own_frame, own = _contest(panels, [criterion], groups)
        totals = (row for each in own for row in analysis.closeness(own_frame, each)[-1:])
        by_criterion += [replace(row, criterion=criterion.key) for row in totals]
    used, sharing = {panel.round.number for panel in panels}, list(zip(panels, shared, strict=True))
    return Comparison(
        direction=direction,
        panels=[_facts(panel, items, chosen, groups) for panel, items in sharing],
        criteria=[criterion.key for criterion in pooled],
        rows=[row for each in contenders for row in analysis.closeness(frame, each)],
        by_criterion=by_criterion,
        differences=analysis.differences(frame, contenders),
        agreement=[row for panel, items in sharing for row in _agreement(panel, items, pooled)],
        grouped_by=grouped_by,
        unused=[each for each in main if each.number not in used],
        is_subset=len(chosen) < len(grid.criteria),
    )


def _contest(
    panels: Sequence[Answers], criteria: Sequence[Criterion], groups: dict[int, str]
) -> tuple[Frame, list[Contender]]:
    """The other panels, then the baselines."""
    reference, *values = (np.column_stack([p.values(c) for c in criteria]) for p in panels)
    ratings, (_, is_rate, levels) = panels[0].judged.ratings, scale_of(criteria[0])
    names = np.array([groups.get(item, UNGROUPED) for item in range(len(reference))])
    in_order = [*sorted(set(groups.values()) - {UNGROUPED}), UNGROUPED] if groups else []
    members = {name: names == name for name in in_order}
    originals = numbered(list(ratings.originals))
    frame = Frame(reference, ratings.documents, originals, members, levels, is_rate)
    others = [
        Contender.of(panel.round.panel, own, frame)
        for panel, own in zip(panels[1:], values, strict=True)
    ]
    guesses = analysis.baselines(frame, others)
    return frame, others + [replace(g, name=baseline_name(g.name, is_rate)) for g in guesses]


def _facts(
    panel: Answers, shared: Booleans, criteria: Sequence[Criterion], groups: dict[int, str]
) -> Panel:
    ratings, own = panel.judged.ratings, panel.numbers[shared]
    asked = [panel.judged.verdicts[c.key] for c in criteria if panel.asked(c)]
    raters = [given.rater[panel.within[given.item]] for given in ratings.options.values()]
    return Panel(
        round=panel.round,
        raters=len(np.unique(np.concatenate(raters))),
        items=int(np.count_nonzero(ratings.raters_by_item()[panel.within])),
        shared=len(own),
        arbitrated=sum(int(verdicts.arbitrated[own].sum()) for verdicts in asked),
        unlike=[criterion.key for criterion in criteria if not panel.asked(criterion)],
        regrouped=any(groups.get(item) != group for item, group in panel.groups().items()),
    )


def _agreement(panel: Answers, shared: Booleans, criteria: Sequence[Criterion]) -> list[Agreement]:
    if not shared.any():
        return []
    grid, own = panel.round.grid, panel.numbers[shared]
    asked = tuple(grid.criterion(c.key) for c in criteria if panel.asked(c))
    options = {
        key: given.where(np.isin(given.item, own))
        for key, given in panel.judged.ratings.options.items()
    }
    rows = grid_agreement(replace(grid, criteria=asked), options)
    return [replace(row, panel=panel.round.panel) for row in rows]


def panel_items(
    project: Project,
    reference: str | None = None,
    *,
    criteria: Sequence[str] = (),
    direction: str | None = None,
    round: int | None = None,
    progress: Progress = silent,
) -> list[PanelItem]:
    """The shared items with their texts and systems, and each panel's answers and reasons."""
    with project.transaction():
        panels = load_answers(project, reference, round, progress)
        parts = by_direction(panels, direction)
        keys = [unlock_key(project, panel.round) for panel in panels]
        remarks = [remarks_by_item(project, panel.judged, panel.items) for panel in panels]
        veiled = veil(project)
    first, labels = panels[0], run_labels(list(keys[0]))
    groups = {name: common_groups(own)[1] for name, own in parts.items()}
    chosen = chosen_criteria(first.round.grid, criteria)
    given = {c.key: {p.round.panel: _given(p, c) for p in panels if p.asked(c)} for c in chosen}
    found: list[PanelItem] = []
    for n, item in enumerate(first.items):
        progress(n, len(first.items))
        own = {key: {p: g[n] for p, g in by.items() if n in g} for key, by in given.items()}
        own = {key: by for key, by in own.items() if first.round.panel in by and len(by) > 1}
        if own and (way := first.directions[n]) in parts:
            said = zip(panels, remarks, strict=True)
            reasons = {p.round.panel: by[p.numbers[n]] for p, by in said if p.numbers[n] in by}
            system = ", ".join(labels[run] for run in item.runs)
            place = n + 1, veiled.name(item.document), item.segment, system, groups[way].get(n), way
            texts = veiled.text(item.source), veiled.text(item.output)
            found.append(PanelItem(*place, *texts, own, reasons))
    if not found:
        raise errors.NothingShared(name=first.round.panel)
    return found


def _given(panel: Answers, criterion: Criterion) -> dict[int, Given]:
    """By the reference's item."""
    verdicts, values, found = panel.judged.verdicts[criterion.key], panel.values(criterion), {}
    for n, own in enumerate(panel.numbers.tolist()):
        if own >= 0 and (verdict := verdicts.at(own)):
            value = None if np.isnan(values[n]) else float(values[n])
            found[n] = Given(value, verdict.given, verdict.basis == Basis.ARBITRATED)
    return found
