"""One sync of each app, with the calls that it makes and the fields that it requires."""

import pytest

from custom_components.feedwatch.backup import async_post_backup, async_pre_backup

from ..actions.test_actions import items
from .conftest import BASE, LIST, READ, STAR, STATE

DAY = 86400
AUDIO = "<enclosure url='https://me:s3cret@example.org/1.mp3'/>"
LONG = "tag:google.com,2005:reader/item/"


@pytest.fixture(autouse=True)
async def library(home, internet, app):
    """Three unread items, and two read ones of which one has no date, link or text."""
    news = internet.site("News", "Old", query="?key=s3cret")
    home.label("Town & country", await home.add(news))
    bare = internet.site("Bare")
    bare.answer(200, "<rss version='2.0'><channel><item><title>Bare</title></item></channel></rss>")
    await home.add(bare, name="Bare")
    await home.clock.wait(100)
    news.publish("Episode", more=AUDIO, age=200 * DAY)
    news.publish("AT&T <b>", "Storm", text="<p>It <b>blows</b><script>x()</script></p>")
    await home.poll()
    return news


def has(found, **kinds):
    """Each field is there with its type, and nothing is null."""
    assert "None" not in repr(found)
    assert {name: type(found[name]) for name in kinds} == kinds
    return True


def ago(home, days):
    return int(home.clock.now.timestamp()) - days * DAY


async def test_netnewswire(home, app):
    app.base = f"{BASE}/api/greader.php"
    tags = (await app.get("tag/list", output="json"))["tags"]
    assert [tag["id"] for tag in tags if "/label/" in tag["id"]] == ["user/-/label/Town & country"]
    for feed in (await app.subscriptions()).values():
        assert has(feed, id=str, categories=list)
        assert all(has(folder, id=str, label=str) for folder in feed["categories"])
    ids = await app.ids(n=1000, ot=ago(home, 90))
    long_ids = [f"{LONG}{int(number):016x}" for number in ids]
    answer = await app.post("stream/items/contents", i=long_ids, output="json", T="x")
    assert has(answer, id=str, updated=int, items=list)
    assert [item["id"] for item in answer["items"]] == long_ids
    for item in answer["items"]:
        assert has(item, summary=dict, categories=list, origin=dict, alternate=list)
        assert has(item["origin"], streamId=str)
        assert has(item["alternate"][0], href=str)
    assert answer["items"][0]["summary"]["content"] == "<p>It <b>blows</b></p>"
    assert (len(ids), len(await app.ids(xt=READ, n=1000)), await app.ids(STAR)) == (5, 3, [])

    assert await app.post("edit-tag", i=long_ids[:2], a=READ, T="x") == "OK"
    assert await app.post("edit-tag", i=f"{LONG}{int(ids[0]):x}", a=STAR, T="x") == "OK"
    assert await items(home, user=app.user, unread_only=True) == ["Episode"]
    assert await items(home, user=app.user, saved_only=True) == ["Storm"]


async def test_a_back_dated_item_is_in_the_next_sync(home, app, library):
    await home.clock.wait(100)
    last_sync = ago(home, 0)
    library.publish("Late", age=400 * DAY)
    await home.poll()
    assert await app.titles(ot=last_sync) == ["Late"]
    assert "Late" not in await app.titles(nt=last_sync)


async def test_capy_reader(home, app):
    feeds = await app.subscriptions()
    for feed in feeds.values():
        assert has(feed, id=str, title=str, htmlUrl=str, categories=list)
    tags = (await app.get("tag/list", output="json"))["tags"]
    assert {tag.get("type") for tag in tags} == {None, "folder"}
    assert await app.get("stream/items/ids", s=STAR, n=10_000) == {"itemRefs": []}
    ids = await app.ids(n=10_000)
    found = await app.contents([f"{LONG}{int(number):016x}" for number in ids])
    for item in found:
        assert has(item, id=str, title=str, published=int, canonical=list, summary=dict)
        assert has(item["origin"], streamId=str, title=str, htmlUrl=str)
        assert all(has(file, href=str, type=str) for file in item["enclosure"])
    assert [item["title"] for item in found][:2] == ["Storm", "AT&T ＜b>"]
    assert [len(item["enclosure"]) for item in found] == [0, 0, 0, 1, 0]
    assert "s3cret" not in str([feeds, found])
    assert await app.titles(feeds["Bare"]["id"]) == ["Bare"]
    assert len(await app.ids("user/1/label/Town & country")) == 4
    assert await app.titles(READ) == ["Old", "Bare"]


async def test_read_you(home, app):
    login = {"Email": "user", "Passwd": app.made["password"], "output": "json", "client": "ReadYou"}
    assert (await app.send("POST", "accounts/ClientLogin", data=login))[0] == 200
    assert has(await app.get("user-info"), userId=str, userName=str)
    feeds = await app.subscriptions()
    assert all(has(feed, id=str, url=str) and feed["id"][5:].isdigit() for feed in feeds.values())
    unread = await app.ids(xt=READ, n=10_000)
    assert await app.ids(READ, ot=ago(home, 30)) == await app.ids(it=READ) != unread
    assert await app.ids(feeds["News"]["id"], xt=READ) == unread
    for item in await app.contents(unread):
        assert has(item, id=str, crawlTimeMsec=str, timestampUsec=str)
        assert item["origin"]["streamId"] == feeds["News"]["id"]
    assert await app.post("edit-tag", i=unread, a=[READ, STAR]) == "OK"
    assert await app.post("edit-tag", i=f"{int(unread[0]):016x}", r=[READ, STAR]) == "OK"
    assert (await app.ids(xt=READ), await app.ids(STAR)) == (unread[:1], unread[1:])


