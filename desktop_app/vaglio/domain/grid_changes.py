"""What changed between two versions of a grid, in plain sentences."""

from collections.abc import Iterator, Sequence

from vaglio.domain.grid import Criterion, Grid, Option, Range, Scope
from vaglio.domain.grid_kinds import counts_as, kind_name, kind_of
from vaglio.domain.i18n import language_name, quoted, tr
from vaglio.domain.tallies import band_name, tally_name

_QUOTED_CHARACTERS = 90


def grid_changes(old: Grid, new: Grid) -> list[str]:
    """Criteria are matched by key, and options by code. Arbiters' rules are left out."""
    before, after = ({c.key: c for c in grid.criteria} for grid in (old, new))
    changes = list(_whole(old, new))
    for key, criterion in after.items():
        if key not in before:
            changes.append(tr("The criterion {name} is new.", name=_quoted(criterion.label)))
    for key, criterion in before.items():
        if key not in after:
            changes.append(tr("The criterion {name} is removed.", name=_quoted(criterion.label)))
    if _reordered(list(before), list(after)):
        names = ", ".join(criterion.label for criterion in new.criteria)
        changes.append(tr("The criteria are in a new order: {names}.", names=names))
    for key, criterion in after.items():
        if key in before:
            changes += (f"{criterion.label}: {text}" for text in _criterion(before[key], criterion))
    return changes


def _quoted(text: str) -> str:
    line = " ".join(text.split())
    is_long = len(line) > _QUOTED_CHARACTERS
    return quoted(f"{line[:_QUOTED_CHARACTERS].rstrip()}…" if is_long else line)


def _reordered(old: Sequence[str], new: Sequence[str]) -> bool:
    return [name for name in old if name in new] != [name for name in new if name in old]


def _from_difference(old: str, new: str) -> tuple[str, str]:
    """Long texts are quoted from just before where they part, or both quotes could be the same."""
    same = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), None)
    same = min(len(old), len(new)) if same is None else same
    if max(len(old), len(new)) <= _QUOTED_CHARACTERS or same < _QUOTED_CHARACTERS // 2:
        return _quoted(old), _quoted(new)
    start = old.rfind(" ", same - 45, same - 15) + 1 or same - 15
    return _quoted("…" + old[start:]), _quoted("…" + new[start:])


def _text(what: str, old: str, new: str) -> Iterator[str]:
    if old and new and old != new:
        was, now = _from_difference(old, new)
        yield tr("{what} changes from {old} to {new}.", what=what, old=was, new=now)
    elif new and not old:
        yield tr("{what} is added: {new}.", what=what, new=_quoted(new))
    elif old and not new:
        yield tr("{what} is removed: {old}.", what=what, old=_quoted(old))


def _texts(what: str, old: Sequence[str], new: Sequence[str], reordered: str) -> Iterator[str]:
    gone, come = [t for t in old if t not in new], [t for t in new if t not in old]
    if len(gone) != len(come):
        gone, come = [*gone, *[""] * len(come)], [*[""] * len(gone), *come]
    for pair in zip(gone, come, strict=True):
        yield from _text(what, *pair)
    if _reordered(old, new):
        yield reordered


def _whole(old: Grid, new: Grid) -> Iterator[str]:
    yield from _text(tr("The title"), old.title, new.title)
    yield from _text(tr("The grid’s key"), old.key, new.key)
    yield from _text(tr("The language"), language_name(old.language), language_name(new.language))
    yield from _texts(
        *(tr("A paragraph of the instructions"), old.instructions, new.instructions),
        tr("The instructions are in a new order."),
    )
    yield from _text(tr("The left heading"), old.source_label, new.source_label)
    yield from _text(tr("The right heading"), old.output_label, new.output_label)
    yield from _text(tr("The reminder"), old.reminder, new.reminder)
    yield from _text(tr("The credit"), old.credit, new.credit)
    if old.show_context != new.show_context:
        shown = tr("Raters now see each segment’s context.")
        yield shown if new.show_context else tr("Raters no longer see a segment’s context.")
    if old.confidential != new.confidential:
        marked = tr("The grid is now for confidential texts.")
        yield marked if new.confidential else tr("The grid is no longer for confidential texts.")
    for name, what in requirement_names().items():
        numbers = (str(getattr(grid.requirements, name) or "") for grid in (old, new))
        yield from _text(tr("The requirement {name}", name=_quoted(what)), *numbers)


