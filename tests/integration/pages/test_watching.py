import pytest
from homeassistant.exceptions import ServiceValidationError, Unauthorized

from custom_components.feedwatch.feeds.pages import async_accept_empty_list

MENU = "".join(f"<li><a href='/{name}'>{name}</a></li>" for name in ("Home", "Council", "Waste"))
OLD = ["Market moves to the harbour", "New hours for the library", "Bridge closed for repairs"]
NEW = "Water off in Mill Lane on Friday"


def slug(title):
    return title.lower().replace(" ", "-")


def page(body):
    return f"<title>Town hall</title><nav><ul>{MENU}</ul></nav><main><h1>Notices</h1>{body}</main>"


def listed(titles, more=""):
    rows = (f"<li><a href='/n/{slug(title)}'>{title}</a>{more}</li>" for title in titles)
    return page(f"<ul class='notices'>{''.join(rows)}</ul>")


def redesigned(titles, folder="n"):
    cards = (
        f"<div class='card'><h2><a href='/{folder}/{slug(title)}'>{title}</a></h2>"
        f"<p>All about this: {title}.</p></div>"
        for title in titles
    )
    return page(f"<section id='news'>{''.join(cards)}</section>")


@pytest.fixture
def hall(internet):
    site = internet.site()
    site.answer(200, listed(OLD))
    return site


async def show(home, hall, markup):
    hall.answer(200, markup)
    await home.poll()


async def lose_the_list(home, hall, markup):
    await show(home, hall, markup)
    assert home.state("binary_sensor.town_hall_problem") == "on"
    assert not home.repairs
    await home.clock.skip(25)
    assert list(home.repairs) == ["list_not_found"]


async def test_a_preview_shows_the_list_and_stores_nothing(home, hall):
    best, *_ = (await home.call("preview_page", url=hall.url))["lists"]
    assert best["selector"] == "ul.notices > li"
    assert [item["title"] for item in best["items"]] == OLD
    (menu,) = (await home.call("preview_page", url=hall.url, list_selector="nav li"))["lists"]
    assert [item["title"] for item in menu["items"]] == ["Home", "Council", "Waste"]
    assert not home.names
    with pytest.raises(Unauthorized):
        await home.call("preview_page", url=hall.url, user=await home.user(admin=False))


async def test_a_new_row_is_announced_once(home, hall):
    with pytest.raises(ServiceValidationError, match="No RSS"):
        await home.add(hall)
    await home.add(hall, list_selector="auto")
    (subentry,) = home.entry.subentries.values()
    assert (subentry.title, subentry.data["list_selector"]) == ("Town hall", "ul.notices > li")
    await show(home, hall, listed([NEW, *OLD]))
    await home.restart()
    await show(home, hall, listed([NEW]))
    await show(home, hall, listed([NEW, *OLD]))
    assert (home.titles, home.events["item_updated"]) == ([NEW], [])


async def test_a_page_that_has_a_feed_can_be_watched_too(home, hall, news):
    hall.answer(200, f"<link rel=alternate type=application/rss+xml href={news.url}>{listed(OLD)}")
    await home.add(hall, list_selector="auto", existing_items="all")
    assert (sorted(home.titles), news.requests) == (sorted(OLD), [])


async def test_noise_announces_nothing(home, hall):
    def noisy(turn):
        more = f" <small>{turn + 1} hours ago</small> <span>Posted by Ann, {turn} comments</span>"
        advert = f"<li class='ad'><a href='https://shop.example/{turn}'>Buy thing {turn}</a></li>"
        markup = listed(OLD, more).replace("'>M", f"?PHPSESSID=a{turn}f'>M")
        return markup.replace("<ul class='notices'>", f"<ul class='notices'>{advert}")

    hall.answer(200, noisy(0))
    await home.add(hall, list_selector="auto")
    for turn in (1, 2):
        await show(home, hall, noisy(turn))
    assert (home.titles, home.events["item_updated"]) == ([], [])
    assert len((await home.call("get_items"))["items"]) == len(OLD)


async def test_a_time_in_a_sentence_is_no_edit_but_striking_words_out_is(home, hall):
    def status(minutes, day="Monday"):
        return listed(OLD[:1], f"<p>From {day} on. Last checked {minutes} minutes ago.</p>")

    hall.answer(200, status(5))
    await home.add(hall, list_selector="ul.notices > li")
    await show(home, hall, status(20))
    assert (home.titles, home.events["item_updated"]) == ([], [])
    await show(home, hall, status(20, "<del>Monday</del>"))
    assert [item["title"] for item in home.events["item_updated"]] == OLD[:1]


