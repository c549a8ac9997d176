"""No feed harms another, or a server that it leads to."""

import asyncio
import gc
import gzip
import tracemalloc

import pytest
from homeassistant.exceptions import ServiceValidationError

from .test_queue import HOUR, gaps


async def redirecting(home, internet, count):
    """Feeds on hosts of their own that lead to one host. Returns their ends."""
    ends = [internet.site(f"Feed {number}", host="end") for number in range(count)]
    for end in ends:
        start = internet.site()
        start.answer(302, Location=end.url)
        await home.add(start, fetches_per_day=1440)
    return ends


async def test_a_hold_applies_to_each_hop(home, internet, clock):
    ends = await redirecting(home, internet, 6)
    await clock.wait(70)
    since = clock.now
    for end in ends:
        end.answer(429, Retry_After="3600")
    await clock.wait(900)
    assert sum(one.at > since for end in ends for one in end.requests) == 1
    late = internet.site()
    late.answer(302, Location=internet.site(host="end").url)
    with pytest.raises(ServiceValidationError, match=r"end\.test has asked"):
        await home.add(late)


async def test_spacing_applies_to_each_hop(home, internet, clock):
    starts = [internet.site(f"Feed {number}") for number in range(40)]
    ends = [internet.site(host="end") for _ in starts]
    for start in starts:
        await home.add(start)
    for start, end in zip(starts, ends, strict=True):
        start.answer(302, Location=end.url)
    since = clock.now
    await clock.wait(2 * HOUR + 600)
    assert min(gaps(ends, since)) >= 5
    assert {len(end.requests) for end in ends} == {2}


async def test_a_hold_outlasts_a_clock_that_steps_back(home, news, clock):
    await home.add(news)
    news.answer(429, Retry_After="86400")
    await home.poll()
    clock.jump(-120)
    await clock.wait(23.9 * HOUR)
    assert len(news.requests) == 2
    await clock.wait(HOUR / 2)
    assert len(news.requests) == 3


async def test_slow_servers_never_hold_all_places(home, internet, news, clock):
    for number in range(24):
        await home.add(site := internet.site(f"Slow {number}"), fetches_per_day=1440)
        site.drips = True
        await clock.wait(1)
    await home.add(news, fetches_per_day=1440)
    await clock.wait(1200)
    assert len(news.requests) >= 20
    assert max(gaps([news], news.requests[0].at)) < 65


async def test_a_long_reading_lets_another_feed_go_first(home, internet, news):
    """Told by their order, with no timing: the long one is asked first."""
    long = internet.site("Long")
    await home.add(long, max_items=1)
    news.publish("Storm")
    long.publish(*map(str, range(1500)))
    await home.clock.wait(10)
    call = home.hass.services.async_call
    await call("feedwatch", "refresh", {}, True)
    while len(long.requests) < 2:  # noqa: ASYNC110 - time stands still
        await asyncio.sleep(0)
    for _ in range(50):
        await asyncio.sleep(0)
    await call("feedwatch", "add_feed", {"url": news.url}, True)
    await home.clock.settle()
    assert home.titles == ["Storm", "1499"]


async def test_a_refused_document_is_freed(home, news):
    news.answer(200, gzip.compress(bytes(33 * 2**20)), Content_Encoding="gzip")
    errors = []
    gc.collect()
    tracemalloc.start()
    try:
        for _ in range(2):
            with pytest.raises(ServiceValidationError, match="larger than") as caught:
                await home.add(news)
            errors.append(caught.value)  # As a trace or the log would.
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 5 * 2**20


async def test_any_error_is_a_failed_poll(home, news, monkeypatch, caplog):
    await home.add(news)
    news.publish("Fresh")
    with monkeypatch.context() as patch:
        patch.setattr("aiohttp.ClientSession.get", lambda *_, **__: 1 / 0)
        await home.poll()
    assert home.attributes("binary_sensor.news_problem")["reason"] == "unexpected"
    caplog.clear()
    await home.poll()
    assert (home.titles, home.state("binary_sensor.news_problem")) == (["Fresh"], "off")
