"""What is spoken as alerts come, change and go."""

from datetime import timedelta

import pytest

from custom_components.feedwatch.flows.blueprints import SHIPPED

from ..household import publish_alert, withdraw
from .conftest import AUTOMATION, run_actions

ALL_CLEAR = "All clear. No weather alert is in force any more."
PAST = "2027-03-26T09:00:00+01:00"


@pytest.fixture
async def listen(use, speaker):
    async def listen(**inputs):
        await use("weather_alert", tts="tts.voice", speaker=speaker.entity_id, **inputs)

    return listen


@pytest.fixture
def heard(home, speaker):
    """Poll, and return what is spoken then."""

    async def heard():
        await home.poll()
        await home.clock.wait(200)
        spoken, speaker.spoken = speaker.spoken, []
        return [text.removesuffix(". Stay in") for text in spoken]

    return heard


async def test_only_active_alerts_that_are_severe_enough(news, listen, heard):
    await listen()
    news.publish("Note")
    publish_alert(news, "Fog", "Minor")
    publish_alert(news, "Storm")
    publish_alert(news, "Test", status="Test")
    publish_alert(news, "Drill", status="Exercise")
    publish_alert(news, "Cancelled", msgType="Cancel")
    publish_alert(news, "Expired", expires=PAST)
    publish_alert(news, "Flood", ["Extreme", "Extreme"])
    assert sorted(await heard()) == ["Flood", "Storm"]
    news.clear()
    news.publish("Note")
    assert await heard() == []


async def test_an_alert_that_expires_while_another_is_spoken(news, listen, heard, clock):
    await listen(pause={"seconds": 100})
    publish_alert(news, "Storm")
    clock.jump(5)
    publish_alert(news, "Gust", expires=(clock.now + timedelta(seconds=60)).isoformat())
    assert await heard() == ["Storm"]


async def test_an_area(news, listen, heard):
    await listen(area=" KÖLN ")
    publish_alert(news, "Here", areaDesc=["Bonn", "Stadt Köln"])
    publish_alert(news, "There", areaDesc="Bonn")
    publish_alert(news, "Alike", areaDesc="Neukölln")
    assert await heard() == ["Here"]
    publish_alert(news, "There", areaDesc="Bonn; Köln")
    assert await heard() == ["There"]


async def test_a_part_of_a_word_takes_an_asterisk(news, listen, heard):
    await listen(area="*franken")
    publish_alert(news, "Here", areaDesc="Mittelfranken")
    publish_alert(news, "There", areaDesc="Frankenthal")
    assert await heard() == ["Here"]


def test_it_is_short_and_has_no_macro():
    text = (SHIPPED / "weather_alert.yaml").read_text()
    assert (len(text.splitlines()) <= 70, "macro" in text) == (True, False)


async def test_again_only_when_severity_rises(news, listen, heard):
    await listen()
    for severity, urgency, spoken in (
        ("Moderate", "Future", []),
        ("Severe", "Future", ["Storm"]),
        ("Severe", "Immediate", []),
        ("Extreme", "Immediate", ["Storm"]),
        ("Severe", "Immediate", []),
    ):
        publish_alert(news, "Storm", severity, urgency=urgency)
        assert await heard() == spoken


@pytest.mark.parametrize("before", [{"status": "Test"}, {"expires": PAST}])
async def test_an_alert_that_becomes_active(news, listen, heard, before):
    await listen()
    publish_alert(news, "Storm", **before)
    assert await heard() == []
    publish_alert(news, "Storm")
    assert await heard() == ["Storm"]


ENDS = {
    "withdrawn": withdraw,
    "cancelled": lambda site, title: publish_alert(site, title, msgType="Cancel"),
    "lowered": lambda site, title: publish_alert(site, title, "Minor"),
    "cancelled and lowered": lambda site, t: publish_alert(site, t, "Minor", msgType="Cancel"),
    "moved": lambda site, title: publish_alert(site, title, areaDesc="Bonn"),
}


@pytest.mark.parametrize("end", ENDS.values(), ids=ENDS)
async def test_one_all_clear_when_the_last_alerts_end(news, listen, heard, end):
    await listen(all_clear=True, area="Köln")
    for title in "ABCD":
        publish_alert(news, title)
    publish_alert(news, "Fog", "Minor")
    publish_alert(news, "Far", areaDesc="Bonn")
    assert len(await heard()) == 4
    end(news, "A")
    assert await heard() == []
    for title in "BCD":
        end(news, title)
    assert await heard() == [ALL_CLEAR]
    withdraw(news, *"ABCD", "Fog", "Far")
    assert await heard() == []


