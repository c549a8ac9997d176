"""How long items stay, and the clock by which they age."""

import pytest

from custom_components.feedwatch.core.items.clock import AgeClock, Jump, advance
from custom_components.feedwatch.core.items.retention import RetentionRow, surplus

from .builders import DAY, HOUR, NOW

YEAR = 365 * DAY


def rows(count, age, left=None, **flags):
    """So many items of this age in days, which left so many days ago: by default at once."""
    left_at = None if left is False else NOW - (age if left is None else left) * DAY
    return [RetentionRow(0, NOW - age * DAY, left_at, **flags)] * count


@pytest.mark.parametrize(
    ("items", "going"),
    [
        pytest.param(rows(100, 29), [], id="within keep_days"),
        pytest.param(rows(60, 31), range(50, 60), id="never fewer than 50"),
        pytest.param(rows(60, 99, left=7.5), [], id="a week's absence"),
        pytest.param(rows(60, 179, awaited=True), [], id="unread"),
        pytest.param(rows(51, 181, awaited=True), [50], id="unread for half a year"),
        pytest.param(rows(2100, 999, left=False), range(2000, 2100), id="2,000 of the document"),
        pytest.param(rows(5100, 1), range(5000, 5100), id="never more than 5,000"),
        pytest.param(
            rows(5000, 1) + rows(2, 99, left=False), [4998, 4999], id="the document first"
        ),
        pytest.param(rows(3, 1, hidden=True) + rows(4999, 2), [1, 2], id="hidden ones go first"),
        pytest.param(
            rows(51, 99, hidden=True) + rows(51, 99), [50, 101], id="50 with and without the filter"
        ),
        pytest.param(rows(51, 99) + rows(1, 99, needed=True), [50], id="saved or waiting"),
    ],
)
def test_surplus(items, going):
    numbered = [row._replace(id=number) for number, row in enumerate(items)]
    assert surplus(numbered, NOW, 30) == list(going)


def hours(start, count):
    return [start + hour * HOUR for hour in range(count + 1)]


@pytest.mark.parametrize(
    ("looks", "time", "wrong"),
    [
        pytest.param(hours(0, 3), 3 * HOUR, [], id="steps count at once"),
        pytest.param(hours(YEAR, 23), 23 * HOUR, [], id="a jump does not"),
        pytest.param(hours(YEAR, 24), YEAR + DAY, [], id="until it has held for a day"),
        pytest.param(hours(-YEAR, 24), -YEAR + DAY, [], id="also backwards"),
        pytest.param([YEAR, YEAR + 120, 150], 150, [(YEAR, YEAR + 120)], id="ahead, and back"),
        pytest.param([-YEAR, 60 - YEAR, DAY], 60, [(-YEAR, 60 - YEAR)], id="behind after downtime"),
        pytest.param([DAY, -YEAR, DAY], 0, [(-YEAR, -YEAR)], id="the downtime was real"),
        pytest.param(hours(DAY, 12) + hours(YEAR, 12), 2 * DAY, [], id="off each night"),
    ],
)
def test_the_age_clock(looks, time, wrong):
    clock, refuted = AgeClock(NOW, NOW), []
    for look in looks:
        clock, jump = advance(clock, NOW + look)
        refuted += [jump] if jump else []
    assert (clock.time - NOW, refuted) == (time, [Jump(NOW + a, NOW + b) for a, b in wrong])
