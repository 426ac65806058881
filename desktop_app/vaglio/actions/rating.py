"""A rater at work. Nothing here can reach a project, and it starts without pandas."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from vaglio.domain import errors, limits
from vaglio.domain.aids import Aid, aid_name
from vaglio.domain.answers import (
    COMMENT,
    RULE,
    TERM,
    AnswerLog,
    Cover,
    Kind,
    Origin,
    Response,
    Task,
    kind_of,
)
from vaglio.domain.context import Context
from vaglio.domain.files import RATER_SUFFIX, AnyPath, os_errors, require_suffix, staged
from vaglio.domain.i18n import tr
from vaglio.domain.marks import Mark, Title
from vaglio.domain.names import folded, tidy
from vaglio.domain.packed_tasks import criteria_asked
from vaglio.domain.practice import Feedback, feedback_on
from vaglio.domain.timing import RaterClock, codes_file, read_codes
from vaglio.store import rater_file
from vaglio.store.keys import Key as Key
from vaglio.text.changes import changed_words as changed_words
from vaglio.text.counts import length as length

_UNKNOWN_SEAL = -1


class Step(NamedTuple):
    """What a criterion, comment, rule, key term, mark or title held before it was changed."""

    position: int
    criterion: str
    value: str | None


def _goes_on_typing(last: Step, before: Step, value: str | None) -> bool:
    """Typing is saved as it goes, but undone as one. Making or removing a mark is not typing."""
    kind = kind_of(before.criterion)
    if last[:2] != before[:2]:
        return False
    if kind == Kind.MARK:
        return None not in (last.value, before.value, value)
    if kind == Kind.TITLE:
        return None not in (before.value, value)
    return kind in (Kind.COMMENT, Kind.RULE)


def _key(path: Path, passphrase: str | Key | None) -> Key | None:
    if isinstance(passphrase, Key):
        return passphrase
    return rater_file.RATER_FILE.key_for(path, passphrase)


def unlock(path: AnyPath, passphrase: str | Key | None = None) -> tuple[Cover, Key | None]:
    """Quick at any size. The key spares a session the wait for the passphrase."""
    key = _key(Path(path), passphrase)
    return rater_file.read_cover(Path(path), key), key


def files_beside(path: Path) -> list[Path]:
    """The other raters' files in its folder, without copies such as “Name (handed in)”."""
    with os_errors(path.parent):
        found = [
            each
            for each in path.absolute().parent.iterdir()
            if each.suffix.lower() == RATER_SUFFIX and not each.name.startswith(".")
        ]
    names = {each.stem for each in found}
    firsts = (each for each in found if not _is_copy(each.stem, names))
    others = (each for each in firsts if folded(each.name) != folded(path.name))
    return sorted(others, key=lambda each: folded(each.stem))


def _is_copy(name: str, names: set[str]) -> bool:
    rater = name.rpartition(" (")[0]
    return rater in names and name.startswith(handed_in_name(rater))


def handed_in_name(rater: str) -> str:
    return tr("{rater} (handed in)", rater=rater)


