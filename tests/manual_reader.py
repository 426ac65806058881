"""Someone who types in the manual's examples, with the files and the raters that they presume."""

import json
import re
import shlex
import shutil
from pathlib import Path

from support import KEYS, read_csv, write_csv
from vaglio import api
from vaglio.cli.run import run
from vaglio.domain.form_titles import PARTICIPANT_MARK, marked
from vaglio.domain.task_codes import codes_of

DOCUMENTS, SYSTEMS = ("tari", "suolo", "lease", "loan"), ("editor", "machine")
_CODE = re.compile(r"\b[A-Z0-9]{3}-[A-Z0-9]{4}\b")
_REPLY = json.dumps({key: {"reason": "Simulated", "answer": 4} for key in KEYS})


def _text(document, system="original"):
    return f"Frau Weil wrote on the {document}, in {len(system)} words."


def _write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def supply_files():
    """In the current folder."""
    for name in DOCUMENTS:
        for folder in ("texts/originals", "originals"):
            _write(f"{folder}/{name}.txt", _text(name))
        for folder in ("texts", "translations"):
            for system in SYSTEMS:
                _write(f"{folder}/{system}/{name}.txt", _text(name, system))
    for system in SYSTEMS:
        rows = [(name, _text(name), _text(name, system)) for name in DOCUMENTS]
        write_csv(Path(f"{system}.csv"), [("document", "source", "output"), *rows])
    _write("nvdb.txt", "casa\ncittà\n")
    rows = [(name, system, "Eva", 4) for name in DOCUMENTS for system in SYSTEMS]
    write_csv(Path("experts.csv"), [("document", "system", "rater", "accuracy"), *rows])
    header = ("Timestamp", "Prolific ID", "Age", *("Accurate?", "Clear?", "Why?") * 2)
    write_csv(Path("form.csv"), [header, ("2026/03/01", "5f" * 12, 31, 4, 5, "", 3, 2, "")])


class Reader:
    def __init__(self, server):
        self._server, self._answered = server, set()
        server.answer = lambda request: _REPLY if "accuracy" in str(request.body) else "Simpler."

    def type(self, line):
        arguments = shlex.split(self._with_real_codes(line), comments=True)[1:]
        self._prepare(*arguments)
        if "--server" in arguments:
            arguments[arguments.index("--server") + 1] = self._server.address
        arguments += {"watch": ["--seconds", "0"], "demo": ["--no-window"]}.get(arguments[0], [])
        assert run(arguments) == 0, line

    def execute(self, script):
        """Statement by statement, so that raters can answer between a round and its merge."""
        names = {}
        for statement in re.split(r"\n\n(?=\S)", script):
            if "api.merge" in statement:
                self._play_raters("study.vaglio", "returned")
            exec(statement, names)

    def _prepare(self, command, *arguments):
        if command in ("merge", "watch"):
            self._play_raters(*arguments[:2])
        elif arguments[:1] == ("replies",):
            for file in Path(arguments[2]).glob("*.reply.txt"):
                _write(file, _REPLY)
        elif "form A.csv" in arguments:
            self._play_crowd()
        elif "--mapping" in arguments:
            self._fill_mapping(Path(arguments[arguments.index("--mapping") + 1]))

    def _play_raters(self, project, folder):
        """Every new file is answered, with some disputes, and a copy is put into `folder`."""
        with api.open_project(project) as opened:
            passphrases = {slip.rater: slip.passphrase for slip in _slips(opened)}
        Path(folder).mkdir(exist_ok=True)
        for number, file in enumerate(sorted({*Path().rglob("*.vrate")} - self._answered)):
            session = api.RaterSession(file, passphrases.get(file.stem))
            for task in session.tasks:
                for key in task.criteria:
                    codes = session.cover.grid.criterion(key).codes
                    session.answer(task.position, key, codes[(number + len(task.output)) % 2])
            session.save()
            self._answered |= {file, Path(folder, file.name)}
            if file.parent != Path(folder):
                shutil.copy(file, folder)

    def _play_crowd(self):
        for group, script in zip("AB", sorted(Path("forms").glob("*.gs")), strict=True):
            codes = dict.fromkeys(_CODE.findall(script.read_text(encoding="utf-8")))
            titles = [marked("Accuracy", code, "accuracy") for code in codes]
            answers = ("2026/03/01", group.lower() * 24, *"4" * len(titles))
            write_csv(
                Path(f"form {group}.csv"), [("Timestamp", PARTICIPANT_MARK, *titles), answers]
            )

    def _fill_mapping(self, path):
        rows = read_csv(path)
        for row in rows:
            row["asks"] = row["asks"] or "-"
        rows[-3] |= {"asks": "accuracy", "document": DOCUMENTS[0], "system": SYSTEMS[0]}
        write_csv(path, [list(rows[0]), *(row.values() for row in rows)])

    def _with_real_codes(self, line):
        if not (shown := list(dict.fromkeys(_CODE.findall(line)))):
            return line
        real = codes_of(task.token for task in api.RaterSession("files/Anna.vrate").tasks)
        return _CODE.sub(lambda found: real[shown.index(found[0])], line)


def _slips(project):
    rounds = api.list_rounds(project) if project.is_encrypted else []
    return [slip for each in rounds for slip in api.slips(project, round=each.number)]
