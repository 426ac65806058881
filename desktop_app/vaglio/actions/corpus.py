"""Adding texts to a project, and taking them out before a round uses them."""

from collections.abc import Collection, Iterable
from pathlib import Path

from vaglio.domain import errors, limits
from vaglio.domain.corpus import Corpus, CorpusImport, CorpusSummary, RunSummary, same_wording
from vaglio.domain.files import AnyPath, paths_of
from vaglio.domain.i18n import tr, trn
from vaglio.domain.names import folded, tidy
from vaglio.domain.progress import Progress, silent, tracked
from vaglio.formats import corpus_table
from vaglio.formats.columns import Chosen as Chosen
from vaglio.store.project import corpora
from vaglio.store.project.database import Project
from vaglio.text.counts import length

CORPUS_ROLES = corpus_table.ROLES


def import_corpus(
    project: Project,
    files: AnyPath | Iterable[AnyPath],
    *,
    system: str | None = None,
    columns: Chosen | None = None,
    dry_run: bool = False,
    progress: Progress = silent,
) -> CorpusImport:
    """Add the originals and outputs of CSV files: all of them, or none."""
    paths: list[Path] = paths_of(files)
    with project.transaction():
        corpus = corpora.load_corpus(project)
        segments, outputs = len(corpus.segments), corpus.outputs
        readings, findings = corpus_table.read_corpus(
            corpus, paths, system and tidy(system), columns or {}, progress
        )
        if len(corpus.runs) > limits.SYSTEMS:
            error = errors.OverLimit(count=len(corpus.runs), what=tr("runs"), limit=limits.SYSTEMS)
            findings.append(errors.Finding(paths[-1].name, str(error)))
        if not dry_run:
            if findings:
                raise errors.BadInput(findings)
            corpora.save_corpus(project, corpus)
    warnings = [
        tr("{file}: not imported: {columns}.", file=r.file, columns=", ".join(r.unused))
        for r in readings
        if r.unused
    ]
    return CorpusImport(
        readings=readings,
        findings=findings,
        warnings=[] if findings else warnings + missing_outputs(corpus),
        new_segments=len(corpus.segments) - segments,
        new_outputs=corpus.outputs - outputs,
        systems=corpus.systems,
    )


def missing_outputs(corpus: Corpus) -> list[str]:
    return [
        trn(
            "{system} has no output for {n} segment ({first}).",
            "{system} has no output for {n} segments, such as {first}.",
            len(corpus.segments) - len(outputs),
            system=run.system,
            first=next(key for key in corpus.segments if key not in outputs),
        )
        for run, outputs in corpus.runs.items()
        if len(outputs) < len(corpus.segments)
    ]


def remove_texts(project: Project, system: str | None = None, *, dry_run: bool = False) -> int:
    """Remove one system's outputs, or the whole corpus. Returns the number of outputs."""
    with project.transaction(dry_run=dry_run):
        corpus = corpora.load_corpus(project)
        runs = [
            run for run in corpus.runs if system is None or folded(run.system) == folded(system)
        ]
        if system is not None and not runs:
            choices = ", ".join(corpus.systems)
            raise errors.UnknownChoice(what=tr("system"), name=system, choices=choices)
        if corpora.runs_in_rounds(project).intersection(runs):
            raise errors.CorpusInUse()
        for run in runs:
            corpora.remove_run(project, corpus.version, run)
        if system is None:
            corpora.save_corpus(project, Corpus(version=corpus.version))
    return sum(len(corpus.runs[run]) for run in runs)


def read_corpus(project: Project, version: int | None = None) -> Corpus:
    with project.transaction():
        return corpora.load_corpus(project, version)


def summarise(corpus: Corpus, progress: Progress = silent) -> CorpusSummary:
    sources = [segment.source for segment in corpus.segments.values()]
    rows = [_lengths(None, None, sources, None)] if sources else []
    for run in tracked(list(corpus.runs), progress):
        texts = {key: output.text for key, output in corpus.runs[run].items()}
        unchanged = sum(same_wording(corpus.segments[key].source, texts[key]) for key in texts)
        rows.append(_lengths(*run, texts.values(), unchanged))
    return CorpusSummary(
        corpus.version, corpus.frozen_at, corpus.digest, len(corpus.documents()), len(sources), rows
    )


def _lengths(
    system: str | None, run: str | None, texts: Collection[str], unchanged: int | None
) -> RunSummary:
    words, characters = (
        sum(counts) / len(texts) for counts in zip(*map(length, texts), strict=True)
    )
    return RunSummary(system, run, len(texts), words, characters, unchanged)
