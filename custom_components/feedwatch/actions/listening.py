"""The actions behind the blueprints that speak the news and play episodes."""

from homeassistant.core import ServiceCall, ServiceResponse

from ..core.items.query import ItemQuery
from ..feeds.episodes import async_play
from ..feeds.headlines import async_headlines
from ..feeds.targets import target_devices
from ..notices.messages import RefusedError
from ..polling.payloads import Payload
from ..source.text import shorten
from .feeds import async_aimed_at
from .times import recent

MAX_TEXT = 1000


async def get_headlines(call: ServiceCall) -> ServiceResponse:
    """A round of news. Podcasts and offers count only where the target names them."""
    feeds, aimed = await async_aimed_at(call)
    since = recent(call.data["since"]) if call.data.get("since") else None
    is_all = target_devices(call.hass, call.data).included is None
    wanted = ItemQuery(since=since, search=call.data.get("search", ""))
    chosen = await async_headlines(
        feeds.library, aimed, wanted, call.data["limit"], news_only=is_all
    )
    headlines: list[Payload] = []
    for feed, found in chosen:
        query, item = ItemQuery(keys=(found.item.key,)), found.item
        for _, whole in await feeds.library.async_find([feed], query, 1, content=True):
            item = whole.item
        headlines.append(
            {
                "key": item.key,
                "title": item.title,
                "text": shorten(item.content or item.summary, MAX_TEXT),
                "feed_name": feed.name,
                "device_id": feed.device_id,
            }
        )
    return {"headlines": [*headlines], "language": call.hass.config.language}


async def play_episode(call: ServiceCall) -> None:
    """Play an episode on a media player. It is marked played only if the player takes it."""
    feeds, aimed = await async_aimed_at(call)
    query = ItemQuery(keys=(call.data["key"],) if "key" in call.data else None, audio_only=True)
    if not (found := await feeds.library.async_find(aimed, query, 1)):
        raise RefusedError("no_such_episode")
    feed, episode = found[0]
    speaker = call.data["speaker"]
    await async_play(call.hass, feeds.library, feed, episode.item, speaker, call.context)
