"""Choosing a list on a web page, for the feed's form and for the repair."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

import probatio
from homeassistant.helpers import selector as s
from homeassistant.helpers.typing import VolDictType

from ..core.settings import Settings
from ..feeds.collection import Feeds
from ..feeds.manage import async_preview
from ..polling.pages import PageList, PagePreview
from ..source.text import shorten

EMPTY = "empty"
"""The choice that says that the list is there, and has no rows."""
SHOWN_TITLES = 3
MAX_TITLE = 60


class ListChoice:
    """Offers a page's lists. A typed selector is tried on the same answer, and then offered too."""

    def __init__(self, settings: Settings, preview: PagePreview | None) -> None:
        self._settings = settings
        self._answer = preview.answer if preview else None
        self._proposed = self._lists = preview.lists if preview else []

    def fields(self, *, may_be_empty: bool = False) -> VolDictType:
        """The form."""
        options = [*map(_option, self._lists)]
        if may_be_empty:
            options.append({"value": EMPTY, "label": EMPTY})
        choice = s.SelectSelector(
            {"options": options, "mode": s.SelectSelectorMode.LIST, "translation_key": "page_list"}
        )
        return {
            probatio.Required("list", default=options[0]["value"]): choice,
            probatio.Optional("list_selector"): s.TextSelector(),
        }

    async def async_chosen(self, feeds: Feeds, sent: Mapping[str, Any]) -> str | None:
        """The choice in a form that was sent. None if the user has yet to see what it finds."""
        if not (typed := sent.get("list_selector", "").strip()):
            return str(sent["list"])
        settings = replace(self._settings, list_selector=typed)
        self._answer, found = await async_preview(feeds, settings, self._answer)
        labels = {_option(entry)["label"] for entry in found}
        self._lists = found + [
            entry for entry in self._proposed if _option(entry)["label"] not in labels
        ]
        return None


def _option(found: PageList) -> s.SelectOptionDict:
    items = found.document.items.values()
    titles = (shorten(item.title, MAX_TITLE) for item in islice(items, SHOWN_TITLES))
    more = [f"+{len(items) - SHOWN_TITLES}"] if len(items) > SHOWN_TITLES else []
    return {"value": found.selector, "label": " \N{MIDDLE DOT} ".join([*titles, *more])}
