import sqlite3
import tempfile
from collections import Counter
from contextlib import closing, nullcontext
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import (
    PASS_FAIL_GRID,
    SYSTEMS,
    corpus_rows,
    edit,
    numbers_of,
    project_with,
    rate,
    write_csv,
)
from vaglio import api
from vaglio.domain import errors
from vaglio.domain.corpus import RunKey
from vaglio.domain.rounds import Design, Item
from vaglio.planning.plan import Planner


def plan(originals, systems, raters, design, seed="s"):
    items = [
        Item(f"doc{d}", "1", "", "", (RunKey(str(s), "1"),))
        for d in range(originals)
        for s in range(systems)
    ]
    return list(Planner(items, design, seed, "").assign([f"R{n}" for n in range(raters)]))


def tasks_of(issue):
    return [api.RaterSession(issued.file).tasks for issued in issue.files]


@given(
    st.integers(4, 20), st.integers(2, 4), st.integers(1, 8), st.integers(1, 8), st.text(max_size=3)
)
def test_per_item_allocation_is_exact_and_even(originals, systems, raters, per_item, seed):
    per_item = min(per_item, raters)
    shares = [a.items for a in plan(originals, systems, raters, Design(per_item=per_item), seed)]
    counts = Counter(item for share in shares for item in set(share))
    assert counts == dict.fromkeys(range(originals * systems), per_item)
    assert max(map(len, shares)) - min(map(len, shares)) <= 1


