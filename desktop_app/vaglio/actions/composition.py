"""What the corpus covers and how it was made: seeing it, describing it and freezing it."""

from collections.abc import Iterable
from dataclasses import replace

from vaglio.actions.corpus import read_corpus, read_originals, revision_of, runs_called
from vaglio.actions.projects import main_round, project_grid
from vaglio.domain import errors
from vaglio.domain.composition import EXAMPLE_RATE, Coverage, DocumentFacts, RunFacts
from vaglio.domain.corpus import Corpus, Segment, SegmentKey
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import tr
from vaglio.domain.names import first_few
from vaglio.formats.facets import Spellings, facets_in
from vaglio.planning import checks
from vaglio.planning import coverage as cells
from vaglio.planning.runs import run_facts
from vaglio.store.project import corpora, rounds
from vaglio.store.project.database import Project
from vaglio.text.preparing import as_imported, prepared


def coverage(project: Project) -> list[Coverage]:
    """Each direction and sector, with its size, its flags and the interval that it can give."""
    return coverage_of(read_originals(project), project_grid(project))


def coverage_of(corpus: Corpus, grid: Grid) -> list[Coverage]:
    from vaglio.analysis.intervals import planned_interval

    def with_interval(row: Coverage) -> Coverage:
        low, high = planned_interval(EXAMPLE_RATE, row.segments, row.documents)
        return replace(row, low=low, high=high)

    rows = cells.coverage(corpus, grid.requirements)
    return [with_interval(row) if grid.has_rates and row.segments else row for row in rows]


def documents(project: Project) -> list[DocumentFacts]:
    return cells.document_facts(read_originals(project))


def runs(project: Project) -> list[RunFacts]:
    return run_facts(read_corpus(project))


def check_corpus(project: Project) -> list[str]:
    """Where the originals fall short of what the grid requires."""
    return list(checks.corpus_checks(read_corpus(project), project_grid(project).requirements))


def check_runs(project: Project) -> list[str]:
    """Undated or missing outputs, unequal settings, and generation spread over too long."""
    return list(checks.run_checks(read_corpus(project), project_grid(project).requirements))


def corpus_warnings(corpus: Corpus, grid: Grid) -> list[str]:
    asked = grid.requirements
    return [*checks.run_checks(corpus, asked), *checks.corpus_checks(corpus, asked)]


def freeze_corpus(project: Project) -> Corpus:
    """Give the originals their date and digest now, as the first round otherwise does."""
    with project.transaction():
        corpus = corpora.load_corpus(project)
        if not corpus.segments:
            raise errors.EmptyCorpus()
        if not corpus.frozen_at:
            corpora.freeze(project, corpus)
    return corpus


def describe_documents(
    project: Project,
    documents: Iterable[str],
    *,
    direction: str | None = None,
    sector: str | None = None,
    doc_type: str | None = None,
    provenance: str | None = None,
    control: bool | None = None,
    for_round: int | None = None,
) -> int:
    """Set what is given; an empty text clears. Returns the version, a new one if it was frozen.

    Rounds keep the facts that they started with, except the one that `for_round` names.
    """
    is_control = None if control is None else str(control)
    given = {"direction": direction, "sector": sector, "doc_type": doc_type, "control": is_control}
    with project.transaction():
        before = corpora.load_corpus(project)
        corpus, known = as_imported(revision_of(before)), before.documents()
        spellings = Spellings(before)
        changes = {
            name: spellings.of(name, value)
            for role, text in given.items()
            if text is not None
            for name, value in facets_in(role, text).items()
        }
        for document in [documents] if isinstance(documents, str) else documents:
            if document not in known:
                choices = first_few(list(known), 20)
                raise errors.UnknownChoice(what=tr("document"), name=document, choices=choices)
            raw_name = before.raw_names.get(document, document)
            facets = corpus.facets.get(raw_name, {}) | changes
            corpus.facets[raw_name] = {name: value for name, value in facets.items() if value}
            for _, segment in known[document] if provenance is not None else []:
                key = SegmentKey(raw_name, segment)
                corpus.segments[key] = Segment(corpus.segments[key].source, str(provenance).strip())
        corpus = prepared(corpus)
        if corpus.has_texts_of(before):
            corpus = before
        else:
            corpora.save_revision(project, corpus)
        if for_round and (round := main_round(project, for_round)).facts_version != corpus.version:
            if {name for name, _ in rounds.item_originals(project, round)} - known.keys():
                raise errors.OtherDocuments(number=round.number)
            if not corpus.frozen_at:
                corpora.freeze(project, corpus)
            rounds.use_facts(project, round, corpus.version)
    return corpus.version


def describe_run(
    project: Project,
    system: str,
    run: str | None = None,
    *,
    generated_at: str = "",
    parameters: str = "",
) -> int:
    """Give a run, by default the first, its time or parameters. Returns the outputs changed.

    Once a round uses the run, only blanks are filled.
    """
    from vaglio.formats.dates import read_dates

    dates, problems = read_dates([generated_at := generated_at.strip()])
    if problems:
        raise errors.NotADate(reason=problems[generated_at])
    with project.transaction():
        corpus = corpora.load_corpus(project)
        key = runs_called(corpus, system, run)[0]
        key = key if run else corpus.first_runs()[key.system]
        given = {"generated_at": dates[generated_at], "parameters": parameters.strip()}
        changed = max(
            corpora.describe_outputs(project, corpus.version, key, column, value) if value else 0
            for column, value in given.items()
        )
    if not changed and any(given.values()):
        raise errors.RunInUse()
    return changed
