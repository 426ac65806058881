"""Replacing what identifies people, before the originals go to an outside engine."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from vaglio.actions.backups import back_up_for
from vaglio.actions.corpus import prepare_anew, read_corpus
from vaglio.actions.projects import in_the_clear, project_grid
from vaglio.domain import clock, errors, limits
from vaglio.domain.backups import Step
from vaglio.domain.choices import known_choice
from vaglio.domain.corpus import SOURCE, Corpus
from vaglio.domain.files import AnyPath
from vaglio.domain.i18n import tr, trn
from vaglio.domain.names import tidy
from vaglio.domain.preparation import Preparation
from vaglio.domain.progress import Progress, silent, tracked
from vaglio.domain.pseudonyms import (
    Decision,
    Entry,
    Identifier,
    Occurrence,
    Pseudonym,
    Pseudonymisation,
)
from vaglio.store.project import corpora, rounds
from vaglio.store.project.database import Project
from vaglio.text.preparing import Veil, as_imported

_OCCURRENCES_LISTED, _AROUND = 50, 70

Given = str | Pseudonym


def pseudonyms(
    project: Project, *, more: Iterable[Given] = (), progress: Progress = silent
) -> list[Entry]:
    """What is replaced, what is kept, and what is suggested and not yet decided.

    `more` adds your own to the suggestions, to see where they occur.
    """
    from vaglio.text.pseudonyms.naming import completed

    corpus = as_imported(read_corpus(project))
    table = {row.text: (row, Decision.REPLACED) for row in corpus.preparation.pseudonyms}
    table |= {row.text: (row, Decision.KEPT) for row in corpus.preparation.kept}
    for row in [*map(_as_pseudonym, more), *_suggestions(corpus, progress)]:
        table.setdefault(row.text, (row, Decision.SUGGESTED))
    rows = completed([row for row, _ in table.values()], texts=_sources(corpus))
    found = _occurrences(corpus, rows, progress)
    return [
        Entry(*row, table[row.text][1], len(found[row.text]), found[row.text][:_OCCURRENCES_LISTED])
        for row in rows
    ]


def _sources(corpus: Corpus) -> list[str]:
    return [segment.source for segment in corpus.segments.values()]


def _suggestions(imported: Corpus, progress: Progress) -> list[Pseudonym]:
    from vaglio.text.pseudonyms.suggesting import suggest

    provenances = dict.fromkeys(segment.provenance for segment in imported.segments.values())
    return suggest([*_sources(imported), *provenances], progress)


def _occurrences(
    imported: Corpus, rows: list[Pseudonym], progress: Progress
) -> dict[str, list[Occurrence]]:
    spans, found = span_finder(rows), {row.text: list[Occurrence]() for row in rows}
    for document, keys in tracked(list(imported.documents().items()), progress):
        offset = 0
        for text in (imported.segments[key].source for key in keys):
            for start, end, row in spans(text):
                before, after = text[max(0, start - _AROUND) : start], text[end : end + _AROUND]
                occurrence = Occurrence(document, offset + start, before, text[start:end], after)
                found[row.text].append(occurrence)
            offset += len(text) + 1
    return found


def span_finder(rows: Iterable[Pseudonym]) -> Callable[[str], list[tuple[int, int, Pseudonym]]]:
    from vaglio.text.pseudonyms.replacing import Replacer

    return Replacer(rows).spans


def imported_documents(corpus: Corpus) -> dict[str, list[str]]:
    """Each document's segments, before any replacement."""
    imported = as_imported(corpus)
    documents = imported.documents().items()
    return {name: [imported.segments[key].source for key in keys] for name, keys in documents}


def _as_pseudonym(given: Given) -> Pseudonym:
    text, kind, replacement = (
        Pseudonym(given, Identifier.OTHER) if isinstance(given, str) else given
    )
    kind = known_choice(Identifier, kind, tr("kind"))
    row, limit = Pseudonym(tidy(text), kind, tidy(replacement)), limits.TERM_CHARACTERS
    is_long = max(len(row.text), len(row.replacement)) > limit
    if is_long or not any(map(str.isalnum, text)) or span_finder([row])(row.replacement):
        raise errors.BadPseudonym(text=text[:60], replacement=replacement[:60], limit=limit)
    return row._replace(text=text.strip())


