"""A coordinator's steps in order, each as a command and as a call."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from timings import floors
from timings.studies import PASSPHRASE, SIZES, Study
from vaglio import api

ALL, CLASS, LEGAL = tuple(SIZES), ("class",), ("firm", "tenfold")
USUAL = CLASS + LEGAL


@dataclass(frozen=True)
class Step:
    """`call` takes the open project, the study and an empty folder. In `command`, P is the project.

    Only a step that `advances` the study runs on its project; the others get a copy. The `main`
    steps are also timed encrypted. `first` and `then` are not timed.
    """

    name: str
    command: str
    call: Callable
    sizes: tuple = USUAL
    advances: bool = False
    main: bool = False
    floor: Callable | None = None
    first: Callable | None = None
    then: Callable | None = None


def _reading(name, command, action, sizes=USUAL, **more):
    return Step(name, command, lambda project, *_: action(project), sizes, **more)


def _writing(name, command, action, file, sizes=USUAL, **more):
    def call(project, _, out):
        return action(project, out=out / file)

    return Step(name, f"{command} --out {{out}}/{file}", call, sizes, **more)


def _export(table, file, sizes=USUAL):
    name, action = f"Export {file}", partial(api.export, table=table)
    return _writing(name, f"export P {table}", action, file, sizes)


def _write_prompts(project, _, out):
    api.start_judge(project, "judge", "", local=True)
    api.write_prompts(project, out / "prompts.csv")


_advancing = partial(Step, advances=True, main=True)

STEPS = [
    _advancing(
        "Import",
        "import corpus P {study.corpus}",
        lambda project, study, _: api.import_corpus(project, study.corpus),
        ALL,
        floor=floors.import_texts,
        first=lambda study: study.keep("import"),
    ),
    _reading("Coverage", "coverage P", api.coverage),
    _reading("Runs", "runs P", api.runs),
    _reading("Blinding check", "clues P", api.clues),
    _reading("Clean-up", "clues P --clean quote_style", partial(api.clean_up, kinds="quote_style")),
    _reading("Suggest pseudonyms", "pseudonyms P", api.pseudonyms),
    _reading(
        "Apply a pseudonym",
        "pseudonyms P --add Comune",
        partial(api.pseudonymise, replacing=["Comune"]),
    ),
    _reading("Readability", "readability P", api.readability),
    _reading("Swiss references", "swiss density P", api.phenomena, LEGAL),
    _reading("Key terms", "swiss terms P", api.key_terms, LEGAL),
    _reading("Sample", "sample P --size 4", partial(api.draw_sample, size=4)),
    _writing(
        "Calibration",
        "round P --calibration --raters A,B",
        partial(api.start_round, raters="A,B", calibration=True),
        "files",
    ),
    _writing("Crowd forms", "crowd P", api.write_forms, "forms", CLASS),
    _advancing(
        "Round",
        "round P --raters {raters} --out {out}/files {design}",
        lambda project, s, _: api.start_round(project, s.raters, s.files, **s.size.design),
        ALL,
    ),
    _writing("Booklets", "booklets P", api.write_booklets, "booklets.pdf", CLASS),
    _writing("Sheets", "sheets P", api.write_sheets, "sheets", CLASS),
    _advancing(
        "Merge",
        "merge P {study.files}",
        lambda project, study, _: api.merge(project, study.files),
        ALL,
        floor=floors.merge,
        first=lambda study: (study.answer(), study.keep("merge")),
    ),
    _reading("Status", "status P", api.status, ALL),
    _reading("Agreement", "agreement P", api.agreement, ALL, floor=floors.agreement),
    _reading("Other coefficients", "agreement P --coefficients", api.coefficients),
    _reading("Rater diagnostics", "raters P", api.rater_diagnostics),
    _reading(
        "Exclusion",
        "exclude P R0 --reason Timing",
        partial(api.exclude_rater, rater="R0", reason="Timing"),
    ),
    _advancing("Close", "close P", lambda project, *_: api.close_round(project), ALL),
    _reading("Disputes", "disputes P --json", api.disputes),
    _writing("Feedback", "feedback P", api.write_feedback, "feedback.pdf", CLASS),
    _advancing(
        "Arbitration",
        "arbitrate P --arbiter C --out {out}/arbiter",
        lambda project, study, _: api.arbitrate(project, "C", study.folder / "arbiter"),
        LEGAL,
        then=Study.answer_and_merge,
    ),
    Step(
        "Subset",
        "subset P --out {out}/subset.csv",
        lambda project, study, _: api.write_subset(project, study.subset),
        LEGAL,
        then=Study.generate_again,
    ),
    _reading("Replication", "replication P", api.replication, LEGAL),
    Step(
        "Replication round",
        "round P --replication --raters A,B --out {out}/again",
        lambda project, s, _: api.start_round(project, "A,B", s.folder / "again", replication=True),
        LEGAL,
        advances=True,
        then=partial(Study.answer_and_merge, close=True),
    ),
    _advancing(
        "Results",
        "results P",
        lambda project, *_: api.results(project),
        ALL,
        then=lambda study: study.keep("opening"),
    ),
    _reading(
        "Items behind a figure",
        "segments P --system engine0 --measure numbers",
        partial(api.cases_behind, system="engine0", measure="numbers"),
        LEGAL,
    ),
    _reading(
        "Readability and ratings", "readability P --ratings", api.readability_relations, CLASS
    ),
    _reading("Second look", "swiss second-look P", api.second_look, LEGAL),
    _writing("Report", "report P", api.write_report, "report.pdf", ALL, main=True),
    _export("answers", "answers.csv", ALL),
    _export("verdicts", "verdicts.csv"),
    _export("corpus", "corpus.xlsx"),
    Step(
        "A judge’s prompts",
        "judge prompts P --model judge --local --out {out}/prompts.csv",
        _write_prompts,
        ("class", "firm"),
    ),
    _writing("Backup", "backup P", api.back_up, "copy.vbackup", main=True),
    _reading("Encryption", "passphrase P", partial(api.set_passphrase, passphrase=PASSPHRASE)),
    Step(
        "Alpha of a table",
        "alpha {study.ratings} --level ordinal",
        lambda _, study, __: api.RatingsTable(study.ratings, "ordinal").agreement(),
        ALL,
        floor=floors.alpha,
        first=Study.write_ratings,
    ),
    Step(
        "Import ratings",
        "import ratings P {study.ratings} --panel experts",
        lambda project, study, _: api.import_ratings(project, study.ratings, panel="experts"),
        ALL,
        floor=floors.import_ratings,
        first=Study.start_afresh,
    ),
]
