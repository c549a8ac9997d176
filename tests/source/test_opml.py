import pytest
from lxml import etree

from custom_components.feedwatch.source.errors import FeedError
from custom_components.feedwatch.source.opml import Outline, read_opml, write_opml

from .samples import FULL_OPML, FULL_RSS

OUTLINES = [
    Outline("https://example.org/a?x=1&y=2", "Crème", ("Café",)),
    Outline("https://example.org/b", "Déjà vu"),
]


def opml(body):
    return f'<opml version="1.0"><head/><body>{body}</body></opml>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1", "macintosh"])
def test_encodings(encoding):
    text = "\n" + FULL_OPML.replace("UTF-8", encoding)
    assert read_opml(text.encode(encoding)) == read_opml(text) == OUTLINES


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            '<outline text="A"><outline title="B"><outline xmlUrl="u" text="n"/></outline>'
            '<outline><outline xmlUrl="v"/></outline></outline><outline xmlUrl="w" title="t"/>',
            [Outline("u", "n", ("A", "B")), Outline("v", "", ("A",)), Outline("w", "t")],
        ),
        (
            '<outline text="A"><outline xmlUrl="u"/><outline xmlUrl="u"/></outline>'
            '<outline text="B"><outline xmlUrl="u" text="n"/></outline>',
            [Outline("u", "", ("A",)), Outline("u", "", ("A",)), Outline("u", "n", ("B",))],
        ),
        (
            '<OUTLINE TEXT="n" XMLURL="u"/><outline xmlurl=" v "/>',
            [Outline("u", "n"), Outline("v", "")],
        ),
        ('<outline text="R&D &eacute;" xmlUrl="u?a&copy=1"/>', [Outline("u?a&copy=1", "R&D é")]),
        ('<outline text="<b>n</b>" description="a "b" c" xmlUrl="u"/>', [Outline("u", "<b>n</b>")]),
        ('<outline xmlUrl="u" category="/A/B,/C"/>', [Outline("u", "", ("A", "B", "C"))]),
        (
            '<outline type="rss" url="u"/><outline type="link" URL="v"/>',
            [Outline("u", ""), Outline("v", "")],
        ),
        ('<outline text="Empty"/><outline type="rss" text="n" xmlUrl=""/>', []),
    ],
    ids=["nested", "repeats", "case", "ampersand", "unescaped", "category", "url", "no feed"],
)
def test_exports_of_other_readers(body, expected):
    assert read_opml(opml(body)) == expected


@pytest.mark.parametrize(
    ("outline", "name"),
    [
        ('text="My "own" show" xmlUrl="u"/>', 'My "own" show'),
        ('text=""Own"" xmlUrl="u"/>', '"Own"'),
        ('xmlUrl="u" text="12" vinyl"/>', '12" vinyl'),
        ("text='Ann's show' xmlUrl='u'/>", "Ann's show"),
        ("text='a=\"b\" c' xmlUrl='u'/>", 'a="b" c'),
        ('text="a < b > c" xmlUrl="u"/>', "a < b > c"),
        ('text="n" description="See <a href="x" class="y">it</a><br/>" xmlUrl="u"/>', "n"),
        ('text="n" description="<img src="x" xmlUrl="u"/>', "n"),
        ('text="n xmlUrl="u"/>', "n"),
        ('text="n"xmlUrl="u"/>', "n"),
        ('text = "n" type=rss\nxmlUrl="u">', "n"),
        ('text="n" xmlUrl="u"\n', "n"),
        (f'text="n" {" ".join(f"a{n}=''" for n in range(40))} xmlUrl="u"/>', "n"),
        ('text="n" type="rss" xmlUrl="" htmlUrl="u"/>', "n"),
    ],
)
def test_a_damaged_outline_is_whole_and_harms_no_other(outline, name):
    outlines = read_opml(
        opml(f'<outline {outline}<outline text="b" xmlUrl="v"/><outline {outline}')
    )
    assert outlines == [Outline("u", name), Outline("v", "b"), Outline("u", name)]


def test_a_huge_value_loses_no_feed():
    assert read_opml(opml(f'<outline icon="{"A" * 900_000}" xmlUrl="u"/>')) == [Outline("u", "")]
    with pytest.raises(FeedError, match="not_opml"):
        read_opml(opml(f'<outline note="{"a " * 50_000}" xmlUrl="u"/>'))


