"""The main job: each new item once, on a schedule that survives restarts."""

import json
from datetime import timedelta

import pytest
from homeassistant.helpers import entity_registry as er

HOUR = 3600


async def test_a_new_item_fires_one_event_with_every_key(home, news, clock):
    device_id = await home.add(news)
    await clock.wait(60)
    picture = "<enclosure url='/a.jpg' type='image/jpeg' length='5'/><category>Local</category>"
    news.publish("Fresh", text="<p>Hello <b>world</b></p>", more=picture)
    await clock.wait(2 * HOUR)

    (item,) = home.events["new_item"]
    image = news.url.replace("0.xml", "a.jpg")
    assert item == {
        "key": item["key"],
        "title": "Fresh",
        "summary": "Hello world",
        "content": "Hello world",
        "author": "",
        "categories": ["Local"],
        "link": "https://example.org/Fresh",
        "image": image,
        "audio": None,
        "duration": None,
        "links": [],
        "active": True,
        "enclosures": [{"url": image, "type": "image/jpeg", "length": 5}],
        "published": "2027-03-26T11:00:59+00:00",
        "updated": None,
        "latitude": None,
        "longitude": None,
        "price": None,
        "currency": None,
        "distance_km": None,
        "alert": None,
        "fields": {},
        "feed_name": "News",
        "feed_url": news.url,
        "device_id": device_id,
    }
    assert home.events["new_batch"] == [
        {
            "feed_name": "News",
            "feed_url": news.url,
            "device_id": device_id,
            "count": 1,
            "items": [{"key": item["key"], "title": "Fresh", "link": item["link"]}],
        }
    ]
    assert news.seconds() == [0, HOUR, 2 * HOUR]


@pytest.mark.parametrize(
    ("existing", "titles"), [(None, ["Old 2"]), ("none", []), ("all", ["Old 1", "Old 2"])]
)
async def test_adding_costs_one_request(home, news, clock, existing, titles):
    await home.add(news, existing_items=existing)
    await clock.wait(600)
    assert (home.titles, len(news.requests)) == (titles, 1)
    assert home.attributes("event.news_item").get("title") == (titles[-1] if titles else None)


async def test_a_feed_that_was_empty_is_polled_on(home, internet, clock):
    alerts = internet.site("Alerts")
    await home.add(alerts)
    assert home.state("sensor.alerts_latest") == "unknown"
    await home.restart()
    alerts.publish("Storm")
    await clock.wait(HOUR)
    assert home.titles == ["Storm"]


@pytest.mark.parametrize("how", ["restart", "cut_power", "reload"])
async def test_starting_again_makes_no_request_and_repeats_nothing(home, news, clock, how):
    await home.add(news, max_items=2)
    news.publish("A", "B", "C")
    await clock.wait(HOUR + 0.5)
    names = ("next_due_at", "new_items", "total_items", "backlog", "unread", "latest")
    before = [home.state(f"sensor.news_{name}") for name in names]
    assert before == ["2027-03-26T13:00:00+00:00", "2", "2", "1", "3", "C"]

    if how == "reload":
        await home.hass.config_entries.async_reload(home.entry.entry_id)
    else:
        await getattr(home, how)()
    assert [home.state(f"sensor.news_{name}") for name in names] == before
    await clock.wait(HOUR + 60)
    assert home.titles == ["B", "C", "A"]
    assert news.seconds() == [0, HOUR, 2 * HOUR]


async def test_what_was_published_during_downtime_waits_for_the_start(home, news, clock):
    await home.add(news)
    await home.stop()
    news.publish("While down")
    clock.jump(5 * HOUR)
    await home.start(finish=False)
    await clock.wait(120)
    assert len(news.requests) == 1
    await home.hass.async_start()
    await clock.settle()
    assert home.titles == ["While down"]


async def test_a_poll_that_a_stop_cut_short_is_tried_again(home, news, clock):
    await home.add(news)
    news.publish("Fresh")
    news.hangs = True
    await clock.wait(HOUR + 5)
    await home.restart()
    news.hangs = False
    await clock.wait(600)
    assert news.seconds() == [0, HOUR, HOUR + 360]
    assert home.titles == ["Fresh"]


