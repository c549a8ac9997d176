from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from custom_components.feedwatch.core.identity.fingerprint import fingerprint_of
from custom_components.feedwatch.source.errors import FeedError
from custom_components.feedwatch.source.html.lists.reader import read_list

from .reading import items_of, parsed

LINK = "<a href='1'>Bridge closed for repairs</a>"


def item_of(row, **options):
    (item,) = items_of(f"<ul><li>{row}</ul>", **options)
    return item


def test_a_row_gives_its_title_link_date_picture_text_price_and_file():
    (item,) = items_of(
        "<base href='https://files.example/town/'><article><img src=icon.gif width=16>"
        "<div style='background-image: url(bridge.jpg)'></div><h2><a href=1>Bridge closed</a></h2>"
        "<p>14.03.2027</p><p>The ferry costs €2.50.<script>x()</script></p>"
        "<a href='plan.PDF?v=2'>PDF</a><a href='javascript:print()'>Read more</a></article>",
        "article",
    )
    assert (item.title, item.link) == ("Bridge closed", "https://files.example/town/1")
    assert (item.summary, item.price, item.currency) == ("The ferry costs €2.50.", 2.5, "EUR")
    assert item.published == datetime.fromisoformat("2027-03-14T00:00Z").timestamp()
    assert item.image == "https://files.example/town/bridge.jpg"
    (file,) = item.enclosures
    assert (file.url, file.type) == ("https://files.example/town/plan.PDF?v=2", "application/pdf")


@pytest.mark.parametrize(
    ("head", "content_type"),
    [("<meta charset=iso-8859-2>", "text/html"), ("", "text/html; charset=iso-8859-2")],
)
def test_the_pages_encoding_is_honoured(head, content_type):
    page = f"{head}<li>Przerwa w dostawie ciepła".encode("iso-8859-2")
    assert items_of(page, content_type=content_type)[0].title == "Przerwa w dostawie ciepła"


def test_characters_that_xml_forbids_are_left_out():
    assert (
        item_of("Bridge\x01 closed&#1;<button>x</button>&#xFFFF; now").title == "Bridge closed now"
    )


def test_the_query_of_the_pages_address_gets_into_no_link():
    url = "https://town.example/news?token=secret"
    items = items_of("<li id=a>Bridge closed<li><a href=''>x</a><a href=2>Ferry</a>", url=url)
    assert [item.link for item in items] == [None, "https://town.example/2"]


@pytest.mark.parametrize(
    ("texts", "day"),
    [
        (["Montag, 1. März 2027, 14:30 Uhr"], "2027-03-01T14:30"),
        (["1er mars 2027"], "2027-03-01T00:00"),
        (["1 de marzo de 2027"], "2027-03-01T00:00"),
        (["Posted March 1st, 2027 at 2:30 pm"], "2027-03-01T14:30"),
        (["01.03.27"], "2027-03-01T00:00"),
        (["2027年3月1日"], "2027-03-01T00:00"),
        (["01/03/2027", "28/02/2027"], "2027-03-01T00:00"),
        (["01/03/27", "12/28/26"], "2027-01-03T00:00"),
        (["01/03/2027", "02/02/2027"], None),
        (["The bridge, which was opened by the mayor on 1 March 1927, needs paint."], None),
        (["3 hours ago"], None),
    ],
)
def test_a_date_is_right_or_none(texts, day):
    page = parsed("".join(f"<li>{LINK}<p>{text}</p></li>" for text in texts))
    zone = ZoneInfo("Europe/Berlin")
    first, *_ = read_list(page, "li", time_zone=zone).items.values()
    assert first.published == (day and datetime.fromisoformat(day).replace(tzinfo=zone).timestamp())


