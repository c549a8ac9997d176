"""RSS and Atom as their standards and well-known sites write them."""

from html import escape

import pytest

from custom_components.feedwatch.core.alerts.model import Shape
from custom_components.feedwatch.core.digest import digest
from custom_components.feedwatch.core.items.models import Enclosure, Item

from ..samples import FULL_ATOM, FULL_RSS, atom, items, only, read, rss

EIGHT_O_CLOCK = 1784016000
RDF = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'


def test_rss():
    document = read(FULL_RSS)
    assert (document.title, document.link, document.complete) == (
        "News",
        "https://example.org/",
        True,
    )
    assert document.entries[0].item == Item(
        guid="post-1",
        title="Café & crème",
        summary="A short one",
        content="First\nSecond",
        html='<p>First</p><p>Second <img src="https://example.org/posts/a.png" loading="lazy" '
        'referrerpolicy="no-referrer"></p>',
        text_digest=digest("A short one\nFirst\nSecond"),
        author="Newsroom",
        categories=("Food", "Paris"),
        link="https://example.org/posts/1?a=1&b=2",
        image="https://example.org/1.jpg",
        audio="https://example.org/1.mp3",
        enclosures=(Enclosure("https://example.org/1.mp3", "audio/mpeg", 123),),
        published=EIGHT_O_CLOCK,
        latitude=48.85,
        longitude=2.35,
        shapes=(Shape(((48.85, 2.35),)),),
        fields=(("georss_point", "48.85 2.35"), ("x_tag", ("a", "b"))),
    )


def test_atom():
    first, second = items(FULL_ATOM)
    assert (first.guid, first.title, first.content) == ("urn:1", "Café noir", "a < b")
    assert (first.link, first.image) == tuple(
        f"https://example.org/posts/{n}" for n in ("1", "a.png")
    )
    assert (first.published, first.updated) == (None, EIGHT_O_CLOCK)
    assert (first.author, second.author, first.categories) == ("Newsroom", "Desk", ("Food",))


@pytest.mark.parametrize(
    "document",
    [
        f'<rdf:RDF {RDF} xmlns="http://my.netscape.com/rdf/simple/0.9/"><channel><title>N</title>'
        "</channel><item><title>é</title><link>https://example.org/1</link></item></rdf:RDF>",
        '<!DOCTYPE rss PUBLIC "-//Netscape Communications//DTD RSS 0.91//EN" "rss-0.91.dtd">'
        '<rss version="0.91"><channel><image><title>Logo</title></image><title>N</title>'
        "<item><title>&eacute;</title><link>https://example.org/1</link></item></channel></rss>",
        f'<rdf:RDF {RDF} xmlns="http://purl.org/rss/1.0/"><channel><title>N</title><items/>'
        '</channel><item rdf:about="https://example.org/1"><title>é</title></item></rdf:RDF>',
        '<feed version="0.3" xmlns="http://purl.org/atom/ns#"><title>N</title><entry>'
        '<title mode="base64">w6k=</title><link href="https://example.org/1"/></entry></feed>',
        '<a:feed xmlns:a="http://www.w3.org/2005/Atom"><a:title>N</a:title><a:entry>'
        '<a:title>é</a:title><a:link href="https://example.org/1"/></a:entry></a:feed>',
        "<RSS><Channel><Title>N</Title><ITEM><Title>é</Title><Link>https://example.org/1</Link>"
        "</ITEM></Channel></RSS>",
    ],
    ids=["RSS 0.90", "RSS 0.91", "RSS 1.0", "Atom 0.3", "prefixed Atom", "capitals"],
)
def test_versions(document):
    item = only(document)
    assert (read(document).title, item.title, item.link) == ("N", "é", "https://example.org/1")


