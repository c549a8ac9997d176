"""Uses release 1.1 for ten days. `release_1_0.store` runs it as a test inside a copy of that."""

import json
import os
import shutil
import time
from pathlib import Path

from homeassistant.components import media_source
from homeassistant.setup import async_setup_component

from .release_1_0 import serve

DAY = 86400
TITLES = ("Straßenbahn fährt {}", "東京の地震 {}", "Q&A: <b> is {} 🚋", "Advert {}", "Plain {}")
QUERIES = {
    "all": {"include_content": True},
    "unread": {"unread_only": True},
    "saved": {"saved_only": True},
    "unplayed": {"unplayed_only": True},
    "stories": {"skip_duplicates": True},
    "inside a word": {"search": "bahn"},
    "two characters": {"search": "地震"},
    "in the text": {"search": "timetable"},
}


def automation(seconds):
    record = {"action": "test.record", "data": {"message": "{{ trigger.item.title }}"}}
    trigger = {"trigger": "feedwatch.new_item"}
    return {"id": "slow", "triggers": [trigger], "actions": [record, {"delay": seconds}]}


def make_sites(internet, monkeypatch):
    """At addresses that are the same in every run."""
    serve(internet, monkeypatch, ())
    sites = {name: internet.site(name) for name in ("News", "Deleted", "Mirror", "Radio", "Busy")}
    for site in sites.values():
        site.url = site.url.replace(f":{internet.port}", "")
    return sites


async def answers(home, **caller):
    return {
        name: (await home.call("get_items", limit=1000, **query, **caller))["items"]
        for name, query in QUERIES.items()
    }


async def publish_for_ten_days(home, sites):
    news, mirror, radio = sites["News"], sites["Mirror"], sites["Radio"]
    for day in range(10):
        news.clear()
        news.publish(*(title.format(day) for title in TITLES), text=f"<p>A timetable of {day}</p>")
        mirror.publish(f"Plain {day}")
        radio.publish(f"Episode {day}", more=f"<enclosure url='https://example.org/{day}.mp3'/>")
        home.clock.jump(DAY)
        await home.poll()
    news.publish("Plain 9, corrected", guid="Plain 9", text="Long. " * 2000)
    await home.poll()


async def test_store(home, internet, monkeypatch):
    output, sites, devices = Path(os.environ["PATHS"]), make_sites(internet, monkeypatch), {}
    settings = {"News": {"exclude": "advert"}, "Busy": {"max_items": 1}}
    for name, site in sites.items():
        site.publish(f"Old in {name}")
        devices[name] = await home.add(site, **{"max_items": 20} | settings.get(name, {}))
    await publish_for_ten_days(home, sites)
    await home.call("remove_feed", device_id=devices["Deleted"])
    keys = [item["key"] for item in home.events["new_item"]]
    await home.call("mark_read", keys=keys[::3])
    await home.call("mark_saved", keys=keys[::7])
    assert await async_setup_component(home.hass, "media_source", {})
    episode = next(item["key"] for item in home.events["new_item"] if item["title"] == "Episode 4")
    address = f"media-source://feedwatch/{devices['Radio']}/{episode}"
    await home.clock.finish(media_source.async_resolve_media(home.hass, address, None))

    await home.automate(automation(DAY))
    sites["Mirror"].publish("Runs", "Waits in the inbox")
    await home.poll()
    sites["Busy"].publish("Waits in the backlog", "Announced")
    await home.poll()
    await home.call("update_feed", device_id=devices["Radio"], paused=True)
    for message, delay in (("Sent", 1), ("Due later", 1800)):
        data = {"message": message}
        await home.call("schedule_delivery", action="test.record", data=data, delay=delay)
    await home.clock.wait(5)
    told = {
        "items": await answers(home),
        "feeds": (await home.call("get_feeds"))["feeds"],
        "deliveries": (await home.call("get_deliveries"))["deliveries"],
        "documents": {name: site.items for name, site in sites.items()},
        "time": time.time(),
    }
    await home.stop()
    shutil.copytree(home.folder / ".storage", output / ".storage")
    (output / "told.json").write_text(json.dumps(told))
