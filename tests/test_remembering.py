"""What is read once must never outlive the state that it was read from."""

from contextlib import suppress

import pytest

from support import PASSPHRASE, exported, rate
from vaglio import api
from vaglio.actions import sending
from vaglio.actions.outside_panels import unlike_raters
from vaglio.domain import errors
from vaglio.domain.corpus import same_wording
from vaglio.store.project import corpora


def systems(project):
    return api.read_corpus(project).systems


def test_the_outputs_are_read_once(stocked):
    queries = []
    stocked.connection.set_trace_callback(queries.append)
    assert api.read_corpus(stocked) == api.read_corpus(stocked, 1)
    assert sum("FROM outputs" in query for query in queries) == 2


def test_a_caller_may_change_its_corpus(stocked):
    with stocked.transaction():
        api.read_corpus(stocked).runs.clear()
        assert len(systems(stocked)) == 2


def remove_a_run(project):
    corpora.remove_run(project, 1, next(iter(api.read_corpus(project).runs)))
    assert len(systems(project)) == 1


def test_a_write_shows_at_once_and_a_dry_run_leaves_no_trace(stocked):
    with stocked.transaction():
        with stocked.transaction(dry_run=True):
            remove_a_run(stocked)
        assert len(systems(stocked)) == 2


def test_a_failure_leaves_no_trace(stocked):
    with stocked.transaction():
        with suppress(api.Cancelled), stocked.transaction():
            remove_a_run(stocked)
            raise api.Cancelled()
        assert len(systems(stocked)) == 2


def test_another_programs_write_shows_at_once(stocked):
    first, second = systems(stocked)
    with api.open_project(stocked.path) as other:
        api.remove_texts(other, first)
    assert systems(stocked) == [second]


@pytest.mark.parametrize(
    ("other", "same"),
    [(" e\u0300\n così ", True), ("è cosi", False), ("e così", False), ("", False)],
)
def test_wording_ignores_only_spacing_and_encoding(other, same):
    assert same_wording("è così", other) is same


def test_a_refusal_that_wrote_nothing_costs_no_second_reading(stocked):
    systems(stocked)
    with pytest.raises(api.VaglioError):
        api.compare_panels(stocked)
    queries = []
    stocked.connection.set_trace_callback(queries.append)
    assert len(systems(stocked)) == 2
    assert not any("FROM outputs" in query for query in queries)


def test_a_caller_may_change_the_raw_texts_too(stocked):
    api.pseudonymise(stocked, ["Original", "doc1"])
    own = api.read_corpus(stocked)
    own.raw.clear()
    own.raw_names.clear()
    again = api.read_corpus(stocked)
    assert len(again.raw) == 4 and list(again.raw_names.values()) == ["doc1"]


def answered(project):
    return api.agreement(project)[0].ratings


def test_answers_follow_another_window_a_passphrase_and_a_restoring(stocked, files, tmp_path):
    api.merge(stocked, [rate(files[name], 4) for name in ("Anna", "Bruno")])
    api.back_up(stocked, backup := tmp_path / "two.vbackup")
    assert answered(stocked) == 16
    api.merge(stocked, rate(files["Carla"], 5), dry_run=True)
    assert answered(stocked) == 16
    with api.open_project(stocked.path) as other:
        api.merge(other, files["Carla"])
    assert answered(stocked) == 24
    api.set_passphrase(stocked, PASSPHRASE)
    assert answered(stocked) == 24
    api.restore(stocked, backup)
    assert answered(stocked) == 16 == len(exported(stocked)) / 5


def test_names_are_searched_for_once_until_the_texts_or_the_table_change(
    sealed, tmp_path, monkeypatch
):
    searches, search = [], sending.undecided
    monkeypatch.setattr(sending, "undecided", lambda *given: searches.append(1) or search(*given))
    api.pseudonymise(sealed, ["Original"])
    api.write_forms(sealed, tmp_path / "forms")
    api.start_judge(sealed, "tiny", "example.org")
    api.write_prompts(sealed, tmp_path / "prompts.csv")
    assert len(searches) == 1
    table = tmp_path / "more.csv"
    table.write_text("document,source,system,output\nnew,Herr Hans Meier zahlt.,Quercia,No")
    api.import_corpus(sealed, table, correct=True)
    with pytest.raises(errors.UndecidedPseudonyms):
        api.write_forms(sealed, tmp_path / "again", panel="second")
    api.pseudonymise(sealed, ["Hans Meier"])
    assert api.write_forms(sealed, tmp_path / "again", panel="second").forms


def test_comparing_a_panel_with_the_raters_writes_nothing(stocked, files):
    before = stocked.connection.total_changes
    assert unlike_raters(stocked, None) == []
    assert stocked.connection.total_changes == before
