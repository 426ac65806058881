"""The bare minimum of a step. A floor checks nothing, and gives no interval."""

import csv
import sqlite3
from contextlib import closing

import krippendorff
import pandas as pd


def _load(table, target, definition):
    with (
        closing(sqlite3.connect(target)) as db,
        table.open(encoding="utf-8", newline="") as file,
        db,
    ):
        rows = csv.reader(file)
        columns = next(rows)
        db.execute(f"CREATE TABLE t {definition.format(', '.join(columns))}")
        db.executemany(f"INSERT INTO t VALUES ({', '.join('?' * len(columns))})", rows)


def import_texts(study, out):
    _load(study.corpus, out / "floor.db", "({})")


def import_ratings(study, out):
    key = "PRIMARY KEY (document, segment, system, rater, criterion)"
    _load(study.ratings, out / "floor.db", f"({{}}, {key}) WITHOUT ROWID")


def merge(study, out):
    with closing(sqlite3.connect(out / "floor.db", isolation_level=None)) as db:
        db.execute(
            "CREATE TABLE log (rater, a, b, c, d, e, f, g, h, i, j,"
            " PRIMARY KEY (rater, b, c, d)) WITHOUT ROWID"
        )
        for number, file in enumerate(study.files.iterdir()):
            db.execute("ATTACH ? AS returned", [str(file)])
            db.execute("INSERT OR IGNORE INTO log SELECT ?, * FROM returned.answers", [number])
            db.execute("DETACH returned")


def _alphas(ratings, item):
    for _, part in ratings.groupby("criterion"):
        counts = part.groupby([*item, "value"]).size().unstack(fill_value=0)
        krippendorff.alpha(
            value_counts=counts.to_numpy(),
            value_domain=counts.columns.to_numpy(),
            level_of_measurement="ordinal",
        )


def agreement(study, _):
    query = "SELECT item, criterion, value FROM answers JOIN tasks USING (assignment, position)"
    with closing(sqlite3.connect(study.project)) as db:
        _alphas(pd.read_sql(query, db).astype({"value": int}), ["item"])


def alpha(study, _):
    _alphas(pd.read_csv(study.ratings), ["document", "segment", "system"])
