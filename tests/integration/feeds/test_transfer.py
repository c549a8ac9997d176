"""Lists of feeds in and out: OPML, and the built-in feedreader."""

from xml.etree.ElementTree import fromstring

from aiohttp import FormData
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.helpers import label_registry as lr
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.feedwatch.feeds import manage

from ..actions.test_actions import refused
from ..test_repairs import fix


def opml(outlines):
    return f"<opml version='2.0'><head/><body>{outlines}</body></opml>"


async def test_import_and_export(home, internet, news, clock):
    unnamed = internet.site("Its own title", "Theirs")
    name = "A &amp; &lt;b&gt; {{ 1 }}"
    text = opml(
        f"<outline text='Home'><outline text='Local'><outline text='{name}' xmlUrl='{news.url}'/>"
        f"</outline></outline><outline xmlUrl='{unnamed.url}'/>"
        f"<outline text='Bad' xmlUrl='ftp://me:hush@example.org/feed?key=hush'/>"
    )
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    await home.stop()
    await home.start(finish=False)
    report = await home.call("import_opml", opml=text)
    assert [feed["name"] for feed in report["added"]] == ["A & <b> {{ 1 }}", "host1.test"]
    assert [(feed["url"], feed["reason"]) for feed in report["skipped"]] == [
        ("ftp://example.org/feed", "invalid_url")
    ]
    assert not news.requests

    await home.hass.async_start()
    await clock.wait(5)
    news.publish("Fresh")
    await home.poll()
    assert home.titles == ["Fresh"]
    labels = home.devices.async_get(report["added"][0]["device_id"]).labels
    assert {lr.async_get(home.hass).async_get_label(label).name for label in labels} == {
        "Home",
        "Local",
    }

    exported = (await home.call("export_opml"))["opml"]
    outlines = fromstring(exported).findall(".//outline[@xmlUrl]")
    assert {feed.get("text") for feed in outlines} == {"A & <b> {{ 1 }}", "Its own title"}
    again = await home.call("import_opml", opml=exported)
    assert (again["added"], [feed["reason"] for feed in again["skipped"]]) == (
        [],
        ["duplicate"] * 2,
    )

    await home.call("remove_feed", device_id=[feed["device_id"] for feed in report["added"]])
    restored = (await home.call("import_opml", opml=exported))["added"]
    assert [home.devices.async_get(feed["device_id"]).labels for feed in restored].count(
        labels
    ) == 1


async def test_a_large_import_reloads_nothing_and_stops_at_the_limit(home, internet, monkeypatch):
    monkeypatch.setattr(manage, "MAX_FEEDS", 100)
    sites = [internet.site(host="one") for _ in range(102)]
    runtime = home.entry.runtime_data
    text = opml("".join(f"<outline text='F{n}' xmlUrl='{s.url}'/>" for n, s in enumerate(sites)))
    report = await home.call("import_opml", opml=text)
    assert [feed["error"] for feed in report["skipped"]] == [
        "Feedwatch takes at most 100 feeds"
    ] * 2
    assert home.entry.runtime_data is runtime
    await home.clock.wait(21)
    assert sum(len(site.requests) for site in sites) == 5


async def test_what_is_no_opml_is_refused(home):
    assert await refused(home, "import_opml", opml="<html></html>") == "not_opml"
    assert await refused(home, "import_opml", opml=opml(" " * 6 * 2**20)) == "opml_too_large"


async def test_upload(home, news, connect):
    client, flows = await connect(), home.hass.config_entries.subentries

    async def upload(content):
        data = FormData()
        data.add_field("file", content, filename="feeds.opml")
        return {
            "file": (await (await client.post("/api/file_upload", data=data)).json())["file_id"]
        }

    form = await flows.async_init((home.entry.entry_id, "opml"), context={"source": "user"})
    wrong = await upload(b"Hello")
    for reason in ("not_opml", "upload_gone"):
        assert (await flows.async_configure(form["flow_id"], wrong))["errors"] == {"base": reason}
    text = opml(f"<outline text='Café' xmlUrl='{news.url}'/><outline text='[x](y)' xmlUrl='a b'/>")
    text = text.replace("text='Café'", "text='Café' miniflux:scraperRules='main'")
    result = await flows.async_configure(form["flow_id"], await upload(text.encode("utf-16")))
    shown = result["description_placeholders"]
    assert (shown["added"], shown["skipped"]) == ("1", "1")
    assert shown["reasons"].startswith(r"- \[x\]\(y\)\: This is not a web address")
    assert shown["reasons"].endswith(r"Café\: added without these settings\: scraperRules")
    assert [feed.title for feed in home.entry.subentries.values()] == ["Café"]


