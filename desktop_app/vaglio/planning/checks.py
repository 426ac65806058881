"""Where a study falls short of what its grid requires. The same words go into the report."""

from collections.abc import Iterable, Iterator, Sequence

from vaglio.domain.composition import Coverage, Flag
from vaglio.domain.corpus import Corpus, generation_times
from vaglio.domain.grid import Requirements
from vaglio.domain.i18n import later, tr, trn
from vaglio.domain.names import first_few, folded
from vaglio.domain.review import Interest, Stake
from vaglio.planning.coverage import coverage
from vaglio.planning.runs import differing_settings, replications, run_facts

_CELLS_NAMED = 6


def corpus_checks(corpus: Corpus, asked: Requirements) -> Iterator[str]:
    if not (asked.cell_segments or asked.cell_documents):
        return
    rows = coverage(corpus, asked)
    core = [row for row in rows if not row.control]
    if unknown := sum(row.documents for row in rows if "?" in (row.direction or "?")):
        yield trn(
            "{n} document has no direction, so directions cannot be kept apart.",
            "{n} documents have no direction, so directions cannot be kept apart.",
            unknown,
        )
    if unknown := sum(row.documents for row in core if not row.sector):
        yield trn("{n} document has no sector.", "{n} documents have no sector.", unknown)
    if unknown := sum(row.documents - sum(row.doc_types.values()) for row in rows):
        yield trn("{n} document has no type.", "{n} documents have no type.", unknown)
    thin = later(
        "Thin cells, with fewer than {segments} segments or {documents} documents: {cells}."
    )
    if len(core) == 1:
        thin = later("The corpus is thin: under {segments} segments or {documents} documents.")
    for flags, wording in [
        ({Flag.EMPTY}, later("Empty cells, of which nothing can be said: {cells}.")),
        ({Flag.THIN}, thin),
        (
            {Flag.OVERSIZED, Flag.UNDERSIZED},
            later("Cells over twice or under half the usual size: {cells}."),
        ),
    ]:
        if found := [row for row in core if flags.intersection(row.flags)]:
            least = {"segments": asked.cell_segments or 1, "documents": asked.cell_documents or 1}
            yield tr(wording, cells=_cell_names(found, len(core)), **least)
    if untraced := sum(row.without_provenance for row in rows):
        yield trn("{n} segment has no provenance.", "{n} segments have no provenance.", untraced)
    if 2 * sum(row.segments for row in core) < len(corpus.segments):
        yield tr("Most segments are controls. The core should be texts that engines have not seen.")


def _cell_names(rows: Sequence[Coverage], cells: int) -> str:
    if len(rows) == cells > 2:
        return tr("all {n}", n=cells)
    unnamed = tr("documents with no direction or sector")
    names = [" ".join(filter(None, [row.direction, row.sector])) or unnamed for row in rows]
    return first_few(names, _CELLS_NAMED)


def missing_outputs(corpus: Corpus) -> Iterator[str]:
    for run in corpus.first_runs().values():
        if missing := len(corpus.segments) - len(corpus.runs[run]):
            yield trn(
                "{system} has no output for {n} segment ({first}).",
                "{system} has no output for {n} segments, such as {first}.",
                missing,
                system=run.system,
                first=next(key for key in corpus.segments if key not in corpus.runs[run]),
            )


def run_checks(corpus: Corpus, asked: Requirements) -> Iterator[str]:
    yield from missing_outputs(corpus)
    if not asked.generation_hours:
        return
    runs = list(corpus.first_runs().values())
    facts = run_facts(corpus.with_runs(runs))
    if undated := [row for row in facts if row.undated]:
        yield trn(
            "{n} output has no date ({systems}). Engines change, so it cannot be reproduced.",
            "{n} outputs have no date ({systems}). Engines change, so they cannot be reproduced.",
            sum(row.undated for row in undated),
            systems=", ".join(row.system for row in undated),
        )
    if unset := [row.system for row in facts if "" in row.parameters]:
        yield tr("Parameters are not recorded for {systems}.", systems=", ".join(unset))
    if differing := differing_settings(corpus, runs):
        made = ((run.system, corpus.runs[run].get(differing[0])) for run in runs)
        yield trn(
            "Settings differ on {n} segment ({example}), which voids the comparison.",
            "Settings differ on {n} segments ({example}), which voids the comparison.",
            len(differing),
            example="; ".join(
                f"{name}: “{o.parameters[:60]}”" for name, o in made if o and o.parameters
            ),
        )
    times = [time for run in runs for time in generation_times(corpus.runs[run])]
    if times and (max(times) - min(times)).total_seconds() > 3600 * asked.generation_hours:
        yield tr(
            "Outputs were generated from {first} to {last}, not within one window of {hours} "
            "hours.",
            first=min(times),
            last=max(times),
            hours=asked.generation_hours,
        )


def replication_checks(corpus: Corpus, asked: Requirements) -> Iterator[str]:
    for row in replications(corpus):
        name = tr("Run {run} of {system}", run=row.run, system=row.system)
        if asked.replication_days and row.same_parameters is None:
            yield tr("{name}, or its first run, has no recorded settings.", name=name)
        if row.same_parameters is False:
            yield tr(
                "{name} has other settings than the first, so it measures more than chance.",
                name=name,
            )
        if asked.replication_days and row.days is None:
            yield tr("{name}, or its first run, has no date.", name=name)
        elif row.days is not None and row.days < (asked.replication_days or 0):
            wording = later("{name} came less than {days} days after the first.")
            yield tr(wording, name=name, days=asked.replication_days)


def interests_of(
    people: Iterable[str], declared: Sequence[Interest], systems: Sequence[str]
) -> list[Interest]:
    """Those declared, and whoever has a system's own name."""
    implied = [Interest(system, Stake.WROTE, system) for system in systems]
    known: dict[str, list[Interest]] = {}
    for interest in [*declared, *implied]:
        if interest.system in systems:
            known.setdefault(folded(interest.person), []).append(interest)
    found = (
        Interest(person, interest.stake, interest.system)
        for person in people
        for interest in known.get(folded(person), [])
    )
    return list(dict.fromkeys(found))
