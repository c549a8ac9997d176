"""Who can be sent a notification, and by which call."""

from typing import NamedTuple

from homeassistant.auth.models import User
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.util import slugify

from ..core.deliveries import Delivery

NOTIFY = "notify"
PHONE_APP = "mobile_app"
SEND_MESSAGE = f"{NOTIFY}.send_message"


class Recipient(NamedTuple):
    """A notify entity or a notify action. `value` is its id."""

    value: str
    name: str
    action: str
    target: dict[str, list[str]]


def recipients(hass: HomeAssistant, user: User) -> list[Recipient]:
    """All for an administrator, and for others their own phones.

    A phone is offered once, as its entity: its own action only logs a push that fails.
    """
    phones = _phones(hass)
    own = {entity_id for entity_id, entry in phones.items() if entry.data["user_id"] == user.id}
    entities = [
        Recipient(state.entity_id, state.name, SEND_MESSAGE, {"entity_id": [state.entity_id]})
        for state in hass.states.async_all(NOTIFY)
        if user.is_admin or state.entity_id in own
    ]
    entities.sort(key=lambda entity: (entity.value not in own, entity.name.casefold()))
    if not user.is_admin:
        return entities
    covered = {SEND_MESSAGE, *(entity.value for entity in entities)}
    if phones:
        covered |= {f"{NOTIFY}.{NOTIFY}", *map(_action_of, phones.values())}
    actions = [
        Recipient(action, name.replace("_", " ").capitalize(), action, {})
        for name in sorted(hass.services.async_services_for_domain(NOTIFY))
        if (action := f"{NOTIFY}.{name}") not in covered
    ]
    return entities + actions


def find_recipient(hass: HomeAssistant, user: User, value: str) -> Recipient | None:
    """One of a user's recipients. A phone also goes by its own action."""
    entity_ids = {_action_of(entry): entity_id for entity_id, entry in _phones(hass).items()}
    value = entity_ids.get(value, value)
    if value == f"{NOTIFY}.{NOTIFY}" and user.is_admin:
        return Recipient(value, value, value, {})  # A card may name it, though it is not offered.
    return next((to for to in recipients(hass, user) if to.value == value), None)


def recipient_of(delivery: Delivery) -> str:
    """The `value` of the recipient that a notification goes to."""
    return dict(delivery.target).get("entity_id", (delivery.action,))[0]


def _phones(hass: HomeAssistant) -> dict[str, ConfigEntry]:
    """The registrations of the phone app, by their notify entities."""
    return {
        entity.entity_id: entry
        for entry in hass.config_entries.async_entries(PHONE_APP)
        for entity in er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
        if entity.domain == NOTIFY and not entity.disabled
    }


def _action_of(phone: ConfigEntry) -> str:
    return f"{NOTIFY}.{slugify(f'{PHONE_APP}_{phone.data["device_name"]}')}"
