"""What a rater's booklet or sheet is made from, and its instructions."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from vaglio.domain.answers import Cover, Response, Task
from vaglio.domain.grid import Criterion, Grid
from vaglio.domain.i18n import labelled, quoted, tr, trn

Length = Callable[[str], tuple[int, int]]
"""A text's words and characters."""


class Papers(NamedTuple):
    """All that one rater's booklet or sheet is made from. `notice` labels simulated answers."""

    cover: Cover
    tasks: list[tuple[Task, Response]]
    notice: str = ""
    round: str = ""  # Its name, which a rater file does not know.


class Passage(NamedTuple):
    """`sign` hangs before the text: an option's key, or a bullet."""

    text: str
    sign: str = ""
    is_heading: bool = False


def counts(text: str, length: Length) -> list[str]:
    words, characters = length(text)
    return [trn("{n} word", "{n} words", words), trn("{n} character", "{n} characters", characters)]


def instructions(papers: Papers, *, by_code: bool = False) -> list[Passage]:
    """The grid in full, for the criteria that are asked. A sheet names options `by_code`."""
    grid, asked = papers.cover.grid, {key for task, _ in papers.tasks for key in task.criteria}
    passages = list(map(Passage, [papers.notice, *grid.instructions]))
    if papers.cover.arbitrates:
        text = tr("The raters disagreed on these tasks. Your answers settle them.")
        passages.insert(0, Passage(text))
    for criterion in grid.criteria:
        if criterion.key in asked:
            passages += _criterion(criterion, grid, by_code)
    return [passage for passage in [*passages, Passage(grid.credit)] if passage.text]


def _criterion(criterion: Criterion, grid: Grid, by_code: bool) -> Iterator[Passage]:
    heading = f"{criterion.label} ({criterion.key})" if by_code else criterion.label
    yield Passage(heading, is_heading=True)
    yield Passage(criterion.question)
    if scores := criterion.range:
        yield Passage(tr("A whole number from {low} to {high}.", **vars(scores)))
    for digit, option in zip(criterion.digits, criterion.worded, strict=True):
        sign = option.code if by_code else digit
        name = "" if option.label == sign else option.label.removesuffix(".")
        yield Passage(". ".join(filter(None, [name, option.description])), sign)
    for rule in criterion.rules:
        yield Passage(f"{tr('Rule.')} {rule}", "•")
    for point in criterion.guidance:
        yield Passage(point, "•")
    for example in criterion.examples:
        texts = [(grid.source_label, example.source), (grid.output_label, example.output)]
        shown = [labelled(name, quoted(text)) for name, text in texts if text]
        yield Passage(" ".join([tr("Example."), *shown, example.note]), "•")
