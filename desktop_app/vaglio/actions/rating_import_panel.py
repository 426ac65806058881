"""Imported answers as a panel of their own, in a round that is closed at once."""

from collections import Counter
from collections.abc import Mapping

from vaglio.actions.handout import seed_or_new
from vaglio.actions.panel_rounds import enrol, new_panel_name
from vaglio.actions.projects import rounds_for
from vaglio.actions.rating_import_items import rated_items
from vaglio.actions.rating_import_people import imported, set_standing
from vaglio.domain import errors, limits
from vaglio.domain.answers import COMMENT, Origin
from vaglio.domain.i18n import tr
from vaglio.domain.names import first_few, folded
from vaglio.domain.progress import Progress, tracked
from vaglio.domain.rating_import import ItemName
from vaglio.domain.rounds import Design, Event, Purpose, Round, Way
from vaglio.formats.submissions import Gathering, Submission
from vaglio.store.project import answers, entering, rounds
from vaglio.store.project.database import Project


def add_panel(
    project: Project, panel: str | None, replace: bool, gathering: Gathering, progress: Progress
) -> None:
    outcome, submissions = gathering.outcome, gathering.submissions
    _name_apart(gathering)
    latest = {folded(each.panel): each for each in rounds_for(project, Purpose.MAIN)}
    earlier = latest.pop(folded(panel or ""), None)
    version, items, numbers = rated_items(project, gathering, list(latest.values()))
    if not any(each.count for each in submissions if each.excluded is None):
        raise errors.NoRatings()
    if panel is None:
        raise errors.NoPanel()
    if earlier and earlier.design.way == Way.TABLE:
        panel = _replaced(earlier, replace, gathering)
    else:
        panel = new_panel_name(project, panel)
    round = rounds.add_round(
        project, version, panel, Design(way=Way.TABLE), seed_or_new(None), items, {}
    )
    rounds.record(project, round, Event.OPENED, len(submissions))
    for each in tracked(submissions, progress):
        given = _by_item(each, numbers)
        owner = enrol(project, round, each.rater, list(given), each.group or None)
        cells = [(n, *cell) for n, own in enumerate(given.values()) for cell in sorted(own.items())]
        origin = Origin.FORM if each.is_form else Origin.TABLE
        entering.add_first_answers(
            project, owner.token, cells, Origin.SIMULATED if gathering.is_simulated else origin
        )
        count = sum(key != COMMENT for _, key, _ in cells)
        outcome.raters.append(imported(each, count, count))
    set_standing(project, round, submissions)
    rounds.fix_closure(project, round, answers.closure_digest(project, round))
    counted = sum(rater.answers for rater in outcome.raters if rater.excluded is None)
    rounds.record(project, round, Event.CLOSED, counted)
    outcome.round, outcome.panel, outcome.closed = round.number, panel, True
    outcome.items = len(items)


def _replaced(earlier: Round, replace: bool, gathering: Gathering) -> str:
    """The panel's name, as it is already spelt."""
    if not replace:
        raise errors.PanelImported(name=earlier.panel)
    wording = tr(
        "These answers replace round {n} as the panel “{name}” in comparisons. That round stays "
        "in the project.",
        n=earlier.number,
        name=earlier.panel,
    )
    gathering.outcome.warnings.append(wording)
    return earlier.panel


def _by_item(submission: Submission, numbers: Mapping[ItemName, int]) -> dict[int, dict[str, str]]:
    given: dict[int, dict[str, str]] = {}
    for name, own in submission.answers.items():
        if (known := given.setdefault(numbers[name], own)) is not own:
            if any(known.get(key, value) != value for key, value in own.items() if key != COMMENT):
                message = tr("{name} gave “{item}” two values.", name=submission.rater, item=name)
                raise errors.BadInput([errors.Finding(submission.file, message)])
            known.update(own)
    return given


def _name_apart(gathering: Gathering) -> None:
    """A rater belongs to one group, so one who answered in several is a rater in each."""
    submissions = gathering.submissions
    times = Counter(folded(each.rater) for each in submissions)
    if several := [each for each in submissions if times[folded(each.rater)] > 1 and each.group]:
        wording = tr(
            "These raters answered in several groups, and count as one rater in each: {names}.",
            names=first_few(list(dict.fromkeys(each.rater for each in several)), 8),
        )
        gathering.outcome.warnings.append(wording)
    for each in submissions:
        if max(len(each.rater), len(each.group)) > limits.NAME_CHARACTERS:
            message = tr(
                "A rater’s or group’s name has at most {limit} characters.",
                limit=limits.NAME_CHARACTERS,
            )
            gathering.find(errors.Finding(each.file, message, each.row))
    for each in several:
        each.rater = f"{each.rater} ({each.group})"
    groups = len({each.group for each in submissions} - {""})
    for count, what, limit in (
        (len(submissions), tr("raters"), limits.RATERS),
        (groups, tr("groups"), limits.GROUPS),
    ):
        if count > limit:
            raise errors.OverLimit(count=count, what=what, limit=limit)
