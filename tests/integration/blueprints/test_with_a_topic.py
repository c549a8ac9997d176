"""A topic in place of feeds, and as what Assist is asked for."""

import pytest
from homeassistant.components import conversation
from homeassistant.core import Context

from ..household import publish_alert, publish_episode, set_up
from .conftest import AUTOMATION, run_actions

TRAMS = "Town: Tram line opens. News: Tram strike."


@pytest.fixture
async def trams(home, internet, news, use):
    """A topic that holds one item of each of two feeds."""
    await home.add(town := internet.site("Town"))
    news.publish("Tram strike", "Elections", age=20)
    town.publish("Tram line opens", "Fair")
    await home.poll()
    return await home.call("add_topic", name="Straßenbahn", include=["tram"])


@pytest.fixture
async def ask(home, use, speaker, trams):
    await set_up(home, "conversation")
    await use("ask_for_news")

    async def ask(text, language="en"):
        answer = conversation.async_converse(home.hass, text, None, Context(), language)
        return (await home.clock.finish(answer)).response.speech["plain"]["speech"]

    return ask


async def test_the_digest(home, use, phone, trams):
    await use("daily_digest", feeds=trams, notify_target=phone.target)
    await run_actions(home)
    assert phone.messages == [
        "• Tram line opens (Town) https://example.org/Tramlineopens\n"
        "• Tram strike (News) https://example.org/Tramstrike"
    ]


async def test_the_briefing(home, use, speaker, trams):
    await use("morning_briefing", feeds=trams, tts="tts.voice", speaker=speaker.entity_id)
    await run_actions(home)
    assert speaker.spoken == ["Town: Tram line opens.\nNews: Tram strike."]


async def test_the_phone(home, news, use, phone, trams):
    await use("phone_notification", feeds=trams, phone=phone.device_id)
    await home.call("replay", automation=AUTOMATION)
    news.publish("Tram fares", "Bus fares")
    await home.poll()
    assert phone.messages == ["Tram line opens", "Tram fares"]


async def test_a_newer_episode_outside_it_holds_none_back(home, news, use, speaker, trams):
    when = [{"trigger": "feedwatch.new_item"}]
    await use("play_podcast", feeds=trams, speaker=speaker.entity_id, when=when)
    publish_episode(news, "Tram talk", age=9)
    publish_episode(news, "Bus talk")
    await home.poll()
    assert speaker.played == ["https://example.org/Tramtalk.mp3"]


async def test_its_alerts_are_spoken(home, news, use, speaker, trams, clock):
    speak = {"tts": "tts.voice", "speaker": speaker.entity_id}
    await use("weather_alert", feeds=trams, all_clear=True, all_clear_message="Over", **speak)
    publish_alert(news, "Ice on tram wires")
    publish_alert(news, "Flood")
    await home.poll()
    publish_alert(news, "Ice on tram wires", msgType="Cancel")
    await home.poll()
    await clock.wait(100)
    assert speaker.spoken == ["Ice on tram wires. Stay in", "Over"]


async def test_assist_is_asked_for_it_in_five_languages(ask):
    for language, text in (
        ("en", "What's the news about Strassenbahn?"),
        ("en", "Any news on the Straßen Bahn?"),
        ("en", "Could you read me the headlines about Straßenbahn, please?"),
        ("de", "Was gibt es Neues zum Thema Straßenbahn?"),
        ("de", "Lies mir die Nachrichten zur Straßenbahn vor"),
        ("de", "Kannst du mir die Nachrichten über die Straßenbahn vorlesen?"),
        ("fr", "Quoi de neuf sur le Straßenbahn ?"),
        ("fr", "Lis-moi les infos sur Straßenbahn"),
        ("fr", "Peux-tu me lire les actualités sur Straßenbahn ?"),
        ("es", "¿Hay novedades sobre el Straßenbahn?"),
        ("es", "Léeme las noticias sobre Straßenbahn"),
        ("es", "¿Puedes leerme las noticias sobre Straßenbahn?"),
        ("nl", "Is er nieuws over de Straßenbahn?"),
        ("nl", "Lees het nieuws over Straßenbahn voor"),
        ("nl", "Kun je het nieuws over Straßenbahn voorlezen?"),
    ):
        assert await ask(text, language) == TRAMS, text


async def test_other_words_are_searched_for(ask):
    assert await ask("What's the news about the elections?") == "News: Elections."
    assert await ask("Gibt es Neuigkeiten zum Thema Elections?", "de") == "News: Elections."
    assert await ask("Any news about 2027?") == "There is no news."


async def test_assist_keeps_to_what_was_chosen(use, ask, trams):
    await use("ask_for_news", feeds=trams)
    assert await ask("What's the news?") == await ask("Any news about Straßenbahn?") == TRAMS
    assert await ask("Any news about elections?") == "There is no news."
    await use("ask_for_news", feeds={"entity_id": "event.town_item"})
    assert await ask("Any news about Straßenbahn?") == "There is no news."
