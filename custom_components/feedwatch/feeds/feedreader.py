"""The feeds of the built-in feedreader, which a repair offers to copy."""

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback

from ..notices.issues import Issue, clear_issue, raise_issue
from ..notices.messages import RefusedError
from .settings import clean_settings
from .transfer import Listed

FEEDREADER = "feedreader"
COPIED = "copied"
"""In the config entry's data: the feedreader entries whose feeds we have, or once had."""


def _theirs(hass: HomeAssistant, entry: ConfigEntry) -> dict[str, Listed]:
    """By entry id: the feeds that we never had, and could."""
    found = {}
    for one in hass.config_entries.async_entries(FEEDREADER, include_ignore=False):
        try:
            url = clean_settings({"url": one.data.get("url", "")})["url"]
        except RefusedError:
            continue
        if one.entry_id not in entry.data.get(COPIED, ()):
            found[one.entry_id] = Listed(url, one.title)
    return found


def feeds_to_copy(hass: HomeAssistant, entry: ConfigEntry) -> list[Listed]:
    """The feeds that the repair is about, with any login that is part of their addresses."""
    entries = map(hass.config_entries.async_get_known_entry, _theirs(hass, entry))
    return [Listed(one.data["url"], one.title) for one in entries]


@callback
def offer_copy(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Keep up the repair. A feed that was copied stays so, though it moves or is deleted."""
    theirs = _theirs(hass, entry)
    urls = {subentry.data.get("url") for subentry in entry.subentries.values()} if theirs else ()
    copied = [entry_id for entry_id, one in theirs.items() if one.url in urls]
    if missing := len(theirs) - len(copied):
        raise_issue(hass, Issue.COPY_FEEDREADER, count=missing)
    else:
        clear_issue(hass, Issue.COPY_FEEDREADER)
    if copied:
        data = {**entry.data, COPIED: [*entry.data.get(COPIED, ()), *copied]}
        hass.config_entries.async_update_entry(entry, data=data)
