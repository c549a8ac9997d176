"""Makes what a feed hides agree with its filters. It deletes nothing, and changes no mark."""

from itertools import batched
from sqlite3 import Connection

from homeassistant.core import HomeAssistant

from ..const import LOGGER
from ..core.items.fields import ACTIVE, DISTANCE
from ..core.items.query import needs_content
from ..notices.times import now
from ..polling.feed import PolledFeed
from ..storage import feeds as stored
from ..storage import items, samples
from ..storage.database import StorageError, get_database
from ..storage.feeds import FeedSummary
from ..worker.filtering import FilterRun
from ..worker.pool import get_worker
from .library import PAGE


def filter_version(hass: HomeAssistant, feed: PolledFeed) -> str:
    """All that decides which of the same items are hidden."""
    wanted, home = feed.settings.filter, f" {hass.config.latitude} {hass.config.longitude}"
    return f"{wanted.digest:016x}{home if wanted.tests(DISTANCE) else ''}" if wanted else ""


def is_stale(hass: HomeAssistant, feed: PolledFeed) -> bool:
    """Whether other items may have to be hidden. Which are active is not kept track of."""
    return filter_version(hass, feed) != feed.applied_filter or feed.settings.filter.tests(ACTIVE)


async def async_refilter(hass: HomeAssistant, feed: PolledFeed) -> None:
    """Hide and show a feed's items, in one transaction. If that fails, the next start does it."""
    database = get_database(hass)

    def commit(db: Connection, version: str, hidden: set[int]) -> FeedSummary:
        items.hide(db, feed.id, hidden)
        stored.save_filter(db, feed.id, version)
        return stored.summary(db, feed.id)

    async with feed.lock:
        if not is_stale(hass, feed):
            return
        version = filter_version(hass, feed)
        try:
            hidden = await _async_failing(hass, feed)
            feed.show(await database.write_or_defer(commit, version, hidden))
        except StorageError as error:
            LOGGER.error("Cannot apply the filters of %s: %s", feed.name, error.cause)
        else:
            feed.applied_filter = version


async def _async_failing(hass: HomeAssistant, feed: PolledFeed) -> set[int]:
    ask, wanted = get_database(hass).async_query, feed.settings.filter
    run, failing = FilterRun(hass, wanted), set[int]()
    inactive = await ask(samples.inactive_ids, feed.id, now()) if wanted.tests(ACTIVE) else set()
    for some in batched(await ask(items.ids_of, feed.id) if wanted else (), PAGE, strict=False):
        versions = await ask(items.versions_of, some, content=needs_content(wanted))
        passing = await get_worker(hass).async_run(run.passing, versions, inactive)
        failing |= versions.keys() - passing
    return failing
