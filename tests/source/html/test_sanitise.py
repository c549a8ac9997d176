"""A body keeps its shape, and can do nothing but be read."""

from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html as lxml_html

from custom_components.feedwatch.core.items.models import MAX_CONTENT
from custom_components.feedwatch.source.html.plain import plain_text
from custom_components.feedwatch.source.html.rewrite import TAGS
from custom_components.feedwatch.source.html.sanitise import sanitise, without_addresses

from ..samples import json_feed, only, rss

PAGE = "https://example.org/post/"


def elements(html):
    return list(lxml_html.fragment_fromstring(html, create_parent="div").iterdescendants())


def addresses(html):
    pairs = (pair for element in elements(html) for pair in element.items())
    return [value for name, value in pairs if name in ("href", "src", "poster")]


def item_with(markup, **options):
    entry = f"<link>{PAGE}</link><description>{escape(markup)}</description>"
    return only(rss(entry, head="<link>http://192.168.1.1/</link>"), **options)


def assert_harmless(html):
    for element in elements(html):
        assert element.tag in TAGS
        assert not {"style", "id", "name", "srcset", "ping", "autoplay"} & set(element.keys())
        assert not any(name.startswith("on") for name in element.attrib)
        assert element.get("class") in (None, "embed")
    assert all(url.startswith(("http://", "https://", "mailto:")) for url in addresses(html))


@pytest.mark.parametrize(
    "html",
    [
        "<h2>Head</h2><blockquote><p>A <em>quote</em>, <del>no</del></p></blockquote>",
        '<ol start="3"><li>a<ul><li>b</li></ul></li></ol><dl><dt>c</dt><dd>d</dd></dl>',
        "<pre><code>if a &lt; b:\n    go()</code></pre>",
        '<table><tbody><tr><th colspan="2">a</th></tr><tr><td>b</td></tr></tbody></table>',
        '<p dir="rtl" lang="he">שלום</p>',
        "<figure>a<figcaption>b</figcaption></figure><details><summary>c</summary>d</details>",
    ],
)
def test_structure_is_kept(html):
    assert sanitise(html, PAGE) == html


HOSTILE = [
    "<script>alert(1)</script><style>*{display:none}</style><link rel=stylesheet href=a>",
    '<img src="a" onerror="alert(1)" style="position:fixed" class="x" id="y" name="z">',
    '<a href="javascript:alert(1)">a</a><a href=" JaVa\tScript:a">b</a><a href="data:,a">c</a>',
    '<form action="/api"><input name="a"><button formaction="/b">Go</button></form>',
    '<base href="http://a.example/"><meta http-equiv="refresh" content="0;url=/">',
    '<iframe srcdoc="<script>a()</script>"></iframe><object data="a"></object><embed src="a">',
    '<svg><a href="javascript:a"><text>a</text></a><style><img src=a onerror=b></style></svg>',
    "<math><mtext><table><mglyph><style><!--</style><img title='--><img src=a onerror=b>'>",
    '<noscript><p title="</noscript><img src=a onerror=b>"></noscript>',
    '<video src="a" autoplay onplay="b"><source src="javascript:c"></video>',
    '<a href="a" ping="/api" target="_top" download>a</a><ha-card onclick="a">b</ha-card>',
    "<xmp><img src=a onerror=b></xmp><plaintext><script>",
]


@pytest.mark.parametrize("markup", HOSTILE, ids=range(len(HOSTILE)))
def test_nothing_can_run_submit_or_restyle(markup):
    html = sanitise(f"<p>Text</p>{markup}", PAGE)
    assert html.startswith("<p>Text</p>")
    assert_harmless(html)


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(st.lists(st.tuples(st.sampled_from(HOSTILE), st.integers(0, 60), st.integers(0, 90))))
def test_nor_in_any_mixture(pieces):
    assert_harmless(sanitise("".join(text[start:end] for text, start, end in pieces), PAGE))


def test_addresses_are_absolute_and_no_site_gets_a_referrer():
    html = sanitise(
        '<a href="../a">a</a><img src="wait.gif" data-src="b.png" alt="B" title="Hover">'
        '<noscript><img src="b.png">Turn scripts on</noscript>'
        '<img srcset="c,1.png 300w, d,2.png 900w, e.png 600w"><a href="mailto:a@example.org">m</a>'
        '<video poster="/f.png"><source src="//example.com/g.mp4">No video</video>'
        '<audio src="https://name:secret@example.org/h.mp3#t=5"></audio>',
        PAGE,
    )
    assert addresses(html) == [
        *("https://example.org/a", f"{PAGE}b.png", f"{PAGE}d,2.png", "mailto:a@example.org"),
        *("https://example.org/f.png", "https://example.com/g.mp4"),
        "https://example.org/h.mp3#t=5",
    ]
    link, picture, *_, video, _, _ = elements(html)
    assert (link.get("rel"), link.get("target")) == ("noopener noreferrer", "_blank")
    assert (picture.get("referrerpolicy"), picture.get("title")) == ("no-referrer", "Hover")
    assert (video.get("preload"), video.get("controls"), plain_text(html)) == ("none", "", "am")


