"""Keeping only a random sample of the corpus."""

from dataclasses import replace
from random import Random

from vaglio.actions.backups import back_up_for
from vaglio.actions.corpus import revision_of
from vaglio.actions.handout import seed_or_new
from vaglio.domain import errors, limits
from vaglio.domain.backups import Step
from vaglio.domain.choices import known_choice
from vaglio.domain.corpus import Corpus
from vaglio.domain.i18n import tr
from vaglio.domain.preparation import Balance, Sampling
from vaglio.planning import sampling
from vaglio.store.project import corpora
from vaglio.store.project.database import Project
from vaglio.text.preparing import as_imported, prepared


def draw_sample(
    project: Project,
    size: int,
    *,
    balance: Balance | str = Balance.CELL,
    documents: bool = False,
    characters: int | None = None,
    seed: str | None = None,
    dry_run: bool = False,
) -> Corpus:
    """Keep `size` segments, whole `documents`, or sections of about so many `characters`.

    The draw is recorded in the corpus's `preparation`. A frozen corpus gets a new version.
    """
    balance = known_choice(Balance, balance, tr("balance"))
    if characters is not None and not 1 <= characters <= (most := limits.TEXT_CHARACTERS // 2):
        raise errors.BadDesign(what=tr("characters"), most=most, asked=characters)
    seed = seed_or_new(seed)
    back_up_for(project, Step.REMOVE, dry_run=dry_run)
    with project.transaction():
        corpus = as_imported(revision_of(corpora.load_corpus(project)))
        if not corpus.segments:
            raise errors.EmptyCorpus()
        units = sampling.units_of(corpus, documents=documents, characters=characters)
        if not units:
            raise errors.NoSections(characters=characters)
        if not 1 <= size <= len(units):
            raise errors.BadDesign(what=tr("texts to draw"), most=len(units), asked=size)
        drawn = sampling.draw(corpus, units, size, balance, Random(seed))
        corpus = sampling.reduced(corpus, drawn, joins=bool(characters))
        record = Sampling(size, len(units), seed, str(balance), documents, characters)
        earlier = corpus.preparation.samplings
        corpus.preparation = replace(corpus.preparation, samplings=(*earlier, record))
        corpus = prepared(corpus)
        if not dry_run:
            corpora.save_revision(project, corpus)
    return corpus
