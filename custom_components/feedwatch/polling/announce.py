"""Tells Home Assistant news that is stored: the bus, the feed's event entity and the inboxes."""

from collections.abc import Mapping

from homeassistant.core import Context, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.signal_type import SignalTypeFormat

from ..const import DOMAIN
from ..core.items.models import Item
from ..core.news import Kind
from ..inbox.inboxes import get_inboxes
from ..notices.times import now
from ..storage import news as stored
from ..storage.database import get_database
from ..storage.news import ItemStatus, RoutedAnnouncement
from .payloads import home_of, news_payload

SIGNAL_ITEM: SignalTypeFormat[Item] = SignalTypeFormat(f"{DOMAIN}_item_{{}}")
"""By feed."""


@callback
def announce(
    hass: HomeAssistant, post: RoutedAnnouncement, statuses: Mapping[str, ItemStatus]
) -> None:
    """Announce what is committed. Nothing here waits, so nothing comes between two items."""
    origin, contexts = post.announcement.origin, {}
    for number, news in enumerate(post.announcement.news):
        if news.kind is not Kind.ITEM_ENDED:
            contexts[number] = context = Context()
            payload = news_payload(origin, news, statuses, home_of(hass))
            hass.bus.async_fire(f"{DOMAIN}_{news.kind}", payload, context=context)
        if news.kind is Kind.NEW_ITEM:
            async_dispatcher_send(hass, SIGNAL_ITEM.format(origin.feed_id), news.items[0])
    get_database(hass).write_soon(stored.mark_announced, post.id)
    get_inboxes(hass).deliver(post, contexts)


async def async_unannounced(
    hass: HomeAssistant,
) -> list[tuple[RoutedAnnouncement, Mapping[str, ItemStatus]]]:
    """What is committed, and whose events a crash came before. The inboxes have it already."""
    read = get_database(hass).async_read
    posts = await read(stored.unannounced)
    return [(post, await read(stored.statuses, post.announcement, now())) for post in posts]