@pytest.mark.parametrize(
    "markup",
    [
        '<img src="a" width="1" height="1">',
        '<img src="a" style="border:0;height:1px!important">',
        '<img src="a" style="display:none">',
        '<img src="https://pixel.wp.com/b.gif?a">',
        '<iframe src="https://example.com/count" width="0"></iframe>',
        '<div class="feedflare"><a href="a"><img src="b"></a></div>',
    ],
)
def test_counters_go(markup):
    assert sanitise(markup, PAGE) == ""


@pytest.mark.parametrize(
    ("player", "expected"),
    [
        (
            "//www.youtube-nocookie.com/embed/abcdefghijk?rel=0",
            [
                "https://www.youtube.com/watch?v=abcdefghijk",
                "https://i.ytimg.com/vi/abcdefghijk/hqdefault.jpg",
            ],
        ),
        ("https://player.vimeo.com/video/123?h=ab12", ["https://vimeo.com/123/ab12"]),
        ("https://example.com/map", ["https://example.com/map"]),
    ],
)
def test_a_player_becomes_a_link(player, expected):
    html = sanitise(f'<iframe src="{player}">No frames</iframe><p>Words</p>', PAGE)
    assert (addresses(html), plain_text(html)) == (expected, "Words")


def test_a_newsletters_layout_is_no_table():
    markup = '<table role="presentation"><tr><td><table><tr><td>a</table></table>'
    assert [element.tag for element in elements(sanitise(markup, PAGE))].count("table") == 1


@pytest.mark.parametrize(
    "host",
    [
        *("192.168.1.5", "127.0.0.1:8123", "[::1]", "nas", "NAS.local.", "fritz.box"),
        *("0x7f.1", "2130706433", "192.168.1", "0300.0250.1.1", "１９２.168.1.5", "%31%30.0.0.1"),
        *("example.org@10.0.0.1", "10.0.0.1\\.example.org", "[::ffff:10.0.0.1]", "10。0。0。1"),
    ],
)
def test_a_public_feed_embeds_nothing_from_the_home_network(host):
    url = f"http://{host}/a"
    item = item_with(f'<img src="{url}"><video src="{url}" poster="{url}"></video><img src="b">a')
    assert addresses(item.html) == []


def test_a_feed_at_home_may():
    item = item_with('<img src="http://nas.local/a">', url="http://192.168.1.5/feed")
    assert addresses(item.html) == ["http://nas.local/a"]


def test_refused_addresses_are_taken_out():
    markup = '<a href="{0}">a</a><img src="{0}" alt="b"><video src="{0}" poster="{0}"></video>'
    html = sanitise(markup.format("https://home.example/api?a&b") + markup.format("c"), PAGE)
    kept = without_addresses(html, lambda url: url == "https://home.example/api?a&b")
    assert (addresses(kept), plain_text(kept)) == ([f"{PAGE}c"] * 4, plain_text(html))
    assert without_addresses(html, lambda url: False) == html


def test_a_long_body_is_whole():
    assert item_with(f"<p>{'word ' * 60_000}end</p>").content.endswith("word end")


@pytest.mark.parametrize(
    "source",
    [
        {"content_html": f"<ul><li>{'a &amp; b ' * 60_000}</li></ul>"},
        {"content_html": f"<p>{'word ' * 100}</p>" * 1100},
        {"content_html": f"<p>Start</p><!--{'a' * 1_000_000}-->End"},
        {"content_html": f"Start{'<div>' * 300}{' ' * 9000}End"},
        {"content_text": "word " * 110_000},
    ],
    ids=["one text", "paragraphs", "markup", "depth", "plain"],
)
def test_a_body_past_the_limit_ends_in_a_link_to_the_rest(source):
    item = only(json_feed({"url": PAGE, **source}))
    assert item.content.endswith(f"\n[…] {PAGE}")
    assert max(len(item.html), len(item.content)) <= MAX_CONTENT
    assert not item.html or addresses(item.html) == [PAGE]


def test_a_link_around_many_blocks_is_not_multiplied():
    html = sanitise(f'<p><a href="/{"a" * 4000}">{"<div>a</div>" * 2000}', PAGE)
    assert len(html) <= MAX_CONTENT
