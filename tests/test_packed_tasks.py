from hypothesis import given
from hypothesis import strategies as st

from vaglio.domain.answers import Task
from vaglio.domain.grid import Scope
from vaglio.domain.packed_tasks import PackedTasks, criteria_asked, in_token_order

texts = st.builds(str.__mul__, st.text(max_size=6), st.sampled_from([1, 4_000]))


@given(st.lists(st.tuples(texts, texts, texts, st.sampled_from(Scope)), min_size=1), st.randoms())
def test_packed_tasks_read_as_the_list_did(contents, random):
    tokens = random.sample(range(10**6), len(contents) * 2)
    tasks = [
        Task(str(tokens[n]), n, scope, (scope.value,), source, output, context)
        for n, (source, output, context, scope) in enumerate(contents * 2)
    ]
    packed = PackedTasks(sorted(tasks), len(tasks))
    assert list(packed) == tasks and packed[1:] == tasks[1:] and packed[-1] == tasks[-1]
    assert all(packed[task.position] == task for task in sorted(tasks))
    assert list(in_token_order(packed)) == sorted(tasks)
    assert criteria_asked(packed) == criteria_asked(tasks)
    assert set(packed.contexts()) == {task.context for task in tasks}
