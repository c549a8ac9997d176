import pytest
from hypothesis import given
from hypothesis import strategies as st

from custom_components.feedwatch.core.schedule.due import (
    feed_due_at,
    is_due,
    is_feed_due,
    may_release,
    next_due_at,
    period_seconds,
    retry_seconds,
)
from custom_components.feedwatch.core.schedule.state import (
    PollState,
    Problem,
    failed,
    has_failed_for_a_day,
    new_address,
    started,
    succeeded,
)

from .builders import DAY, HOUR, NOW, seeded

DOWN = Problem("cannot_connect")


@pytest.mark.parametrize(("rate", "period"), [(1, DAY), (24, HOUR), (7, 12342), (1440, 60)])
def test_period(rate, period):
    assert period_seconds(rate) == period


@pytest.mark.parametrize(
    ("last_poll_at", "due", "due_at"),
    [
        pytest.param(None, True, NOW, id="never polled"),
        pytest.param(NOW, False, NOW + HOUR, id="just polled"),
        pytest.param(NOW - HOUR + 1, False, NOW + 1, id="a second short"),
        pytest.param(NOW - HOUR, True, NOW, id="exactly a period"),
        pytest.param(NOW - DAY, True, NOW, id="overdue"),
        pytest.param(NOW + 1, True, NOW, id="in the future"),
        pytest.param(0, True, NOW, id="at the epoch"),
    ],
)
def test_due(last_poll_at, due, due_at):
    assert is_due(NOW, last_poll_at, HOUR) is due
    assert next_due_at(NOW, last_poll_at, HOUR) == due_at


@pytest.mark.parametrize(
    ("period", "retry"), [(60, 300), (3000, 300), (HOUR, 360), (36000, HOUR), (DAY, HOUR)]
)
def test_retry(period, retry):
    assert retry_seconds(period) == retry


@pytest.mark.parametrize(
    ("period", "failures", "wait"),
    [
        pytest.param(HOUR, 1, 360, id="first failure"),
        pytest.param(HOUR, 9, 360, id="ninth"),
        pytest.param(1800, 10, 1800, id="tenth grows to the period"),
        pytest.param(DAY, 10, DAY, id="a daily feed is asked daily again"),
        pytest.param(60, 10, 300, id="never shrinks"),
        pytest.param(60, 0, 60, id="cut short by a stop: no period is skipped"),
        pytest.param(HOUR, 0, 360, id="cut short by a stop: no request at once"),
    ],
)
def test_wait_after_an_attempt(period, failures, wait):
    state = PollState(last_poll_at=NOW - DAY, last_attempt_at=NOW, failures=failures)
    assert not is_feed_due(NOW + wait - 1, state, period)
    assert is_feed_due(NOW + wait, state, period)
    assert feed_due_at(NOW + 1, state, period) == NOW + wait


def test_an_attempt_in_the_future_does_not_block():
    assert is_feed_due(NOW, PollState(last_attempt_at=NOW + DAY, failures=3), HOUR)


def test_a_failed_refresh_brings_no_poll_forward():
    state = failed(PollState(last_poll_at=NOW), NOW + 10, DOWN, 0)
    assert feed_due_at(NOW + 20, state, HOUR) == NOW + HOUR


def test_a_slow_poll_counts_from_its_start():
    state = succeeded(started(PollState(), NOW), NOW, 0, None)
    assert feed_due_at(NOW + 100, state, HOUR) == NOW + HOUR


def test_failing_polls_release_once_a_period():
    state, releases = PollState(last_poll_at=NOW), []
    for at in range(NOW + HOUR, NOW + 4 * HOUR, 360):
        allowed = may_release(at, state, HOUR)
        releases += [at - NOW] if allowed else []
        state = failed(state, at, DOWN, 20 if allowed else 0)
    assert releases == [HOUR, 2 * HOUR, 3 * HOUR]


@pytest.mark.parametrize(
    ("times", "lasting"),
    [
        pytest.param([], False, id="none"),
        pytest.param([0, 400, 800, DAY - 1], False, id="under a day"),
        pytest.param([0, 400, DAY], True, id="a day"),
        pytest.param([0, 7 * DAY], False, id="a blip on each side of a holiday"),
    ],
)
def test_failing_for_a_day(times, lasting):
    state = PollState()
    for at in times:
        state = failed(state, NOW + at, DOWN, 0)
    assert has_failed_for_a_day(state) is lasting


@pytest.mark.parametrize(
    ("answers", "address"),
    [("aa", None), ("aaa", "a"), ("aab", None), ("aa-a", None), ("aa!a", None), ("abbb", "b")],
)
def test_a_move_takes_three_polls_in_a_row(answers, address):
    state = PollState()
    for answer in answers:
        if answer == "!":
            state = failed(state, NOW, DOWN, 0)
        else:
            state = succeeded(state, NOW, 0, None if answer == "-" else answer)
    assert new_address(state) == address


times = st.none() | st.integers(NOW - 3 * DAY, NOW + 3 * DAY)


@seeded
@given(times, times, st.integers(0, 12), st.integers(1, 1440))
def test_no_state_silences_a_feed(last_poll_at, last_attempt_at, failures, rate):
    state = PollState(last_poll_at=last_poll_at, last_attempt_at=last_attempt_at, failures=failures)
    period = period_seconds(rate)
    due_at = feed_due_at(NOW, state, period)
    assert NOW <= due_at <= NOW + max(period, HOUR)
    assert is_feed_due(NOW, state, period) is (due_at == NOW)
