"""A Home Assistant process that can be started, stopped, killed and started again."""

import os
import secrets
import socket
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Self

import httpx

from ..paths import INTEGRATION
from .client import Client
from .configuration import write_automations, write_configuration
from .log import complaints
from .waiting import wait_until

START_TIMEOUT = 600
STOP_TIMEOUT = 180
ENVIRONMENT = {
    # With the checkout on its path, it would find Feedwatch whatever is installed.
    "PYTHONPATH": "",
    # Without bytecode, compiling takes half of every start.
    "PYTHONDONTWRITEBYTECODE": "",
}


class HomeAssistant:
    """One configuration folder and the process that runs on it.

    `with` starts it and logs in. At the end it stops it, and raises if Feedwatch caused a
    deprecation warning, a blocking call or a traceback in any of its runs, other than those
    that hold one of the texts in `expected_errors`.
    """

    process: subprocess.Popen[bytes]
    client: Client
    launched_at: float

    def __init__(
        self,
        folder: Path,
        *,
        yaml: str = "",
        components: tuple[Path, ...] = (INTEGRATION,),
        python: Path | None = None,
        skip_pip: bool = True,
    ) -> None:
        """Prepare an empty `folder`, with `yaml` added to its configuration.

        `components` are linked into custom_components. `python` defaults to the one that the
        scripts chose for HOME_ASSISTANT_VERSION.
        """
        self.folder = folder
        self.storage = folder / ".storage"
        self.log = folder / "output.log"
        self.temporary = folder / "tmp"
        self.expected_errors: list[str] = []
        self.username = "demo"
        self.password = secrets.token_urlsafe(9)
        self._refresh_token = ""
        self._port = _free_port()
        self.url = f"http://127.0.0.1:{self._port}"
        self._http = httpx.Client(
            base_url=self.url,
            headers={"Connection": "close"},
            timeout=START_TIMEOUT,
            trust_env=False,
        )
        self._command = [
            str(python or os.environ.get("HOME_ASSISTANT_PYTHON", sys.executable)),
            *("-P", "-W", "default::DeprecationWarning", "-m", "homeassistant"),
            *("--config", str(folder), "--log-no-color"),
            *(["--skip-pip"] if skip_pip else []),
        ]
        write_configuration(folder, self._port, yaml)
        (folder / "custom_components").mkdir()
        for component in components:
            self.install(component)

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        logged = complaints(self.log.read_text(errors="replace"))
        if found := [e for e in logged if not any(text in e for text in self.expected_errors)]:
            raise AssertionError(f"Home Assistant complained about Feedwatch:\n{''.join(found)}")

    def install(self, component: Path) -> None:
        """Link a component into custom_components, in place of one of that name."""
        link = self.folder / "custom_components" / component.name
        link.unlink(missing_ok=True)
        link.symlink_to(component)

    def launch(self) -> None:
        """Start the process and return at once."""
        self.launched_at = time.time()
        self.temporary.mkdir(exist_ok=True)
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command,
                cwd=self.folder,
                env=os.environ | ENVIRONMENT | {"TMPDIR": str(self.temporary)},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def start(self) -> None:
        """Start the process, wait until it has fully started, and connect `client` anew."""
        self.launch()
        self.connect()

    def connect(self) -> None:
        """Wait until the launched process has fully started, and connect `client` anew."""
        wait_until(self._answers, "Home Assistant to answer", START_TIMEOUT)
        if not self._refresh_token:
            self._create_user()
        self.client = self.another_client()
        wait_until(self._is_running, "Home Assistant to finish starting", START_TIMEOUT)

    def stop(self) -> None:
        """Shut down in good order."""
        self.process.terminate()
        try:
            self.process.wait(STOP_TIMEOUT)
        finally:
            self.kill()

    def kill(self) -> None:
        """End the process with SIGKILL."""
        self.process.kill()
        self.process.wait()
        if hasattr(self, "client"):
            self.client.close()

    def restart(self) -> None:
        """Shut down in good order and start again."""
        self.stop()
        self.start()

    def another_client(self) -> Client:
        """Return a further connection of the administrator, as for another thread."""
        return Client(self.url, self.tokens()["access_token"])

    def set_automations(self, automations: list[dict[str, Any]]) -> None:
        """Replace all automations. Each needs an `id`."""
        write_automations(self.folder, automations)
        self.client.call("automation.reload")

    def tokens(self) -> dict[str, Any]:
        """Return fresh tokens. As JSON in `localStorage.hassTokens` they log a browser in."""
        tokens = self._token(grant_type="refresh_token", refresh_token=self._refresh_token)
        return tokens | {
            "refresh_token": self._refresh_token,
            "hassUrl": self.url,
            "clientId": f"{self.url}/",
            "expires": (time.time() + tokens["expires_in"]) * 1000,
        }

    def log_in_new_user(self, name: str) -> Client:
        """Add a user who is no administrator, and return a connection of theirs."""
        login, client = {"username": name, "password": self.password}, {"client_id": f"{self.url}/"}
        user = self.client.command("config/auth/create", name=name, group_ids=["system-users"])
        self.client.command(
            "config/auth_provider/homeassistant/create", user_id=user["user"]["id"], **login
        )
        start = client | {"handler": ["homeassistant", None], "redirect_uri": f"{self.url}/"}
        flow_id = self._post("/auth/login_flow", json=start)["flow_id"]
        code = self._post(f"/auth/login_flow/{flow_id}", json=client | login)["result"]
        tokens = self._token(grant_type="authorization_code", code=code)
        return Client(self.url, tokens["access_token"])

    def _answers(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError(f"Home Assistant ended:\n{self.log.read_text()[-4000:]}")
        if "Further initialization aborted" in (log := self.log.read_text(errors="replace")):
            raise RuntimeError(f"Home Assistant gave up starting:\n{log[-4000:]}")
        # The onboarding's views exist only until there is a user.
        path = "/manifest.json" if self._refresh_token else "/api/onboarding"
        try:
            return self._http.get(path).is_success
        except httpx.TransportError:
            return False

    def _is_running(self) -> bool:
        config = self.client.command("get_config")
        if config["recovery_mode"]:
            raise RuntimeError(f"Home Assistant is in recovery mode:\n{self.log.read_text()}")
        return bool(config["state"] == "RUNNING")

    def _create_user(self) -> None:
        user = {"name": "Demo", "username": self.username, "password": self.password}
        code = self._post(
            "/api/onboarding/users", json=user | {"client_id": f"{self.url}/", "language": "en"}
        )["auth_code"]
        tokens = self._token(grant_type="authorization_code", code=code)
        self._refresh_token = tokens["refresh_token"]
        # The login is saved after a delay, and a kill before that would lock us out.
        stored = self.storage / "auth"
        wait_until(
            lambda: stored.exists() and self._refresh_token in stored.read_text(), "the login"
        )

    def _token(self, **grant: str) -> dict[str, Any]:
        return self._post("/auth/token", data=grant | {"client_id": f"{self.url}/"})

    def _post(self, path: str, **body: Any) -> dict[str, Any]:
        return dict(self._http.post(path, **body).raise_for_status().json())


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])
