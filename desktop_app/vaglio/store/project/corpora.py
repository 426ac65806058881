"""A project's originals and outputs."""

from dataclasses import replace

from vaglio.domain import clock
from vaglio.domain.corpus import Corpus, Output, RunKey, Segment, SegmentKey
from vaglio.domain.preparation import Preparation
from vaglio.store.project.database import Project
from vaglio.store.project.remembering import remembered

_NAME = "document"


def load_corpus(project: Project, version: int | None = None) -> Corpus:
    """The latest version, unless another is named."""
    return _corpus(project, version or latest_version(project)).copy()


def load_originals(project: Project, version: int | None = None) -> Corpus:
    """As `load_corpus`, but with no runs and no raw texts. It is for reading only."""
    version, frozen_at, digest, preparation = project.row(
        "SELECT * FROM corpora WHERE version = ifnull(?, version) ORDER BY version DESC", version
    )
    corpus = Corpus(version=version, frozen_at=frozen_at, digest=digest)
    corpus.preparation = Preparation.from_json(preparation)
    corpus.facets = load_facets(project, version)
    for _, document, segment, source, provenance in project.db.execute(
        "SELECT * FROM segments WHERE corpus = ? ORDER BY rowid", [version]
    ):
        corpus.segments[SegmentKey(document, segment)] = Segment(source, provenance)
    return corpus


@remembered
def _corpus(project: Project, version: int) -> Corpus:
    corpus = load_originals(project, version)
    # All runs share the originals' keys.
    keys: dict[tuple[str, str], SegmentKey] = {key: key for key in corpus.segments}
    query = "SELECT document, segment, text, generated_at, parameters FROM outputs WHERE run = ?"
    for run, number in run_ids(project, version).items():
        rows = project.db.execute(query, [number])
        corpus.runs[run] = {keys[row[:2]]: Output._make(row[2:]) for row in rows}
    _load_raw(project, corpus)
    if len(corpus.runs) > len(corpus.systems):
        query = """SELECT system, name FROM runs WHERE id IN (
            SELECT run FROM item_runs WHERE round IN (SELECT number FROM rounds WHERE parent ISNULL)
        )"""
        corpus.rated = frozenset(map(RunKey._make, project.rows(query)))
    return corpus


def _load_raw(project: Project, corpus: Corpus) -> None:
    runs = {number: run for run, number in run_ids(project, corpus.version).items()}
    query = "SELECT run, part, document, segment, text FROM raw_texts WHERE corpus = ?"
    for run, part, document, segment, text in project.rows(query, corpus.version):
        if part == _NAME:
            corpus.raw_names[document] = text
        else:
            corpus.raw[runs.get(run, part), SegmentKey(document, segment)] = text


def load_preparation(project: Project, version: int | None = None) -> Preparation:
    """By default the latest version's."""
    query = """SELECT preparation FROM corpora WHERE version = ifnull(?, version)
        ORDER BY version DESC"""
    return Preparation.from_json(project.row(query, version)[0])


def save_preparation(project: Project, corpus: Corpus) -> None:
    version, runs = corpus.version, run_ids(project, corpus.version)
    query = "UPDATE corpora SET preparation = ? WHERE version = ?"
    project.change(query, corpus.preparation.to_json(), version)
    project.change("DELETE FROM raw_texts WHERE corpus = ?", version)
    rows: list[tuple[object, ...]] = [
        (None, part, *key, text) if isinstance(part, str) else (runs[part], "output", *key, text)
        for (part, key), text in corpus.raw.items()
    ]
    rows += [(None, _NAME, name, "", raw) for name, raw in corpus.raw_names.items()]
    project.insert_rows(
        "INSERT INTO raw_texts VALUES (?, ?, ?, ?, ?, ?)", ((version, *r) for r in rows)
    )


def load_facets(project: Project, version: int) -> dict[str, dict[str, str]]:
    facets: dict[str, dict[str, str]] = {}
    for _, document, name, value in project.rows("SELECT * FROM facets WHERE corpus = ?", version):
        facets.setdefault(document, {})[name] = value
    return facets


def run_ids(project: Project, version: int) -> dict[RunKey, int]:
    """A system's runs come in the order of import."""
    rows = project.rows("SELECT system, name, id FROM runs WHERE corpus = ? ORDER BY 1, 3", version)
    return {RunKey(system, name): number for system, name, number in rows}


def save_corpus(project: Project, corpus: Corpus) -> None:
    """Outputs are only ever added. Originals are rewritten until the corpus is frozen."""
    version = corpus.version
    if not corpus.frozen_at:
        project.change("DELETE FROM segments WHERE corpus = ?", version)
        project.change("DELETE FROM facets WHERE corpus = ?", version)
        project.insert_rows(
            "INSERT INTO segments VALUES (?, ?, ?, ?, ?)",
            ((version, *key, *segment) for key, segment in corpus.segments.items()),
        )
        project.insert_rows(
            "INSERT INTO facets VALUES (?, ?, ?, ?)",
            (
                (version, doc, *facet)
                for doc, found in corpus.facets.items()
                for facet in found.items()
            ),
        )
    known = run_ids(project, version)
    for run, outputs in corpus.runs.items():
        number = known.get(run) or project.insert(
            "runs", corpus=version, system=run.system, name=run.run
        )
        project.insert_rows(
            "INSERT INTO outputs VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            ((number, *key, *output) for key, output in outputs.items()),
        )
    save_preparation(project, corpus)


def save_revision(project: Project, corpus: Corpus) -> None:
    """Write a version whole. It is new, or replaces the latest one, which no round uses."""
    project.change(
        "INSERT INTO corpora (version) VALUES (?) ON CONFLICT DO NOTHING", corpus.version
    )
    project.change("DELETE FROM runs WHERE corpus = ?", corpus.version)
    save_corpus(project, replace(corpus, frozen_at=None))
    if corpus.frozen_at:
        freeze(project, corpus, corpus.frozen_at)


def latest_version(project: Project) -> int:
    return int(project.row("SELECT max(version) FROM corpora")[0])


def freeze(project: Project, corpus: Corpus, at: str | None = None) -> None:
    corpus.frozen_at, corpus.digest = at or clock.now(), corpus.compute_digest()
    project.change(
        "UPDATE corpora SET frozen_at = ?, digest = ? WHERE version = ?",
        *(corpus.frozen_at, corpus.digest, corpus.version),
    )


def runs_in_rounds(project: Project, version: int) -> set[RunKey]:
    query = "SELECT system, name FROM runs WHERE corpus = ? AND id IN (SELECT run FROM item_runs)"
    return set(map(RunKey._make, project.rows(query, version)))


def remove_run(project: Project, version: int, run: RunKey) -> None:
    project.change("DELETE FROM runs WHERE corpus = ? AND system = ? AND name = ?", version, *run)


def describe_outputs(project: Project, version: int, run: RunKey, column: str, value: str) -> int:
    """Set `generated_at` or `parameters`. Once a round uses the run, only blanks are filled."""
    return project.change(
        f"UPDATE outputs SET {column} = ? WHERE run = ? AND ({column} = '' OR ?)",
        *(value, run_ids(project, version)[run], run not in runs_in_rounds(project, version)),
    )
