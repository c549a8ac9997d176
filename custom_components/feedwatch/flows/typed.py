"""What people type into a feed's form, and what they mean by it."""

import re
from collections.abc import Mapping
from typing import Any

_COMMA = re.compile("[,\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}\N{ARABIC COMMA}]")


def headers_as_text(headers: Mapping[str, str]) -> str:
    """Headers as the form shows them."""
    return "\n".join(f"{name}: {value}" for name, value in headers.items())


def split_terms(typed: list[str], stored: list[str]) -> list[str]:
    """Commas part what is typed into one box. A term that is stored keeps its meaning."""
    return [term for one in typed for term in ([one] if one in stored else _COMMA.split(one))]


def without_old_credentials(access: Mapping[str, Any], stored: Mapping[str, Any]) -> dict[str, Any]:
    """The section for access, without what it was filled with. A new password keeps its user."""
    left = set()
    if access.get("password") == stored.get("password"):
        left |= (
            {"password", "username"}
            if access.get("username") == stored.get("username")
            else {"password"}
        )
    typed = access.get("headers") or ""
    lines = (typed if isinstance(typed, str) else headers_as_text(typed)).splitlines()
    old = headers_as_text(stored.get("headers", {})).splitlines()
    headers = "\n".join(line for line in lines if line.strip() not in old)
    kept = {name: value for name, value in access.items() if name not in left} | {
        "headers": headers
    }
    return {name: value for name, value in kept.items() if value != ""}
