"""What users who are no administrators may do to a feed."""

import pytest
from homeassistant.exceptions import Unauthorized

SWITCH = "switch.news_polling"


async def test_only_an_administrator_uses_the_polling_switch(home, news):
    await home.add(news)
    home.entities.async_update_entity(SWITCH, disabled_by=None)
    await home.reload()
    member, admin = await home.user(admin=False), await home.user(admin=True)
    for action in ("switch.turn_off", "switch.toggle", "homeassistant.turn_off"):
        with pytest.raises(Unauthorized):
            await home.call(action, user=member, entity_id=SWITCH)
    assert home.state(SWITCH) == "on"
    await home.call("switch.turn_off", user=admin, entity_id=SWITCH)
    with pytest.raises(Unauthorized):
        await home.call("switch.turn_on", user=member, entity_id=SWITCH)
    assert home.state(SWITCH) == "off"
    await home.call("switch.turn_on", entity_id=SWITCH)
    assert home.state(SWITCH) == "on"


@pytest.mark.parametrize("action", ["refresh", "button.press", "homeassistant.update_entity"])
async def test_a_read_only_user_cannot_refresh(home, news, clock, action):
    await home.add(news)
    member = await home.user(admin=False)
    guest = await home.hass.auth.async_create_user("Guest", group_ids=["system-read-only"])
    await clock.wait(10)
    with pytest.raises(Unauthorized):
        await home.call(action, user=guest, entity_id="button.news_refresh")
    await clock.wait(2)
    assert len(news.requests) == 1
    await home.call(action, user=member, entity_id="button.news_refresh")
    await clock.wait(2)
    assert len(news.requests) == 2
