"""A refresh that waits for its outcome."""

import asyncio
from contextlib import suppress

from homeassistant.core import HomeAssistant

from ..feeds.collection import Feeds
from ..feeds.feed import Feed
from ..notices.messages import RefusedError
from ..polling.payloads import Payload
from ..runtime import loaded_runtime

LOOK_SECONDS = 0.25


async def async_refresh(hass: HomeAssistant, feeds: Feeds, chosen: list[Feed]) -> Payload:
    """Poll feeds now, and return how it went for each, by device. A deleted one is left out."""
    polls = {feed.id: feed.state.polls for feed in chosen}
    with suppress(RefusedError):  # A held feed's outcome says so.
        feeds.refresh(chosen)
    while _is_under_way(feeds, chosen):
        await asyncio.sleep(LOOK_SECONDS)
        if (runtime := loaded_runtime(hass)) is None or runtime.feeds is not feeds:
            raise RefusedError("not_loaded")
    return {
        feed.device_id: _outcome(feeds, feed, polled=feed.state.polls > polls[feed.id])
        for feed in chosen
        if feed.id in feeds.by_id
    }


def _is_under_way(feeds: Feeds, chosen: list[Feed]) -> bool:
    """A feed that waits for the end of a hold may wait for hours."""
    schedule = feeds.schedule
    queued = set(schedule.scheduler.refreshes)
    return any(
        schedule.scheduler.is_running(feed.id)
        or (feed.id in queued and not schedule.held_until(feed.id))
        for feed in chosen
    )


def _outcome(feeds: Feeds, feed: Feed, *, polled: bool) -> Payload:
    if not polled:
        return {"result": "held" if feeds.schedule.held_until(feed.id) else "shared"}
    if feed.problem:
        return {"result": "failed"}
    return {"result": "fine", "new_items": feed.state.new_items}
