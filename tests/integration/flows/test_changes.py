"""A form saves what the user changed in it, and only that."""

import asyncio

from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.helpers import config_validation as cv
from probatio import to_field_list

from ..test_repairs import fix
from .test_forms import filled, only_feed, open_form, refusal, submit


def as_sent(form, **changes):
    """What the frontend sends: no empty field, and no section that was shown with no value."""

    def values_of(fields):
        values = {}
        for field in fields:
            name = field["name"]
            if "schema" in field:
                emptied = any(inner["name"] in changes for inner in field["schema"])
                if (inner := values_of(field["schema"])) or emptied:
                    values[name] = inner
                continue
            shown = field.get("description", {}).get("suggested_value", field.get("default"))
            if (value := changes.get(name, shown)) is not None:
                values[name] = value
        return values

    return values_of(to_field_list(form["data_schema"], custom_serializer=cv.custom_serializer))


async def send(home, form, **changes):
    return await submit(home, form, **as_sent(form, **changes))


async def settings(home):
    return (await home.call("get_feeds"))["feeds"][0]["settings"]


async def test_words_that_were_removed_before_a_refusal_stay_removed(home, news):
    await home.add(news, include="rain")
    form = await send(home, await open_form(home, only_feed(home)), include=None, max_items=0)
    assert await refusal(home, form) == "invalid_max_items"
    assert "filters" not in as_sent(form)
    assert (await send(home, form, max_items=5))["reason"] == "reconfigure_successful"
    assert dict(only_feed(home).data) == {"url": news.url, "max_items": 5}


async def test_an_open_form_undoes_nothing_that_was_changed_elsewhere(home, news):
    device_id = await home.add(news, exclude="advert")
    form = await open_form(home, only_feed(home))
    elsewhere = {"paused": True, "exclude": ["sport"], "fetches_per_day": 7, "verify_ssl": False}
    await home.call("update_feed", device_id=device_id, name="Theirs", **elsewhere)
    await send(home, form, max_items=5)
    assert (elsewhere | {"max_items": 5}).items() <= (await settings(home)).items()
    assert home.names == ["Theirs"]


async def test_a_pause_outlasts_a_change_that_waits_for_the_server(home, news, clock):
    device_id = await home.add(news)
    form, flows = await open_form(home, only_feed(home)), home.hass.config_entries.subentries
    news.hangs = True
    waiting = asyncio.create_task(
        flows.async_configure(form["flow_id"], as_sent(form, user_agent="Mine"))
    )
    await clock.wait(2)
    await home.call("update_feed", device_id=device_id, paused=True)
    news.hangs = False
    await clock.finish(waiting)
    assert {"paused": True, "user_agent": "Mine"}.items() <= (await settings(home)).items()


async def test_a_login_is_not_sent_to_an_address_that_the_form_did_not_show(home, internet, news):
    device_id, other = await home.add(news), internet.site()
    form = await open_form(home, only_feed(home))
    await home.call("update_feed", device_id=device_id, url=other.url)
    result = await send(home, form, username="me", password="hush")
    assert (result["reason"], len(other.requests)) == ("moved_meanwhile", 1)


async def test_a_mistyped_address_that_is_put_right_keeps_the_login(home, news):
    await home.add(news, username="me", password="hush")
    form = await send(home, await open_form(home, only_feed(home)), url="http://nowhere.invalid/")
    assert "password" not in filled(form)
    await send(home, form, url=news.url, max_items=5)
    assert only_feed(home).data["password"] == "hush"


async def test_a_new_feed_stores_no_default(home, news):
    form = await open_form(home)
    assert filled(form)["max_items"] == 100
    await send(home, form, url=news.url)
    assert dict(only_feed(home).data) == {"url": news.url}


async def test_two_open_options_forms(home):
    flows = home.hass.config_entries.options
    first, second = [await flows.async_init(home.entry.entry_id) for _ in range(2)]
    quiet = {"quiet_start": "22:00:00", "quiet_end": "07:00:00"}
    await flows.async_configure(first["flow_id"], as_sent(first, keep_days=365, **quiet))
    await flows.async_configure(second["flow_id"], as_sent(second, sidebar=False))
    assert home.entry.options == {"keep_days": 365, "sidebar": False, **quiet}

    third = await flows.async_init(home.entry.entry_id)
    await flows.async_configure(third["flow_id"], as_sent(third, **dict.fromkeys(quiet)))
    assert home.entry.options == {"keep_days": 365, "sidebar": False}


async def test_an_open_repair_undoes_no_header(home, news):
    device_id = await home.add(news)
    news.answer(403)
    await home.poll()
    form = await fix(home, "feed_auth")
    news.answer()
    await home.call("update_feed", device_id=device_id, headers={"X-Key": "1"})
    flows = repairs_flow_manager(home.hass)
    await home.clock.finish(flows.async_configure(form["flow_id"], {"user_agent": "Mine"}))
    assert [news.requests[-1].headers[name] for name in ("X-Key", "User-Agent")] == ["1", "Mine"]
