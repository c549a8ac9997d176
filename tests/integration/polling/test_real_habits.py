"""The habits of well-known feeds and servers, from the answer to the events."""

import gzip
from html import escape

import pytest

from tests.source.samples import rss


def item(title, guid, link, day, text, more=""):
    date = f"<pubDate>{day} Jul 2026 10:00:00 GMT</pubDate>" if day else ""
    return (
        f"<title>{title}</title><guid isPermaLink='false'>{escape(guid)}</guid>{date}"
        f"<link>{escape(link)}</link><description>{escape(text)}</description>{more}"
    )


def bbc(story, place, day=1, title=None):
    page = f"https://example.org/{story}"
    return item(title or story, f"{page}#{place}", f"{page}?at_medium=RSS", day, f"On {story}")


def google(story, token):
    link = f"https://example.org/articles/{token}?oc=5"
    return item(story, token, link, 1, f'<a href="{link}">{story}</a>&nbsp;<font>Post</font>')


def topic(title, session, views, *, dated=True):
    link = f"https://example.org/viewtopic.php?t={title}&sid={session * 32}"
    return item(title, link, link, dated and 1, f"On {title}<hr/>Replies 2 — Views {views}")


def episode(number, host):
    sound = f'<enclosure url="https://{host}.example/{number}.mp3" type="audio/mpeg"/>'
    link = f"https://{host}.example/{number}"
    return item(f"E{number}", f"{host}{number}", link, number, f"Hosted on {host}.", sound)


def release(version, day):
    link = f"https://example.org/changes#v{version}"
    return item("Release", link, link, day, "See the notes")


def bulletin(day):
    return item("Weather", f"day-{day}", "https://example.org/weather", day, "Sunny")


# Three answers, and the titles that the later two announce as new and as updated.
HABITS = {
    "BBC": (
        [bbc("A", 0), bbc("B", 0), bbc("C", 1)],
        [bbc("A", 2, day=2), bbc("B", 1, title="B2"), bbc("D", 0), bbc("D", 4), bbc("C", 1)],
        [bbc("D", 3, day=3), bbc("A", 0, day=2), bbc("C", 5)],
        (["D"], ["B2"]),
    ),
    "Google News": (
        [google("A", "a1"), google("B", "b1"), google("C", "c1")],
        [google("D", "d1"), google("A", "a2"), google("B", "b1")],
        [google("C", "c2"), google("D", "d2"), google("A", "a1")],
        (["D"], []),
    ),
    "forum": (
        [topic("A", "a", 9), topic("B", "a", 99)],
        [topic("C", "b", 1), topic("A", "b", 10), topic("B", "b", "1,002")],
        [topic("C", "c", 5), topic("A", "c", 11)],
        (["C"], []),
    ),
    "undated forum": (
        [topic(title, "a", 1, dated=False) for title in "AB"],
        [topic(title, "b", 2, dated=False) for title in "ABC"],
        [topic(title, "c", 3, dated=False) for title in "BC"],
        (["C"], []),
    ),
    "changelog": (
        [release("1.1", 1)],
        [release("1.2", 2), release("1.1", 1)],
        [release("1.3", 3)],
        (["Release"] * 2, []),
    ),
    "daily bulletin": ([bulletin(1)], [bulletin(2)], [bulletin(3)], (["Weather"] * 2, [])),
}


async def follow(home, news, first, *later):
    news.answer(200, rss(*first), "text/xml")
    await home.add(news)
    for answer in later:
        news.answer(200, rss(*answer), "text/xml")
        await home.poll()
        await home.restart()


@pytest.mark.parametrize("habit", HABITS)
async def test_one_story_is_one_announcement(home, news, habit):
    *answers, expected = HABITS[habit]
    await follow(home, news, *answers)
    assert (home.titles, [one["title"] for one in home.events["item_updated"]]) == expected


async def test_a_podcast_that_moves_announces_only_its_new_episodes(home, news):
    def show(host, last):
        return [episode(number, host) for number in range(last, 0, -1)]

    await follow(home, news, show("old", 5), show("new", 6), show("new", 7))
    assert home.titles == ["E6", "E7"]


async def test_x_gzip(home, news):
    await home.add(news)
    body = gzip.compress(rss("<title>Packed</title>").encode())
    news.answer(200, body, "text/xml", Content_Encoding="x-gzip")
    await home.poll()
    assert home.titles == ["Packed"]
