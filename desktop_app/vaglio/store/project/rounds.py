"""A project's rounds: items, the key, assignments and the journal."""

import hashlib
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from random import SystemRandom

from vaglio.domain import clock
from vaglio.domain.answers import Task
from vaglio.domain.corpus import Corpus, RunKey, SegmentKey
from vaglio.domain.grid import Grid
from vaglio.domain.names import folded
from vaglio.domain.rounds import (
    Assignment,
    Design,
    Event,
    Item,
    JournalEntry,
    Purpose,
    Round,
    rater_code,
)
from vaglio.store.project.corpora import run_ids
from vaglio.store.project.database import Project


def load_rounds(project: Project) -> list[Round]:
    query = """SELECT rounds.*, content, digest FROM rounds
        JOIN grids ON grids.version = grid JOIN corpora ON corpora.version = corpus
        ORDER BY number"""
    excluded: dict[int, list[str]] = {}
    for number, code in project.rows(
        "SELECT round, code FROM assignments WHERE excluded NOT NULL ORDER BY code"
    ):
        excluded.setdefault(number, []).append(rater_code(code))
    return [
        Round(
            number=row["number"],
            purpose=Purpose(row["purpose"]),
            panel=row["panel"],
            corpus_version=row["corpus"],
            corpus_digest=row["digest"],
            grid=Grid.from_json(row["content"]).with_rules(json.loads(row["rules"])),
            grid_digest=hashlib.sha256((row["content"] + row["rules"]).encode()).hexdigest(),
            design=Design(**json.loads(row["design"])),
            seed=row["seed"],
            items_digest=row["items_digest"],
            opened_at=row["opened_at"],
            closed_at=row["closed_at"],
            closure_digest=row["closure_digest"],
            simulated=bool(row["simulated"]),
            parent=row["parent"],
            facts_version=row["facts"] or row["corpus"],
            arbitration_digest=row["arbitration_digest"],
            own_limits=row["own_limits"],
            scored=row["scored"],
            extra_minutes=row["extra_minutes"],
            excluded=tuple(excluded.get(row["number"], ())),
        )
        for row in project.db.query(query)
    ]


def add_round(
    project: Project,
    corpus: int,
    panel: str,
    design: Design,
    seed: str,
    items: Sequence[Item],
    rules: Mapping[str, Sequence[str]],
    purpose: Purpose = Purpose.MAIN,
    parent: Round | None = None,
    controls: int = 0,
) -> Round:
    """A round with a parent has that one's grid. The last items are the hidden `controls`."""
    latest_grid = "SELECT max(version) FROM grids"
    grid = f"SELECT ifnull((SELECT grid FROM rounds WHERE number = ?), ({latest_grid}))"
    number = project.insert(
        "rounds",
        purpose=str(purpose),
        parent=parent and parent.number,
        panel=panel,
        corpus=corpus,
        grid=project.row(grid, parent and parent.number)[0],
        rules=json.dumps(rules),
        design=json.dumps(asdict(design)),
        seed=seed,
        items_digest=_digest(items),
        opened_at=clock.now(),
        scored=parent.scored if parent and not items else len(items) - controls,
    )
    project.insert_rows(
        "INSERT INTO items VALUES (?, ?, ?, ?)",
        ((number, index, *item.original) for index, item in enumerate(items)),
    )
    runs = run_ids(project, corpus)
    project.insert_rows(
        "INSERT INTO item_runs VALUES (?, ?, ?)",
        ((number, index, runs[run]) for index, item in enumerate(items) for run in item.runs),
    )
    return load_rounds(project)[-1]


def copy_instructions(project: Project, model: Round, round: Round) -> Round:
    query = """UPDATE rounds SET (grid, rules, facts) =
        (SELECT grid, rules, facts FROM rounds WHERE number = ?) WHERE number = ?"""
    project.change(query, model.number, round.number)
    return load_rounds(project)[round.number - 1]


def _digest(items: Sequence[Item]) -> str:
    """Of a JSON list. Written in one call, a long one would hold up the window's thread."""
    digest = hashlib.sha256(b"[")
    for number, item in enumerate(items):
        entry = json.dumps((*item.original, item.output, item.runs))
        digest.update((f", {entry}" if number else entry).encode())
    digest.update(b"]")
    return digest.hexdigest()


def fix_closure(project: Project, round: Round, digest: str) -> None:
    project.change(
        "UPDATE rounds SET closed_at = ifnull(closed_at, ?), closure_digest = ? WHERE number = ?",
        *(clock.now(), digest, round.number),
    )


def _end(round: Round, controls: bool) -> float:
    return math.inf if controls else round.scored


def item_originals(
    project: Project, round: Round, *, controls: bool = False
) -> list[tuple[str, str | None]]:
    """Each item's document and segment, which name no system."""
    query = "SELECT document, segment FROM items WHERE round = ? AND number < ? ORDER BY number"
    return project.rows(query, round.items_of, _end(round, controls))


def load_key(project: Project, round: Round, *, controls: bool = False) -> dict[RunKey, list[int]]:
    """Each run's items."""
    key: dict[int, list[int]] = {}
    query = "SELECT item, run FROM item_runs WHERE round = ? AND item < ? ORDER BY item"
    for item, run in project.rows(query, round.items_of, _end(round, controls)):
        key.setdefault(run, []).append(item)
    runs = sorted(run_ids(project, round.corpus_version).items())
    return {run: key[number] for run, number in runs if number in key}


