"""Made-up corpora and ratings of any size. Texts are shuffled from the words of a sample."""

import csv
from itertools import product
from random import Random

from vaglio.domain.bundled import SAMPLES


def write_corpus(path, segments, systems, words, per_document=20, facets=None):
    files = sorted(SAMPLES.glob("clarity/texts/*/*.txt"))
    vocabulary = " ".join(file.read_text(encoding="utf-8") for file in files).split()
    random, facets = Random(segments), facets or {}

    def text():
        return " ".join(random.choices(vocabulary, k=random.randint(words // 2, words * 3 // 2)))

    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["document", "segment", "source", *facets, "system", "output"])
        for number in range(segments):
            original = [f"doc{number // per_document}", number % per_document, text()]
            original += facets.values()
            table.writerows([*original, f"engine{n}", text()] for n in range(systems))
    return path


def write_ratings(path, segments, systems, raters):
    """A long table for the clarity grid."""
    criteria = ("accuracy", "language", "clarity", "improvement", "retention")
    random = Random(segments)
    with path.open("w", encoding="utf-8") as file:
        file.write("document,segment,system,rater,criterion,value\n")
        for n, system, rater in product(range(segments), range(systems), range(raters)):
            start = f"d{n // 20},{n % 20 + 1},s{system},r{rater}"
            file.writelines(f"{start},{key},{random.randint(1, 5)}\n" for key in criteria)
