"""The less usual ways in which RSS and Atom say things."""

from html import escape

import pytest

from ..samples import atom, items, only, read, rss

RDF = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
INNER = "<item><title>Eggs</title></item>"


@pytest.mark.parametrize("prolog", ["<!DOCTYPE html>", "<!doctype html>\n<?xml version='1.0'?>\n"])
@pytest.mark.parametrize("build", [rss, atom])
def test_doctype_of_html_before_a_feed(prolog, build):
    assert only(prolog + build("<title>a</title>")).title == "a"


@pytest.mark.parametrize(
    "document",
    [
        rss(
            f'<id>1</id><list xmlns="urn:shop"><a><![CDATA[b]]></a>{INNER * 2}</list>', "<id>2</id>"
        ),
        rss(f"<x:list>{INNER}</x:list><x:list>{INNER}</x:list><id>1</id>", "<id>2</id>"),
        rss('<id>1</id><item xmlns="urn:shop"><title>Eggs</title></item>', "<id>2</id>"),
        rss("<id>1</id>", "<id>2</id>", head=f'<list xmlns="urn:shop">{INNER}</list>'),
        atom('<id>1</id><log xmlns="urn:log"><entry><id>3</id></entry></log>', "<id>2</id>"),
        rss("<id>1</id>", "<id>2</id>").replace("<channel>", '<channel xmlns="urn:own">'),
        rss("<id>1</id>", "<id>2</id>").replace("<item>", '<item xmlns="urn:own">'),
        rss("<id>1</id><x:a>", "<id>2</id><x:a></x:a>").replace("</item>", ""),
        rss("<id>1</id>", "<id>2</id><a></a>", head='<b><![CDATA[<a xmlns="urn:a">]]></b>'),
    ],
    ids=range(9),
)
def test_item_of_an_extension_is_no_item(document):
    assert [(item.guid, item.title) for item in items(document)] == [("1", ""), ("2", "")]
    assert read(document).complete


def test_rss_1_under_any_prefix():
    document = f"""<rdf:RDF {RDF} xmlns:r="http://purl.org/rss/1.0/"><r:channel><r:title>N</r:title>
        </r:channel><r:item rdf:about="urn:1"><r:title>a</r:title></r:item></rdf:RDF>"""
    assert (read(document).title, only(document).title) == ("N", "a")


def alert(info):
    return f"""<id>1</id><content type="text/xml">
        <alert xmlns="urn:oasis:names:tc:emergency:cap:1.2"><identifier>A2</identifier>
        <status>Actual</status><msgType>Update</msgType><references>desk,A1,2026</references>
        {info}</alert></content>"""


def test_alert_as_content():
    info = f"""<info><urgency>Immediate</urgency><severity>Severe</severity>
        <description>Leave the bank.</description><instruction>Go uphill.</instruction>
        {"".join(f"<note{n}>{'a' * 200}</note{n}>" for n in range(70))}
        <expires>2026-07-14T10:00:00+02:00</expires><area><areaDesc>Coast</areaDesc></area></info>"""
    item = only(atom(alert(info + info.replace("Leave the bank", "Ufer verlassen"))))
    assert item.content == "Leave the bank.\nGo uphill."
    assert dict(item.fields[:8]) == {
        "cap_identifier": "A2",
        "cap_status": "Actual",
        "cap_msgtype": "Update",
        "cap_references": "desk,A1,2026",
        "cap_urgency": "Immediate",
        "cap_severity": "Severe",
        "cap_expires": "2026-07-14T10:00:00+02:00",
        "cap_areadesc": "Coast",
    }


def test_any_edit_of_an_alert_changes_its_digest():
    info = "<info><headline>Flood</headline><severity>{}</severity></info>"
    first, second = items(atom(alert(info.format("Minor")), alert(info.format("Severe"))))
    assert (first.summary, second.summary) == ("Flood", "Flood")
    assert first.text_digest != second.text_digest


