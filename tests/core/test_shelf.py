"""A shelf gives back what it was given, and keeps few objects for it."""

import gc

import pytest

from custom_components.feedwatch.core.items.models import Enclosure, Item, Link
from custom_components.feedwatch.core.shelf import LOOSE, OnDemand, Shelf

from .builders import Reader, stories, story


def rich(number):
    return story(
        number,
        text=f"Text {number} \ud83d 語",
        links=(Link("More", "https://example.org/more"),),
        enclosures=(Enclosure("https://example.org/a.mp3", "audio/mpeg", number),),
        fields=(("one", "1"), ("many", ("a", "b"))),
        latitude=number / 3,
    )


def shelved(count):
    shelf = Shelf()
    for number in range(count):
        shelf.add(-number, rich(number))
    return shelf


@pytest.mark.parametrize("count", [0, LOOSE, LOOSE + 1, 5 * LOOSE])
def test_values_come_back_whole_and_in_order(count):
    shelf = shelved(count)
    assert list(shelf.items()) == [(-number, rich(number)) for number in range(count)]
    assert len(shelf) == count
    assert shelf.get(1) is None


@pytest.mark.parametrize("key", [0, -LOOSE])
def test_the_first_value_of_a_key_stays(key):
    shelf = shelved(2 * LOOSE)
    shelf.add(key, story(999))
    assert (shelf[key], len(shelf)) == (rich(-key), 2 * LOOSE)


def test_a_value_on_demand_is_made_only_for_its_keys():
    squares = OnDemand([3, 2], lambda number: number**2)
    assert list(squares.items()) == [(3, 9), (2, 4)]
    assert squares.get(4) is None
    assert (len(squares), 2 in squares, 4 in squares) == (2, True, False)


def test_the_first_reading_of_a_long_document_holds_few_items():
    def items_in_memory():
        gc.collect()
        return sum(type(one) is Item for one in gc.get_objects())

    before = items_in_memory()
    reader = Reader(stories(1, 500))
    assert len(reader.decision.versions) == 500
    assert items_in_memory() - before <= LOOSE
    assert [one.item.title for one in reader.listed] == [one.title for one in stories(1, 500)]