@pytest.mark.parametrize(
    "row",
    [f"{LINK} {{}}", "Bridge closed for repairs {}", "<a href=1>{0}<b>Bridge closed</b> {0}</a>"],
)
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<i>just now</i>", "<i>about an hour ago</i>"),
        ("<i>vor 5 Minuten</i>", "<i>Gestern, 14:30 Uhr</i>"),
        ("<i>il y a 2 heures</i>", "<i>il y a 3 jours</i>"),
        ("<i>hace 1 hora</i>", "<i>2 dagen geleden</i>"),
        ("<i>5m</i>", "<i>2h</i>"),
        ("(3 hours ago)", "(2 days ago)"),
        ("· 9 views", "· 1,204 views"),
        ("<i>No comments</i>", "<i>Comments (2)</i>"),
        ("<span class=views>9</span>", "<span class=views>10</span>"),
        ("<span><b>9</b> Aufrufe</span>", "<span><b>10</b> Aufrufe</span>"),
        ("<em>NEW!</em>", ""),
        ("<div class=ad-slot><a href=//a.example>Buy</a></div>", ""),
    ],
)
def test_noise_leaves_a_row_the_same(row, before, after):
    assert fingerprint_of(item_of(row.format(before))) == fingerprint_of(item_of(row.format(after)))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Closed for 3 days.", "Closed for 4 days."),
        ("Open until 14:30", "Open until 16:30"),
        ("<b>€</b><b>12</b>", "<b>€</b><b>9</b>"),
        ("Closed", "Open"),
    ],
)
def test_what_the_publisher_changes_is_an_edit(before, after):
    old, new = (item_of(f"{LINK}<p>{text}</p>") for text in (before, after))
    assert old.text_digest != new.text_digest


@pytest.mark.parametrize(
    "title",
    ["The flood of 20 years ago", "Club wins 3 points", "New ad rules", "Road closed today"],
)
def test_a_title_keeps_its_words(title):
    assert item_of(f"<a href=1>{title}</a>").title == title


@pytest.mark.parametrize(
    "advert",
    [
        "<li class='item ad'><a href=2>Buy this thing</a>",
        "<li class='item item--sponsored'><a href=2>Buy this thing</a>",
        "<li><div class=advertisement><a href=2>Buy this thing</a></div>",
        "<li><small>Sponsored</small> <a href=2>Buy this thing</a>",
        "<li><a rel='nofollow sponsored' href=2>Buy this thing</a>",
        "<li><a href='https://ads.example/click?id=7'>Buy this thing</a>",
    ],
)
def test_an_advert_is_no_item(advert):
    assert [item.title for item in items_of(f"<ul><li>{LINK}{advert}</ul>")] == [
        "Bridge closed for repairs"
    ]


def test_a_known_row_is_not_read_again():
    page = parsed(f"<li>{LINK}<li>Ferry runs again")
    first, second = read_list(page, "li").entries
    assert [entry.item for entry in read_list(page, "li", {first.digest}).entries] == [
        None,
        second.item,
    ]


@pytest.mark.parametrize(
    ("selector", "titles"),
    [
        ("ul > li", ["One a", "Two b", "Three c"]),
        ("body > ol li, .first", ["One a", "Four d"]),
        ("li.first + li", ["Two b"]),
        ("li.first ~ li", ["Two b", "Three c"]),
        ("UL LI:nth-child(n+2):not(:last-child)", ["Two b"]),
        ("li:has(a)", ["Four d"]),
        ("table > tbody > tr", ["Five e"]),
        ("ol, ol *", ["Four d"]),
    ],
)
def test_a_selector_finds_what_a_browser_finds(selector, titles):
    page = (
        "<ul><li class=first>One a<li>Two b<li>Three c</ul><table><tr><td>Five e</table>"
        "<ol><li><a href='https://a.example'>Four d</a></ol>"
    )
    assert [item.title for item in items_of(page, selector)] == titles


@pytest.mark.parametrize(
    ("selector", "reason"),
    [
        *(
            (selector, "invalid_selector")
            for selector in ("", "li[", "//li", "li::before", "li:shiny", "a|li", "[a='\x00']")
        ),
        ("li " * 200, "slow_selector"),
        ("ul:has(li:nth-child(2))", "slow_selector"),
        ("ol li", "list_not_found"),
    ],
)
def test_a_selector_is_refused(selector, reason):
    with pytest.raises(FeedError, match=reason):
        items_of(f"<ul><li>{LINK}</ul>", selector)


def test_a_selector_that_runs_out_of_time_is_refused(monkeypatch):
    monkeypatch.setattr("custom_components.feedwatch.source.html.lists.selectors.MAX_SECONDS", -1)
    with pytest.raises(FeedError, match="slow_selector"):
        items_of(f"<li>{LINK}")


@pytest.mark.parametrize(
    ("markup", "reason"),
    [
        ("<div>" * 300, "page_too_complex"),
        ("<br>" * 100_001, "page_too_complex"),
        (f"<p {' '.join(f'a{n}' for n in range(501))}>", "page_too_complex"),
        (" " * (8 * 2**20 + 1), "page_too_large"),
        ("<li>x" * 5001, "too_many_items"),
    ],
    ids=["deep", "elements", "attributes", "large", "rows"],
)
def test_a_page_past_a_limit_is_refused(markup, reason):
    with pytest.raises(FeedError, match=reason):
        items_of(markup)
