"""What must hold before texts leave the machine."""

from vaglio.actions.pseudonyms import undecided
from vaglio.domain import errors
from vaglio.store.project import corpora
from vaglio.store.project.database import Project
from vaglio.text.preparing import as_imported


def require_sendable(project: Project, version: int | None = None) -> None:
    """An encrypted project sends only texts that have been reviewed, with all its pseudonyms."""
    if project.is_encrypted and (refusal := _unreviewed(project, version)):
        raise refusal


def is_pseudonymised(project: Project, version: int | None = None) -> bool:
    return _unreviewed(project, version) is None


def _unreviewed(project: Project, version: int | None) -> errors.VaglioError | None:
    with project.transaction():
        now, sent = corpora.load_preparation(project), corpora.load_preparation(project, version)
        if not now.pseudonymised_at:
            return errors.NotPseudonymised()
        if sent.pseudonyms != now.pseudonyms:
            return errors.OlderThanPseudonyms()
        originals = corpora.load_corpus(project, version).with_runs([])
    # The search is slow, and one sending asks several times. Its key holds all that it reads.
    key = as_imported(originals).compute_digest(), now
    if key not in project.undecided:
        project.undecided[key] = undecided(originals, now)
    left = project.undecided[key]
    return errors.UndecidedPseudonyms(count=left) if left else None
