import pytest

from custom_components.feedwatch.core.items.headlines import Candidate, in_turn, lists_offers
from custom_components.feedwatch.core.items.models import Item


@pytest.mark.parametrize(
    ("items", "told"),
    [
        pytest.param([], [], id="nothing"),
        pytest.param([("a", 0, "1"), ("a", 1, "2"), ("b", 2, "3")], [0, 2, 1], id="in turn"),
        pytest.param([("a", 0, "Café"), ("b", 1, "CAFE."), ("b", 2, "3")], [0, 2], id="once"),
        pytest.param([("a", 0, "1"), ("a", 1, "2"), ("b", 30, "3")], [0, 1, 2], id="a quiet feed"),
    ],
)
def test_the_order_of_telling(items, told):
    assert in_turn([Candidate(feed, -hours * 3600, title) for feed, hours, title in items]) == told


@pytest.mark.parametrize(("prices", "offers"), [([5, 0, None], True), ([5, None], False)])
def test_a_feed_lists_offers_if_most_items_have_a_price(prices, offers):
    assert lists_offers([Item(price=price) for price in prices]) is offers
