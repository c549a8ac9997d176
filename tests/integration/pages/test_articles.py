import asyncio
import re
import sys
from collections import Counter
from itertools import pairwise
from statistics import fmean, harmonic_mean

import pytest
from homeassistant.exceptions import ServiceValidationError

from tests.loopback import LoopbackResolver
from tests.pages.test_captured import FOLDER, body_of, index_of

PARAGRAPHS = [
    f"In part {part} of the story, the council spoke about the bridge, the ferry and the marina."
    for part in ("one", "two", "three", "four", "five")
]
PAGE = (
    "<html><head><title>Bridge</title><script>track()</script></head><body>"
    "<nav><a href='/'>Home</a> <a href='/sport'>Sport</a></nav><article>"
    + "".join(f"<p onclick='x()'>{text}</p>" for text in PARAGRAPHS)
    + "<img src='bridge.jpg' alt=''><img src='/count.gif' width=1 height=1></article>"
    "<footer>Imprint</footer></body></html>"
)
WALL = (
    "<h1>Before you go on</h1><p>We and our 812 partners use cookies to show you adverts, to"
    " measure them, and to develop products.</p><form><button>Accept all</button></form>"
)


class Paper:
    """A feed of teasers, each with a page."""

    def __init__(self, internet):
        self._internet = internet
        self.feed = internet.site("Paper", host="paper")
        self.url = self.feed.url

    def publish(self, title, *, host="paper", teaser="A teaser.", link=None):
        page = self._internet.site(host=host)
        page.answer(200, PAGE)
        self.feed.publish(title, text=teaser)
        start, _, rest = self.feed.items[title].partition("<link>")
        link = page.url if link is None else link
        self.feed.items[title] = f"{start}<link>{link}{rest[rest.index('</link>') :]}"
        return page


@pytest.fixture
def paper(internet):
    return Paper(internet)


async def items(home, **fields):
    return (await home.call("get_items", include_content=True, **fields))["items"]


async def article(home, **fields):
    key = (await items(home))[0]["key"]
    return (await home.call("get_article", key=key, **fields))["item"]


async def test_the_article_takes_the_place_of_the_teaser_and_is_no_edit(home, paper):
    page = paper.publish("Bridge")
    await home.add(paper)
    assert not await items(home, search="marina")
    item = await article(home, user=await home.user(admin=False))
    assert item["content"].splitlines() == PARAGRAPHS
    assert (item["title"], item["summary"]) == ("Bridge", "A teaser.")
    assert f'src="{page.url.rpartition("/")[0]}/bridge.jpg"' in item["html"]
    assert not any(word in item["html"] for word in ("onclick", "track", "count.gif", "Imprint"))
    assert page.requests[0].headers["Accept"].startswith("text/html")
    await home.restart()
    await home.poll()
    (listed,) = await items(home, search="marina", include_html=True)
    assert (listed["content"], listed["html"]) == (item["content"], item["html"])
    assert (await article(home))["content"] == item["content"]
    assert len(page.requests) == 1
    assert not home.events["item_updated"]


def runs_of_four_words(text):
    words = re.findall(r"\w+", text)
    return Counter(zip(words, words[1:], words[2:], words[3:], strict=False))


@pytest.mark.skipif(not (FOLDER / "articles").is_dir(), reason="No captured articles")
async def test_real_articles_have_their_authors_texts(home, paper):
    texts = {}
    for entry in index_of("articles")["articles"]:
        paper.publish(entry["name"]).answer(200, body_of("articles", entry), "text/html")
        texts[entry["name"]] = entry["text"]
    await home.add(paper)
    precisions, recalls = [], []
    for listed in await items(home, limit=100):
        item = (await home.call("get_article", key=listed["key"]))["item"]
        found, labelled = map(runs_of_four_words, (item["content"], texts.pop(item["title"])))
        precisions.append((found & labelled).total() / found.total())
        recalls.append((found & labelled).total() / labelled.total())
    assert not texts
    assert harmonic_mean([fmean(precisions), fmean(recalls)]) >= 0.95


async def test_a_public_page_embeds_nothing_from_home_though_its_feed_is_there(home, paper):
    page = paper.publish("Bridge", host="elsewhere")
    page.answer(200, PAGE.replace("<img", "<img src='http://router.lan/restart'><img", 1))
    paper.url = paper.url.replace("paper.test", "127.0.0.1")
    await home.add(paper)
    html = (await article(home))["html"]
    assert ("bridge.jpg" in html, "router.lan" in html) == (True, False)


