"""Fair under load, polite to servers, quiet when asked."""

from datetime import timedelta
from email.utils import format_datetime
from itertools import pairwise

import pytest
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import device_registry as dr

HOUR = 3600


def gaps(sites, since):
    times = sorted(one.at for site in sites for one in site.requests if one.at >= since)
    return [(b - a).total_seconds() for a, b in pairwise(times)]


async def set_options(home, **options):
    flows = home.hass.config_entries.options
    form = await flows.async_init(home.entry.entry_id)
    return await home.clock.finish(flows.async_configure(form["flow_id"], options))


async def feeds(home):
    return (await home.call("get_feeds"))["feeds"]


async def test_overdue_feeds_go_one_a_second_and_five_seconds_apart_a_host(home, internet, clock):
    sites = [internet.site(f"Feed {n}", host=f"host{n // 4}") for n in range(40)]
    for site in sites:
        await home.add(site)
        await clock.wait(1)
    await home.restart(down=5 * HOUR)
    started = clock.now
    await clock.wait(0.5)
    order = await feeds(home)
    await clock.wait(31)
    assert float(home.state("sensor.feedwatch_queue_delay")) > 0
    await clock.wait(90)

    assert len(gaps(sites, started)) == 39
    assert min(gaps(sites, started)) >= 1
    assert min(min(gaps(sites[n : n + 4], started)) for n in range(0, 40, 4)) >= 5
    polled = [site.title for site in sorted(sites, key=lambda site: site.requests[-1].at)]
    assert polled[0] == "Feed 0"
    assert [one["name"] for one in order] == polled[1:] + polled[:1]
    assert home.state("sensor.feedwatch_queue_delay") == "0"
    assert home.state("sensor.feedwatch_next_due_at") == (await feeds(home))[0]["next_due_at"]


async def test_once_a_minute_beside_a_server_that_hangs(home, internet, news, clock):
    slow = [internet.site(f"Slow {n}", host="slow") for n in range(10)]
    for site in slow:
        await home.add(site, fetches_per_day=1440)
        site.hangs = True
    await clock.wait(2)
    await home.add(news, fetches_per_day=1440)
    await clock.wait(610)
    assert news.seconds() == list(range(0, 601, 60))
    assert home.attributes("binary_sensor.slow_0_problem")["reason"] == "timeout"


@pytest.mark.parametrize(
    ("status", "header", "held"),
    [(429, "7200", 7200), (503, "date", 7200), (429, "999999", 86400), (429, None, 60)],
)
async def test_a_hold_covers_the_host_and_a_restart(home, internet, clock, status, header, held):
    first, second = (internet.site(name, host="busy") for name in ("First", "Second"))
    device_id = await home.add(first)
    await home.add(second, fetches_per_day=1440)
    await clock.wait(30)
    until = clock.now + timedelta(seconds=held)
    value = format_datetime(until, usegmt=True) if header == "date" else header
    first.answer(status, **{"Retry_After": value} if header else {})
    await home.call("refresh", device_id=device_id)
    first.answer()
    await home.restart()

    assert home.state("sensor.second_next_due_at") >= until.isoformat(timespec="seconds")
    local = (until + timedelta(hours=1)).strftime("%Y-%m-%d %H:%M:%S")
    with pytest.raises(ServiceValidationError, match=f"busy.test .* until {local}"):
        await home.call("button.press", entity_id="button.second_refresh")
    with pytest.raises(ServiceValidationError, match="no requests until"):
        await home.add(internet.site(host="busy"))
    await clock.wait(held - 11)
    assert (len(first.requests), len(second.requests)) == (2, 1)
    await clock.wait(10)
    assert len(second.requests) == 2


async def test_a_refresh_of_all_goes_on_past_a_held_host(home, internet, news, caplog):
    busy = internet.site("Busy")
    await home.add(busy)
    await home.add(news)
    busy.answer(429, Retry_After="600")
    await home.poll()
    with pytest.raises(ServiceValidationError):
        await home.poll()
    await home.call("homeassistant.update_entity", entity_id="sensor.busy_latest")
    assert (len(busy.requests), len(news.requests)) == (2, 3)
    assert "Cannot refresh Busy: The server host1.test has asked" in caplog.text


@pytest.mark.parametrize("revival", ["refresh", "new address"])
async def test_410_stops_a_feed_until_it_is_revived(home, internet, news, clock, revival):
    device_id = await home.add(news)
    news.answer(410)
    await clock.wait(HOUR)
    await home.restart()
    await clock.wait(5 * HOUR)
    assert (len(news.requests), list(home.repairs)) == (2, ["feed_gone"])
    assert home.state("sensor.news_next_due_at") == "unknown"

    if revival == "refresh":
        news.answer()
        await home.poll()
    else:
        news = internet.site()
        await home.call("update_feed", device_id=device_id, url=news.url)
    news.publish("Back")
    await clock.wait(HOUR)
    assert (home.titles, home.repairs) == (["Back"], {})


async def test_404_for_a_day_raises_a_repair_but_stops_nothing(home, news, clock):
    await home.add(news)
    news.answer(404)
    await clock.wait(24 * HOUR)
    assert not home.repairs
    await clock.wait(2 * HOUR)
    assert list(home.repairs) == ["feed_failing"]
    assert news.seconds()[-1] - news.seconds()[-2] == HOUR
    news.answer()
    await clock.wait(HOUR)
    assert not home.repairs


