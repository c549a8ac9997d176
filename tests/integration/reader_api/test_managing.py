"""An administrator's app looks after feeds and folders."""

import pytest
from homeassistant.helpers import label_registry as lr

FOLDER = "user/-/label/"


async def folders(app):
    feeds = await app.subscriptions()
    return {name: [folder["label"] for folder in feeds[name]["categories"]] for name in feeds}


async def test_subscribing_goes_through_the_forms_checks(home, admin_app, news, internet):
    added = await admin_app.post("subscription/quickadd", quickadd=news.url)
    listed = (await admin_app.subscriptions())["News"]
    assert (added["numResults"], added["streamId"], listed["url"]) == (1, listed["id"], news.url)
    assert len(await admin_app.ids(added["streamId"])) == 2
    for address in (news.url, "file:///etc/hostname", f"{news.url}.missing"):
        assert (await admin_app.post("subscription/quickadd", quickadd=address))["numResults"] == 0
        assert await admin_app.post("subscription/edit", ac="subscribe", s=f"feed/{address}") == 400
    new = {"s": f"feed/{internet.site().url}", "t": "Mine", "a": f"{FOLDER}Blogs"}
    assert await admin_app.post("subscription/edit", ac="subscribe", **new) == "OK"
    assert await folders(admin_app) == {"News": [], "Mine": ["Blogs"]}


async def test_renaming_and_moving(home, admin_app, news):
    home.label("Old", await home.add(news, exclude="advert"))
    stream = (await admin_app.subscriptions())["News"]["id"]

    async def edit(**changes):
        assert await admin_app.post("subscription/edit", ac="edit", s=stream, **changes) == "OK"
        return await folders(admin_app)

    assert await edit(t="Town") == {"Town": ["Old"]}
    assert await edit(a=f"{FOLDER}A/B") == {"Town": ["A/B"]}
    assert await edit(a=[f"{FOLDER}old", f"{FOLDER}C"], r=f"{FOLDER}a/b") == {"Town": ["C", "Old"]}
    assert await edit(r=f"{FOLDER}C") == {"Town": ["Old"]}
    assert (await home.call("get_feeds"))["feeds"][0]["settings"]["exclude"] == ["advert"]
    for bad in ({"ac": "move"}, {"s": "feed/1"}, {"a": "C"}):
        assert await admin_app.post("subscription/edit", **{"ac": "edit", "s": stream} | bad) == 400


async def test_folders_are_renamed_merged_and_dissolved(home, admin_app, news, internet):
    label_id = home.label("Old", await home.add(news))
    home.label("Other", await home.add(internet.site("Blog")))
    assert await admin_app.post("rename-tag", s=f"{FOLDER}Old", dest=f"{FOLDER}New") == "OK"
    assert lr.async_get(home.hass).async_get_label(label_id).name == "New"
    assert await admin_app.post("rename-tag", s=f"{FOLDER}Other", dest=f"{FOLDER}new") == "OK"
    assert await folders(admin_app) == {"News": ["New"], "Blog": ["New"]}
    assert await admin_app.post("rename-tag", s=f"{FOLDER}Other", dest=f"{FOLDER}X") == 400
    assert await admin_app.post("rename-tag", s=f"{FOLDER}New") == 400
    assert await admin_app.post("disable-tag", s=f"{FOLDER}New") == "OK"
    assert await folders(admin_app) == {"News": [], "Blog": []}


@pytest.mark.parametrize("by", ["device_id", "entity_id", None])
async def test_a_feed_that_an_automation_names_is_not_unsubscribed(home, admin_app, news, by):
    ids = {"device_id": await home.add(news), "entity_id": "event.news_item"}
    trigger = {"trigger": "feedwatch.new_item"} | ({"target": {by: ids[by]}} if by else {})
    await home.automate({"id": "a", "triggers": [trigger], "actions": []})
    stream = (await admin_app.subscriptions())["News"]["id"]
    answer = await admin_app.post("subscription/edit", ac="unsubscribe", s=stream)
    assert (answer, home.names) == ((409, ["News"]) if by else ("OK", []))


async def test_opml(home, admin_app, news):
    opml = f"<opml><body><outline text='Town'><outline text='News' xmlUrl='{news.url}'/></outline>"
    assert await admin_app.ask("POST", "subscription/import", data=f"{opml}</body></opml>") == "OK"
    assert await folders(admin_app) == {"News": ["Town"]}
    assert news.url in await admin_app.get("subscription/export")
    assert await admin_app.ask("POST", "subscription/import", data="nonsense") == 400


async def test_other_users_manage_nothing(home, app, news):
    await home.add(news)
    listed = (await app.subscriptions())["News"]
    assert listed["url"].rstrip("/") == news.url.rpartition("/")[0]
    for path in ("quickadd", "edit", "import", "export"):
        assert await app.post(f"subscription/{path}", ac="unsubscribe", s=listed["id"]) == 403
    assert await app.post("rename-tag") == await app.post("disable-tag") == 403
    assert home.names == ["News"]
