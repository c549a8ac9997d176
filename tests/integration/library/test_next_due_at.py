"""The sensors "Next due at" are right to the minute, and written no more than that needs."""

from collections import defaultdict
from itertools import pairwise

from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.core import callback


async def test_a_state_is_written_only_for_another_minute(home, internet):
    await home.import_sites(
        *(internet.site(f"Feed {number}", host="shared") for number in range(12))
    )
    await home.clock.wait(120)
    minutes = defaultdict(list)

    @callback
    def note(event):
        if event.data["entity_id"].endswith("_next_due_at"):
            minutes[event.data["entity_id"]].append(event.data["new_state"].state[:16])

    home.hass.bus.async_listen(EVENT_STATE_CHANGED, note)
    await home.poll()
    await home.clock.wait(3700)
    assert len(minutes) == 13
    assert all(a != b for written in minutes.values() for a, b in pairwise(written))
    for feed in (await home.call("get_feeds"))["feeds"]:
        shown = home.state(f"sensor.feed_{feed['name'].split()[1]}_next_due_at")
        assert shown[:16] == feed["next_due_at"][:16]
