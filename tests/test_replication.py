from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from support import legal_rows, pdf_text, project_with, read_csv, review, write_csv
from vaglio import api
from vaglio.domain import errors
from vaglio.domain.corpus import Corpus, Segment, SegmentKey
from vaglio.planning.coverage import balanced_subset


@pytest.fixture
def reviewed(tmp_path):
    """From German, Quercia fails on 8 of 12 segments and Betulla on none."""
    with project_with(tmp_path, legal_rows(8), "swiss-legal") as project:
        review(project, {(d, s, 0): {"reference": "fail"} for d in (0, 2, 4, 6) for s in (0, 1)})
        yield project


def run_again(project, changed, day="2026-03-30"):
    """Changed outputs end in system number 7."""
    header, *rows = legal_rows(8, run="2", day=day)
    rows = [(*r[:4], r[4][:-1] + "7", *r[5:]) if r[4] in changed else r for r in rows]
    api.import_corpus(project, write_csv(project.path.with_name("later.csv"), [header, *rows]))


def gap(project, measure="disqualifying"):
    return next(
        d
        for d in api.results(project).differences
        if (d.direction, d.measure) == ("de-it", measure)
    )


@given(
    st.lists(st.tuples(st.sampled_from("abc"), st.integers(1, 9)), min_size=1), st.integers(1, 30)
)
def test_a_subset_is_as_even_over_the_cells_as_they_allow(documents, size):
    corpus = Corpus()
    for number, (sector, segments) in enumerate(documents):
        corpus.facets[str(number)] = {"sector": sector}
        corpus.segments |= {SegmentKey(str(number), str(n)): Segment("") for n in range(segments)}
    whole, chosen = (
        Counter(corpus.cell(key.document) for key in keys)
        for keys in (corpus.segments, balanced_subset(corpus, size, Random(1)))
    )
    assert chosen.total() == min(size, whole.total())
    assert all(chosen[cell] >= min(whole[cell], max(chosen.values()) - 1) for cell in whole)


def test_a_subset_is_filled_in_and_imported(reviewed, tmp_path):
    assert api.write_subset(reviewed, tmp_path / "subset.csv", segments=6) == 6
    rows = read_csv(tmp_path / "subset.csv")
    assert Counter(row["source_lang"] for row in rows) == {"de": 6, "it": 6}
    for row in rows:
        row.update(
            generated_at="30.3.2026", output=row["source"].replace("Original", "Rewrite") + " 0"
        )
    api.import_corpus(
        reviewed, write_csv(tmp_path / "subset.csv", [rows[0].keys(), *(r.values() for r in rows)])
    )
    found = [(r.system, r.run, r.segments, r.identical, r.days) for r in api.replication(reviewed)]
    assert found == [("Betulla", "2", 6, 0, 28), ("Quercia", "2", 6, 6, 28)]
    with pytest.raises(errors.FileExists):
        api.write_subset(reviewed, tmp_path / "subset.csv")


def test_a_gap_is_set_against_the_variation_once_changed_outputs_are_rated(reviewed):
    assert gap(reviewed).exceeds_variation is None and "There was no replication" in pdf_text(
        reviewed
    )
    run_again(reviewed, {"Rewrite 0 0 0", "Rewrite 2 0 0", "Rewrite 4 2 0"})
    assert gap(reviewed).variation is None
    issue = review(reviewed, {(2, 0, 7): {"reference": "fail"}}, folder="again", replication=True)
    assert issue.files[0].tasks == 3 + 10
    # One verdict in twelve moved for Quercia and none for Betulla, with a half added to each.
    expected = stats.t.ppf(0.975, 24) * ((1.5 + 0.5) / 13 / 2 / 12) ** 0.5
    assert (gap(reviewed).variation, gap(reviewed).exceeds_variation) == (
        pytest.approx(expected),
        True,
    )
    assert gap(reviewed, "numbers").exceeds_variation is False
    assert gap(reviewed, "consistency").variation is None
    assert api.results(reviewed, round=issue.round) == api.results(reviewed)


def test_repeated_items_give_each_raters_agreement_with_themselves(tmp_path):
    with project_with(tmp_path, legal_rows(8), "swiss-legal") as project:
        review(project, {})
        run_again(project, set())
        doubts = {(d, s, n): {"numbers": "na"} for d in range(8) for s in range(3) for n in (0, 1)}
        review(project, {}, doubts, folder="again", replication=True)
        found = [(row.rater, row.items, row.raw_agreement) for row in api.self_agreement(project)]
    assert found == [("Anna", 10, 1), ("Bruno", 10, 0.8)]


def test_a_later_run_stays_out_of_a_main_round(reviewed, tmp_path):
    with pytest.raises(errors.NoLaterRun):
        api.start_round(reviewed, ["Anna"], tmp_path, replication=True)
    run_again(reviewed, {"Rewrite 0 0 0"}, day="2026-03-03")
    plans = [
        api.start_round(reviewed, ["A"], tmp_path, dry_run=True, all_runs=all)
        for all in (False, True)
    ]
    assert [plan.files[0].tasks for plan in plans] == [64, 66]
    assert "less than 14 days" in api.check_replication(reviewed)[0]


def test_neither_a_correction_nor_a_mistyped_date_changes_what_was_rated(reviewed, tmp_path):
    run_again(reviewed, set(), day="2026-02-03")
    before = api.replication(reviewed), api.results(reviewed)
    assert [(row.run, row.by_direction["de-it"]) for row in before[0]] == [("2", (12, 12))] * 2
    mended = [("document", "segment", "system", "output"), ("doc0", 1, "Quercia", "Mended")]
    api.import_corpus(reviewed, write_csv(tmp_path / "mended.csv", mended), correct=True)
    api.describe_documents(reviewed, ["doc2"], control=True)
    assert (api.replication(reviewed), api.results(reviewed)) == before
    assert api.read_corpus(reviewed).runs["Quercia", "1"]["doc0", "1"] == (
        "Mended",
        "2026-03-02",
        "plain",
    )


def test_two_segments_are_no_replication_however_often_they_are_run(reviewed, tmp_path):
    for run in "234":
        api.import_corpus(reviewed, write_csv(tmp_path / "later.csv", legal_rows(run=run)[:5]))
    assert gap(reviewed).variation is None
