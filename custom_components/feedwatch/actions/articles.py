"""The action that fetches the whole of an article that its feed only teases."""

from functools import partial

from homeassistant.core import ServiceCall, ServiceResponse

from ..core.items.query import ItemQuery
from ..feeds.collection import Feeds
from ..feeds.feed import Feed
from ..notices.messages import RefusedError
from ..source.errors import FeedError
from ..storage.queries import LibraryItem
from ..worker.pool import get_query_worker
from .feeds import async_aimed_at
from .items import async_sees_addresses, response_item


async def get_article(call: ServiceCall) -> ServiceResponse:
    """An item with the text of its page, which is fetched unless it is stored."""
    feeds, aimed = await async_aimed_at(call)
    feed, found = await _async_item(feeds, aimed, call.data["key"])
    try:
        await feeds.articles.async_fetch(feed, found)
    except FeedError as error:
        raise RefusedError(error.reason, **error.details) from None
    feed, found = await _async_item(feeds, [feed], call.data["key"])
    respond = partial(response_item, is_trusted=await async_sees_addresses(call), with_html=True)
    return {"item": await get_query_worker(call.hass).async_run(respond, feed, found)}


async def _async_item(feeds: Feeds, aimed: list[Feed], key: str) -> tuple[Feed, LibraryItem]:
    if found := await feeds.library.async_find(aimed, ItemQuery(keys=(key,)), 1, content=True):
        return found[0]
    raise RefusedError("no_such_item", key=key[:100])
