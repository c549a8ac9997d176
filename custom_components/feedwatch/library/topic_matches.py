"""Keeps the stored matches of topics in step with the items. No poll waits for that."""

import asyncio
from collections.abc import Iterable, Mapping, Set
from itertools import batched

from homeassistant.core import HomeAssistant, callback

from ..core.items.fields import ACTIVE
from ..core.items.models import Item
from ..core.items.query import needs_content
from ..core.items.topics import Selection
from ..core.items.words import holds_phrases
from ..storage import topics as stored
from ..storage.database import get_database
from ..storage.topics import Match, StoredVersion
from ..worker.filtering import FilterRun
from ..worker.pool import get_query_worker

ITEMS_AT_ONCE = 200

type Selections = Mapping[str, Mapping[str, Selection]]
"""By feed, and by name."""
type _Runs = dict[str, list[tuple[str, Selection, FilterRun]]]


class TopicMatches:
    """A new selection goes through its feed once. After that, only changed items are tested."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._database = get_database(hass)
        self._wanted: Selections = {}
        self._complete: dict[str, dict[str, Selection]] = {}
        self._applied: Selections | None = None
        """What was wanted when the other selections were last deleted."""
        self._changes = 0
        self._matched_changes: int | None = None
        self._lock = asyncio.Lock()

    @callback
    def want(self, selections: Selections) -> None:
        """Say which selections the topics have now."""
        if selections != self._wanted:
            self._wanted = selections
            self.note_change()

    @callback
    def note_change(self) -> None:
        """Items may have come, or been edited."""
        self._changes += 1

    async def async_update(self, needed: Mapping[str, Set[str]] | None = None) -> None:
        """Bring these selections up to date, or all. The long work on a new one delays no other."""
        if self._matched_changes != self._changes:
            async with self._lock:
                changes = self._changes
                await self._async_delete_unwanted()
                await self._async_match_changed()
                self._matched_changes = changes
        for feed_id in self._wanted if needed is None else needed:
            names = None if needed is None else needed[feed_id]
            if self._missing(feed_id, names):
                async with self._lock:
                    if selections := self._missing(feed_id, names):
                        await self._async_fill(feed_id, selections)

    def _missing(self, feed_id: str, names: Set[str] | None) -> dict[str, Selection]:
        wanted = self._wanted.get(feed_id, {})
        missing = wanted.keys() if names is None else wanted.keys() & names
        return {name: wanted[name] for name in missing - self._complete.get(feed_id, {}).keys()}

    async def _async_delete_unwanted(self) -> None:
        if (wanted := self._wanted) is self._applied:
            return
        self._applied, self._complete = None, {}
        names = [name for selections in wanted.values() for name in selections]
        left = await self._database.write_or_defer(stored.keep_only, names)
        for feed_id, selections in wanted.items():
            self._complete[feed_id] = {name: selections[name] for name in selections.keys() & left}
        self._applied = wanted

    async def _async_match_changed(self) -> None:
        while True:
            changes, versions = await self._database.async_query(stored.changed, ITEMS_AT_ONCE)
            if changes:
                feed_ids = {version.feed_id for version in versions}
                runs = self._runs({key: self._complete.get(key, {}) for key in feed_ids})
                matches = await get_query_worker(self._hass).async_run(_matches, runs, versions)
                await self._database.write_or_defer(stored.rematch, changes[-1], matches)
            if len(changes) < ITEMS_AT_ONCE:
                return

    async def _async_fill(self, feed_id: str, selections: Mapping[str, Selection]) -> None:
        ask, runs = self._database.async_query, self._runs({feed_id: selections})
        await self._async_delete_unwanted()
        await self._database.write_or_defer(stored.begin, feed_id, selections)
        matches: list[Match] = []
        item_ids = await ask(stored.candidates, feed_id, selections.values())
        for some in batched(item_ids, ITEMS_AT_ONCE, strict=False):
            versions = await ask(stored.versions, some)
            matches += await get_query_worker(self._hass).async_run(_matches, runs, versions)
        # If this is cancelled, memory no longer tells which selections are stored.
        applied, self._applied = self._applied, None
        await self._database.write_or_defer(stored.complete, selections, matches)
        self._complete.setdefault(feed_id, {}).update(selections)
        self._applied = applied

    def _runs(self, selections: Selections) -> _Runs:
        return {
            feed_id: [
                (name, selection, FilterRun(self._hass, selection.filter, strict=True))
                for name, selection in by_name.items()
            ]
            for feed_id, by_name in selections.items()
        }


def _matches(runs: _Runs, versions: Iterable[StoredVersion]) -> list[Match]:
    """Blocks."""
    with_content = any(
        selection.texts or needs_content(selection.filter)
        for of_feed in runs.values()
        for _, selection, _ in of_feed
    )
    matches = []
    for version in versions:
        item = stored.unpacked(version, with_content=with_content)
        for name, selection, run in runs[version.feed_id]:
            if item and (not selection.texts or holds_phrases(item, selection.texts)):
                states = (True, False) if selection.filter.tests(ACTIVE) else (True,)
                if passing := [active for active in states if _passes(run, item, active=active)]:
                    while_active = passing[0] if len(passing) < len(states) else None
                    matches.append(Match(name, version.id, while_active))
    return matches


def _passes(run: FilterRun, item: Item, *, active: bool) -> bool:
    """A slow pattern lets the item through, as in a trigger. A strict run limits the total time."""
    try:
        return run.passes(item, active=active)
    except TimeoutError:
        return True
