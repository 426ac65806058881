"""The made-up studies, and what their raters and engines do between the timed steps."""

import csv
import multiprocessing
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from synthetic import write_corpus, write_ratings

from vaglio import api
from vaglio.domain.answers import Origin

PASSPHRASE = "a passphrase for timing alone"


@dataclass(frozen=True)
class Size:
    grid: str
    segments: int
    systems: int
    words: int
    raters: int
    design: dict = field(default_factory=dict)


SIZES = {
    "class": Size("clarity", 8, 2, 280, 13, {"groups": 2}),
    "firm": Size("swiss-legal", 2_000, 4, 25, 2),
    "tenfold": Size("swiss-legal", 20_000, 4, 25, 2),
    "million": Size("clarity", 10_000, 4, 50, 50, {"per_item": 5}),
}


class Study:
    def __init__(self, folder, name):
        self.folder, self.name, self.size = Path(folder), name, SIZES[name]
        self.project, self.corpus = self.folder / "study.vaglio", self.folder / "corpus.csv"
        self.files, self.subset = self.folder / "files", self.folder / "subset.csv"
        self.ratings = self.folder / "ratings.csv"
        self.raters = [f"R{n}" for n in range(self.size.raters)]

    def create(self, encrypt):
        size, source = self.size, "de" if self.size.grid == "swiss-legal" else "it"
        languages = {"source_lang": source, "target_lang": "it"}
        write_corpus(self.corpus, size.segments, size.systems, size.words, facets=languages)
        api.new_project(self.project, size.grid, encrypt=encrypt).close()

    def write_ratings(self):
        size = self.size
        write_ratings(self.ratings, size.segments, size.systems, size.design.get("per_item", 2))

    def start_afresh(self):
        self.project.unlink()
        api.new_project(self.project).close()

    def before(self, step):
        """Where the project is kept as it was then, for the window to start from."""
        return self.folder / f"before {step}.vaglio"

    def keep(self, step):
        shutil.copy(self.project, self.before(step))

    def answer(self):
        """Fill in the latest round's files, and return them."""
        with api.open_project(self.project) as project:
            number = api.list_rounds(project)[-1].number
            files = {Path(rater.file): None for rater in api.status(project, round=number)}
            if project.is_encrypted:
                slips = {slip.rater: slip.passphrase for slip in api.slips(project, round=number)}
                files = {file: slips[file.stem] for file in files}
        with multiprocessing.get_context("fork").Pool() as pool:
            pool.starmap(_answer, files.items())
        return number, list(files)

    def answer_and_merge(self, *, close=False):
        number, files = self.answer()
        with api.open_project(self.project) as project:
            api.merge(project, files)
            if close:
                api.close_round(project, round=number)

    def generate_again(self):
        """A quarter of the subset's outputs change."""
        with self.subset.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        with api.open_project(self.project) as project:
            runs = api.read_corpus(project).runs
            for number, row in enumerate(rows):
                first = runs[row["system"], "1"][row["document"], row["segment"]]
                row["output"] = first.text + "." * (number % 4 == 0)
            with self.subset.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)])
            api.import_corpus(project, self.subset)


def _answer(file, passphrase):
    session, random = api.RaterSession(file, passphrase=passphrase), Random(file.name)
    pass_fail = {c.key for c in session.cover.grid.criteria if c.is_pass_fail}
    for task in session.tasks:
        for place, key in enumerate(task.criteria):
            if key in pass_fail:
                fails = ((len(task.output) + place) % 12 == 0) != (random.random() < 0.02)
                value = "fail" if fails else "pass"
            else:
                value = str(min(5, max(1, len(task.output) % 5 + round(random.gauss(1, 0.7)))))
            session.answer(task.position, key, value, origin=Origin.SIMULATED)
    session.save()
