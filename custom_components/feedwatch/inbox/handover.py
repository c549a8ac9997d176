"""The next run for news that waits: which trigger it is for, and with which items."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from ..core import handover
from ..core.news import News, Origin, TriggerRef, Waiting
from ..notices.times import now
from ..storage import news as stored
from ..storage.database import Database
from ..storage.news import TakenStories
from .triggers import AttachedTrigger, Run

type Triggers = Mapping[TriggerRef, AttachedTrigger]


@dataclass(frozen=True, slots=True)
class Handover:
    """With no `run`, all the items were duplicates."""

    trigger: AttachedTrigger
    run: Run | None
    stories: TakenStories | None


async def async_next_handover(
    database: Database, inbox: str, waiting: Waiting, triggers: Triggers
) -> Handover | None:
    """None if no trigger matches the news any more."""
    if not (loaded := await database.async_read(stored.load_news, waiting, now())):
        return None
    origin, news, statuses = loaded
    of_kind = {ref: trigger for ref, trigger in triggers.items() if trigger.kind is waiting.kind}
    if not (found := await _async_find_trigger(waiting, of_kind, origin, news)):
        return None
    trigger, keys = found
    items, taken = [item for item in news.items if item.key in keys], None
    if trigger.skip_duplicates and not waiting.replay:
        stories = {story for item in items if (story := statuses[item.key].story) is not None}
        known = await database.async_read(
            stored.taken_elsewhere, inbox, stories, origin.feed_id, now()
        )
        items = [item for item in items if statuses[item.key].story not in known]
        taken = TakenStories(stories - known, origin.feed_id, now())
    run = Run(origin, replace(news, items=tuple(items)), statuses, waiting.replay)
    return Handover(trigger, run if items else None, taken)


async def _async_find_trigger(
    waiting: Waiting, triggers: Triggers, origin: Origin, news: News
) -> tuple[AttachedTrigger, Collection[str]] | None:
    """The trigger that collected the news or, after an edit, one that wants it; and its keys."""
    collector = waiting.triggers[waiting.done]
    for ref, trigger in triggers.items():
        if ref.id == collector.id:
            return trigger, collector.keys or {item.key for item in news.items}
    wanted = {
        ref: keys
        for ref in handover.new_triggers(waiting, list(triggers))
        if (keys := await triggers[ref].async_wanted(origin, news.items))
    }
    heir = handover.stand_in(waiting, list(triggers), list(wanted))
    return heir and (triggers[heir], wanted[heir])
