"""What is read once must never outlive the state that it was read from."""

from contextlib import suppress

import pytest

from vaglio import api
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
