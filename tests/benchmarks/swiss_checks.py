"""The Swiss checks' false alarms, their catches, and how long they take.

python tests/benchmarks/swiss_checks.py [--parallel FILE.csv]... [--seed N] [--show] [--time]

A parallel file has official paragraphs in the columns de, fr and it; each is checked in all six
directions. The errors are planted, one at a time, and one is caught if it brings a new hint of its
own kind. The checks were tuned on the paragraphs in the public data.
"""

import csv
import time
import tomllib
from argparse import ArgumentParser
from collections import Counter
from itertools import cycle, islice, permutations
from pathlib import Path
from random import Random

from swiss_planting import GLOSSARY, PLANTS

from vaglio.domain.bundled import SAMPLES
from vaglio.domain.swiss import LANGUAGES, Direction, Separator, SwissSettings
from vaglio.text.swiss.checks import Checker

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
TRIES = 5


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def official(path):
    ways = [Direction(*way) for way in permutations(LANGUAGES, 2)]
    return [(row[way.source], row[way.target], way) for row in table(path) for way in ways]


def sample():
    """Each distinct output, with the criteria that it is model-labelled as failing."""
    found = {}
    for path in sorted(SAMPLES.glob("swiss-legal/documents/*.toml")):
        document = tomllib.loads(path.read_text(encoding="utf-8"))
        for segment in document["segments"]:
            for output in [*segment["first"].values(), *segment.get("later", {}).values()]:
                pair = segment["source"], output["text"], Direction.of(document)
                found[pair] = list(output.get("faults", {}))
    return found


def false_alarms(name, pairs, checker, show):
    alarms = [(pair, hints) for pair in pairs if (hints := checker.hints(*pair))]
    kinds = Counter(kind for _, hints in alarms for kind in {hint.kind for hint in hints})
    print(f"\n{name}: hints on {len(alarms)} of {len(pairs)} pairs {dict(sorted(kinds.items()))}")
    for (source, output, _), hints in alarms * show:
        print(f"    {source}\n    {output}\n      ", *(hint.wording() for hint in hints))


def catches(pairs, separator, options):
    checker = Checker(SwissSettings(separator, GLOSSARY))
    total = Counter()
    for name, (kind, plant) in PLANTS.items():
        random, count = Random(f"{options.seed}/{name}"), Counter()
        for source, output, way in pairs:
            before = sum(hint.kind == kind for hint in checker.hints(source, output, way))
            for wrong in sorted(
                {plant(source, output, way, random) for _ in range(TRIES)} - {None}
            ):
                caught = (
                    sum(hint.kind == kind for hint in checker.hints(source, wrong, way)) > before
                )
                count.update(planted=1, caught=caught)
                if options.show and not caught:
                    print(f"    missed: {source}\n            {wrong}")
        total += count
        print(f"  {name}: {count['caught']} of {count['planted']} planted errors caught")
    print(f"  all: {total['caught']} of {total['planted']}")


def labelled_faults(labels, checker, show):
    counts = Counter()
    for pair, faults in labels.items():
        hints = checker.hints(*pair)
        for criterion in faults:
            counts.update({(criterion, "all"): 1, (criterion, "hinted"): bool(hints)})
        if show and not hints and set(faults) - {"terminology"}:
            print(f"    missed {faults}: {pair[0]}\n            {pair[1]}")
    for name in sorted({criterion for criterion, _ in counts}):
        print(f"  labelled {name}: a hint on {counts[name, 'hinted']} of {counts[name, 'all']}")


def legal_case(checker):
    """Most outputs end in a serial number in brackets, which is rightly seen as an addition."""
    rows = table(DATA / "legal-case" / "corpus.csv")
    pairs = sorted({(row["source"], row["output"], Direction.of(row)) for row in rows})
    false_alarms("legal case", pairs, checker, False)
    bare = sorted({(source, output.partition(" [")[0], way) for source, output, way in pairs})
    false_alarms("legal case without serial numbers", bare, checker, False)


def timing(pairs):
    for segments in (2_000, 20_000):
        checker, start = Checker(SwissSettings(glossary=GLOSSARY)), time.process_time()
        for number, (source, output, way) in enumerate(islice(cycle(pairs), segments)):
            for system in range(4):
                checker.hints(f"{number}. {source}", f"{number}. {output}{' ' * system}", way)
        print(f"{segments:,} segments by 4 systems: {time.process_time() - start:.1f} s")


def main():
    parser = ArgumentParser()
    parser.add_argument("--parallel", type=Path, action="append", default=[])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="print each false alarm and miss")
    parser.add_argument("--time", action="store_true", help="only time the checks")
    options, labels = parser.parse_args(), sample()
    right = [pair for pair, faults in labels.items() if not faults]
    if options.time:
        timing(right)
        return
    for path in [DATA / "swiss" / "swiss_parallel.csv", *options.parallel]:
        pairs = official(path)
        false_alarms(path.name, pairs, Checker(SwissSettings(Separator.SPACE)), options.show)
        catches(pairs, Separator.SPACE, options)
    checker = Checker(SwissSettings())
    false_alarms("sample, outputs labelled as right", right, checker, options.show)
    catches(right, Separator.APOSTROPHE, options)
    labelled_faults(labels, checker, options.show)
    legal_case(checker)


if __name__ == "__main__":
    main()
