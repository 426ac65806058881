"""Something that a text mentions, and what is left when two texts' mentions are matched."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from vaglio.domain.swiss import Hint, Kind
from vaglio.domain.terms import Span


class Mention(NamedTuple):
    """Two mentions match if they share a value. One that is not `sure` is never missed."""

    span: Span
    text: str
    values: tuple[Hashable, ...]
    sure: bool = True
    unit: str = ""  # A reference's level, or what a figure counts.
    foreign: bool = False  # Spelt as in another language.


def values_of(mentions: Iterable[Mention]) -> set[Hashable]:
    return {value for mention in mentions for value in mention.values}


def unmatched(mentions: Sequence[Mention], others: Iterable[Mention]) -> list[Mention]:
    """How often a value is repeated does not count, since languages differ in that."""
    if not mentions:
        return []
    known = values_of(others)
    return [mention for mention in mentions if known.isdisjoint(mention.values)]


def surplus(mentions: Iterable[Mention], others: Iterable[Mention]) -> list[Mention]:
    """Those beyond the number of times that the others have the same value."""
    left, found = Counter(other.values[0] for other in others), []
    for mention in mentions:
        left[mention.values[0]] -= 1
        if left[mention.values[0]] < 0:
            found.append(mention)
    return found


def is_gloss(mention: Mention, text: str) -> bool:
    """As the second name in “CO (OR)”."""
    return text.endswith(("(", "[", "/"), 0, mention.span[0])


def hint(kind: Kind, source: Mention | None, output: Mention | None, expected: str = "") -> Hint:
    return Hint(
        kind.value,
        source.span if source else None,
        output.span if output else None,
        output.text if output else "",
        expected or (source.text if source else ""),
    )


def paired(
    missing: Sequence[Mention], added: Sequence[Mention]
) -> Iterator[tuple[Mention | None, Mention | None]]:
    """In reading order, the sure ones first."""
    if not missing and not added:
        return iter(())
    old, new = (sorted(each, key=lambda mention: not mention.sure) for each in (missing, added))
    return zip_longest(old, new)


def is_sure(*mentions: Mention | None) -> bool:
    return any(mention.sure for mention in mentions if mention)


def blanked(text: str, mentions: Iterable[Mention]) -> str:
    """So that no later reader takes them again. Positions stay."""
    pieces, done = [], 0
    for start, end in sorted(mention.span for mention in mentions):
        if end > done:
            pieces += [text[done:start], "\0" * (end - max(start, done))]
            done = end
    return "".join([*pieces, text[done:]])
