"""Reading and revising a project's texts, and taking them out before a round uses them."""

from collections.abc import Collection
from dataclasses import replace

from vaglio.actions.backups import back_up_for
from vaglio.domain import errors
from vaglio.domain.backups import Step
from vaglio.domain.corpus import (
    Corpus,
    CorpusSummary,
    RunKey,
    RunSummary,
    same_wording,
)
from vaglio.domain.i18n import tr
from vaglio.domain.names import folded
from vaglio.domain.preparation import Preparation
from vaglio.domain.progress import Progress, silent, tracked
from vaglio.store.project import corpora
from vaglio.store.project.database import Project
from vaglio.text.counts import length
from vaglio.text.preparing import prepared_as


def revision_of(corpus: Corpus) -> Corpus:
    """A copy that may be changed: the next version, if this one is frozen."""
    version = corpus.version + bool(corpus.frozen_at)
    return replace(corpus.copy(), version=version, frozen_at=None, digest=None)


def prepare_anew(
    project: Project, before: Corpus, preparation: Preparation, progress: Progress
) -> Corpus:
    """Save the corpus with other pseudonyms or clean-ups: as a new version, if it is frozen."""
    corpus = prepared_as(revision_of(before), preparation, progress)
    if corpus.has_texts_of(before):
        corpus = replace(before, preparation=preparation)
        corpora.save_preparation(project, corpus)
    else:
        corpora.save_revision(project, corpus)
    return corpus


def system_called(corpus: Corpus, name: str) -> str:
    for system in corpus.systems:
        if folded(system) == folded(name):
            return system
    raise errors.UnknownChoice(what=tr("system"), name=name, choices=", ".join(corpus.systems))


def runs_called(corpus: Corpus, system: str, run: str | None) -> list[RunKey]:
    """All of a system's runs, or the one with this name."""
    own = [key for key in corpus.runs if key.system == system_called(corpus, system)]
    if not (chosen := [key for key in own if run in (None, key.run)]):
        raise errors.UnknownChoice(what=tr("run"), name=run, choices=", ".join(k.run for k in own))
    return chosen


def remove_texts(
    project: Project, system: str | None = None, *, run: str | None = None, dry_run: bool = False
) -> int:
    """Remove a run, a system or the whole corpus. Returns the number of outputs."""
    back_up_for(project, Step.REMOVE, dry_run=dry_run)
    with project.transaction(dry_run=dry_run):
        corpus = corpora.load_corpus(project)
        runs = list(corpus.runs) if system is None else runs_called(corpus, system, run)
        if corpora.runs_in_rounds(project, corpus.version).intersection(runs):
            raise errors.CorpusInUse()
        for each in runs:
            corpora.remove_run(project, corpus.version, each)
        if system is None:
            corpora.save_revision(project, Corpus(version=corpus.version + bool(corpus.frozen_at)))
    return sum(len(corpus.runs[each]) for each in runs)


def read_corpus(project: Project, version: int | None = None) -> Corpus:
    with project.transaction():
        return corpora.load_corpus(project, version)


def read_originals(project: Project) -> Corpus:
    with project.transaction():
        return corpora.load_originals(project)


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
