"""Podcasts in the media browser, through the commands that the frontend sends."""

import pytest
from homeassistant.components import media_source
from homeassistant.components.media_player import BrowseError, SearchMediaQuery

from tests.loopback import LoopbackResolver

from .actions.test_actions import refused
from .household import Speaker, add_entity, played, publish_episode

ROOT = "media-source://feedwatch"
PUBLIC = "93.184.216.34"


@pytest.fixture
async def send(home, connect):
    """As a user who is no administrator. Returns the result, or the error's message."""
    client = await connect(admin=False)
    socket = await client.ws_connect("/api/websocket", max_msg_size=0)
    await socket.receive_json()
    await socket.send_json({"type": "auth", "access_token": client.token})
    await socket.receive_json()
    numbers = iter(range(1, 100))

    async def send(verb, at=ROOT, **more):
        kind = f"media_source/{verb}_media"
        await socket.send_json({"id": next(numbers), "type": kind, "media_content_id": at, **more})
        answer = await home.clock.finish(socket.receive_json())
        return answer["result"] if answer["success"] else answer["error"]["message"]

    return send


@pytest.fixture
async def speaker(home):
    return await add_entity(home, "media_player", Speaker("Hall"))


@pytest.fixture
async def owls(home, internet, news):
    site = internet.site("Night Owls", "Show notes")
    publish_episode(site, "Barn owls", age=20, seconds=3541, text="They eat mice")
    publish_episode(site, "Snowy {owls}", age=10, cover="https://example.org/snow.jpg")
    await home.add(news)
    return f"{ROOT}/{await home.add(site)}"


def titles(listed):
    return [one["title"] for one in listed.get("children", listed.get("result"))]


async def test_feeds_with_audio_and_their_covers(home, internet, owls, send):
    site = internet.site()
    site.answer(
        200,
        "<rss><channel><title>early birds</title><image><url>https://example.org/c.png</url></image>"
        "<item><title>A</title><enclosure url='https://example.org/a.mp3'/></item></channel></rss>",
    )
    await home.add(site)
    assert "Feedwatch" in titles(await send("browse", ""))
    root = await send("browse")
    assert titles(root) == ["early birds", "Night Owls"]
    assert root["children"][0]["thumbnail"] == "https://example.org/c.png"


async def test_playing_marks_an_episode_for_good(home, owls, send):
    listed = await send("browse", owls)
    assert titles(listed) == ["Snowy {owls}", "Barn owls (60 min)"]
    snowy, barn = listed["children"]
    assert snowy["thumbnail"] == "https://example.org/snow.jpg"
    assert (await send("browse", snowy["media_content_id"]))["can_play"]
    assert await send("resolve", barn["media_content_id"]) == {
        "url": "https://example.org/Barnowls.mp3",
        "mime_type": "audio/mpeg",
    }
    assert titles(await send("browse", owls)) == ["Snowy {owls}", "✓ Barn owls (60 min)"]
    await home.reload()
    assert await played(home) == ["Barn owls"]
    assert len(titles(await send("browse", owls))) == 2


async def test_all_episodes_of_a_long_podcast(home, internet, send):
    site = internet.site("Long")
    for number in range(450):
        publish_episode(site, str(number), age=1000 - number)
    listed = await send("browse", f"{ROOT}/{await home.add(site)}")
    assert titles(listed) == [str(number) for number in reversed(range(450))]


async def test_search(home, internet, owls, send):
    publish_episode(other := internet.site("Pets"), "Mice")
    await home.add(other)
    assert titles(await send("search", search_query="MICE")) == ["Mice", "Barn owls (60 min)"]
    assert titles(await send("search", owls, search_query="mice")) == ["Barn owls (60 min)"]
    assert titles(await send("search", search_query="notes")) == []
    assert len(titles(await send("search", search_query="owls"))) == 3
    only = {"media_filter_classes": ["podcast"]}
    assert titles(await send("search", search_query="owls", **only)) == ["Night Owls"]


@pytest.mark.parametrize(
    ("enclosure", "expected"),
    [
        ("url='https://example.org/a.m4a' type='audio/x-m4a'", "audio/x-m4a"),
        ("url='https://example.org/a.flac?b=1' type='application/octet-stream'", "audio/flac"),
        ("url='https://example.org/a.mp3' type='video/mp4'", "audio/mpeg"),
    ],
)
async def test_the_type_is_one_that_speakers_show(home, internet, send, enclosure, expected):
    (site := internet.site()).publish("A", more=f"<enclosure {enclosure}/>")
    (episode,) = (await send("browse", f"{ROOT}/{await home.add(site)}"))["children"]
    assert episode["media_content_type"].replace("x-flac", "flac") == expected