async def test_a_link_that_tells_the_place_of_its_row_repeats_nothing(home, hall):
    def results(titles):
        rows = (
            f"<li><a href='/p/{slug(title)}?_pos={place}&_sid=a{len(titles)}f'>{title}</a>"
            for place, title in enumerate(titles)
        )
        return page(f"<ul class='results'>{''.join(rows)}</ul>")

    hall.answer(200, results(OLD))
    await home.add(hall, list_selector="auto")
    await show(home, hall, results([NEW, *OLD]))
    assert (home.titles, home.events["item_updated"]) == ([NEW], [])


async def test_a_notice_with_no_link_is_new_when_it_returns_with_another_date(home, hall):
    def table(*days):
        rows = (f"<tr><td>{day}.2027</td><td>Water off in Mill Lane</td></tr>" for day in days)
        return page(f"<table><tr><th>Day</th><th>What</th></tr>{''.join(rows)}</table>")

    hall.answer(200, table("25.03"))
    await home.add(hall, list_selector="table tr")
    await show(home, hall, table("26.03"))
    assert [item["published"][:10] for item in home.events["new_item"]] == ["2027-03-26"]


@pytest.mark.parametrize("folder", ["n", "moved"])
async def test_a_new_selector_announces_what_came_meanwhile_and_nothing_old(home, hall, folder):
    device_id = await home.add(hall, list_selector="auto")
    await lose_the_list(home, hall, redesigned([NEW, *OLD, "Never seen, and long ago"], folder))
    assert len((await home.call("get_items", active_only=True))["items"]) == len(OLD)
    await home.call("update_feed", device_id=device_id, list_selector="auto")
    await home.poll()
    assert (home.titles, home.events["item_updated"], home.repairs) == ([NEW], [], {})


async def test_changing_to_another_list_and_back_announces_nothing(home, hall):
    device_id = await home.add(hall, list_selector="auto")
    for selector in ("nav li", "ul.notices > li"):
        await home.call("update_feed", device_id=device_id, list_selector=selector)
        await home.poll()
    assert not home.titles


async def test_an_empty_list_is_no_failure_once_the_user_says_so(home, hall):
    await home.add(hall, list_selector="auto")
    await lose_the_list(home, hall, listed([]))
    feeds = home.entry.runtime_data.feeds
    await home.clock.finish(async_accept_empty_list(feeds, *feeds))
    await home.restart()
    await home.poll()
    assert (home.state("binary_sensor.town_hall_problem"), home.repairs) == ("off", {})
    await show(home, hall, listed([NEW]))
    assert home.titles == [NEW]
    await show(home, hall, listed([]))
    assert home.state("binary_sensor.town_hall_problem") == "on"


@pytest.mark.parametrize(
    ("selector", "reason"),
    [
        ("ul >", "invalid_selector"),
        ("ol.notices li", "list_not_found"),
        (":has(:has(:has(a)))", "slow_selector"),
    ],
)
async def test_a_bad_selector_is_refused_when_it_is_saved(home, hall, selector, reason):
    with pytest.raises(ServiceValidationError) as caught:
        await home.add(hall, list_selector=selector)
    assert caught.value.translation_key == reason
    device_id = await home.add(hall, list_selector="auto")
    with pytest.raises(ServiceValidationError) as caught:
        await home.call("update_feed", device_id=device_id, list_selector=selector)
    assert caught.value.translation_key == reason


@pytest.mark.parametrize(
    ("status", "markup", "reason"),
    [
        (200, f"<nav><ul>{MENU}</ul></nav><div id=root></div><script></script>", "needs_scripts"),
        (200, "<p>We use cookies.</p><button>I agree</button>", "consent_wall"),
        (200, "<p>Please verify that you are human.</p>", "bot_wall"),
        (503, "<title>Just a moment...</title>", "bot_wall"),
        (200, "<p>We are closed for the summer.</p>", "no_lists"),
        (200, " " * (8 * 2**20 + 1), "page_too_large"),
    ],
    ids=["scripts", "consent", "bots", "bots-503", "prose", "large"],
)
async def test_a_page_with_nothing_to_watch_says_why(home, hall, status, markup, reason):
    hall.answer(status, markup)
    with pytest.raises(ServiceValidationError) as caught:
        await home.call("preview_page", url=hall.url)
    assert caught.value.translation_key.endswith(reason)
