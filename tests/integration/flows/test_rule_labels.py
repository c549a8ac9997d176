"""The form for rules offers the fields that feeds have, in the user's language."""

import pytest
from homeassistant.components.frontend.storage import async_user_store
from homeassistant.helpers import service, trigger

from ..household import set_up
from .test_forms import only_feed, open_form
from .test_typing import field


def labels(rules, part):
    options = rules["selector"]["object"]["fields"][part]["selector"]["select"]["options"]
    return {option["value"]: option["label"] for option in options}


@pytest.fixture
async def shop(home, internet):
    site = internet.site("Shop")
    site.publish("Kettle for 20 €", more="<colour>red</colour><titel>Kessel</titel>")
    await home.add(site)
    return site


async def test_a_feeds_form_offers_what_its_items_have(home, shop, news):
    subentry = only_feed(home)
    assert labels(field(await open_form(home, subentry), "rules"), "field") == {
        "title": "Title",
        "link": "Link",
        "price": "Price",
        "currency": "Currency",
        "active": "Active (true or false)",
        "colour": "colour",
        "fields.titel": "titel",
    }
    assert "alert.severity" in labels(field(await open_form(home), "rules"), "field")


async def test_the_editors_offer_what_any_feed_has_in_the_homes_language(home, shop, clock):
    await home.hass.config.async_update(language="de")
    await home.restart()
    await clock.wait(15)
    actions = (await service.async_get_all_descriptions(home.hass))["feedwatch"]
    triggers = await trigger.async_get_all_descriptions(home.hass)
    for rules in (
        triggers["feedwatch.new_item"]["fields"]["rules"],
        triggers["feedwatch.item_ended"]["fields"]["rules"],
        actions["get_items"]["fields"]["rules"],
        actions["update_feed"]["fields"]["filters"]["fields"]["rules"],
    ):
        assert labels(rules, "test")["not_contains"] == "enthält nicht"
        assert {"price": "Preis", "colour": "colour"}.items() <= labels(rules, "field").items()
        assert "audio" not in labels(rules, "field")
    assert actions["get_items"]["response"] == {"optional": False}


async def test_the_editors_forget_the_fields_of_an_integration_that_is_gone(home, shop, clock):
    await clock.wait(15)
    await clock.finish(home.hass.config_entries.async_remove(home.entry.entry_id))
    rules = (await trigger.async_get_all_descriptions(home.hass))["feedwatch.new_item"]["fields"]
    assert {"audio", "colour"} & labels(rules["rules"], "field").keys() == {"audio"}


async def test_a_feeds_form_is_in_its_users_own_language(home, shop, connect):
    await set_up(home, "config")
    client = await connect()
    user = home.hass.auth.async_validate_access_token(client.token).user
    store = await async_user_store(home.hass, user.id)
    await home.clock.finish(store.async_set_item("language", {"language": "de"}))
    opening = client.post(
        "/api/config/config_entries/subentries/flow",
        json={"handler": [home.entry.entry_id, "feed"]},
    )
    form = await home.clock.finish((await home.clock.finish(opening)).json())
    (filters,) = (part for part in form["data_schema"] if part["name"] == "filters")
    (rules,) = (part for part in filters["schema"] if part["name"] == "rules")
    assert labels(rules, "field")["price"] == "Preis"