async def test_no_credentials_reach_a_player(home, internet, speaker, send):
    await home.hass.config.async_update(internal_url="http://home.test:8123")
    site, login = internet.site(query="?key=secret"), "https://kim:secret@example.org"
    publish_episode(site, "Login", file=f"{login}/a%2Fb.mp3?x=1", cover=f"{login}/a.jpg")
    publish_episode(site, "Relative", file="b.mp3", age=1)
    publish_episode(site, "Public", file="http://home.test:8123/local/c.mp3", age=2)
    publish_episode(site, "Signed", file="http://home.test:8123/local/../api/states", age=3)
    device_id = await home.add(site, username="kim", password="secret")
    listed = await send("browse", f"{ROOT}/{device_id}")
    *fine, signed = (one["media_content_id"] for one in listed["children"])
    for one in fine:
        media = {"media_content_id": one, "media_content_type": "audio/mpeg"}
        await home.call("media_player.play_media", entity_id=speaker.entity_id, **media)
    assert speaker.played == [
        "https://example.org/a%2Fb.mp3?x=1",
        f"http://host0.test:{internet.port}/b.mp3",
        "http://home.test:8123/local/c.mp3",
    ]
    assert "secret" not in str(listed)
    assert "points at Home Assistant itself" in await send("resolve", signed)
    assert "Signed" not in await played(home)


async def test_a_public_feed_sends_no_speaker_into_the_home(
    home, internet, speaker, send, monkeypatch
):
    site = internet.site("Stranger", host="public")
    publish_episode(site, "Name", file="http://nas.test/a.mp3", age=1)
    publish_episode(site, "Number", file="http://127.0.0.1/a.mp3", age=2)
    publish_episode(site, "Cover", file="http://public.test/a.mp3", cover="http://nas.test/a.jpg")
    device_id = await home.add(site, paused=True)
    at_home = LoopbackResolver.resolve

    async def resolve(self, host, *arguments, **options):
        (found,) = await at_home(self, host, *arguments, **options)
        return [found | {"host": PUBLIC} if host == "public.test" else found]

    # The feed is paused and the speaker fetches nothing, so this address is only looked at.
    monkeypatch.setattr(LoopbackResolver, "resolve", resolve)
    await home.clock.wait(20)
    cover, *private = (await send("browse", f"{ROOT}/{device_id}"))["children"]
    assert (cover["thumbnail"], len(private)) == (None, 2)
    for episode in private:
        assert "home network" in await send("resolve", episode["media_content_id"])
        asked = {
            "key": episode["media_content_id"].rpartition("/")[2],
            "speaker": speaker.entity_id,
        }
        assert await refused(home, "play_episode", **asked) == "episode_address_refused"
    await home.call("play_episode", speaker=speaker.entity_id)
    assert (speaker.played, speaker.extras) == (["http://public.test/a.mp3"], [{"title": "Cover"}])
    assert await played(home) == ["Cover"]


async def test_playing_by_action_marks_it_for_who_asks(home, owls, speaker):
    ann, bob = await home.user(admin=False), await home.user(admin=False)
    await home.call("play_episode", ann, speaker=speaker.entity_id)
    assert speaker.extras == [{"title": "Snowy {owls}", "thumb": "https://example.org/snow.jpg"}]
    for user, is_played in ((ann, True), (bob, False)):
        assert (await home.call("get_items", user))["items"][0]["played"] is is_played


async def test_a_podcasts_name_needs_no_accents_or_spaces(home, internet, send):
    publish_episode(site := internet.site("Küchen Radio"), "Soup")
    await home.add(site)
    only = {"media_filter_classes": ["podcast"]}
    assert titles(await send("search", search_query="kuchenradio", **only)) == ["Küchen Radio"]


async def test_what_is_not_there(home, owls, send):
    episode = (await send("browse", owls))["children"][0]["media_content_id"]
    notes = (await home.call("get_items", search="notes"))["items"][0]["key"]
    for at in (owls, f"{owls}/nothing", f"{owls}/{notes}"):
        assert "no longer kept, or has no audio" in await send("resolve", at)
    await home.call("remove_feed", device_id=owls.rpartition("/")[2])
    for verb, at in (("browse", owls), ("resolve", episode), ("resolve", ROOT)):
        assert "no longer among the feeds" in await send(verb, at)
    await home.set_disabled(True)
    assert "not loaded" in await send("browse")
    with pytest.raises(BrowseError, match="not loaded"):
        await media_source.async_search_media(home.hass, ROOT, SearchMediaQuery(search_query="a"))
