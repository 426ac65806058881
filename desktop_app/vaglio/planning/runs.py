"""When and how each run was made, and how a later one compares with the first."""

from vaglio.domain.composition import Replication, RunFacts
from vaglio.domain.corpus import Corpus, RunKey, SegmentKey, generation_times
from vaglio.domain.names import folded
from vaglio.domain.results import CONTROLS


def run_facts(corpus: Corpus) -> list[RunFacts]:
    rows, later = [], corpus.later_runs()
    for run, outputs in corpus.runs.items():
        times = sorted(generation_times(outputs))
        spelt = [
            time.isoformat(" ", "minutes").removesuffix(" 00:00") for time in times[:1] + times[-1:]
        ]
        rows.append(
            RunFacts(
                system=run.system,
                run=run.run,
                later=run in later,
                outputs=len(outputs),
                missing=0 if run in later else len(corpus.segments) - len(outputs),
                undated=sum(not output.generated_at for output in outputs.values()),
                started=spelt[0] if spelt else None,
                ended=spelt[-1] if spelt else None,
                parameters=list(dict.fromkeys(output.parameters for output in outputs.values())),
            )
        )
    return sorted(rows, key=lambda row: row.later)


def differing_settings(corpus: Corpus, runs: list[RunKey]) -> list[SegmentKey]:
    """Segment by segment, since one direction may rightly have other settings than the next."""
    found = []
    for key in corpus.segments:
        settings = {corpus.runs[run][key].parameters for run in runs if key in corpus.runs[run]}
        if len(settings) > 1 and len(set(map(folded, settings)) - {""}) > 1:
            found.append(key)
    return found


def replications(corpus: Corpus) -> list[Replication]:
    rows = []
    for run, first in corpus.later_runs().items():
        again, before = corpus.runs[run], corpus.runs[first]
        same = {key: again[key].text == before[key].text for key in again if key in before}
        cells: dict[str, list[bool]] = {}
        for key, is_same in same.items():
            cell = corpus.cell(key.document)
            cells.setdefault(CONTROLS if cell.control else cell.direction or "", []).append(is_same)
        shared = [each for name, found in cells.items() if name != CONTROLS for each in found]
        identical = sum(shared)
        is_recorded = all(again[key].parameters and before[key].parameters for key in same)
        starts = [min(generation_times(outputs), default=None) for outputs in (before, again)]
        rows.append(
            Replication(
                system=run.system,
                run=run.run,
                segments=len(shared),
                identical=identical,
                share=identical / len(shared) if shared else None,
                days=(starts[1].date() - starts[0].date()).days
                if starts[0] and starts[1]
                else None,
                same_parameters=False
                if differing_settings(corpus, [first, run])
                else is_recorded or None,
                by_direction={
                    name: (sum(found), len(found)) for name, found in sorted(cells.items()) if name
                },
            )
        )
    return rows