def load_items(project: Project, round: Round, corpus: Corpus) -> list[Item]:
    """With the hidden controls."""
    originals, documents = item_originals(project, round, controls=True), corpus.documents()
    makers: list[list[RunKey]] = [[] for _ in originals]
    for run, numbers in load_key(project, round, controls=True).items():
        for number in numbers:
            makers[number].append(run)
    items = []
    for (document, segment), runs in zip(originals, makers, strict=True):
        keys = documents[document] if segment is None else [SegmentKey(document, segment)]
        items.append(Item(document, segment, *corpus.texts(keys, runs[0]), tuple(runs)))
    return items


def people(project: Project) -> list[str]:
    """Everyone who has rated or arbitrated."""
    return [name for (name,) in project.rows("SELECT name FROM raters")]


def known_spelling(project: Project, name: str) -> str:
    """One person keeps one spelling through all rounds."""
    known = project.row("SELECT name FROM raters WHERE folded = ?", folded(name))
    return str(known[0]) if known else name


def add_assignment(
    project: Project,
    round: Round,
    assignment: Assignment,
    tasks: Sequence[Task],
    fingerprint: str,
    file: Path | None,
) -> None:
    name = assignment.rater
    project.change(
        "INSERT INTO raters VALUES (NULL, ?, ?) ON CONFLICT DO NOTHING", name, folded(name)
    )
    number = project.insert(
        "assignments",
        round=round.number,
        rater=project.row("SELECT id FROM raters WHERE folded = ?", folded(name))[0],
        code=1 + project.row("SELECT count(*) FROM assignments WHERE round = ?", round.number)[0],
        item_group=assignment.group,
        token=assignment.token,
        fingerprint=fingerprint,
        file=str(file.absolute()) if file else "",
    )
    bits = {criterion.key: 1 << place for place, criterion in enumerate(round.grid.criteria)}
    masks = {keys: sum(map(bits.__getitem__, keys)) for keys in {task.criteria for task in tasks}}
    project.insert_rows(
        "INSERT INTO tasks VALUES (?, ?, ?, ?, ?)",
        (
            (number, task.position, task.token, item, masks[task.criteria])
            for task, item in zip(tasks, assignment.items, strict=True)
        ),
    )


def codes(project: Project, round: Round) -> dict[int, int]:
    """By assignment, in the order of issue."""
    query = "SELECT id, code FROM assignments WHERE round = ? ORDER BY id"
    return dict(project.rows(query, round.number))


def draw_codes(project: Project, round: Round, latest: int) -> None:
    """Among the `latest` raters, so that nobody can read their codes off the class list."""
    assignments, drawn = map(list, zip(*list(codes(project, round).items())[-latest:], strict=True))
    SystemRandom().shuffle(drawn)
    query = "UPDATE assignments SET code = ? WHERE id = ?"
    project.insert_rows(query, zip(drawn, assignments, strict=True))


def roster(project: Project, round: Round) -> list[tuple[int, str, str | None, str]]:
    """Each assignment's id, rater, group and token, in the order of issue."""
    query = """SELECT assignments.id, name, item_group, token
        FROM assignments JOIN raters ON raters.id = rater WHERE round = ? ORDER BY 1"""
    return project.rows(query, round.number)


def arbiters_of(project: Project, round: Round) -> set[str]:
    query = """SELECT name FROM assignments JOIN raters ON raters.id = rater
        WHERE round IN (SELECT number FROM rounds WHERE parent = ? AND purpose = ?)"""
    return {name for (name,) in project.rows(query, round.number, str(Purpose.ARBITRATION))}


def load_assignments(project: Project, round: Round) -> list[Assignment]:
    assignments = []
    for number, rater, group, token in roster(project, round):
        query = "SELECT token, item FROM tasks WHERE assignment = ? ORDER BY position"
        tokens, items = zip(*project.rows(query, number), strict=True)
        assignments.append(Assignment(rater, group, token, list(tokens), list(items)))
    return assignments


def move_file(project: Project, assignment: Assignment, file: Path) -> None:
    query = "UPDATE assignments SET file = ? WHERE token = ?"
    project.change(query, str(file.absolute()), assignment.token)


def use_facts(project: Project, round: Round, version: int) -> None:
    project.change("UPDATE rounds SET facts = ? WHERE number = ?", version, round.number)
    record(project, round, Event.FACTS_CORRECTED, version)


def save_own_limits(project: Project, round: Round, text: str) -> None:
    project.change("UPDATE rounds SET own_limits = ? WHERE number = ?", text, round.number)


def record(project: Project, round: Round, event: Event, count: int = 0) -> None:
    """An arbitration writes in the journal of the round that it settles."""
    project.insert("journal", round=round.items_of, at=clock.now(), event=str(event), count=count)


def journal(project: Project, round: Round) -> list[JournalEntry]:
    query = "SELECT at, event, count FROM journal WHERE round = ? ORDER BY id"
    return [JournalEntry(at, Event(event), n) for at, event, n in project.rows(query, round.number)]
