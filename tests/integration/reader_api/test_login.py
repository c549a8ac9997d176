"""App passwords open this API as their user, and nothing else."""

from aiohttp import web
from homeassistant.components.http.ban import KEY_FAILED_LOGIN_ATTEMPTS, KEY_LOGIN_THRESHOLD

from .conftest import BASE


async def test_a_password_is_shown_once_and_kept_nowhere(home, app, caplog):
    home.clock.jump(90)
    assert (await app.get("user-info"))["userId"] == app.user.id
    (listed,) = (await app.command("list"))["passwords"]
    assert (listed["name"], listed["last_used_at"]) == ("Phone", "2027-03-26T11:01:30+00:00")
    assert len(app.made["password"]) >= 32
    query = {"Email": "nobody", "Passwd": app.made["password"]}
    assert (await app.send("GET", "accounts/ClientLogin", params=query))[0] == 401
    await home.reload()
    files = b"".join(path.read_bytes() for path in (home.folder / ".storage").iterdir())
    for secret in (app.made["password"], app.token):
        assert secret not in f"{listed} {caplog.text} {files}"
    assert await app.get("token") == "feedwatch"


async def test_nothing_else_opens_it_and_it_opens_nothing_else(home, app):
    token, username = app.token, app.made["username"]
    for password in (app.access_token, token, ""):
        assert await app.log_in(username, password) == 401
    for wrong in (app.access_token, app.made["password"]):
        app.token = wrong
        assert await app.get("subscription/list") == 401
    bearer = {"Authorization": f"Bearer {app.access_token}"}
    assert (await app.send("GET", "reader/api/0/tag/list", headers=bearer))[0] == 401
    assert (await app.send("GET", "anything"))[0] == 401
    app.base = "/api/feedwatch"
    for header in (f"Bearer {token}", f"GoogleLogin auth={token}"):
        assert (await app.send("GET", "feeds.opml", headers={"Authorization": header}))[0] == 401


async def test_users_see_and_delete_only_their_own(app, admin_app):
    mine = {"password_id": app.made["password_id"]}
    assert await admin_app.command("delete", **mine) == "no_such_app_password"
    assert await app.command("delete", **mine) is None
    assert await app.command("list") == {"passwords": []}
    assert await app.get("token") == await app.log_in("user", app.made["password"]) == 401
    assert await admin_app.get("token") == "feedwatch"


async def test_limits(app):
    assert await app.command("create", name=" ") == "invalid_format"
    answers = [await app.command("create", name="Tablet") for _ in range(20)]
    assert (answers[-2]["name"], answers[-1]) == ("Tablet", "too_many_app_passwords")
    assert await app.log_in("user", "x" * 5000) == 413


async def test_wrong_passwords_count_toward_the_ban_and_stale_tokens_do_not(home, install):
    server = home.hass.http.app
    server[KEY_LOGIN_THRESHOLD] = 3
    app = await install()
    app.token = "withdrawn"
    assert [await app.get("token") for _ in range(4)] == [401] * 4
    assert not any(server[KEY_FAILED_LOGIN_ATTEMPTS].values())
    assert [await app.log_in("user", "wrong") for _ in range(4)] == [401, 401, 401, 403]


async def test_a_user_who_is_disabled_or_deleted_is_out_at_once(home, app):
    await home.hass.auth.async_update_user(app.user, is_active=False)
    assert await app.get("token") == 401
    await home.hass.auth.async_update_user(app.user, is_active=True)
    assert await app.get("token") == "feedwatch"
    await home.hass.auth.async_remove_user(app.user)
    assert (await app.get("token"), home.rows("app_passwords")) == (401, 0)


async def test_a_local_user_is_refused_from_outside(home, install):
    def behind_a_proxy(request):
        return request.clone(remote=request.headers.get("X-Test-Remote", request.remote))

    @web.middleware
    async def proxy(request, handler):
        return await handler(behind_a_proxy(request))

    home.hass.http.app.middlewares.insert(0, proxy)
    app = await install()
    await home.hass.auth.async_update_user(app.user, local_only=True)
    headers = {"Authorization": f"GoogleLogin auth={app.token}", "X-Test-Remote": "93.184.216.34"}
    assert (await app.send("GET", "reader/api/0/token", headers=headers))[0] == 401
    assert await app.get("token") == "feedwatch"


async def test_the_addresses_that_apps_build(app):
    for app.base in (f"{BASE}/", f"{BASE}/api/greader.php"):
        assert await app.log_in("User ", app.made["password"]) == 200
        assert await app.get("token") == "feedwatch"
    assert (await app.get("no/such/call"), await app.get("edit-tag")) == (404, 405)


async def test_while_feedwatch_is_off_no_list_is_empty(home, app):
    await home.set_disabled(True)
    assert await app.get("stream/items/ids") == 503
