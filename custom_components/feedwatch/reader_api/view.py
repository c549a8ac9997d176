"""The API's one address: logging in, who may make which call, and errors as statuses."""

import re
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import NamedTuple

from aiohttp import hdrs, web
from homeassistant.components.http.ban import process_wrong_login
from homeassistant.helpers.http import KEY_HASS, HomeAssistantView
from multidict import MultiDict

from ..const import DOMAIN
from ..notices.messages import RefusedError, describe
from ..runtime import async_feeds
from ..storage.database import StorageError
from . import items, subscriptions
from .call import Call, Json
from .passwords import async_user_of, token_of

MAX_LOGIN_BYTES = 4096
MAX_FORM_BYTES = 2**20
# aiohttp takes 1,000 fields, fewer than one of NetNewsWire's calls has.
MAX_FORM_FIELDS = items.MAX_IDS + 100

# Apps that take us for FreshRSS add its path, and some double a slash.
_PREFIX = re.compile(r"^/*(?:api/greader\.php/+)?")
_TOKEN = re.compile(r"GoogleLogin\s+auth=(\S+)")
_API = "reader/api/0/"
_STREAM = "stream/contents"
_IMPORT = "subscription/import"


class _Route(NamedTuple):
    handler: Callable[[Call], Awaitable[Json | str | web.Response]]
    changes: bool = False
    admin: bool = False


async def _write_token(_call: Call) -> str:
    """Apps send back none, or a wrong one. No browser adds our header, so none is needed."""
    return DOMAIN


async def _user_info(call: Call) -> Json:
    user = call.user
    name = user.name or ""
    return {"userId": user.id, "userName": name, "userProfileId": user.id, "userEmail": ""}


_ROUTES = {
    "token": _Route(_write_token),
    "user-info": _Route(_user_info),
    "unread-count": _Route(items.unread_count),
    "stream/items/ids": _Route(items.item_ids),
    "stream/items/contents": _Route(items.item_contents),
    _STREAM: _Route(items.stream_contents),
    "edit-tag": _Route(items.edit_tag, changes=True),
    "mark-all-as-read": _Route(items.mark_all_as_read, changes=True),
    "tag/list": _Route(subscriptions.tag_list),
    "subscription/list": _Route(subscriptions.subscription_list),
    "subscription/export": _Route(subscriptions.export_opml, admin=True),
    "subscription/quickadd": _Route(subscriptions.quick_add, changes=True, admin=True),
    "subscription/edit": _Route(subscriptions.edit, changes=True, admin=True),
    _IMPORT: _Route(subscriptions.import_opml, changes=True, admin=True),
    "rename-tag": _Route(subscriptions.rename_tag, changes=True, admin=True),
    "disable-tag": _Route(subscriptions.disable_tag, changes=True, admin=True),
}


class ReaderView(HomeAssistantView):
    """Home Assistant's own passwords and tokens open nothing here."""

    url = f"/api/{DOMAIN}/reader/{{path:.*}}"
    name = f"api:{DOMAIN}:reader"
    requires_auth = False

    async def get(self, request: web.Request, path: str) -> web.Response:
        """Answer a call."""
        path = _PREFIX.sub("", path)
        try:
            if path == "accounts/ClientLogin":
                return await _async_log_in(request)
            answer = await _async_call(request, path.removeprefix(_API))
        except RefusedError as error:
            status = (
                HTTPStatus.SERVICE_UNAVAILABLE
                if error.reason == "not_loaded"
                else HTTPStatus.BAD_REQUEST
            )
            return web.Response(status=status, text=describe(error.problem))
        except StorageError:
            raise web.HTTPServiceUnavailable from None
        if isinstance(answer, str):
            return web.Response(text=answer)
        return answer if isinstance(answer, web.Response) else self.json(answer)

    post = get


async def _async_log_in(request: web.Request) -> web.Response:
    # Home Assistant logs the address of a wrong login, and its query may hold the password.
    without_query = request.clone(rel_url=request.path)
    given = await _async_parameters(request.clone(client_max_size=MAX_LOGIN_BYTES))
    feeds = await async_feeds(request.app[KEY_HASS])
    token = token_of(given.get("Passwd", "").strip())
    if await async_user_of(feeds.hass, token, given.get("Email", "")):
        return web.Response(text=f"SID={token}\nLSID={token}\nAuth={token}\n")
    await process_wrong_login(without_query)
    return web.Response(status=HTTPStatus.UNAUTHORIZED, text="Error=BadAuthentication\n")


async def _async_call(request: web.Request, path: str) -> Json | str | web.Response:
    # Returned and not raised, or a phone with a deleted password would get the home's IP banned.
    unauthorized = web.Response(status=HTTPStatus.UNAUTHORIZED, text="Unauthorized")
    if not (token := _TOKEN.fullmatch(request.headers.get(hdrs.AUTHORIZATION, "").strip())):
        return unauthorized
    feeds = await async_feeds(request.app[KEY_HASS])
    if (user := await async_user_of(feeds.hass, token[1])) is None:
        return unauthorized
    parameters = MultiDict[str]()
    if path.startswith(f"{_STREAM}/"):
        path, parameters["s"] = _STREAM, path.removeprefix(f"{_STREAM}/")
    if (route := _ROUTES.get(path)) is None:
        raise web.HTTPNotFound
    if route.admin and not user.is_admin:
        raise web.HTTPForbidden
    if route.changes and request.method != hdrs.METH_POST:
        raise web.HTTPMethodNotAllowed(request.method, [hdrs.METH_POST])
    if path != _IMPORT:
        form = request.clone(client_max_size=MAX_FORM_BYTES, client_max_fields=MAX_FORM_FIELDS)
        parameters.extend(await _async_parameters(form))
    return await route.handler(Call(feeds.hass, feeds, user, request, parameters))


async def _async_parameters(request: web.Request) -> MultiDict[str]:
    try:
        body = await request.post()
    except LookupError, ValueError:
        raise web.HTTPBadRequest from None
    given = (*request.query.items(), *body.items())
    return MultiDict((name, value) for name, value in given if isinstance(value, str))
