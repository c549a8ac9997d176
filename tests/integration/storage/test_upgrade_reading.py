"""Better reading repeats nothing that release 1.1 has stored, be it in the feed or away."""

import shutil
from html import escape

import pytest

from tests.source.samples import rss

from . import release_1_0, release_1_1
from .test_upgrade import CAPTURED, captured_feeds, reported_cases

# Each is a feed's one item, and is read otherwise now. Most have no GUID.
OWN = {
    "struck": f"<description>{escape('Opens <del>today</del> on Friday')}</description>",
    "list": f"<title>Steps</title><description>{escape('<ol><li>Cut<li>Fry</ol>')}</description>",
    "power": f"<title>{escape('Flat of 60 m<sup>2</sup>')}</title>",
    "cdata": f"<title>{escape('<![CDATA[Fair]]>')}</title>",
    "less": "<description>On while flow&lt;limit</description>",
    "comic": f"<description>{escape('<img src=/a.png title=Hoot>')}</description>",
    "episode": "<enclosure url='/1.mp3'/>",
    "by-link": "<guid>/a/1</guid><title>Fair</title><enclosure url='/1.mp3'/>",
    "year": "<title>Fair</title><pubDate>Fri, 02 Jan 70 10:00:00 GMT</pubDate>",
    "epoch": "<title>Fair</title><pubDate>Thu, 01 Jan 70 00:00:00 GMT</pubDate>",
}


@pytest.fixture(scope="module", params=["own", "captured"])
def stored(request, tmp_path_factory):
    """Feeds' files, and a folder with what that release has stored of them."""
    if not release_1_0.archive(release_1_1.COMMIT):
        pytest.skip("no history")
    if request.param == "own":
        bodies = {name: rss(item).encode() for name, item in OWN.items()}
    elif CAPTURED.exists():
        bodies = reported_cases() | {path.name: path.read_bytes() for path in captured_feeds()}
    else:
        pytest.skip("no captured feeds")
    feeds, folder = tmp_path_factory.mktemp("feeds"), tmp_path_factory.mktemp("stored")
    for name, body in bodies.items():
        (feeds / name).write_bytes(body)
        (feeds / f"away-{name}").write_bytes(body)
    paths = sorted(feeds.iterdir())
    release_1_0.store(folder, paths, release_1_1.COMMIT, release_1_1.__file__)
    return paths, folder


def is_returning_alert(item):
    """An alert that was withdrawn, and warns again, is a new one."""
    return item["alert"] is not None and item["feed_name"].startswith("away-")


async def test_no_item_is_announced_or_updated(stored, empty_home, internet, monkeypatch):
    home, (paths, folder) = empty_home, stored
    sites = release_1_0.serve(internet, monkeypatch, paths)
    for path in filter(release_1_1.is_away, paths):
        sites[path].answer(200, release_1_1.EMPTY, "application/xml")
    await home.stop()
    shutil.copytree(folder, home.folder / ".storage", dirs_exist_ok=True)
    home.clock.jump(3800)
    await home.start()
    assert len(home.names) > 0.9 * len(paths)
    # "Opens today" is struck out, so only the better reading passes this filter.
    runs = []
    home.register("test.note", runs.append)
    trigger = {"trigger": "feedwatch.new_item", "options": {"exclude": ["today"]}}
    data = {name: f"{{{{ trigger.item.{name} }}}}" for name in ("feed_name", "title", "alert")}
    await home.automate({"triggers": [trigger], "actions": [{"action": "test.note", "data": data}]})
    for _ in range(2):
        await home.clock.wait(3700)
        assert all(sites[path].requests for path in paths if path.name in home.names)
        told = [item for item in home.events["new_item"] if not is_returning_alert(item)]
        told += home.events["item_updated"]
        assert [(item["feed_name"], item["title"]) for item in told] == []
        for path, site in sites.items():
            site.requests.clear()
            site.answer(200, path.read_bytes(), "application/xml")
    assert [run.data for run in runs if not is_returning_alert(run.data)] == []
    assert home.state("sensor.feedwatch_failing_feeds") == "0"
    listed = (await home.call("get_items", include_html=True, limit=100))["items"]
    assert any("</" in item["html"] for item in listed if item["feed_name"].startswith("away-"))
