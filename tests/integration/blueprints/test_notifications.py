"""The blueprints that send to a phone."""

import pytest

from ..household import Phone, publish_alert, set_up
from .conftest import AUTOMATION, run_actions

HOUR = 3600
PUSH_BYTES = 4096
# Home Assistant would read each of these as something other than text.
TITLES = ["3.10", "None", "+1", "1.", "True", "...", "[1,2]", "{'a':1}", "b'x'", "{{ 6 * 7 }}"]


def publish_without_links(site, *titles):
    site.publish(*titles)
    for title in titles:
        start, _, rest = site.items[title].partition("<link>")
        site.items[title] = start + rest.partition("</link>")[2]


async def test_a_push_has_its_picture_and_link(home, news, use, phone):
    await use("phone_notification", phone=phone.device_id)
    picture = "<enclosure url='https://example.org/a.png' type='image/png'/>"
    news.publish("Storm", "3.10", more=picture)
    await home.poll()
    for push, slug in zip(phone.pushes, ("Storm", "310"), strict=True):
        assert (push["title"], push["data"]["image"]) == ("News", "https://example.org/a.png")
        assert push["data"]["url"] == push["data"]["clickAction"] == f"https://example.org/{slug}"


@pytest.mark.parametrize("feed_name", ["News", "2.50"])
@pytest.mark.parametrize("name", ["phone_notification", "hold_until"])
async def test_text_stays_text(home, news, use, phone, clock, name, feed_name):
    await home.call("update_feed", entity_id="event.news_item", name=feed_name, max_items=20)
    inputs = {"notify_target": phone.target} if name == "hold_until" else {"phone": phone.device_id}
    await use(name, **inputs)
    publish_without_links(news, *TITLES, "command_dnd", "TTS")
    await home.poll()
    await clock.wait(20)
    assert phone.messages == [*TITLES, "“command_dnd”", "“TTS”"]
    assert {one["title"] for one in phone.pushes} == {feed_name}


async def test_only_the_chosen_phone_whatever_it_is_called(
    home, internet, connect, news, use, phone
):
    other = await Phone.register(home, internet, await connect(), "Tablet")
    home.devices.async_update_device(phone.device_id, name_by_user="Tablet")
    await use("phone_notification", phone=phone.device_id)
    news.publish("Storm", "3.10")
    await home.poll()
    assert (phone.messages, other.messages) == (["Storm", "3.10"], [])


@pytest.mark.parametrize(("skip", "pushes"), [(False, 2), (True, 1)])
async def test_one_story_in_two_feeds(home, internet, news, use, phone, skip, pushes):
    await home.add(other := internet.site("Other"))
    await use("phone_notification", phone=phone.device_id, skip_duplicates=skip)
    for site in (news, other):
        site.publish("Storm")
    await home.poll()
    assert phone.messages == ["Storm"] * pushes
    assert len({push["data"]["tag"] for push in phone.pushes}) == pushes


@pytest.mark.parametrize("name", ["phone_notification", "hold_until"])
async def test_trying_it_takes_the_newest_item(home, use, phone, clock, name):
    inputs = {"notify_target": phone.target} if name == "hold_until" else {"phone": phone.device_id}
    await use(name, **inputs)
    await run_actions(home)
    await home.call("replay", automation=AUTOMATION)
    await clock.wait(5)
    assert [one[:5] for one in phone.messages] == ["Old 2", "Old 2"]


async def test_trying_it_with_no_item_says_so(home, internet, use, phone, caplog):
    empty = await home.add(internet.site("Empty"))
    await use("phone_notification", phone=phone.device_id, feeds={"device_id": empty})
    await run_actions(home)
    assert phone.messages == []
    assert "The feeds keep no item yet" in caplog.text


async def test_the_nights_items_wait_across_restarts(home, news, use, clock):
    await use("hold_until", notify_action="test.record", hold_from="22:00:00")
    news.publish("By day")
    await home.poll()
    await home.restart(down=11 * HOUR)
    news.publish("First", "Second")
    await home.poll()
    await home.restart(down=7 * HOUR)
    assert len(home.recorded) == 1
    await clock.wait(HOUR)
    assert home.recorded == [
        f"{title} https://example.org/{title.replace(' ', '')}"
        for title in ("By day", "First", "Second")
    ]


