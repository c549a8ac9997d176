"""Plays an episode on a speaker."""

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import Context, HomeAssistant
from yarl import URL

from ..core.models import Item
from ..feeds.feed import Feed
from ..feeds.library import Library
from ..notices.messages import RefusedError


async def async_play(
    hass: HomeAssistant, library: Library, feed: Feed, item: Item, entity_id: str, context: Context
) -> None:
    """Hand an item's audio to a media player, with the rights of `context`, and mark it played."""
    # Home Assistant skips a missing or unavailable entity and reports success.
    if (state := hass.states.get(entity_id)) is None or state.state == STATE_UNAVAILABLE:
        raise RefusedError("target_unavailable")
    cover = {"thumb": _without_login(item.image)} if item.image else {}
    data = {
        "entity_id": entity_id,
        "media_content_id": _without_login(item.audio or ""),
        "media_content_type": "music",
        "extra": {"title": item.title} | cover,
    }
    await hass.services.async_call("media_player", "play_media", data, True, context)
    await library.async_mark([feed], [item.key], "played", True)


def _without_login(url: str) -> str:
    """A player shows its address to every user."""
    return str(URL(url, encoded=True).with_user(None))
