"""The project's tables. docs/files.md explains them."""

from vaglio.domain import errors
from vaglio.store.file_kind import FileKind

PROJECT_FILE = FileKind(
    application_id=int.from_bytes(b"VGLp"),
    version=1,
    other_kind=errors.NotAProject,
    cache_kilobytes=32_000,  # A page that has left the cache must be decrypted again.
    schema="""
CREATE TABLE project (
    id TEXT NOT NULL,
    title TEXT NOT NULL
) STRICT;
CREATE TABLE grids (
    version INTEGER PRIMARY KEY,
    source TEXT NOT NULL, -- The TOML, in all its languages.
    content TEXT NOT NULL -- JSON, as raters get it.
) STRICT;
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON.
) STRICT;
CREATE TABLE corpora (
    version INTEGER PRIMARY KEY,
    frozen_at TEXT,
    digest TEXT,
    preparation TEXT NOT NULL DEFAULT '{}' -- JSON: the pseudonyms, clean-ups and sampling.
) STRICT;
CREATE TABLE raw_texts ( -- As imported, where the preparation changed them.
    corpus INTEGER NOT NULL REFERENCES corpora,
    run INTEGER REFERENCES runs ON DELETE CASCADE,
    part TEXT NOT NULL, -- document, source, provenance or output.
    document TEXT NOT NULL,
    segment TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE TABLE segments (
    corpus INTEGER NOT NULL REFERENCES corpora,
    document TEXT NOT NULL,
    segment TEXT NOT NULL,
    source TEXT NOT NULL,
    provenance TEXT NOT NULL,
    PRIMARY KEY (corpus, document, segment) -- Reading order is row order.
) STRICT;
CREATE TABLE facets (
    corpus INTEGER NOT NULL REFERENCES corpora,
    document TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (corpus, document, name)
) STRICT;
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    corpus INTEGER NOT NULL REFERENCES corpora,
    system TEXT NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (corpus, system, name)
) STRICT;
CREATE TABLE outputs (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    document TEXT NOT NULL,
    segment TEXT NOT NULL,
    text TEXT NOT NULL,
    generated_at TEXT NOT NULL,
    parameters TEXT NOT NULL,
    PRIMARY KEY (run, document, segment)
) STRICT;
CREATE TABLE rounds (
    number INTEGER PRIMARY KEY,
    purpose TEXT NOT NULL,
    panel TEXT NOT NULL,
    corpus INTEGER NOT NULL REFERENCES corpora,
    grid INTEGER NOT NULL REFERENCES grids,
    design TEXT NOT NULL, -- JSON.
    seed TEXT NOT NULL,
    items_digest TEXT NOT NULL, -- Of the outputs and the key.
    opened_at TEXT NOT NULL,
    closed_at TEXT,
    closure_digest TEXT,
    simulated INTEGER NOT NULL DEFAULT 0,
    parent INTEGER REFERENCES rounds, -- The round that it arbitrates, replicates or votes on again.
    rules TEXT NOT NULL, -- JSON: the earlier rules that its raters see, by criterion.
    facts INTEGER REFERENCES corpora, -- A later version, whose facets divide its results.
    arbitration_digest TEXT,
    scored INTEGER NOT NULL, -- Items from this number on are hidden controls.
    extra_minutes INTEGER NOT NULL DEFAULT 0, -- Added to everyone's time limit.
    own_limits TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE TABLE briefs ( -- What an arbiter was told.
    round INTEGER NOT NULL REFERENCES rounds,
    item INTEGER NOT NULL, -- Of the parent round.
    content TEXT NOT NULL, -- JSON.
    PRIMARY KEY (round, item)
) STRICT, WITHOUT ROWID;
CREATE TABLE agreed ( -- What a class settled on after a calibration.
    round INTEGER NOT NULL,
    item INTEGER NOT NULL,
    criterion TEXT NOT NULL,
    value TEXT NOT NULL,
    reason TEXT NOT NULL,
    is_rule INTEGER NOT NULL, -- Whether later rounds show the reason as guidance.
    PRIMARY KEY (round, item, criterion),
    FOREIGN KEY (round, item) REFERENCES items
) STRICT, WITHOUT ROWID;
CREATE TABLE interests (
    person TEXT NOT NULL,
    stake TEXT NOT NULL,
    system TEXT NOT NULL,
    PRIMARY KEY (person, stake, system)
) STRICT;
CREATE TABLE items (
    round INTEGER NOT NULL REFERENCES rounds,
    number INTEGER NOT NULL,
    document TEXT NOT NULL,
    segment TEXT, -- NULL for a whole document.
    PRIMARY KEY (round, number)
) STRICT, WITHOUT ROWID;
CREATE TABLE item_runs ( -- The key.
    round INTEGER NOT NULL,
    item INTEGER NOT NULL,
    run INTEGER NOT NULL REFERENCES runs,
    PRIMARY KEY (round, item, run),
    FOREIGN KEY (round, item) REFERENCES items
) STRICT, WITHOUT ROWID;
CREATE TABLE raters (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    folded TEXT NOT NULL UNIQUE
) STRICT;
CREATE TABLE assignments (
    id INTEGER PRIMARY KEY,
    round INTEGER NOT NULL REFERENCES rounds,
    rater INTEGER NOT NULL REFERENCES raters,
    code INTEGER NOT NULL, -- From 1, drawn by lot: the number in the rater's code.
    item_group TEXT,
    token TEXT NOT NULL UNIQUE,
    fingerprint TEXT NOT NULL,
    file TEXT NOT NULL,
    handed_in INTEGER NOT NULL DEFAULT 0,
    started INTEGER NOT NULL DEFAULT 0,
    elapsed_ms INTEGER NOT NULL DEFAULT 0, -- Of a timed round.
    extra_minutes INTEGER NOT NULL DEFAULT 0,
    absent INTEGER NOT NULL DEFAULT 0,
    excluded TEXT, -- The reason.
    UNIQUE (round, rater)
) STRICT;
CREATE TABLE rater_keys (
    salt BLOB PRIMARY KEY, -- The first bytes of the rater's file, and of every copy.
    secret BLOB NOT NULL,
    passphrase TEXT NOT NULL,
    assignment INTEGER NOT NULL UNIQUE REFERENCES assignments
) STRICT;
CREATE TABLE drafts ( -- Rater files that are recorded, but may not have their names yet.
    draft TEXT NOT NULL,
    file TEXT NOT NULL
) STRICT;
CREATE TABLE tasks (
    assignment INTEGER NOT NULL REFERENCES assignments,
    position INTEGER NOT NULL,
    token TEXT NOT NULL,
    item INTEGER NOT NULL,
    criteria INTEGER NOT NULL, -- A bit for each criterion asked, in the grid's order.
    PRIMARY KEY (assignment, position)
) STRICT, WITHOUT ROWID;
CREATE TABLE answers (
    assignment INTEGER NOT NULL,
    position INTEGER NOT NULL,
    criterion TEXT NOT NULL,
    id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    value TEXT,
    replaces TEXT,
    active_ms INTEGER NOT NULL,
    given_at TEXT NOT NULL,
    origin TEXT NOT NULL,
    late INTEGER NOT NULL, -- Merged after the round closed, and not yet admitted.
    PRIMARY KEY (assignment, position, criterion, id),
    FOREIGN KEY (assignment, position) REFERENCES tasks
) STRICT, WITHOUT ROWID;
CREATE INDEX corrections ON answers (late, replaces) WHERE replaces NOT NULL;
CREATE INDEX words ON answers (assignment) WHERE kind != 'option';
CREATE TABLE judges (
    round INTEGER PRIMARY KEY REFERENCES rounds,
    model TEXT NOT NULL,
    parameters TEXT NOT NULL,
    destination TEXT NOT NULL,
    by_hand INTEGER NOT NULL,
    local INTEGER NOT NULL,
    repeats INTEGER NOT NULL,
    instructions TEXT NOT NULL -- The start of every prompt.
) STRICT;
CREATE TABLE judge_prompts (
    round INTEGER NOT NULL REFERENCES judges,
    position INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (round, position)
) STRICT;
CREATE TABLE judge_replies ( -- As they came. A task's latest one counts.
    id INTEGER PRIMARY KEY,
    round INTEGER NOT NULL REFERENCES judges,
    repeat INTEGER NOT NULL,
    position INTEGER NOT NULL,
    text TEXT NOT NULL,
    cut_off INTEGER NOT NULL,
    read INTEGER NOT NULL, -- How many criteria it answers.
    at TEXT NOT NULL,
    seconds REAL,
    served_by TEXT NOT NULL,
    with_schema INTEGER NOT NULL
) STRICT;
CREATE TABLE sendings ( -- Texts that went to a model's server, or out for a crowd.
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    purpose TEXT NOT NULL,
    host TEXT NOT NULL,
    local INTEGER NOT NULL,
    model TEXT NOT NULL,
    corpus_version INTEGER NOT NULL,
    texts INTEGER NOT NULL,
    characters INTEGER NOT NULL,
    sent INTEGER NOT NULL,
    consent TEXT,
    pseudonymised INTEGER NOT NULL
) STRICT;
CREATE TABLE generations ( -- How a model made a run.
    id INTEGER PRIMARY KEY,
    system TEXT NOT NULL,
    run TEXT NOT NULL,
    address TEXT NOT NULL,
    model TEXT NOT NULL,
    parameters TEXT NOT NULL, -- JSON.
    prompt TEXT NOT NULL, -- The template's name.
    template TEXT NOT NULL,
    subset TEXT NOT NULL, -- JSON: the segments asked for, or null for all.
    finished INTEGER NOT NULL DEFAULT 0,
    UNIQUE (system, run)
) STRICT;
CREATE TABLE generated ( -- Whole replies, from their arrival until they join the corpus.
    generation INTEGER NOT NULL REFERENCES generations ON DELETE CASCADE,
    document TEXT NOT NULL,
    segment TEXT NOT NULL,
    asked TEXT NOT NULL, -- A digest of the prompt, since an original can change meanwhile.
    text TEXT NOT NULL,
    generated_at TEXT NOT NULL,
    parameters TEXT NOT NULL,
    PRIMARY KEY (generation, document, segment)
) STRICT;
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    round INTEGER NOT NULL REFERENCES rounds,
    at TEXT NOT NULL,
    event TEXT NOT NULL,
    count INTEGER NOT NULL
) STRICT;
""",
)
