"""Print the packages that the installed Home Assistant needs to run us with --skip-pip."""

import json
from pathlib import Path

from homeassistant import bootstrap, components
from homeassistant.const import BASE_PLATFORMS

from .paths import INTEGRATION

# Used by the tests, the blueprints and the benchmark, or imported by the default integrations.
ALSO_USED = {
    "ai_task",
    "diagnostics",
    "feedreader",
    "hassio",
    "isal",
    "logbook",
    "mastodon",
    "mcp_server",
    "mobile_app",
    "recorder",
    "repairs",
    "local_todo",
    "rest_command",
}


def requirements() -> list[str]:
    """Follow the manifests' dependencies from the integrations that every start loads."""
    ours = json.loads((INTEGRATION / "manifest.json").read_text())
    found = set(ours["requirements"])
    waiting = {
        *bootstrap.CORE_INTEGRATIONS,
        *bootstrap.DEFAULT_INTEGRATIONS,
        *BASE_PLATFORMS,
        *ALSO_USED,
        *ours["dependencies"],
    }
    visited = set()
    while waiting:
        domain = waiting.pop()
        visited.add(domain)
        path = Path(components.__file__).parent / domain / "manifest.json"
        manifest = json.loads(path.read_text())
        found.update(manifest.get("requirements", []))
        waiting |= {*manifest.get("dependencies", []), *manifest.get("after_dependencies", [])}
        waiting -= visited
    return sorted(found, key=str.lower)


if __name__ == "__main__":
    print("\n".join(requirements()))