def test_author_of_the_source_goes_between_the_entrys_and_the_feeds():
    source = "<id>1</id><source><author><name>Source</name></author></source>"
    head = "<author><name>Feed</name></author>"
    found = items(atom(source, source + head.replace("Feed", "Own"), head=head))
    assert [item.author for item in found] == ["Source", "Own"]


def test_members_of_an_rdf_list():
    members = f"<rdf:Bag {RDF}><rdf:li>A</rdf:li><rdf:li>B</rdf:li></rdf:Bag>"
    item = only(
        rss(f"<id>1</id><dc:creator>{members}</dc:creator><dc:subject>{members}</dc:subject>")
    )
    assert (item.author, item.categories) == ("A, B", ("A", "B"))


def test_content_that_lies_elsewhere():
    page, sound = items(
        atom('<content type="text/html" src="/a"/>', '<content type="audio/mpeg" src="/b"/>')
    )
    assert (page.link, page.enclosures) == ("https://feeds.example.org/a", ())
    assert (sound.link, sound.audio) == (None, "https://feeds.example.org/b")


def test_relations_as_addresses():
    link = '<link rel="http://www.iana.org/assignments/relation/{}" href="https://example.org/{}"/>'
    item = only(atom(link.format("enclosure", "a.mp3") + link.format("alternate", "b")))
    assert (item.audio, item.link) == ("https://example.org/a.mp3", "https://example.org/b")


def test_base_on_the_div():
    entry = """<content type="xhtml" xml:base="/a/">
        <div xmlns="http://www.w3.org/1999/xhtml" xml:base="b/"><img src="c"/></div></content>"""
    assert only(atom(entry)).image == "https://feeds.example.org/a/b/c"


@pytest.mark.parametrize(
    "shape",
    [
        "<georss:point>50 4 120</georss:point>",
        '<gml:Point srsDimension="3"><gml:pos>50 4 120</gml:pos></gml:Point>',
        '<gml:posList srsDimension="3">49 3 100 51 5 100</gml:posList>',
        '<gml:Point srsName="urn:ogc:def:crs:OGC:1.3:CRS84"><gml:pos>4 50</gml:pos></gml:Point>',
    ],
)
def test_other_coordinates(shape):
    item = only(rss(f"<id>1</id><georss:where>{shape}</georss:where>"))
    assert (item.latitude, item.longitude) == (50, 4)


@pytest.mark.parametrize(
    ("written", "query"), [("t=1&amp;wap;start=20", "t=1&wap;start=20"), ("a&amp;amp;b", "a&b")]
)
def test_semicolon_in_a_link(written, query):
    link = only(rss(f"<link>https://example.org/?{written}</link>")).link
    assert link == f"https://example.org/?{query}"


@pytest.mark.parametrize("spell", [str, escape])
def test_date_in_a_time_element(spell):
    time = '<time datetime="2026-07-14T08:00:00Z">Tue, 07/14/2026 - 04:00</time>'
    assert only(rss(f"<id>1</id><pubDate>{spell(time)}</pubDate>")).published == 1784016000


@pytest.mark.parametrize(
    ("guid", "path"),
    [
        ('<guid isPermaLink="true">/a/1</guid>', "/a/1"),
        ("<guid>/a/1</guid>", "/a/1"),
        ('<guid isPermaLink="true">view.php?id=1</guid>', "/view.php?id=1"),
        ("<guid>/a/1</guid><link>/b</link>", "/b"),
        ('<guid isPermaLink="false">/a/1</guid>', None),
        ('<guid isPermaLink="true">4711</guid>', None),
        ('<guid isPermaLink="true">tag:example.org,2026:a/1</guid>', None),
        ("<guid>2026/17</guid>", None),
    ],
)
def test_relative_permalink(guid, path):
    item = only(rss(guid, head="<link>https://example.org/</link>"))
    assert item.link == (path and f"https://example.org{path}")


@pytest.mark.parametrize(
    ("year", "seconds"), [("70", 86400), ("99", 915235200), ("2070", 3155846400)]
)
def test_year_of_two_digits(year, seconds):
    item = only(rss(f"<id>1</id><pubDate>Fri, 02 Jan {year} 00:00:00 GMT</pubDate>"))
    assert item.published == seconds
