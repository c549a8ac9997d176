"""Documents that are ill-formed, cut off, hostile or no feed at all."""

from dataclasses import replace
from html import escape

import pytest

from custom_components.feedwatch.source.errors import FeedError

from ..samples import FULL_RSS, atom, items, only, read, rss


def test_body_that_spells_a_path_is_not_opened(tmp_path):
    path = tmp_path / "feed.xml"
    path.write_text(FULL_RSS, encoding="utf-8")
    with pytest.raises(FeedError, match="not_a_feed"):
        read(str(path))


def test_no_entity_is_expanded(tmp_path):
    (path := tmp_path / "private").write_text("private")
    dtd = (
        f'<!DOCTYPE rss [\n<!ENTITY a "{"x" * 50_000}">\n<!ENTITY b "&a;&a;&a;">\n'
        f'<!ENTITY c SYSTEM "{path.as_uri()}">\n]>'
    )
    item = only(dtd + rss('<title>&a;&b;&c;</title><enclosure url="/&a;"/>'))
    assert (item.title, item.enclosures[0].url) == ("&a;&b;&c;", "https://feeds.example.org/&a;")


@pytest.mark.parametrize(
    "prolog",
    [
        "\n" * 20_000,
        '<?xml version="1.0"?>' + "\n" * 20_000,
        "<br />\n<b>Warning</b>: session_start() failed<br />\n",
        "<!-- <html> <feed> --><?xml-stylesheet href='a.xsl'?>",
        "<?xml " + 'encoding="a" ' * 5000 + ">",
    ],
    ids=["blank lines", "declared", "warning", "comment", "endless declaration"],
)
def test_what_precedes_the_root_is_skipped(prolog):
    assert only(prolog + rss("<title>a</title>")).title == "a"


def test_long_author_is_cut():
    assert only(rss(f"<guid>1</guid><author>{'a' * 20_000}</author>")).author == "a" * 200


def test_thousands_of_categories_are_capped():
    categories = "".join(f"<category>{number}</category>" for number in range(5000))
    assert only(rss(f"<guid>1</guid>{categories}")).categories == tuple(map(str, range(30)))


@pytest.mark.parametrize("fault", ["", "<title>a & b</title>", "<description><br></description>"])
@pytest.mark.parametrize("guid", ["123", "a?b=1&c=2", "https://example.org/?a=1&copy=2&amp;"])
def test_guid_depends_on_no_base_and_no_fault(guid, fault):
    document = rss(f"<guid>{escape(guid)}</guid>{fault}", head=fault)
    document = document.replace("<channel>", '<channel xml:base="https://example.org/b/">')
    assert only(document).guid == guid


def test_cut_anywhere_gives_only_whole_items():
    body = FULL_RSS.encode().rstrip()
    whole = read(body).entries
    for end in range(body.index(b"<item>"), len(body), 7):
        document = read(body[:end])
        assert not document.complete
        assert document.entries == whole[: body[:end].count(b"</item>")]


def test_cut_in_text_that_quotes_a_feed():
    document = rss("<guid>1</guid>", "<guid>2</guid><description><![CDATA[End with </item> and")
    assert [item.guid for item in items(document.partition(" and")[0])] == ["1"]


@pytest.mark.parametrize(
    "body",
    [
        "",
        "Service unavailable",
        "<!DOCTYPE html><title>502</title><p>Write <rss><item><title>a</title></item></rss>",
        '<html xmlns="http://www.w3.org/1999/xhtml"><body>Not found</body></html>',
        '<?xml version="1.0"?><error><item>1</item></error>',
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><a/></rdf:RDF>',
        b"\x89PNG\r\n\x1a\n\0\0",
    ],
)
def test_not_a_feed(body):
    with pytest.raises(FeedError, match="not_a_feed"):
        read(body, "application/rss+xml")


@pytest.mark.parametrize("body", [rss(), atom(), '<feed xmlns="http://www.w3.org/2005/Atom"/>'])
def test_feed_without_items_is_fine(body):
    document = read(body, "text/html")
    assert (document.entries, document.complete) == ([], True)


