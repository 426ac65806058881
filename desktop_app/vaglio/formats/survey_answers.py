"""A form's submissions, once it is known what each column asks."""

from collections.abc import Mapping, Sequence

from vaglio.domain.answers import COMMENT
from vaglio.domain.grid import Scope
from vaglio.domain.i18n import tr
from vaglio.domain.names import first_few, folded, tidy
from vaglio.domain.rating_import import IGNORED, PARTICIPANT, REMARK, ItemName, Question
from vaglio.formats.rating_values import MISSING
from vaglio.formats.submissions import Gathering, Submission
from vaglio.formats.survey_exports import Survey
from vaglio.formats.survey_mapping import criterion_in
from vaglio.formats.table import Table

Asked = Mapping[int, tuple[ItemName, str, str]]
"""By column: the item, a criterion's key or `COMMENT`, and the group."""

_NO_ID = {*MISSING, "none", "no", "anonymous", "anonimo", "anonym", "anonyme"}


def read_submissions(
    survey: Survey, participant: int | None, asked: Asked, gathering: Gathering
) -> None:
    """A submission with no id is known by its cells, so that a later export finds it again."""
    table = survey.table
    ids = table.keys(None if participant is None else [participant])
    for index, row in enumerate(table.row_numbers):
        own = ids[index]
        if folded(own) in _NO_ID:
            own = "\t".join(column[index] for column in table.columns)
        each, groups = Submission(own, table.place, row, is_form=True), set()
        for column, (name, key, group) in asked.items():
            given = each.answers.setdefault(name, {})
            if key == COMMENT:
                gathering.comment(given, table, index, column)
            else:
                gathering.answer(given, key, table, index, column)
            if given:
                groups.add(group)
        if len(groups) > 1:
            gathering.find(table.finding(tr("The row answers the items of several groups."), index))
        each.is_finished = row not in survey.unfinished
        each.group = min(groups, default="")
        gathering.submissions.append(each)


def read_mapped(survey: Survey, mapping: Sequence[Question], gathering: Gathering) -> None:
    table, asked = survey.table, dict[int, tuple[ItemName, str, str]]()
    participant, seen = None, dict[tuple[ItemName, str, str], int]()
    for question in mapping:
        column = question.column - 1
        if question.asks == IGNORED:
            continue
        if problem := _problem(question, table, gathering):
            message = tr("column {n}: {problem}", n=question.column, problem=problem)
            gathering.find(table.finding(message))
        elif question.asks == PARTICIPANT:
            participant = column
        else:
            own = asked[column] = _asked(question, gathering)
            gathering.places.setdefault(own[0], (table.place, None))
            if own[1] != COMMENT and seen.setdefault(own, column) != column:
                message = tr(
                    "Columns {first} and {second} are mapped to the same item and criterion.",
                    first=seen[own] + 1,
                    second=question.column,
                )
                gathering.find(table.finding(message))
    say_unread(survey, {*asked, participant}, gathering)
    _say_doubts(table, asked, gathering)
    read_submissions(survey, participant, asked, gathering)


def _say_doubts(table: Table, asked: Asked, gathering: Gathering) -> None:
    """Blocks that start one column off still import, with every answer in the wrong place."""
    others = [
        str(column + 1)
        for column, (_, key, _) in asked.items()
        if key != COMMENT and criterion_in(table.headers[column], gathering.grid) not in (None, key)
    ]
    if others:
        wording = tr(
            "{file}: these columns’ headers name another criterion than the mapping: {columns}.",
            file=table.file,
            columns=first_few(others, 12),
        )
        gathering.outcome.warnings.append(wording)


def say_unread(survey: Survey, read: set[int | None], gathering: Gathering) -> None:
    table = survey.table
    unread = [n for n in survey.questions if n not in read and any(table.keys([n]))]
    gathering.warn_unread(table, [tidy(table.headers[n])[:40] or str(n + 1) for n in unread])


def _problem(question: Question, table: Table, gathering: Gathering) -> str | None:
    headers = table.headers[question.column - 1 : question.column]
    if list(map(tidy, headers)) != [tidy(question.header)]:
        return tr("the mapping expects “{header}” here.", header=question.header[:60])
    if not question.asks:
        return tr("say what it asks, or that it is left out.")
    if question.asks not in (PARTICIPANT, REMARK) and not gathering.criterion(question.asks):
        return gathering.unknown_criterion(question.asks)
    if question.asks != PARTICIPANT and not (question.document or question.segment):
        return tr("say which item it is about.")
    return None


def _asked(question: Question, gathering: Gathering) -> tuple[ItemName, str, str]:
    name = ItemName(question.document, question.segment, question.system, question.run)
    criterion = None if question.asks == REMARK else gathering.criterion(question.asks)
    is_whole = not gathering.grid.keys_in(Scope.SEGMENT)
    if is_whole or (criterion and criterion.scope == Scope.DOCUMENT):
        name = name._replace(segment=None)
    return name, criterion.key if criterion else COMMENT, question.group
