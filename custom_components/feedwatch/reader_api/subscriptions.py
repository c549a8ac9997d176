"""The calls that list and manage feeds and folders."""

from functools import partial

from aiohttp import web
from homeassistant.components.automation import automations_with_device, automations_with_entity
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import label_registry as lr

from ..feeds import manage
from ..feeds.feed import Feed
from ..feeds.folders import folders_of, set_folders
from ..feeds.settings import clean_name
from ..feeds.transfer import async_export_opml, async_import, async_read_opml
from ..notices.messages import RefusedError, describe
from ..polling.payloads import without_logins
from ..runtime import async_feeds
from ..source.address import origin_of
from . import names
from .call import Call, Json, bad_parameter
from .items import as_text

MAX_FOLDERS = 50


async def tag_list(call: Call) -> Json:
    """A folder exists only through its feeds."""
    folders = sorted({name for feed in call.feeds for name in folders_of(call.hass, feed)})
    tags = [{"id": names.FOLDER + name, "type": "folder"} for name in folders]
    return {"tags": [{"id": names.STARRED}, *tags]}


async def subscription_list(call: Call) -> Json:
    """All feeds."""
    return {"subscriptions": [_subscription(call, feed) for feed in call.feeds]}


async def quick_add(call: Call) -> Json:
    """Apps tell that there is no such feed from the count of results."""
    address = call.required("quickadd")
    try:
        feed = await _async_add(call, address.removeprefix(names.FEED))
    except RefusedError as error:
        return {"numResults": 0, "query": address, "error": describe(error.problem)}
    stream = names.feed_stream(feed.id)
    return {"numResults": 1, "query": address, "streamId": stream, "streamName": feed.name}


async def edit(call: Call) -> str:
    """Subscribe, unsubscribe, rename or move."""
    action, stream, title = call.required("ac"), call.required("s"), call.parameters.get("t")
    added, removed = _folders(call, "a"), _folders(call, "r")
    if action == "subscribe":
        feed = await _async_add(call, stream.removeprefix(names.FEED), title)
        set_folders(call.hass, feed, added)
    elif action == "unsubscribe":
        _unsubscribe(call, _feeds(call))
    elif action == "edit":
        feeds = _feeds(call)
        for feed in feeds if added or removed else ():
            # Some apps move a feed by naming only its new folder.
            kept = set(folders_of(call.hass, feed)) - removed if removed else set()
            set_folders(call.hass, feed, kept | added)
        if title:
            await manage.async_change_feeds(
                partial(async_feeds, call.hass), [feeds[0].id], {"name": title}
            )
    else:
        raise bad_parameter("ac")
    return "OK"


async def rename_tag(call: Call) -> str:
    """The label keeps its id, and so its automations. Under another's name, its feeds join that."""
    old, new = _folder(call, "s"), _folder(call, "dest")
    labels = lr.async_get(call.hass)
    feeds = call.feeds_in(names.FOLDER + old)
    if not feeds or (label := labels.async_get_label_by_name(old)) is None:
        raise bad_parameter("s")
    if labels.async_get_label_by_name(new) in (None, label):
        labels.async_update(
            label.label_id, name=clean_name(call.required("dest").partition("/label/")[2])
        )
    else:
        for feed in feeds:
            set_folders(call.hass, feed, {*folders_of(call.hass, feed), new} - {label.name})
    return "OK"


async def disable_tag(call: Call) -> str:
    """The label stays, since other things may have it."""
    name = _folder(call, "s")
    for feed in call.feeds_in(names.FOLDER + name):
        set_folders(call.hass, feed, set(folders_of(call.hass, feed)) - {name})
    return "OK"


async def import_opml(call: Call) -> str:
    """The body is the file."""
    listed = await async_read_opml(call.hass, await call.request.read())
    await async_import(partial(async_feeds, call.hass), listed)
    return "OK"


async def export_opml(call: Call) -> web.Response:
    """All feeds, with their whole addresses."""
    return web.Response(
        text=await async_export_opml(call.hass, call.feeds), content_type="text/x-opml"
    )


def _subscription(call: Call, feed: Feed) -> Json:
    site, icon = origin_of(feed.settings.url), feed.record.image
    folders = folders_of(call.hass, feed)
    return {
        "id": names.feed_stream(feed.id),
        "title": as_text(feed.name),
        "categories": [{"id": names.FOLDER + name, "label": name} for name in folders],
        # A path or a query may hold a key.
        "url": feed.settings.url if call.user.is_admin else site,
        "htmlUrl": site,
    } | ({"iconUrl": without_logins(icon)} if icon else {})


async def _async_add(call: Call, url: str, name: str | None = None) -> Feed:
    prepared = await manage.async_prepare(call.feeds, {"url": url, "name": name})
    feed = manage.add_feed(await async_feeds(call.hass), prepared)
    await feed.async_settle()
    return feed


def _unsubscribe(call: Call, feeds: list[Feed]) -> None:
    """Apps delete a folder by unsubscribing its feeds, which must not break an automation."""
    hass = call.hass
    for feed in feeds:
        entities = er.async_entries_for_device(er.async_get(hass), feed.device_id, True)
        if automations_with_device(hass, feed.device_id) or any(
            automations_with_entity(hass, entity.entity_id) for entity in entities
        ):
            raise web.HTTPConflict(
                text="An automation names this feed. Delete it in Home Assistant"
            )
    for feed in feeds:
        hass.config_entries.async_remove_subentry(call.feeds.entry, feed.id)


def _feeds(call: Call) -> list[Feed]:
    streams = set(call.tags("s"))
    feeds = [feed for feed in call.feeds if names.feed_stream(feed.id) in streams]
    if len(feeds) != len(streams):
        raise bad_parameter("s")
    return feeds


def _folders(call: Call, parameter: str) -> set[str]:
    """By the names that their labels have, which any letter case finds."""
    labels, tags = lr.async_get(call.hass), call.tags(parameter)
    given = [clean_name(tag.removeprefix(names.FOLDER)) for tag in tags]
    if len(tags) > MAX_FOLDERS or not all(tag.startswith(names.FOLDER) for tag in tags):
        raise bad_parameter(parameter)
    return {getattr(labels.async_get_label_by_name(name), "name", name) for name in given if name}


def _folder(call: Call, parameter: str) -> str:
    if len(folders := _folders(call, parameter)) != 1:
        raise bad_parameter(parameter)
    return folders.pop()
