"""Captured real feeds, served on loopback, where a folder of them lies beside the repository."""

import pytest

from tests.source.test_captured_feeds import COUNTS, CUT_OFF, FOLDER


@pytest.mark.parametrize("name", sorted(COUNTS))
async def test_every_item_is_announced_once(home, news, name):
    news.answer(200, (FOLDER / name).read_bytes(), "application/xml")
    # As alerts, the captured ones would be over.
    device_id = await home.add(news, existing_items="all", alerts=False)
    await home.restart()
    while (await home.call("get_feeds"))["feeds"][0]["backlog"]:
        await home.poll()
    # New filters have the whole feed read again.
    await home.call("update_feed", device_id=device_id, exclude="nosuchword")
    await home.poll()
    keys = [item["key"] for item in home.events["new_item"]]
    assert len(keys) == len(set(keys)) == CUT_OFF.get(name, COUNTS[name])
    assert not home.events["item_updated"]