async def test_newsboat(home, app):
    feed = (await app.subscriptions())["News"]["id"]
    page = await app.get(f"stream/contents/{feed.replace('/', '%2F')}", n=2)
    assert ([READ in item["categories"] for item in page["items"]], page["id"]) == (
        [False] * 2,
        feed,
    )
    rest = await app.get("stream/contents", s=feed, c=page["continuation"])
    assert [item["title"] for item in rest["items"]] == ["Old", "Episode"]
    kept = [f"{STATE}kept-unread", f"{STATE}tracking-kept-unread"]
    assert await app.post("edit-tag", i=rest["items"][0]["id"], a=kept, r=READ) == "OK"
    assert await app.post("edit-tag", i=rest["items"][0]["id"], a=f"{STATE}broadcast") == "OK"
    assert len(await app.ids(xt=READ)) == 4
    assert await app.post("mark-all-as-read", s=feed) == "OK"
    assert (await app.ids(xt=READ), (await app.get(f"stream/contents/{STAR}"))["items"]) == ([], [])


async def test_marks_are_each_users_own_and_show_in_both_directions(home, app, install):
    other = await install()
    (storm, *_) = (await home.call("get_items"))["items"]
    await home.call("mark_read", app.user, keys=storm["key"])
    await home.call("mark_saved", app.user, keys=storm["key"])
    assert (len(await app.ids(xt=READ)), await app.titles(STAR)) == (2, ["Storm"])
    assert (len(await other.ids(xt=READ)), await other.titles(STAR)) == (3, [])
    counts = {row["id"]: row["count"] for row in (await app.get("unread-count"))["unreadcounts"]}
    assert (counts[LIST], counts["user/-/label/Town & country"], sum(counts.values())) == (2, 2, 6)


@pytest.mark.parametrize("unit", [1, 10**6])
async def test_marking_all_spares_what_came_later(home, app, library, unit):
    await home.clock.wait(5)
    looked_at = ago(home, 0) * unit
    library.publish("Later", age=DAY)
    await home.poll()
    assert await app.post("mark-all-as-read", s=LIST, ts=str(looked_at)) == "OK"
    assert await app.titles(xt=READ) == ["Later"]


@pytest.mark.parametrize("order", ["n", "o"])
async def test_pages_skip_nothing_when_marks_and_items_change(home, app, library, order):
    every = await app.ids(xt=READ, r=order)
    first = await app.get("stream/items/ids", s=LIST, xt=READ, n=1, r=order)
    await app.post("edit-tag", i=first["itemRefs"][0]["id"], a=READ)
    library.publish("Newer")
    await home.poll()
    rest = await app.get("stream/items/ids", s=LIST, xt=READ, c=first["continuation"], r=order)
    assert [ref["id"] for ref in first["itemRefs"] + rest["itemRefs"]][:3] == every
    assert await app.ids(n=2, r=order) == await app.ids(n=200_000, r=order)


async def test_no_id_is_given_again_after_a_restore(home, app, install, library):
    await home.clock.finish(async_pre_backup(home.hass))
    home.copy_disk()
    await home.clock.finish(async_post_backup(home.hass))
    library.publish("Fleeting")
    await home.poll()
    on_the_phone = set(await app.ids())
    del library.items["Fleeting"]
    library.publish("Another")
    await home.cut_power(copied=True)
    await home.poll()
    app = await install()
    (new,) = await app.contents(
        [number for number in await app.ids() if number not in on_the_phone]
    )
    assert new["title"] == "Another"


async def test_what_no_longer_exists_holds_nothing(app):
    for stream in ("feed/1", "user/-/label/Gone", f"{STATE}broadcast"):
        assert await app.ids(stream) == []
    assert await app.contents(["999999"]) == await app.ids(it=f"{STATE}like") == []


async def test_a_call_may_name_as_many_items_as_the_limits_say(app):
    ids = [f"{LONG}{number:016x}" for number in range(1, 10_001)]
    assert len((await app.post("stream/items/contents", i=ids[:1000], T="x"))["items"]) == 5
    assert await app.post("edit-tag", i=ids, a=READ, T="x") == "OK"
    assert await app.ids(xt=READ) == []


async def test_bad_parameters(app):
    bad = {"s": "nonsense", "n": "-1", "ot": "yesterday", "nt": "9" * 30, "xt": STAR}
    for name, value in (*bad.items(), ("c", "x"), ("c", "0"), ("c", "9" * 99)):
        assert await app.get("stream/items/ids", **{name: value}) == 400
    for ids in ([], ["x"], ["-1"], [f"{LONG}{'f' * 16}"], ["1"] * 1001):
        assert await app.post("stream/items/contents", i=ids) == 400
    assert await app.post("edit-tag", i=["1"] * 10_001, a=READ) == 400
    assert await app.post("edit-tag", i="1") == await app.post("mark-all-as-read") == 400
    assert await app.post("edit-tag", i="1" * 2**21, a=READ) == 413
    assert len(await app.ids(xt=READ)) == 3
