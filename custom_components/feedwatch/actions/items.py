"""The actions that read items and mark them."""

from dataclasses import replace
from functools import partial

from homeassistant.core import ServiceCall, ServiceResponse

from ..core.items.query import ItemQuery
from ..feeds.feed import Feed
from ..feeds.rules import async_check_patterns, clean_rules, filter_of
from ..notices.messages import RefusedError
from ..polling.payloads import Payload, whole_payload, without_logins
from ..source.address import origin_of
from ..storage.queries import LibraryItem
from ..worker.pool import get_query_worker
from .feeds import async_aimed_at
from .times import recent

FLAGS = (
    "unread_only",
    "saved_only",
    "unplayed_only",
    "active_only",
    "skip_duplicates",
    "oldest_first",
)


async def get_items(call: ServiceCall) -> ServiceResponse:
    """The kept items of feeds, merged, newest first."""
    feeds, aimed = await async_aimed_at(call)
    given = call.data
    rules = clean_rules(given.get("rules"))
    await async_check_patterns(call.hass, rules)
    query = ItemQuery(
        keys=tuple(given["keys"]) if "keys" in given else None,
        since=recent(given["since"]) if given.get("since") else None,
        search=given.get("search", ""),
        filter=filter_of({"rules": rules}),
        **{flag: given[flag] for flag in FLAGS},
    )
    content = given["include_content"] or given["include_html"]
    found = await feeds.library.async_find(aimed, query, given["limit"], content=content)
    is_trusted = await async_sees_addresses(call)
    shown = partial(response_item, is_trusted=is_trusted, with_html=given["include_html"])
    left_out = {} if given["include_content"] else {"content": ""}

    def respond() -> ServiceResponse:
        return {"items": [shown(feed, item) | left_out for feed, item in found]}

    return await get_query_worker(call.hass).async_run(respond)


def response_item(feed: Feed, found: LibraryItem, *, is_trusted: bool, with_html: bool) -> Payload:
    """An item as an action gives it to a user, who may not be trusted with addresses."""
    origin = feed.origin if is_trusted else replace(feed.origin, url=origin_of(feed.settings.url))
    item = whole_payload(origin, found.item, active=found.active)
    item |= {"read": found.read, "saved": found.saved, "played": found.played}
    if with_html:
        item["html"] = found.item.html
    return item if is_trusted else without_logins(item)


async def mark_read(call: ServiceCall) -> None:
    """Mark the given items, or all, as read or unread."""
    feeds, aimed = await async_aimed_at(call)
    keys, unread, together = (
        call.data.get("keys"),
        not call.data["read"],
        call.data["with_duplicates"],
    )
    await feeds.library.async_mark(aimed, keys, "unread", unread, with_duplicates=together)


async def mark_saved(call: ServiceCall) -> None:
    """Keep the given items for good, or no longer."""
    feeds, aimed = await async_aimed_at(call)
    keys, saved = call.data["keys"], call.data["saved"]
    if saved and (missing := await feeds.library.async_missing(aimed, keys)):
        raise RefusedError("no_such_item", key=", ".join(sorted(missing))[:100])
    await feeds.library.async_mark(aimed, keys, "saved", saved)


async def async_sees_addresses(call: ServiceCall) -> bool:
    """A path or a query may hold a key. Automations and administrators see it."""
    if call.context.user_id is None:
        return True
    user = await call.hass.auth.async_get_user(call.context.user_id)
    return user is not None and user.is_admin
