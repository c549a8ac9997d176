"""The actions that read items and mark them."""

from collections.abc import Callable
from dataclasses import replace

from homeassistant.core import ServiceCall, ServiceResponse

from ..core.items.marks import Mark
from ..core.items.query import ItemQuery
from ..feeds.feed import Feed
from ..feeds.rules import async_check_patterns, clean_rules, filter_of
from ..library.html import ShownHtml
from ..polling.payloads import Payload, home_of, whole_payload, without_logins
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
    query = replace(
        _named_items(call),
        since=recent(given["since"]) if given.get("since") else None,
        search=given.get("search", ""),
        filter=filter_of({"rules": rules}),
        **{flag: given[flag] for flag in FLAGS},
    )
    content, html = given["include_content"], given["include_html"]
    found = await feeds.library.async_find(aimed, query, given["limit"], content=content, html=html)
    shown = await async_item_format(call, with_html=html)
    left_out = {} if content else {"content": ""}

    def respond() -> ServiceResponse:
        return {"items": [shown(feed, item) | left_out for feed, item in found]}

    return await get_query_worker(call.hass).async_run(respond)


async def async_item_format(
    call: ServiceCall, *, with_html: bool
) -> Callable[[Feed, LibraryItem], Payload]:
    """What makes an item of a response, on a thread. Not every user is trusted with addresses."""
    is_trusted, home = await _async_sees_addresses(call), home_of(call.hass)
    html = ShownHtml(call.hass) if with_html else None

    def shown(feed: Feed, found: LibraryItem) -> Payload:
        origin = (
            feed.origin if is_trusted else replace(feed.origin, url=origin_of(feed.settings.url))
        )
        item = whole_payload(origin, found.item, active=found.active, home=home)
        item |= {"read": found.read, "saved": found.saved, "played": found.played}
        if html:
            item["html"] = html.of(found.item)
        return item if is_trusted else without_logins(item)

    return shown


async def mark_read(call: ServiceCall) -> None:
    """Mark the given items, or all, as read or unread."""
    await _async_mark(call, "read")


async def mark_saved(call: ServiceCall) -> None:
    """Keep the given items for good, or no longer."""
    await _async_mark(call, "saved")


async def mark_played(call: ServiceCall) -> None:
    """Mark the given episodes, or all, as played or unplayed."""
    await _async_mark(call, "played")


async def _async_mark(call: ServiceCall, mark: Mark) -> None:
    feeds, aimed = await async_aimed_at(call)
    query, value = _named_items(call), call.data[mark]
    if mark == "played" and query.keys is None:
        query = replace(query, audio_only=True)
    together = call.data.get("with_duplicates", False)
    await feeds.library.async_mark(
        aimed, query, mark, value, with_duplicates=together, context=call.context
    )


def _named_items(call: ServiceCall) -> ItemQuery:
    keys = tuple(call.data["keys"]) if "keys" in call.data else None
    return ItemQuery(user_id=call.context.user_id, keys=keys)


async def _async_sees_addresses(call: ServiceCall) -> bool:
    """A path or a query may hold a key. Automations and administrators see it."""
    if call.context.user_id is None:
        return True
    user = await call.hass.auth.async_get_user(call.context.user_id)
    return user is not None and user.is_admin
