"""The feed's form, as people fill it in."""

import asyncio

import pytest
from homeassistant.data_entry_flow import UnknownFlow
from homeassistant.helpers import config_validation as cv
from probatio import to_field_list

from .test_forms import LINK, PAGE, filled, only_feed, open_form, refusal, submit


def field(form, name):
    fields = to_field_list(form["data_schema"], custom_serializer=cv.custom_serializer)
    fields += [inner for one in fields for inner in one.get("schema", ())]
    return next(one for one in fields if one["name"] == name)


@pytest.mark.parametrize(
    ("typed", "section"),
    [
        ({"quiet_hours": {"quiet_start": "22:00:00"}}, "quiet_hours"),
        ({"filters": {"max_age_hours": -1}}, "filters"),
        ({"access": {"headers": "no pairs"}}, "access"),
        ({"access": {"password": "wrong"}}, "access"),
    ],
)
async def test_a_refusal_shows_above_its_section_which_comes_first(home, news, typed, section):
    news.password = "Basic bWU6aHVzaA=="
    form = await submit(home, await open_form(home), url=news.url, **typed)
    assert form["errors"][section] == await refusal(home, form)
    names = list(map(str, form["data_schema"].schema))
    assert names[names.index("existing_items") + 1] == section


async def test_commas_part_what_is_typed_but_not_what_is_stored(home, news):
    await home.add(news, include=["Paris, Texas"])
    form = await open_form(home, only_feed(home))
    filters = {"include": ["Paris, Texas", "rain, snow,"], "exclude": ["advert，广告"]}
    await submit(home, form, url=news.url, filters=filters)
    assert only_feed(home).data["exclude"] == ["advert", "广告"]
    news.publish("Paris", "Paris, Texas", "Snow")
    await home.poll()
    assert home.titles == ["Paris, Texas", "Snow"]


async def test_headers_are_sent_as_they_were_typed(home, news):
    form = await open_form(home)
    assert field(form, "headers")["selector"]["text"]["multiline"]
    typed = "A: 0012345\r\n\nB: abc #def\nC:@abc: d"
    await submit(home, form, url=news.url, access={"headers": typed})
    assert [news.requests[0].headers[name] for name in "ABC"] == ["0012345", "abc #def", "@abc: d"]
    again = await open_form(home, only_feed(home))
    assert filled(again)["headers"] == "A: 0012345\nB: abc #def\nC: @abc: d"


async def test_a_login_that_was_only_left_in_the_form_stays_behind(home, internet, news):
    await home.add(news, username="me", password="hush", headers={"X-Key": "hush"})
    other = internet.site()
    other.password = "Basic bWU6aHVzaA=="
    form = await open_form(home, only_feed(home))
    access = {name: filled(form)[name] for name in ("username", "password", "headers")}
    form = await submit(home, form, url=other.url, access=access)
    assert await refusal(home, form) == "unauthorized"
    assert not {"Authorization", "X-Key"} & {*other.requests[0].headers, *filled(form)}
    result = await submit(home, form, url=other.url, access=access)
    assert result["reason"] == "reconfigure_successful"


async def test_an_emptied_name(home, news):
    await home.add(news, name="Mine")
    await submit(home, await open_form(home, only_feed(home)), url=news.url)
    assert home.names == ["News"]


async def test_feeds_that_differ_in_their_query_are_told_apart(home, internet):
    page = internet.site()
    feeds = [internet.site("", query=f"?feed={name}") for name in ("rss2", "comments-rss2")]
    page.answer(200, PAGE.format("".join(map(LINK.format, feeds))))
    form = await submit(home, await open_form(home), url=page.url)
    options = field(form, "url")["selector"]["select"]["options"]
    assert [one["label"] for one in options] == [one.url for one in feeds]


@pytest.mark.parametrize("when", ["before opening", "before sending"])
async def test_reconfiguring_a_deleted_feed(home, news, when):
    device_id = await home.add(news)
    subentry = only_feed(home)
    form = await open_form(home, subentry)
    await home.call("remove_feed", device_id=device_id)
    opened = when == "before sending"
    result = await (submit(home, form, url=news.url) if opened else open_form(home, subentry))
    assert (result["type"], result["reason"]) == ("abort", "no_such_feed")


async def test_a_form_that_is_closed_while_it_waits_leaves_nothing_behind(home, news, clock):
    form, flows = await open_form(home), home.hass.config_entries.subentries
    news.hangs = True
    waiting = asyncio.create_task(flows.async_configure(form["flow_id"], {"url": news.url}))
    await clock.wait(2)
    flows.async_abort(form["flow_id"])
    news.hangs = False
    with pytest.raises(UnknownFlow):
        await clock.finish(waiting)
    await home.import_sites(news)
    await clock.wait(10)
    assert (home.names, home.titles) == (["News"], [])