async def test_no_all_clear_when_an_alert_is_replaced(news, listen, heard):
    await listen(all_clear=True)
    publish_alert(news, "Storm")
    await heard()
    withdraw(news, "Storm")
    publish_alert(news, "Storm, extended")
    assert await heard() == ["Storm, extended"]


async def test_the_all_clear_waits_for_a_good_poll(news, listen, heard, clock):
    await listen(all_clear=True, all_clear_message="Come out")
    publish_alert(news, "Storm", expires=(clock.now + timedelta(seconds=300)).isoformat())
    assert await heard() == ["Storm"]
    news.answer(503)
    assert await heard() == []
    news.answer()
    assert (await heard(), await heard()) == (["Come out"], [])


async def test_the_all_clear_is_in_the_homes_language(home, news, listen, heard):
    home.hass.config.language = "de"
    await listen(all_clear=True)
    publish_alert(news, "Sturm")
    await heard()
    withdraw(news, "Sturm")
    assert await heard() == ["Entwarnung. Es gilt keine Warnung mehr."]


async def test_it_waits_for_the_speaker_and_leaves_out_what_is_over(news, listen, heard, speaker):
    await listen()
    speaker.set_available(False)
    publish_alert(news, "Gust")
    assert await heard() == []
    withdraw(news, "Gust")
    publish_alert(news, "Storm")
    assert await heard() == []
    speaker.set_available(True)
    assert await heard() == ["Storm"]


async def test_a_phone_is_told_while_the_speaker_is_away(news, listen, heard, speaker, phone):
    await listen(phone=phone.device_id, all_clear=True)
    speaker.set_available(False)
    publish_alert(news, "Storm")
    await heard()
    withdraw(news, "Storm")
    await heard()
    (push,) = phone.pushes
    assert push["message"] == "Storm. Stay in"
    assert (push["data"]["push"], push["data"]["ttl"]) == ({"interruption-level": "critical"}, 0)


async def test_a_phone_does_not_wait_for_the_speaker_nor_replace_it(
    home, news, listen, heard, speaker, phone
):
    await listen(phone=phone.device_id)
    speaker.set_available(False)
    for title in "ABC":
        publish_alert(news, title)
    await home.poll()
    assert len(phone.pushes) == 3
    await home.clock.wait(1800)
    publish_alert(news, "A", "Extreme")
    publish_alert(news, "B", urgency="Immediate")
    await home.poll()
    assert phone.messages[3:] == ["A. Stay in"]
    withdraw(news, "A")
    await home.poll()
    speaker.set_available(True)
    assert sorted(await heard()) == ["B", "C"]


async def test_alerts_that_come_together_are_spoken_in_turn(home, news, listen, speaker, phone):
    await listen(phone=phone.device_id)
    for title in "ABC":
        publish_alert(news, title)
    await home.poll()
    for count in (1, 2, 3):
        assert len(speaker.spoken) == count
        await home.clock.wait(31)


async def test_the_all_clear_for_an_alert_that_ends_while_it_is_spoken(home, news, listen, heard):
    await listen(all_clear=True)
    publish_alert(news, "Gust")
    await home.poll()
    withdraw(news, "Gust")
    assert await heard() == ["Gust", ALL_CLEAR]


async def test_trying_it_reaches_the_phone_and_the_speaker(home, news, listen, heard, phone):
    publish_alert(news, "Storm")
    await home.poll()
    await listen(phone=phone.device_id)
    await home.call("replay", automation=AUTOMATION)
    assert (await heard(), phone.messages) == (["Storm"], ["Storm. Stay in"])


async def test_a_phone_that_is_gone_does_not_silence_it(home, news, listen, heard, phone):
    await listen(phone=phone.device_id)
    home.hass.services.async_remove("notify", "mobile_app_kim_s_phone")
    publish_alert(news, "Storm")
    assert await heard() == ["Storm"]


async def test_a_feed_whose_alerts_are_off(home, news, listen, heard):
    await home.call("update_feed", entity_id="event.news_item", alerts=False)
    await listen()
    publish_alert(news, "Drill", status="Test")
    publish_alert(news, "Storm")
    assert await heard() == ["Storm"]
    publish_alert(news, "Storm", "Extreme")
    assert await heard() == ["Storm"]


async def test_trying_it(home, news, listen, heard):
    await listen(all_clear=True)
    await run_actions(home)
    publish_alert(news, "Storm")
    assert await heard() == ["Storm"]
    publish_alert(news, "Drill", status="Test")
    publish_alert(news, "Fog", "Minor")
    await heard()
    await run_actions(home)
    await home.call("replay", automation=AUTOMATION)
    assert await heard() == ["Storm", "Storm"]
