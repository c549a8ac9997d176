"""The action that tries an automation on an item of the library."""

from dataclasses import replace

from homeassistant.const import STATE_ON
from homeassistant.core import ServiceCall, ServiceResponse

from ..core.items.models import Item
from ..core.items.query import ItemQuery
from ..core.news import Announcement, Kind, News, Origin, TriggerRef, Waiting
from ..feeds.collection import Feeds
from ..feeds.feed import Feed
from ..inbox.inbox import Inbox
from ..inbox.inboxes import get_inboxes
from ..inbox.owner import AUTOMATION
from ..notices.messages import RefusedError
from ..polling.payloads import item_payload
from ..storage import news as stored
from ..storage.news import RoutedAnnouncement
from ..storage.queries import LibraryItem
from .feeds import async_aimed_at


async def replay(call: ServiceCall) -> ServiceResponse:
    """Put the newest item that one of an automation's triggers would take into its inbox."""
    feeds, aimed = await async_aimed_at(call)
    inboxes, key = get_inboxes(call.hass), call.data.get("key", "").strip()
    inbox = _inbox_of(call)
    taker, kind, feed, found = await _async_newest(feeds, aimed, inbox, key)
    announcement, post_id = _announcement(feed.origin, kind, found.item), inboxes.new_id()
    row = Waiting(post_id, len(announcement.news) - 1, kind, (taker,), replay=True)
    post = RoutedAnnouncement(post_id, announcement, {inbox.name.text: [row]})
    await feeds.database.write_or_defer(stored.save, post, announced=True)
    inboxes.deliver(post, {row.number: call.context})
    return {"item": item_payload(feed.origin, found.item, active=found.active)}


def _inbox_of(call: ServiceCall) -> Inbox:
    entity_id = call.data["automation"]
    state = call.hass.states.get(entity_id)
    if state is None or state.domain != AUTOMATION:
        raise RefusedError("no_such_automation", automation=entity_id)
    if state.state != STATE_ON:
        raise RefusedError("automation_off", automation=state.name)
    if (inbox := get_inboxes(call.hass).of_automation(entity_id)) is None:
        raise RefusedError("no_feedwatch_trigger", automation=state.name)
    return inbox


async def _async_newest(
    feeds: Feeds, aimed: list[Feed], inbox: Inbox, key: str
) -> tuple[TriggerRef, Kind, Feed, LibraryItem]:
    """Raises the refusal of the trigger that came nearest."""
    choice, candidates = ItemQuery(keys=(key,) if key else None), []
    in_reach: dict[str, Feed] = {}
    for taker, receiver in list(inbox.receivers.items()):
        reach = [
            feed
            for feed in aimed
            if receiver.aims_at(feed.device_id)
            and (feed.settings.alerts or receiver.kind is not Kind.ITEM_ENDED)
        ]
        in_reach |= {feed.id: feed for feed in reach}
        found = await feeds.library.async_find(
            reach, replace(choice, filter=receiver.filter), 1, content=True
        )
        candidates += [(taker, receiver.kind, feed, one) for feed, one in found]
    if candidates:
        return max(candidates, key=lambda one: (one[3].place[:2], -one[3].place.id))
    if key and not await feeds.library.async_find(aimed, choice, 1):
        raise RefusedError("no_such_item", key=key[:100])
    if not in_reach or not await feeds.library.async_find(in_reach.values(), choice, 1):
        raise RefusedError("replay_no_item" if in_reach and not key else "replay_no_feed")
    raise RefusedError("replay_filtered")


def _announcement(origin: Origin, kind: Kind, item: Item) -> Announcement:
    news = News(kind, (item,), previous=item if kind is Kind.ITEM_UPDATED else None)
    members = (News(Kind.NEW_ITEM, (item,)),) if kind is Kind.NEW_BATCH else ()
    return Announcement(origin, (*members, news))
