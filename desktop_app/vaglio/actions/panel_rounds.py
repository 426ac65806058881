"""Rounds whose answers come from a form, a model or a table, and not from rater files."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from string import ascii_uppercase
from typing import NamedTuple

from vaglio.actions import round_plans
from vaglio.actions.handout import round_items, seed_or_new, travelling_rules
from vaglio.actions.issuing import named_output_count
from vaglio.actions.projects import main_round, rounds_for
from vaglio.domain import errors, limits
from vaglio.domain.answers import Task
from vaglio.domain.corpus import Corpus
from vaglio.domain.i18n import tr
from vaglio.domain.names import folded, tidy
from vaglio.domain.rounds import Assignment, Design, Event, Item, Purpose, Round, Way
from vaglio.domain.task_codes import codes_of
from vaglio.planning.plan import Planner
from vaglio.store.project import corpora, database, rounds
from vaglio.store.project.database import Project
from vaglio.store.project.entering import Owner


class PanelPlan(NamedTuple):
    """What a panel would be given. `model` is the round that had the same."""

    corpus: Corpus
    items: list[Item]
    rules: dict[str, list[str]]  # A `model` brings its own.
    model: Round | None


def plan_panel(project: Project, like: int | None) -> PanelPlan:
    """As the round `like` had it.

    By default that is the latest main round, unless the corpus or the grid has changed since.
    """
    if like is not None:
        model = main_round(project, like)
        if (corpus := corpora.load_corpus(project, model.corpus_version)).lacks_texts:
            raise errors.NoTexts()
        return PanelPlan(corpus, round_items(project, model), {}, model)
    corpus, grid = corpora.load_corpus(project), database.latest_grid(project)
    items = round_plans.main_plan(project, corpus, grid, False, 0, "").items
    for each in reversed(rounds_for(project, Purpose.MAIN)):
        is_current = (each.corpus_version, each.grid.version) == (corpus.version, grid.version)
        if is_current and round_items(project, each) == items:
            return PanelPlan(corpus, items, {}, each)
    return PanelPlan(corpus, items, travelling_rules(project, items), None)


def new_panel_name(project: Project, panel: str) -> str:
    if not (panel := tidy(panel)) or len(panel) > limits.NAME_CHARACTERS:
        raise errors.BadPanelName(limit=limits.NAME_CHARACTERS)
    if any(folded(each.panel) == folded(panel) for each in rounds_for(project, Purpose.MAIN)):
        raise errors.PanelExists(name=panel)
    return panel


def open_panel(
    project: Project,
    panel: str,
    way: Way,
    *,
    like: int | None = None,
    groups: int | None = None,
    seed: str | None = None,
    allow_named: bool = False,
) -> Round:
    """Inside the caller's transaction. It has no raters yet, and by default its model's groups."""
    panel = new_panel_name(project, panel)
    corpus, items, rules, model = plan_panel(project, like)
    if model and model.is_training:
        raise errors.NotScored(number=model.number)
    if groups is not None and not 1 <= groups <= limits.GROUPS:
        raise errors.BadDesign(what=tr("groups"), most=limits.GROUPS, asked=groups)
    design = Design(groups, same_order=True, way=way)
    if model and groups is None and model.design.groups:
        design = replace(design, groups=model.design.groups, groups_of=model.number)
    named = named_output_count(items, allow_named or way == Way.TABLE)
    if not corpus.frozen_at:
        corpora.freeze(project, corpus)
    seed = seed_or_new(seed)
    opened = rounds.add_round(project, corpus.version, panel, design, seed, items, rules)
    if model:
        opened = rounds.copy_instructions(project, model, opened)
    rounds.record(project, opened, Event.OPENED)
    if named and way != Way.TABLE:
        rounds.record(project, opened, Event.NAMED_OUTPUTS_ALLOWED, named)
    return opened


def group_items(project: Project, round: Round) -> dict[str | None, list[int]]:
    """Each group's item numbers, in the order shown. With no groups, None has them all."""
    if round.design.groups_of:
        model = main_round(project, round.design.groups_of)
        if not model.has_files:
            return group_items(project, model)
        firsts = {each.group: each.items for each in rounds.load_assignments(project, model)[::-1]}
        shares = {group: [n for n in own if n < round.scored] for group, own in firsts.items()}
        return dict(sorted(shares.items(), key=lambda share: share[0] or ""))
    planner = Planner(round_items(project, round), round.design, round.seed, "")
    planned = planner.assign(ascii_uppercase[: round.design.groups or 1])
    return {each.group: each.items for each in planned}


def form_codes(project: Project, round: Round) -> dict[str, tuple[str | None, int]]:
    """The group and the item that each code in a round's web forms stands for, in order."""
    tasks = [(group, n) for group, own in group_items(project, round).items() for n in own]
    codes = codes_of(_token(project, round, "form", *task) for task in tasks)
    return dict(zip(codes, tasks, strict=True))


def _token(project: Project, round: Round, *whose: object) -> str:
    """The same every time, and different in every project and round."""
    content = f"{project.id}/{round.number}/{round.seed}/{whose}"
    return "t" + sha256(content.encode()).hexdigest()[:20]


def enrol(
    project: Project, round: Round, rater: str, items: Sequence[int], group: str | None = None
) -> Owner:
    """Give a rater these items, in this order, and no file. `entering.record` takes the answers."""
    name, known = rounds.known_spelling(project, rater), round_items(project, round)
    token = _token(project, round, folded(name))
    tokens = [_token(project, round, folded(name), n) for n in items]
    asked = {scope: round.grid.keys_in(scope) for scope in {known[n].scope for n in items}}
    tasks = [
        Task(own, position, known[n].scope, asked[known[n].scope], "", "")
        for position, (own, n) in enumerate(zip(tokens, items, strict=True))
    ]
    assignment = Assignment(name, group, token, tokens, list(items))
    rounds.add_assignment(project, round, assignment, tasks, "", None)
    return Owner(round.number, name, token)
