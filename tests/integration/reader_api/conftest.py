import pytest
from aiohttp.test_utils import TestClient, TestServer

BASE = "/api/feedwatch/reader"
STATE = "user/-/state/com.google/"
LIST, READ, STAR = f"{STATE}reading-list", f"{STATE}read", f"{STATE}starred"


class App:
    """A reader app on the phone of one user, who has Home Assistant open beside it."""

    def __init__(self, home, http, user, socket):
        self.home, self.http, self.user, self._socket = home, http, user, socket
        self.base, self.token, self._number = BASE, None, 0

    async def command(self, name, /, **fields):
        self._number += 1
        message = {"id": self._number, "type": f"feedwatch/app_passwords/{name}", **fields}
        await self._socket.send_json(message)
        answer = await self.home.clock.finish(self._socket.receive_json())
        if answer["success"]:
            return answer["result"]
        return answer["error"].get("translation_key") or answer["error"]["code"]

    async def send(self, method, path, **options):
        """The status and the text."""

        async def send():
            async with self.http.request(method, f"{self.base}/{path}", **options) as response:
                is_json = response.content_type == "application/json"
                return response.status, await (response.json() if is_json else response.text())

        return await self.home.clock.finish(send())

    async def log_in(self, username, password):
        given = {"Email": username, "Passwd": password}
        status, text = await self.send("POST", "accounts/ClientLogin", data=given)
        if status == 200:
            self.token = dict(line.split("=") for line in text.split())["Auth"]
        return status

    async def ask(self, method, path, **options):
        headers = {"Authorization": f"GoogleLogin auth={self.token}"}
        status, answer = await self.send(method, f"reader/api/0/{path}", headers=headers, **options)
        return answer if status == 200 else status

    async def get(self, path, **query):
        """The answer, or else the status."""
        return await self.ask("GET", path, params=query)

    async def post(self, path, **form):
        pairs = [
            (k, v) for k, all_ in form.items() for v in (all_ if type(all_) is list else [all_])
        ]
        return await self.ask("POST", path, data=pairs)

    async def ids(self, stream=LIST, **query):
        """All pages of an id list."""
        found, more = [], {}
        while True:
            page = await self.get("stream/items/ids", s=stream, output="json", **query, **more)
            found += [ref["id"] for ref in page["itemRefs"]]
            if "continuation" not in page:
                return found
            assert page["continuation"].isdigit()
            more = {"c": page["continuation"]}

    async def contents(self, ids):
        return (await self.post("stream/items/contents", i=ids))["items"] if ids else []

    async def titles(self, stream=LIST, **query):
        return [item["title"] for item in await self.contents(await self.ids(stream, **query))]

    async def subscriptions(self):
        listed = (await self.get("subscription/list", output="json"))["subscriptions"]
        return {subscription["title"]: subscription for subscription in listed}


@pytest.fixture
async def install(home):
    """Make a user and an app password, and log an app in with it."""
    clients = []

    async def install(*, admin=False):
        auth, user = home.hass.auth, await home.user(admin=admin)
        refresh_token = await auth.async_create_refresh_token(user, "http://localhost/")
        server = TestServer(home.hass.http.app)
        await server.start_server(access_log=None)
        clients.append(http := TestClient(server))
        socket = await http.ws_connect("/api/websocket")
        app = App(home, http, user, socket)
        app.access_token = auth.async_create_access_token(refresh_token)
        await socket.send_json({"type": "auth", "access_token": app.access_token})
        for _ in range(2):
            await socket.receive_json()
        app.made = await app.command("create", name="Phone")
        assert await app.log_in(app.made["username"], app.made["password"]) == 200
        return app

    yield install
    for client in clients:
        await home.clock.finish(client.close())


@pytest.fixture
async def app(install):
    return await install()


@pytest.fixture
async def admin_app(install):
    return await install(admin=True)
