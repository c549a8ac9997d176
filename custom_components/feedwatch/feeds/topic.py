"""One topic while Home Assistant runs: its settings, and what its entities show."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from homeassistant.config_entries import ConfigSubentry
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send

from ..const import SIGNAL_FEED
from ..core.items.query import ItemQuery
from ..core.items.topics import Selection, sought_in_items
from ..library.scope import Scope
from ..polling.payloads import home_of
from ..storage.feeds import Headline
from ..storage.topics import SelectionSummary
from .devices import exposures_of
from .feed import Feed
from .rules import filter_of
from .targets import targeted


def feeds_of(hass: HomeAssistant, data: Mapping[str, Any], feeds: Iterable[Feed]) -> list[Feed]:
    """The feeds that a topic's settings name. The ids of deleted ones stay, and name none."""
    return targeted(hass, {"device_id": data.get("feeds"), "label_id": data.get("labels")}, feeds)


def query_of(data: Mapping[str, Any]) -> ItemQuery:
    """What a topic's settings ask of an item."""
    return ItemQuery(search=data.get("search", ""), filter=filter_of(data))


class Topic:
    """A subentry's topic."""

    def __init__(self, hass: HomeAssistant, subentry: ConfigSubentry, device_id: str) -> None:
        self.id = subentry.subentry_id
        self.device_id = device_id
        self.selections: dict[str, Selection] = {}
        """By a feed's device, what it takes of that feed."""
        self.scope = Scope[Feed](())
        self.latest_scope = self.scope
        """What its Latest sensor may show. An assistant reads the state of an exposed sensor."""
        self.parts: dict[str, SelectionSummary] = {}
        """By feed, how its items stood at the last look."""
        self.unread: int | None = None
        self.headlines: tuple[Headline, ...] = ()
        self._hass = hass
        self.configure(subentry)

    def configure(self, subentry: ConfigSubentry) -> None:
        """Take the subentry's settings. It changes in place, so `data` is kept to compare with."""
        self.name, self.data = subentry.title, subentry.data
        self.query = query_of(self.data)

    def resolve(self, feeds: Iterable[Feed]) -> bool:
        """Work out what it takes of which feed. Return whether that has changed."""
        before = self._resolved()
        held, home = feeds_of(self._hass, self.data, feeds), home_of(self._hass)
        search = self.query.search
        selection_for = cache(lambda texts: Selection(self.query.filter, texts))
        self.selections = {
            feed.device_id: selection_for(sought_in_items(search, feed.name) if search else ())
            for feed in held
        }
        within = {
            feed.id: frozenset([selection.name_in(feed.id, home)])
            for feed in held
            if (selection := self.selections[feed.device_id])
        }
        self.scope = self.latest_scope = Scope(held, within)
        if assistants := exposures_of(self._hass, self.id):
            self.latest_scope = self.scope.only(
                lambda feed: assistants <= exposures_of(self._hass, feed.id)
            )
        return self._resolved() != before

    @callback
    def listen(self, listener: Callable[[], None]) -> CALLBACK_TYPE:
        """Call `listener` when what the sensors show may have changed."""
        return async_dispatcher_connect(self._hass, SIGNAL_FEED.format(self.id), listener)

    @callback
    def notify(self) -> None:
        """Tell the sensors."""
        async_dispatcher_send(self._hass, SIGNAL_FEED.format(self.id))

    def _resolved(self) -> object:
        return list(self.scope), self.scope.within, list(self.latest_scope)
