"""Notes announcements and actions in a file at once, so that the notes survive kill -9."""

import json
import os
import time

from homeassistant.core import Event, HomeAssistant, ServiceCall, callback


def start_journal(hass: HomeAssistant, path: str) -> None:
    """Note each `feedwatch_new_item` event and each call of the action `probe.note`."""
    file = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)

    def note(kind: str, name: str, key: str) -> None:
        line = {"kind": kind, "name": name, "key": key, "pid": os.getpid(), "at": time.time()}
        os.write(file, f"{json.dumps(line)}\n".encode())

    @callback
    def on_item(event: Event) -> None:
        note("event", event.data["title"], event.data["key"])

    @callback
    def on_call(call: ServiceCall) -> None:
        note(call.data["kind"], call.data["name"], call.data.get("key", ""))

    hass.bus.async_listen("feedwatch_new_item", on_item)
    hass.services.async_register("probe", "note", on_call)
