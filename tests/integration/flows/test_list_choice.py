"""Choosing a list on a web page."""

import pytest

from ..actions.test_actions import items, refused
from ..test_repairs import fix
from .test_changes import send, settings
from .test_forms import LINK, only_feed, open_form, refusal
from .test_typing import field

NOTICES = [f"The road by the {place} is closed" for place in ("mill", "pond", "inn", "bridge")]
DATES = [f"The choir sings in the {place} tonight" for place in ("church", "barn", "park")]


def show(site, head="", **lists):
    def rows(titles):
        return "".join(f"<li><a href='/{t.replace(' ', '-')}'>{t}</a></li>" for t in titles)

    body = "".join(f"<ul class='{name}'>{rows(titles)}</ul>" for name, titles in lists.items())
    site.answer(200, f"<html><head><title>Town</title>{head}</head><body>{body}</body></html>")


def offered(form):
    return field(form, "list")["selector"]["select"]["options"]


@pytest.fixture
def town(internet):
    site = internet.site()
    show(site, notices=NOTICES, dates=DATES)
    return site


async def test_a_page_with_no_feed_offers_its_lists_by_their_titles(home, town):
    form = await send(home, await open_form(home), url=town.url)
    notices, dates = offered(form)[:2]
    assert notices["label"] == " · ".join([*NOTICES[:3], "+1"])
    assert (await send(home, form, list=dates["value"]))["title"] == "Town"
    assert sorted(await items(home)) == sorted(DATES)


async def test_a_typed_selector_shows_what_it_finds_with_no_further_request(home, town):
    form = await send(home, await open_form(home), url=town.url)
    requests = len(town.requests)
    for typed, reason in (("li[", "invalid_selector"), ("table tr", "list_not_found")):
        form = await send(home, form, list_selector=typed)
        assert await refusal(home, form) == reason
    form = await send(home, form, list_selector=".dates > li")
    assert offered(form)[0] == {"value": ".dates > li", "label": " · ".join(DATES)}
    assert (len(town.requests), home.names) == (requests, [])
    await send(home, form)
    assert only_feed(home).data["list_selector"] == ".dates > li"


async def test_a_page_that_has_a_feed_is_watched_if_the_user_asks(home, town, news):
    show(town, LINK.format(news), notices=NOTICES)
    await send(home, await send(home, await open_form(home), url=town.url, choose_list=True))
    assert (only_feed(home).data["url"], news.requests) == (town.url, [])


async def test_reconfiguring_shows_a_new_selector_and_leaves_an_old_one_alone(home, town):
    await home.add(town, list_selector=".notices li")
    result = await send(home, await open_form(home, only_feed(home)), full_text=True)
    assert (result["reason"], len(town.requests)) == ("reconfigure_successful", 1)
    form = await send(home, await open_form(home, only_feed(home)), list_selector="li[")
    assert await refusal(home, form) == "invalid_selector"
    form = await send(home, form, list_selector=".dates li")
    assert [option["label"] for option in offered(form)] == [" · ".join(DATES)]
    await send(home, form)
    changed = {"list_selector": ".dates li", "full_text": True}
    assert changed.items() <= (await settings(home)).items()


async def test_the_actions_watch_a_page_only_with_a_selector_that_works(home, town):
    assert await refused(home, "add_feed", url=town.url) == "not_a_feed"
    device_id = await home.add(town, list_selector="auto")
    stored = only_feed(home).data["list_selector"]
    assert (stored != "auto", len(await items(home))) == (True, len(NOTICES))
    for typed, reason in (("li[", "invalid_selector"), ("li " * 400, "slow_selector")):
        assert (
            await refused(home, "update_feed", device_id=device_id, list_selector=typed) == reason
        )
    assert only_feed(home).data["list_selector"] == stored


async def lose_list(home, town, **lists):
    await home.add(town, list_selector=".notices li")
    show(town, **lists)
    await home.clock.skip(26)


async def test_the_repair_offers_the_lists_of_now(home, town):
    await lose_list(home, town, news=["The school has a new roof", *NOTICES])
    (proposal, *_, empty) = offered(await fix(home, "list_not_found"))
    assert (proposal["label"].startswith("The school"), empty["value"]) == (True, "empty")
    form = await fix(home, "list_not_found", {"list_selector": "li["})
    assert form["errors"] == {"base": "invalid_selector"}
    await fix(home, "list_not_found", {"list_selector": ".news li"}, {})
    assert only_feed(home).data["list_selector"] == ".news li"
    assert (home.titles, home.repairs) == (["The school has a new roof"], {})


async def test_the_repair_takes_it_that_the_list_is_just_empty(home, town):
    await lose_list(home, town, notices=[])
    assert [option["value"] for option in offered(await fix(home, "list_not_found"))] == ["empty"]
    await fix(home, "list_not_found", {"list": "empty"})
    await home.poll()
    assert (home.repairs, home.state("binary_sensor.town_problem")) == ({}, "off")