async def test_offers_to_copy_the_feeds_of_the_built_in_feedreader(empty_home, internet, news):
    home, known = empty_home, internet.site("Known")
    for title, url in (("Theirs", news.url), ("Known", known.url), ("A file", "/config/a.xml")):
        off = ConfigEntryDisabler.USER
        entry = MockConfigEntry(
            domain="feedreader", title=title, data={"url": url}, disabled_by=off
        )
        entry.add_to_hass(home.hass)
    await home.set_up()
    await home.add(known)
    assert home.repairs["copy_feedreader"].translation_placeholders["count"] == "1"

    await fix(home, "copy_feedreader", {})
    await home.clock.wait(10)
    assert [feed.title for feed in home.entry.subentries.values()] == ["Known", "Theirs"]
    assert (len(news.requests), home.titles, home.repairs) == (1, [], {})
    assert len(home.hass.config_entries.async_entries("feedreader")) == 3


async def test_every_outline_is_added_or_listed(home, news):
    text = opml(
        f"<outline text='A'><outline text='One' xmlUrl='{news.url}'/></outline>"
        f"<outline text='B'><outline text='Again' xmlUrl='{news.url}#top'/></outline>"
        "<outline text='Off' isComment='true' xmlUrl='http://off.test/'/>"
        "<outline text='More' type='include' url='http://more.test/'/>"
    )
    report = await home.call("import_opml", opml=text)
    assert (home.names, report["tried"]) == (["One"], False)
    assert [(feed["name"], feed["reason"]) for feed in report["skipped"]] == [
        ("Off", "opml_comment"),
        ("More", "opml_include"),
    ]
    assert all(" " in feed["error"] for feed in report["skipped"])
    assert len(home.devices.async_get(report["added"][0]["device_id"]).labels) == 2


async def test_settings_of_miniflux_are_taken_or_named(home, internet, news):
    off = internet.site("Off")
    text = opml(
        f"<outline text='One' xmlUrl='{news.url}' miniflux:userAgent='Reader/1' "
        "miniflux:blocklistRules='(?i)advert' miniflux:blockFilterEntryRules='EntryTitle=(' "
        "miniflux:rewriteRules='nl2br'/>"
        f"<outline text='Two' xmlUrl='{off.url}' miniflux:disabled='true' miniflux:crawler='true'/>"
    )
    report = await home.call("import_opml", opml=text)
    names = ["blockFilterEntryRules", "rewriteRules"]
    assert (report["ignored"], report["skipped"]) == ([{"name": "One", "settings": names}], [])
    await home.clock.wait(10)
    news.publish("An Advert", "A story")
    await home.clock.wait(3700)
    assert (home.titles, off.requests) == (["A story"], [])
    assert news.requests[0].headers["User-Agent"] == "Reader/1"
    assert [feed.data.get("full_text") for feed in home.entry.subentries.values()] == [None, True]


async def test_a_watched_page_keeps_its_selector(home, news):
    def show(*titles):
        rows = "".join(
            f'<li data-kind="a b"><a href="/{title}">{title}</a></li>' for title in titles
        )
        news.answer(200, f"<html><body><ul>{rows}</ul></body></html>".encode(), "text/html")

    show("Fair", "Roadworks")
    selector = 'ul > li[data-kind="a b"]'
    device_id = await home.add(news, list_selector=selector)
    exported = (await home.call("export_opml"))["opml"]
    outline = fromstring(exported).find(".//outline")
    assert outline.get("{urn:feedwatch:opml}listSelector") == selector

    await home.call("remove_feed", device_id=device_id)
    assert (await home.call("import_opml", opml=exported))["ignored"] == []
    await home.clock.wait(10)
    show("Election", "Fair", "Roadworks")
    await home.poll()
    assert home.titles == ["Election"]
