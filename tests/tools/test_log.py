"""What the harness holds against Feedwatch in a log."""

from tools.harness.log import complaints

REFUSAL = "2026-01-01 10:00:00.000 ERROR (MainThread) Error in feedwatch.refresh: no such feed\n"
WARNING = "/{}/server.py:156: DeprecationWarning: This is discouraged\n  class Application:\n"


def test_another_packages_warning_is_no_part_of_the_entry_before():
    assert complaints(REFUSAL + WARNING.format("aiohttp")) == []


def test_our_own_warning_counts():
    ours = WARNING.format("custom_components/feedwatch")
    assert complaints(REFUSAL + ours) == [ours]


def test_a_traceback_belongs_to_its_entry():
    entry = REFUSAL + "Traceback (most recent call last):\nKeyError: 1\n"
    assert complaints(entry) == [entry]
