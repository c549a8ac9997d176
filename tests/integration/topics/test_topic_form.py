"""The dialog for a topic."""

import pytest

from ..actions.test_actions import items
from .conftest import add_topic, sensors, subentry_id


async def open_form(home, topic_id=None):
    context = {"source": "reconfigure", "subentry_id": topic_id} if topic_id else {"source": "user"}
    flows = home.hass.config_entries.subentries
    return await home.clock.finish(
        flows.async_init((home.entry.entry_id, "topic"), context=context)
    )


async def send(home, form, values):
    flows = home.hass.config_entries.subentries
    return await home.clock.finish(flows.async_configure(form["flow_id"], values))


async def choose(home, menu, option):
    return await send(home, menu, {"next_step_id": option})


def shown(form):
    fields = form["data_schema"].schema
    return {str(key): key.description["suggested_value"] for key in fields if key.description}


async def test_it_shows_the_items_before_it_saves(home, town):
    menu = await send(home, await open_form(home), {"name": "Trams", "include": ["trem"]})
    assert (menu["step_id"], home.names) == ("no_items", ["Paper", "Radio"])
    form = await choose(home, menu, "back")
    assert shown(form) == {"name": "Trams", "include": ["trem"]}
    values = {"name": "Trams", "include": ["tram, bus"], "feeds": [town.paper_id]}
    menu = await send(home, form, values)
    listed = "- Bus lane (Paper)\n- Tram stop (Paper)\n- Old tram (Paper)"
    assert menu["description_placeholders"] == {"items": listed}
    assert await send(home, menu, None) | {"data_schema": None} == menu | {"data_schema": None}
    assert (await choose(home, menu, "save"))["type"] == "create_entry"
    assert sensors(home) == ("2", "Bus lane")


async def test_titles_stay_text_and_a_long_list_is_cut(home, town):
    town.paper.publish(*(f"Item {number}" for number in range(10)), "![x](y)")
    await home.poll()
    menu = await send(home, await open_form(home), {"name": "All"})
    lines = menu["description_placeholders"]["items"].split("\n")
    assert (lines[0], lines[10:]) == (r"- \!\[x\]\(y\) (Paper)", ["- …"])


async def test_a_refused_form_keeps_its_values(home, town):
    values = {"name": "Trams", "rules": [{"field": "titel", "test": "is", "value": ["a"]}]}
    form = await send(home, await open_form(home), values)
    assert (form["errors"], shown(form)) == ({"base": "misspelt_rule_field"}, values)


async def test_it_saves_only_what_was_changed_in_it(home, town, trams):
    await home.call("update_topic", device_id=trams, exclude=["old"])
    form = await open_form(home, subentry_id(home))
    assert shown(form) == {"name": "Trams", "include": ["tram"], "exclude": ["old"]}
    menu = await send(home, form, {"name": "Trams", "include": ["tram"]})
    await home.call("update_topic", device_id=trams, feeds=[town.paper_id])
    assert (await choose(home, menu, "save"))["reason"] == "reconfigure_successful"
    assert await items(home, device_id=trams) == ["Tram stop", "Old tram"]


async def test_a_deleted_feed_does_not_turn_into_all_feeds(home, town):
    trams = await add_topic(home, "Trams", feeds=[town.paper_id])
    await home.call("remove_feed", device_id=town.paper_id)
    form = await open_form(home, subentry_id(home))
    await choose(home, await send(home, form, shown(form) | {"name": "Rails"}), "save")
    assert (home.names[-1], await items(home, device_id=trams)) == ("Rails", [])


@pytest.mark.parametrize("at_preview", [False, True])
async def test_a_topic_that_is_deleted_meanwhile(home, trams, at_preview):
    form, values = await open_form(home, subentry_id(home)), {"name": "Rails"}
    if at_preview:
        form, values = await send(home, form, values), {"next_step_id": "save"}
    await home.call("remove_topic", device_id=trams)
    assert (await send(home, form, values))["reason"] == "no_such_topic"
