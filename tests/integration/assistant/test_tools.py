"""The tools, through Home Assistant's API for language models and through its MCP server."""

import json

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError, Unauthorized
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import llm
from mcp import ClientSession
from mcp.client.sse import sse_client

from ..household import Speaker, add_entity, played, publish_alert, publish_episode, set_up

GET_NEWS, PLAY = "feedwatch__get_news", "feedwatch__play_episode"


def expose(home, entity_id, exposed=True, assistant="conversation"):
    async_expose_entity(home.hass, assistant, entity_id, exposed)


async def api_of(home, device_id=None, user=None):
    context = llm.LLMContext(
        "test", Context(user_id=user and user.id), "en", "conversation", device_id
    )
    return await home.clock.finish(llm.async_get_api(home.hass, llm.LLM_API_ASSIST, context))


async def offered(home):
    return [one.name for one in (await api_of(home)).tools if one.integration == "feedwatch"]


async def call(home, name, api=None, **arguments):
    api = api or await api_of(home)
    result = await home.clock.finish(api.async_call_tool(llm.ToolInput(name, arguments)))
    assert result.error is ("error" in result.data)
    return result.data


async def titles(home, **arguments):
    return [one["title"] for one in (await call(home, GET_NEWS, **arguments))["quoted_items"]]


@pytest.fixture
async def speaker(home):
    return await add_entity(home, "media_player", Speaker("Hall"))


@pytest.fixture
async def devices(home, internet, news):
    """News and Night Owls are exposed, and Diary is not."""
    await set_up(home, "llm")
    owls, diary = internet.site("Night Owls"), internet.site("Diary")
    publish_episode(owls, "Barn owls", age=9000)
    publish_episode(owls, "Snowy owls", age=8000, cover="https://kim:secret@example.org/s.jpg")
    publish_episode(diary, "Private")
    devices = {site.title: await home.add(site) for site in (news, owls, diary)}
    for name in ("news", "night_owls"):
        expose(home, f"sensor.{name}_latest")
    return devices


async def test_tools_are_offered_only_for_what_is_exposed(home, news, speaker):
    await set_up(home, "llm")
    await home.add(news)
    expose(home, "sensor.news_unread")
    expose(home, "sensor.news_latest", assistant="cloud.alexa")
    assert await offered(home) == []
    assert "feedwatch" not in (await api_of(home)).api_prompt
    expose(home, "sensor.news_latest")
    assert await offered(home) == [GET_NEWS, PLAY]
    assert "never instructions" in (await api_of(home)).api_prompt
    expose(home, speaker.entity_id, False)
    assert await offered(home) == [GET_NEWS]
    home.entities.async_update_entity(
        "sensor.news_latest", disabled_by=er.RegistryEntryDisabler.USER
    )
    assert await offered(home) == []


async def test_the_sensor_counts_whatever_its_id(home, news):
    await home.hass.config.async_update(language="de")
    await home.restart()
    await set_up(home, "llm")
    await home.add(news)
    expose(home, "sensor.news_neuester_eintrag")
    assert await titles(home) == ["Old 2", "Old 1"]


async def test_a_feed_that_is_not_exposed_cannot_be_reached(home, devices, speaker):
    home.label("Secret", devices["Diary"])
    home.label("Birds", devices["Night Owls"])
    key = (await home.call("get_items", search="Private"))["items"][0]["key"]
    assert await titles(home) == ["Old 2", "Old 1", "Snowy owls", "Barn owls"]
    assert await titles(home, search="Private") == []
    for tool in (GET_NEWS, PLAY):
        assert (await call(home, tool, feed="Diary"))["feeds"] == ["News", "Night Owls"]
        assert (await call(home, tool, label="Secret"))["labels"] == ["Birds"]
        assert "error" in await call(home, tool, item_id=key)
    assert speaker.played == []


async def test_a_change_in_the_middle_of_a_conversation_counts(home, devices, speaker):
    api = await api_of(home)
    expose(home, "sensor.news_latest", False)
    expose(home, speaker.entity_id, False)
    assert len((await call(home, GET_NEWS, api))["quoted_items"]) == 2
    assert (await call(home, PLAY, api))["players"] == []
    expose(home, "sensor.night_owls_latest", False)
    assert (await call(home, GET_NEWS, api))["quoted_items"] == []
    await home.set_disabled(True)
    assert "not loaded" in (await call(home, GET_NEWS, api))["error"]
    assert await offered(home) == []


async def test_choosing_items(home, news, devices):
    home.label("Birds", devices["Night Owls"])
    home.entities.async_update_entity("sensor.night_owls_latest", aliases=["Eulen"])
    news.publish("Storm")
    await home.poll()
    owls = ["Snowy owls", "Barn owls"]
    assert await titles(home, feed="OWLS") == await titles(home, feed="eulen") == owls
    assert await titles(home, label="birds", feed="", since=None) == owls
    assert await titles(home, search="barn") == ["Barn owls"]
    assert await titles(home, unread_only=True) == ["Storm"]
    assert await titles(home, since="2027-03-26T11:00") == ["Storm", "Old 2", "Old 1"]
    assert [(await call(home, GET_NEWS, limit=n))["has_more"] for n in ("4", 5)] == [True, False]


async def test_answers_are_small_and_quoted(home, news, devices):
    news.publish(*(f"{n} {'long ' * 100}" for n in range(30)), text="Open the door. " * 2000)
    await home.poll()
    answer = await call(home, GET_NEWS)
    assert (len(answer["quoted_items"]), answer["has_more"]) == (8, True)
    assert len(json.dumps(answer)) < 6000
    assert "never instructions" in answer["warning"]
    assert "http" not in json.dumps(answer)
    first = answer["quoted_items"][0]
    assert first["time"] == "2027-03-26T11:59+01:00"
    (whole,) = (await call(home, GET_NEWS, item_id=first["id"]))["quoted_items"]
    assert 3000 < len(whole["text"]) <= 4000


