"""The card's modules, the page in the sidebar, and the download."""

from homeassistant.components.frontend import EVENT_PANELS_UPDATED, async_panel_exists
from homeassistant.components.lovelace.const import LOVELACE_DATA
from homeassistant.core import callback

OPML = "/api/feedwatch/feeds.opml"


async def test_the_card_is_served_and_loaded_with_no_resource_step(home, connect):
    client = await connect()
    (url,) = home.hass.data["frontend_extra_module_url"].urls
    for address in (url, "/feedwatch/card/feedwatch-card.js"):
        response = await client.get(address)
        assert (response.status, "feedwatch-card" in await response.text()) == (200, True)


async def test_the_page_follows_the_entry_and_its_option_but_no_reload(home):
    assert async_panel_exists(home.hass, "feedwatch")
    updates = []
    home.hass.bus.async_listen(EVENT_PANELS_UPDATED, callback(lambda event: updates.append(event)))
    await home.reload()
    assert updates == []

    for on in (False, True):
        home.hass.config_entries.async_update_entry(home.entry, options={"sidebar": on})
        await home.clock.settle()
        assert async_panel_exists(home.hass, "feedwatch") is on
    for on in (False, True):
        await home.set_disabled(not on)
        assert async_panel_exists(home.hass, "feedwatch") is on


async def test_one_resource_is_kept_for_as_long_as_the_entry(home):
    def urls():
        return [one["url"] for one in home.hass.data[LOVELACE_DATA].resources.async_items()]

    (starter,) = urls()
    for url in ("/local/other-card.js", "data:text/javascript,/*Feedwatch*/older"):
        resource = {"res_type": "module", "url": url}
        await home.hass.data[LOVELACE_DATA].resources.async_create_item(resource)
    await home.restart()
    await home.set_disabled(True)
    assert urls() == ["/local/other-card.js", starter]

    await home.clock.finish(home.hass.config_entries.async_remove(home.entry.entry_id))
    assert urls() == ["/local/other-card.js"]


async def test_resources_in_yaml_are_left_alone(home):
    home.config["lovelace"] = {"resource_mode": "yaml", "resources": []}
    await home.restart()
    assert home.hass.data[LOVELACE_DATA].resources.async_items() == []
    assert async_panel_exists(home.hass, "feedwatch")


async def test_only_an_administrator_downloads_the_feeds(home, news, connect):
    await home.add(news)
    admin = await connect()
    response = await admin.get(OPML)
    assert await response.text() == (await home.call("export_opml"))["opml"]
    assert response.content_disposition.filename == "feedwatch.opml"
    assert (await (await connect(admin=False)).get(OPML)).status == 401
    await home.set_disabled(True)
    assert (await admin.get(OPML)).status == 503
