"""Writing a round's rater files. They stay drafts until the project has recorded them."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from vaglio.actions.backups import back_up_for
from vaglio.actions.encryption import require_no_passphrases_in
from vaglio.actions.projects import find_round
from vaglio.actions.pseudonyms import veil
from vaglio.domain.answers import Answer, AnswerLog, Cover, Task
from vaglio.domain.backups import Step
from vaglio.domain.corpus import Corpus
from vaglio.domain.errors import NoTexts, VaglioError
from vaglio.domain.files import RATER_SUFFIX, AnyPath, require_absent, staged
from vaglio.domain.i18n import tr, trn
from vaglio.domain.names import checked_names
from vaglio.domain.passphrases import RATER_WORDS, generated
from vaglio.domain.progress import Progress
from vaglio.domain.rounds import Assignment, Issue, IssuedFile, Item, Purpose, Round
from vaglio.planning.clues import Names
from vaglio.planning.plan import Planner
from vaglio.planning.tasks import BlindTasks
from vaglio.store.keys import Key
from vaglio.store.project import answers, arbitration, corpora, deliveries, rounds, training
from vaglio.store.project.database import Project
from vaglio.store.project.timing import time_key, timing_of
from vaglio.store.rater_file import build_rater_file

_ROUNDS_KEPT = 2

Lock = tuple[str, Key]
"""A rater file's passphrase, and the key that comes from it."""


class Handout:
    def __init__(
        self, project: Project, folder: Path, drafts: ExitStack, dry_run: bool, progress: Progress
    ) -> None:
        self._project, self._folder, self._drafts = project, folder, drafts
        self._dry_run, self._progress = dry_run, progress
        self.files: list[IssuedFile] = []
        self.warnings: list[str] = []

    def issue(self, round: Round) -> Issue:
        return Issue(round.number, self.files, self.warnings)

    def add(
        self,
        round: Round,
        corpus: Corpus,
        items: Sequence[Item],
        names: Sequence[str],
        plan: Iterable[Assignment],
    ) -> list[Assignment]:
        if corpus.lacks_texts:
            raise NoTexts()
        for name in names:
            require_absent(self._path(name))
        blind, planned = self._blind(round, corpus, items), list[Assignment]()
        locks = self._new_locks(len(names))
        for assignment in plan:
            self._progress(len(planned), len(names))
            planned.append(assignment)
            lock = next(locks, None)
            path = self._announce(assignment, lock)
            if not self._dry_run:
                tasks, cover = blind.of(assignment), self._cover(round, assignment, 0)
                key = lock[1] if lock else None
                fingerprint = self._build(path, key, cover, tasks)
                rounds.add_assignment(self._project, round, assignment, tasks, fingerprint, path)
                if lock:
                    deliveries.add_key(self._project, assignment.token, *lock)
        if not self._dry_run:
            rounds.draw_codes(self._project, round, len(planned))
        return planned

    def again(self, round: Round, assignment: Assignment) -> None:
        tasks = self._blind(round, *round_texts(self._project, round)).of(assignment)
        log = AnswerLog(answers.answers_of(self._project, assignment.token, with_late=True))
        unfinished = (t for t in tasks if len(log.response(t.position).options) < len(t.criteria))
        cover = self._cover(round, assignment, next(unfinished, tasks[0]).position)
        lock = deliveries.key_of(self._project, assignment.token)
        if not lock and (lock := next(self._new_locks(1), None)):
            deliveries.add_key(self._project, assignment.token, *lock)
        path, key = self._announce(assignment, lock), lock[1] if lock else None
        self._build(path, key, cover, tasks, log.answers)
        rounds.move_file(self._project, assignment, path)

    def _new_locks(self, files: int) -> Iterator[Lock]:
        """None for a plain project. Stretching a passphrase is slow, so every core helps."""
        if self._dry_run or not self._project.is_encrypted:
            return iter(())
        from concurrent.futures import ThreadPoolExecutor

        pool = ThreadPoolExecutor(os.cpu_count())
        self._drafts.callback(pool.shutdown, cancel_futures=True)
        passphrases = [generated(RATER_WORDS) for _ in range(files)]
        return zip(passphrases, pool.map(Key.derive, passphrases), strict=True)

    def _blind(self, round: Round, corpus: Corpus, items: Sequence[Item]) -> BlindTasks:
        is_practice = round.purpose == Purpose.PRACTICE  # No other file ever holds a reference.
        feedback = training.load_agreed(self._project, round) if is_practice else {}
        briefs = arbitration.load_briefs(self._project, round)
        blind = BlindTasks(items, corpus, round.grid, briefs, feedback)
        if blind.withheld:
            wording = trn(
                "{n} provenance names a system, and is not shown to raters.",
                "{n} provenances name a system, and are not shown to raters.",
                len(blind.withheld),
            )
            self.warnings.append(wording)
        return blind

    def _cover(self, round: Round, assignment: Assignment, position: int) -> Cover:
        return Cover(
            *(assignment.token, assignment.rater, round.grid, len(assignment.items), position),
            arbitrates=round.purpose == Purpose.ARBITRATION,
            practice=round.purpose == Purpose.PRACTICE,
            full_screen=round.design.full_screen,
            minutes=round.design.minutes or 0,
            time_key=time_key(self._project, round),
            timing=timing_of(self._project, round, assignment.token),
            aids=round.design.aids,
        )

    def _path(self, rater: str) -> Path:
        return self._folder / (rater + RATER_SUFFIX)

    def _build(
        self,
        path: Path,
        key: Key | None,
        cover: Cover,
        tasks: Sequence[Task],
        given: Sequence[Answer] = (),
    ) -> str:
        draft = self._drafts.enter_context(staged(path))
        fingerprint = build_rater_file(draft, path, key, cover, tasks, given)
        deliveries.add_draft(self._project, draft, path)
        return fingerprint

    def _announce(self, assignment: Assignment, lock: Lock | None) -> Path:
        path, tasks = self._path(assignment.rater), len(assignment.items)
        passphrase = lock[0] if lock else None
        self.files.append(IssuedFile(assignment.rater, assignment.group, path, tasks, passphrase))
        return path