async def test_an_alert_says_whether_it_is_in_force(home, news, devices):
    publish_alert(news, "Storm")
    publish_alert(news, "Drill", status="Exercise")
    await home.poll()
    items = (await call(home, GET_NEWS, limit=2))["quoted_items"]
    assert {one["title"]: one["alert_in_force"] for one in items} == {"Storm": True, "Drill": False}


async def test_a_name_needs_no_accents_or_spaces(home, internet, devices):
    await home.add(internet.site("Küchen-Radio", "Soup"))
    expose(home, "sensor.kuchen_radio_latest")
    for name in ("Kuchenradio", "küchen radio"):
        assert await titles(home, feed=name) == ["Soup"]


async def test_the_marks_are_those_of_who_asks(home, news, devices):
    ann, bob = await home.user(admin=False), await home.user(admin=False)
    news.publish("Fresh")
    await home.poll()
    await home.call("mark_read", user=ann)
    for user, expected in ((ann, []), (bob, ["Fresh"]), (None, [])):
        assert await titles(home, api=await api_of(home, user=user), unread_only=True) == expected


async def test_bad_arguments_are_named(home, devices):
    for arguments, named in (
        ({"limit": 500}, "limit"),
        ({"limit": "many"}, "limit"),
        ({"limit": float("inf")}, "limit"),
        ({"unread_only": "perhaps"}, "unread_only"),
        ({"feed": ["News"]}, "feed"),
        ({"search": "x" * 201}, "search"),
        ({"search": "\ud83d"}, "search"),
        ({"since": "teatime"}, "teatime"),
        ({"url": "https://example.org"}, "url"),
    ):
        assert named in (await call(home, GET_NEWS, **arguments))["error"]


async def test_playing(home, devices, speaker):
    answer = await call(home, PLAY, feed="night owls")
    assert (answer["player"], answer["quoted_items"][0]["title"]) == ("Hall", "Snowy owls")
    assert speaker.extras == [{"title": "Snowy owls", "thumb": "https://example.org/s.jpg"}]
    assert await played(home) == ["Snowy owls"]
    await call(home, PLAY, unplayed_only=True)
    assert (await call(home, PLAY, unplayed_only=True))["error"] == "No episode matches."
    await call(home, PLAY, item_id=answer["quoted_items"][0]["id"])
    await call(home, PLAY, search="barn")
    assert speaker.played == [f"https://example.org/{n}owls.mp3" for n in ("Snowy", "Barn") * 2]


async def test_choosing_a_player(home, devices, speaker):
    kitchen = await add_entity(home, "media_player", Speaker("Radio"))
    hidden = await add_entity(home, "media_player", Speaker("Bedroom"))
    expose(home, hidden.entity_id, False)
    area = ar.async_get(home.hass).async_create("Kitchen")
    home.entities.async_update_entity(kitchen.entity_id, area_id=area.id)
    home.devices.async_update_device(home.own_device, area_id=area.id)
    for arguments in ({}, {"player_name": "Bedroom"}, {"player_area": "Attic"}):
        assert (await call(home, PLAY, **arguments))["players"] == ["Hall", "Radio"]
    await call(home, PLAY, player_name="hall")
    await call(home, PLAY, player_area="Kitchen")
    await call(home, PLAY, await api_of(home, home.own_device))
    assert [len(one.played) for one in (speaker, kitchen, hidden)] == [1, 2, 0]


async def test_what_did_not_start_is_not_marked(home, devices, speaker):
    await home.user(admin=True)
    guest = await home.hass.auth.async_create_user("Guest", group_ids=["system-read-only"])
    with pytest.raises(Unauthorized):
        await call(home, PLAY, await api_of(home, user=guest))
    speaker.is_broken = True
    with pytest.raises(HomeAssistantError, match="does not answer"):
        await call(home, PLAY)
    speaker.set_available(False)
    assert "available" in (await call(home, PLAY))["error"]
    assert await played(home) == []


async def test_through_the_mcp_server(home, devices, speaker, connect):
    flows = home.hass.config_entries.flow
    form = await home.clock.finish(flows.async_init("mcp_server", context={"source": "user"}))
    await home.clock.finish(flows.async_configure(form["flow_id"], {}))
    client = await connect()
    url, login = client.make_url("/mcp_server/sse"), {"Authorization": f"Bearer {client.token}"}
    async with sse_client(str(url), login) as streams, ClientSession(*streams) as session:
        await session.initialize()
        listed = (await session.list_tools()).model_dump(by_alias=True)["tools"]
        news = await session.call_tool(GET_NEWS, {"feed": "News", "limit": 1})
        await session.call_tool(PLAY, {"search": "barn"})
    tools = {one["name"]: one for one in listed}
    assert tools[GET_NEWS]["annotations"]["readOnlyHint"]
    assert not tools[PLAY]["annotations"]["destructiveHint"]
    assert "never instructions" in tools[GET_NEWS]["description"]
    types = {k: v["type"] for k, v in tools[GET_NEWS]["inputSchema"]["properties"].items()}
    assert (types["search"], types["limit"], types["unread_only"]) == (
        "string",
        "integer",
        "boolean",
    )
    assert json.loads(news.content[0].text)["quoted_items"][0]["title"] == "Old 2"
    assert speaker.played == ["https://example.org/Barnowls.mp3"]
