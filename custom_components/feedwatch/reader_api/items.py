"""The calls that list, read and mark items. Read and starred are the user's own marks."""

import re
from dataclasses import replace

from aiohttp import web
from homeassistant.core import Context
from homeassistant.helpers.json import json_bytes

from ..core.items.marks import Mark
from ..core.items.query import Cursor, ItemQuery
from ..feeds.feed import Feed
from ..feeds.folders import folders_of
from ..library.html import ShownHtml
from ..notices.times import now
from ..polling.payloads import without_logins
from ..source.address import origin_of
from ..storage.queries import LibraryItem
from ..worker.pool import get_query_worker
from . import names
from .call import Call, Json, bad_parameter

DEFAULT_COUNT = 20
MAX_IDS = 10_000
MAX_CONTENTS = 1000

# Some apps read a title as HTML and others as text. Full-width marks are text to both.
_MARKUP = re.compile(r"&(?=#?\w+;)|<(?=[a-zA-Z/!?])")
_FULL_WIDTH = {"&": "\N{FULLWIDTH AMPERSAND}", "<": "\N{FULLWIDTH LESS-THAN SIGN}"}


def as_text(title: str) -> str:
    """A title that no app takes for markup."""
    return _MARKUP.sub(lambda mark: _FULL_WIDTH[mark[0]], title)


async def item_ids(call: Call) -> Json:
    """Apps take this list for the whole truth, so a part of it always says how it goes on."""
    cursors, more = await _async_page(call, MAX_IDS)
    return {"itemRefs": [{"id": str(cursor.id)} for cursor in cursors]} | more


async def item_contents(call: Call) -> web.Response:
    """The named items, as far as they are still kept."""
    return await _async_contents(call, call.item_ids(MAX_CONTENTS), {})


async def stream_contents(call: Call) -> web.Response:
    """A page of a stream's items."""
    cursors, more = await _async_page(call, MAX_CONTENTS)
    return await _async_contents(call, tuple(cursor.id for cursor in cursors), more)


async def edit_tag(call: Call) -> str:
    """States that we do not have, such as `broadcast`, are ignored."""
    query, added, removed = call.query(ids=call.item_ids(MAX_IDS)), call.tags("a"), call.tags("r")
    if not (added or removed):
        raise bad_parameter("a")
    if names.READ in added:
        await _async_mark(call, list(call.feeds), query, "read", True)
    elif names.READ in removed or any(state in added for state in names.UNREAD):
        await _async_mark(call, list(call.feeds), query, "read", False)
    if names.STARRED in (*added, *removed):
        await _async_mark(call, list(call.feeds), query, "saved", names.STARRED in added)
    return "OK"


async def mark_all_as_read(call: Call) -> str:
    """With `ts`, only what was there at that time."""
    call.required("s")
    feeds, query = call.stream()
    if at := call.number("ts"):
        # Microseconds, but some apps send seconds or milliseconds.
        seconds = next(at / unit for unit in (1, 10**3, 10**6, 10**9) if at / unit < 10**11)
        query = replace(query, stored_before=seconds)
    await _async_mark(call, feeds, query, "read", True)
    return "OK"


async def unread_count(call: Call) -> Json:
    """For each feed and folder, and for all."""
    feeds, library = list(call.feeds), call.feeds.library
    counts = await library.async_unread(feeds, call.user.id)
    activity = await library.async_activity(feeds)
    totals = {names.READING_LIST: (0, 0.0)}
    for feed in feeds:
        folders = (names.FOLDER + name for name in folders_of(call.hass, feed))
        for stream in (names.feed_stream(feed.id), *folders, names.READING_LIST):
            count, newest = totals.get(stream, (0, 0.0))
            newest = max(newest, activity[feed.id].last_item_at or 0)
            totals[stream] = count + counts.get(feed.id, 0), newest
    return {
        "max": totals[names.READING_LIST][0],
        "unreadcounts": [
            {"id": stream, "count": count, "newestItemTimestampUsec": str(int(newest * 10**6))}
            for stream, (count, newest) in totals.items()
        ],
    }


async def _async_mark(
    call: Call, feeds: list[Feed], query: ItemQuery, mark: Mark, value: bool
) -> None:
    await call.feeds.library.async_mark(
        feeds, query, mark, value, context=Context(user_id=call.user.id)
    )


async def _async_page(call: Call, most: int) -> tuple[list[Cursor], Json]:
    feeds, query = call.stream()
    count, after = min(call.number("n") or DEFAULT_COUNT, most), call.optional("c", names.cursor_of)
    cursors = await call.feeds.library.async_cursors(feeds, query, count + 1, after=after)
    more = {"continuation": names.continuation(cursors[count - 1])} if len(cursors) > count else {}
    return cursors[:count], more


async def _async_contents(call: Call, ids: tuple[int, ...], more: Json) -> web.Response:
    query = call.query(ids=ids, oldest_first=call.parameters.get("r") == "o")
    found = await call.feeds.library.async_find(call.feeds, query, len(ids), html=True)
    folders = {feed: folders_of(call.hass, feed) for feed in {feed for feed, _ in found}}
    shown = ShownHtml(call.hass)
    stream = next(iter(call.tags("s")), names.READING_LIST)

    def respond() -> bytes:
        items = [_item(feed, folders[feed], item, shown.of(item.item)) for feed, item in found]
        items = items if call.user.is_admin else without_logins(items)
        return json_bytes({"id": stream, "updated": int(now()), "items": items} | more)

    body = await get_query_worker(call.hass).async_run(respond)
    return web.Response(body=body, content_type="application/json")


def _item(feed: Feed, folders: tuple[str, ...], found: LibraryItem, html: str) -> Json:
    """A field that is missing or null loses some apps the whole answer."""
    item, site = found.item, origin_of(feed.settings.url)
    published = int(found.stored_at if found.time is None else found.time)
    states = [names.READING_LIST, *[names.READ] * found.read, *[names.STARRED] * found.saved]
    return {
        "id": names.long_item_id(found.place.id),
        "crawlTimeMsec": str(int(found.stored_at * 10**3)),
        "timestampUsec": str(int(found.stored_at * 10**6)),
        "published": published,
        "updated": item.updated or published,
        "title": as_text(item.title),
        "author": as_text(item.author),
        "canonical": [{"href": item.link or ""}],
        "alternate": [{"href": item.link or "", "type": "text/html"}],
        "categories": [*states, *(names.FOLDER + name for name in folders)],
        "origin": {
            "streamId": names.feed_stream(feed.id),
            "title": as_text(feed.name),
            "htmlUrl": site,
        },
        "summary": {"content": html},
        "enclosure": [
            {"href": file.url, "type": file.type or "application/octet-stream"}
            for file in item.enclosures
        ],
    }
