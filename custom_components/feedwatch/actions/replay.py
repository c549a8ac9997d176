"""The action that tries an automation on an item of the library."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import quote

from homeassistant.components.trace.util import async_get_trace, async_list_traces
from homeassistant.const import STATE_ON
from homeassistant.core import ServiceCall, ServiceResponse

from ..core.alerts.model import EndReason
from ..core.items.query import ItemQuery
from ..core.news import Announcement, Kind, News, TriggerRef, Waiting
from ..feeds.collection import Feeds
from ..feeds.feed import Feed
from ..inbox.inbox import Inbox, InboxEntry
from ..inbox.inboxes import get_inboxes
from ..inbox.owner import AUTOMATION
from ..library.scope import Scope
from ..notices.messages import RefusedError
from ..polling.payloads import home_of, item_payload
from ..storage import news as stored
from ..storage.news import RoutedAnnouncement
from ..storage.queries import LibraryItem
from .feeds import async_aimed_at

# How long the response waits for the run to end.
OUTCOME_SECONDS = 2


class _Candidate(NamedTuple):
    trigger: TriggerRef
    kind: Kind
    feed: Feed
    found: LibraryItem


async def replay(call: ServiceCall) -> ServiceResponse:
    """Put the newest item that one of an automation's triggers would take into its inbox."""
    feeds, aimed = await async_aimed_at(call)
    inbox = _inbox_of(call)
    chosen = await _async_newest(feeds, aimed, inbox, call.data.get("key", "").strip())
    announcement = _announcement(chosen, call.context.user_id)
    announcement_id, number = next(get_inboxes(call.hass).announcement_ids), len(announcement.news)
    row = Waiting(announcement_id, number - 1, chosen.kind, (chosen.trigger,), replay=True)
    routed = RoutedAnnouncement(announcement_id, announcement, {inbox.name.text: [row]})
    await feeds.database.write_or_defer(stored.save, routed, announced=True)
    inbox.put([entry := InboxEntry(row, call.context)])
    if not call.return_response:
        return None
    with suppress(TimeoutError):
        await asyncio.wait_for(entry.run_ended.wait(), OUTCOME_SECONDS)
    found, home = chosen.found, home_of(call.hass)
    trace = None if entry in inbox.entries else await _async_trace(call, inbox)
    return {
        "item": item_payload(chosen.feed.origin, found.item, active=found.active, home=home),
        "outcome": _outcome(entry, trace or {}),
        "trace": trace
        and f"/config/automation/trace/{quote(trace['item_id'], safe='')}?run_id={trace['run_id']}",
    }


async def _async_trace(call: ServiceCall, inbox: Inbox) -> dict[str, Any] | None:
    """The trace of the latest run that the call has caused. An automation with no id has none."""
    key = f"{AUTOMATION}.{inbox.name.automation_id}"
    for listed in reversed(await async_list_traces(call.hass, AUTOMATION, key)):
        trace: dict[str, Any] = await async_get_trace(call.hass, key, listed["run_id"])
        if getattr(trace["context"], "parent_id", None) == call.context.id:
            return trace
    return None


def _outcome(entry: InboxEntry, trace: dict[str, Any]) -> str:
    if not entry.run_ended.is_set():
        return "running" if entry.passed_conditions else "waiting"
    last_step = trace.get("trace", {}).get(trace.get("last_step"), [{}])[-1]
    if trace.get("error") or last_step.get("result", {}).get("error"):
        return "failed"
    # A condition among the actions, as blueprints have, aborts the run.
    if not entry.passed_conditions or trace.get("script_execution") == "aborted":
        return "condition_false"
    return "ran"


def _inbox_of(call: ServiceCall) -> Inbox:
    entity_id = call.data["automation"]
    state = call.hass.states.get(entity_id)
    if state is None or state.domain != AUTOMATION:
        raise RefusedError("no_such_automation", automation=entity_id)
    if state.state != STATE_ON:
        raise RefusedError("automation_off", automation=state.name)
    if (inbox := get_inboxes(call.hass).of_automation(entity_id)) is None:
        raise RefusedError("no_feedwatch_trigger", automation=state.name)
    return inbox


async def _async_newest(feeds: Feeds, aimed: Scope[Feed], inbox: Inbox, key: str) -> _Candidate:
    """Raises the refusal of the trigger that came nearest."""
    find, query = feeds.library.async_find, ItemQuery(keys=(key,) if key else None)
    if aimed.within:
        held = await feeds.library.async_cursors(aimed, query)
        query = replace(query, ids=tuple(cursor.id for cursor in held))
    candidates: list[_Candidate] = []
    in_reach: set[Feed] = set()
    for ref, trigger in list(inbox.triggers.items()):
        reach = feeds.scope(trigger.target).only(aimed.__contains__)
        if trigger.kind is Kind.ITEM_ENDED:
            reach = reach.only(lambda feed: feed.settings.alerts)
        in_reach.update(reach)
        wanted = replace(query, filter=trigger.filter)
        newest = await find(reach, wanted, 1, content=True)
        if newest and _is_stale_alert(newest[0][1]):
            newest = await find(reach, replace(wanted, active_only=True), 1, content=True) or newest
        candidates += [_Candidate(ref, trigger.kind, feed, found) for feed, found in newest]
    if candidates:
        return max(candidates, key=_preference)
    if key and not await find(aimed, query, 1):
        raise RefusedError("no_such_item", key=key[:100])
    if not in_reach or not await find(in_reach, query, 1):
        raise RefusedError("replay_no_item" if in_reach and not key else "replay_no_feed")
    raise RefusedError("replay_filtered")


def _is_stale_alert(found: LibraryItem) -> bool:
    return found.item.alert is not None and not found.active


def _preference(candidate: _Candidate) -> tuple[bool, bool, float, int, int]:
    """A warning before its end, one in force before a drill or an old one, and then the newest."""
    _, kind, _, found = candidate
    newest = found.place.listed_at, found.place.date, -found.place.id
    return kind is not Kind.ITEM_ENDED, not _is_stale_alert(found), *newest


def _announcement(chosen: _Candidate, user_id: str | None) -> Announcement:
    kind, item = chosen.kind, chosen.found.item
    previous = item if kind is Kind.ITEM_UPDATED else None
    news = News(kind, (item,), previous, reason=EndReason.EXPIRED, user_id=user_id)
    members = (News(Kind.NEW_ITEM, (item,)),) if kind is Kind.NEW_BATCH else ()
    return Announcement(chosen.feed.origin, (*members, news))
