"""The actions that read items and mark them."""

from dataclasses import replace

from homeassistant.core import ServiceCall, ServiceResponse

from ..feeds.library import ItemQuery
from ..feeds.rules import async_check_patterns, clean_rules, filter_of
from ..notices.messages import RefusedError
from ..polling.payloads import whole_payload
from ..source.address import origin_of
from .feeds import async_aimed_at
from .times import recent

FLAGS = ("unread_only", "saved_only", "unplayed_only", "active_only")


async def get_items(call: ServiceCall) -> ServiceResponse:
    """The kept items of feeds, merged, newest first."""
    feeds, aimed = await async_aimed_at(call)
    given = call.data
    rules = clean_rules(given.get("rules"))
    await async_check_patterns(call.hass, rules)
    choice = ItemQuery(
        keys=given.get("keys"),
        since=recent(given["since"]) if given.get("since") else None,
        search=given.get("search", ""),
        **{flag: given[flag] for flag in FLAGS},
    )
    found = await feeds.library.async_find(
        aimed,
        choice,
        given["limit"],
        content=given["include_content"],
        passing=filter_of({"rules": rules}),
        skip_duplicates=given["skip_duplicates"],
    )
    origins = {feed.id: feed.origin for feed, _ in found}
    if not await _async_sees_addresses(call):
        origins = {key: replace(one, url=origin_of(one.url)) for key, one in origins.items()}
    return {
        "items": [
            whole_payload(origins[feed.id], one.item, active=one.active)
            | {"read": one.read, "saved": one.saved, "played": one.played}
            | ({} if given["include_content"] else {"content": ""})
            for feed, one in found
        ]
    }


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
    if saved:
        found = await feeds.library.async_find(aimed, ItemQuery(keys=keys), len(keys) * len(aimed))
        if missing := set(keys) - {one.item.key for _, one in found}:
            raise RefusedError("no_such_item", key=", ".join(sorted(missing))[:100])
    await feeds.library.async_mark(aimed, keys, "saved", saved)


async def _async_sees_addresses(call: ServiceCall) -> bool:
    """A path or a query may hold a key. Automations and administrators see it."""
    if call.context.user_id is None:
        return True
    user = await call.hass.auth.async_get_user(call.context.user_id)
    return user is not None and user.is_admin
