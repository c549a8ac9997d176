"""One call of an app: who makes it, and what its parameters mean."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from aiohttp import web
from homeassistant.auth.models import User
from homeassistant.core import HomeAssistant
from homeassistant.helpers import label_registry as lr
from multidict import MultiDict

from ..core.items.query import ItemQuery
from ..feeds.collection import Feeds
from ..feeds.feed import Feed
from ..feeds.folders import folders_of
from . import names

type Json = dict[str, Any]

_STATES: dict[str, Json] = {
    names.READING_LIST: {},
    names.READ: {"read_only": True},
    names.STARRED: {"saved_only": True},
    **{name: {"unread_only": True} for name in names.UNREAD},
}


def bad_parameter(name: str) -> web.HTTPBadRequest:
    """The refusal of a parameter. It does not repeat the value."""
    return web.HTTPBadRequest(text=f"The parameter {name} is missing or not valid")


@dataclass(frozen=True, slots=True)
class Call:
    """Apps put parameters into the query or the body as they like, so these are both."""

    hass: HomeAssistant
    feeds: Feeds
    user: User
    request: web.Request
    parameters: MultiDict[str]

    def required(self, name: str) -> str:
        """A parameter that must be there."""
        if not (value := self.parameters.get(name)):
            raise bad_parameter(name)
        return value

    def optional[T](self, name: str, read: Callable[[str], T]) -> T | None:
        """A parameter's value, unless it is missing or empty."""
        try:
            return read(text) if (text := self.parameters.get(name)) else None
        except OverflowError, ValueError:
            raise bad_parameter(name) from None

    def number(self, name: str) -> int | None:
        """A count or a time."""
        number = self.optional(name, int)
        if number is not None and not 0 <= number < 2**63:
            raise bad_parameter(name)
        return number

    def tags(self, name: str) -> list[str]:
        """The states, folders or feeds in a parameter that may repeat."""
        return [names.stream_name(text) for text in self.parameters.getall(name, ()) if text]

    def item_ids(self, limit: int) -> tuple[int, ...]:
        """The items that are named."""
        given = self.parameters.getall("i", [])
        if len(given) > limit:
            raise web.HTTPBadRequest(text=f"At most {limit} items may be named in one call")
        try:
            return tuple(map(names.item_id_of, given or [""]))
        except ValueError:
            raise bad_parameter("i") from None

    def feeds_in(self, stream: str) -> list[Feed]:
        """The feeds that a stream draws on. One that no longer exists holds nothing."""
        if stream.startswith(names.STATE):
            return list(self.feeds) if stream in _STATES else []
        if stream.startswith(names.FEED):
            return [feed for feed in self.feeds if names.feed_stream(feed.id) == stream]
        if not stream.startswith(names.FOLDER):
            raise bad_parameter("s")
        label = lr.async_get(self.hass).async_get_label_by_name(stream.removeprefix(names.FOLDER))
        return [feed for feed in self.feeds if label and label.name in folders_of(self.hass, feed)]

    def query(self, **asked: Any) -> ItemQuery:
        """A query under the user's own marks."""
        return ItemQuery(user_id=self.user.id, **asked)

    def stream(self) -> tuple[list[Feed], ItemQuery]:
        """What `s` holds, narrowed by the other parameters."""
        stream = next(iter(self.tags("s")), names.READING_LIST)
        query = self.query(
            stored_since=self.number("ot"),
            stored_before=self.number("nt"),
            oldest_first=self.parameters.get("r") == "o",
            **_STATES.get(stream, {}),
        )
        for state in self.tags("it"):
            query = replace(query, **_STATES.get(state, {"ids": ()}))
        for state in self.tags("xt"):
            if state != names.READ:
                raise bad_parameter("xt")
            query = replace(query, unread_only=True)
        return self.feeds_in(stream), query
