"""Small feeds for the tests of this package."""

import json

from custom_components.feedwatch.source.document import read_document

URL = "https://feeds.example.org/blog/feed.xml"
NAMESPACES = (
    'xmlns:atom="http://www.w3.org/2005/Atom" '
    'xmlns:content="http://purl.org/rss/1.0/modules/content/" '
    'xmlns:dc="http://purl.org/dc/elements/1.1/" '
    'xmlns:geo="http://www.w3.org/2003/01/geo/wgs84_pos#" '
    'xmlns:georss="http://www.georss.org/georss" '
    'xmlns:gml="http://www.opengis.net/gml" '
    'xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" '
    'xmlns:media="http://search.yahoo.com/mrss/" '
    'xmlns:x="https://example.org/x"'
)


def rss(*items, head=""):
    body = "".join(f"<item>{item}</item>\n" for item in items)
    return (
        f'<rss version="2.0" {NAMESPACES}>\n<channel><title>News</title>{head}\n'
        f"{body}</channel></rss>\n"
    )


def atom(*entries, head="", attributes=""):
    body = "".join(f"<entry>{entry}</entry>\n" for entry in entries)
    return (
        f'<feed xmlns="http://www.w3.org/2005/Atom" {NAMESPACES} {attributes}>\n'
        f"<title>News</title>{head}\n{body}</feed>\n"
    )


def json_feed(*items, **head):
    feed = {"version": "https://jsonfeed.org/version/1.1", "title": "News", "items": items, **head}
    return json.dumps(feed, ensure_ascii=False, indent=1)


def read(document, content_type="", url=URL, known=(), **settings):
    body = document.encode() if isinstance(document, str) else document
    return read_document(body, content_type, url, known, **settings)


def items(document, **options):
    return [entry.item for entry in read(document, **options).entries]


def only(document, **options):
    (item,) = items(document, **options)
    return item


FULL_RSS = '<?xml version="1.0" encoding="UTF-8"?>\n' + rss(
    """<title>Café &amp; crème</title><link>/posts/1?a=1&amp;b=2</link>
    <guid isPermaLink="false">post-1</guid><pubDate>Tue, 14 Jul 2026 10:00:00 CEST</pubDate>
    <description>A &lt;b&gt;short&lt;/b&gt; one</description><dc:creator>Newsroom</dc:creator>
    <content:encoded><![CDATA[<p>First</p><p>Second <img src="a.png"></p>]]></content:encoded>
    <category>Food</category><category>Paris</category><!-- a remark -->
    <enclosure url="/1.mp3" type="audio/mpeg" length="123"/>
    <media:content url="/1.jpg" medium="image" width="640"/>
    <georss:point>48.85 2.35</georss:point><x:tag>a</x:tag><x:tag>b</x:tag>""",
    "<title>Déjà vu</title><guid>https://example.org/2</guid><description>a\nb</description>",
    head='<link>https://example.org/</link><itunes:image href="/cover.png"/>',
)
FULL_ATOM = '<?xml version="1.0" encoding="UTF-8"?>\n' + atom(
    """<id>urn:1</id><title type="html">Café &lt;i&gt;noir&lt;/i&gt;</title><link href="1"/>
    <updated>2026-07-14T10:00:00+02:00</updated><category term="Food"/>
    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>a &lt; b</p>
    <img src="a.png"/></div></content>
    <georss:where><gml:Point><gml:pos>1 2</gml:pos></gml:Point></georss:where>""",
    """<id>urn:2</id><title>Déjà vu</title><author><name>Desk</name></author>
    <media:group><media:description>a\nb</media:description><media:thumbnail url="t.jpg"/>
    </media:group>""",
    head="<author><name>Newsroom</name></author>",
    attributes='xml:base="https://example.org/posts/"',
)
FULL_JSON = json_feed(
    {
        "id": "1",
        "url": "/posts/1",
        "title": "Café & crème",
        "summary": "A short one",
        "content_html": '<p>First</p><p>Second <img src="a.png"></p>',
        "date_published": "2026-07-14T10:00:00+02:00",
        "date_modified": "2026-07-14T11:00:00+02:00",
        "tags": ["Food", "Paris"],
        "attachments": [{"url": "/1.mp3", "mime_type": "audio/mpeg", "size_in_bytes": 123}],
        "_x": {"tag": ["a", "b"], "paid": True, "none": None},
    },
    {"id": 2, "title": "Déjà vu", "content_text": "a\nb", "authors": [{"name": "Desk"}]},
    home_page_url="https://example.org/",
    authors=[{"name": "Newsroom"}],
)
FULL_OPML = """<?xml version="1.0" encoding="UTF-8"?>
<opml version="2.0"><head><title>Feeds</title></head><body>
<outline text="Café"><outline text="Crème" xmlUrl="https://example.org/a?x=1&amp;y=2"/></outline>
<outline type="rss" text="Déjà vu" xmlUrl="https://example.org/b"/>
</body></opml>
"""
FULL_PAGE = """<!DOCTYPE html><html><head><base href="/blog/"><title>Café</title>
<link rel="alternate" type="application/rss+xml" title="Café" href="feed.xml"></head></html>"""
