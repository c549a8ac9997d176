"""Setting up, and the forms that add and change a feed."""

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.translation import async_get_translations
from probatio import to_field_list

HOUR = 3600
PAGE = "<html><head>{}</head><body>Hello</body></html>"
LINK = "<link rel='alternate' type='application/rss+xml' title='{0.title}' href='{0.url}'>"


async def open_form(home, subentry=None):
    context = {"source": "user"}
    if subentry:
        context = {"source": "reconfigure", "subentry_id": subentry.subentry_id}
    flows = home.hass.config_entries.subentries
    return await flows.async_init((home.entry.entry_id, "feed"), context=context)


async def submit(home, form, **typed):
    flows = home.hass.config_entries.subentries
    return await home.clock.finish(flows.async_configure(form["flow_id"], typed))


def filled(form):
    """What the form's fields hold, as the frontend gets them."""
    fields = to_field_list(form["data_schema"], custom_serializer=cv.custom_serializer)
    fields += [inner for field in fields for inner in field.get("schema", ())]
    return {f["name"]: f["description"]["suggested_value"] for f in fields if "description" in f}


async def refusal(home, form):
    """The reason, after a check that the form can put it into words."""
    reason = form["errors"]["base"]
    texts = await async_get_translations(home.hass, "en", "config_subentries", ["feedwatch"])
    text = texts[f"component.feedwatch.config_subentries.feed.error.{reason}"]
    assert text.format(**form["description_placeholders"])
    return reason


def only_feed(home):
    (subentry,) = home.entry.subentries.values()
    return subentry


async def test_setting_up_leads_straight_to_add_feed(empty_home, news):
    home = empty_home
    _, flow_id = (await home.set_up())["next_flow"]
    result = await submit(home, {"flow_id": flow_id}, url=f"  {news.url} ", fetches_per_day="96")
    assert (result["type"], result["title"]) == ("create_entry", "News")
    assert home.titles == ["Old 2"]
    await home.clock.wait(1000)
    assert news.seconds() == [0, 900]
    again = await home.hass.config_entries.flow.async_init("feedwatch", context={"source": "user"})
    assert again["reason"] == "single_instance_allowed"


@pytest.mark.parametrize(
    ("status", "reason"),
    [
        (401, "unauthorized"),
        (403, "forbidden"),
        (404, "not_found"),
        (410, "gone"),
        (429, "rate_limited"),
        (500, "http_error"),
        (200, "not_a_feed"),
    ],
)
async def test_each_answer_has_its_message_and_the_form_keeps_its_input(home, news, status, reason):
    news.answer(status, PAGE.format(""))
    typed = {"url": news.url, "name": "Mine", "filters": {"include": ["rain"]}}
    form = await submit(home, await open_form(home), **typed, fetches_per_day="2")
    assert await refusal(home, form) == reason
    kept = {"url": news.url, "name": "Mine", "include": ["rain"], "fetches_per_day": "2"}
    assert kept.items() <= filled(form).items()
    assert not home.entry.subentries

    news.answer()
    await home.clock.wait(60)
    assert (await submit(home, form, **typed))["title"] == "Mine"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"url": "not an address"}, "invalid_url"),
        ({"url": "ftp://example.org/feed"}, "invalid_url"),
        ({"url": "http://nowhere.invalid/feed"}, "unknown_host"),
        ({"fetches_per_day": "0"}, "invalid_fetches_per_day"),
        ({"max_items": 2.5}, "invalid_max_items"),
        ({"filters": {"max_age_hours": -1}}, "invalid_max_age_hours"),
        ({"quiet_hours": {"quiet_start": "22:00:00"}}, "invalid_quiet_hours"),
        ({"access": {"headers": "no pairs"}}, "invalid_header"),
    ],
)
async def test_bad_input_makes_no_request(home, news, typed, reason):
    form = await submit(home, await open_form(home), **{"url": news.url} | typed)
    assert await refusal(home, form) == reason
    assert not news.requests


async def test_a_server_that_stays_silent(home, news):
    news.hangs = True
    assert await refusal(home, await submit(home, await open_form(home), url=news.url)) == "timeout"


async def test_a_certificate_of_ones_own(home, internet, news):
    url = await internet.secured(news)
    form = await submit(home, await open_form(home), url=url)
    assert await refusal(home, form) == "tls_error"
    assert (await submit(home, form, url=url, access={"verify_ssl": False}))["title"] == "News"


async def test_a_duplicate_however_it_is_spelled(home, internet, news):
    await home.add(news)
    old_address = internet.site()
    old_address.answer(301, Location=news.url)
    for url in (news.url.replace("host0", "HOST0") + "#top", old_address.url):
        form = await submit(home, await open_form(home), url=url)
        assert await refusal(home, form) == "duplicate"


async def test_credentials_move_out_of_the_address(home, news):
    news.password = "Basic bWU6cEBzcw=="
    await submit(home, await open_form(home), url=news.url.replace("//", "//me:p%40ss@"))
    assert {"url": news.url, "username": "me", "password": "p@ss"}.items() <= only_feed(
        home
    ).data.items()
    assert home.events["new_item"][0]["feed_url"] == news.url