@contextmanager
def handing_out(
    project: Project, out: AnyPath, dry_run: bool, progress: Progress
) -> Iterator[Handout]:
    if project.is_encrypted:
        require_no_passphrases_in(Path(out))
    with ExitStack() as drafts, project.transaction(dry_run=dry_run):
        deliveries.settle_drafts(project)  # Another window's files then have their names.
        yield (handout := Handout(project, Path(out), drafts, dry_run, progress))
    deliveries.settle_drafts(project)
    try:
        back_up_for(project, Step.ISSUED, dry_run=dry_run)
    except VaglioError as error:
        handout.warnings.append(tr("The project could not be backed up. {reason}", reason=error))


def round_texts(project: Project, round: Round) -> tuple[Corpus, list[Item]]:
    corpus = corpora.load_corpus(project, round.corpus_version)
    return corpus, rounds.load_items(project, round, corpus)


def round_items(project: Project, round: Round) -> list[Item]:
    """Kept for the latest few rounds: they never change, and every figure opened needs them."""
    key = round.corpus_digest, find_round(project, round.items_of).items_digest, round.scored
    kept = project.kept
    if key not in kept:
        if len(kept) == _ROUNDS_KEPT:
            del kept[next(iter(kept))]
        kept[key] = round_texts(project, round)[1][: round.scored]
    return kept[key]


def seed_or_new(seed: str | None) -> str:
    return os.urandom(8).hex() if seed is None else str(seed)


def spelt_as_known(project: Project, raters: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    return [rounds.known_spelling(project, name) for name in checked_names(raters, taken)]


def planner_for(
    project: Project, round: Round, items: Sequence[Item], assigned: Sequence[Assignment] = ()
) -> Planner:
    statuses = answers.rater_statuses(project, round) if assigned else []
    return Planner(
        *(
            items[: round.scored],
            round.design,
            round.seed,
            f"{project.id}/{round.number}",
            assigned,
        ),
        controls=len(items[round.scored :]),
        absent={each.rater for each in statuses if each.absent or each.excluded is not None},
    )


def travelling_rules(project: Project, items: Sequence[Item]) -> dict[str, list[str]]:
    """By criterion, with the names of systems, people and parties taken out."""
    recorded = [(rule.criterion, rule.text) for rule in arbitration.load_rules(project)]
    if not (recorded := training.load_class_rules(project) + recorded):
        return {}
    rules, names = dict[str, list[str]](), Names(items, rounds.people(project), with_care=True)
    veiled = veil(project).text
    for criterion, text in dict.fromkeys(recorded):
        rules.setdefault(criterion, []).append(names.masked(veiled(text)))
    return rules