@pytest.mark.parametrize(
    ("xml", "title"),
    [
        ("&#55357;&#56832;", "😀"),
        ("&#xD83D;&#xDE00;", "😀"),
        ("&amp;#55357;&amp;#56832;", "😀"),
        ("<![CDATA[&#55357;&#56832;]]>", "😀"),
        ("a&#55357;", "a\ufffd"),
        ("a&#99999999;", "a\ufffd"),
        ("a&#1;&#xFFFF;\x0b\x00b", "ab"),
        ("a&#" + "9" * 5000 + ";", "a&#" + "9" * 296 + "…"),
        ("R&D: 1 < 2 ]]> &nbsp;&hellip; &unknown;", "R&D: 1 < 2 ]]> … &unknown;"),
        ("a <!-- b <? c", "a <!-- b <? c"),
        ("<![CDATA[never closed", "never closed"),
        ("a<!-- b --> & <![CDATA[<c]]>", "a & <c"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_faulty_text(xml, title):
    assert only(rss(f"<title>{xml}</title>")).title == title


@pytest.mark.parametrize(
    "xml",
    [
        "<link>javascript:alert(1)</link>",
        "<guid>post-1</guid>",
        '<guid isPermaLink="false">https://example.org/1</guid>',
        '<enclosure url="file:///a.mp3"/><media:content url="data:,a"/>',
        '<media:thumbnail url="x:y"/>',
    ],
)
def test_only_web_addresses(xml):
    item = only(rss(f"<title>a</title>{xml}"))
    assert (item.link, item.image, item.audio, item.enclosures) == (None, None, None, ())


def test_repeated_extension_elements_are_a_list():
    xml = "<guid>1</guid><x:area>a</x:area><x:area>b</x:area><x:level xml:lang='en' n='1'/>"
    assert only(rss(xml)).fields == (("x_area", ("a", "b")), ("x_level_n", "1"))


def test_item_with_nothing_is_ignored():
    document = rss("<title>a</title><item/>", "", "<category>b</category>", "<item></item>")
    assert [item.title for item in items(document)] == ["a"]


@pytest.mark.parametrize(
    "document",
    [
        rss("<guid>1</guid>", "<guid>2</guid>").replace("</item>", ""),
        rss("<guid>1</guid>", "<guid>2</guid>").replace("</item>", "</item></item>"),
        rss("<guid>1</guid>", "<guid>2</guid>").replace("</channel>", ""),
        rss("<item><guid>2</guid></item><guid>1</guid>"),
        rss("<guid>1</guid><entry><title>a</title></entry>", "<guid>2</guid>"),
        rss("<guid>1</guid>", "<guid>2</guid>", head='<atom:link href="/self" rel="self">'),
        rss("<guid>1</guid>", "<guid>2</guid>", head="<!-- <item><guid>0</guid></item> -->"),
        rss("<title><![CDATA[</item><item></rss>]]></title><guid>1</guid>", "<guid>2</guid>"),
        rss("<guid>1</guid>") + rss("<guid>2</guid>") + "<script>counter()</script>",
    ],
    ids=range(9),
)
def test_faulty_structure_loses_no_item(document):
    assert [item.guid for item in items(document)] == ["1", "2"]
    assert (read(document).title, read(document).complete) == ("News", True)


def test_faulty_tags_do_not_swallow_their_neighbours():
    item = only(
        rss(
            "<description><p>One<br>two <img src=/a.png alt='1<2' alt=b></description>"
            '<enclosure url="/a.mp3?a=1&copy=2"><y:level>3</y:level>'
            "<pubDate>2026-07-14</pubdate><link>/1?a=1&b=2</link>"
        )
    )
    assert (item.content, item.fields) == ("One\ntwo", (("y_level", "3"),))
    paths = [url.partition(".org")[2] for url in (item.image, item.audio, item.link)]
    assert (paths, item.published) == (["/a.png", "/a.mp3?a=1&copy=2", "/1?a=1&b=2"], 1783987200)


def test_fault_in_one_place_changes_nothing_else():
    assert items(FULL_RSS.replace("</item>", "\x01</item>")) == items(FULL_RSS)


def test_parts_of_an_item_are_capped():
    long = "word " * 2000
    item = only(
        rss(
            f"<guid>{long}</guid><title>{long}</title><link>/{'a' * 5000}</link>"
            f"<description>{'<p>word</p>' * 30_000}</description><category>{long}</category>"
            + "".join(f'<enclosure url="/{n}"/><x:same>{n}</x:same>' for n in range(100))
            + "".join(f"<x:long{n}>{long}</x:long{n}>" for n in range(10))
            + "".join(f"<x:short{n}>a</x:short{n}>" for n in range(100))
            + "<x:many "
            + " ".join(f"a{n}=1" for n in range(130))
            + "/>"
        )
    )
    sizes = (item.guid, item.title, item.summary, item.content, item.categories[0])
    assert [len(text) for text in sizes] == [117, 300, 497, 149_999, 100]
    assert (item.link, len(item.enclosures), len(item.fields)) == (None, 10, 64)
    assert len(dict(item.fields)["x_same"]) == 20
    assert len(repr(replace(item, content="", html=""))) < 18_000


def test_long_ids_and_texts_that_differ_at_the_end_stay_apart():
    first, second = items(
        rss(
            *(
                f"<guid>{t}</guid><description>{t}</description>"
                for t in ("a" * 25_000, "a" * 25_001)
            )
        )
    )
    assert first.guid != second.guid
    assert first.text_digest != second.text_digest


def test_huge_item_keeps_its_ends():
    text = f"<description><![CDATA[{'é ' * 1_000_000}]]></description>"
    item = only(rss(f"<title>a</title>{text}<guid>1</guid>"))
    assert (item.title, item.guid, item.summary[:4]) == ("a", "1", "é é ")


def test_huge_item_around_another_keeps_its_ends():
    text = f"<x:a><![CDATA[{'word ' * 150_000}]]></x:a>"
    outer, inner = items(rss(f"<title>a</title>{text}<item><id>2</id></item>{text}<id>1</id>"))
    assert (outer.title, outer.guid, inner.guid) == ("a", "1", "2")