@pytest.mark.parametrize("jump", [10 * HOUR, -10 * HOUR])
async def test_a_jump_of_the_clock_costs_one_poll(home, news, clock, jump):
    await home.add(news)
    clock.jump(jump)
    await clock.wait(600)
    assert len(news.requests) == 2
    due = news.requests[1].at + timedelta(hours=1)
    assert home.state("sensor.news_next_due_at") == due.isoformat(timespec="seconds")


async def test_polls_go_on_with_every_entity_disabled(home, news, clock):
    await home.add(news)
    for entity_id in list(home.entities.entities):
        home.entities.async_update_entity(entity_id, disabled_by=er.RegistryEntryDisabler.USER)
    await home.restart()
    news.publish("Fresh")
    await clock.wait(HOUR)
    assert home.titles == ["Fresh"]


async def test_an_idle_tick_writes_no_state_and_no_file(home, news, clock):
    await home.add(news)
    await clock.wait(120)
    files, states = home.written(), [one.last_reported for one in home.hass.states.async_all()]
    await clock.wait(600)
    assert home.written() == files
    assert [one.last_reported for one in home.hass.states.async_all()] == states


@pytest.mark.parametrize("etag", [True, False])
async def test_an_unchanged_feed_leaves_the_database_alone(home, news, clock, etag):
    news.etag = etag
    await home.add(news)
    name = "feedwatch.db-wal"
    before = home.written()[name]
    await clock.wait(HOUR + 120)
    assert home.written()[name] == before
    assert ("If-None-Match" in news.requests[1].headers) is etag


async def test_conditional_requests_can_be_turned_off(home, news):
    await home.add(news, conditional_requests=False)
    await home.poll()
    assert "If-None-Match" not in news.requests[1].headers


@pytest.mark.parametrize("server", ["not modified", "same body", "dropped", "down", "gone"])
async def test_the_backlog_arrives_a_batch_a_period(home, news, clock, server):
    news.etag = server != "same body"
    await home.add(news, max_items=2, fetches_per_day=48)
    news.publish(*"ABCDE")
    await clock.wait(1800)
    if server == "dropped":
        news.clear()
    news.answer({"down": 500, "gone": 410}.get(server))
    counts = []
    for _ in range(3):
        counts.append(len(home.titles))
        await clock.wait(1800)
    assert counts == [2, 4, 5]
    assert home.titles == list("DEBCA")
    if server == "gone":
        assert len(news.requests) == 3


async def test_a_failure_and_its_end_are_logged_once(home, internet, clock, caplog):
    site = internet.site("News", "Old", query="?token=hush")
    await home.add(site)
    site.answer(500)
    await clock.wait(HOUR + 800)
    assert site.seconds() == [0, HOUR, HOUR + 360, HOUR + 720]
    assert home.state("binary_sensor.news_problem") == "on"
    assert home.attributes("binary_sensor.news_problem")["message"].endswith("(HTTP 500)")
    assert home.state("sensor.news_latest") == "Old"
    assert home.state("sensor.news_next_due_at") == "2027-03-26T12:18:00+00:00"
    assert home.state("sensor.feedwatch_failing_feeds") == "1"

    site.answer()
    await clock.wait(2 * HOUR)
    assert home.state("binary_sensor.news_problem") == "off"
    assert caplog.text.count("Cannot poll News") == caplog.text.count("News works again") == 1
    assert "hush" not in caplog.text


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("<html><body>Maintenance</body></html>", "not_a_feed"),
        ("", "not_a_feed"),
        (bytes(range(256)), "not_a_feed"),
        (f"<rss><channel><item>{'<a>' * 300}{'</a>' * 300}</item></channel></rss>", "too_deep"),
    ],
    ids=["page", "nothing", "binary", "deep"],
)
async def test_a_bad_answer_loses_nothing(home, news, body, reason):
    await home.add(news)
    news.publish("Fresh")
    news.answer(200, body)
    await home.poll()
    assert home.attributes("binary_sensor.news_problem")["reason"] == reason
    news.answer()
    await home.poll()
    assert home.titles == ["Fresh"]


