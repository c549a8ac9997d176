from dataclasses import replace

import pytest

from custom_components.feedwatch.core import deliveries as rules
from custom_components.feedwatch.core.deliveries import Delivery, Status
from custom_components.feedwatch.core.schedule.state import Problem

from .builders import DAY, HOUR, NOW

BROKEN = Problem("action_failed")


def delivery(name="a", at=0, **more):
    return Delivery(id=name, name=name, action="notify.phone", at=NOW + at, **more)


def plan(waiting, last_sent=None):
    due = rules.plan_lane(waiting, last_sent, NOW)
    return [(name, at - NOW) for name, at in due.items()]


def test_retries_double_up_to_an_hour_for_a_day():
    one, now, waits = delivery(), NOW, []
    while (one := rules.failed(one, now, BROKEN, final=False)).status is Status.WAITING:
        due = rules.plan_lane([one], None, now)["a"]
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
    assert rules.spaced(100, 10, others) == at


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


def test_keeps_the_latest_that_ended_and_all_that_wait():
    sent = [rules.sent(delivery(f"s{n}"), NOW - n) for n in range(102)]
    failed = [rules.failed(delivery(f"f{n}"), NOW - n, BROKEN, final=True) for n in range(1001)]
    assert rules.surplus([delivery(at=-DAY), *sent, *failed]) == ["s101", "s100", "f1000"]
