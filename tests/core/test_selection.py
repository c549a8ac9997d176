from custom_components.feedwatch.core.items.selection import select

from .builders import stories, story, titles


def test_the_newest_are_announced_and_undated_ones_wait_in_their_order():
    waiting = [story(8, published=None), *stories(1, 3)[::-1], story(9, published=None)]
    batch, backlog, overflow = select(waiting, 2)
    assert titles(batch) == ["Story 3", "Story 2"]
    assert (titles(backlog), overflow) == (["Story 1", "Story 8", "Story 9"], 0)
