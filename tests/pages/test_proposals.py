from datetime import UTC, datetime

import pytest

from custom_components.feedwatch.core.identity.fingerprint import fingerprint_of

from .layouts import LAYOUTS, TITLES, modern, old_fashioned
from .reading import items_of, proposed

UNLINKED = ("table with no links", "headings", "accordion", "plain notices")


@pytest.mark.parametrize("frame", [modern, old_fashioned])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_first_proposal_is_the_list_and_outlasts_change(layout, frame):
    def read(titles):
        return items_of(frame(LAYOUTS[layout](titles)), selector)

    selector = proposed(frame(LAYOUTS[layout](TITLES[1:])))
    before, after, (alone,) = read(TITLES[1:]), read(TITLES), read(TITLES[-1:])
    assert [item.title for item in after] == TITLES
    assert list(map(fingerprint_of, before)) == list(map(fingerprint_of, after[1:]))
    assert fingerprint_of(alone) == fingerprint_of(after[-1])
    first = after[0]
    if layout in UNLINKED:
        assert first.link is None
    else:
        assert first.link.removesuffix(".pdf") == "https://town.example/n/20"
    if layout == "shop grid":
        assert (first.price, first.image) == (20.5, "https://town.example/p/20.jpg")
    else:
        assert first.published == datetime(2027, 3, 20, tzinfo=UTC).timestamp()


@pytest.mark.parametrize("classes", ["item new", "new item", "item item--featured is-unread"])
def test_a_rows_state_is_no_part_of_the_selector(classes):
    def page(row_classes):
        rows = (f"<li class='{row_classes}'><a href='/{title}'>{title}</a>" for title in TITLES)
        return modern(f"<ul>{''.join(rows)}</ul>")

    assert len(items_of(page("item"), proposed(page(classes)))) == len(TITLES)


def test_rows_of_two_alternating_classes_are_one_list():
    rows = (
        f"<div class='{('light', 'dark')[place % 2]}'><a href='/{place}'>{title}</a></div>"
        for place, title in enumerate(TITLES)
    )
    page = modern(f"<div id='list'>{''.join(rows)}</div>")
    assert [item.title for item in items_of(page, proposed(page))] == TITLES


def test_a_story_that_leads_in_a_class_of_its_own_belongs_to_the_list():
    lead, *rest = (f"<a href='/{place}'>{title}</a>" for place, title in enumerate(TITLES))
    teasers = "".join(f"<article class='teaser'><h3>{link}</h3></article>" for link in rest)
    page = modern(f"<div><article class='lead'><h2>{lead}</h2></article>{teasers}</div>")
    assert [item.title for item in items_of(page, proposed(page))] == TITLES


def test_a_calendar_that_gives_no_years_goes_before_a_menu():
    rows = (
        f"<li><div class='date'><span>{day}</span><span>Mar</span></div>"
        f"<a href='/{day}'>{title}</a></li>"
        for day, title in enumerate(TITLES, 1)
    )
    page = old_fashioned(f"<ul class='calendar'>{''.join(rows)}</ul>")
    assert [item.title for item in items_of(page, proposed(page))] == TITLES


def test_lists_under_the_headings_of_months_are_one_list():
    dated = LAYOUTS["adverts between"]
    page = modern(f"<h2>March 2027</h2>{dated(TITLES[:3])}<h2>April 2027</h2>{dated(TITLES[3:])}")
    assert [item.title for item in items_of(page, proposed(page))] == TITLES


def test_table_rows_that_go_on_about_the_one_before_are_no_items():
    rows = (
        f"<tr><td><a href='/{place}'>{title}</a><tr><td>Filed under notices, as number {place}"
        for place, title in enumerate(TITLES)
    )
    page = modern(f"<table>{''.join(rows)}</table>")
    assert [item.title for item in items_of(page, proposed(page))] == TITLES


@pytest.mark.parametrize(
    ("layout", "rows"), [("WordPress", 1), ("table of files", 1), ("events", 2), ("headings", 2)]
)
def test_a_short_list_goes_before_the_menus(layout, rows):
    selector = proposed(modern(LAYOUTS[layout](TITLES[:rows])))
    assert [item.title for item in items_of(modern(LAYOUTS[layout](TITLES)), selector)] == TITLES


def test_a_changelog_is_read_by_its_releases():
    releases = (
        f"<h2 id='v1-{n}-0'>[1.{n}.0] - 2027-03-1{n}</h2><h3>Added</h3><ul><li>{TITLES[n]},"
        f" as asked for in <a href='/issues/{n}'>#{n}</a>.</li><li>{TITLES[0]} now works as well."
        "</li></ul>"
        for n in (4, 3, 2)
    )
    page = modern("".join(releases))
    newest, *older = items_of(page, proposed(page))
    assert (newest.title, len(older)) == ("[1.4.0] - 2027-03-14", 2)
    assert newest.link == "https://town.example/news/#v1-4-0"
    assert TITLES[4] in newest.content
    assert TITLES[3] not in newest.content
