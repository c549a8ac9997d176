"""An attached trigger as its inbox sees it: which items it wants, and how it starts a run."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from homeassistant.core import Context, HomeAssistant

from ..core.items.filters import Filter
from ..core.items.models import Item
from ..core.items.topics import Selection
from ..core.items.words import holds_phrases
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
    target_filters: Callable[[str], Sequence[Selection]]
    """For a feed's device, what each part of the target takes of that feed."""
    filter: Filter
    one_at_a_time: bool
    skip_duplicates: bool
    after_good_poll: bool
    start: Callable[[Run, Context], asyncio.Task[Any] | None]

    async def async_wanted(self, origin: Origin, items: Sequence[Item]) -> set[str]:
        """The keys of those of a feed's items that its target holds and its filter passes."""
        selections = self.target_filters(origin.device_id) if items else ()
        if not selections:
            return set()
        if not self.filter and not all(selections):
            return {item.key for item in items}
        own, active = FilterRun(self.hass, self.filter), self.kind is not Kind.ITEM_ENDED
        runs = [(FilterRun(self.hass, part.filter), part.texts) for part in selections]

        def is_wanted(item: Item) -> bool:
            # An alert that has ended was in its topics while it was active.
            return any(
                run.passes(item) and (not texts or holds_phrases(item, texts))
                for run, texts in runs
            ) and own.passes(item, active=active)

        wanted = await get_worker(self.hass).async_run(lambda: list(filter(is_wanted, items)))
        return {item.key for item in wanted}
