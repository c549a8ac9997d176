import pytest

from custom_components.feedwatch.core.handover import new_triggers, stand_in
from custom_components.feedwatch.core.news import Kind, TriggerRef, Waiting


def takers(names):
    return tuple(TriggerRef(name, position) for position, name in enumerate(names))


@pytest.mark.parametrize(
    ("collected", "now", "matching", "heirs"),
    [
        pytest.param("ab", "xy", "xy", ["x", "y"], id="each in its place"),
        pytest.param("ab", "xy", "y", [None, "y"], id="one stands in for one"),
        pytest.param("a", "xy", "y", ["y"], id="in another place"),
        pytest.param("ab", "ba", "ab", [None, None], id="none has a second turn"),
    ],
)
def test_who_stands_in(collected, now, matching, heirs):
    found = []
    for done in range(len(collected)):
        waiting = Waiting(1, 0, Kind.NEW_ITEM, takers(collected), done)
        wanting = [one for one in new_triggers(waiting, takers(now)) if one.trigger in matching]
        heir = stand_in(waiting, takers(now), wanting)
        found.append(heir and heir.trigger)
    assert found == heirs
