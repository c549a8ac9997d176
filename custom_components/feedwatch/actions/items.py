"""The actions that read items and mark them."""

from itertools import islice

from homeassistant.core import ServiceCall, ServiceResponse

from ..core.filters import mentions
from ..payloads import kept_payload, merged
from .feeds import feeds_of
from .times import moment


async def get_items(call: ServiceCall) -> ServiceResponse:
    """The latest items of feeds, merged, newest first."""
    found = merged(feeds_of(call), unread_only=call.data["unread_only"])
    if given := call.data.get("since"):
        since = moment(given)
        found = (pair for pair in found if pair[1].news_at >= since)
    if search := call.data.get("search"):
        found = (pair for pair in found if mentions(pair[1].item, search))
    # A search may go through a thousand feeds. The items are frozen, so a thread can do it.
    chosen = await call.hass.async_add_executor_job(list, islice(found, call.data["limit"]))
    return {"items": [kept_payload(feed, kept) for feed, kept in chosen]}


async def mark_read(call: ServiceCall) -> None:
    """Mark the given items as read, or all."""
    for feed in feeds_of(call):
        feed.mark_read(call.data.get("keys"))
