"""The action that fetches the whole of an article that its feed only teases."""

from collections.abc import Iterable

from homeassistant.core import ServiceCall, ServiceResponse

from ..core.items.query import ItemQuery
from ..feeds.collection import Feeds
from ..feeds.feed import Feed
from ..notices.messages import RefusedError
from ..source.errors import FeedError
from ..storage.queries import LibraryItem
from ..worker.pool import get_query_worker
from .feeds import async_aimed_at
from .items import async_item_format


async def get_article(call: ServiceCall) -> ServiceResponse:
    """An item with the text of its page, which is fetched unless it is stored."""
    feeds, aimed = await async_aimed_at(call)
    feed, found = await _async_item(feeds, aimed, call)
    try:
        await feeds.articles.async_fetch(feed, found)
    except FeedError as error:
        raise RefusedError(error.reason, **error.details) from None
    feed, found = await _async_item(feeds, [feed], call)
    respond = await async_item_format(call, with_html=True)
    return {"item": await get_query_worker(call.hass).async_run(respond, feed, found)}


async def _async_item(
    feeds: Feeds, aimed: Iterable[Feed], call: ServiceCall
) -> tuple[Feed, LibraryItem]:
    query = ItemQuery(user_id=call.context.user_id, keys=(key := call.data["key"],))
    if found := await feeds.library.async_find(aimed, query, 1, content=True):
        return found[0]
    raise RefusedError("no_such_item", key=key[:100])
