"""Home Assistant's REST and websocket interfaces, as blocking calls."""

import itertools
import json
from collections import defaultdict, deque
from contextlib import ExitStack
from typing import Any

import httpx
from websockets.sync.client import connect

TIMEOUT = 300


class CommandError(Exception):
    """Home Assistant refused a request."""


class Client:
    """A logged-in connection to one run of Home Assistant, for one thread."""

    def __init__(self, url: str, token: str) -> None:
        self._http = httpx.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {token}"},
            timeout=TIMEOUT,
            trust_env=False,
        )
        connection = connect(
            f"{url.replace('http', 'ws', 1)}/api/websocket",
            proxy=None,
            open_timeout=TIMEOUT,
            max_size=None,
            max_queue=None,
            ping_interval=None,
            compression=None,
        )
        self._open = ExitStack()
        self._socket = self._open.enter_context(connection)
        self._ids = itertools.count(1)
        self._received: defaultdict[int, deque[Any]] = defaultdict(deque)
        self._socket.recv(TIMEOUT)
        self._socket.send(json.dumps({"type": "auth", "access_token": token}))
        if (answer := json.loads(self._socket.recv(TIMEOUT)))["type"] != "auth_ok":
            raise CommandError(answer)

    def close(self) -> None:
        """Hang up."""
        self._http.close()
        self._open.close()

    def rest(self, method: str, path: str, body: Any = None) -> Any:
        """Make a REST request and return its JSON."""
        response = self._http.request(method, path, json=body)
        if response.is_error:
            raise CommandError(f"{method} {path}: {response.status_code} {response.text}")
        return response.json()

    def command(self, kind: str, /, **fields: Any) -> Any:
        """Send a websocket command and return its result."""
        return self._send(kind, fields)["result"]

    def subscribe(self, kind: str, /, **fields: Any) -> int:
        """Send a subscribing command, such as `subscribe_events`. Pass the result to `event`."""
        return int(self._send(kind, fields)["id"])

    def event(self, subscription: int, timeout: float = 60) -> Any:
        """Return a subscription's next event, or raise TimeoutError after that much silence."""
        return self._receive(subscription, timeout)["event"]

    def call(self, action: str, /, **data: Any) -> None:
        """Run an action. A target goes in with the data, as `device_id` or the like."""
        domain, service = action.split(".")
        self.command("call_service", domain=domain, service=service, service_data=data)

    def call_soon(self, action: str, /, **data: Any) -> None:
        """Like `call`, without waiting for the outcome."""
        domain, service = action.split(".")
        self._post("call_service", {"domain": domain, "service": service, "service_data": data})

    def ask(self, action: str, /, **data: Any) -> Any:
        """Run an action and return its response."""
        domain, service = action.split(".")
        return self.command(
            "call_service", domain=domain, service=service, service_data=data, return_response=True
        )["response"]

    def set_up_feedwatch(self) -> None:
        """Add the integration through its config flow, and close the "Add feed" form after it."""
        flows = "/api/config/config_entries/flow"
        form = self.rest("POST", flows, {"handler": "feedwatch"})
        _, flow_id = self.rest("POST", f"{flows}/{form['flow_id']}", {})["next_flow"]
        self.rest("DELETE", f"/api/config/config_entries/subentries/flow/{flow_id}")

    def add_feed(self, url: str, **settings: Any) -> str:
        """Add a feed and return its device id."""
        return str(self.ask("feedwatch.add_feed", url=url, **settings)["device_id"])

    def add_dashboard(self, url_path: str, config: dict[str, Any]) -> None:
        """Create a dashboard that can be edited in the UI. `url_path` needs a hyphen."""
        self.command("lovelace/dashboards/create", url_path=url_path, title=config["title"])
        self.command("lovelace/config/save", url_path=url_path, config=config)

    def repairs(self) -> list[dict[str, Any]]:
        """Return Feedwatch's open repairs."""
        issues = self.command("repairs/list_issues")["issues"]
        return [issue for issue in issues if issue["domain"] == "feedwatch"]

    def _post(self, kind: str, fields: dict[str, Any]) -> int:
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "type": kind, **fields}))
        return number

    def _send(self, kind: str, fields: dict[str, Any]) -> Any:
        answer = self._receive(self._post(kind, fields), TIMEOUT)
        if not answer["success"]:
            raise CommandError(f"{kind}: {answer['error']}")
        return answer

    def _receive(self, number: int, timeout: float) -> Any:
        while not self._received[number]:
            message = json.loads(self._socket.recv(timeout))
            self._received[message["id"]].append(message)
        return self._received[number].popleft()
