"""Which triggers want which of an announcement's news and edits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..core.handover import is_same_trigger
from ..core.news import Announcement, Edit, Kind, News, TriggerRef, Waiting
from ..storage import news as stored
from ..storage.database import Database
from ..storage.news import PassedItem, RoutedAnnouncement
from .handover import Triggers
from .triggers import AttachedTrigger

type _Keys = dict[TriggerRef, set[str]]

_NEW = (Kind.NEW_ITEM, Kind.NEW_BATCH)


@dataclass(slots=True)
class _Wishes:
    """The items that the triggers of one inbox want."""

    inbox: str
    triggers: Triggers
    announced: _Keys = field(default_factory=dict)
    edited: _Keys = field(default_factory=dict)
    """Those that an edit makes new to a trigger, or ends for it."""
    passed: list[PassedItem] = field(default_factory=list)
    """Those that an edit takes out of a trigger's filters. They are not new to it again."""


async def async_route(
    database: Database,
    announcement: Announcement,
    inboxes: Mapping[str, Triggers],
    ids: Iterator[int],
) -> RoutedAnnouncement:
    """Give each inbox its rows. What edits make new fires no event, so it is stored apart."""
    origin, wishes = announcement.origin, [_Wishes(*inbox) for inbox in inboxes.items()]
    for wish in wishes:
        for ref, trigger in wish.triggers.items():
            offered = (news for news in announcement.news if news.kind is trigger.kind)
            items = [item for news in offered if _is_due(news, trigger) for item in news.items]
            wish.announced[ref] = await trigger.async_wanted(origin, items)
            wish.edited[ref] = await _async_edited(database, announcement, wish, ref)
        _drop_repeats(wish)
    own_id, edits_id = next(ids), next(ids)
    rows = {w.inbox: _rows(own_id, announcement.news, w.triggers, w.announced) for w in wishes}
    edited = Announcement(origin, _news_of_edits(announcement.edits, wishes))
    edit_rows = {w.inbox: _rows(edits_id, edited.news, w.triggers, w.edited) for w in wishes}
    return RoutedAnnouncement(
        own_id,
        announcement,
        rows,
        from_edits=RoutedAnnouncement(edits_id, edited, edit_rows),
        passed=[item for wish in wishes for item in wish.passed],
    )


def _is_due(news: News | Edit, trigger: AttachedTrigger) -> bool:
    """An end that no poll has confirmed is told again after one, for those that wait for it."""
    return news.confirmed if trigger.after_good_poll else not news.repeated


async def _async_edited(
    database: Database, announcement: Announcement, wish: _Wishes, ref: TriggerRef
) -> set[str]:
    """An item is new to a trigger once. An alert is new, and ends, each time that it crosses."""
    origin, trigger = announcement.origin, wish.triggers[ref]
    if trigger.kind not in (*_NEW, Kind.ITEM_ENDED):
        return set()
    edits = [edit for edit in announcement.edits if _is_due(edit, trigger)]
    before = await trigger.async_wanted(origin, [edit.previous for edit in edits])
    after = await trigger.async_wanted(origin, [edit.item for edit in edits])
    alerts = {edit.item.key for edit in edits if edit.reason}
    if trigger.kind is Kind.ITEM_ENDED:
        return (before - after) & alerts
    wish.passed += [PassedItem(key, wish.inbox, ref) for key in before - after - alerts]
    if not (entered := after - before):
        return set()
    earlier = await database.async_read(stored.passed_before, wish.inbox, origin.feed_id, entered)
    current = list(wish.triggers)
    return entered - {item.key for item in earlier if is_same_trigger(item.trigger, ref, current)}


def _drop_repeats(wish: _Wishes) -> None:
    """An edit that is new is no update too, and triggers that skip duplicates share no item."""
    new = {
        key for ref, keys in wish.edited.items() if wish.triggers[ref].kind in _NEW for key in keys
    }
    taken: dict[Kind, set[str]] = {kind: set() for kind in _NEW}
    for ref, trigger in wish.triggers.items():
        if trigger.kind is Kind.ITEM_UPDATED:
            wish.announced[ref] -= new
        elif trigger.skip_duplicates:
            for keys in (wish.announced[ref], wish.edited[ref]):
                keys -= taken[trigger.kind]
                taken[trigger.kind] |= keys


def _news_of_edits(edits: Sequence[Edit], wishes: Sequence[_Wishes]) -> tuple[News, ...]:
    wanted: dict[Kind, set[str]] = {kind: set() for kind in Kind}
    for wish in wishes:
        for ref, keys in wish.edited.items():
            wanted[wish.triggers[ref].kind] |= keys
    new_keys = wanted[Kind.NEW_ITEM] | wanted[Kind.NEW_BATCH]
    new = tuple({edit.item.key: edit.item for edit in edits if edit.item.key in new_keys}.values())
    ended = {edit.item.key: edit for edit in edits if edit.item.key in wanted[Kind.ITEM_ENDED]}
    return (
        *(News(Kind.NEW_ITEM, (item,)) for item in new),
        *([News(Kind.NEW_BATCH, new)] if new else []),
        *(News(Kind.ITEM_ENDED, (edit.previous,), reason=edit.reason) for edit in ended.values()),
    )


def _rows(
    announcement_id: int, all_news: Sequence[News], triggers: Triggers, wanted: _Keys
) -> list[Waiting]:
    rows = []
    for number, news in enumerate(all_news):
        refs = [
            ref._replace(keys=keys if len(keys) < len(news.items) else None)
            for ref, trigger in triggers.items()
            if trigger.kind is news.kind
            and (keys := tuple(item.key for item in news.items if item.key in wanted[ref]))
        ]
        if refs:
            rows.append(Waiting(announcement_id, number, news.kind, tuple(refs)))
    return rows
