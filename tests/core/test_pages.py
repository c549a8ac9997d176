"""Which rows are news when a page is watched by another selector."""

import pytest

from custom_components.feedwatch.core.identity.recognition import Recognition
from custom_components.feedwatch.core.identity.seen import SeenChange
from custom_components.feedwatch.core.items.models import Item
from custom_components.feedwatch.core.items.pages import came_meanwhile

DAY = 86400
LAST_GOOD_POLL = 100.5 * DAY


@pytest.mark.parametrize(
    ("days", "known", "was_lost", "new"),
    [
        pytest.param((101, 100, 99), "", False, "ab", id="dated on or after that day"),
        pytest.param((90, 80, 70), "b", False, "a", id="dated after the newest known row"),
        pytest.param((None, None, None), "b", False, "a", id="undated, above a known row"),
        pytest.param((None, None, None), "", True, "abc", id="undated, for a lost list"),
        pytest.param((None, None, None), "", False, "", id="undated, for a list that is there"),
    ],
)
def test_what_came_meanwhile(days, known, was_lost, new):
    items = {
        key: Item(key=key, published=day and day * DAY)
        for key, day in zip("abc", days, strict=True)
    }
    found = Recognition(items, tuple(items), frozenset(known), SeenChange())
    came = came_meanwhile(found, LAST_GOOD_POLL, was_lost=was_lost)
    assert "".join(item.key for item in came) == new
