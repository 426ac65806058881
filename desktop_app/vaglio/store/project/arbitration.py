"""Arbiters' briefs and rules, and who has an interest in a system."""

import hashlib
import json
from collections.abc import Mapping

from vaglio.domain.review import Brief, Interest, Rule, Stake
from vaglio.domain.rounds import Purpose, Round
from vaglio.store.project import answers, rounds
from vaglio.store.project.database import Project


def arbitrations(project: Project, of: int | None = None) -> list[Round]:
    """Those of one round, or all; oldest first."""
    return [
        round
        for round in rounds.load_rounds(project)
        if round.purpose == Purpose.ARBITRATION and of in (None, round.parent)
    ]


def add_briefs(project: Project, round: Round, briefs: Mapping[int, Brief]) -> None:
    project.insert_rows(
        "INSERT INTO briefs VALUES (?, ?, ?)",
        ((round.number, item, json.dumps(vars(brief))) for item, brief in briefs.items()),
    )


def load_briefs(project: Project, round: Round) -> dict[int, Brief]:
    rows = project.rows("SELECT item, content FROM briefs WHERE round = ?", round.number)
    return {item: Brief(**json.loads(content)) for item, content in rows}


def load_rules(project: Project) -> list[Rule]:
    """Each once, under the round whose disputes gave rise to it."""
    rules: dict[tuple[str, str], Rule] = {}
    for round in arbitrations(project):
        for response in answers.words(project, round).values():
            for key, text in response.rules.items():
                rules.setdefault((key, text), Rule(round.items_of, key, text))
    return list(rules.values())


def refresh_digest(project: Project, round: Round) -> None:
    """Of every arbiter's verdicts on the round that `round` settles."""
    digests = (answers.closure_digest(project, r) for r in arbitrations(project, round.parent))
    digest = hashlib.sha256(" ".join(digests).encode()).hexdigest()
    project.change(
        "UPDATE rounds SET arbitration_digest = ? WHERE number = ?", digest, round.parent
    )


def load_interests(project: Project) -> list[Interest]:
    rows = project.rows("SELECT * FROM interests ORDER BY rowid")
    return [Interest(person, Stake(stake), system) for person, stake, system in rows]


def save_interest(project: Project, interest: Interest, *, holds: bool) -> bool:
    """Returns whether that changed anything."""
    query = "DELETE FROM interests WHERE (person, stake, system) = (?, ?, ?)"
    if holds:
        query = "INSERT INTO interests VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    return bool(project.change(query, interest.person, str(interest.stake), interest.system))