class RaterSession:
    """A rater file, held whole in memory so that it outlives its drive.

    Answers are taken at once and reach the file with `save`, which may run on another thread.
    """

    tasks: Sequence[Task]

    def __init__(self, path: AnyPath, passphrase: str | Key | None = None) -> None:
        self.path = Path(path)
        self.key = _key(self.path, passphrase)
        self.cover, self.tasks, answers, self._seal = rater_file.read_rater_file(
            self.path, self.key
        )
        cover, self._first_folder = self.cover, self.path.absolute().parent
        self.position, self._saved_timing = cover.position, cover.timing
        self.clock = RaterClock(cover.minutes, cover.time_key, cover.token, cover.timing)
        self._log, self._saved, self._lock = AnswerLog(answers), len(answers), Lock()
        self._handed = len(answers)  # As far as is known: the answers in its latest copy.
        self._copy = self.path.with_name(handed_in_name(cover.rater) + RATER_SUFFIX)
        self._steps: list[list[Step]] = []  # Each list is undone at once.
        self.unanswered = list(map(len, self.asked))
        for position in {answer.position for answer in answers}:
            self._recount(position)

    @cached_property
    def asked(self) -> Sequence[tuple[str, ...]]:
        """Each task's criteria."""
        return criteria_asked(self.tasks)

    @property
    def is_saved(self) -> bool:
        return self._saved >= len(self._log.answers)

    @property
    def is_simulated(self) -> bool:
        return any(answer.origin == Origin.SIMULATED for answer in self._log.answers)

    @property
    def is_time_saved(self) -> bool:
        return self._saved_timing == self.clock.read()

    def take_posted_codes(self) -> None:
        """Those that the coordinator left beside the file, or one folder up."""
        folders = self._first_folder, self._first_folder.parent, self.path.absolute().parent
        for folder in set(folders):
            for code in read_codes(codes_file(folder, self.cover.time_key)):
                self.clock.extend(code)

    def feedback(self, position: int) -> dict[str, Feedback]:
        """In a practice file, by criterion: on those that are answered."""
        given = self.response(position).options
        return {each.criterion.key: each for each in self._compared(position, given)}

    def first_answers(self) -> list[Feedback]:
        """The feedback that each question got before any was seen."""
        given: dict[int, dict[str, str]] = {}
        with self._lock:
            for (position, key), code in self._log.first_options().items():
                given.setdefault(position, {})[key] = code
        return [each for place in sorted(given) for each in self._compared(place, given[place])]

    def _compared(self, position: int, given: dict[str, str]) -> list[Feedback]:
        context, criteria = self.context(position), self.cover.grid.criteria
        found = (feedback_on(each, given.get(each.key), context) for each in criteria)
        return [each for each in found if each]

    @property
    def can_undo(self) -> bool:
        return bool(self._steps)

    def response(self, position: int) -> Response:
        with self._lock:
            return self._log.response(position)

    def context(self, position: int) -> Context:
        return Context.from_json(self.tasks[position].context)

    def rules(self, criterion: str) -> list[str]:
        """Those that this file's arbiter has written so far."""
        with self._lock:
            return self._log.texts(RULE + criterion)

    def terms_elsewhere(self, position: int) -> list[str]:
        """Key terms picked for its original elsewhere, or by the raters, and not yet here."""
        source, own = self.tasks[position].source, self.response(position).terms
        with self._lock:
            termed = sorted(self._log.with_terms)
        alike = (other for other in termed if self.tasks[other].source == source)
        known = set(map(folded, own))
        picked = [term for other in alike for term in self.response(other).terms]
        found = {folded(term): term for term in picked + self.context(position).terms}
        return [term for key, term in found.items() if key not in known]

    def missing(self, position: int) -> list[str]:
        given = self.response(position).options
        return [key for key in self.asked[position] if key not in given]

    def unfinished(self) -> list[int]:
        return [position for position, left in enumerate(self.unanswered) if left]

    def answer(
        self,
        position: int,
        criterion: str,
        value: str | None,
        *,
        active_ms: int = 0,
        origin: Origin = Origin.WINDOW,
    ) -> bool:
        """Give or, with None, withdraw an answer. Returns whether that changed anything."""
        asked = criterion in self.asked[position]
        if not asked or value not in [*self.cover.grid.criterion(criterion).codes, None]:
            raise errors.NotAnOption(value=value, criterion=criterion)
        before = Step(position, criterion, self.response(position).options.get(criterion))
        return self._change(before, value, origin, active_ms)

    def pass_the_rest(self, position: int, *, active_ms: int = 0) -> bool:
        """Answer every open pass/fail criterion with its pass. One undo takes them all back."""
        passes = {key: self.cover.grid.criterion(key).pass_code for key in self.missing(position)}
        passed = [key for key, code in passes.items() if code]
        for key in passed:
            self.answer(position, key, passes[key], active_ms=active_ms * (key == passed[0]))
        if passed:
            self._steps[-len(passed) :] = [[steps[0] for steps in self._steps[-len(passed) :]]]
        return bool(passed)

    def comment(
        self, position: int, text: str, *, active_ms: int = 0, origin: Origin = Origin.WINDOW
    ) -> bool:
        before = Step(position, COMMENT, self.response(position).comment or None)
        return self._change(before, text.strip() or None, origin, active_ms)

    def rule(
        self,
        position: int,
        criterion: str,
        text: str,
        *,
        active_ms: int = 0,
        origin: Origin = Origin.WINDOW,
    ) -> bool:
        """An arbiter's note for later cases on a disputed criterion. An empty one withdraws it."""
        if not self.cover.arbitrates or criterion not in self.tasks[position].criteria:
            raise errors.NotAnOption(value=tr("a rule"), criterion=criterion)
        before = Step(position, RULE + criterion, self.response(position).rules.get(criterion))
        return self._change(before, text.strip() or None, origin, active_ms)

    def term(
        self,
        position: int,
        term: str,
        renderings: Iterable[str] | None,
        *,
        active_ms: int = 0,
        origin: Origin = Origin.WINDOW,
    ) -> bool:
        """Record a key term with all its renderings so far, or drop it with None."""
        known = self.response(position).terms
        term = next((each for each in known if folded(each) == folded(term)), tidy(term))
        distinct: dict[str, str] = {}
        for phrase in filter(None, map(tidy, renderings or ())):
            distinct.setdefault(folded(phrase), phrase)
        if not term or max(map(len, [term, *distinct.values()])) > limits.TERM_CHARACTERS:
            raise errors.BadTerm(limit=limits.TERM_CHARACTERS)
        before = Step(position, TERM + term, "\n".join(known[term]) if term in known else None)
        value = None if renderings is None else "\n".join(distinct.values())
        return self._change(before, value, origin, active_ms)

    def mark(
        self,
        position: int,
        mark: Mark,
        instead_of: Mark | None = None,
        *,
        active_ms: int = 0,
        origin: Origin = Origin.WINDOW,
    ) -> bool:
        """Make a mark, or change its note. One undo also brings back the one it is `instead_of`."""
        self._require(Aid.MARKS)
        task, notes = self.tasks[position], self._notes(position)
        if not mark.fits(task.texts, task.criteria):
            raise errors.BadMark()
        if len(mark.note) > limits.NOTE_CHARACTERS:
            raise errors.LongNote(limit=limits.NOTE_CHARACTERS)
        old = instead_of.key if instead_of and instead_of.key != mark.key else ""
        if mark.key not in notes and old not in notes and len(notes) >= limits.MARKS:
            raise errors.TooManyMarks(limit=limits.MARKS)
        before = Step(position, mark.key, notes.get(mark.key))
        if old not in notes:
            return self._change(before, mark.note.strip(), origin, active_ms)
        note = " ".join(dict.fromkeys([before.value or "", mark.note])).strip()
        self._steps.append([Step(position, old, notes[old]), before])
        self._give(Step(position, old, None), origin, active_ms)
        self._give(before._replace(value=note[: limits.COMMENT_CHARACTERS]), origin, 0)
        return True

    def unmark(self, position: int, mark: Mark, *, active_ms: int = 0) -> bool:
        before = Step(position, mark.key, self._notes(position).get(mark.key))
        return self._change(before, None, Origin.WINDOW, active_ms)

    def _notes(self, position: int) -> dict[str, str]:
        return {mark.key: mark.note for mark in self.response(position).marks}

    def title(
        self, position: int, title: Title, *, active_ms: int = 0, origin: Origin = Origin.WINDOW
    ) -> bool:
        """Give a paragraph a title. An empty one withdraws it."""
        self._require(Aid.TITLES)
        text = tidy(title.text)
        if len(text) > limits.TITLE_CHARACTERS or not title.fits(self.tasks[position].texts):
            raise errors.BadTitle(limit=limits.TITLE_CHARACTERS)
        known = {each.key: each.text for each in self.response(position).titles}
        before = Step(position, title.key, known.get(title.key))
        return self._change(before, text or None, origin, active_ms)

    def _require(self, aid: Aid) -> None:
        if aid not in self.cover.aids:
            raise errors.AidOff(aid=aid_name(aid))

    def _change(self, before: Step, value: str | None, origin: Origin, active_ms: int) -> bool:
        if not 0 <= before.position < len(self.tasks):
            raise IndexError(before.position)
        if len(value or "") > limits.COMMENT_CHARACTERS:
            raise errors.LongComment(limit=limits.COMMENT_CHARACTERS)
        if value == before.value:
            return False
        if not (self._steps and _goes_on_typing(self._steps[-1][0], before, value)):
            self._steps.append([before])
        self._give(before._replace(value=value), origin, active_ms)
        return True

    def undo(self) -> Step | None:
        """Restore the value before the latest change. The log keeps both."""
        steps = self._steps.pop() if self._steps else []
        for step in steps:
            self._give(step, Origin.WINDOW, 0)
        return steps[0] if steps else None

    def _give(self, step: Step, origin: Origin, active_ms: int) -> None:
        with self._lock:
            self._log.give(self.tasks[step.position].token, *step, origin, active_ms)
        self._recount(step.position)

    def _recount(self, position: int) -> None:
        self.unanswered[position] = len(self.missing(position))

    def save(self) -> bool:
        """Commit answers, position and time. Returns whether the file had answers of its own."""
        answers = self._log.answers.copy()
        seal, theirs, self._saved_timing = rater_file.save_answers(
            *(self.path, self.key, self.cover.token, self._seal, answers, self._saved),
            *(self.position, self.clock.read()),
        )
        self.clock.unite(self._saved_timing)
        with self._lock:
            undisturbed = len(answers) == len(self._log.answers)
            self._log.extend(theirs)
        self._saved = len(answers) + len(theirs) * undisturbed
        self._seal = seal if undisturbed or not theirs else _UNKNOWN_SEAL
        for position in {answer.position for answer in theirs}:
            self._recount(position)
        return bool(theirs)

    def save_as(self, path: AnyPath) -> None:
        """Write everything to a new file, and carry on there."""
        self._saved = self._write(Path(path), handed_in=False)
        self.path, self._seal = Path(path), _UNKNOWN_SEAL

    def keep_in(self, folder: Path) -> None:
        """Carry on in a copy there, with any answers that it has from an earlier time."""
        words = re.findall(r"\w+", f"{self.cover.rater} {self.cover.token[:6]}")
        path = folder / (" ".join(words) + RATER_SUFFIX)
        if not path.exists():
            self.save_as(path)
            return
        position = rater_file.read_cover(path, self.key).position
        self.path, self._seal, self.position = path, _UNKNOWN_SEAL, position
        self.save()

    def hand_in(self, path: AnyPath) -> None:
        """Write a clean copy for the coordinator, and read it back to be sure of it."""
        written = self._write(Path(path), handed_in=True)
        rater_file.read_rater_file(Path(path), self.key)
        self._handed, self._copy = written, Path(path)

    @property
    def has_outdated_copy(self) -> bool:
        is_another = self._copy != self.path and os.access(self._copy, os.F_OK)
        return is_another and len(self._log.answers) > self._handed

    def _write(self, path: Path, *, handed_in: bool) -> int:
        require_suffix(path, RATER_SUFFIX)
        timing = self.clock.read()
        cover = replace(self.cover, position=self.position, handed_in=handed_in, timing=timing)
        answers = self._log.answers.copy()
        with staged(path) as draft:
            rater_file.build_rater_file(draft, path, self.key, cover, self.tasks, answers)
        return len(answers)
