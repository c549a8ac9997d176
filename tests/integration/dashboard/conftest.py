import pytest


class Socket:
    """A browser's connection, with at most one subscription."""

    def __init__(self, home, client, socket):
        self._home, self._socket = home, socket
        self.client = client
        self.user = home.hass.auth.async_validate_access_token(client.token).user
        self._last_id = 0
        self._rows = {}

    async def send(self, command, **fields):
        self._last_id += 1
        message = {"id": self._last_id, "type": f"feedwatch/{command}", **fields}
        await self._socket.send_json(message)

    async def receive(self, wait=1):
        await self._home.clock.wait(wait)
        return await self._home.clock.finish(self._socket.receive_json(timeout=5))

    async def ask(self, command, **fields):
        """The result, or the error's translation key or code."""
        await self.send(command, **fields)
        return outcome(await self.receive())

    async def look(self, **request):
        """The first event of a subscription, which is then ended."""
        assert await self.ask("subscribe", **request) is None
        event, subscription = await self.event(), self._last_id
        self._last_id += 1
        ending = {"type": "unsubscribe_events", "subscription": subscription}
        await self._socket.send_json({"id": self._last_id} | ending)
        assert (await self.receive())["success"]
        return event

    async def make_read_only(self):
        await self._home.hass.auth.async_update_user(self.user, group_ids=["system-read-only"])

    async def event(self):
        """The next event, with the `rows` that a browser has after it."""
        event = (await self.receive())["event"]
        if not event["loaded"]:
            return event
        self._rows = {
            row_id: self._rows.get(row_id, {}) | event["changed"].get(row_id, {})
            for row_id in event.get("order", self._rows)
        }
        return event | {"rows": list(self._rows.values())}


def outcome(answer):
    if answer["success"]:
        return answer["result"]
    return answer["error"].get("translation_key") or answer["error"]["code"]


@pytest.fixture
async def open_socket(home, connect):
    async def start(*, admin=False):
        client = await connect(admin=admin)
        socket = await client.ws_connect("/api/websocket")
        await socket.send_json({"type": "auth", "access_token": client.token})
        for _ in range(2):
            await socket.receive_json()
        return Socket(home, client, socket)

    return start


@pytest.fixture
async def subscribe(open_socket):
    """Subscribe, as an ordinary user by default. Returns a function that gives the next event."""

    async def start(*, admin=False, **request):
        socket = await open_socket(admin=admin)
        assert await socket.ask("subscribe", **request) is None
        return socket.event

    return start
