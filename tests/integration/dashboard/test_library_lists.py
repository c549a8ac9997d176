"""The library's order, counts and marks, as a dashboard asks for them."""

from ..actions.test_actions import items
from ..household import publish_alert
from ..topics.conftest import add_topic


async def test_an_item_in_two_topics_counts_once(home, internet, open_socket):
    await home.add(
        internet.site("Town", "Tram", "Night tram", "Night", "Day"), existing_items="all"
    )
    both = [await add_topic(home, word, include=[word]) for word in ("tram", "night")]
    assert (await (await open_socket()).look(target={"device_id": both}))["unread"] == 3


async def test_pages_begin_with_the_worst_alerts(home, internet, news, open_socket):
    site = internet.site("Warnings")
    for title, severity in (("Storm", "Extreme"), ("Frost", "Minor"), ("Flood", "Severe")):
        publish_alert(site, title, severity, event=title)
    await home.add(site, alerts=True)
    news.publish("Fresh", age=-5)
    await home.add(news)
    socket, titles, after = await open_socket(), [], {}
    for _ in range(3):
        page = await socket.look(alerts_first=True, count=2, **after)
        titles += [row["title"] for row in page["rows"]]
        after = {"after": page["next"]}
    assert (titles, page["next"]) == (["Storm", "Flood", "Frost", "Fresh", "Old 2", "Old 1"], None)


async def test_marking_all_takes_a_phrase_and_no_later_duplicate(home, internet, open_socket):
    first, second = internet.site("First", "Heavy rain", "Rain, heavy"), internet.site("Second")
    for site in (first, second):
        await home.add(site, existing_items="all")
    socket = await open_socket()
    through = (await socket.look())["newest_id"]
    second.publish("Heavy rain")
    await home.poll()
    await socket.ask("mark_all_read", through=through, search='"heavy rain"', with_duplicates=True)
    assert await items(home, unread_only=True) == ["Heavy rain", "Rain, heavy"]
