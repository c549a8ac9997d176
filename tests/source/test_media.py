"""Pictures, sound and magnet addresses as feeds really give them."""

from html import escape

import pytest

from .samples import atom, json_feed, only, rss

SITE = "<link>https://example.org/</link>"
MAGNET = "magnet:?xt=urn:btih:abc&dn=distro" + "&tr=udp%3A%2F%2Ftracker.example.org" * 40


def with_text(markup, link="https://example.org/post/"):
    return rss(f"<link>{link}</link><description>{escape(markup)}</description>", head=SITE)


def name_of(url):
    return url and url.rpartition("/")[2]


@pytest.mark.parametrize(
    "markup",
    [
        '<img src="wait.gif" data-lazy-src="photo">',
        '<img src="wait.gif" data-original="photo">',
        '<img src="wait.gif" data-lazyload="photo">',
        '<img src="wait.gif" data-original-src="photo">',
        '<img src="/lazy-placeholder.png"><noscript><img src="photo"></noscript>',
        '<a href="https://t.me/share/url?url=1"><img src="button"></a><img src="photo">',
        '<a href="https://api.whatsapp.com/send?text=1"><img src="button"></a><img src="photo">',
        '<img src="wait.gif" data-srcset="photo 1x, large 2x">',
        '<img src="data:," srcset="photo, large 2x">',
        '<img src="data:,"><noscript><img src="photo"></noscript>',
        '<video poster="photo" src="film.mp4"></video>',
        '<div class="a share-row"><p><img src="button"></p></div><img src="photo">',
        '<a href="https://example.com/sharer.php?u=1"><img src="button"></a><img src="photo">',
        '<img src="/twitter_icon_large.png"><img src="photo">',
        '<div class="shareholders"><a href="/large"><img class="share" src="photo"></a></div>',
        '<img src="photo">' + '<img src="other">' * 30,
    ],
)
def test_picture_in_the_text(markup):
    assert only(with_text(markup)).image == "https://example.org/post/photo"


def test_picture_is_not_sought_on_another_site_that_an_item_points_to():
    item = only(with_text('<img src="/photo">', "https://other.example/post/"))
    assert item.image == "https://example.org/photo"


def test_stated_base_outranks_the_page():
    entry = '<link href="/post/"/><content type="html">&lt;img src="photo"></content>'
    item = only(atom(entry, attributes='xml:base="https://example.org/files/"'))
    assert item.image == "https://example.org/files/photo"


@pytest.mark.parametrize(
    ("xml", "image", "audio"),
    [
        ('<enclosure url="/a.MP3?b=c.jpg" type="image/jpeg"/>', None, "a.MP3?b=c.jpg"),
        ('<enclosure url="/a.jpg" type="audio/mpeg"/>', "a.jpg", None),
        ('<enclosure url="/a" type="image"/><enclosure url="/b" type="Audio"/>', "a", "b"),
        ('<enclosure url="/a.m4a" type="video/mp4"/>', None, "a.m4a"),
        ('<enclosure url="/a.mp4" type="audio/mp4"/>', None, "a.mp4"),
        ('<enclosure url="/a.ogg" type="application/ogg"/>', None, "a.ogg"),
        ('<enclosure url="/a.ogg" type="video/ogg"/>', None, None),
        ("<enclosure> https://example.org/a.png </enclosure>", "a.png", None),
        ('<atom:link rel="enclosure" href="/a.mp3"/>', None, "a.mp3"),
        ('<media:content url="/a" medium="Audio"/>', None, "a"),
        ('<media:content url="/a" medium="image" type="text/html"/>', "a", None),
        ('<media:content url="/a.mp4"/><media:thumbnail url="/t"/>', "t", None),
        ('<media:content url="/a" duration="9"/><media:thumbnail url="/t"/>', "t", None),
        (
            '<media:content url="/a" medium="video"><media:thumbnail url="/t"/></media:content>',
            "t",
            None,
        ),
        (
            "<x:thumbnail>https://example.org/t</x:thumbnail><x:Image>https://example.org/a</x:Image>",
            "a",
            None,
        ),
    ],
)
def test_kind_of_a_file(xml, image, audio):
    item = only(rss(f"<guid>1</guid>{xml}"))
    assert (name_of(item.image), name_of(item.audio)) == (image, audio)


@pytest.mark.parametrize("given", ['type="image/jpeg"', ""])
def test_no_wrong_type_is_passed_on(given):
    item = only(atom(f'<link rel="enclosure" href="/a.mp3" {given}/>'))
    assert item.enclosures[0].type is None


@pytest.mark.parametrize(
    "document",
    [
        rss(f"<title>a</title><link>{escape(MAGNET)}</link>"),
        rss(f'<title>a</title><enclosure url="{escape(MAGNET)}"/>'),
        rss(f"<guid>{escape(MAGNET)}</guid>"),
        rss(f"<title>a</title><magnet>{escape(MAGNET)}</magnet>"),
        rss(f'<title>a</title><description><![CDATA[<a href="{MAGNET}">Get</a>]]></description>'),
        atom(f'<title>a</title><link href="{escape(MAGNET)}"/>'),
        json_feed({"title": "a", "attachments": [{"url": MAGNET}]}),
    ],
    ids=range(7),
)
def test_magnet(document):
    item = only(document)
    assert (item.fields, item.link, item.enclosures) == ((("magnet", MAGNET),), None, ())
