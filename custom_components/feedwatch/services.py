"""Registers the actions: their fields, their responses and who may call them."""

from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

import probatio
from homeassistant.core import (
    HomeAssistant,
    ServiceCall,
    ServiceResponse,
    SupportsResponse,
    callback,
)
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.service import async_register_admin_service
from homeassistant.helpers.typing import VolDictType

from .actions import articles, deliveries, feeds, items, listening, pages, replay, topics
from .const import DOMAIN
from .feeds import topic_settings
from .feeds.rules import storable
from .feeds.settings import SETTINGS
from .feeds.targets import EXCLUDE, is_exclusion

DEFAULT_ITEMS = 100
MAX_ITEMS = 1000
MAX_KEYS = 10_000


class _Action(NamedTuple):
    handler: Callable[[ServiceCall], Coroutine[Any, Any, ServiceResponse]]
    fields: VolDictType
    response: SupportsResponse = SupportsResponse.NONE
    admin: bool = True


def _checked_later(*names: str) -> VolDictType:
    """Fields that the action checks itself, since a schema's errors are not translated."""
    return {probatio.Optional(name): object for name in names}


def _flags(*names: str, default: bool = False) -> VolDictType:
    return {probatio.Optional(name, default=default): cv.boolean for name in names}


def _filter_or_exclusion(value: object) -> object:
    return probatio.Schema(_TARGET)({EXCLUDE: value})[EXCLUDE] if is_exclusion(value) else value


_TARGET = cv.TARGET_SERVICE_FIELDS
_CHANGEABLE = _checked_later(*(name for name in SETTINGS if name != "existing_items"))
_TOPIC = _checked_later(*topic_settings.SETTINGS)
_EXCLUDE: VolDictType = {probatio.Optional(EXCLUDE): _filter_or_exclusion}
_DELIVERY = _checked_later("at", "delay", "target", "data", "name", "spacing")
_DELIVERY_ID: VolDictType = {probatio.Required("delivery_id"): cv.string}
_NEW_DELIVERY_ID: VolDictType = {
    probatio.Optional("delivery_id"): probatio.All(storable, str.strip, probatio.Length(1, 100))
}
_ITEM_CHOICE: VolDictType = {
    probatio.Optional("limit", default=DEFAULT_ITEMS): probatio.All(
        probatio.Coerce(int), probatio.Range(1, MAX_ITEMS)
    ),
    probatio.Optional("since"): object,
    probatio.Optional("search"): storable,
    probatio.Optional("rules"): object,
    **_flags(*items.FLAGS, "include_content", "include_html"),
}
_KEY_LIST = probatio.All(cv.ensure_list, probatio.Length(max=MAX_KEYS), [storable])
_KEYS: VolDictType = {probatio.Optional("keys"): _KEY_LIST}
_HEADLINES: VolDictType = {
    probatio.Optional("limit", default=10): probatio.All(
        probatio.Coerce(int), probatio.Range(1, 50)
    ),
    probatio.Optional("since"): object,
    probatio.Optional("search"): storable,
}
_EPISODE: VolDictType = {
    probatio.Required("speaker"): cv.entity_domain("media_player"),
    probatio.Optional("key"): storable,
}
_REPLAY: VolDictType = {
    probatio.Required("automation"): cv.entity_id,
    probatio.Optional("key"): storable,
}
_MAY, _ONLY = SupportsResponse.OPTIONAL, SupportsResponse.ONLY

ACTIONS = (
    _Action(feeds.add_feed, _checked_later(*SETTINGS), _MAY),
    _Action(feeds.update_feed, _TARGET | _CHANGEABLE | _EXCLUDE),
    _Action(feeds.remove_feed, _TARGET),
    _Action(topics.add_topic, _TOPIC, _MAY),
    _Action(topics.update_topic, _TARGET | _TOPIC | _EXCLUDE),
    _Action(topics.remove_topic, _TARGET),
    _Action(feeds.refresh, _TARGET, admin=False),
    _Action(feeds.get_feeds, _TARGET, _ONLY),
    _Action(feeds.import_opml, {probatio.Required("opml"): cv.string}, _MAY),
    _Action(feeds.export_opml, _TARGET, _ONLY),
    _Action(
        articles.get_article, _TARGET | {probatio.Required("key"): storable}, _MAY, admin=False
    ),
    _Action(pages.preview_page, _checked_later(*pages.FIELDS), _ONLY),
    _Action(items.get_items, _TARGET | _ITEM_CHOICE | _KEYS, _ONLY, admin=False),
    _Action(
        items.mark_read,
        _TARGET | _KEYS | _flags("read", default=True) | _flags("with_duplicates"),
        admin=False,
    ),
    _Action(
        items.mark_saved,
        _TARGET | {probatio.Required("keys"): _KEY_LIST} | _flags("saved", default=True),
        admin=False,
    ),
    _Action(items.mark_played, _TARGET | _KEYS | _flags("played", default=True), admin=False),
    _Action(listening.get_headlines, _TARGET | _HEADLINES, _ONLY, admin=False),
    _Action(listening.play_episode, _TARGET | _EPISODE, admin=False),
    _Action(replay.replay, _TARGET | _REPLAY, _MAY),
    _Action(
        deliveries.schedule_delivery,
        _DELIVERY | _NEW_DELIVERY_ID | {probatio.Required("action"): cv.string},
        _MAY,
    ),
    _Action(
        deliveries.update_delivery,
        _DELIVERY_ID | _DELIVERY | {probatio.Optional("action"): cv.string},
        _MAY,
    ),
    _Action(deliveries.cancel_delivery, _DELIVERY_ID),
    _Action(deliveries.get_deliveries, {}, _ONLY),
)


@callback
def async_setup_services(hass: HomeAssistant) -> None:
    """Register every action, each under its handler's name."""
    for action in ACTIONS:
        name, schema = action.handler.__name__, probatio.Schema(action.fields)
        if action.admin:
            async_register_admin_service(
                hass, DOMAIN, name, action.handler, schema, action.response
            )
        else:
            hass.services.async_register(DOMAIN, name, action.handler, schema, action.response)
