"""The action that shows what a web page without a feed has to watch."""

from typing import Any

from homeassistant.core import ServiceCall, ServiceResponse

from ..core.items.models import Document
from ..core.news import Origin
from ..feeds.settings import async_check_settings, clean_settings, settings_of
from ..notices.messages import RefusedError
from ..polling.pages import async_preview_page
from ..polling.payloads import whole_payload
from ..runtime import async_feeds
from ..source.errors import FeedError
from ..worker.pool import get_query_worker

FIELDS = (
    *("url", "list_selector", "username", "password", "headers", "user_agent", "verify_ssl"),
    *("time_zone", "encoding"),
)
_OF_A_STORED_ITEM = ("key", "feed_name", "feed_url", "device_id")


async def preview_page(call: ServiceCall) -> ServiceResponse:
    """The lists that a page holds, or the one that a selector finds. Nothing is stored."""
    feeds = await async_feeds(call.hass, call.context)
    data = clean_settings(call.data)
    await async_check_settings(call.hass, data)
    worker = get_query_worker(call.hass)
    try:
        preview = await async_preview_page(feeds.tools.client, worker, settings_of(data))
    except FeedError as error:
        raise RefusedError(error.reason, **error.details) from None
    return {
        "lists": [
            {"selector": selector, "items": _items_of(document)}
            for selector, document in preview.lists
        ]
    }


def _items_of(document: Document) -> list[Any]:
    payloads = (
        whole_payload(Origin("", "", "", ""), item, active=True) for item in document.items.values()
    )
    return [
        {name: value for name, value in payload.items() if name not in _OF_A_STORED_ITEM}
        for payload in payloads
    ]