async def test_a_page_with_several_feeds_lets_the_user_choose(home, internet, news):
    page, comments = internet.site(), internet.site("Comments", "First!")
    page.answer(200, PAGE.format(LINK.format(news) + LINK.format(comments)))
    form = await submit(home, await open_form(home), url=page.url, access={"password": "hush"})
    assert form["step_id"] == "choose"
    assert (await submit(home, form, url=comments.url))["title"] == "Comments"
    assert "password" not in only_feed(home).data
    assert "Authorization" not in comments.requests[0].headers

    await home.add(page)
    assert [one.title for one in home.entry.subentries.values()] == ["Comments", "News"]


async def test_a_page_whose_feed_is_another_page(home, internet):
    page = internet.site()
    page.answer(200, PAGE.format(LINK.format(page)))
    assert await refusal(home, await submit(home, await open_form(home), url=page.url)) == (
        "not_a_feed"
    )


async def test_reconfiguring_asks_and_repeats_nothing_and_keeps_the_rest(home, news, clock):
    await home.add(news, fetches_per_day=7, exclude="advert", existing_items="all")
    runtime = home.entry.runtime_data
    form = await open_form(home, only_feed(home))
    shown = {"url": news.url, "name": "News", "fetches_per_day": "7", "exclude": ["advert"]}
    assert shown.items() <= filled(form).items()
    result = await submit(home, form, url=news.url, name="Mine", fetches_per_day="48")
    assert result["reason"] == "reconfigure_successful"
    news.publish("An advert", "Fresh")
    await clock.wait(1800)
    assert news.seconds() == [0, 1800]
    assert home.titles == ["Old 1", "Old 2", "Fresh"]
    assert home.entry.runtime_data is runtime


async def test_a_new_address_is_tried_and_announces_nothing_old(home, internet, news):
    await home.add(news)
    other = internet.site("Other", "Theirs")
    other.answer(404)
    form = await submit(home, await open_form(home, only_feed(home)), url=other.url)
    assert (form["step_id"], await refusal(home, form)) == ("reconfigure", "not_found")
    other.answer()
    await submit(home, form, url=other.url, name="News")
    assert "If-None-Match" not in other.requests[-1].headers
    other.publish("Fresh")
    await home.poll()
    assert (home.titles, len(news.requests)) == (["Fresh"], 1)


async def test_renaming_and_deleting_touch_no_other_feed(home, internet, news, clock):
    other = internet.site("Other")
    device_id = await home.add(news)
    subentry = only_feed(home)
    await home.add(other)
    untouched = home.hass.states.get("sensor.other_next_due_at")

    home.hass.config_entries.async_update_subentry(home.entry, subentry, title="Renamed")
    news.publish("Fresh")
    await home.call("refresh", device_id=device_id)
    await clock.wait(10)
    assert home.devices.async_get(device_id).name == "Renamed"
    assert home.events["new_item"][0]["feed_name"] == "Renamed"

    home.hass.config_entries.async_remove_subentry(home.entry, subentry.subentry_id)
    await clock.wait(310)  # The schedule is written once in five minutes.
    assert home.hass.states.get("sensor.other_next_due_at") is untouched
    assert home.hass.states.get("sensor.news_latest") is None
    assert subentry.subentry_id not in str(home.written()) + home.file("schedule").read_text()
    await clock.wait(HOUR)
    assert (len(news.requests), len(other.requests)) == (2, 2)


async def test_a_feed_that_is_deleted_while_it_is_polled_says_no_more(home, news, clock):
    device_id = await home.add(news)
    news.publish("Fresh")
    news.hangs = True
    await home.poll()
    await home.call("remove_feed", device_id=device_id)
    news.hangs = False
    await clock.wait(70)
    assert (home.titles, home.rows("feeds"), home.rows("items")) == ([], 0, 0)


async def test_forms_say_when_the_integration_is_not_loaded(home, news):
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    assert home.entry.state is ConfigEntryState.NOT_LOADED
    form = await submit(home, await open_form(home), url=news.url)
    assert await refusal(home, form) == "not_loaded"


async def set_options(home, **typed):
    flows = home.hass.config_entries.options
    form = await flows.async_init(home.entry.entry_id)
    return form, await home.clock.finish(flows.async_configure(form["flow_id"], typed))


async def test_options_that_are_not_sent_stay(home):
    form, _ = await set_options(home, keep_days=365, sidebar=False)
    assert filled(form) == {"keep_days": 30, "sidebar": True}
    await set_options(home)
    assert home.entry.options == {"keep_days": 365, "sidebar": False}


@pytest.mark.parametrize("days", [0, -1, 1.5, 1e9])
async def test_days_to_keep_that_make_no_sense(home, days):
    _, result = await set_options(home, keep_days=days)
    assert (result["errors"], home.entry.options) == ({"base": "invalid_keep_days"}, {})