def pseudonymise(
    project: Project,
    replacing: Iterable[Given] = (),
    *,
    keep: Iterable[Given] = (),
    progress: Progress = silent,
) -> Pseudonymisation:
    """Add these to the table, take `keep` out, and apply it to the texts as they were imported.

    It covers originals, outputs, provenances and documents' names, and whatever is imported later.
    """
    from vaglio.text.pseudonyms.naming import completed

    added, declined = list(map(_as_pseudonym, replacing)), list(map(_as_pseudonym, keep))
    back_up_for(project, Step.CORRECT)
    with project.transaction():
        before = corpora.load_corpus(project)
        if not before.segments:
            raise errors.EmptyCorpus()
        table, kept = ({row.text: row for row in rows} for rows in _decided(before))
        for row in added:
            known = kept.pop(row.text, None) or table.get(row.text, row)
            table[row.text] = row if row.replacement or row.kind != Identifier.OTHER else known
        _keep_spellings_together(before.preparation.pseudonyms, table)
        for row in declined:
            kept[row.text] = table.pop(row.text, row)._replace(replacement="")
        named = completed(list(table.values()), texts=_sources(as_imported(before)))
        decided = tuple(named), tuple(kept.values())
        if decided == _decided(before) and before.preparation.pseudonymised_at:
            return pseudonymisation(before)
        _require_outputs_unaffected(before, decided[0])
        preparation = replace(
            before.preparation, pseudonyms=decided[0], kept=decided[1], pseudonymised_at=clock.now()
        )
        found = pseudonymisation(prepare_anew(project, before, preparation, progress))
        earlier = (r for r in rounds.load_rounds(project) if r.corpus_version < found.version)
        return replace(found, earlier_rounds=[round.number for round in earlier])


def _keep_spellings_together(before: Iterable[Pseudonym], table: dict[str, Pseudonym]) -> None:
    """A new replacement for “Hans Müller” is also that of “Müller”, who had the same."""
    changed = {
        old.replacement: table[old.text].replacement for old in before if table[old.text] != old
    }
    for old in before:
        if table[old.text] == old and changed.get(old.replacement):
            table[old.text] = old._replace(replacement=changed[old.replacement])


def _require_outputs_unaffected(before: Corpus, table: Iterable[Pseudonym]) -> None:
    """A system that was given a pseudonym would seem to have made it up."""
    now = {row.text: row.replacement for row in table}
    gone = [row for row in before.preparation.pseudonyms if now.get(row.text) != row.replacement]
    runs = as_imported(before).runs.values() if gone else ()
    made = "\n".join(output.text for outputs in runs for output in outputs.values())
    for row in gone:
        lead = row.replacement.split()[0]  # An engine translates the “AG” of “B.____ AG”.
        if (lead if "_" in lead else row.replacement) in made:
            raise errors.PseudonymInUse(text=row.text, replacement=row.replacement)


def veil(project: Project) -> Veil:
    with project.transaction():
        return Veil(corpora.load_preparation(project).pseudonyms)


def _decided(corpus: Corpus) -> tuple[tuple[Pseudonym, ...], tuple[Pseudonym, ...]]:
    return corpus.preparation.pseudonyms, corpus.preparation.kept


def pseudonymisation(corpus: Corpus) -> Pseudonymisation:
    table, kept = _decided(corpus)
    spans = span_finder(table) if table else lambda _: []
    made = (text for (part, _), text in corpus.raw.items() if part in corpus.runs)
    kinds = Counter(row.kind for row in table)
    return Pseudonymisation(
        entries={kind: kinds[kind] for kind in Identifier if kinds[kind]},
        kept=len(kept),
        originals=sum(part == SOURCE for part, _ in corpus.raw),
        outputs=sum(bool(spans(text)) for text in made),
        at=corpus.preparation.pseudonymised_at,
        version=corpus.version,
    )


def undecided(corpus: Corpus, table: Preparation) -> int:
    """How many suggestions for its originals are neither replaced nor kept."""
    decided = {row.text for row in (*table.pseudonyms, *table.kept)}
    return sum(row.text not in decided for row in _suggestions(as_imported(corpus), silent))


def before_sending(project: Project, path: AnyPath) -> list[str]:
    """The warnings for a file of originals, which is likely meant for an engine."""
    warnings, corpus = in_the_clear(project, path), read_corpus(project)
    is_reviewed = corpus.preparation.pseudonymised_at
    if not (is_reviewed or project.is_encrypted or project_grid(project).confidential):
        return warnings
    if left := undecided(corpus, corpus.preparation):
        wording = trn(
            "{n} name or number in it has not been reviewed. Pseudonymise the originals before "
            "they go to an outside engine.",
            "{n} names or numbers in it have not been reviewed. Pseudonymise the originals before "
            "they go to an outside engine.",
            left,
        )
        warnings.append(wording)
    return warnings
