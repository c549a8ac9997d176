"""An item's audio, as a media player gets it."""

from mimetypes import guess_type
from urllib.parse import urlsplit

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers.network import is_hass_url
from yarl import URL

from ..core.items.models import Item
from ..core.items.query import ItemQuery
from ..library.library import Library
from ..notices.messages import RefusedError
from ..polling.client import async_may_lead_to
from ..polling.payloads import without_logins
from ..source.address import host_of
from .feed import Feed

PUBLIC_PATH = "/local/"
USUAL_TYPE = "audio/mpeg"


class PlayerAddresses:
    """The addresses in feeds that a media player may be given."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._allowed: dict[tuple[str, str], bool] = {}

    async def async_checked(self, feed: Feed, url: str | None) -> str | None:
        """An address that holds no login, earns none, and leads no stranger into the home.

        A player shows it to every user. Home Assistant signs its own addresses for players.
        """
        if not url:
            return None
        url = without_logins(url)
        try:
            if is_hass_url(self._hass, url) and not URL(url).path.startswith(PUBLIC_PATH):
                return None
            way = feed.id, host_of(url)
        except ValueError:
            return None
        if way not in self._allowed:
            self._allowed[way] = await async_may_lead_to(self._hass, feed.settings.url, url)
        return url if self._allowed[way] else None

    async def async_audio(self, feed: Feed, item: Item) -> str:
        """Where a player finds an episode, or else a refusal."""
        if (url := await self.async_checked(feed, item.audio)) is None:
            raise RefusedError("episode_address_refused" if item.audio else "no_such_episode")
        return url

    async def async_cover(self, feed: Feed, item: Item | None = None) -> str | None:
        """The picture of an episode, or else of its podcast."""
        return await self.async_checked(feed, (item and item.image) or feed.record.image)


def audio_type(item: Item) -> str:
    """Always a type of audio, since speakers hide everything else."""
    stated = (file.type for file in item.enclosures if file.url == item.audio)
    types = (*stated, guess_type(urlsplit(item.audio or "").path)[0])
    return next((kind for kind in types if kind and kind.startswith("audio/")), USUAL_TYPE)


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
    addresses = PlayerAddresses(hass)
    cover = await addresses.async_cover(feed, item)
    data = {
        "entity_id": entity_id,
        "media_content_id": await addresses.async_audio(feed, item),
        "media_content_type": "music",
        "extra": {"title": item.title} | ({"thumb": cover} if cover else {}),
    }
    await hass.services.async_call("media_player", "play_media", data, True, context)
    episode = ItemQuery(user_id=context.user_id if context else None, keys=(item.key,))
    await library.async_mark([feed], episode, "played", True)
