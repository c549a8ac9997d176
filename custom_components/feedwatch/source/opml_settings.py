"""A feed's settings in OPML: our own attribute, and those of miniflux."""

import re
from collections.abc import Mapping
from typing import Any

NAMESPACE = "urn:feedwatch:opml"
LIST_SELECTOR = f"{{{NAMESPACE}}}listSelector"

type Carried = Mapping[str, Mapping[str, Any] | None]
"""By the name of each attribute, the settings that do the same. None where Feedwatch has none."""

# A prefix that was never declared is part of the name.
_ATTRIBUTE = re.compile(r"(?:\{[^}]*(?:miniflux|feedwatch)[^}]*\}|(?:miniflux|feedwatch):)(\w+)")
_TEXTS = {"listSelector": "list_selector", "userAgent": "user_agent"}
_SWITCHES = {
    "allowSelfSignedCertificates": {"verify_ssl": False},
    "crawler": {"full_text": True},
    "disabled": {"paused": True},
    "ignoreHTTPCache": {"conditional_requests": False},
}
_FIELDS = {
    "EntryTitle": "title",
    "EntryURL": "link",
    "EntryAuthor": "author",
    "EntryTag": "categories",
    "EntryContent": "content",
}


def settings_in(attributes: Mapping[str, str]) -> Carried:
    """Return what an outline's attributes set."""
    named = ((_ATTRIBUTE.fullmatch(key), value.strip()) for key, value in attributes.items())
    return {
        name[1]: _setting(name[1], value)
        for name, value in named
        if name and value.lower() not in ("", "false", "0")
    }


def _setting(name: str, value: str) -> Mapping[str, Any] | None:
    if name in _TEXTS:
        return {_TEXTS[name]: value}
    if name == "blocklistRules":
        fields = ("title", "link", "author", "categories")
        return _rules("not_matches", {field: [value] for field in fields})
    if name == "blockFilterEntryRules":
        return _rules("not_matches", _patterns(value))
    # There an item stays if any one of its fields matches, and here it must pass every rule.
    if name == "keepFilterEntryRules" and len(patterns := _patterns(value)) == 1:
        return _rules("matches", patterns)
    return _SWITCHES.get(name) if value.lower() in ("true", "1") else None


def _patterns(lines: str) -> dict[str, list[str]]:
    """Read `EntryTitle=pattern` lines. Empty if one asks for a date, or looks into HTML."""
    patterns: dict[str, list[str]] = {}
    for line in re.split(r"\s+(?=Entry\w+ ?=)", lines):
        kind, _, pattern = map(str.strip, line.partition("="))
        if kind not in _FIELDS or (kind == "EntryContent" and re.search("<|href|src", pattern)):
            return {}
        patterns.setdefault(_FIELDS[kind], []).append(pattern)
    return patterns


def _rules(test: str, patterns: Mapping[str, list[str]]) -> Mapping[str, Any] | None:
    rules = [{"field": field, "test": test, "value": value} for field, value in patterns.items()]
    return {"rules": rules} if rules else None
