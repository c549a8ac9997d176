"""The view of items: the card's list, and a page of the library."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta

from homeassistant.core import CALLBACK_TYPE, HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.event import async_track_time_interval

from ..const import SIGNAL_LIBRARY
from ..feeds.feed import Feed
from ..feeds.library import Cursor, ItemQuery, Library, LibraryItem
from ..feeds.targets import targeted
from ..notices.times import iso_time
from ..polling.payloads import Payload
from ..runtime import Runtime
from .feeds import listen_to_labels, totals_of
from .subscription import OnChange, Request, Shown

# An item stops being active at its expiry, with no change in the library.
EXPIRY_LOOK = timedelta(minutes=1)


def cursor_of(text: object) -> Cursor:
    """Read the value of `after`, which was a page's `next`."""
    listed_at, date, item_id = str(text).split("_")
    place = Cursor(float(listed_at), int(date), int(item_id))
    if not all(abs(part) < 2**63 for part in place):
        raise ValueError(text)
    return place


class ItemsView:
    """The newest items that meet a request."""

    def __init__(self, hass: HomeAssistant, request: Request) -> None:
        self._hass = hass
        self._request = request
        self._choice = ItemQuery(
            **{key: request[key] for key in ("search", "unread_only", "saved_only", "active_only")}
        )

    def listen(self, on_change: OnChange) -> Iterator[CALLBACK_TYPE]:
        """A poll that found nothing causes no look."""
        yield async_dispatcher_connect(self._hass, SIGNAL_LIBRARY, on_change)
        yield from listen_to_labels(self._hass, on_change)
        if self._choice.active_only:
            yield async_track_time_interval(
                self._hass, on_change, EXPIRY_LOOK, cancel_on_shutdown=True
            )

    async def async_look(self, runtime: Runtime) -> Shown:
        """One more item than is shown tells whether there is a next page."""
        feeds = targeted(self._hass, self._request["target"], runtime.feeds)
        count = self._request["count"]
        found = await self._async_find(runtime.feeds.library, feeds, count + 1)
        following = "_".join(map(str, found[count - 1][1].place)) if len(found) > count else None
        rows = {f"{feed.device_id} {one.item.key}": _row(feed, one) for feed, one in found[:count]}
        return Shown(totals_of(feeds) | {"next": following}, rows)

    async def _async_find(
        self, library: Library, feeds: list[Feed], limit: int
    ) -> list[tuple[Feed, LibraryItem]]:
        after, skip_duplicates = self._request.get("after"), self._request["skip_duplicates"]
        if (most := self._request.get("max_per_feed")) is None:
            return await library.async_find(
                feeds, self._choice, limit, after=after, skip_duplicates=skip_duplicates
            )
        taken: list[tuple[Feed, LibraryItem]] = []
        counts, stories = Counter[Feed](), set[int | None]()
        # A feed that has had its share is not asked again, however many items it has.
        while len(taken) < limit and (
            page := await library.async_find(feeds, self._choice, limit, after=after)
        ):
            for feed, one in page:
                is_told = skip_duplicates and one.story is not None and one.story in stories
                if counts[feed] < most and not is_told:
                    taken.append((feed, one))
                    counts[feed] += 1
                    stories.add(one.story)
            feeds, after = [feed for feed in feeds if counts[feed] < most], page[-1][1].place
        return taken


def _row(feed: Feed, found: LibraryItem) -> Payload:
    """The whole text is fetched when an item is opened."""
    item = found.item
    return {
        "key": item.key,
        "device_id": feed.device_id,
        "feed_name": feed.name,
        "title": item.title,
        "summary": item.summary,
        "link": item.link,
        "image": item.image,
        "audio": item.audio,
        "duration": item.duration,
        "time": iso_time(found.time),
        "read": found.read,
        "saved": found.saved,
        "played": found.played,
    }
