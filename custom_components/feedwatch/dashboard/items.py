"""The view of items: the card's list, and a page of the library."""

from collections.abc import Iterator
from dataclasses import fields, replace
from datetime import timedelta
from typing import Any

import probatio
from homeassistant.core import CALLBACK_TYPE, HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.event import async_track_time_interval

from ..const import SIGNAL_LIBRARY
from ..core.items.query import Cursor, ItemQuery
from ..feeds.feed import Feed
from ..feeds.rules import storable
from ..notices.times import iso_time
from ..polling.payloads import Payload, alert_payload, without_logins
from ..runtime import Runtime
from ..storage.queries import LibraryItem
from .feeds import listen_to_labels
from .subscription import OnChange, Request, Shown

SEARCH = probatio.All(storable, probatio.Length(max=200))
# An item stops being active at its expiry, with no change in the library.
EXPIRY_LOOK = timedelta(minutes=1)


def cursor_of(text: object) -> Cursor:
    """Read the value of `after`, which was a page's `next`."""
    listed_at, date, item_id, severity = str(text).split("_")
    place = Cursor(float(listed_at), int(date), int(item_id), int(severity))
    if not all(abs(part) < 2**63 for part in place):
        raise ValueError(text)
    return place


def query_of(request: Request) -> ItemQuery:
    """What a command asks for, under the query's own names."""
    given: dict[str, Any] = {
        field.name: request[field.name] for field in fields(ItemQuery) if field.name in request
    }
    if "keys" in given:
        given["keys"] = tuple(given["keys"])
    return ItemQuery(**given)


class ItemsView:
    """The newest items that meet a request."""

    def __init__(self, hass: HomeAssistant, request: Request, user_id: str | None) -> None:
        self._hass = hass
        self._request = request
        self._query = replace(query_of(request), user_id=user_id)

    def listen(self, on_change: OnChange) -> Iterator[CALLBACK_TYPE]:
        """A poll that found nothing causes no look."""
        yield async_dispatcher_connect(self._hass, SIGNAL_LIBRARY, on_change)
        yield from listen_to_labels(self._hass, on_change)
        if self._query.active_only:
            yield async_track_time_interval(
                self._hass, on_change, EXPIRY_LOOK, cancel_on_shutdown=True
            )

    async def async_look(self, runtime: Runtime) -> Shown:
        """One more item than is shown tells whether there is a next page."""
        feeds = runtime.feeds.scope(self._request["target"])
        library, count = runtime.feeds.library, self._request["count"]
        newest_id = await library.async_newest_id()
        found = await library.async_find(
            feeds, self._query, count + 1, after=self._request.get("after")
        )
        following = "_".join(map(str, found[count - 1][1].place)) if len(found) > count else None
        rows = [_row(feed, item) for feed, item in found[:count]]
        unread = await library.async_unread(feeds, self._query.user_id)
        totals = {"feed_count": len(feeds), "unread": sum(unread.values())}
        return Shown(
            totals | {"next": following, "newest_id": newest_id},
            {f"{row['device_id']} {row['key']}": without_logins(row) for row in rows},
        )


def _row(feed: Feed, found: LibraryItem) -> Payload:
    """The whole text is fetched when an item is opened."""
    item = found.item
    return {
        "id": found.place.id,
        "key": item.key,
        "device_id": feed.device_id,
        "feed_name": feed.name,
        "title": item.title,
        "summary": item.summary,
        "link": item.link,
        "image": item.image,
        "audio": item.audio,
        "duration": item.duration,
        "time": iso_time(found.time),
        "alert": alert_payload(item.alert),
        "active": found.active,
        "read": found.read,
        "saved": found.saved,
        "played": found.played,
        "position": found.position,
    }