async def test_the_rest_of_a_cut_off_answer_is_asked_for_again(home, news):
    await home.add(news)
    news.publish("A", "B")
    start = f"<rss version='2.0'><channel><title>News</title>{news.items['B']}<item><title>A"
    news.answer(200, start, "application/rss+xml", ETag=news.tag)
    await home.poll()
    news.answer()
    await home.poll()
    assert home.titles == ["B", "A"]


async def test_a_new_validator_for_the_same_body_is_sent_back(home, news):
    body = "<rss version='2.0'><channel><title>News</title></channel></rss>"
    for etag in ('"a"', '"b"', '"c"'):
        news.answer(200, body, "application/rss+xml", ETag=etag, Set_Cookie="id=1")
        await (home.clock.skip(hours=2) if news.requests else home.add(news, fetches_per_day=12))
    assert [one.headers.get("If-None-Match") for one in news.requests] == [None, '"a"', '"b"']
    assert "Cookie" not in news.requests[-1].headers
    assert news.requests[-1].headers["User-Agent"].startswith("Feedwatch/")


async def test_an_edit_is_an_update_once(home, news):
    await home.add(news)
    news.publish("Corrected", guid="Old 2")
    await home.poll()
    await home.cut_power()
    await home.poll()
    assert [item["title"] for item in home.events["item_updated"]] == ["Corrected"]
    assert (home.titles, home.state("sensor.news_latest")) == ([], "Corrected")


async def test_the_event_entity_changes_once_for_each_item(home, news, clock):
    await home.add(news)
    trigger = {"trigger": "state", "entity_id": "event.news_item", "to": None}
    record = {
        "action": "test.record",
        "data": {"message": "{{ trigger.to_state.attributes.title }}"},
    }
    await home.automate({"mode": "queued", "triggers": trigger, "actions": record})
    news.publish("A", "B", "C")
    await home.poll()
    assert home.recorded == ["A", "B", "C"]


async def test_events_and_states_stay_within_the_recorders_limits(home, news):
    await home.add(news, max_items=100)
    fields = "".join(f"<cap:f{n}>{'語' * 3000}</cap:f{n}>" for n in range(30))
    files = "".join(f"<enclosure url='/{n}{'x' * 3000}.jpg' type='image/jpeg'/>" for n in range(20))
    news.publish(*(f"{n} {'語' * 400}" for n in range(60)))
    news.publish("Huge " * 200, text="😀" * 9000, more=fields + files, age=-5)
    await home.poll()

    assert len(home.titles) == 61
    (batch,) = home.events["new_batch"]
    for data in (*home.events["new_item"], batch):
        assert len(json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()) < 2**15
    assert batch["count"] == 61 > len(batch["items"]) > 0
    assert batch["items"][-1]["title"].startswith("Huge")
    assert home.state("sensor.news_latest").startswith("Huge")


async def test_new_items_today_survives_a_restart_and_ends_at_local_midnight(home, news, clock):
    await home.add(news, existing_items="all")
    await home.restart(down=12 * HOUR - 100)
    assert home.state("sensor.feedwatch_new_items_today") == "2"
    await clock.wait(150)
    assert home.state("sensor.feedwatch_new_items_today") == "0"


@pytest.mark.parametrize("how", ["add", "import"])
async def test_a_long_feed_announces_nothing_old_when_it_is_read_again(home, news, how):
    news.publish(*map(str, range(300)), age=-400)
    if how == "add":
        await home.add(news)
    else:
        await home.call(
            "import_opml", opml=f"<opml><body><outline xmlUrl='{news.url}'/></body></opml>"
        )
    (feed,) = (await home.call("get_feeds"))["feeds"]
    assert len((await home.call("get_items", limit=1000))["items"]) == 302
    await home.call("update_feed", device_id=feed["device_id"], exclude="advert")
    news.publish("Fresh")
    await home.poll()
    assert (home.titles, home.events["item_updated"]) == (["Fresh"], [])
