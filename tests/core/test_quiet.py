from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from custom_components.feedwatch.core.schedule.quiet import QuietHours, after_quiet, is_quiet

from .builders import seeded

BERLIN = ZoneInfo("Europe/Berlin")


def hours(text):
    return QuietHours(*map(time.fromisoformat, text.split("-")))


@pytest.mark.parametrize(
    ("quiet", "now", "end"),
    [
        pytest.param("13:00-15:00", "01-10T12:59+01", "01-10T12:59+01", id="before"),
        pytest.param("13:00-15:00", "01-10T13:00+01", "01-10T15:00+01", id="the start is in"),
        pytest.param("13:00-15:00", "01-10T15:00+01", "01-10T15:00+01", id="the end is out"),
        pytest.param("22:00-07:00", "01-10T23:00+01", "01-11T07:00+01", id="before midnight"),
        pytest.param("22:00-07:00", "01-11T03:00+01", "01-11T07:00+01", id="after midnight"),
        pytest.param("22:00-00:00", "01-10T23:00+01", "01-11T00:00+01", id="until midnight"),
        pytest.param("22:00-07:00", "03-27T23:00+01", "03-28T07:00+02", id="the short night"),
        pytest.param("22:00-07:00", "10-30T23:00+02", "10-31T07:00+01", id="the long night"),
        pytest.param(
            "22:00-02:30", "03-27T23:00+01", "03-28T03:00+02", id="an end that is skipped"
        ),
        pytest.param("02:30-04:00", "03-28T03:00+02", "03-28T04:00+02", id="a skipped start"),
        pytest.param("22:00-02:30", "10-31T02:10+02", "10-31T02:30+02", id="first 02:10"),
        pytest.param("22:00-02:30", "10-31T02:10+01", "10-31T02:30+01", id="second 02:10"),
    ],
)
def test_end_of_quiet_hours(quiet, now, end):
    now, end = (datetime.fromisoformat(f"2027-{text}").timestamp() for text in (now, end))
    assert after_quiet(now, hours(quiet), BERLIN) == end
    assert is_quiet(now, hours(quiet), BERLIN) is (end != now)


def test_no_quiet_hours():
    assert after_quiet(5, None, UTC) == 5


CHANGES = [
    ("Europe/Berlin", "2027-03-28"),
    ("Europe/Berlin", "2027-10-31"),
    ("America/Santiago", "2027-09-05"),
    ("America/Santiago", "2027-04-04"),
    ("Australia/Lord_Howe", "2027-10-03"),
]
quarters = st.builds(time, st.integers(0, 23), st.sampled_from([0, 15, 30, 45]))


@seeded
@given(
    st.sampled_from(CHANGES),
    st.integers(-100, 100),
    st.lists(quarters, min_size=2, max_size=2, unique=True),
)
def test_the_end_is_ahead_and_not_quiet_around_a_change_of_the_clocks(change, quarter, times):
    zone, quiet = ZoneInfo(change[0]), QuietHours(*times)
    now = datetime.fromisoformat(change[1]).replace(tzinfo=zone).timestamp() + quarter * 900
    end = after_quiet(now, quiet, zone)
    assert now <= end <= now + 49 * 3600
    assert not is_quiet(end, quiet, zone)
    assert end == now or is_quiet(end - 1, quiet, zone)
