"""Sentences to the built-in agent."""

import pytest
from homeassistant.components import conversation
from homeassistant.core import Context

from ..household import played, publish_alert, publish_episode, set_up, withdraw
from .conftest import run_actions


@pytest.fixture
async def ask(home, use, speaker):
    await set_up(home, "conversation")
    await use("ask_for_news", speaker=speaker.entity_id, count=3)

    async def ask(text, language="en", **more):
        answer = conversation.async_converse(home.hass, text, None, Context(), language, **more)
        return (await home.clock.finish(answer)).response.speech["plain"]["speech"]

    return ask


@pytest.fixture
async def podcasts(home, internet):
    for name, age in (("Die Wühlmäuse", 9), ("Night Owls", 5), ("Night Owls Extra", 0)):
        site = internet.site(name)
        publish_episode(site, f"{name} 1", age=100)
        publish_episode(site, f"{name} 2", age=age)
        await home.add(site)
    await home.add(internet.site("Wühlmäuse", "No audio"))


async def test_the_news_in_five_languages(home, internet, news, ask):
    await home.add(other := internet.site("Other"))
    news.publish("Storm", age=20)
    other.publish("Storm", "Rain?")
    await home.poll()
    for language, text in (
        ("en", "What's the news?"),
        ("en-GB", "What’s the latest news"),
        ("de", "Was gibt es Neues?"),
        ("de", "Lies mir die Nachrichten vor."),
        ("fr", "Quelles sont les nouvelles ?"),
        ("fr", "Donne-moi les dernières infos"),
        ("es", "¿Cuáles son las noticias?"),
        ("nl", "Wat is het nieuws?"),
        ("en", "Read me the news"),
        ("en", "Is there any news?"),
        ("en", "Could you tell me the headlines, please?"),
        ("de", "Lies mir bitte die Nachrichten vor"),
        ("de", "Gibt es Neuigkeiten?"),
        ("de", "Kannst du mir die Nachrichten vorlesen?"),
        ("fr", "Lis-moi les infos, s'il te plaît"),
        ("fr", "Y a-t-il du nouveau ?"),
        ("fr", "Peux-tu me lire les actualités ?"),
        ("es", "Léeme las noticias, por favor"),
        ("es", "¿Hay novedades?"),
        ("es", "¿Puedes leerme las noticias?"),
        ("nl", "Lees het nieuws voor"),
        ("nl", "Is er nog nieuws?"),
        ("nl", "Kun je het nieuws voorlezen, alsjeblieft?"),
    ):
        assert await ask(text, language) == "Other: Rain? Storm. News: Old 2.", text


async def test_only_alerts_that_are_in_force_are_news(home, news, ask):
    publish_alert(news, "Storm")
    publish_alert(news, "Drill", status="Exercise")
    publish_alert(news, "Expired", expires="2027-03-26T09:00:00+01:00")
    withdraw(news, "Old 2")
    await home.poll()
    assert await ask("What's the news?") == "News: Storm. Old 2. Old 1."


async def test_no_news(home, ask):
    await home.call("remove_feed", entity_id="event.news_item")
    assert await ask("What's the news?", "de-CH") == "Es gibt keine Nachrichten."
    assert await ask("What's the news?", "it") == "There is no news."


async def test_an_episode_in_five_languages(home, ask, podcasts, speaker):
    for language, text, answer in (
        ("en", "Play the latest episode of night owls.", "Playing: Night Owls 2"),
        ("en", "Play the latest episode of the Night Owls podcast", "Playing: Night Owls 2"),
        ("de", "Spiele die neueste Folge von Wühlmäuse", "Ich spiele: Die Wühlmäuse 2"),
        ("fr", "Joue le dernier épisode de Owls", "Lecture : Night Owls Extra 2"),
        ("es", "Pon el último episodio de Night Owls", "Reproduciendo: Night Owls 2"),
        ("nl", "Speel de nieuwste aflevering van Night Owls", "Ik speel: Night Owls 2"),
    ):
        assert await ask(text, language) == answer
    assert len(speaker.played) == 6
    assert await played(home) == ["Night Owls Extra 2", "Night Owls 2", "Die Wühlmäuse 2"]


async def test_everyday_ways_to_name_a_podcast(ask, podcasts):
    for language, text, title in (
        ("de", "Spiel die neueste Folge der Wühlmäuse ab", "Die Wühlmäuse 2"),
        ("de", "Spiele die letzte Episode vom Night Owls Podcast", "Night Owls 2"),
        ("fr", "Lance le dernier épisode d'Extra", "Night Owls Extra 2"),
        ("fr", "Mets le dernier épisode d’Extra", "Night Owls Extra 2"),
        ("fr", "Joue le dernier épisode des Night Owls", "Night Owls 2"),
        ("nl", "Speel de laatste aflevering van Extra af", "Night Owls Extra 2"),
        ("en", "Play the podcast Nightowls", "Night Owls 2"),
        ("en", "Play the Night Owls podcast", "Night Owls 2"),
        ("de", "Spiele den Podcast Wühl Mäuse", "Die Wühlmäuse 2"),
        ("de", "Spiel den Podcast Wuhlmause ab", "Die Wühlmäuse 2"),
        ("fr", "Lance le podcast Night Owls", "Night Owls 2"),
        ("es", "Pon el pódcast de Nightowls", "Night Owls 2"),
        ("nl", "Speel de podcast Night Owls af", "Night Owls 2"),
    ):
        assert (await ask(text, language)).endswith(title), text


async def test_the_longest_name_among_the_words_is_meant(home, internet, ask, podcasts):
    publish_episode(owls := internet.site("Owls"), "Owls 1", age=-5)
    await home.add(owls)
    answer = await ask("Play the latest episode of the Night Owls podcast")
    assert answer == "Playing: Night Owls 2"


@pytest.mark.parametrize("name", ["Early Birds", "News"])
async def test_no_such_podcast(ask, podcasts, speaker, name):
    assert await ask(f"Play the latest episode of {name}") == "I found no episode of that podcast."
    assert speaker.played == []


async def test_the_speaker_that_was_asked(home, use, ask, podcasts, speaker):
    text, refusal = "Play the latest episode of Night Owls", "No speaker is available for podcasts."
    await use("ask_for_news")
    assert await ask(text) == refusal
    device = home.devices.async_get_or_create(
        config_entry_id=home.entry.entry_id, identifiers={("test", "satellite")}
    )
    home.entities.async_update_entity(speaker.entity_id, device_id=device.id)
    assert await ask(text, device_id=device.id) == "Playing: Night Owls 2"
    speaker.set_available(False)
    assert await ask(text, device_id=device.id) == refusal


async def test_a_speaker_that_fails_is_no_success(home, ask, podcasts, speaker):
    speaker.is_broken = True
    answer = await ask("Play the latest episode of Night Owls")
    assert (answer, await played(home)) == ("No speaker is available for podcasts.", [])


async def test_trying_it(home, ask, caplog):
    await run_actions(home)
    assert "The news is told" in caplog.text
