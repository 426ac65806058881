"""What the entry screen says about a booklet and its keys."""

from vaglio.actions.entering import Booklet
from vaglio.domain.i18n import labelled, tr, trn
from vaglio.gui.coordinator.paper.paper_typing import Typing
from vaglio.report.wording import simulated_notice


def booklet_title(booklet: Booklet) -> str:
    return tr("{rater} · round {n}", rater=booklet.owner.rater, n=booklet.owner.round)


def booklet_state(typing: Typing) -> tuple[str, str]:
    """A text and its look."""
    round, parts = typing.booklet.round, [tr("Type the digit beside each ticked box, row by row.")]
    if any(line.recorded.options for line in typing.booklet.lines):
        parts = [tr("Answers in grey are already recorded, and a blank leaves them as they are.")]
        parts += [simulated_notice()] * round.simulated
    if round.closed_at:
        parts.append(tr("The round is closed: new answers are kept apart as late."))
    return " ".join(parts), "caution" if round.closed_at else "info"


def keys_here(typing: Typing) -> str:
    if not (criterion := typing.criterion):
        return tr("That was the last answer. Enter records the booklet.")
    keys = [
        digit if option.label == digit else f"{digit}\xa0{option.label}"
        for digit, option in zip(criterion.digits, criterion.worded, strict=True)
        if option.outcome or not criterion.range
    ]
    if criterion.range:
        keys.insert(0, tr("{scores}; Space ends a short number", scores=criterion.range))
    return labelled(criterion.label, "  ·  ".join(keys))


def key_help(arbitrates: bool) -> str:
    keys = [tr("Space: blank"), tr("Backspace: back"), tr("Delete: erase"), tr("C: comment")]
    return "  ·  ".join([*keys, *[tr("R: rule")] * arbitrates, tr("Enter: record")])


def unreached_warning(cells: int) -> str:
    return trn(
        "{n} cell got no key. Was one skipped? Enter again records it as missing.",
        "{n} cells got no key. Was one skipped? Enter again records them as missing.",
        cells,
    )
