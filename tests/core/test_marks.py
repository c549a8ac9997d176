"""A watermark with exceptions says what a plain set of read items would."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from custom_components.feedwatch.core.items.marks import ReadMarks, is_near_end

ITEMS = set(range(3, 60, 3))


@given(st.lists(st.tuples(st.sets(st.sampled_from(sorted(ITEMS))), st.booleans()), max_size=12))
def test_marks_agree_with_a_set_and_leave_new_items_unread(steps):
    marks, expected = ReadMarks(), set()
    for marked, read in steps:
        marks = marks.changed(ITEMS, marked, read)
        expected = expected | marked if read else expected - marked
        assert marks.read_of({*ITEMS, 60}) == expected


@pytest.mark.parametrize(
    ("steps", "exceptions"),
    [
        ([(ITEMS, True)], set()),
        ([(ITEMS, True), (ITEMS, False)], set()),
        ([({57}, True)], {57}),
        ([(ITEMS - {9}, True)], {9}),
        ([(ITEMS, True), ({9}, False)], {9}),
        ([({item}, True) for item in sorted(ITEMS - {9})], {9}),
    ],
)
def test_exceptions_are_few(steps, exceptions):
    marks = ReadMarks()
    for marked, read in steps:
        marks = marks.changed(ITEMS, marked, read)
    assert marks.exceptions == exceptions


@pytest.mark.parametrize(
    ("position", "duration", "played"),
    [
        (570, 600, True),
        (569, 600, False),
        (7080, 7200, True),
        (7000, 7200, False),
        (9, None, False),
    ],
)
def test_the_end_of_an_episode(position, duration, played):
    assert is_near_end(position, duration) is played