def test_youtube():
    item = only(
        atom(
            """<id>yt:video:abc</id><yt:videoId>abc</yt:videoId><title>Clip</title>
            <link rel="alternate" href="https://example.org/watch?v=abc"/>
            <media:group><media:title>Other</media:title>
            <media:content url="https://example.org/v/abc" type="application/x-shockwave-flash"/>
            <media:thumbnail url="https://example.org/abc.jpg" width="480"/>
            <media:description>I &lt;3 it\n&lt;more&gt;</media:description>
            <media:community><media:statistics views="7"/></media:community></media:group>""",
            attributes='xmlns:yt="http://www.youtube.com/xml/schemas/2015"',
        )
    )
    assert (item.title, item.content, item.enclosures) == ("Clip", "I <3 it\n<more>", ())
    assert item.image == "https://example.org/abc.jpg"
    assert dict(item.fields) == {"yt_videoid": "abc", "media_statistics_views": "7"}


def test_reddit():
    content = escape(
        '<table><tr><td><img src="https://example.org/t.jpg?a=1&amp;s=2"></td><td>'
        '<!-- SC_OFF --><div><p>Why?</p></div> &#32; submitted by &#32; <a href="/u"> /u/a </a>'
        '<br/><span><a href="/l">[link]</a></span> &#32; <a href="/c">[comments]</a></td></table>'
    )
    item = only(atom(f'<id>t3_1</id><content type="html">{content}</content>'))
    assert (item.summary, item.image) == ("Why?", "https://example.org/t.jpg?a=1&s=2")


def test_github_release():
    item = only(
        atom(
            "<id>tag:example.org,2008:Repository/1/v2.0</id><title>v2.0</title>"
            '<link href="/r/v2.0"/>'
            f'<content type="html">{escape("<h2>New</h2><ul><li>a</li><li>b</li></ul>")}</content>'
        )
    )
    assert (item.link, item.content) == ("https://feeds.example.org/r/v2.0", "New\na\nb")


def test_podcast():
    episode = """<title>Episode</title><itunes:title>Short</itunes:title>
        <itunes:subtitle>Teaser</itunes:subtitle><itunes:summary>Notes</itunes:summary>
        <itunes:duration>1:02:03</itunes:duration><enclosure url="/e.mp3?t=1" length="0"/>
        <media:content url="/e.mp3?t=1" type="audio/mpeg"/>"""
    head = '<itunes:author>Station</itunes:author><itunes:image href="/show.jpg"/>'
    first, second = items(rss(episode, episode + '<itunes:image href="/e.jpg"/>', head=head))
    assert (first.title, first.summary, first.author) == ("Episode", "Notes", "Station")
    assert first.enclosures == (Enclosure(first.audio),)
    assert first.audio == "https://feeds.example.org/e.mp3?t=1"
    assert dict(first.fields) == {"itunes_duration": "1:02:03"}
    assert [item.image.rpartition("/")[2] for item in (first, second)] == ["show.jpg", "e.jpg"]


def test_cap_alert_under_any_prefix():
    item = only(
        atom(
            """<id>1</id><c:severity>Severe</c:severity><c:areaDesc>Coast</c:areaDesc><c:polygon/>
            <c:geocode><valueName>UGC</valueName><value>A1</value><value>A2</value></c:geocode>""",
            attributes='xmlns:c="urn:oasis:names:tc:emergency:cap:1.2"',
        )
    )
    assert dict(item.fields) == {
        "cap_severity": "Severe",
        "cap_areadesc": "Coast",
        "cap_geocode_valuename": "UGC",
        "cap_geocode_value": ("A1", "A2"),
    }


PICTURES = [
    '<media:content url="/wide" width="900"/>',
    '<media:content url="/narrow" width="90" type="image/png"/>',
    '<media:thumbnail url="/thumbnail"/>',
    '<enclosure url="/enclosed.png" type="application/octet-stream"/>',
    '<itunes:image href="/itunes"/>',
    "<image><url>https://feeds.example.org/loose</url></image>",
    "<description>&lt;img src='//gravatar.com/a'>&lt;img src='/text'></description>",
]


@pytest.mark.parametrize(
    ("rank", "name"),
    list(enumerate(["wide", "narrow", "thumbnail", "enclosed.png", "itunes", "loose", "text"])),
)
def test_best_picture(rank, name):
    item = only(rss("<guid>1</guid>" + "".join(reversed(PICTURES[rank:]))))
    assert item.image == f"https://feeds.example.org/{name}"


