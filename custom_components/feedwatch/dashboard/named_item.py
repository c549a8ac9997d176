"""The one item that a websocket command is about."""

import probatio
from homeassistant.core import HomeAssistant
from homeassistant.helpers.typing import VolDictType

from ..core.items.models import Item
from ..core.items.query import ItemQuery
from ..feeds.feed import Feed
from ..feeds.targets import targeted
from ..notices.messages import RefusedError
from ..runtime import async_feeds
from .subscription import Message

NAMED_ITEM: VolDictType = {
    probatio.Required("device_id"): probatio.All(str, probatio.Length(min=1)),
    probatio.Required("key"): str,
}


async def async_named_item(
    hass: HomeAssistant, request: Message, *, audio_only: bool = False
) -> tuple[Feed, Item]:
    """The item and its feed, or a refusal if either has gone."""
    feeds, key = await async_feeds(hass), request["key"]
    chosen = targeted(hass, {"device_id": request["device_id"]}, feeds)
    found = await feeds.library.async_find(chosen, ItemQuery(keys=(key,), audio_only=audio_only), 1)
    if not found:
        raise RefusedError("no_such_item", key=key[:100])
    feed, kept = found[0]
    return feed, kept.item
