"""Items that are easy to miss, or to announce once too often."""

from datetime import timedelta
from email.utils import format_datetime

import pytest

from ..actions.test_actions import items

DAY = 86400


def rss(*entries, end="</channel></rss>"):
    return f"<rss version='2.0'><channel><title>News</title>{''.join(entries)}{end}"


def entry(title, at=None, guid=None, text="", link=None):
    parts = {
        "title": title,
        "guid": guid,
        "link": link,
        "pubDate": at and format_datetime(at),
        "description": text,
    }
    return f"<item>{''.join(f'<{k}>{v}</{k}>' for k, v in parts.items() if v)}</item>"


@pytest.mark.parametrize("guid", [None, "bins"])
async def test_notices_that_alternate_weekly_are_new_each_time(home, news, clock, guid):
    notices = ["Paper bin tomorrow", "Glass bin tomorrow"] * 3
    for notice in notices:
        news.answer(
            200,
            rss(entry(notice, clock.now, guid, link=guid and f"https://example.org/{notice[:5]}")),
        )
        await (home.poll() if news.requests else home.add(news, existing_items="all"))
        await home.poll()
        clock.jump(7 * DAY)
    assert home.titles == notices
    assert len({item["key"] for item in home.events["new_item"]}) == len(notices)


async def test_two_servers_that_date_by_the_request_repeat_nothing(home, news, clock):
    for title in "ABABAB":
        news.answer(200, rss(entry(title, clock.now)))
        await (home.poll() if news.requests else home.add(news, existing_items="all"))
        clock.jump(3600)
    assert home.titles == ["A", "B"]


async def test_an_edit_that_lets_an_item_pass_makes_it_new_once(home, news, clock):
    await home.add(news, exclude="upcoming")
    news.publish("Upcoming: concert", guid="concert")
    await home.poll()
    await clock.wait(600)
    for title in ("Concert", "Upcoming: concert", "Concert"):
        news.publish(title, guid="concert")
        await home.poll()
        await home.restart()
    assert home.titles == await items(home, unread_only=True) == ["Concert"]
    assert await items(home, since=clock.now - timedelta(minutes=5)) == ["Concert"]


async def test_an_item_that_was_away_for_a_poll_can_pass_by_an_edit(home, news):
    news.publish("Upcoming: concert", guid="concert")
    await home.add(news, exclude="upcoming")
    del news.items["concert"]
    news.publish()
    await home.poll()
    news.publish("Concert", guid="concert")
    await home.poll()
    assert home.titles == ["Concert"]


async def test_an_edit_after_a_change_of_the_filter_makes_nothing_new(home, news):
    device_id = await home.add(news, exclude="upcoming")
    news.publish("Upcoming: concert", guid="concert")
    await home.poll()
    await home.call("update_feed", device_id=device_id, exclude=[])
    news.publish("Concert", guid="concert")
    await home.poll()
    assert (home.titles, len(home.events["item_updated"])) == ([], 1)


async def test_what_a_twins_filter_drops_is_announced_when_the_redirect_ends(home, news, internet):
    twin = internet.site("Twin")
    twin.items = news.items
    await home.add(news)
    await home.add(twin, exclude="sport")
    news.answer(302, Location=twin.url)
    twin.publish("Weather", "Sport")
    await home.poll()
    await home.clock.wait(10)
    assert home.titles == ["Weather"]
    news.answer()
    await home.clock.skip(hours=2)
    told = [(item["feed_name"], item["title"]) for item in home.events["new_item"]]
    assert told == [("Twin", "Weather"), ("News", "Sport")]


@pytest.mark.parametrize("is_dated", [True, False])
@pytest.mark.parametrize(("existing", "count"), [("none", 0), ("newest", 1), ("all", 60)])
async def test_the_rest_of_a_first_answer_that_was_cut_off_is_old(
    home, news, clock, is_dated, existing, count
):
    def episode(number, age):
        at = clock.now - timedelta(days=age) if is_dated else None
        return entry(f"Episode {number}", at, f"id-{number}")

    episodes = [episode(number, 100 - number) for number in range(60, 0, -1)]
    news.answer(200, rss(*episodes[:18], end="<item><title>Epis"))
    await home.add(news, existing_items=existing)
    news.answer(200, rss(*episodes[:30], end="<item><title>Epis"))
    await home.poll()
    await home.restart()
    news.answer(200, rss(episode(61, 2), *episodes))
    await home.poll()
    assert (len(home.titles), "Episode 61" in home.titles) == (count + 1, True)
    news.answer(200, rss(episode(61, 2), *episodes, episode(0, 200)))
    await home.poll()
    assert (home.titles[-1], len(await items(home))) == ("Episode 0", 62)


async def test_25_items_come_in_one_poll(home, news):
    await home.add(news)
    news.publish(*map(str, range(25)))
    await home.poll()
    assert home.titles == list(map(str, range(25)))


@pytest.mark.parametrize("place", [0, 2])
async def test_a_known_item_that_is_listed_again_with_another_date(home, news, clock, place):
    listed = [entry(title, clock.now - timedelta(days=3), title, "Text") for title in "AB"]
    news.answer(200, rss(*listed))
    await home.add(news)
    listed.insert(place, entry("B", clock.now, "B", "Text"))
    for served in (listed, listed[:2], listed[1:]):
        news.answer(200, rss(*served))
        await home.poll()
    assert (home.titles, sorted(await items(home))) == ([], ["A", "B"])


@pytest.mark.parametrize(
    ("text", "is_update"),
    [
        ("<p>A clock</p><p>Points: {}</p><p># Comments: {}</p>", False),
        ("{} points by ada | {} comments", False),
        ("A clock. Score: {} ({} comments)", False),
        ("Comments ({})", False),
        ("The index fell {} points today", True),
        ("The plan drew {} comments from neighbours", True),
        ("Score: 1-{}", True),
        ("It leaves from platform {}", True),
    ],
)
async def test_a_score_or_a_count_of_comments_is_no_update(home, news, text, is_update):
    news.publish("Story", text=text.format(3, 5))
    await home.add(news)
    news.publish("Story", text=text.format(12, 40))
    await home.poll()
    assert len(home.events["item_updated"]) == is_update
