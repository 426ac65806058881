"""A page for each student, which names no system and shows no classmate."""

from collections.abc import Iterator
from pathlib import Path

from vaglio.actions.diagnostics import Examined, examine
from vaglio.actions.feedback_figures import Classroom
from vaglio.actions.handout import round_texts
from vaglio.actions.projects import in_the_clear, rating_round
from vaglio.domain import errors
from vaglio.domain.diagnostics import FeedbackFiles
from vaglio.domain.files import AnyPath, staged
from vaglio.domain.i18n import tr, trn
from vaglio.domain.progress import Progress, silent, tracked
from vaglio.domain.rounds import Purpose, Round
from vaglio.planning.clues import Names
from vaglio.report.wording import lacking_signs
from vaglio.store.project import rounds
from vaglio.store.project.database import Project


def write_feedback(
    project: Project,
    out: AnyPath,
    *,
    rater: str | None = None,
    round: int | None = None,
    allow_open: bool = False,
    progress: Progress = silent,
) -> FeedbackFiles:
    """One A4 page for each rater who answered: all in the PDF `out`, or each in that folder.

    A scored round must be closed, unless `allow_open`. Its agreed answers then stay out.
    """
    from vaglio.report.feedback import render

    with project.transaction():
        chosen = rating_round(project, round)
        if (is_early := not (chosen.closed_at or chosen.is_training)) and not allow_open:
            raise errors.FeedbackTooEarly(number=chosen.number)
        examined, items = examine(project, chosen.number), round_texts(project, chosen)[1]
        names = Names(items, rounds.people(project))
        warnings = list(_cautions(project, chosen, bool(examined.agreed) and not is_early))
    lesson = Classroom(examined, items, names, shows_agreed=not is_early)
    pages = [lesson.feedback(number) for number in tracked(_students(examined, rater), progress)]
    files = {Path(out): pages}
    if Path(out).suffix.lower() != ".pdf":
        files = {Path(out) / f"{page.rater}.pdf": [page] for page in pages}
    unprintable = set[str]()
    for path, own in tracked(list(files.items()), progress):
        content, lacking = render(own, names.masked(project.title), chosen)
        unprintable |= lacking
        with staged(path, replace=True) as draft:
            draft.write_bytes(content)
    if alone := sum(not any(each.items for each in page.standings) for page in pages):
        wording = trn(
            "{n} page has no comparison with the class: too few others rated the same items.",
            "{n} pages have no comparison with the class: too few others rated the same items.",
            alone,
        )
        warnings.append(wording)
    warnings += lacking_signs(unprintable)
    return FeedbackFiles(len(pages), warnings + in_the_clear(project, out))


def _students(examined: Examined, rater: str | None) -> list[int]:
    ratings = examined.ratings
    answering = ratings.answering
    if rater is None:
        if not answering:
            raise errors.NoAnswers(number=ratings.round.number)
        return answering
    if (number := ratings.number_of(rater)) not in answering:
        raise errors.NoFeedback(name=ratings.raters[number], number=ratings.round.number)
    return [number]


def _cautions(project: Project, round: Round, shows_agreed: bool) -> Iterator[str]:
    if not round.closed_at and round.purpose != Purpose.PRACTICE:
        yield tr("The round is open. Whoever reads these pages can still change their answers.")
    for other in rounds.load_rounds(project):
        if other.closed_at or other.is_training or other.purpose == Purpose.ARBITRATION:
            continue
        has_controls = len(rounds.item_originals(project, other, controls=True)) > other.scored
        if other.number != round.number and (
            not round.is_training or (has_controls and shows_agreed)
        ):
            yield tr(
                "Round {n} is open and may hold the same items. Hand these pages out after it.",
                n=other.number,
            )
