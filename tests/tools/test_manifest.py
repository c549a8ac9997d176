"""Home Assistant sets up, and installs the requirements of, only what the manifest names."""

import ast
import json

from homeassistant.const import Platform

from tools.paths import INTEGRATION

MANIFEST = json.loads((INTEGRATION / "manifest.json").read_text())
COMPONENTS = "homeassistant.components."
# hassfest lets any integration import these, which work without being set up first.
EXEMPT = {*Platform, "automation", "homeassistant", "panel_custom", "persistent_notification"}


def imported_names():
    for path in INTEGRATION.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_each_component_that_we_import_is_a_dependency_or_loads_a_platform_of_ours():
    imported = {name.split(".")[2] for name in imported_names() if name.startswith(COMPONENTS)}
    platforms = {path.stem for path in INTEGRATION.glob("*.py")}
    listed = {*MANIFEST["dependencies"], *MANIFEST["after_dependencies"]}
    assert "frontend" in imported
    assert imported - platforms - listed - EXEMPT == set()
