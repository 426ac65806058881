"""Reading aids. Each can change what is measured, so a round has the same for all its raters."""

from collections.abc import Iterable
from enum import StrEnum

from vaglio.domain.choices import known_choice
from vaglio.domain.i18n import tr


class Aid(StrEnum):
    MARKS = "marks"
    TITLES = "titles"
    FIND = "find"
    CHANGES = "changes"
    SWISS_HINTS = "swiss-hints"


USUAL_AIDS = (Aid.MARKS, Aid.TITLES, Aid.FIND)


def known_aids(names: Iterable[str]) -> tuple[Aid, ...]:
    """Each once, in a fixed order."""
    listed = [names] if isinstance(names, str) else names
    asked = {known_choice(Aid, name, tr("aid")) for name in listed}
    return tuple(aid for aid in Aid if aid in asked)


def aid_name(aid: Aid) -> str:
    return {
        Aid.MARKS: tr("Marks on passages"),
        Aid.TITLES: tr("Titles for paragraphs"),
        Aid.FIND: tr("Find in both texts"),
        Aid.CHANGES: tr("Changed words highlighted"),
        Aid.SWISS_HINTS: tr("Hints from the Swiss checks"),
    }[aid]
