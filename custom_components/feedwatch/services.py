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

from .actions import deliveries, feeds, items
from .const import DOMAIN
from .feed_settings import SETTINGS

DEFAULT_ITEMS = 100
MAX_ITEMS = 1000


class _Action(NamedTuple):
    handler: Callable[[ServiceCall], Coroutine[Any, Any, ServiceResponse]]
    fields: VolDictType
    response: SupportsResponse = SupportsResponse.NONE
    admin: bool = True


def _checked_later(*names: str) -> VolDictType:
    """Fields that the action checks itself, since a schema's errors are not translated."""
    return {probatio.Optional(name): object for name in names}


_TARGET = cv.TARGET_SERVICE_FIELDS
_CHANGEABLE = _checked_later(*(name for name in SETTINGS if name != "existing_items"))
_DELIVERY = _checked_later("at", "delay", "target", "data", "name", "spacing")
_DELIVERY_ID: VolDictType = {probatio.Required("delivery_id"): cv.string}
_ITEM_CHOICE: VolDictType = {
    probatio.Optional("limit", default=DEFAULT_ITEMS): probatio.All(
        probatio.Coerce(int), probatio.Range(1, MAX_ITEMS)
    ),
    probatio.Optional("since"): object,
    probatio.Optional("search"): cv.string,
    probatio.Optional("unread_only", default=False): cv.boolean,
}
_KEYS: VolDictType = {probatio.Optional("keys"): probatio.All(cv.ensure_list, [cv.string])}
_MAY, _ONLY = SupportsResponse.OPTIONAL, SupportsResponse.ONLY

ACTIONS = (
    _Action(feeds.add_feed, _checked_later(*SETTINGS), _MAY),
    _Action(feeds.update_feed, _TARGET | _CHANGEABLE),
    _Action(feeds.remove_feed, _TARGET),
    _Action(feeds.refresh, _TARGET, admin=False),
    _Action(feeds.get_feeds, _TARGET, _ONLY),
    _Action(feeds.import_opml, {probatio.Required("opml"): cv.string}, _MAY),
    _Action(feeds.export_opml, _TARGET, _ONLY),
    _Action(items.get_items, _TARGET | _ITEM_CHOICE, _ONLY, admin=False),
    _Action(items.mark_read, _TARGET | _KEYS, admin=False),
    _Action(
        deliveries.schedule_delivery,
        _DELIVERY | {probatio.Required("action"): cv.string},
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
