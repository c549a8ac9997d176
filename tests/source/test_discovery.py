import pytest

from custom_components.feedwatch.source.discovery import FeedLink, find_feeds

from .samples import FULL_PAGE

PAGE = "https://example.org/a/page"


def link(href, media_type="application/rss+xml", rel="alternate"):
    return f'<link rel="{rel}" type="{media_type}" href="{href}">'


def paths(page):
    feeds = find_feeds(page.encode(), "text/html", PAGE)
    return [feed.url.removeprefix("https://example.org") for feed in feeds]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
def test_title_and_base(encoding):
    assert find_feeds(FULL_PAGE.encode(encoding), "text/html", PAGE) == [
        FeedLink("https://example.org/blog/feed.xml", "Café")
    ]


def test_several_in_order_and_once():
    page = (
        link("/atom?a=1&amp;b=2", "application/atom+xml; charset=utf-8")
        + "<LINK REL='Alternate home' TYPE=Application/RSS+XML HREF=rss>"
        + link("/feed.json", "application/json")
        + link("/a/rss")
        + '<body><a type="application/feed+json" href="feed://example.org/j">Feed</a>'
    )
    assert paths(page) == ["/atom?a=1&b=2", "/a/rss", "/feed.json", "/j"]


@pytest.mark.parametrize(
    "page",
    [
        "",
        link("/wp-json/wp/v2/pages/2", "application/json"),
        link("/de/", "text/html"),
        link("/edit", "application/atom+xml", rel="service.post"),
        link("javascript:a"),
        link(""),
        f"<!-- {link('/old')} --><script>'{link('/text')}'</script>",
    ],
)
def test_no_feed(page):
    assert paths(page) == []


def test_link_after_long_scripts():
    assert paths(f"<body><script>{'a;' * 500_000}</script>{link('/feed')}") == ["/feed"]


def test_at_most_fifty():
    assert len(paths("".join(link(f"/{number}") for number in range(100)))) == 50
