"""Who chose a system or wrote its outputs, and so should not judge them."""

from collections.abc import Iterable, Sequence

from vaglio.actions.corpus import system_called
from vaglio.domain import errors
from vaglio.domain.choices import known_choice
from vaglio.domain.i18n import later, tr
from vaglio.domain.names import checked_names, folded
from vaglio.domain.review import Interest, Stake
from vaglio.planning.checks import interests_of
from vaglio.store.project import arbitration, corpora
from vaglio.store.project.database import Project

_WARNINGS = {
    Stake.CHOSE: later("{person} chose {system}. Whoever chose a system should not judge it."),
    Stake.WROTE: later("{person} wrote the outputs of {system}, and may recognise them."),
}


def interests(project: Project) -> list[Interest]:
    with project.transaction():
        return arbitration.load_interests(project)


def declare_interest(
    project: Project, person: str, stake: Stake | str, system: str, *, holds: bool = True
) -> None:
    """Record that `person` chose or wrote `system`, or take that back."""
    stake = known_choice(Stake, stake, tr("interest"))
    with project.transaction():
        known = {folded(each.person): each.person for each in arbitration.load_interests(project)}
        (name,) = checked_names([person])
        if holds:
            system = system_called(corpora.load_corpus(project), system)
        interest = Interest(known.get(folded(name), name), stake, system)
        if not arbitration.save_interest(project, interest, holds=holds) and not holds:
            raise errors.NoSuchInterest(person=name, system=system)


def interested(project: Project, people: Iterable[str], systems: Sequence[str]) -> list[Interest]:
    return interests_of(people, arbitration.load_interests(project), systems)


def interest_warnings(project: Project, people: Iterable[str], systems: Sequence[str]) -> list[str]:
    return [
        tr(_WARNINGS[each.stake], person=each.person, system=each.system)
        + " "
        + tr("The report will say so.")
        for each in interested(project, people, systems)
    ]