@pytest.mark.parametrize("status", [301, 308])
async def test_three_permanent_redirects_in_a_row_move_a_feed(home, internet, news, status):
    await home.add(news)
    moved = internet.site("News", "Old 1", "Old 2", "Fresh")
    news.answer(status, Location=moved.url)
    addresses = []
    for _ in range(3):
        await home.poll()
        addresses.append((await feeds(home))[0]["url"])
    assert addresses == [news.url, news.url, moved.url]
    await home.cut_power()
    moved.clear()
    moved.publish("All new")
    await home.poll()
    assert (home.titles, len(news.requests)) == (["Fresh", "All new"], 4)


@pytest.mark.parametrize("why", ["temporary", "credentials", "no feed", "taken"])
async def test_redirects_that_move_nothing(home, internet, news, why):
    device_id = await home.add(news, password="hush" if why == "credentials" else None)
    other = internet.site("Other")
    if why == "taken":
        await home.add(other)
    other.answer(200 if why == "no feed" else None, "<html></html>")
    news.answer(302 if why == "temporary" else 301, Location=other.url)
    for _ in range(4):
        await home.poll()
    assert (await home.call("get_feeds", device_id=device_id))["feeds"][0]["url"] == news.url
    assert not any("Authorization" in one.headers for one in other.requests)


async def test_no_move_from_https_to_http(home, internet, news):
    secure = internet.site("Secure")
    secure.url = await internet.secured(secure)
    await home.add(secure, verify_ssl=False)
    secure.answer(301, Location=news.url)
    for _ in range(4):
        await home.poll()
    assert ((await feeds(home))[0]["url"], len(news.requests)) == (secure.url, 4)


async def test_quiet_hours_for_all_for_one_and_for_none(home, internet, clock):
    sites = [internet.site(name) for name in ("A", "B", "Own", "Alerts")]
    own = {"quiet_start": "13:30", "quiet_end": "14:30"}
    for site, settings in zip(sites, ({}, {}, own, {"ignore_quiet_hours": True}), strict=True):
        await home.add(site, **settings)
        await clock.wait(10)
    await set_options(home, quiet_start="12:30:00", quiet_end="15:00:00")
    assert home.state("sensor.a_next_due_at") == "2027-03-26T14:00:00+00:00"
    await clock.wait(3.2 * HOUR)
    assert [[one.at.strftime("%H:%M") for one in site.requests[1:]] for site in sites] == [
        ["14:00"],
        ["14:02"],
        ["12:00", "13:30"],
        ["12:00", "13:00", "14:00"],
    ]


async def test_quiet_hours_end_on_time_when_the_clocks_go_forward(home, news, clock):
    await home.restart(down=33.5 * HOUR)
    await home.add(news, quiet_start="22:00", quiet_end="07:00")
    assert home.state("sensor.news_next_due_at") == "2027-03-28T05:00:00+00:00"
    await clock.wait(9 * HOUR)
    assert news.seconds() == [0, 8.5 * HOUR]


async def test_quiet_hours_follow_the_time_zone_and_yield_to_a_refresh(home, news):
    await set_options(home, quiet_start="11:00:00", quiet_end="15:00:00")
    await home.add(news)
    await home.poll()
    assert len(news.requests) == 2
    await home.hass.config.async_update(time_zone="Asia/Tokyo")
    assert home.state("sensor.news_next_due_at") == "2027-03-26T12:00:10+00:00"


async def test_half_of_the_quiet_hours_is_refused(home):
    assert (await set_options(home, quiet_end="07:00:00"))["errors"] == {
        "base": "invalid_quiet_hours"
    }


async def test_all_ways_to_refresh_share_a_request_within_ten_seconds(home, news, clock):
    await home.add(news)
    ways = [
        ("refresh", {}),
        ("button.press", {"entity_id": "button.news_refresh"}),
        ("homeassistant.update_entity", {"entity_id": "sensor.news_latest"}),
    ]
    for pause in (20, 3):
        await clock.wait(20)
        for action, data in ways:
            await home.call(action, **data)
            await clock.wait(pause)
    assert news.seconds() == [0, 20, 40, 60, 100]


async def test_a_refresh_that_waits_survives_a_restart(home, news, clock):
    await home.add(news)
    await home.call("refresh")
    await home.restart()
    assert news.seconds() == [0, 10]


async def test_the_polling_switch_pauses_also_across_a_restart(home, news, clock):
    await home.add(news)
    for name in ("switch.news_polling", "sensor.news_last_poll_at"):
        assert home.hass.states.get(name) is None
        home.entities.async_update_entity(name, disabled_by=None)
    await home.restart()
    await home.call("switch.turn_off", entity_id="switch.news_polling")
    await home.cut_power()
    await clock.wait(3 * HOUR)
    assert (home.state("switch.news_polling"), len(news.requests)) == ("off", 1)
    assert home.state("sensor.news_last_poll_at") == "2027-03-26T11:00:00+00:00"
    await home.poll()
    await clock.wait(2 * HOUR)
    assert len(news.requests) == 2
    await home.call("switch.turn_on", entity_id="switch.news_polling")
    assert (home.state("switch.news_polling"), len(news.requests)) == ("on", 3)


async def test_disabling_the_device_pauses(home, news, clock):
    device_id = await home.add(news)
    home.devices.async_update_device(device_id, disabled_by=dr.DeviceEntryDisabler.USER)
    await clock.wait(3 * HOUR)
    assert len(news.requests) == 1
    home.devices.async_update_device(device_id, disabled_by=None)
    await clock.wait(5)
    assert len(news.requests) == 2