async def test_a_held_push_that_fails_is_sent_again(home, news, use, phone, clock):
    await use("hold_until", notify_target=phone.target)
    phone.server.answer(500, "{}", "application/json")
    news.publish("Storm")
    await home.poll()
    assert home.events["delivery_sent"] == []
    phone.server.answer(201, "{}", "application/json")
    await clock.wait(90)
    assert (len(phone.pushes), len(home.events["delivery_sent"])) == (2, 1)


async def test_a_digest_holds_each_story_of_the_day_once(home, internet, news, use, phone, clock):
    clock.jump(48 * HOUR)
    await home.add(other := internet.site("Other"))
    await use("daily_digest", notify_target=phone.target, time="13:30:00")
    news.publish("Back-dated", age=90 * HOUR)
    news.publish("Fresh")
    other.publish("Fresh", age=60)
    await home.poll()
    await clock.wait(HOUR)
    assert phone.pushes[0]["title"] == "Your feeds today"
    assert phone.messages == [
        "• Fresh (News) https://example.org/Fresh\n"
        "• Back-dated (News) https://example.org/Backdated"
    ]
    clock.jump(23 * HOUR)
    await clock.wait(2 * HOUR)
    assert len(phone.pushes) == 1
    await run_actions(home)
    assert phone.messages[1].startswith("• Fresh")


@pytest.mark.parametrize("words", ["A headline of the usual length", '"東京" の天気' * 20])
async def test_a_digest_fits_a_push_and_counts_the_rest(home, news, use, phone, words):
    await use("daily_digest", notify_target=phone.target)
    news.publish(*(f"{number} {words}" for number in range(118)))
    await home.poll()
    await run_actions(home)
    *lines, last = phone.messages[0].splitlines()
    assert lines[0].startswith("• 117 ")
    assert last == f"and {120 - len(lines)} more"
    assert PUSH_BYTES / 2 < len(phone.server.requests[0].body.encode()) < PUSH_BYTES - 500


@pytest.mark.parametrize(("items", "last"), [(3, "Noch 3"), (1100, "Noch 998+")])
async def test_a_digest_counts_what_is_past_its_limit(home, internet, use, phone, items, last):
    await home.add(internet.site("Many", *(f"Item {number}" for number in range(items))))
    await use("daily_digest", notify_target=phone.target, limit=2.0, more="Noch N")
    await run_actions(home)
    assert phone.messages[0].splitlines()[2:] == [last]


async def test_a_digest_whose_push_fails_is_sent_again(home, use, phone, clock):
    await use("daily_digest", notify_target=phone.target)
    phone.server.answer(500, "{}", "application/json")
    await run_actions(home)
    phone.server.answer(201, "{}", "application/json")
    await clock.wait(90)
    assert (len(phone.pushes), len(home.events["delivery_sent"])) == (2, 1)


@pytest.mark.parametrize("inputs", [{}, {"notify_target": {"entity_id": []}}])
@pytest.mark.parametrize("name", ["daily_digest", "hold_until"])
async def test_with_no_recipient_it_goes_to_the_notifications(home, news, use, name, inputs):
    await set_up(home, "persistent_notification")
    news.publish("![a](//b.test/c) <img>")
    await home.poll()
    await use(name, **inputs)
    await run_actions(home)
    (notification,) = home.hass.data["persistent_notification"].values()
    assert r"!\[a](//b.test/c) \<img>" in notification["message"]


async def test_a_digest_names_no_drill_and_no_alert_that_is_over(home, news, use, phone, clock):
    clock.jump(48 * HOUR)
    await use("daily_digest", notify_target=phone.target, time="13:30:00")
    publish_alert(news, "Drill", status="Exercise")
    publish_alert(news, "Over", expires="2027-03-26T09:00:00+01:00")
    await home.poll()
    await clock.wait(HOUR)
    assert phone.messages == []
    publish_alert(news, "Storm")
    await home.poll()
    await run_actions(home)
    assert phone.messages == ["• Storm (News) https://example.org/Storm"]
