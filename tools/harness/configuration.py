"""The files of a new configuration folder: loopback only, and no online services."""

import json
from pathlib import Path
from typing import Any

BASE = """\
homeassistant:
  name: Home
  time_zone: UTC
  country: GB
config:
recorder:
history:
logbook:
automation: !include automations.yaml
"""


def write_configuration(folder: Path, port: int, more_yaml: str) -> None:
    """Write configuration.yaml and the stored settings that YAML cannot give."""
    (folder / ".storage").mkdir(parents=True, exist_ok=True)
    (folder / "configuration.yaml").write_text(BASE + more_yaml)
    write_automations(folder, [])
    # `http:` in YAML is only a trial, which reverts to all interfaces after five minutes.
    http = {
        "server_host": ["127.0.0.1"],
        "server_port": port,
        "cors_allowed_origins": [],
        "login_attempts_threshold": -1,
        "ip_ban_enabled": True,
        "ssl_profile": "modern",
        "use_x_frame_options": True,
        "created_at": "2026-01-01T00:00:00+00:00",
        "error": None,
        "error_message": None,
    }
    _store(folder, "http", (2, 2), {"stable": http, "pending": None, "yaml_migration_done": True})
    # These steps of the onboarding would set up online services.
    _store(folder, "onboarding", (4, 1), {"done": ["core_config", "analytics", "integration"]})


def write_automations(folder: Path, automations: list[dict[str, Any]]) -> None:
    """Write the file that the automation editor also uses. JSON is YAML."""
    (folder / "automations.yaml").write_text(json.dumps(automations, indent=2))


def _store(folder: Path, key: str, version: tuple[int, int], data: dict[str, Any]) -> None:
    stored = {"version": version[0], "minor_version": version[1], "key": key, "data": data}
    (folder / ".storage" / key).write_text(json.dumps(stored))
