import pytest

from custom_components.feedwatch.core.handover import is_same_trigger, new_triggers, stand_in
from custom_components.feedwatch.core.news import Kind, TriggerRef, Waiting


def triggers(names):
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
        waiting = Waiting(1, 0, Kind.NEW_ITEM, triggers(collected), done)
        wanting = [ref for ref in new_triggers(waiting, triggers(now)) if ref.id in matching]
        heir = stand_in(waiting, triggers(now), wanting)
        found.append(heir and heir.id)
    assert found == heirs


@pytest.mark.parametrize(("now", "same"), [("ba", [False, True]), ("xy", [True, False])])
def test_a_trigger_is_known_by_its_settings_or_else_by_its_place(now, same):
    current = triggers(now)
    assert [is_same_trigger(TriggerRef("a", 0), ref, current) for ref in current] == same
