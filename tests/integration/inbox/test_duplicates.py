"""One story in several feeds."""

import pytest

from ..actions.test_actions import items
from .test_triggers import NEW_ITEM, record, slow

ONCE = {"options": {"skip_duplicates": True}}


def tell(site, title, link):
    site.items[title] = (
        f"<item><guid>{title}</guid><title>{title}</title><link>{link}</link></item>"
    )
    site.publish()


@pytest.fixture
async def sites(home, internet):
    sites = [internet.site(name) for name in ("One", "Two", "Three")]
    for site in sites:
        await home.add(site)
    await home.automate(slow(NEW_ITEM | ONCE, seconds=0))
    return sites


async def test_a_trigger_takes_a_story_once_in_seven_days(home, sites):
    tell(sites[0], "First", "https://www.example.org/story/?utm_source=a")
    await home.poll()
    await home.restart(down=6 * 86400)
    tell(sites[1], "Second", "http://example.org/story")
    await home.poll()
    await home.restart(down=2 * 86400)
    tell(sites[2], "Third", "http://example.org/story")
    await home.poll()
    assert (home.recorded, len(home.titles)) == (["First", "Third"], 3)


@pytest.mark.parametrize("link", ["", "https://example.org/", "https://example.org/status"])
async def test_what_identifies_no_story(home, sites, link):
    tell(sites[0], "A", link)
    if "status" in link:
        tell(sites[0], "B", link)
    tell(sites[1], "C", link)
    await home.poll()
    assert sorted(home.recorded) == sorted(home.titles)
    assert len(await items(home, skip_duplicates=True)) == len(home.titles) > 1


async def test_a_story_that_the_trigger_did_not_take_counts_for_nothing(home, sites):
    options = {"options": {"skip_duplicates": True, "include": "storm"}}
    await home.automate(slow(NEW_ITEM | options, seconds=0))
    for site, title in zip(sites, ("Weather", "Storm 1", "Storm 2"), strict=True):
        tell(site, title, "https://example.org/story")
        await home.poll()
    assert home.recorded == ["Storm 1"]


async def test_the_memory_outlasts_an_edit_and_a_replay_adds_nothing(home, sites):
    tell(sites[0], "First", "https://example.org/story")
    await home.poll()
    options = {"options": {"skip_duplicates": True, "exclude": "advert"}}
    await home.automate(slow(NEW_ITEM | options, seconds=0))
    tell(sites[1], "Second", "https://example.org/story")
    await home.poll()
    await home.call("replay", automation="automation.slow")
    assert (home.recorded, home.rows("stories")) == (["First", "Second"], 1)


async def test_a_batch_is_without_them(home, sites):
    titles = record("trigger.batch['items'] | map(attribute='title') | sort | join")
    await home.automate(slow({"trigger": "feedwatch.new_batch"} | ONCE, seconds=0, first=titles))
    for site, names in zip(sites, ("AB", "bC", "a"), strict=True):
        for name in names:
            tell(site, name, f"https://example.org/{name.lower()}")
        await home.poll()
    assert home.recorded == ["AB", "C"]


async def test_a_list_shows_it_once_and_it_is_marked_together(home, sites):
    for site, title in zip(sites[:2], ("First", "Second"), strict=True):
        tell(site, title, "https://example.org/story")
        await home.poll()
    (shown,) = (await home.call("get_items", skip_duplicates=True))["items"]
    this = {"device_id": shown["device_id"], "keys": shown["key"]}
    await home.call("mark_read", **this)
    assert await items(home, unread_only=True) == ["First"]
    await home.call("mark_read", **this, with_duplicates=True)
    assert (await items(home, unread_only=True), home.state("sensor.one_unread")) == ([], "0")


@pytest.mark.parametrize("targets", ["a feed each", "all feeds"])
async def test_the_triggers_of_an_automation_take_a_story_once(home, sites, targets):
    feeds = (await home.call("get_feeds"))["feeds"]
    each = [{"target": {"device_id": feed["device_id"]}} for feed in feeds]
    triggers = [NEW_ITEM | ONCE | (target if targets == "a feed each" else {}) for target in each]
    await home.automate(slow(triggers, seconds=0))
    for site in sites:
        tell(site, site.title, "https://example.org/story")
    await home.poll()
    assert (len(home.recorded), len(home.titles)) == (1, 3)
