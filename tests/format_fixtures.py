"""Files of the present format, kept so that every later Vaglio must open them whole.

python tests/format_fixtures.py     writes tests/fixtures/format-N, once for each new format
"""

import json
import shutil
import tempfile
from dataclasses import asdict
from pathlib import Path

from support import PASSPHRASE, exported, faults_of, judge, legal_rows, project_with, write_csv
from vaglio import api
from vaglio.store.project.schema import PROJECT_FILE

FIXTURES = Path(__file__).with_name("fixtures")
KINDS = {"plain": None, "encrypted": PASSPHRASE}


def project_content(project):
    """What users put in, and counts. Intervals are left out, since their methods may improve."""
    rates = api.results(project, round=2).rates
    return {
        "title": project.title,
        "rounds": [[r.purpose, r.closure_digest, r.grid_digest] for r in api.list_rounds(project)],
        "corpus": exported(project, "corpus"),
        "calibration": exported(project, round=1),
        **{name: exported(project, name, round=2) for name in ("answers", "marks", "verdicts")},
        "rates": [[r.system, r.direction, r.sector, r.measure, r.n, r.count] for r in rates],
        "pseudonyms": [[row.text, row.replacement] for row in api.pseudonyms(project)],
        "glossary": api.swiss_settings(project).glossary,
        "words": api.word_list(project).words,
        "interests": [asdict(each) for each in api.interests(project)],
    }


def rater_content(session):
    return {
        "rater": session.cover.rater,
        "minutes": session.cover.minutes,
        "tasks": [[task.token, task.source, task.output] for task in session.tasks],
        "responses": [vars(session.response(task.position)) for task in session.tasks],
    }


def as_json(content):
    return json.loads(json.dumps(content))


def _run_study(project, folder):
    """Simulated answers. Returns Anna's file, whose last comment has not been merged."""
    api.pseudonymise(project, ["Müller"])
    api.load_glossary(project, write_csv(folder / "g.csv", [("de", "it"), ("Mieter", "locatario")]))
    api.load_word_list(project, write_csv(folder / "words.csv", [("casa",), ("città",)]))
    api.declare_interest(project, "Bruno", "chose", "Quercia")
    issue = api.start_round(project, ["Anna"], folder / "1", calibration=True, documents=["doc2"])
    api.merge(project, judge(issue.files[0].file, passphrase=issue.files[0].passphrase))
    api.close_round(project, round=1)

    anna, bruno = api.start_round(project, ["Anna", "Bruno"], folder / "2", minutes=90).files
    judge(bruno.file, faults_of({(0, 0, 0): {"numbers": "fail"}}), bruno.passphrase)
    session = api.RaterSession(judge(anna.file, passphrase=anna.passphrase), anna.passphrase)
    session.answer(0, "integrity", "minor")
    session.comment(0, "Überprüfung è più 📌")
    session.mark(0, api.Mark(api.Side.OUTPUT, 0, 4, "integrity", "a note"))
    session.title(0, api.Title(api.Side.SOURCE, 0, "A title"))
    session.term(len(session.tasks) - 1, "Original", ["Rewrite"])
    session.save()
    api.merge(project, folder / "2")
    api.close_round(project)
    (arbiter,) = api.arbitrate(project, "Carla", folder / "3").files
    api.merge(project, judge(arbiter.file, passphrase=arbiter.passphrase))
    session.comment(1, "Not merged")
    session.save()
    return anna


def _write(out, passphrase, folder):
    header, *rows = legal_rows(3, 2)
    rows = [(*row[:2], f"{row[2]} Müller", *row[3:]) for row in rows]
    secret = {"encrypt": bool(passphrase), "passphrase": passphrase}
    with project_with(folder, [header, *rows], "swiss-legal", **secret) as project:
        anna = _run_study(project, folder)
        with project.transaction():  # The maker's folders are nobody's business.
            project.change("UPDATE assignments SET file = replace(file, ?, '')", f"{folder}/")
        project.connection.execute("VACUUM")
        expected = {
            "passphrase": anna.passphrase,
            "project": project_content(project),
            "rater": rater_content(api.RaterSession(anna.file, anna.passphrase)),
        }
    out.mkdir(parents=True)
    shutil.copy(project.path, out / "study.vaglio")
    shutil.copy(anna.file, out)
    (out / "expected.json").write_text(json.dumps(expected) + "\n", encoding="utf-8")


if __name__ == "__main__":
    for kind, passphrase in KINDS.items():
        with tempfile.TemporaryDirectory() as scratch:
            _write(FIXTURES / f"format-{PROJECT_FILE.version}" / kind, passphrase, Path(scratch))
