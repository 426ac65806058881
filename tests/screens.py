"""A tour of every screen of the coordinator, in any language: nothing is found by its caption.

    def test_something(open_window, studies):
        for name, widget in tour(open_window, studies):
            ...

Each widget is on screen until the next is asked for. A page comes as the whole window.
"""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QApplication, QDialog, QTabBar

from support import PASSPHRASE, corpus_rows, rate, write_csv
from users import SMALL_SCREEN
from vaglio import api
from vaglio.actions import clues, composition, judging, training
from vaglio.actions.crowd import write_forms
from vaglio.domain.importing import Pasted, Placement
from vaglio.gui.coordinator.asking import generate_form, judge_by_hand, judge_form, judge_record
from vaglio.gui.coordinator.figures import Table
from vaglio.gui.coordinator.grid_editor.editor import GridEditor
from vaglio.gui.coordinator.harmonising import HarmonisingView
from vaglio.gui.coordinator.importing import import_form, paste_form, ratings_import
from vaglio.gui.coordinator.issuing import crowd_form, interests, rater_forms, round_form
from vaglio.gui.coordinator.pages import arbitration_page, diagnostics, exporting, report_page
from vaglio.gui.coordinator.paper import paper_entry, paper_handout
from vaglio.gui.coordinator.preparing import clues_form, describing, pseudonym_form, sample_form
from vaglio.gui.coordinator.protecting import passphrase_forms


class Studies(NamedTuple):
    """The tour changes none of them, but for giving out the judge's prompts."""

    clarity: Path
    legal: Path
    running: Path  # Encrypted and timed, with a calibration, a judge and an open round.
    empty: Path
    corpus_table: Path
    ratings_table: Path
    form_responses: Path
    crowd: object


def build_studies(folder, clarity, legal):
    """Behind the session's fixture `studies`. The samples are finished, so two more are made."""
    api.new_project(folder / "empty.vaglio", "clarity").close()
    rows = [
        (*row[:4], f"**{row[4]}**" if row[3] == "Quercia" else row[4]) for row in corpus_rows(4)
    ]
    corpus = write_csv(folder / "corpus.csv", rows)
    secret = {"encrypt": True, "passphrase": PASSPHRASE}
    with api.new_project(folder / "running.vaglio", "clarity", **secret) as project:
        api.import_corpus(project, corpus)
        api.pseudonymise(project, [])
        trial = {"calibration": True, "documents": ["doc0"]}
        issue = api.start_round(project, ["Anna", "Bruno"], folder / "trial", **trial)
        for level, issued in enumerate(issue.files, 3):
            rate(issued.file, level, passphrase=issued.passphrase)
        api.merge(project, [folder / "trial"])
        judging.start_judge(project, "tiny", "", local=True)
        crowd = write_forms(project, out=folder / "forms", panel="crowd")
        api.start_round(project, ["Anna", "Bruno"], folder / "out", minutes=30, seed="fixed")
    ratings = [("document", "system", "rater", "criterion", "value")] + [
        (f"doc{d}", "Quercia", rater, "accuracy", 1 + (d + d * n) % 5)
        for d in range(4)
        for n, rater in enumerate(("Anna", "Bruno"))
    ]
    responses = [("Timestamp", "How clear?", "How clear?"), ("2026/03/01 10:00:00", 4, 5)]
    return Studies(
        *(clarity, legal, folder / "running.vaglio", folder / "empty.vaglio", corpus),
        write_csv(folder / "ratings.csv", ratings),
        write_csv(folder / "responses.csv", responses),
        crowd,
    )


def tour(open_window, studies):
    """Yields each screen's name and its window."""
    user = open_window()
    for part in (_without_a_project, _empty, _clarity, _legal, _running):
        for name, widget in part(user, studies):
            _settle(user)
            yield f"{part.__name__.strip('_')}/{name}", widget


def _settle(user):
    """A page often starts a job from the outcome of another, and then lays itself out."""
    while True:
        user.window.jobs.worker.wait()
        for _ in range(3):
            QApplication.processEvents()
        if not user.window.jobs.worker.pending:
            return


def _open(user, path):
    user.window.open_file(path)
    _settle(user)
    return user.window.project


def _tabs(user, name, owner):
    """`owner` as it is, or once for each of its tabs."""
    _settle(user)
    bar = next(filter(QTabBar.isVisible, owner.findChildren(QTabBar)), None)
    if not bar:
        yield name, owner.window()
        return
    for tab in filter(bar.isTabVisible, range(bar.count())):
        bar.setCurrentIndex(tab)
        yield f"{name}/{tab}", owner.window()
    bar.setCurrentIndex(next(filter(bar.isTabVisible, range(bar.count()))))


def _pages(user, *keys):
    view = user.window.project
    for key in keys or view.pages:
        view.show_page(key)
        yield from _tabs(user, key, view.pages[key])


def _dialog(user, start, variant="", within=None):
    """`start` is a dialog, or a function that opens one. `within` goes on from there."""
    before = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    (start.open if isinstance(start, QDialog) else start)()
    _settle(user)
    [dialog] = [
        each
        for each in QApplication.topLevelWidgets()
        if isinstance(each, QDialog) and each.isVisible() and each not in before
    ]
    if isinstance(dialog, GridEditor | HarmonisingView):  # They fill whatever screen they are on.
        dialog.resize(*SMALL_SCREEN)
    yield from _tabs(user, type(dialog).__name__ + variant, dialog)
    if within:
        yield from within(dialog)
    dialog.reject()


