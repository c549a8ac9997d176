"""Skipping the unchanged entries of a long document changes nothing."""

import random
from dataclasses import replace

import pytest

from .builders import Reader, item, stories, story

TRAITS = ("guid", "link", "title", "published")


def change(items, chance, number):
    """Publish, withdraw or edit an item, list it twice, or give it a trait of another."""
    place, other = chance.randrange(len(items)), chance.choice(items)
    trait = chance.choice(TRAITS)
    items[place : place + 1] = chance.choice(
        [
            [items[place], story(number)],
            [items[place], story(number, **{trait: getattr(other, trait)})],
            [items[place], replace(other, author=str(number))],
            [replace(items[place], **{trait: getattr(story(number), trait)})],
            [replace(items[place], **{trait: getattr(other, trait)})],
            [item(items[place].title, published=items[place].published)],
            [],
        ]
    )


@pytest.mark.parametrize("seed", range(5))
def test_the_same_is_announced_as_after_a_full_comparison(seed):
    chance, items, announced = random.Random(seed), stories(1, 250), 0
    quick, full = Reader(items), Reader(items, short_cut=False)
    for poll in range(25):
        for number in range(4):
            change(items, chance, 1000 + 4 * poll + number)
        told = quick.poll(items)
        assert (told, quick.remembered) == (full.poll(items), full.remembered)
        announced += len(told)
    assert announced > 10


def test_what_neither_waits_nor_is_among_the_newest_is_not_listed():
    reader = Reader(max_items=20)
    assert len(reader.poll(stories(1, 2500))) == 20
    assert (reader.latest[-1], len(reader.latest), reader.remembered) == ("Story 481", 2020, 2500)
    assert reader.decision.overflow == 480
