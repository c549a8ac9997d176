"""What podcasts say in ways of their own."""

import pytest

from .samples import json_feed, only, read, rss

EPISODE = '<enclosure url="/private/s3cret/k3y.mp3?token=t0ken" type="audio/mpeg"/>'
LOGO = "<image><url>https://example.org/logo.png</url></image>"


@pytest.mark.parametrize(
    ("address", "moved_to"),
    [(" https://example.com/new?a=1 ", "https://example.com/new?a=1"), ("soon", None), ("", None)],
)
def test_new_address(address, moved_to):
    assert (
        read(rss(head=f"<itunes:new-feed-url>{address}</itunes:new-feed-url>")).moved_to == moved_to
    )


def test_the_feeds_logo_is_the_cover_of_an_episode_with_no_picture():
    assert only(rss(EPISODE, head=LOGO)).image == "https://example.org/logo.png"
    feed = json_feed({"attachments": [{"url": "a.mp3"}]}, icon="https://example.org/logo.png")
    assert only(feed).image == "https://example.org/logo.png"
    notes = "<description>&lt;img src='https://example.org/own.png'></description>"
    assert only(rss(EPISODE + notes, head=LOGO)).image == "https://example.org/own.png"


@pytest.mark.parametrize(
    ("document", "title"),
    [
        (rss(f"{EPISODE}<pubDate>2026-07-14T10:00Z</pubDate>"), "News · 2026-07-14"),
        (rss(EPISODE), "News"),
        (rss(EPISODE).replace("News", ""), "feeds.example.org"),
    ],
)
def test_an_episode_with_no_words_is_named_without_its_address(document, title):
    assert only(document).title == title
