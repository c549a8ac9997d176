from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from custom_components.feedwatch.core.schedule.queue import Slot, SoftQueue

from .builders import seeded


def test_takes_the_first_free_second():
    queue = SoftQueue()
    wishes = [(10, "a"), (10, "b"), (13, "c"), (10, "d"), (11, "e"), (5, "f")]
    assert [queue.schedule(*wish) for wish in wishes] == [10, 11, 13, 12, 14, 5]
    assert [slot.id for slot in queue] == list("fabdce")


def test_an_entry_has_one_slot():
    queue = SoftQueue()
    queue.schedule(10, "a")
    assert queue.schedule(10, "a") == 10
    assert queue.schedule(20, "a") == 20
    assert list(queue) == [Slot(20, "a")]


def test_first_and_next_walk_the_queue_while_it_changes():
    queue = SoftQueue()
    assert queue.first() is None
    for name in "abc":
        queue.schedule(10, name)
    head = queue.first()
    queue.unschedule("a")
    queue.unschedule("never there")
    assert queue.next(head) == Slot(11, "b")
    assert queue.next(queue.get("c")) is None
    assert len(queue) == 2


def test_priority_entries_go_first_and_keep_their_order():
    queue = SoftQueue()
    queue.schedule(0, "old")
    for name in "abac":
        queue.schedule_priority(name)
    queue.unschedule("a")
    queue.schedule_priority("d")
    assert [(slot.id, slot.priority) for slot in queue] == [
        ("b", True),
        ("c", True),
        ("d", True),
        ("old", False),
    ]


def test_a_thousand_at_once_get_a_second_each():
    queue = SoftQueue()
    assert [queue.schedule(50, str(n)) for n in range(1000)] == list(range(50, 1050))


@seeded
@given(st.lists(st.tuples(st.none() | st.integers(0, 15), st.sampled_from("abcdefghij"))))
def test_agrees_with_a_plain_search(steps):
    queue, model = SoftQueue(), {}
    for time, name in steps:
        model.pop(name, None)
        if time is None:
            queue.unschedule(name)
        else:
            model[name] = next(at for at in count(time) if at not in model.values())
            assert queue.schedule(time, name) == model[name]
        assert list(queue) == sorted(Slot(at, name) for name, at in model.items())
