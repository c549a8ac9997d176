import json
from dataclasses import replace

import pytest

from custom_components.feedwatch.core.digest import digest
from custom_components.feedwatch.core.items.models import Enclosure, Item
from custom_components.feedwatch.source.errors import FeedError

from .samples import FULL_JSON, items, json_feed, only, read


def test_version_1_1():
    document = read(FULL_JSON)
    first, second = (entry.item for entry in document.entries)
    assert (document.title, document.link) == ("News", "https://example.org/")
    assert replace(first, html="") == Item(
        guid="1",
        title="Café & crème",
        summary="A short one",
        content="First\nSecond",
        text_digest=digest("A short one\nFirst\nSecond"),
        author="Newsroom",
        categories=("Food", "Paris"),
        link="https://feeds.example.org/posts/1",
        image="https://feeds.example.org/blog/a.png",
        audio="https://feeds.example.org/1.mp3",
        enclosures=(Enclosure("https://feeds.example.org/1.mp3", "audio/mpeg", 123),),
        published=1784016000,
        updated=1784019600,
        fields=(("x_tag", ("a", "b")), ("x_paid", "true")),
    )
    assert (second.guid, second.author, second.content, second.link) == ("2", "Desk", "a\nb", None)


def test_version_1():
    source = {"id": "https://example.org/1", "author": {"name": "Desk"}, "content_text": "<b>"}
    item = only(json_feed(source, version="https://jsonfeed.org/version/1"))
    assert (item.link, item.author, item.title) == ("https://example.org/1", "Desk", "<b>")


@pytest.mark.parametrize("version", ["1.0", "1", 1.1])
def test_version_as_a_bare_number(version):
    assert only(json_feed({"id": "1"}, version=version)).guid == "1"


def test_values_of_the_wrong_type_are_skipped():
    odd = {"id": "1", "title": [], "url": {}, "tags": [None, "a"], "attachments": [1, {}]}
    assert only(json_feed(None, "text", [], {}, odd)) == Item(guid="1", categories=("a",))


@pytest.mark.parametrize(("size", "length"), [(5.0, 5), (" 5", 5), (-1, None), ("n/a", None)])
def test_size_of_an_attachment(size, length):
    item = only(json_feed({"attachments": [{"url": "/a", "size_in_bytes": size}]}))
    assert item.enclosures[0].length == length


def test_html_left_in_a_title():
    feed = json_feed({"title": "<b>It&#8217;s</b> new"}, {"title": "List<T>"})
    assert [item.title for item in items(feed)] == ["It’s new", "List<T>"]


def test_title_about_markup_keeps_its_words():
    assert only(json_feed({"title": "Stop using <br>"})).title == "Stop using <br>"


def test_half_an_emoji_is_not_kept():
    feed = {"feed_url": "a", "items": [{"id": f"a{c}", "title": f"a{c}"} for c in "\ud83d\ud83e"]}
    first, second = items(json.dumps(feed))
    assert (first.title, first.guid.isascii()) == ("a", True)
    assert first.guid != second.guid


def test_cut_anywhere_is_a_failure_that_says_so():
    sources = [{"id": 12, "title": 'é "a" \\ }', "_a": [True, None, -1.5]}, {"id": "2"}]
    text = json.dumps({"feed_url": "a", "items": sources})
    for end in range(text.index("[") + 1, len(text)):
        with pytest.raises(FeedError, match="cut_off"):
            read(text[:end])


def test_huge_item_keeps_its_short_members():
    text = '😀 "é" ' * 100_000
    source = {"content_text": text, "_a": [{"b": text}] * 3, "_c": text, "id": "1", "tags": ["a"]}
    first, second = items(json.dumps({"feed_url": "a", "items": [source, {"id": "2"}]}))
    assert (first.guid, first.categories, second.guid) == ("1", ("a",), "2")
    assert first.content.startswith(text[:3000])


@pytest.mark.parametrize("document", [json_feed(), json_feed(items=None)])
def test_no_items(document):
    assert items(document) == []


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        ('{"error": "no"}', "not_a_feed"),
        ('{"items": [{"id": 1}]}', "not_a_feed"),
        ('{"version": "1.0", "items": [{"id": 1}]}', "not_a_feed"),
        ("{ template }", "not_a_feed"),
        ("[]", "not_a_feed"),
        (FULL_JSON[:60], "cut_off"),
        (FULL_JSON.replace('"Desk"', "Desk"), "broken_feed"),
        ('{"items": [{"id": 1}, ', "cut_off"),
        (json_feed(items="none"), "broken_feed"),
    ],
    ids=range(9),
)
def test_refused(document, reason):
    with pytest.raises(FeedError, match=reason):
        read(document)


@pytest.mark.parametrize(
    ("source", "guid", "content"),
    [
        ('{"id": 1.50, "content_text": "a\n\tb\x01"}', "1.50", "a\nb"),
        ('{"id": "1", "tags": ["a",], "content_text": "[1, ]",},', "1", "[1, ]"),
        ('{"id": "1", "_a": [NaN, -Infinity, 1e999999999999999999999]}', "1", ""),
        ('{"id": "1", "content_text": "\\ude00a\\ud83d\\u0041 \\\\ud83d"}', "1", "aA \\ud83d"),
        (f'{{"id": "1", "_a": {"9" * 5000}}}', "1", ""),
    ],
    ids=["line break", "last commas", "odd numbers", "half emojis", "huge number"],
)
def test_what_templates_write_is_read(source, guid, content):
    item = only(json_feed().replace("[]", f"[{source}]") + "<!-- cached -->")
    assert (item.guid, item.content) == (guid, content)
