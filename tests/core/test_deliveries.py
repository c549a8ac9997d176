from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.feedwatch.core import deliveries as rules
from custom_components.feedwatch.core.deliveries import Delivery, Status
from custom_components.feedwatch.core.schedule.state import Problem
from custom_components.feedwatch.core.timetable import Timetable

from .builders import DAY, HOUR, NOW

BROKEN = Problem("action_failed")


def delivery(name="a", at=0, **more):
    return Delivery(id=name, name=name, action="notify.phone", at=NOW + at, **more)


def plan(waiting, last_sent=None):
    table = timetable(waiting, last_sent)
    return sorted(((d.id, table.due(d.id) - NOW) for d in waiting), key=lambda pair: pair[1])


def timetable(waiting, last_sent=None, now=NOW):
    table = Timetable()
    if last_sent:
        table.set_last_sent(delivery().lane, last_sent, now)
    for entry in waiting:
        table.add(entry, now)
    return table


def test_retries_double_up_to_an_hour_for_a_day():
    one, now, waits = delivery(), NOW, []
    while (one := rules.failed(one, now, BROKEN, final=False)).status is Status.WAITING:
        due = timetable([one], now=now).due("a")
        waits.append(due - now)
        now = due
    assert waits[:8] == [60, 120, 240, 480, 960, 1920, HOUR, HOUR]
    assert DAY <= now - NOW < DAY + HOUR
    assert (one.status, one.problem) == (Status.FAILED, BROKEN)


def test_a_refusal_is_final_and_a_new_time_revives():
    refused = rules.failed(delivery(), NOW, BROKEN, final=True)
    assert refused.status is Status.FAILED
    assert rules.rescheduled(refused, NOW + 5) == delivery(at=5)


def test_sending_clears_the_problem():
    one = rules.sent(rules.failed(delivery(), NOW, BROKEN, final=False), NOW + 60)
    assert (one.status, one.attempts, one.problem) == (Status.SENT, 2, None)


@pytest.mark.parametrize(
    ("others", "at"),
    [
        ([], 100),
        ([90], 100),
        ([95], 105),
        ([110, 100], 120),
        pytest.param([100, 120], 110, id="fits between"),
        pytest.param([5000], 100, id="a far one is not waited for"),
    ],
)
def test_spacing_of_a_new_delivery(others, at):
    table = timetable([delivery(str(other), other) for other in others])
    assert table.free_time(delivery(at=100, spacing=10)) == NOW + at


@given(
    st.lists(
        st.tuples(st.sampled_from("++-"), st.integers(0, 60), st.sampled_from([0, 10, 10, 25])),
        max_size=25,
    )
)
@settings(derandomize=True, max_examples=100, deadline=None)
def test_a_timetable_that_was_changed_is_like_a_new_one(changes):
    table, waiting = Timetable(), []
    for number, (change, at, spacing) in enumerate(changes):
        if change == "-":
            table.remove(waiting.pop(at % len(waiting)).id if waiting else "none", NOW)
            continue
        new = delivery(str(number), at, spacing=spacing)
        if spacing:
            new = replace(new, at=table.free_time(new))
            assert new.at >= NOW + at
        table.add(new, NOW)
        waiting.append(new)
    fresh = timetable(waiting)
    assert [table.due(d.id) for d in waiting] == [fresh.due(d.id) for d in waiting]
    assert (table.first(), table.due("none")) == (fresh.first(), None)


def test_a_place_that_is_given_up_is_found_again():
    table, times = Timetable(), []
    for name in "abcd":
        if name == "d":
            table.remove("b", NOW)
        new = delivery(name, spacing=10)
        table.add(replace(new, at=table.free_time(new)), NOW)
        times.append(table.due(name) - NOW)
    assert times == [0, 10, 20, 10]


@pytest.mark.parametrize(
    ("action", "handed_over"),
    [
        ("notify.mobile_app_kim", True),
        ("notify.notify", True),
        ("rest_command.post", True),
        ("notify.send_message", False),
        ("mastodon.post", False),
    ],
)
def test_what_is_only_handed_over(action, handed_over):
    waiting = replace(delivery(), action=action)
    assert (waiting.is_handed_over, rules.sent(waiting, NOW).is_handed_over) == (False, handed_over)


def test_catching_up_keeps_order_and_spacing():
    late = [delivery(name, at, spacing=60) for name, at in (("b", -200), ("a", -300), ("c", -100))]
    assert plan(late) == [("a", -300), ("b", 60), ("c", 120)]
    assert plan(late, NOW - 10) == [("a", 50), ("b", 110), ("c", 170)]


def test_a_retry_blocks_no_other():
    retrying = rules.failed(delivery("a", -5), NOW, BROKEN, final=False)
    assert plan([retrying, delivery("b", 1)]) == [("b", 1), ("a", 60)]


def test_a_clock_that_moved_back_delays_nothing_but_set_times():
    retrying = rules.failed(delivery("a"), NOW + DAY, BROKEN, final=False)
    assert plan([retrying]) == [("a", 60)]
    assert plan([delivery("b", spacing=30)], NOW + DAY) == [("b", 30)]
    assert plan([delivery("c", DAY)]) == [("c", DAY)]


def test_a_lane_is_an_action_and_a_target():
    one = delivery()
    assert one.lane == delivery("b", 5, data='{"x": 1}').lane
    assert one.lane != replace(one, action="notify.tablet").lane
    assert one.lane != replace(one, target=(("entity_id", ("notify.a",)),)).lane


def test_keeps_the_latest_that_ended_and_all_from_a_backup():
    sent = [rules.sent(delivery(f"s{n}"), NOW) for n in range(102)]
    failed = [rules.failed(delivery(f"f{n}"), NOW, BROKEN, final=True) for n in range(1001)]
    assert rules.surplus(sent, Status.SENT) == ["s0", "s1"]
    assert rules.surplus([rules.restored(delivery(), NOW), *failed], Status.FAILED) == ["f0"]