def requirement_names() -> dict[str, str]:
    return {
        "raters_per_item": tr("Raters for each item"),
        "cell_segments": tr("Segments for each sector and direction"),
        "cell_documents": tr("Documents for each sector and direction"),
        "replication_days": tr("Days before a replication"),
        "generation_hours": tr("Hours for generating, at most"),
    }


def _criterion(old: Criterion, new: Criterion) -> Iterator[str]:
    yield from _text(tr("The name"), old.label, new.label)
    yield from _text(tr("The question"), old.question, new.question)
    if old.scope != new.scope:
        whole = tr("It is now judged once for each document.")
        yield whole if new.scope == Scope.DOCUMENT else tr("It is now judged for each segment.")
    if kind_of(old) != kind_of(new):
        yield from _text(tr("The kind of answer"), kind_name(kind_of(old)), kind_name(kind_of(new)))
    else:
        yield from _text(tr("The level of measurement"), old.level, new.level)
        if old.range and new.range:
            yield from _range(old.range, new.range)
        yield from _options(old, new)
    yield from _text(tr("What to mark"), old.marking, new.marking)
    yield from _text(tr("The tally of marks"), tally_name(old.tally), tally_name(new.tally))
    yield from _texts(
        tr("A point of guidance"), old.guidance, new.guidance, tr("The guidance is in a new order.")
    )
    examples = ([" / ".join((e.note, e.source, e.output)) for e in c.examples] for c in (old, new))
    was, now = ([text.removesuffix(" /  / ") for text in texts] for texts in examples)
    yield from _texts(tr("An example"), was, now, tr("The examples are in a new order."))


def _range(old: Range, new: Range) -> Iterator[str]:
    yield from _text(tr("The range"), str(old), str(new))
    if old.tolerance != new.tolerance:
        yield tr(
            "Scores are a dispute when more than {new} apart, instead of {old}.",
            new=new.tolerance,
            old=old.tolerance,
        )


def _options(old: Criterion, new: Criterion) -> Iterator[str]:
    def name(option: Option) -> str:
        return _quoted(" ".join(dict.fromkeys([option.short_name, option.label])))

    before, after = ({option.code: option for option in c.worded} for c in (old, new))
    for code, option in after.items():
        if code in before:
            yield from _option(before[code], option)
            what = tr("The tally that matches {name}", name=_quoted(option.short_name))
            yield from _text(what, band_name(old, before[code]), band_name(new, option))
        elif new.range and not option.outcome:
            yield tr("The point {name} is new.", name=name(option))
        else:
            yield tr("The option {name} is new.", name=name(option))
    for option in (option for code, option in before.items() if code not in after):
        if old.range and not option.outcome:
            yield tr("The point {name} loses its name.", name=name(option))
        else:
            yield tr("The option {name} is removed.", name=name(option))
    if _reordered(list(before), list(after)):
        names = ", ".join(option.short_name for option in new.worded)
        yield tr("The options are in a new order: {names}.", names=names)


def _option(old: Option, new: Option) -> Iterator[str]:
    name = _quoted(new.short_name)
    renamed = tr("An option’s name") if new.number is None else tr("The name of {name}", name=name)
    yield from _text(renamed, old.label, new.label)
    yield from _text(tr("The description of {name}", name=name), old.description, new.description)
    numbers = ("" if o.number is None else f"{o.number:.10g}" for o in (old, new))
    yield from _text(tr("The number of {name}", name=name), *numbers)
    meanings = (counts_as(o.outcome, o.severity) for o in (old, new))
    yield from _text(tr("What {name} counts as", name=name), *meanings)