async def test_the_search_finds_the_article_and_the_new_title_after_an_edit(home, paper):
    paper.publish("Bridge")
    await home.add(paper)
    await article(home)
    paper.feed.items["Bridge"] = paper.feed.items["Bridge"].replace("<title>B", "<title>Drawb")
    await home.poll()
    assert [item["title"] for item in await items(home, search="marina drawbridge")] == [
        "Drawbridge"
    ]


def rewrite(paper, title):
    item = paper.feed.items[title].replace("A teaser.", "Another teaser.")
    paper.feed.items[title] = item.replace(f"<title>{title}", "<title>Another story")


@pytest.mark.parametrize("saved", [False, True])
async def test_an_article_goes_with_its_story_unless_that_is_saved(home, paper, saved):
    paper.publish("Bridge")
    await home.add(paper)
    keys = [(await article(home))["key"]]
    await home.call("mark_saved", keys=keys, saved=saved)
    rewrite(paper, "Bridge")
    await home.poll()
    if saved:
        assert [item["title"] for item in await items(home, search="marina")] == ["Bridge"]
        await home.call("mark_saved", keys=keys, saved=False)
    (item,) = await items(home)
    assert (item["title"], item["content"]) == ("Another story", "Another teaser.")
    assert not await items(home, search="marina")


async def test_a_saved_story_gets_no_article_of_the_one_in_its_place(home, paper):
    page = paper.publish("Bridge")
    await home.add(paper)
    await home.call("mark_saved", keys=[(await items(home))[0]["key"]])
    rewrite(paper, "Bridge")
    await home.poll()
    with pytest.raises(ServiceValidationError, match="no page of its own"):
        await article(home)
    assert not page.requests


async def test_a_page_that_hides_itself_from_browsers_with_no_scripts_is_read(home, paper):
    page = paper.publish("Bridge")
    page.answer(200, PAGE.replace("<body>", "<body style='display: none'>"))
    await home.add(paper)
    assert (await article(home))["content"].splitlines() == PARAGRAPHS


async def test_a_page_that_takes_too_long_to_read_is_refused(home, paper, monkeypatch):
    monkeypatch.setattr("custom_components.feedwatch.source.html.article.MAX_SECONDS", -1)
    paper.publish("Bridge")
    await home.add(paper)
    with pytest.raises(ServiceValidationError) as caught:
        await article(home)
    assert caught.value.translation_key == "page_too_complex"


async def test_two_who_ask_at_once_share_a_request_after_the_hosts_spacing(home, paper):
    page = paper.publish("Bridge")
    await home.add(paper)
    data = {"key": (await items(home))[0]["key"]}
    call = home.hass.services.async_call
    both = [call("feedwatch", "get_article", data, True, return_response=True) for _ in range(2)]
    first, second = await home.clock.finish(asyncio.gather(*both))
    assert first == second
    (request,) = page.requests
    assert (request.at - paper.feed.requests[-1].at).total_seconds() >= 5


@pytest.mark.parametrize(
    ("answer", "reason", "said"),
    [
        ((404,), "article_refused", "404"),
        ((403,), "article_refused", "403"),
        ((500,), "http_error", "500"),
        ((200, "%PDF-1.7", "application/octet-stream"), "not_a_page", "application/pdf"),
        ((200, "ID3", "audio/mpeg"), "not_a_page", "audio/mpeg"),
        ((200, WALL), "consent_wall", "consent"),
        ((403, "<title>Just a moment...</title>"), "bot_wall", "bots"),
        ((200, "<div id=app></div><script src=app.js></script>"), "page_needs_scripts", "scripts"),
        ((200, "<p>Short.</p>"), "no_article", "no more text"),
        ((200, ""), "no_article", "no more text"),
        ((200, "<div>" * 300), "page_too_complex", "256"),
    ],
)
async def test_a_failure_names_its_cause_and_keeps_the_teaser(home, paper, answer, reason, said):
    page = paper.publish("Bridge")
    await home.add(paper)
    page.answer(*answer)
    with pytest.raises(ServiceValidationError, match=said) as caught:
        await article(home)
    assert caught.value.translation_key == reason
    assert (await items(home))[0]["content"] == "A teaser."
    page.answer(200, PAGE)
    assert "marina" in (await article(home))["content"]