def _read(user, action):
    found = []
    user.window.project.desk.run("", lambda project, _: action(project), found.append)
    _settle(user)
    return found[0]


def _without_a_project(user, studies):
    yield "start", user.window
    yield from _dialog(user, user.window.new_project)
    user.window.show_tables([studies.ratings_table])
    _settle(user)
    view = user.window.view
    view.level.setCurrentIndex(view.level.findData("ordinal"))
    view.level.activated.emit(view.level.currentIndex())
    yield from _tabs(user, "table", view)


def _empty(user, studies):
    def alignment(form):
        pairings = _read(user, lambda p: api.import_corpus(p, pasted, **split).pairings)
        yield from _dialog(user, import_form.AlignmentDialog(form, pairings, desk.overview.grid))

    view = _open(user, studies.empty)
    desk, split = view.desk, {"split": "paragraphs", "dry_run": True}
    yield from _pages(user)
    yield from _dialog(user, import_form.ImportForm(view, desk, [studies.corpus_table]), "/table")
    pasted = [
        Pasted("The office opens at nine.\n\nBring your card.\n\nIt is free.", Placement("notice")),
        Pasted("We open at nine. Bring your card.\n\nIt is free.", Placement("notice", "Quercia")),
    ]
    yield from _dialog(user, import_form.ImportForm(view, desk, pasted), "/texts", alignment)
    yield from _dialog(user, paste_form.PasteForm(view, desk, import_form.ImportForm))
    for name, file in ("/table", studies.ratings_table), ("/form", studies.form_responses):
        yield from _dialog(user, ratings_import.RatingsForm(view, desk, [file]), name)
    yield from _dialog(user, passphrase_forms.PassphraseForm(view, desk, changes=True))


def _clarity(user, studies):
    def general(editor):
        editor.outline.list.setCurrentRow(0)
        yield "GridEditor/general", editor

    view = _open(user, studies.clarity)
    desk = view.desk
    round, names = desk.overview.round, [each.rater for each in desk.overview.raters]
    yield from _pages(user)
    view.show_page("results")
    _settle(user)
    table = next(table for table in user.visible(Table) if table.table.links)
    yield from _dialog(user, lambda: table.open(table.model().index(*min(table.table.links))))
    for dialog in (
        diagnostics.ExclusionForm(view, desk, round, None),
        diagnostics.FeedbackForm(view, desk, round, names),
        exporting.MatrixForm(view, desk, round),
    ):
        yield from _dialog(user, dialog)
    yield from _dialog(user, GridEditor(view, desk), within=general)


def _legal(user, studies):
    view = _open(user, studies.legal)
    desk = view.desk
    yield from _pages(user)
    documents = _read(user, composition.documents)
    for dialog in (
        describing.DocumentsForm(view, desk, documents[:1], documents),
        describing.RunForm(view, desk, _read(user, composition.runs)[0]),
        pseudonym_form.PseudonymForm(view, desk),
        sample_form.SampleForm(view, desk),
        arbitration_page.ArbiterForm(view, desk),
        report_page.LimitsForm(view, desk),
    ):
        yield from _dialog(user, dialog)
    replication = round_form.RoundForm(view, desk, round_form.Kind.REPLICATION)
    yield from _dialog(user, replication, "/replication")


def _running(user, studies):
    def booklet(entry):
        entry.rater.setCurrentIndex(1)
        entry.rater.activated.emit(1)
        yield "PaperEntry/booklet", entry

    _open(user, studies.running)
    yield "unlock", user.window
    user.window.view.field.setText(PASSPHRASE)
    user.window.view.field.returnPressed.emit()
    _settle(user)
    view = user.window.project
    desk, [status] = view.desk, _read(user, judging.judges)
    yield from _pages(user, "training", "raters", "answers", "panels", "protection")
    for dialog in (
        HarmonisingView(view, desk, desk.overview.rounds[0], _read(user, training.topics)),
        rater_forms.AddRatersForm(view, desk),
        interests.InterestForm(view, desk),
        clues_form.CluesForm(view, desk, _read(user, clues.clues), None),
        paper_handout.BookletsForm(view, desk),
        paper_handout.SheetsForm(view, desk),
        crowd_form.CrowdForm(view, desk),
        crowd_form.CrowdSteps(view, studies.crowd),
        generate_form.GenerateForm(view, desk, []),
        judge_form.JudgeForm(view, desk, [status]),
        judge_form.ResumeForm(view, desk, status),
        lambda: judge_by_hand.carry(view, desk, status.judge),
        lambda: judge_record.inspect(view, desk, status.judge),
        lambda: passphrase_forms.show_slips(view, desk, desk.round_number),
    ):
        yield from _dialog(user, dialog)
    for kind in round_form.Kind:
        if kind != round_form.Kind.REPLICATION:
            yield from _dialog(user, round_form.RoundForm(view, desk, kind), f"/{kind}")
    yield from _dialog(user, lambda: paper_entry.open_paper_entry(view, desk), within=booklet)
    view.answers.open_board()
    board = view.answers.board
    board.showNormal()
    board.resize(*SMALL_SCREEN)
    user.qtbot.waitUntil(lambda: board.state is not None)
    yield "Board", board
    yield from _dialog(user, board.extend)
    yield from _dialog(user, board.add_latecomer)
    board.close()
    user.window.lock.lock()
    yield "locked", user.window
