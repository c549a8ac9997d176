"""The first poll, the backlog, the filters and the latest items."""

from dataclasses import replace

import pytest

from custom_components.feedwatch.core.items.selection import MAX_BACKLOG
from custom_components.feedwatch.core.settings import Existing

from .builders import DAY, HOUR, NOW, Reader, stories, story, titles


def named(*numbers):
    return [f"Story {number}" for number in numbers]


@pytest.mark.parametrize(
    ("first_poll", "polls"),
    [
        (Existing.NONE, [[], []]),
        (Existing.NEWEST, [named(3), []]),
        (Existing.ALL, [named(2, 3), named(1)]),
        pytest.param(story(1).published, [named(2, 3), []], id="rebuilt after a lost file"),
    ],
)
def test_first_poll(first_poll, polls):
    reader = Reader(None, max_items=2)
    assert [reader.poll(stories(1, 3), first_poll), reader.not_modified()] == polls
    assert reader.latest == named(3, 2, 1)


def test_the_first_item_of_a_feed_that_was_empty_is_news():
    assert Reader([]).poll([story(1)]) == named(1)


def test_the_newest_existing_item_is_one_that_passes_the_filters():
    reader = Reader(None, exclude=("3",))
    assert reader.poll(stories(1, 3), Existing.NEWEST) == named(2)


def test_the_backlog_arrives_though_the_server_drops_it_and_competes_with_news():
    reader = Reader(max_items=2)
    assert reader.poll(stories(1, 5)) == named(4, 5)
    assert reader.poll([story(6)]) == named(3, 6)
    assert reader.not_modified() == named(1, 2)
    assert reader.poll(stories(1, 6)) == []
    assert reader.record.total == 6


def test_a_waiting_item_arrives_in_its_latest_version_and_as_no_update():
    reader = Reader(max_items=1)
    reader.poll(stories(1, 2))
    assert reader.poll([story(2), story(1, title="Corrected")]) == ["Corrected"]
    assert reader.decision.updated == ()
    assert reader.decision.announced[0].content == "Text 1"


def test_overflow_gives_up_the_oldest_and_counts_them():
    reader = Reader(max_items=10)
    items = stories(1, MAX_BACKLOG + 15)
    reader.poll(items)
    assert reader.decision.overflow == 5
    assert reader.backlog[-1:] == named(6)
    reader.poll(items)
    assert (reader.decision.overflow, len(reader.backlog)) == (0, MAX_BACKLOG - 10)


def test_filtered_items_are_seen_and_use_none_of_the_cap():
    reader = Reader(max_items=2, exclude=("3", "4"))
    assert reader.poll(stories(1, 4)) == named(1, 2)
    assert reader.latest == named(2, 1)
    reader.configure(exclude=())
    assert reader.poll(stories(1, 4)) == []
    assert sorted(reader.latest) == named(1, 2, 3, 4)


def test_filters_and_age_apply_again_on_release():
    reader = Reader(max_items=1, max_age_hours=30)
    reader.poll(
        [story(4, published=NOW), story(3, published=NOW), story(2), story(1, published=None)]
    )
    reader.configure(exclude=("3",))
    reader.now += 7 * HOUR
    assert reader.not_modified() == named(1)
    assert reader.backlog == []


def test_a_new_address_with_known_items_is_the_same_feed():
    reader = Reader(stories(1, 3))
    reader.configure(url="https://example.org/moved")
    assert reader.poll(stories(3, 5)) == named(4, 5)


def test_a_new_address_with_no_known_item_announces_nothing_old_but_keeps_the_backlog():
    reader = Reader(max_items=1)
    reader.poll(stories(1, 2))
    reader.configure(url="https://example.org/other")
    assert reader.poll(stories(7, 8), NOW) == named(1)
    assert reader.poll(stories(7, 9)) == named(9)
    assert reader.latest == named(9, 8, 7, 2, 1)


def test_edits_count_for_the_50_newest_and_for_two_days_up_to_500_announced():
    reader = Reader(stories(1, 80), max_items=100)

    def edited(footer, items):
        reader.poll([replace(one, title=f"{one.title}:{footer}") for one in items])
        return [title.partition(":")[0] for title in titles(reader.updated)]

    assert edited("a", stories(1, 80)) == named(*range(31, 81))
    for first in range(101, 701, 100):
        reader.now += 60
        reader.poll(stories(first, first + 99))
    assert edited("b", stories(101, 700)) == named(*range(201, 701))
    reader.now += 2 * DAY
    assert edited("c", stories(101, 700)) == named(*range(651, 701))
    assert reader.latest[599] == "Story 101:c"


def test_of_a_long_document_the_newest_2000_are_listed():
    assert Reader(stories(1, 2010)).latest == named(*range(2010, 10, -1))


@pytest.mark.parametrize(
    ("change", "is_edit"),
    [
        ({"title": "Corrected"}, True),
        ({"title": "Stöße", "updated": NOW}, True),
        ({"title": "StÃ¶ÃŸe", "text": "Other"}, False),
        ({"title": "Story 1 <br>"}, False),
        ({"text": "Other"}, False),
    ],
)
def test_reading_anew_reports_only_edits_that_cannot_be_ours(change, is_edit):
    reader = Reader([story(1, updated=NOW - 5)])
    reader.configure(encoding="utf-8")
    assert reader.poll([story(1, **{"updated": NOW - 5} | change)]) == []
    assert len(reader.updated) == is_edit


def test_an_item_whose_date_is_read_at_last_takes_its_place():
    reader = Reader([story(2, published=None), story(1)])
    assert reader.latest == named(1, 2)
    reader.poll(stories(1, 2))
    assert reader.latest == named(2, 1)


def test_an_item_dated_next_year_does_not_stay_on_top():
    future = story(1, published=NOW + 400 * DAY)
    reader = Reader([future])
    reader.now += HOUR
    reader.poll([future, story(2, published=reader.now), story(3, published=None)])
    assert reader.latest[-1] == "Story 1"


def test_undated_items_keep_the_order_of_the_feed():
    reader = Reader(stories(1, 2, published=None))
    reader.now += HOUR
    assert reader.poll(stories(1, 4, published=None)) == named(3, 4)
    assert reader.latest == named(4, 3, 2, 1)


def test_at_most_five_updates_an_item_a_day():
    reader = Reader([story(1)])
    announced = []
    for hour in range(1, 27):
        reader.now += HOUR
        reader.poll([story(1, title=f"Edit {hour}")])
        announced += [hour] * len(reader.decision.updated)
        assert reader.latest == [f"Edit {hour}"]
    assert announced == [1, 2, 3, 4, 5, 25, 26]


def test_a_change_of_neither_title_nor_text_is_no_update():
    reader = Reader([story(1)])
    reader.poll([story(1, fields=(("views", "7"),))])
    assert reader.decision.updated == ()
    assert reader.listed[0].item.fields == (("views", "7"),)
