"""An attached trigger as its inbox sees it: which items it wants, and how it starts a run."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from homeassistant.core import Context, HomeAssistant

from ..core.items.filters import Filter
from ..core.items.models import Item
from ..core.news import Kind, News, Origin
from ..storage.news import ItemStatus
from ..worker.filtering import FilterRun
from ..worker.pool import get_worker


@dataclass(frozen=True, slots=True)
class Run:
    """What a trigger gives its automation."""

    origin: Origin
    news: News
    statuses: Mapping[str, ItemStatus]
    replay: bool

    @property
    def description(self) -> str:
        """The feed and the headline, for the trace and the logbook."""
        *others, newest = self.news.items
        return f"{self.origin.name}: {newest.title}{f' (+{len(others)})' if others else ''}"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class AttachedTrigger:
    """One Feedwatch trigger of an automation, a template or a script that waits."""

    hass: HomeAssistant
    kind: Kind
    settings_digest: str
    target: Mapping[str, Any]
    target_filters: Callable[[str], Sequence[Filter]]
    """For a feed's device, a filter for each part of the target that takes the feed in."""
    filter: Filter
    one_at_a_time: bool
    skip_duplicates: bool
    after_good_poll: bool
    start: Callable[[Run, Context], asyncio.Task[Any] | None]

    async def async_wanted(self, origin: Origin, items: Sequence[Item]) -> set[str]:
        """The keys of those of a feed's items that its target holds and its filter passes."""
        held: set[str] = set()
        for target_filter in self.target_filters(origin.device_id) if items else ():
            held |= await self._async_passing(target_filter, items)
        return await self._async_passing(self.filter, [item for item in items if item.key in held])

    async def _async_passing(self, wanted: Filter, items: Sequence[Item]) -> set[str]:
        by_key = {item.key: item for item in items}
        if not (wanted and items):
            return set(by_key)
        inactive = by_key if self.kind is Kind.ITEM_ENDED else ()
        passing = FilterRun(self.hass, wanted).passing
        return set(await get_worker(self.hass).async_run(passing, by_key, inactive))
