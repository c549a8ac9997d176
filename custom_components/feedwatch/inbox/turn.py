"""One run for news that waits: which trigger it is for, and with which items."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from homeassistant.core import Context

from ..core import handover
from ..core.items.filters import Filter
from ..core.news import Kind, News, Origin, TriggerRef, Waiting
from ..notices.times import now
from ..storage import news as stored
from ..storage.database import Database
from ..storage.news import ItemStatus, Taken
from ..worker.pool import Worker


@dataclass(frozen=True, slots=True)
class Run:
    """What a trigger gives its automation."""

    origin: Origin
    news: News
    statuses: Mapping[str, ItemStatus]
    replay: bool


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Receiver:
    """One attached trigger."""

    kind: Kind
    settings: str
    """A digest of its target and filter."""
    aims_at: Callable[[str], bool]
    """Whether its target takes in a feed's device."""
    filter: Filter
    one_at_a_time: bool
    skip_duplicates: bool
    start: Callable[[Run, Context], asyncio.Task[Any] | None]


@dataclass(frozen=True, slots=True)
class Handover:
    """A taker's turn. With no `run`, all its items were duplicates."""

    receiver: Receiver
    run: Run | None
    taken: Taken | None = None


async def async_turn(
    database: Database,
    worker: Worker,
    inbox: str,
    waiting: Waiting,
    receivers: Mapping[TriggerRef, Receiver],
) -> Handover | None:
    """The next turn of a row. None if no trigger matches it any more."""
    if not (loaded := await database.async_read(stored.load_news, waiting, now())):
        return None
    announcement, statuses = loaded
    origin, (news,) = announcement.origin, announcement.news
    of_kind = {taker: one for taker, one in receivers.items() if one.kind is waiting.kind}
    if not (found := await _async_taker(worker, waiting, of_kind, origin, news)):
        return None
    taker, news = found
    taken = None
    if of_kind[taker].skip_duplicates and not waiting.replay:
        stories = {story for one in news.items if (story := statuses[one.key].story) is not None}
        earlier = await database.async_read(stored.takers_of, inbox, stories, origin.feed_id, now())
        had = {story for story, by in earlier if handover.is_same_trigger(by, taker, [*receivers])}
        news = replace(news, items=tuple(i for i in news.items if statuses[i.key].story not in had))
        taken = Taken(stories - had, taker, origin.feed_id, now())
    run = Run(origin, news, statuses, waiting.replay) if news.items else None
    return Handover(of_kind[taker], run, taken)


async def _async_taker(
    worker: Worker,
    waiting: Waiting,
    receivers: Mapping[TriggerRef, Receiver],
    origin: Origin,
    news: News,
) -> tuple[TriggerRef, News] | None:
    """The trigger that collected the news or, after an edit, one that matches it."""
    collected = waiting.takers[waiting.done]
    for taker in receivers:
        if taker.trigger == collected.trigger:
            keys = collected.keys
            items = tuple(one for one in news.items if keys is None or one.key in keys)
            return taker, replace(news, items=items)
    current: Sequence[TriggerRef] = [*receivers]
    by_key = {one.key: one for one in news.items}
    wanted = {
        taker: passing
        for taker in handover.new_triggers(waiting, current)
        if receivers[taker].aims_at(origin.device_id)
        and (passing := await worker.async_passing(receivers[taker].filter, by_key))
    }
    heir = handover.stand_in(waiting, current, [*wanted])
    return heir and (heir, replace(news, items=tuple(by_key[key] for key in wanted[heir])))
