"""What people type into a feed's form, and what they mean by it."""

import re
from collections.abc import Mapping
from typing import Any

_COMMA = re.compile("[,\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}\N{ARABIC COMMA}]")


def headers_as_text(headers: Mapping[str, str]) -> str:
    """Headers as the form shows them."""
    return "\n".join(f"{name}: {value}" for name, value in headers.items())


def split_terms(boxes: list[str], stored: list[str]) -> list[str]:
    """Commas part what is typed into one box. A term that is stored keeps its meaning."""
    return [term for box in boxes for term in ([box] if box in stored else _COMMA.split(box))]


def without_old_credentials(values: Mapping[str, Any], stored: Mapping[str, Any]) -> dict[str, Any]:
    """A form's values, without the login that it was filled with. A new password keeps its user."""
    kept = dict(values)
    if values.get("password") == stored.get("password"):
        kept.pop("password", None)
        if values.get("username") == stored.get("username"):
            kept.pop("username", None)
    old = headers_as_text(stored.get("headers", {})).splitlines()
    if new := [line for line in kept.pop("headers", "").splitlines() if line.strip() not in old]:
        kept["headers"] = "\n".join(new)
    return kept
