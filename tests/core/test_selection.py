import pytest

from custom_components.feedwatch.core.items.models import Item
from custom_components.feedwatch.core.items.selection import select_new


@pytest.mark.parametrize(
    ("items", "seen", "cap", "selected"),
    [
        pytest.param([("a", 1), ("b", 3), ("c", 2)], "", 9, "bca", id="newest first"),
        pytest.param([("a", 1), ("b", 3), ("c", 2)], "", 2, "bc", id="capped"),
        pytest.param([("a", 1), ("b", 3), ("c", 2)], "b", 2, "ca", id="seen uses no cap"),
        pytest.param([("a", None), ("b", -5), ("c", None)], "", 9, "bac", id="undated last"),
        pytest.param([("a", None), ("b", 0)], "", 9, "ba", id="the epoch is a date"),
        pytest.param([("b", 1), ("a", 1)], "", 9, "ba", id="ties in feed order"),
        pytest.param([("a", 2), ("a", 2), ("b", 1)], "", 2, "ab", id="no key twice"),
        pytest.param([], "", 9, "", id="empty"),
    ],
)
def test_select_new(items, seen, cap, selected):
    found = select_new((Item(key=key, published=at) for key, at in items), set(seen), cap)
    assert "".join(one.key for one in found) == selected
