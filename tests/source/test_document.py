"""What all formats share: settings, links, durations and covers."""

import subprocess
import sys
from concurrent.futures import CancelledError
from html import escape
from unittest.mock import Mock
from zoneinfo import ZoneInfo

import pytest

from custom_components.feedwatch.core.digest import digest
from custom_components.feedwatch.core.items.models import Link

from .samples import FULL_JSON, FULL_RSS, atom, json_feed, only, read, rss

BERLIN = ZoneInfo("Europe/Berlin")
HTML = {
    "rss": lambda markup: rss(
        f"<link>https://example.org/1/</link><description>{escape(markup)}</description>"
    ),
    "json": lambda markup: json_feed({"url": "https://example.org/1/", "content_html": markup}),
}
in_each_format = pytest.mark.parametrize("build", HTML.values(), ids=HTML)


@pytest.mark.parametrize("document", [FULL_RSS, FULL_JSON], ids=["rss", "json"])
def test_reading_can_be_cancelled_between_items(document):
    check = Mock(side_effect=[None, CancelledError])
    with pytest.raises(CancelledError):
        read(document, raise_if_cancelled=check)


@pytest.mark.parametrize("document", [FULL_RSS, FULL_JSON], ids=["rss", "json"])
def test_other_settings_give_other_digests(document):
    settings = [{}, {"encoding": "cp1252"}, {"time_zone": BERLIN}]
    assert len({read(document, **each).entries[0].digest for each in settings}) == len(settings)


@pytest.mark.parametrize(
    "document",
    [
        rss("<guid>1</guid><pubDate>2026-07-14 10:00</pubDate>"),
        json_feed({"id": "1", "date_published": "2026-07-14 10:00"}),
    ],
)
def test_time_zone(document):
    assert only(document, time_zone=BERLIN).published == 1784016000


def test_shortening_text_loads_no_parser():
    code = """if True:
        import sys, types
        sys.modules["feedwatch"] = package = types.ModuleType("feedwatch")
        package.__path__ = ["custom_components/feedwatch"]
        import feedwatch.source.text
        print({"lxml", "feedparser"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@in_each_format
def test_links(build):
    markup = """<a href="/a"><img src="a.png"></a> <a href="/a">The <b>first</b></a>
        <a href="#note">1</a> <a href="javascript:b()">b</a>
        <a href="c">Second</a> <a name="d">d</a>"""
    assert only(build(markup)).links == (
        Link("The first", "https://example.org/a"),
        Link("Second", "https://example.org/1/c"),
    )


@in_each_format
def test_only_twenty_links(build):
    item = only(build("".join(f'<a href="/{n // 2}">{n // 2}</a>' for n in range(300))))
    assert [link.text for link in item.links] == list(map(str, range(20)))


@in_each_format
def test_addresses_in_plain_text_are_links(build):
    item = only(build("See https://example.org/a_(b), or (https://example.org/c?d=1)."))
    urls = ["https://example.org/a_(b)", "https://example.org/c?d=1"]
    assert item.links == tuple(Link(url, url) for url in urls)


@in_each_format
@pytest.mark.parametrize(
    ("markup", "summary"),
    [
        ("Soup<br/>Bread", "Soup · Bread"),
        ("<p>Menu:</p><ul><li>Soup<li>Bread</ul>", "Menu: Soup · Bread"),
        ("<p>“One.”</p><p>Two!</p>Three", "“One.” Two! Three"),
        ("A line that\nwas full", "A line that was full"),
    ],
)
def test_break_in_a_summary_shows_only_there(build, markup, summary):
    item = only(build(markup))
    assert (item.summary, item.title) == (summary, summary.replace(" · ", " "))
    assert item.text_digest == digest(item.content)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        *((text, 5789) for text in ("1:36:29", "96:29", " 5789 ", "01:36:29.500", "5789.4")),
        *((text, 5789) for text in ("01:36:29:12", "1h 36m 29s", "PT1H36M29S", "96 Min. 29 Sek.")),
        *((text, 5400) for text in ("90 min", "90 minutes", "1,5 Std.", "1 hour, 30 mins")),
        *((text, None) for text in ("", "00:00", "-5", "long", "1:2:3:4:5", "9" * 30)),
    ],
)
def test_duration(text, seconds):
    documents = [
        rss(f"<guid>1</guid><itunes:duration>{text}</itunes:duration>"),
        rss(f'<media:group><media:content url="a.mp4" duration="{text}"/></media:group>'),
        json_feed({"attachments": [{"url": "a", "duration_in_seconds": text}]}),
    ]
    assert [only(document).duration for document in documents] == [seconds] * 3


@pytest.mark.parametrize(
    "document",
    [
        rss(head='<image><url>/small</url></image><itunes:image href="/cover"/>'),
        rss(head="<image><title>Logo</title><url> /cover </url></image>"),
        atom(head="<icon>/small</icon><logo>/cover</logo>"),
        atom(head="<icon>/cover</icon>"),
        '<rdf:RDF xmlns:rdf="urn:r"><channel><image rdf:resource="/cover"/></channel></rdf:RDF>',
        json_feed(icon="/cover", favicon="/small"),
    ],
    ids=range(6),
)
def test_cover_of_the_feed(document):
    assert read(document).image == "https://feeds.example.org/cover"


def test_logo_is_no_items_picture():
    assert only(rss("<guid>1</guid>", head="<image><url>/logo</url></image>")).image is None
