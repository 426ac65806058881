"""What could tell a rater which system wrote an output, and cleaning it up for all alike."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, fields, replace

from vaglio.actions.backups import back_up_for
from vaglio.actions.corpus import prepare_anew, read_corpus
from vaglio.actions.projects import project_grid
from vaglio.domain.backups import Step
from vaglio.domain.choices import known_choice
from vaglio.domain.corpus import Corpus, run_labels
from vaglio.domain.grid import Grid
from vaglio.domain.habits import ClueCount, Edit, Habit, Naming
from vaglio.domain.i18n import tr
from vaglio.domain.progress import Progress, silent, tracked
from vaglio.domain.rounds import Item
from vaglio.planning.clues import WholeNames, named_outputs
from vaglio.planning.items import segment_items
from vaglio.store.project import corpora
from vaglio.store.project.database import Project
from vaglio.text.habits import cleaned, habits_in
from vaglio.text.preparing import prepared_as


def clues(project: Project, *, progress: Progress = silent) -> list[ClueCount]:
    """Each kind that any system shows, with a row for every system's first run."""
    corpus = read_corpus(project)
    corpus = corpus.with_runs(corpus.first_runs().values())
    items = segment_items(corpus)
    elsewhere = names_outside_outputs(items, project_grid(project), project.title)
    return [*output_clues(project, items, edits_made(corpus), progress), *elsewhere]


def output_clues(
    project: Project, items: Sequence[Item], edits: Sequence[Edit], progress: Progress
) -> list[ClueCount]:
    labels = run_labels(sorted({run for item in items for run in item.runs}))
    places: dict[tuple[Habit | Naming, str], list[str]] = defaultdict(list)
    outputs = dict.fromkeys(labels.values(), 0)
    has_segments = any(item.segment is not None for item in items)
    for item in tracked([i for i in items if i.segment or not has_segments], progress, 500):
        # The blinding check, a round's plan, the round and the report all ask.
        if (habits := project.habits.get(texts := (item.output, item.source))) is None:
            habits = project.habits[texts] = habits_in(*texts)
        for run in item.runs:
            outputs[labels[run]] += 1
            for habit in habits:
                places[habit, labels[run]].append("/".join(filter(None, item.original)))
    for clue in named_outputs(items):
        places[Naming.OUTPUT, labels[clue.run]].append(f"{clue.place}: “{clue.name}”")
    done = Counter[tuple[Habit | Naming, str]]((edit.kind, edit.system) for edit in edits)
    shown = {kind for kind, _ in (*places, *done)}
    return [
        ClueCount(system, kind, len(found), done[kind, system], total, next(iter(found), None))
        for kind in filter(shown.__contains__, [Naming.OUTPUT, *Habit])
        for system, total in outputs.items()
        for found in [places[kind, system]]
    ]


def names_outside_outputs(items: Sequence[Item], grid: Grid, title: str) -> list[ClueCount]:
    """The title counts, since it names the folder that is handed out."""
    names, found = WholeNames(items), Counter[tuple[str, Naming]]()
    texts = {
        Naming.TITLE: [title],
        Naming.GRID: list(_texts_in(json.loads(grid.to_json()))),
        Naming.ORIGINAL: list(
            {item.original: item.source for item in items if item.segment}.values()
        ),
    }
    for kind, each in texts.items():
        found.update((name, kind) for text in each for name in names.all_in(text))
    return [ClueCount(name, kind, count) for (name, kind), count in found.items()]


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)


def _habit(kind: Habit | str) -> Habit:
    return known_choice(Habit, kind, tr("clean-up"))


def clean_up_edits(project: Project, kind: Habit | str) -> list[Edit]:
    """What one kind of clean-up changes, or would change, beside those already approved."""
    return _edits(read_corpus(project), [_habit(kind)], only_changed=False)


def edits_made(corpus: Corpus) -> list[Edit]:
    return _edits(corpus, corpus.preparation.clean_ups, only_changed=True)


def _edits(corpus: Corpus, kinds: Sequence[Habit], *, only_changed: bool) -> list[Edit]:
    if not kinds:
        return []
    approved, labels = set(corpus.preparation.clean_ups), run_labels(list(corpus.runs))
    plain = prepared_as(corpus, replace(corpus.preparation, clean_ups=())) if approved else corpus
    texts = [
        (labels[run], key, outputs[key].text, segment.source)
        for run, outputs in plain.runs.items()
        for key, segment in plain.segments.items()
        if key in outputs and not (only_changed and outputs[key] == corpus.runs[run][key])
    ]
    return [
        Edit(kind, system, *key, before, after)
        for kind in kinds
        for system, key, text, source in texts
        if (before := cleaned(text, source, approved - {kind}))
        != (after := cleaned(text, source, approved | {kind}))
    ]


def edit_rows(project: Project) -> tuple[list[str], list[tuple[object, ...]]]:
    rows = [(str(edit.kind), *astuple(edit)[1:]) for edit in edits_made(read_corpus(project))]
    return [field.name for field in fields(Edit)], rows


def clean_up(project: Project, kinds: Iterable[Habit | str], *, progress: Progress = silent) -> int:
    """Apply exactly these kinds to every system's outputs, and to those imported later.

    Raw texts are kept, so leaving a kind out takes it back. Returns the corpus's version.
    """
    chosen = set(map(_habit, [kinds] if isinstance(kinds, str) else kinds))
    back_up_for(project, Step.CORRECT)
    with project.transaction():
        before = corpora.load_corpus(project)
        preparation = replace(before.preparation, clean_ups=tuple(h for h in Habit if h in chosen))
        return prepare_anew(project, before, preparation, progress).version
