"""Which episode the podcast blueprint plays."""

import pytest

from ..actions.test_actions import refused
from ..household import played, publish_episode
from .conftest import AUTOMATION, run_actions

BUTTON = [{"trigger": "event", "event_type": "button"}]
NEW_ITEM = [{"trigger": "feedwatch.new_item"}]


async def press(home):
    home.hass.bus.async_fire("button")
    await home.clock.settle()


def files(speaker):
    return [one.removeprefix("https://example.org/") for one in speaker.played]


@pytest.mark.parametrize(("catch_up", "heard"), [(True, ["2.mp3", "1.mp3"]), (False, ["2.mp3"])])
async def test_each_episode_once(home, news, use, speaker, catch_up, heard):
    await use("play_podcast", speaker=speaker.entity_id, when=BUTTON, catch_up=catch_up)
    await press(home)
    publish_episode(news, "1", age=5)
    publish_episode(news, "2")
    await home.poll()
    for _ in range(3):
        await press(home)
    assert files(speaker) == heard
    assert home.state("sensor.news_unread") == str(2 - len(heard))


async def test_behind_many_newer_items_with_its_title_and_cover(home, internet, use, speaker):
    site = internet.site("Mixed", *(f"Note {number}" for number in range(450)))
    publish_episode(site, "3.10", cover="https://example.org/cover.jpg", age=9000)
    await home.add(site)
    await use("play_podcast", speaker=speaker.entity_id, when=BUTTON)
    await run_actions(home)
    assert files(speaker) == ["3.10.mp3"]
    assert speaker.extras == [{"title": "3.10", "thumb": "https://example.org/cover.jpg"}]


async def test_no_login_reaches_the_speaker(home, news, use, speaker):
    login = "https://kim:secret@example.org"
    publish_episode(news, "Private", file=f"{login}/1.mp3", cover=f"{login}/1.jpg")
    await home.poll()
    await use("play_podcast", speaker=speaker.entity_id, when=BUTTON)
    await press(home)
    assert (files(speaker), speaker.extras[0]["thumb"]) == (["1.mp3"], "https://example.org/1.jpg")


@pytest.mark.parametrize("kind", ["new_item", "new_batch"])
async def test_news_plays_only_the_episode_that_is_new(home, internet, news, use, speaker, kind):
    publish_episode(podcast := internet.site("Podcast"), "Old", age=60)
    feeds = {"device_id": await home.add(podcast)}
    when = [{"trigger": f"feedwatch.{kind}"}]
    await use("play_podcast", feeds=feeds, speaker=speaker.entity_id, when=when)
    publish_episode(news, "Of another feed", age=30)
    podcast.publish("Notes", age=20)
    await home.poll()
    assert files(speaker) == []
    publish_episode(podcast, "New")
    await home.poll()
    assert files(speaker) == ["New.mp3"]
    await home.call("replay", automation=AUTOMATION)
    assert files(speaker) == ["New.mp3", "New.mp3"]


async def test_an_unavailable_speaker_marks_nothing(home, news, use, speaker, caplog):
    publish_episode(news, "1")
    await home.poll()
    await use("play_podcast", speaker=speaker.entity_id, when=BUTTON)
    speaker.set_available(False)
    await press(home)
    assert (await played(home), home.state("sensor.news_unread")) == ([], "1")
    assert "nothing that is available" in caplog.text


async def test_an_item_with_the_key_of_another_feeds_episode(home, internet, news, use, speaker):
    publish_episode(podcast := internet.site("Podcast"), "1", age=60)
    await home.add(podcast)
    await use("play_podcast", speaker=speaker.entity_id, when=NEW_ITEM)
    news.publish("1")
    await home.poll()
    keys = [item["key"] for item in (await home.call("get_items", search="1"))["items"]]
    assert (keys.count(home.events["new_item"][0]["key"]), files(speaker)) == (2, [])


async def test_of_two_episodes_in_one_poll_only_the_newer_is_played(home, news, use, speaker):
    await use("play_podcast", speaker=speaker.entity_id, when=NEW_ITEM)
    publish_episode(news, "1", age=5)
    publish_episode(news, "2")
    await home.poll()
    assert (files(speaker), await played(home)) == (["2.mp3"], ["2"])
    assert home.state("sensor.news_unread") == "1"


async def test_an_episode_that_the_speaker_refuses_is_not_played(home, news, use, speaker):
    await use("play_podcast", speaker=speaker.entity_id, when=NEW_ITEM)
    speaker.is_broken = True
    publish_episode(news, "1")
    await home.poll()
    assert (await played(home), home.state("sensor.news_unread")) == ([], "1")


async def test_the_action_needs_an_episode(home, use, speaker):
    assert await refused(home, "play_episode", speaker=speaker.entity_id) == "no_such_episode"
