"""Settling a new round's reading aids."""

from collections.abc import Iterable, Sequence

from vaglio.domain import errors
from vaglio.domain.aids import Aid, known_aids
from vaglio.domain.corpus import Corpus
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress
from vaglio.domain.review import Brief
from vaglio.domain.rounds import Item, Round, usual_aids
from vaglio.domain.swiss import Direction
from vaglio.store.project import arbitration
from vaglio.store.project.database import Project


def _is_translated(corpus: Corpus, document: str) -> bool:
    """Where both languages are recorded, and differ in more than their region."""
    facets = corpus.facets.get(document, {})
    tags = (facets.get(side, "").replace("_", "-") for side in ("source_lang", "target_lang"))
    source, target = (tag.partition("-")[0] for tag in tags)
    return bool(source and target) and source != target


def obstacles(corpus: Corpus, documents: Sequence[str]) -> dict[Aid, errors.VaglioError]:
    """The aids that these documents cannot have, and why."""
    found: dict[Aid, errors.VaglioError] = {}
    if name := next((each for each in documents if _is_translated(corpus, each)), None):
        direction = corpus.cell(name).direction
        found[Aid.CHANGES] = errors.ChangesAcrossLanguages(document=name, direction=direction)
    if not any(Direction.of(corpus.facets.get(each, {})) for each in documents):
        found[Aid.SWISS_HINTS] = errors.NoSwissTexts()
    return found


def chosen_aids(
    asked: Iterable[str] | None, parent: Round | None, corpus: Corpus, items: Sequence[Item]
) -> tuple[Aid, ...]:
    aids = usual_aids(parent) if asked is None else known_aids(asked)
    for aid, error in obstacles(corpus, list(dict.fromkeys(i.document for i in items))).items():
        if aid in aids:
            raise error
    return aids


def fix_hints(project: Project, round: Round, items: Sequence[Item], progress: Progress) -> None:
    """Once, so that a later glossary changes neither a latecomer's file nor a reissued one."""
    if Aid.SWISS_HINTS not in round.design.aids:
        return
    from vaglio.actions import swiss

    hints = swiss.hints_for(project, items, version=round.corpus_version, progress=progress)
    terms = swiss.key_terms_for(project, items, version=round.corpus_version)
    briefs = {
        number: Brief({}, hints=list(own), suggested_terms=terms[number])
        for number, own in enumerate(hints)
        if own or terms[number]
    }
    arbitration.add_briefs(project, round, briefs)


def cautions(round: Round, parent: Round | None) -> list[str]:
    found = []
    if parent and parent.has_files and parent.design.aids != round.design.aids:
        wording = tr(
            "Round {number} had other reading aids. Differences between the rounds may come from "
            "that.",
            number=parent.number,
        )
        found.append(wording)
    if Aid.SWISS_HINTS in round.design.aids:
        found.append(tr("All raters will see the same hints, which can inflate their agreement."))
    return found
