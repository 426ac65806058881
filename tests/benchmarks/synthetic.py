"""Made-up corpora of any size, shuffled from the words of the sample's texts."""

import csv
from random import Random

from vaglio.domain.bundled import SAMPLES


def write_corpus(path, segments, systems, words, per_document=20):
    files = sorted(SAMPLES.glob("clarity/texts/*/*.txt"))
    vocabulary = " ".join(file.read_text(encoding="utf-8") for file in files).split()
    random = Random(segments)

    def text():
        return " ".join(random.choices(vocabulary, k=random.randint(words // 2, words * 3 // 2)))

    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["document", "segment", "source", "system", "output"])
        for number in range(segments):
            original = [f"doc{number // per_document}", number % per_document, text()]
            table.writerows([*original, f"engine{n}", text()] for n in range(systems))
    return path
