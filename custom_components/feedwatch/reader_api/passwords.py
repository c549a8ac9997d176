"""App passwords: each user makes their own, and they open the reader API and nothing else.

A password is random and long, so one fast hash protects it. Its token follows from it, and so
lasts as long as it does: some apps keep only the token.
"""

import secrets
from hashlib import sha256
from typing import Any

import probatio
from homeassistant.auth import EVENT_USER_REMOVED
from homeassistant.auth.models import User
from homeassistant.components import websocket_api
from homeassistant.components.http.auth_util import async_user_not_allowed_do_auth
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import async_response, websocket_command
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.util import slugify
from homeassistant.util.ulid import ulid_now

from ..const import DOMAIN
from ..feeds.settings import clean_name
from ..notices.messages import RefusedError
from ..notices.times import iso_time, now
from ..runtime import async_feeds, loaded_runtime
from ..storage import app_passwords as stored
from ..storage.app_passwords import AppPassword
from ..storage.database import get_database

MAX_PASSWORDS = 20
# A sync makes many calls, and needs only one write.
NOTE_USE_SECONDS = 60

type Message = dict[str, Any]


def token_of(password: str) -> str:
    """What an app sends with each call after its login."""
    return _hash(f"token {password}")


async def async_user_of(
    hass: HomeAssistant, token: str, username: str | None = None
) -> User | None:
    """The user whose token it is, if they may log in now, and from where the request comes."""
    database = get_database(hass)
    if (found := await database.async_read(stored.with_token, _hash(token))) is None:
        return None
    if username is not None and username.strip().casefold() != found.username.casefold():
        return None
    user = await hass.auth.async_get_user(found.user_id)
    if user is None or async_user_not_allowed_do_auth(hass, user):
        return None
    if abs(now() - (found.last_used_at or 0)) >= NOTE_USE_SECONDS:
        await database.write_soon(stored.note_use, found.password_id, now())
    return user


@callback
def async_setup_passwords(hass: HomeAssistant) -> None:
    """Register the commands, which act for the user who sends them."""

    @callback
    def on_user_removed(event: Event) -> None:
        if loaded_runtime(hass):
            get_database(hass).write_soon(stored.delete, event.data["user_id"])

    for command in (_create, _list, _delete):
        websocket_api.async_register_command(hass, command)
    hass.bus.async_listen(EVENT_USER_REMOVED, on_user_removed)


@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/app_passwords/create",
        probatio.Required("name"): probatio.All(clean_name, probatio.Length(min=1)),
    }
)
@async_response
async def _create(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    database, user = (await async_feeds(hass)).database, connection.user
    if len(await database.async_read(stored.of_user, user.id)) >= MAX_PASSWORDS:
        raise RefusedError("too_many_app_passwords", limit=MAX_PASSWORDS)
    made = AppPassword(ulid_now(), user.id, _username(user), request["name"], now())
    password = secrets.token_hex(16)
    await database.write_or_fail(stored.add, made, _hash(token_of(password)))
    connection.send_result(request["id"], _row(made) | {"password": password})


@websocket_command({probatio.Required("type"): f"{DOMAIN}/app_passwords/list"})
@async_response
async def _list(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    database = (await async_feeds(hass)).database
    found = await database.async_read(stored.of_user, connection.user.id)
    connection.send_result(request["id"], {"passwords": list(map(_row, found))})


@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/app_passwords/delete",
        probatio.Required("password_id"): clean_name,
    }
)
@async_response
async def _delete(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    database = (await async_feeds(hass)).database
    if not await database.write_or_defer(stored.delete, connection.user.id, request["password_id"]):
        raise RefusedError("no_such_app_password")
    connection.send_result(request["id"])


def _hash(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def _username(user: User) -> str:
    """Plain letters, since some apps do not escape it."""
    logins = (credentials.data.get("username") for credentials in user.credentials)
    return slugify(next(filter(None, logins), user.name or "user"))


def _row(password: AppPassword) -> Message:
    return {
        "password_id": password.password_id,
        "name": password.name,
        "username": password.username,
        "created_at": iso_time(password.created_at),
        "last_used_at": iso_time(password.last_used_at),
    }
