"""What becomes of imported feeds, which nobody has tried."""

from homeassistant.core import callback
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.device_registry import EVENT_DEVICE_REGISTRY_UPDATED

from ..flows.test_forms import LINK, only_feed
from .test_pages import USUAL, asked, at, dead, page_at


def listed(home):
    """The names in the repair, or None if there is none."""
    if (repair := home.repairs.get("import_failed")) is None:
        return None
    lines = repair.translation_placeholders["list"].splitlines()
    assert repair.translation_placeholders["count"] == str(len(lines))
    return [line.removeprefix("- ").partition("\\:")[0] for line in lines]


def broken(internet, *names, status=404):
    sites = [internet.site(name) for name in names]
    for site in sites:
        site.answer(status)
    return sites


async def test_one_repair_when_the_first_polls_are_done(home, internet, news, clock):
    news.hangs = True
    await home.import_sites(*broken(internet, "A", "B"), news)
    await clock.wait(10)
    assert listed(home) is None
    news.hangs = False
    await clock.wait(5)
    assert listed(home) == ["A", "B"]
    assert "404" in home.repairs["import_failed"].translation_placeholders["list"]
    news.answer(500)
    await home.poll()
    assert listed(home) == ["A", "B"]


async def test_the_repair_outlasts_restarts_and_shrinks(home, internet, news, clock):
    sites = broken(internet, "Deleted", "Mended", "Moved", "Renamed")
    deleted, _, moved, renamed = (
        a["device_id"] for a in (await home.import_sites(*sites))["added"]
    )
    await home.restart()
    await clock.wait(400)
    await home.restart()
    assert listed(home) == ["Deleted", "Mended", "Moved", "Renamed"]
    await home.call("remove_feed", device_id=deleted)
    await home.call("update_feed", device_id=moved, url=news.url)
    await home.call("update_feed", device_id=renamed, name="Other")
    assert listed(home) == ["Mended", "Other"]
    sites[1].answer()
    await home.poll()
    assert listed(home) == ["Other"]
    await home.set_disabled(True)
    home.hass.config_entries.async_remove_subentry(home.entry, list(home.entry.subentries)[-1])
    await home.set_disabled(False)
    assert listed(home) is None


async def test_a_paused_or_held_feed_does_not_hold_up_the_repair(home, internet, news, clock):
    first, second = internet.site("First", host="one"), internet.site("Second", host="one")
    first.answer(429, Retry_After="7200")
    news.hangs = True
    report = await home.import_sites(first, second, news, at(internet, "/a"), at(internet, "/b"))
    await home.call("update_feed", device_id=report["added"][-1]["device_id"], paused=True)
    news.hangs = False
    await clock.wait(10)
    assert listed(home) == ["First"]


async def test_an_ignored_repair_returns_with_the_next_import(home, internet, clock):
    await home.import_sites(*broken(internet, "A"))
    await clock.wait(5)
    ir.async_ignore_issue(home.hass, "feedwatch", "import_failed", True)
    await clock.wait(400)
    assert home.repairs["import_failed"].dismissed_version
    await home.import_sites(*broken(internet, "B"))
    await clock.wait(5)
    assert (listed(home), home.repairs["import_failed"].dismissed_version) == (["A", "B"], None)


async def test_a_page_becomes_its_feed(home, internet, clock):
    page, missing = page_at(internet, "/"), dead(internet, "/feed")
    feed = at(internet, "/feed.xml")
    await home.import_sites(page)
    await clock.wait(20)
    times = [site.requests[0].at for site in (page, *missing, feed)]
    assert [round((one - times[0]).total_seconds()) for one in times] == [0, 5, 10]
    assert (only_feed(home).data["url"], listed(home), home.titles) == (feed.url, None, [])
    await home.restart()
    feed.publish("Fresh")
    await clock.wait(3600)
    assert (home.titles, asked(page), asked(feed)) == (["Fresh"], 1, 2)


async def test_a_crash_before_the_new_address_is_stored(home, internet, news, clock):
    page = page_at(internet, "/", LINK.format(news))
    await home.import_sites(page)
    await clock.wait(20)
    data = {**only_feed(home).data, "url": page.url}
    await home.set_disabled(True)
    home.hass.config_entries.async_update_subentry(home.entry, only_feed(home), data=data)
    await home.set_disabled(False)
    news.publish("Fresh")
    await home.poll()
    assert (only_feed(home).data["url"], home.titles) == (news.url, ["Fresh"])


async def test_a_login_does_not_follow_to_another_server(home, internet, news, clock):
    page = page_at(internet, "/", LINK.format(news))
    page.url = page.url.replace("//", "//me:hush@")
    await home.import_sites(page)
    await clock.wait(20)
    await home.poll()
    assert ["Authorization" in one.headers for one in page.requests + news.requests] == [1, 0, 0]
    assert "password" not in only_feed(home).data


async def test_retries_do_not_guess_again(home, internet, clock):
    page, usual = page_at(internet, "/"), dead(internet, *USUAL)
    await home.import_sites(page)
    await clock.wait(800)
    assert (asked(page), asked(*usual), listed(home)) == (3, 5, ["News"])
    usual[0].answer()
    await home.poll()
    await clock.wait(10)
    assert (only_feed(home).data["url"], listed(home)) == (usual[0].url, None)


async def test_a_pages_feed_that_is_down_is_tried_again(home, internet, news, clock):
    news.answer(500)
    await home.import_sites(page_at(internet, "/", LINK.format(news)))
    await clock.wait(60)
    assert "500" in home.repairs["import_failed"].translation_placeholders["list"]
    news.answer()
    await clock.wait(400)
    assert (only_feed(home).data["url"], listed(home)) == (news.url, None)


async def test_a_page_whose_feed_is_there_already(home, internet, news, clock):
    await home.add(news)
    await home.import_sites(page_at(internet, "/", LINK.format(news)))
    await clock.wait(20)
    assert "already been added" in home.repairs["import_failed"].translation_placeholders["list"]
    news.publish("Fresh")
    await home.poll()
    assert (home.titles, asked(news)) == (["Fresh"], 2)


async def test_a_feed_that_has_worked_does_not_follow_an_error_page(home, internet, news, clock):
    await home.import_sites(news)
    await clock.wait(5)
    other = internet.site("Status")
    news.answer(200, LINK.format(other))
    await home.poll()
    assert (only_feed(home).data["url"], asked(other), listed(home)) == (news.url, 0, None)


async def test_only_the_imported_feeds_wait_for_the_end_of_an_import(home, internet, news, clock):
    await home.add(news, fetches_per_day=1440)
    sites = [internet.site(f"Site {number}") for number in range(40)]
    due = []

    @callback
    def note(_event):
        due.append((home.state("sensor.news_next_due_at"), sum(len(s.requests) for s in sites)))

    stop = home.hass.bus.async_listen(EVENT_DEVICE_REGISTRY_UPDATED, note)
    await home.import_sites(*sites)
    stop()
    assert set(due) == {("2027-03-26T11:01:00+00:00", 0)}
    await clock.wait(45)
    assert {len(site.requests) for site in sites} == {1}