async def test_no_link_and_no_item_are_refused(home, paper):
    paper.publish("Bridge", link="")
    await home.add(paper)
    with pytest.raises(ServiceValidationError, match="no page of its own"):
        await article(home)
    with pytest.raises(ServiceValidationError) as caught:
        await home.call("get_article", key="unknown")
    assert caught.value.translation_key == "no_such_item"


async def test_a_host_that_asks_for_a_pause_gets_it(home, paper):
    page = paper.publish("Bridge", host="elsewhere")
    await home.add(paper)
    page.answer(429, Retry_After="600")
    for reason in ("rate_limited", "host_held"):
        with pytest.raises(ServiceValidationError) as caught:
            await article(home)
        assert caught.value.translation_key == reason
    assert len(page.requests) == 1


@pytest.mark.parametrize(("host", "gets_login"), [("paper", True), ("elsewhere", False)])
async def test_the_login_goes_only_to_the_feeds_origin(home, paper, host, gets_login):
    page = paper.publish("Bridge", host=host)
    await home.add(paper, username="me", password="secret", headers={"X-Key": "secret"})
    await article(home)
    sent = page.requests[0].headers
    assert ("Authorization" in sent, "X-Key" in sent) == (gets_login, gets_login)


async def test_a_public_feed_leads_to_no_page_at_home(home, paper, monkeypatch):
    page = paper.publish("Bridge", host="router")
    await home.add(paper, paused=True)
    resolve = LoopbackResolver.resolve

    async def with_a_public_paper(self, host, *rest, **named):
        """Nothing connects to this address, for the feed is paused."""
        (found,) = await resolve(self, host, *rest, **named)
        return [found | {"host": "93.184.216.34"} if host == "paper.test" else found]

    monkeypatch.setattr(LoopbackResolver, "resolve", with_a_public_paper)
    await home.restart()
    with pytest.raises(ServiceValidationError, match="home network"):
        await article(home)
    assert not page.requests


async def test_without_its_library_only_articles_fail(home, paper, monkeypatch):
    monkeypatch.setitem(sys.modules, "readability", None)
    monkeypatch.delitem(sys.modules, "custom_components.feedwatch.source.html.article", False)
    await home.add(paper)
    paper.publish("Bridge")
    await home.poll()
    assert home.titles == ["Bridge"]
    with pytest.raises(ServiceValidationError, match="readability-lxml"):
        await article(home)


async def test_full_text_fetches_new_items_only_and_the_news_does_not_wait(home, paper):
    old = paper.publish("Old")
    await home.add(paper, full_text=True)
    await home.clock.wait(10)
    page = paper.publish("Bridge")
    page.hangs = True
    await home.poll()
    assert [item["content"] for item in home.events["new_item"]] == ["A teaser."]
    await home.clock.wait(10)
    page.hangs = False
    assert "marina" in (await article(home))["content"]
    await home.poll()
    assert (len(old.requests), len(page.requests), home.events["item_updated"]) == (0, 1, [])


async def test_full_text_tries_three_times_and_a_lasting_failure_once(home, paper):
    await home.add(paper, full_text=True)
    broken, late, file = (paper.publish(name, host=name) for name in ("broken", "late", "file"))
    broken.answer(500)
    late.answer(404)
    file.answer(200, "%PDF-1.7", "application/pdf")
    await home.poll()
    late.answer(200, PAGE)
    await home.restart()
    for _ in range(4):
        await home.poll()
    assert [len(page.requests) for page in (broken, late, file)] == [3, 2, 1]
    assert [item["title"] for item in await items(home, search="marina")] == ["late"]


async def test_full_text_keeps_the_spacing_and_delays_no_poll(home, paper):
    await home.add(paper, full_text=True, fetches_per_day=1440)
    pages = [paper.publish(f"Story {number}") for number in range(14)]
    await home.clock.wait(190)
    assert paper.feed.seconds() == [0, 60, 120, 180]
    times = sorted(request.at for site in (paper.feed, *pages) for request in site.requests)
    assert len(times) == 4 + 14
    assert min((b - a).total_seconds() for a, b in pairwise(times)) >= 4.99


@pytest.mark.parametrize(
    ("action", "fields"), [("remove_feed", {}), ("update_feed", {"full_text": False})]
)
async def test_full_text_ends_with_its_feed_or_its_setting(home, paper, action, fields):
    device_id = await home.add(paper, full_text=True)
    pages = [paper.publish(f"Story {number}") for number in range(3)]
    await home.poll()
    await home.call(action, device_id=device_id, **fields)
    await home.clock.wait(30)
    assert not any(page.requests for page in pages)
