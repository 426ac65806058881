"""Uniting a returned file's answers with the project's."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vaglio.domain import errors, limits
from vaglio.domain.answers import Origin
from vaglio.domain.files import require_size
from vaglio.domain.rounds import Event, MergedFile, Purpose, Round
from vaglio.store.driver import uri
from vaglio.store.keys import raw
from vaglio.store.project.answers import count_conflicts
from vaglio.store.project.arbitration import refresh_digest
from vaglio.store.project.database import Project
from vaglio.store.project.deliveries import key_with_salt
from vaglio.store.project.rounds import load_rounds, record
from vaglio.store.project.timing import merge_timing
from vaglio.store.rater_checks import check_answers
from vaglio.store.rater_file import ANSWER_COLUMNS, RATER_FILE, read_timing, verify

_CACHE_KILOBYTES = 128_000


def merge_file(project: Project, path: Path) -> MergedFile:
    """One transaction. A file that is refused is reported; a failing project raises."""
    try:
        with _attached(project, path), project.transaction():
            with RATER_FILE.errors(path):
                assignment, rater, round = _identify(project, path)
                timing = read_timing(project.connection, path, "returned")
            merge_timing(project, assignment, timing)
            late = round.closed_at is not None
            had_answers = _has_answers(project, assignment)
            new = project.change(
                f"""INSERT INTO answers SELECT ?, {ANSWER_COLUMNS}, ? FROM returned.answers
                WHERE true ON CONFLICT DO NOTHING""",
                *(assignment, late),
            )
            if _is_whole_hand_in(project, assignment):
                _set_handed_in(project, assignment, True)
            elif new and not late:  # The rater has gone on since any copy was handed in.
                _set_handed_in(project, assignment, False)
            project.change(
                """UPDATE rounds SET simulated = 1 WHERE number IN (?, ?) AND NOT simulated
                AND EXISTS (SELECT 1 FROM returned.answers WHERE origin = ?)""",
                *(round.number, round.parent, str(Origin.SIMULATED)),
            )
            if new and round.purpose == Purpose.ARBITRATION:
                refresh_digest(project, round)
                record(project, round, Event.VERDICTS_MERGED, new)
            conflicts = count_conflicts(project, assignment) if had_answers else 0
        return MergedFile(path, rater, round.number, new, new * late, conflicts)
    except errors.VaglioError as error:
        if error.details.get("path") is not path:
            raise
        return MergedFile(path, refused=str(error))


@contextmanager
def _attached(project: Project, path: Path) -> Iterator[None]:
    require_size(path, limits.RATER_FILE_BYTES)
    key = None
    if salt := RATER_FILE.salt_of(path):
        with project.transaction():
            if not (key := key_with_salt(project, salt)):
                raise errors.UnknownKey(path=path)
    with RATER_FILE.errors(path):
        project.connection.execute("ATTACH ? AS returned KEY ?", [uri(path, "ro"), raw(key)])
    try:
        with RATER_FILE.errors(path):  # Each check reads it through, and would decrypt it again.
            project.connection.execute(f"PRAGMA returned.cache_size = -{_CACHE_KILOBYTES}")
        yield
    finally:
        project.connection.execute("DETACH returned")


def _identify(project: Project, path: Path) -> tuple[int, str, Round]:
    """The assignment, its rater and its round, once all checks pass."""
    RATER_FILE.check(project.connection, path, "returned")
    token, fingerprint = verify(project.connection, path, "returned")
    issued = project.row(
        """SELECT assignments.id, name, round, fingerprint
        FROM assignments JOIN raters ON raters.id = rater WHERE token = ?""",
        token,
    )
    if issued is None:
        raise errors.ForeignFile(path=path)
    assignment, rater, number, issued_fingerprint = issued
    if fingerprint != issued_fingerprint:
        raise errors.AlteredTexts(path=path)
    round = next(round for round in load_rounds(project) if round.number == number)
    check_answers(project.connection, path, round.grid, "returned")
    _check_history(project, path, assignment)
    return assignment, rater, round


def _is_whole_hand_in(project: Project, assignment: int) -> bool:
    """Whether the file, once merged, was handed in and lacks none of its rater's answers."""
    query = """SELECT 1 FROM returned.cover WHERE handed_in
        AND (SELECT count(*) FROM returned.answers WHERE origin != ?2)
            = (SELECT count(*) FROM main.answers WHERE assignment = ?1 AND origin != ?2)"""
    return bool(project.row(query, assignment, str(Origin.COORDINATOR)))


def _set_handed_in(project: Project, assignment: int, handed_in: bool) -> None:
    query = "UPDATE assignments SET handed_in = ?2 WHERE id = ?1 AND handed_in != ?2"
    project.change(query, assignment, handed_in)


def _has_answers(project: Project, assignment: int) -> bool:
    return bool(project.row("SELECT 1 FROM main.answers WHERE assignment = ? LIMIT 1", assignment))


def _check_history(project: Project, path: Path, assignment: int) -> None:
    """An answer is never changed."""
    rewritten = _has_answers(project, assignment) and project.row(
        """SELECT 1 FROM returned.answers AS theirs CROSS JOIN main.answers AS ours
            USING (position, criterion, id)
        WHERE assignment = ?
            AND (ours.value IS NOT theirs.value OR ours.replaces IS NOT theirs.replaces)""",
        assignment,
    )
    if rewritten:
        raise errors.AlteredAnswers(path=path)
