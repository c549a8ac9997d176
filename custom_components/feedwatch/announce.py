"""Tells Home Assistant the news: the bus, the feed's event entity and the triggers."""

from collections.abc import Sequence

from homeassistant.core import Context, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.signal_type import SignalTypeFormat

from .const import DOMAIN, EVENT_NEW_BATCH, ITEM_UPDATED, NEW_BATCH, NEW_ITEM
from .core.decide import Decision
from .core.models import Item
from .feed import Feed
from .payloads import batch_payload, item_payload

type News = Sequence[tuple[Item, Context]]
"""Items, oldest first, each with the context of its event."""

SIGNAL_NEWS: SignalTypeFormat[Feed, News] = SignalTypeFormat(f"{DOMAIN}_news_{{}}")
"""By kind of trigger."""
SIGNAL_ITEM: SignalTypeFormat[Item] = SignalTypeFormat(f"{DOMAIN}_item_{{}}")
"""By feed."""


@callback
def announce(hass: HomeAssistant, feed: Feed, decision: Decision) -> None:
    """Announce a poll's items. Nothing here waits, so nothing comes between two of them."""
    if decision.announced:
        _announce_each(hass, feed, NEW_ITEM, decision.announced)
        for item in decision.announced:
            async_dispatcher_send(hass, SIGNAL_ITEM.format(feed.id), item)
        context = Context()
        batch = batch_payload(feed, decision.announced)
        hass.bus.async_fire(EVENT_NEW_BATCH, batch, context=context)
        news = [(item, context) for item in decision.announced]
        async_dispatcher_send(hass, SIGNAL_NEWS.format(NEW_BATCH), feed, news)
    if decision.updated:
        _announce_each(hass, feed, ITEM_UPDATED, decision.updated)


def _announce_each(hass: HomeAssistant, feed: Feed, kind: str, items: Sequence[Item]) -> None:
    news = [(item, Context()) for item in items]
    for item, context in news:
        hass.bus.async_fire(f"{DOMAIN}_{kind}", item_payload(feed, item), context=context)
    async_dispatcher_send(hass, SIGNAL_NEWS.format(kind), feed, news)
