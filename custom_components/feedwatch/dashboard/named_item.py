"""The one item that a websocket command is about."""

import probatio
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.core import HomeAssistant
from homeassistant.helpers.typing import VolDictType

from ..core.items.models import Item
from ..core.items.query import ItemQuery
from ..feeds.feed import Feed
from ..feeds.rules import storable
from ..feeds.targets import targeted
from ..notices.messages import RefusedError
from ..runtime import async_feeds
from .subscription import Message

NAMED_ITEM: VolDictType = {
    probatio.Required("device_id"): probatio.All(str, probatio.Length(min=1)),
    probatio.Required("key"): storable,
}


async def async_named_item(
    hass: HomeAssistant, connection: ActiveConnection, request: Message, *, audio_only: bool = False
) -> tuple[Feed, Item]:
    """The item and its feed, or a refusal if either has gone."""
    feeds, key = await async_feeds(hass), request["key"]
    chosen = targeted(hass, {"device_id": request["device_id"]}, feeds)
    query = ItemQuery(user_id=connection.user.id, keys=(key,), audio_only=audio_only)
    if not (found := await feeds.library.async_find(chosen, query, 1)):
        raise RefusedError("no_such_item", key=key[:100])
    feed, kept = found[0]
    return feed, kept.item