def test_overcasts_episodes_and_playlists_are_no_feeds():
    body = """<outline text="playlists"><outline type="podcast-playlist" title="All"/></outline>
        <outline text="feeds"><outline type="rss" overcastId="1" text="Show" xmlUrl="u">
        <outline type="podcast-episode" overcastId="2" title="One" url="v"/></outline></outline>"""
    assert read_opml(opml(body)) == [Outline("u", "Show")]


def rule(field, test, *patterns):
    return {"field": field, "test": test, "value": list(patterns)}


@pytest.mark.parametrize("declared", ['xmlns:miniflux="https://miniflux.app/opml"', ""])
@pytest.mark.parametrize(
    ("name", "value", "settings"),
    [
        ("ignoreHTTPCache", "true", {"conditional_requests": False}),
        ("crawler", "maybe", None),
        ("keeplistRules", "cats", None),
        ("keepFilterEntryRules", "EntryTitle=a&#xA;EntryTag=b", None),
        ("keepFilterEntryRules", "EntryContent=&lt;img", None),
        ("blockFilterEntryRules", "EntryDate=future", None),
        (
            "keepFilterEntryRules",
            "EntryTitle=a b&#xD;&#xA;EntryTitle=c=d",
            {"rules": [rule("title", "matches", "a b", "c=d")]},
        ),
        (
            "blockFilterEntryRules",
            "EntryURL=a&#xA;EntryTag=b",
            {"rules": [rule("link", "not_matches", "a"), rule("categories", "not_matches", "b")]},
        ),
    ],
)
def test_settings_of_miniflux(declared, name, value, settings):
    given = f'{declared} miniflux:{name}="{value}" miniflux:disabled="false"'
    assert read_opml(opml(f'<outline xmlUrl="u" {given}/>'))[0].settings == {name: settings}


def test_comments_and_other_lists_are_marked():
    body = (
        '<outline isComment="true"><outline xmlUrl="a"/></outline><!-- <outline xmlUrl="x"/> -->'
        '<outline type="include" url="b"/><outline type="link" url="c.opml"/>'
        '<outline text="Folder" htmlUrl="y"><outline isComment="false" xmlUrl="d"/></outline>'
    )
    kinds = {outline.url: outline.kind for outline in read_opml(opml(body))}
    assert kinds == {"a": "comment", "b": "list", "c.opml": "list", "d": "feed"}


@pytest.mark.parametrize("data", ['<opml version="2.0"><head/><body/></opml>', write_opml([])])
def test_empty_list(data):
    assert read_opml(data) == []


@pytest.mark.parametrize(
    "data",
    ["", b"\xff\x00", "https://example.org/list.opml", FULL_RSS, FULL_OPML[:200]],
    ids=range(5),
)
def test_not_opml(data):
    with pytest.raises(FeedError, match="not_opml"):
        read_opml(data)


def test_limits():
    assert read_opml(opml("").ljust(5 * 2**20)) == []
    with pytest.raises(FeedError, match="opml_too_large") as caught:
        read_opml(opml("").ljust(5 * 2**20 + 1))
    assert caught.value.details == {"limit": "5"}
    with pytest.raises(FeedError, match="too_deep"):
        read_opml(opml("<outline>" * 300 + "</outline>" * 300))


def test_flood_of_attributes_is_refused():
    with pytest.raises(FeedError, match="not_opml"):
        read_opml(opml(f"<outline {'a=1 ' * 500_000}/>"))


def test_no_entity_is_expanded():
    data = '<!DOCTYPE opml [<!ENTITY a "b">]>' + opml('<outline text="&a;" xmlUrl="u"/>')
    assert read_opml(data) == [Outline("u", "&a;")]


def test_export_comes_back():
    outlines = [*OUTLINES, Outline("https://example.org/c", '"/><b> &amp;', ("Café", "a/<b>, c"))]
    assert set(read_opml(write_opml(outlines))) == {
        Outline(feed.url, feed.name, folders)
        for feed in outlines
        for folders in [(name,) for name in feed.folders] or [()]
    }


def test_export_is_well_formed_whatever_the_names():
    root = etree.fromstring(write_opml([Outline("u", "a\0\ud800<b>", ("\x01f",))]).encode())
    assert root.xpath("/opml[@version='2.0']/body/outline[@text='f']/outline/@text") == ["a<b>"]
