"""An item's audio, as a media player gets it."""

from mimetypes import guess_type
from urllib.parse import urlsplit

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers.network import is_hass_url
from yarl import URL

from ..core.items.models import Item
from ..notices.messages import RefusedError
from .feed import Feed
from .library import Library

PUBLIC_PATH = "/local/"
USUAL_TYPE = "audio/mpeg"


def for_player(hass: HomeAssistant, url: str | None) -> str | None:
    """An address that holds no login and earns none. A player shows it to every user.

    Home Assistant signs its own addresses for players, so a feed must not name one.
    """
    if not url:
        return None
    parts = urlsplit(url)
    url = url.replace(parts.netloc, parts.netloc.rpartition("@")[2], 1)
    try:
        return None if is_hass_url(hass, url) and not URL(url).path.startswith(PUBLIC_PATH) else url
    except ValueError:
        return None


def audio_address(hass: HomeAssistant, item: Item) -> str:
    """Where a player finds an episode, or else a refusal."""
    if (url := for_player(hass, item.audio)) is None:
        raise RefusedError("episode_address_refused" if item.audio else "no_such_episode")
    return url


def audio_type(item: Item) -> str:
    """Always a type of audio, since speakers hide everything else."""
    stated = (one.type for one in item.enclosures if one.url == item.audio)
    types = (*stated, guess_type(urlsplit(item.audio or "").path)[0])
    return next((one for one in types if one and one.startswith("audio/")), USUAL_TYPE)


async def async_play(
    hass: HomeAssistant,
    library: Library,
    feed: Feed,
    item: Item,
    entity_id: str,
    context: Context | None,
) -> None:
    """Hand an episode to a media player, with the rights of `context`, and mark it played."""
    # Home Assistant skips a missing or unavailable entity and reports success.
    if (state := hass.states.get(entity_id)) is None or state.state == STATE_UNAVAILABLE:
        raise RefusedError("target_unavailable")
    cover = for_player(hass, item.image or feed.record.image)
    data = {
        "entity_id": entity_id,
        "media_content_id": audio_address(hass, item),
        "media_content_type": "music",
        "extra": {"title": item.title} | ({"thumb": cover} if cover else {}),
    }
    await hass.services.async_call("media_player", "play_media", data, True, context)
    await library.async_mark([feed], [item.key], "played", True)