@pytest.mark.parametrize(
    ("xml", "place"),
    [
        ("<geo:lat>0</geo:lat><geo:long>-2.5</geo:long>", (0, -2.5)),
        ("<geo:Point><geo:lat>1</geo:lat><geo:lon>2</geo:lon></geo:Point>", (1, 2)),
        ("<georss:where><gml:Point><gml:pos>1 2</gml:pos></gml:Point></georss:where>", (1, 2)),
        ("<georss:box>0 0 2 4</georss:box>", (1, 2)),
        ("<georss:polygon>0,0 2,0 2,4 0,0</georss:polygon>", (1, 2)),
        ("<georss:line>0 179 0 -179</georss:line>", (None, None)),
        *(
            (f"<georss:point>{text}</georss:point>", (None, None))
            for text in ("91 0", "0 181", "nan 0", "1", "north")
        ),
    ],
)
def test_place(xml, place):
    item = only(rss(f"<guid>1</guid>{xml}"))
    assert (item.latitude, item.longitude) == place


@pytest.mark.parametrize(
    ("xml", "author"),
    [
        ("<author>desk@example.industries (The Desk)</author>", "The Desk"),
        ("<author>The Desk &lt;desk@example.org></author>", "The Desk"),
        ("<author>desk@example.org</author>", "desk@example.org"),
        ("<author><email>desk@example.org</email></author>", "desk@example.org"),
        (
            "<author>x@example.org</author><dc:creator>A</dc:creator><dc:creator>B</dc:creator>",
            "A, B",
        ),
    ],
)
def test_author(xml, author):
    assert only(rss(f"<guid>1</guid>{xml}")).author == author


@pytest.mark.parametrize(
    ("document", "title"),
    [
        (rss("<title>It&amp;#8217;s &lt;b>new&lt;/b></title>"), "It’s new"),
        (rss("<title>List&lt;T> &amp;amp; more</title>"), "List<T> & more"),
        (atom("<title>The &lt;b>b&lt;/b> tag</title>"), "The <b>b</b> tag"),
        (atom('<title type="xhtml">a &amp;lt; b</title>'), "a < b"),
        (rss("<title>a]]&gt;b</title>"), "a]]>b"),
        (rss("<title/><description>Only text</description>"), "Only text"),
        (atom('<id>1</id><content type="image/png">AAAA</content>'), ""),
    ],
)
def test_title(document, title):
    assert only(document).title == title


def test_link_is_the_web_page():
    links = """<link rel="self" href="/self"/><link type="application/pdf" href="/pdf"/>
        <link href="/page"/><link rel="enclosure" type="audio/ogg" href="/a"/>
        <source><id>other</id><title>Other</title><link href="/other"/></source>"""
    item = only(atom(links))
    assert (item.guid, item.known_title) == ("", "")
    assert (item.link, item.audio) == tuple(f"https://feeds.example.org/{n}" for n in ("page", "a"))


def test_bases_nest():
    entry = """<entry xml:base="b/"><link xml:base="c/" href="1"/>
        <content type="html" xml:base="d/">&lt;img src="2"></content></entry>"""
    item = only(atom(head=entry, attributes='xml:base="/a/"'))
    assert item.link == "https://feeds.example.org/a/b/c/1"
    assert item.image == "https://feeds.example.org/a/b/d/2"


def test_enclosure_of_rss_1():
    xml = f"""<enc:enclosure {RDF} xmlns:enc="http://purl.oclc.org/net/rss_2.0/enc#"
        rdf:resource="https://example.org/a" enc:type="audio/mpeg" enc:length="5"/>"""
    assert only(rss(xml)).enclosures == (Enclosure("https://example.org/a", "audio/mpeg", 5),)


def test_token_of_the_feed_is_not_copied_into_a_link():
    item = only(atom('<link href="#1"/>'), url="https://example.org/feed?token=secret")
    assert item.link == "https://example.org/feed#1"


def test_dublin_core_date_stands_in():
    xml = "<guid>1</guid><pubDate>soon</pubDate><dc:date>2026-07-14T08:00:00Z</dc:date>"
    assert only(rss(xml)).published == EIGHT_O_CLOCK