@given(st.integers(1, 20), st.integers(2, 4), st.integers(1, 5), st.text(max_size=3))
def test_each_group_sees_each_original_once_and_the_systems_equally(
    originals, systems, groups, seed
):
    assignments = plan(originals, systems, 2 * groups, Design(groups=groups), seed)
    assert set(Counter(a.group for a in assignments).values()) == {2}
    for assignment in assignments:
        assert sorted(item // systems for item in assignment.items) == list(range(originals))
        shown = [sum(item % systems == s for item in assignment.items) for s in range(systems)]
        assert max(shown) - min(shown) <= 1
    rated = {item for assignment in assignments for item in assignment.items}
    assert len(rated) == originals * min(groups, systems)


@given(st.text(max_size=5))
def test_orders_differ_favour_no_system_and_keep_an_originals_outputs_apart(seed):
    orders = [assignment.items for assignment in plan(20, 2, 4, Design(), seed)]
    assert len(set(map(tuple, orders))) == 4
    for order in orders:
        places = {item: place for place, item in enumerate(order)}
        gaps = [places[2 * d] - places[2 * d + 1] for d in range(20)]
        assert sum(gap > 0 for gap in gaps) == 10
        assert abs(sum(gaps)) / 20 < 1.5 and min(map(abs, gaps)) > 5


def test_one_output_does_not_tell_which_system_comes_next():
    (assignment,) = plan(60, 3, 1, Design())
    orders = {tuple(i % 3 for i in assignment.items if i // 3 == d) for d in range(60)}
    assert len(orders) == 6


def test_one_order_can_be_fixed_for_a_group():
    first, second, third, _ = plan(8, 2, 4, Design(groups=2, same_order=True))
    assert first.items == third.items != second.items
    assert not set(first.tokens) & set(third.tokens)


@given(
    st.permutations(SYSTEMS),
    st.randoms(use_true_random=False),
    st.sampled_from([{}, {"groups": 3}, {"per_item": 2}]),
    st.sampled_from(["clarity", "swiss-legal", PASS_FAIL_GRID]),
)
def test_permuting_the_systems_leaves_rater_files_byte_identical(names, random, design, grid):
    header, *rows = corpus_rows(3, SYSTEMS[:3], segments=2)
    rows[1] = (*rows[1][:4], rows[0][4])  # Two systems agree on a segment,
    del rows[8]  # and one lacks a segment.
    renamed = [(*row[:3], names[SYSTEMS.index(row[3])], row[4]) for row in rows]
    random.shuffle(renamed)
    written = []
    for variant in (rows, renamed):
        with tempfile.TemporaryDirectory() as name:
            project_with(Path(name), [header, *variant], grid).close()
            path = edit(Path(name, "own.vaglio"), "UPDATE project SET id = 'fixed'")
            with api.open_project(path) as project:
                issue = api.start_round(project, ["A", "B", "C"], name, seed="fixed", **design)
            written.append([issued.file.read_bytes() for issued in issue.files])
    assert written[0] == written[1]


def test_no_metadata_reaches_a_rater_file(project, tmp_path):
    rows = [
        ("document", "source", "output", "generated_at", "parameters", "provenance"),
        (
            "contract-rossi",
            "Der Vertrag.",
            "Il contratto.",
            "2026-03-25",
            "formality=more",
            "Tribunale",
        ),
    ]
    api.import_corpus(project, write_csv(tmp_path / "deepl.csv", rows), system="DeepL")
    content = api.start_round(project, ["Anna"], tmp_path).files[0].file.read_bytes().lower()
    assert b"il contratto." in content
    for secret in ("deepl", "rossi", "2026-03", "formality", "tribunale", tmp_path.name):
        assert secret.lower().encode() not in content


@pytest.mark.parametrize("ending", ["(Generated by ChatGPT)", "- QUERCIA"])
def test_an_output_that_names_a_maker_is_flagged_before_hand_out(tmp_path, ending):
    rows = [*corpus_rows(1), ("doc9", 1, "Pagare.", "Quercia", f"Paga. {ending}")]
    with project_with(tmp_path, rows) as project:
        with pytest.raises(errors.OutputsNameSystems, match="Quercia, doc9"):
            api.start_round(project, ["Anna"], tmp_path / "out")
        assert not (tmp_path / "out").exists()
        assert api.start_round(project, ["Anna"], tmp_path / "out", allow_named=True).files


@pytest.mark.parametrize(
    ("raters", "design", "error"),
    [
        (["Anna", "anna "], {}, errors.SameRater),
        (["Nicol\u00f2", "Nicolo\u0300"], {}, errors.SameRater),
        (["../Anna"], {}, errors.BadRaterName),
        (["CON"], {}, errors.BadRaterName),
        ([" "], {}, errors.NoRaters),
        (["A", "B"], {"groups": 3}, errors.BadDesign),
        (["A", "B"], {"per_item": 0}, errors.BadDesign),
        (["A", "B"], {"groups": 2, "per_item": 2}, errors.TwoDesigns),
        (list("ABCDEFGHI"), {"per_item": 1}, errors.IdleRaters),
    ],
)
def test_a_refused_round_leaves_nothing_behind(stocked, tmp_path, raters, design, error):
    with pytest.raises(error):
        api.start_round(stocked, raters, tmp_path / "out", **design)
    assert not list(tmp_path.glob("out/*"))
    assert not api.list_rounds(stocked) and not api.read_corpus(stocked).frozen_at


def test_a_cancelled_round_leaves_nothing_behind(stocked, tmp_path):
    def cancel_at_the_third(done, total):
        if done == 2:
            raise api.Cancelled()

    with pytest.raises(api.Cancelled):
        api.start_round(stocked, list("ABCD"), tmp_path / "out", progress=cancel_at_the_third)
    assert not list((tmp_path / "out").iterdir()) and not api.list_rounds(stocked)


def test_a_rater_file_is_never_overwritten(stocked, files, tmp_path):
    before = files["Bruno"].read_bytes()
    with pytest.raises(errors.FileExists):
        api.start_round(stocked, ["Dora", "Bruno"], tmp_path / "out")
    with pytest.raises(errors.FileExists):
        api.reissue(stocked, "Bruno", tmp_path / "out")
    assert files["Bruno"].read_bytes() == before and not (tmp_path / "out" / "Dora.vrate").exists()


def test_a_late_rater_joins_the_smallest_group(stocked, tmp_path):
    first = api.start_round(stocked, list("ABC"), tmp_path, groups=2)
    added = api.add_raters(stocked, ["D"], tmp_path)
    assert added.files[0].group == "B"
    assert {t.output for t in tasks_of(added)[0]} == {t.output for t in tasks_of(first)[1]}
    assert api.add_raters(stocked, ["E"], tmp_path, like="b").files[0].group == "B"
    with pytest.raises(errors.SameRater):
        api.add_raters(stocked, ["a"], tmp_path)


def test_identical_outputs_are_one_item_and_documents_come_last(tmp_path):
    rows = corpus_rows(2, segments=2)
    rows[2] = (*rows[2][:4], rows[1][4])
    with project_with(tmp_path, rows, PASS_FAIL_GRID) as project:
        (tasks,) = tasks_of(api.start_round(project, ["Anna"], tmp_path))
    assert [task.criteria for task in tasks] == [("numbers", "style")] * 7 + [("consistency",)] * 4
    assert {numbers_of(task)[1] for task in tasks[7:]} == {1}


def test_a_thin_design_is_warned_of(stocked, tmp_path):
    warnings = api.start_round(stocked, ["Anna"], tmp_path, groups=1, dry_run=True).warnings
    assert "4 items go to nobody" in warnings[0] and "agreement cannot be measured" in warnings[1]
    assert not list(tmp_path.glob("*.vrate")) and not api.list_rounds(stocked)


@pytest.mark.parametrize(
    ("first", "second", "refused"), [("Lexo", "", True), ("Ufficio", "ufficio", False)]
)
def test_one_word_of_a_name_is_a_clue_unless_others_use_it(tmp_path, first, second, refused):
    rows = [
        ("source", "system", "output"),
        ("a", "Ufficio Lexo 2026", f"b {first}"),
        ("a", "Faggio", f"c {second}"),
    ]
    with (
        project_with(tmp_path, rows) as project,
        pytest.raises(errors.OutputsNameSystems) if refused else nullcontext(),
    ):
        assert api.start_round(project, ["Anna"], tmp_path).files


def test_a_lost_files_journal_does_not_damage_its_replacement(stocked, files):
    path, journal = files["Anna"], files["Anna"].with_name("Anna.vrate-journal")
    with closing(sqlite3.connect(rate(path, 3), isolation_level=None)) as interrupted:
        interrupted.executescript("PRAGMA synchronous = OFF; BEGIN; DELETE FROM answers")
        left_behind = journal.read_bytes()
    path.unlink()
    journal.write_bytes(left_behind)
    api.reissue(stocked, "Anna", path.parent)
    assert api.RaterSession(path).unanswered == [5] * 8
