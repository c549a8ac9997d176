import pytest

from custom_components.feedwatch.source.html.discovery import FeedLink, read_page

from .samples import FULL_PAGE

PAGE = "https://example.org/a/page"


def link(href, media_type="application/rss+xml", rel="alternate"):
    return f'<link rel="{rel}" type="{media_type}" href="{href}">'


def paths(page):
    feeds = read_page(page.encode(), "text/html", PAGE).advertised
    return [feed.url.removeprefix("https://example.org") for feed in feeds]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
def test_title_and_base(encoding):
    assert read_page(FULL_PAGE.encode(encoding), "text/html", PAGE).advertised == [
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


def urls(links):
    return [link.url.removeprefix("https://example.org") for link in links]


@pytest.mark.parametrize(
    "content", ["0; url=/new", "5;URL='/new'", "0, /new", " 0.5 ; url = https://example.org/new"]
)
def test_meta_refresh(content):
    page = f'<meta http-equiv="Refresh" content="{content}">'
    assert urls(read_page(page.encode(), "", PAGE).refresh) == ["/new"]


def test_plain_links():
    page = (
        '<meta http-equiv="refresh" content="300"><a href="/help">What is RSS?</a>'
        '<a href="feed.xml">Subscribe</a><a href="/s"><img alt="Atom"></a>'
        '<a href="/?feed=rss2">x</a>'
        '<a href="/feedback">Feedback</a><a href="/sitemap.xml">Map</a><a href="#">RSS</a>'
        '<a href="/2">Farmers worry about the price of feed as the winter nears</a>'
        '<a href="javascript:rss">RSS</a><a href="/news.rss"></a>'
    )
    found = read_page(page.encode(), "", PAGE)
    assert urls(found.linked) == ["/a/feed.xml", "/?feed=rss2", "/news.rss", "/help", "/s"]
    assert found.refresh == found.advertised == []


@pytest.mark.parametrize(
    ("path", "folders"),
    [
        ("/", ["/"]),
        ("/index.html?a=b/c", ["/"]),
        ("/blog", ["/blog/", "/"]),
        ("/blog/", ["/blog/", "/"]),
        ("/2026/07/story.html", ["/", "/2026/07/"]),
    ],
)
def test_usual_paths(path, folders):
    names = ("feed", "feed.xml", "rss.xml", "index.xml", "atom.xml")
    usual = read_page(b"Hello", "text/html", f"https://example.org{path}").usual
    assert urls(usual) == [folder + name for folder in folders for name in names]


@pytest.mark.parametrize(
    ("body", "content_type"), [(b"", "text/html"), (b"{}", "application/json")]
)
def test_only_a_page_has_usual_paths(body, content_type):
    assert read_page(body, content_type, PAGE).usual == []
