"""Feeds that are imported, moved, renamed and deleted."""

import pytest
from homeassistant.config_entries import ConfigEntryDisabler
from pytest_homeassistant_custom_component.common import MockConfigEntry

from ..actions.test_actions import refused
from ..polling.test_queue import HOUR, set_options
from ..test_repairs import fix

LOGIN = {"username": "me", "password": "hush", "headers": {"X-Key": "hush"}}


def in_feedreader(home, site):
    off = ConfigEntryDisabler.USER
    entry = MockConfigEntry(
        domain="feedreader", title="Theirs", data={"url": site.url}, disabled_by=off
    )
    entry.add_to_hass(home.hass)


@pytest.mark.parametrize("why", ["quiet hours", "server down", "login needed"])
async def test_what_is_published_between_import_and_first_poll(home, news, clock, why):
    if why == "quiet hours":
        await set_options(home, quiet_start="11:00:00", quiet_end="13:00:00")
    news.answer(500 if why == "server down" else None)
    news.password = "Basic bWU6aHVzaA==" if why == "login needed" else None
    (added,) = (await home.import_sites(news))["added"]
    await clock.wait(600)
    news.publish("Meanwhile")
    await home.restart()
    await home.call("update_feed", device_id=added["device_id"], max_items=5)
    news.answer()
    if why == "login needed":
        await fix(home, "feed_auth", {"username": "me", "password": "hush"})
    await clock.wait(HOUR)
    assert home.titles == ["Meanwhile"]


@pytest.mark.parametrize("status", [301, 302])
@pytest.mark.parametrize("how", ["import", "copy", "two that lead to a third"])
async def test_an_address_that_leads_to_a_feed_we_have(home, internet, news, clock, status, how):
    old = internet.site("Old address")
    old.answer(status, Location=news.url)
    if how == "two that lead to a third":
        first = internet.site("News")
        first.answer(302, Location=news.url)
        await home.import_sites(first, old)
    else:
        await home.add(news)
    if how == "import":
        await home.import_sites(old)
    elif how == "copy":
        in_feedreader(home, old)
        await home.reload()
        await fix(home, "copy_feedreader", {})
    await clock.wait(60)
    news.publish("Fresh")
    await home.restart()
    await clock.wait(4 * HOUR)
    assert (home.titles, len(old.requests)) == (["Fresh"], 5)
    assert "News" in home.repairs["feed_duplicate"].translation_placeholders["error"]

    await home.call("remove_feed", entity_id="event.news_item")
    news.publish("Later")
    await clock.wait(HOUR)
    assert (home.titles, home.repairs) == (["Fresh", "Later"], {})


async def test_a_temporary_redirect_to_a_feed_we_have_is_refused(home, internet, news):
    await home.add(news)
    (other := internet.site()).answer(302, Location=news.url)
    assert await refused(home, "add_feed", url=other.url) == "duplicate"


@pytest.mark.parametrize("how", ["moved", "deleted"])
async def test_the_offer_to_copy_stays_away(home, internet, news, how):
    in_feedreader(home, news)
    await home.reload()
    await fix(home, "copy_feedreader", {})
    if how == "moved":
        await home.call("update_feed", entity_id="event.theirs_item", url=internet.site().url)
    else:
        await home.call("remove_feed", entity_id="event.theirs_item")
    await home.restart()
    assert not home.repairs


@pytest.mark.parametrize(
    ("host", "given", "sent"), [("other", {}, False), ("other", LOGIN, True), ("host0", {}, True)]
)
async def test_credentials_stay_with_their_server(home, internet, news, host, given, sent):
    device_id = await home.add(news, **LOGIN)
    other = internet.site(host=host)
    await home.call("update_feed", device_id=device_id, url=other.url, **given)
    await home.poll()
    for request in other.requests:
        assert ("Authorization" in request.headers, "X-Key" in request.headers) == (sent, sent)
    assert len(other.requests) == 2


async def test_other_users_see_only_the_origin(home, internet):
    site = internet.site("Private", "Old", query="?key=hush")
    await home.add(site)
    for admin, url in ((True, site.url), (False, f"http://host0.test:{internet.port}")):
        found = await home.call("get_items", await home.user(admin=admin))
        assert found["items"][0]["feed_url"] == url


async def test_renaming_the_device_renames_the_feed(home, news):
    device_id = await home.add(news)
    home.devices.async_update_device(device_id, name_by_user="Mine")
    news.publish("Fresh")
    await home.poll()
    assert home.events["new_item"][0]["feed_name"] == "Mine"
    assert 'text="Mine"' in (await home.call("export_opml"))["opml"]
    await home.call("update_feed", device_id=device_id, name="Again")
    device = home.devices.async_get(device_id)
    assert (device.name_by_user or device.name) == "Again"


async def test_an_earlier_rename_of_the_device_changes_nothing(home, news):
    device_id = await home.add(news)
    await home.set_disabled(True)
    await home.stop()
    path = home.folder / ".storage" / "core.device_registry"
    path.write_text(path.read_text().replace('"name_by_user":null', '"name_by_user":"Mine"'))
    await home.start()
    await home.set_disabled(False)
    home.devices.async_update_device(device_id, labels={home.label("Daily")})
    assert (home.devices.async_get(device_id).name_by_user, home.names) == ("Mine", ["News"])


async def test_an_emptied_name_is_the_feeds_title(home, news):
    device_id = await home.add(news, name="Mine")
    await home.restart()
    await home.call("update_feed", device_id=device_id, name="")
    assert (home.names, len(news.requests)) == (["News"], 1)


@pytest.mark.parametrize("restart", [False, True])
async def test_a_feed_deleted_while_we_are_disabled_leaves_no_repair(home, news, restart):
    await home.add(news, max_items=1)
    news.publish(*map(str, range(2002)))
    await home.poll()
    news.answer(410)
    await home.poll()
    assert len(home.repairs) == 2
    await home.set_disabled(True)
    if restart:
        await home.restart()
    home.hass.config_entries.async_remove_subentry(home.entry, *home.entry.subentries)
    assert restart or not home.repairs
    await home.set_disabled(False)
    assert not home.repairs


async def test_counts_have_no_unit_that_would_read_1_items(home, news):
    await home.add(news, existing_items="newest")
    counts = [one for one in home.hass.states.async_all("sensor") if one.state == "1"]
    assert len(counts) == 5
    assert not any(one.attributes.get("unit_of_measurement") for one in counts)
