"""Clues to a system, their clean-ups, and the sample that was drawn, in words and tables."""

from collections.abc import Sequence
from itertools import groupby

from vaglio.domain.habits import ClueCount, Edit, Habit, Naming
from vaglio.domain.i18n import later, tr, trn
from vaglio.domain.names import first_few
from vaglio.domain.preparation import Balance, Sampling
from vaglio.report.tables import Column, TextTable, figure, table_of
from vaglio.report.wording import number, percent

_PLACES_LISTED = 8
_UNEVEN = 2  # Times as often in one system as in another.


def kind_name(kind: Habit | Naming) -> str:
    return {
        Naming.OUTPUT: tr("A system’s name"),
        Habit.PREAMBLE: tr("Preambles"),
        Habit.SIGN_OFF: tr("Sign-offs"),
        Habit.MARKDOWN: tr("Markdown"),
        Habit.WRAPPING_QUOTES: tr("Quotes around the text"),
        Habit.QUOTE_STYLE: tr("Quotation style"),
        Habit.INVISIBLE: tr("Invisible characters"),
        Habit.SPACING: tr("Spacing"),
    }[kind]


def clean_up_name(kind: Habit) -> str:
    return {
        Habit.PREAMBLE: tr("Remove opening remarks such as “Here is the text:”."),
        Habit.SIGN_OFF: tr("Remove closing remarks and notes on the task."),
        Habit.MARKDOWN: tr("Remove ** and # marks, and give lists one kind of bullet."),
        Habit.WRAPPING_QUOTES: tr(
            "Remove quotes around a whole output. Raters can then no longer score them as a fault."
        ),
        Habit.QUOTE_STYLE: tr("Set quotation marks and apostrophes as in the original."),
        Habit.INVISIBLE: tr("Remove characters that do not show."),
        Habit.SPACING: tr("Remove doubled spaces and blank lines that the original lacks."),
    }[kind]


def by_kind(rows: Sequence[ClueCount]) -> list[list[ClueCount]]:
    """Those in the outputs."""
    counted = (row for row in rows if row.outputs)
    return [list(found) for _, found in groupby(counted, lambda row: row.kind)]


def _share(row: ClueCount) -> float:
    return row.count / (row.outputs or 1)


def is_uneven(line: Sequence[ClueCount]) -> bool:
    return max(map(_share, line)) > _UNEVEN * min(map(_share, line))


def spread(line: Sequence[ClueCount]) -> str:
    most = max(map(_share, line))
    leaders = first_few([row.system for row in line if _UNEVEN * _share(row) > most], 3)
    if not most:
        return tr("Cleaned")
    if not is_uneven(line):
        return tr("Even")
    is_only = all(_UNEVEN * _share(row) > most or not row.count for row in line)
    return tr(later("Only {names}") if is_only else later("Mostly {names}"), names=leaders)


def clue_table(rows: Sequence[ClueCount]) -> TextTable:
    def column(place: int, system: str) -> Column:
        def cell(line: list[ClueCount]) -> str:
            row = line[place]
            if row.cleaned and not row.count:
                return tr("{n:,} cleaned", n=row.cleaned)
            return f"{number(row.count, 0)} ({percent(_share(row))})" if row.count else "0"

        return figure(system, cell)

    lines = by_kind(rows)
    return table_of(
        lines,
        Column(tr("Outputs with"), lambda line: kind_name(line[0].kind)),
        Column(tr("Spread"), spread),
        *(column(place, row.system) for place, row in enumerate(lines[0] if lines else [])),
    )


def names_elsewhere(rows: Sequence[ClueCount]) -> list[str]:
    wordings = {
        Naming.TITLE: later("The title names {names}, and so may the folder that you hand out."),
        Naming.GRID: later("The grid or its instructions name {names}."),
        Naming.ORIGINAL: later("Some originals name {names}. Outputs may repeat that unflagged."),
    }
    return [
        tr(wording, names=first_few(names, 5))
        for kind, wording in wordings.items()
        if (names := [row.system for row in rows if row.kind == kind])
    ]


def uneven_habits(rows: Sequence[ClueCount]) -> list[str]:
    kinds = [
        f"{kind_name(line[0].kind)} ({number(sum(r.count for r in line), 0)}; {spread(line)})"
        for line in by_kind(rows)
        if is_uneven(line) and line[0].kind != Naming.OUTPUT
    ]
    wording = tr(
        "These fall unevenly across the systems, and could betray them: {kinds}.",
        kinds=", ".join(kinds),
    )
    return [wording] if kinds else []


def clue_warnings(rows: Sequence[ClueCount]) -> list[str]:
    return uneven_habits(rows) + names_elsewhere(rows)


def no_clues() -> str:
    return tr(
        "No output shows a name, a preamble, a sign-off or a habit of formatting. A style of "
        "writing can still betray a system."
    )


def edit_table(edits: Sequence[Edit]) -> TextTable:
    groups = [list(found) for _, found in groupby(edits, lambda edit: (edit.kind, edit.system))]

    def places(group: list[Edit]) -> str:
        return first_few([f"{edit.document}/{edit.segment}" for edit in group], _PLACES_LISTED)

    return table_of(
        groups,
        Column(tr("Clean-up"), lambda group: kind_name(group[0].kind)),
        Column(tr("System"), lambda group: group[0].system),
        figure(tr("Outputs"), len),
        Column(tr("Where"), places),
        section=lambda group: group[0].kind,
    )


def sampling_account(drawn: Sampling) -> str:
    units = trn("{n} segment", "{n} segments", drawn.among)
    if drawn.characters:
        units = trn(
            "{n} section of about {characters:,} characters",
            "{n} sections of about {characters:,} characters",
            drawn.among,
            characters=drawn.characters,
        )
    elif drawn.documents:
        units = trn("{n} document", "{n} documents", drawn.among)
    ways = {
        Balance.NONE: tr("with no balancing"),
        Balance.CELL: tr("evenly over cells and their documents"),
        Balance.LENGTH: tr("evenly from short to long"),
    }
    return tr(
        "A random sample of {n:,} was drawn from {units}, {way}, with the seed {seed}.",
        n=drawn.drawn,
        units=units,
        way=ways[Balance(drawn.balance)],
        seed=drawn.seed,
    )
